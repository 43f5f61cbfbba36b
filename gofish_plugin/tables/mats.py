"""Fitting a mat and taking it off again, which pauses a match and later resumes it."""

from collections.abc import Mapping, Sequence
from datetime import UTC, datetime

from msgspec.structs import replace

from cardroom.api import (
    Argument,
    BlockUsed,
    Mirrored,
    Phrase,
    Player,
    Pos,
    Refusal,
    Side,
    Stack,
    Transaction,
    World,
)
from gofish_plugin.board.model import Question
from gofish_plugin.board.viewing import set_focus
from gofish_plugin.matches import notices
from gofish_plugin.matches import turns as play
from gofish_plugin.matches.endings import confirmed, finish, release
from gofish_plugin.matches.narration import scores
from gofish_plugin.state.furniture import MAT, chair_place, chair_places, distance
from gofish_plugin.state.match import Match
from gofish_plugin.state.queries import (
    EARSHOT,
    focus_on,
    has_board,
    has_match,
    is_overdue,
    joined_table,
    link,
    listeners,
    lobby_at,
    owner_name,
    running_match,
    running_table,
    settle_time,
    table_at,
    tables_near,
)
from gofish_plugin.state.records import (
    FOCUSES,
    MATCHES,
    MATS,
    MOTIONS,
    PACES,
    PAUSED,
    TABLES,
    Focus,
    PauseExpired,
    TableChanged,
)


def lore(world: World, mat: Stack) -> Sequence[Argument]:
    match = world.get(PAUSED, mat.tag)
    if match is None:
        return [Phrase("item.mat_lore")]
    lines: list[Argument] = [
        Phrase("item.mat_paused", date=_date(match.dealt_at)),
        *scores(match.renamed(world.name_of)),
    ]
    if match.settle_at:
        lines.append(Phrase("item.mat_staked", date=_date(match.settle_at)))
    return [*lines, Phrase("item.mat_lore")]


def _date(time: float) -> str:
    return datetime.fromtimestamp(time, UTC).date().isoformat()


def on_block_used(tx: Transaction, event: BlockUsed) -> bool:
    table, held = table_at(tx, event.pos), tx.held(event.player)
    if table is None and held and held.item == MAT:
        raise Refusal("mat.needs_table")
    return table is not None and on_table_used(tx, table, event.repeat)


def on_table_used(tx: Transaction, table: Pos, repeat: bool) -> bool:
    """A right click on a table or its board. True if it was about the mat."""
    player, held = tx.player, tx.held(tx.player)
    fitting = held is not None and held.item == MAT
    if not fitting and not (player.sneaking and held is None and has_board(tx, table)):
        return False
    if repeat and player.sneaking:
        return True  # one hold would take the mat off and fit it again, over and over
    if held:
        _fit(tx, table, held)
    else:
        _ask_to_pause(tx, table, "")
    return True


def pause(tx: Transaction, confirm: str = "") -> None:
    player = tx.player
    focus = tx.get(FOCUSES, player.id)
    near = [table for table in tables_near(tx, player.pos, 8) if has_board(tx, table)]
    own = [table for table in tx.find(TABLES, player.id) if table in near or has_match(tx, table)]
    looked_at = [focus.table] if focus and focus.table in own else []
    playing_at = joined_table(tx, player) or running_table(tx, player.id)
    beside = [table for table in near if distance(table, player.pos) <= EARSHOT]
    candidates = [*looked_at, playing_at, *(one for one in near if one in own), *own, *beside]
    table = next(filter(None, candidates), None)
    if table is None:
        raise Refusal("pause.no_table")
    _ask_to_pause(tx, table, confirm)


def remove_board(tx: Transaction, table: Pos, recipient: str) -> None:
    if match := tx.get(MATCHES, table):
        tx.put(MATCHES, table, None)
        tx.put(PACES, table, None)
        tx.put(MOTIONS, table, None)
        tx.put(PAUSED, match.id, replace(match, gathering=False, abandoning=()))
        tx.retag(MATS.box(table), match.id)
        tx.set_timer(PauseExpired(match.id), settle_time(tx, match))
        tx.tell(
            listeners(tx, table, match),
            Phrase("pause.done", owner=owner_name(tx, tx.records(TABLES)[table])),
            "gold",
        )
        release(tx, match)
    tx.hand_over(MATS.box(table), recipient)
    tx.emit(TableChanged(table))


def lower_everyone(tx: Transaction, table: Pos) -> None:
    for player in tx.near(table, 8):
        focus = tx.get(FOCUSES, player.id)
        if focus and focus.table == table:
            set_focus(tx, player, Focus(table))
        tx.refresh(player)


