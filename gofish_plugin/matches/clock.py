"""Keeps a running match moving: the turn timer, bots, and the stand-in for whoever is missing."""

import math
from collections.abc import Mapping, Sequence

from cardroom.api import Phrase, Player, Pos, Side, Transaction
from gofish_plugin.matches.endings import finish
from gofish_plugin.matches.turns import record_move
from gofish_plugin.settings import settings
from gofish_plugin.state.match import MOST_ASKS, Match
from gofish_plugin.state.queries import is_overdue, listeners, settle_time
from gofish_plugin.state.records import PACES, TABLES, Pace
from gofish_plugin.tables.idling import last_click

_URGENT_SECONDS = 10
_CALM_BAR_STEP = 5
_SOLO_WAIT_SECONDS = 45  # a public table waits this long for someone who was playing only bots


def advance(tx: Transaction, table: Pos, match: Match, present: Mapping[Side, Player]) -> float | None:
    """Do whatever is due. Returns when to look again."""
    here = [player for player in present.values() if match.seat_of(player.id) is not None]
    pace = tx.get(PACES, table) or Pace(tx.now, tx.now, regrouping=True)
    # It is in play until its clock has stopped, so someone who is disconnecting is told at their next login.
    in_play = bool(here) or pace.turn_began is not None
    if in_play:
        pace = pace._replace(person_here_at=tx.now)
    expired = tx.now >= _table_freed_at(tx, table, match, pace, in_play) or (
        not in_play and is_overdue(tx, match)
    )
    if match.decided or not match.player_ids or len(match.play.moves) >= MOST_ASKS or expired:
        finish(tx, match, table, "played" if match.decided else "played_out")
        return None
    pace = _start_or_stop_clock(tx, match, pace, len(here))
    mover = match.seats[match.game.turn]
    allowed = _seconds_allowed(tx, match, pace)
    deadline = math.inf if pace.turn_began is None else pace.turn_began + allowed
    if tx.now >= deadline:
        _move_by_bot(tx, table, match, pace)
        return None
    on_turn = next((player for player in here if player.id == mover.id), None)
    if on_turn and pace.announced != len(match.play.moves):
        _announce_turn(tx, table, on_turn)
    tx.put(PACES, table, pace._replace(announced=len(match.play.moves) if on_turn else -1))
    timed = len(match.player_ids) > 1
    next_bar = _show_bars(tx, match, here, deadline, allowed) if timed else math.inf
    freed = _table_freed_at(tx, table, match, pace, in_play=bool(here))
    settled = None if here else settle_time(tx, match)
    soonest = min(freed, settled or math.inf, deadline, next_bar, pace.regroup_by or math.inf)
    return soonest if soonest < math.inf else None


def _table_freed_at(tx: Transaction, table: Pos, match: Match, pace: Pace, in_play: bool) -> float:
    """When a match at a public table is played out, if nothing changes."""
    if tx.records(TABLES)[table].owner:
        return math.inf
    active = max([pace.person_moved_at, *(last_click(tx, one) for one in match.player_ids if in_play)])
    idle = active + 60 * settings(tx).tables.public_idle_minutes
    return min(idle, pace.person_here_at + _SOLO_WAIT_SECONDS) if match.solo and not in_play else idle


def _start_or_stop_clock(tx: Transaction, match: Match, pace: Pace, seated: int) -> Pace:
    if not seated:
        return pace._replace(turn_began=None, regroup_by=None)
    if pace.regrouping:
        regroup_by = pace.regroup_by or tx.now + 60 * settings(tx).tables.restart_wait_minutes
        if seated < len(match.player_ids) and tx.now < regroup_by:
            return pace._replace(turn_began=None, regroup_by=regroup_by)
    began = tx.now if pace.turn_began is None else pace.turn_began
    return pace._replace(regrouping=False, regroup_by=None, turn_began=began)


def _seconds_allowed(tx: Transaction, match: Match, pace: Pace) -> float:
    mover, times = match.seats[match.game.turn], settings(tx).tables
    if mover.id not in match.player_ids:
        return times.bot_seconds
    if len(match.player_ids) == 1:
        return math.inf
    return times.bot_seconds if pace.taken_over(mover.id) else times.turn_seconds


def _move_by_bot(tx: Transaction, table: Pos, match: Match, pace: Pace) -> None:
    mover = match.seats[match.game.turn]
    if mover.id in match.player_ids and not pace.taken_over(mover.id):
        pace = pace._replace(missed=(*pace.missed, mover.id))
        for player in listeners(tx, table, match):
            if player.id == mover.id:
                key = "play.bot_takes_over_you" if pace.taken_over(mover.id) else "play.timed_out_you"
            else:
                key = "play.bot_takes_over" if pace.taken_over(mover.id) else "play.timed_out"
            tx.tell([player], Phrase(key, player=mover.name), "gold")
    tx.put(PACES, table, pace)
    record_move(tx, table, match, match.after_bot(tx.random))


def _announce_turn(tx: Transaction, table: Pos, player: Player) -> None:
    tx.tell([player], Phrase("play.your_turn"), "yellow")
    tx.sound([player], "block.note_block.pling", table, pitch=1.4)


def _show_bars(
    tx: Transaction, match: Match, here: Sequence[Player], deadline: float, allowed: float
) -> float:
    """Returns when the bar next changes: every few seconds, then every second near the end."""
    mover = match.seats[match.game.turn]
    if deadline == math.inf or allowed != settings(tx).tables.turn_seconds:
        words = Phrase("bar.waiting") if deadline == math.inf else Phrase("bar.bot", player=mover.name)
        for player in here:
            tx.bar(player, words)
        return math.inf
    left = max(1, math.ceil(deadline - tx.now - 0.001))
    for player in here:
        words = Phrase(
            "bar.yours" if player.id == mover.id else "bar.theirs", player=mover.name, seconds=left
        )
        tx.bar(player, words, min(1, left / allowed), urgent=left <= _URGENT_SECONDS)
    step = 1 if left <= _URGENT_SECONDS else _CALM_BAR_STEP
    return deadline - (left - 1) // step * step
