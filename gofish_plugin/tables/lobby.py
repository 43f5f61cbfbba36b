"""Between matches: who has joined, bots, Ready, and the deal."""

from collections.abc import Mapping
from functools import partial

from msgspec.structs import replace

from cardroom.api import Argument, Phrase, Player, Pos, Refusal, Side, Transaction
from gofish_plugin.bots import LEVELS
from gofish_plugin.events import MatchDealt
from gofish_plugin.matches import turns as play
from gofish_plugin.settings import settings
from gofish_plugin.stakes import consent, stalling
from gofish_plugin.state.limits import DEALS
from gofish_plugin.state.match import Contender, Match
from gofish_plugin.state.queries import (
    has_match,
    joined,
    link,
    listeners,
    lobby_at,
    not_yet_ready,
    offers,
    own_table,
    refuse_while_gathering,
)
from gofish_plugin.state.records import LOBBIES, MATCHES, OFFERS, POTS, Lobby, TableChanged
from gofish_plugin.tables import idling

# Mojang gives out no new name with a hyphen, so a bot is not mistaken for a player.
_BOT_NAMES = ("Bot-Finn", "Bot-Pearl", "Bot-Gill")
_ACROSS_FIRST = (2, 1, 3)


def update(tx: Transaction, table: Pos, lobby: Lobby) -> None:
    tx.put(LOBBIES, table, lobby._replace(idle_from=None))
    tx.emit(TableChanged(table))


def set_ready(ready: bool, tx: Transaction) -> None:
    table, player = own_table(tx), tx.player
    match, lobby = tx.get(MATCHES, table), lobby_at(tx, table)
    if match and (not match.gathering or match.seat_of(player.id) is None):
        raise Refusal("lobby.match_on")
    if ready == (player.id in lobby.ready):
        tx.reply(Phrase("lobby.still_ready" if ready else "lobby.not_ready", player=player.name))
        return
    if ready:
        consent.require_pot_seen(tx, table)
    update(tx, table, lobby._replace(ready=(*lobby.ready, player.id)) if ready else _unready(lobby, player))
    tx.tell(listeners(tx, table), Phrase("lobby.ready" if ready else "lobby.not_ready", player=player.name))
    if ready and not match and len(lobby.joined) + len(lobby.bots) < 2:
        tx.reply(Phrase("lobby.need_company", alone=link("alone")), "gray")
    if ready and match and (missing := not_yet_ready(tx, table, match)):
        tx.reply(Phrase("pause.gathering", players=missing), "gray")


ready = partial(set_ready, True)
unready = partial(set_ready, False)


def rematch(tx: Transaction) -> None:
    table = own_table(tx)
    if not (lobby_at(tx, table).last or has_match(tx, table)):
        raise Refusal("lobby.no_rematch", ready=link("ready"))
    ready(tx)


def alone(tx: Transaction, bots: str = "1", level: str = "normal") -> None:
    if bots.lower() in LEVELS:
        bots, level = level if level.isdecimal() else "1", bots
    table, lobby = _lobby_for_bots(tx)
    if bots not in ("1", "2", "3"):
        raise Refusal("bots.how_many")
    if len(lobby.joined) > 1:
        raise Refusal("bots.not_alone", add=link("bot add"))
    lobby = lobby._replace(bots=(), ready=(tx.player.id,))
    for _ in range(int(bots)):
        lobby = _with_bot(lobby, level)
    update(tx, table, lobby)


def add_bot(tx: Transaction, level: str = "normal") -> None:
    table, lobby = _lobby_for_bots(tx)
    lobby = _with_bot(lobby, level)
    update(tx, table, lobby)
    bot = lobby.bots[-1]
    tx.tell(listeners(tx, table), Phrase("bots.added", player=bot.name, level=Phrase(f"level.{bot.level}")))


def remove_bot(tx: Transaction) -> None:
    table, lobby = _lobby_for_bots(tx)
    if not lobby.bots:
        raise Refusal("bots.none")
    update(tx, table, lobby._replace(bots=lobby.bots[:-1]))
    tx.tell(listeners(tx, table), Phrase("lobby.left", player=lobby.bots[-1].name))


def take_attendance(tx: Transaction, table: Pos, match: Match | None) -> dict[Side, Player]:
    """Bring the lobby up to date with the chairs."""
    present, lobby = joined(tx, table), lobby_at(tx, table)
    ids = [player.id for player in present.values()]
    now_joined = tuple((side, player.id) for side, player in present.items())
    changed = now_joined != lobby.joined
    if changed and (match is None or match.gathering):
        _greet(tx, table, present, lobby)
    # After a restart there are offers but no lobby.
    if (changed or not present) and tx.stocked(OFFERS, table):
        lobby = _reopen_pot(tx, table, lobby, present)
    if changed:
        bots = _bots_around(lobby.bots, present)
        for name in sorted({bot.name for bot in lobby.bots} - {bot.name for bot in bots}):
            tx.tell(present.values(), Phrase("lobby.left", player=name))
        lobby = lobby._replace(
            joined=now_joined,
            idle_from=None,
            bots=bots,
            ready=tuple(one for one in lobby.ready if one in ids),
            last=lobby.last if lobby.last and any(one.id in ids for one in lobby.last.people) else None,
        )
        tx.put(LOBBIES, table, lobby if present else None)
    return present