def gather(tx: Transaction, table: Pos, match: Match, present: Mapping[Side, Player]) -> float | None:
    """Resume once every player is seated and Ready. Returns when to look again."""
    if is_overdue(tx, match):
        finish(tx, match, table, "played_out")
        return None
    sides = {player.id: side for side, player in present.items() if player.id in match.player_ids}
    match = match.reseated(sides)
    if all(player_id in lobby_at(tx, table).ready for player_id in match.player_ids):
        tx.tell(listeners(tx, table), Phrase("pause.resumed"), "green")
        play.begin(tx, table, replace(match, gathering=False, abandoning=()), dealt=False)
        return None
    tx.put(MATCHES, table, match)
    return settle_time(tx, match)


def resume(tx: Transaction) -> None:
    player = tx.player
    # With several waiting, asking again leads on to another.
    waiting = sorted(tx.find(MATCHES, player.id), key=lambda table: distance(table, player.pos) <= EARSHOT)
    table = running_table(tx, player.id)
    if table is None or tx.records(MATCHES)[table].solo:  # other people come before bots
        table = next(
            (one for one in waiting if not tx.records(MATCHES)[one].solo), table or next(iter(waiting), None)
        )
    if table is None and any(tx.get(PAUSED, stack.tag) for stack in tx.carried(player)):
        raise Refusal("pause.in_own_mat")
    if table is None:
        raise Refusal("pause.in_mat" if tx.find(PAUSED, player.id) else "pause.nothing_waits")
    if joined_table(tx, player) == table:
        raise Refusal("pause.already_there")
    side = next(one.side for one in tx.records(MATCHES)[table].seats if one.id == player.id)
    tx.teleport(player, chair_place(table, side).towards(side), side.opposite)
    tx.reply(Phrase("pause.arrived"), "green")


def remind(tx: Transaction, player: Player) -> None:
    for table in tx.find(MATCHES, player.id):
        if joined_table(tx, player) != table:
            tx.tell([player], Phrase("pause.waits", pos=str(table), resume=link("resume")), "gold")


def watch_paused(tx: Transaction, match_id: str) -> None:
    match = tx.get(PAUSED, match_id)
    tx.set_timer(PauseExpired(match_id), settle_time(tx, match) if match else None)


def on_mirrored(tx: Transaction, event: Mirrored) -> None:
    if event.collection is PAUSED:
        watch_paused(tx, event.key)


def on_pause_expired(tx: Transaction, event: PauseExpired) -> None:
    match = tx.get(PAUSED, event.match)
    if match and is_overdue(tx, match):
        finish(tx, match, None, "played_out")
    else:
        watch_paused(tx, event.match)


def _check_owner(tx: Transaction, middle: Pos) -> None:
    table = tx.records(TABLES)[middle]
    if table.owner != tx.player.id:
        raise Refusal("mat.not_yours", owner=owner_name(tx, table)) if table.owner else Refusal("mat.public")


def _ask_to_pause(tx: Transaction, table: Pos, confirm: str) -> None:
    _check_owner(tx, table)
    if running_match(tx, table) and not confirmed(confirm):
        tx.reply(Phrase("pause.question", confirm=link("pause confirm")), "gold")
        set_focus(tx, tx.player, focus_on(tx, tx.player, table)._replace(overlay=Question("pause")))
        return
    if not has_match(tx, table):
        tx.tell(
            dict.fromkeys([tx.player, *listeners(tx, table)]), Phrase("mat.removed", player=tx.player.name)
        )
    remove_board(tx, table, tx.player.id)


def _fit(tx: Transaction, table: Pos, mat: Stack) -> None:
    _check_owner(tx, table)
    if has_board(tx, table):
        raise Refusal("mat.already_fitted")
    tx.stow_held(MATS.box(table))
    tx.retag(MATS.box(table), "")
    tx.sound(tx.near(table, 8), "block.wool.place", table)
    tx.emit(TableChanged(table))
    match = tx.get(PAUSED, mat.tag)
    if match is None:
        tx.reply(Phrase("mat.fitted"), "green")
        return
    tx.put(PAUSED, match.id, None)
    tx.set_timer(PauseExpired(match.id), None)
    tx.put(MATCHES, table, replace(match.renamed(tx.name_of), gathering=True))
    tx.reply(Phrase("mat.fitted_paused"), "green")
    for player in filter(None, map(tx.sitter, chair_places(table))):
        if player.id not in match.player_ids and joined_table(tx, player) in (None, table):
            tx.stand(player)
    for player_id in match.player_ids:
        if other := tx.online(player_id):
            remind(tx, other)
        elif tx.settings.database:
            notices.send(tx, player_id, match.id, "pause.waits_in_room", room=tx.settings.room)
