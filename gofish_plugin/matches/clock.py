"""The turn clock: it counts down on the boss bar, and moves for bots and for players who run out of time."""

import math
from collections.abc import Sequence

from cardroom.api import Phrase, Player, Pos, Transaction
from gofish_plugin.matches.turns import record_move
from gofish_plugin.settings import settings
from gofish_plugin.state.match import Match
from gofish_plugin.state.queries import listeners
from gofish_plugin.state.records import CLOCKS, TurnClock

_URGENT_SECONDS = 10
_CALM_BAR_STEP = 5


def read(tx: Transaction, table: Pos, here: Sequence[Player]) -> TurnClock:
    """A running match's clock. It is not saved, so after a restart it begins by waiting for the players."""
    clock = tx.get(CLOCKS, table) or TurnClock(tx.now, tx.now, regrouping=True)
    return clock._replace(person_here_at=tx.now) if clock.in_play(bool(here)) else clock


def advance(tx: Transaction, table: Pos, match: Match, clock: TurnClock, here: Sequence[Player]) -> float:
    """Do whatever is due. Returns when to look again."""
    clock = _start_or_stop_clock(tx, match, clock, len(here))
    mover = match.seats[match.game.turn]
    allowed = _seconds_allowed(tx, match, clock)
    deadline = math.inf if clock.turn_began is None else clock.turn_began + allowed
    if tx.now >= deadline:
        _move_by_bot(tx, table, match, clock)
        return math.inf
    on_turn = next((player for player in here if player.id == mover.id), None)
    if on_turn and clock.announced != len(match.play.moves):
        tx.tell([on_turn], Phrase("play.your_turn"), "yellow")
        tx.sound([on_turn], "block.note_block.pling", table, pitch=1.4)
    tx.put(CLOCKS, table, clock._replace(announced=len(match.play.moves) if on_turn else -1))
    next_bar = _show_bars(tx, match, here, deadline, allowed) if len(match.player_ids) > 1 else math.inf
    return min(deadline, next_bar, clock.regroup_by or math.inf)


def _start_or_stop_clock(tx: Transaction, match: Match, clock: TurnClock, seated: int) -> TurnClock:
    if not seated:
        return clock._replace(turn_began=None, regroup_by=None)
    if clock.regrouping:
        regroup_by = clock.regroup_by or tx.now + 60 * settings(tx).tables.restart_wait_minutes
        if seated < len(match.player_ids) and tx.now < regroup_by:
            return clock._replace(turn_began=None, regroup_by=regroup_by)
    began = tx.now if clock.turn_began is None else clock.turn_began
    return clock._replace(regrouping=False, regroup_by=None, turn_began=began)


def _seconds_allowed(tx: Transaction, match: Match, clock: TurnClock) -> float:
    mover, times = match.seats[match.game.turn], settings(tx).tables
    if mover.id not in match.player_ids:
        return times.bot_seconds
    if len(match.player_ids) == 1:
        return math.inf
    return times.bot_seconds if clock.taken_over(mover.id) else times.turn_seconds


def _move_by_bot(tx: Transaction, table: Pos, match: Match, clock: TurnClock) -> None:
    mover = match.seats[match.game.turn]
    if mover.id in match.player_ids and not clock.taken_over(mover.id):
        clock = clock._replace(missed=(*clock.missed, mover.id))
        for player in listeners(tx, table, match):
            if player.id == mover.id:
                key = "play.bot_takes_over_you" if clock.taken_over(mover.id) else "play.timed_out_you"
            else:
                key = "play.bot_takes_over" if clock.taken_over(mover.id) else "play.timed_out"
            tx.tell([player], Phrase(key, player=mover.name), "gold")
    tx.put(CLOCKS, table, clock)
    record_move(tx, table, match, match.after_bot(tx.random))


def _show_bars(
    tx: Transaction, match: Match, here: Sequence[Player], deadline: float, allowed: float
) -> float:
    """Show the time left. Returns when the bar next changes: every few seconds, then every second."""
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