def advance(tx: Transaction, table: Pos, present: Mapping[Side, Player]) -> float | None:
    """Deal when all are Ready, and stand up those who keep them waiting. Returns when to look again."""
    lobby = lobby_at(tx, table)
    if benched := [player for player in present.values() if stalling.is_benched(tx, lobby, player.id)]:
        stalling.stand_up(tx, benched, Phrase("seat.benched"))
        return None
    enough = bool(lobby.ready) and len(lobby.ready) + len(lobby.bots) >= 2
    if enough and len(lobby.ready) == len(present):
        _deal(tx, table, present, lobby)
        return None
    return idling.advance(tx, table, present, others_wait=enough)


def _reopen_pot(tx: Transaction, table: Pos, lobby: Lobby, present: Mapping[Side, Player]) -> Lobby:
    """The players have changed: those who left get their offers back, and the rest must agree again."""
    ids = [player.id for player in present.values()]
    if lobby.ready:
        tx.tell(present.values(), Phrase("stakes.players_changed"), "gold")
    slow = tuple(one for _, one in lobby.joined if one not in ids and one not in lobby.ready)
    if slow and lobby.waiting_from is not None:
        # Otherwise they could sit straight down again, and so clear everyone's Ready for ever.
        lobby = stalling.bench(tx, lobby, *slow)
    for mover in sorted(set(ids) ^ {one for _, one in lobby.joined}):
        lobby = stalling.note_change(tx, table, lobby, mover)
    for key in tx.stocked(OFFERS, table):
        if key[1] not in ids:
            if player := tx.online(key[1]):
                items = tx.describe(tx.stacks(OFFERS.box(key)))
                tx.tell([player], Phrase("stakes.offer_back", items=items), "gray")
            tx.hand_over(OFFERS.box(key), key[1])
    known = dict(lobby.joined).values()
    newcomers = [player for player in present.values() if player.id not in known]
    for player in present.values():
        if tx.stacks(OFFERS.box((table, player.id))):
            consent.tell_offer(tx, table, player, newcomers)
    consent.show_pot(tx, present.values())
    return lobby._replace(ready=())


def _unready(lobby: Lobby, player: Player) -> Lobby:
    return lobby._replace(ready=tuple(one for one in lobby.ready if one != player.id))


def _lobby_for_bots(tx: Transaction) -> tuple[Pos, Lobby]:
    """Whoever changes the bots is not yet Ready. The others stay so, or one player could hold them up."""
    table = own_table(tx)
    refuse_while_gathering(tx, table)
    if has_match(tx, table):
        raise Refusal("lobby.match_on")
    take_attendance(tx, table, None)  # they may have been allowed to play only this tick
    if offers(tx, table):
        raise Refusal("stakes.people_only")
    return table, _unready(lobby_at(tx, table), tx.player)


def _with_bot(lobby: Lobby, level: str) -> Lobby:
    if level.lower() not in LEVELS:
        raise Refusal("bots.which_level")
    taken = [side for side, _ in lobby.joined] + [bot.side for bot in lobby.bots]
    free = [side for side in map(taken[0].turned, _ACROSS_FIRST) if side not in taken]
    if not free:
        raise Refusal("bots.table_full")
    name = next(name for name in _BOT_NAMES if all(bot.name != name for bot in lobby.bots))
    return lobby._replace(bots=(*lobby.bots, Contender(name, free[0], level=level.lower())))


def _bots_around(bots: tuple[Contender, ...], present: Mapping[Side, Player]) -> tuple[Contender, ...]:
    """A bot gives up its side to a person, and leaves if no other is free."""
    staying = [bot for bot in bots if bot.side not in present]
    free = [side for side in Side if side not in present and all(bot.side != side for bot in staying)]
    displaced = (bot for bot in bots if bot.side in present)
    return (*staying, *(replace(bot, side=side) for bot, side in zip(displaced, free, strict=False)))


def _greet(tx: Transaction, table: Pos, present: Mapping[Side, Player], before: Lobby) -> None:
    known = [player_id for _, player_id in before.joined]
    for player in present.values():
        if player.id not in known:
            others = [other for other in present.values() if other is not player]
            tx.tell(others, Phrase("lobby.joined", player=player.name))
            key = "lobby.welcome" if others or has_match(tx, table) else "lobby.welcome_alone"
            tx.tell([player], Phrase(key, ready=link("ready"), alone=link("alone")), "green")
    for gone in filter(None, map(tx.online, known)):
        if gone not in present.values():
            tx.tell(present.values(), Phrase("lobby.left", player=gone.name))


def _deal(tx: Transaction, table: Pos, present: Mapping[Side, Player], lobby: Lobby) -> None:
    tx.spend(DEALS)
    offer_of = {player.id: OFFERS.box((table, player.id)) for player in present.values()}
    people = [
        Contender(player.name, side, player.id, stake=tuple(tx.stacks(offer_of[player.id])))
        for side, player in present.items()
    ]
    contenders = [*people, *lobby.bots]
    last = lobby.last
    first = last.seats[last.play.first].side.turned(1) if last else tx.random.choice(contenders).side
    match = Match.deal(contenders, first, tx.date, settings(tx).stakes.settle_days, tx.random)
    for player_id, offer in offer_of.items():
        tx.move_all(offer, POTS.box((match.id, player_id)))
    names: list[Argument] = [contender.name for contender in match.seats]
    tx.tell(listeners(tx, table), Phrase("play.dealt", players=names), "green")
    if match.pot:
        tx.tell(listeners(tx, table), Phrase("stakes.locked", items=tx.describe(match.pot)), "gold")
    play.begin(tx, table, match, dealt=True)
    tx.emit(MatchDealt(match.id, match.participants))
