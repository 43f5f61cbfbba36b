"""Questions about tables and who is at them. Nothing here changes anything."""

from itertools import product

from cardroom.api import Argument, Phrase, Player, Pos, Refusal, Side, Span, Stack, Transaction, World
from gofish_plugin.phases import Phase
from gofish_plugin.state.furniture import Table, chair_place, distance, table_ahead
from gofish_plugin.state.match import Match
from gofish_plugin.state.records import CHAIRS, LOBBIES, MATCHES, MATS, OFFERS, TABLES, Lobby

EARSHOT = 5  # bystanders within so many blocks of a table's middle get its chat lines
_SIDES = tuple(Side)


def link(command: str) -> Span:
    return Span(f"/gofish {command}", "aqua", f"/gofish {command}")


def tables_near(world: World, pos: Pos, blocks: int) -> list[Pos]:
    """The tables within `blocks`, nearest first. `blocks` is at most 8."""
    chunks = {pos.offset(x, 0, z).chunk for x, z in product((-blocks, blocks), repeat=2)}
    found = [
        table for chunk in chunks for table in world.find(TABLES, chunk) if distance(table, pos) <= blocks
    ]
    return sorted(found, key=lambda table: (distance(table, pos), abs(table.y - pos.y), table))


def table_at(world: World, pos: Pos) -> Pos | None:
    """The table that this block is part of."""
    return next((table for table in tables_near(world, pos, 1) if table.y == pos.y), None)


def tables_beside(world: World, chair: Pos) -> dict[Side, Pos]:
    """The tables that a chair here could belong to, by the way that it would have to face."""
    return {side: table for side in Side if world.get(TABLES, table := table_ahead(chair, side))}


def phase_of(world: World, table: Pos) -> Phase:
    """A table's phase. It follows from the records, so it is not saved and cannot disagree with them."""
    if match := world.get(MATCHES, table):
        return Phase.GATHERING if match.gathering else Phase.PLAYING
    if not has_board(world, table):
        return Phase.BARE
    return Phase.OVER if lobby_at(world, table).last else Phase.LOBBY


def has_board(world: World, table: Pos) -> bool:
    return bool(world.slots(MATS.box(table)))


def has_match(world: World, table: Pos) -> bool:
    return table in world.records(MATCHES)


def running_match(world: World, table: Pos) -> Match | None:
    return world.get(MATCHES, table) if phase_of(world, table) is Phase.PLAYING else None


def running_table(world: World, player_id: str) -> Pos | None:
    """The table of their running match. Of several, one with people comes first, then the one they face."""
    tables = [table for table in world.find(MATCHES, player_id) if running_match(world, table)]
    if len(tables) < 2:
        return next(iter(tables), None)
    seat, matches = world.seat(player_id), world.records(MATCHES)
    faced = seat and table_ahead(seat.chair, seat.facing)
    return min(tables, key=lambda table: (matches[table].solo, table != faced, -matches[table].dealt_at))


def why_not_joined(world: World, player: Player, place: Pos) -> Phrase | None:
    """Why sitting on this chair does not join the table that it faces, or None if it does."""
    chair = world.records(CHAIRS)[place]
    middle = table_ahead(place, chair.facing)
    table = world.get(TABLES, middle)
    if table is None:
        if tables_beside(world, place):
            return Phrase("seat.turned_away")
        return Phrase("seat.off_middle" if tables_near(world, place, 3) else "seat.no_table")
    if table.wood != chair.wood:
        return Phrase(
            "seat.other_wood", chair=Phrase(f"wood.{chair.wood}"), table=Phrase(f"wood.{table.wood}")
        )
    if not has_board(world, middle):
        return Phrase("seat.no_mat")
    if not world.can(player, "gofish.play"):
        return Phrase("command.forbidden")
    playing_at = running_table(world, player.id)
    if playing_at and playing_at != middle and not world.records(MATCHES)[playing_at].solo:
        return Phrase("seat.playing_elsewhere", resume=link("resume"), resign=link("resign"))
    return None


def joined_table(world: World, player: Player) -> Pos | None:
    seat = world.seat(player.id)
    if seat is None or why_not_joined(world, player, seat.chair):
        return None
    return table_ahead(seat.chair, seat.facing)


def own_table(tx: Transaction) -> Pos:
    """The table that the acting player has joined; refuses with the reason if there is none."""
    seat = tx.seat(tx.player.id)
    if seat is None:
        away = running_table(tx, tx.player.id)
        raise Refusal("seat.go_back", resume=link("resume")) if away else Refusal("seat.sit_first")
    if reason := why_not_joined(tx, tx.player, seat.chair):
        raise Refusal(reason.key, **reason.arguments)
    return table_ahead(seat.chair, seat.facing)


def joined(world: World, table: Pos) -> dict[Side, Player]:
    sitters = ((side, world.sitter(chair_place(table, side))) for side in _SIDES)
    return {side: player for side, player in sitters if player and joined_table(world, player) == table}


def lobby_at(world: World, table: Pos) -> Lobby:
    return world.get(LOBBIES, table) or Lobby()


def not_yet_ready(world: World, table: Pos) -> list[Argument]:
    match, ready = world.records(MATCHES)[table], lobby_at(world, table).ready
    return [person.name for person in match.people if not person.resigned and person.id not in ready]


def refuse_while_gathering(world: World, table: Pos) -> None:
    if phase_of(world, table) is Phase.GATHERING:
        raise Refusal("pause.gathering", players=not_yet_ready(world, table))


def offered(world: World, table: Pos) -> list[Stack]:
    return [stack for key in sorted(world.stocked(OFFERS, table)) for stack in world.stacks(OFFERS.box(key))]


def listeners(world: World, table: Pos | None, match: Match | None = None) -> list[Player]:
    """Those near the table, and the match's players wherever they are."""
    players = list(world.near(table, EARSHOT)) if table else []
    away = map(world.online, match.player_ids if match else ())
    return players + [player for player in away if player and player not in players]


def is_overdue(world: World, match: Match) -> bool:
    """Whether a staked match has waited long enough to be played out."""
    return match.settle_at is not None and world.date >= match.settle_at


def settle_time(world: World, match: Match) -> float | None:
    """The time on the server's clock at which a staked match becomes overdue."""
    return match.settle_at and world.when(match.settle_at)


def owner_name(world: World, table: Table) -> str:
    return world.name_of(table.owner) or table.owner_name


def is_confirm(word: str) -> bool:
    return word.lower() == "confirm"
