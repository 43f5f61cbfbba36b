"""Fitting a mat to a table and taking it off again. Taking it off pauses any match."""

from collections.abc import Sequence
from datetime import UTC, datetime

from cardroom.api import Argument, BlockUsed, Phrase, Pos, Refusal, Stack, Transaction, World
from gofish_plugin.controls import Question
from gofish_plugin.matches import pausing
from gofish_plugin.matches.narration import scores
from gofish_plugin.phases import Step
from gofish_plugin.state.focus import FOCUSES, change_focus
from gofish_plugin.state.furniture import MAT, distance
from gofish_plugin.state.lifecycle import transition
from gofish_plugin.state.queries import (
    EARSHOT,
    has_board,
    has_match,
    joined_table,
    link,
    listeners,
    owner_name,
    running_match,
    running_table,
    table_at,
    tables_near,
)
from gofish_plugin.state.records import MATCHES, MATS, PAUSED, TABLES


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
        return True  # otherwise a held button would take the mat off and fit it again, over and over
    if held:
        _fit(tx, table, held)
    else:
        _ask_to_pause(tx, table, confirmed=False)
    return True


def pause(tx: Transaction, *, confirmed: bool) -> None:
    """Take the mat off the table that the player most likely means."""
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
    _ask_to_pause(tx, table, confirmed)


def remove_mat(tx: Transaction, table: Pos, recipient: str) -> None:
    with transition(tx, table, Step.REMOVE_MAT):
        if match := tx.get(MATCHES, table):
            pausing.put_in_mat(tx, table, match)
        tx.hand_over(MATS.box(table), recipient)


def _check_owner(tx: Transaction, middle: Pos) -> None:
    table = tx.records(TABLES)[middle]
    if table.owner != tx.player.id:
        raise Refusal("mat.not_yours", owner=owner_name(tx, table)) if table.owner else Refusal("mat.public")


def _ask_to_pause(tx: Transaction, table: Pos, confirmed: bool) -> None:
    _check_owner(tx, table)
    if running_match(tx, table) and not confirmed:
        tx.reply(Phrase("pause.question", confirm=link("pause confirm")), "gold")
        change_focus(tx, tx.player, table, overlay=Question("pause"))
        return
    if not has_match(tx, table):
        tx.tell(
            dict.fromkeys([tx.player, *listeners(tx, table)]), Phrase("mat.removed", player=tx.player.name)
        )
    remove_mat(tx, table, tx.player.id)


def _fit(tx: Transaction, table: Pos, mat: Stack) -> None:
    _check_owner(tx, table)
    if has_board(tx, table):
        raise Refusal("mat.already_fitted")
    with transition(tx, table, Step.FIT_MAT):
        tx.stow_held(MATS.box(table))
        tx.retag(MATS.box(table), "")
        tx.sound(tx.near(table, 8), "block.wool.place", table)
        if match := tx.get(PAUSED, mat.tag):
            pausing.take_from_mat(tx, table, match)
        else:
            tx.reply(Phrase("mat.fitted"), "green")
