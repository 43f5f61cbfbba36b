"""Clicks on the board. Each does what the matching command does."""

from cardroom.api import BodyClicked, Phrase, Pos, Refusal, ScreenClicked, Transaction
from gofish_plugin.board.model import PickPlayer, PickRank, Question, Run, Show
from gofish_plugin.board.viewing import BoardPainter, is_open, set_focus
from gofish_plugin.matches import turns as play
from gofish_plugin.rules import Ask
from gofish_plugin.stakes import consent
from gofish_plugin.state.furniture import chair_place, table_under
from gofish_plugin.state.queries import focus_on, joined_table, running_match, why_not_joined
from gofish_plugin.state.records import Focus
from gofish_plugin.tables import idling, mats


class Board(BoardPainter):
    def click(self, tx: Transaction, event: ScreenClicked) -> None:
        on_screen_clicked(tx, event)


BOARD = Board()


def on_screen_clicked(tx: Transaction, event: ScreenClicked) -> None:
    player, table = event.player, table_under(event.screen)
    seated_at = joined_table(tx, player)
    focus = focus_on(tx, player, table)
    in_dialog = isinstance(focus.overlay, Question) and event.target is not None
    if in_dialog and (event.repeat or not tx.has_seen(player, consent.QUESTION)):
        return  # neither a held button nor a click on the picture from before may answer it
    crouching = player.sneaking and not tx.seat(player.id)
    if event.right and crouching and not in_dialog and mats.on_table_used(tx, table, event.repeat):
        return
    if seated_at not in (None, table):
        return  # a neighbouring board
    if seated_at:
        idling.note_click(tx)
        took_back = play.note_active(tx, table)
        if not is_open(tx, focus):
            set_focus(tx, player, focus._replace(opened=True))
            tx.hint(player, Phrase("seat.opened"))
            return
        if took_back:
            return  # a refusal would undo their return
    if event.target is None:
        _point_the_way(tx, table, focus)
        return
    tx.sound([player], "ui.button.click", table, pitch=1.6)
    match event.target:
        case Show(overlay):
            set_focus(tx, player, focus._replace(overlay=overlay))
        case Run(command):
            set_focus(tx, player, focus._replace(overlay=None))
            tx.run_command(f"gofish {command}")
        case PickRank(rank):
            play.own_turn(tx)
            set_focus(tx, player, focus._replace(selected=rank))
        case PickPlayer(seat):
            _ask(tx, table, focus, seat)


def on_body_clicked(tx: Transaction, event: BodyClicked) -> None:
    """An opponent's body counts as their place on the board."""
    table = joined_table(tx, event.player)
    match = running_match(tx, table) if table else None
    if table is None or match is None:
        return
    for seat, contender in enumerate(match.seats):
        if chair_place(table, contender.side) == event.pos and not play.note_active(tx, table):
            _ask(tx, table, focus_on(tx, event.player, table), seat)


def _point_the_way(tx: Transaction, table: Pos, focus: Focus) -> None:
    """Their click hit nothing. After "Go fish!" a newcomer tries the pond."""
    player, match = tx.player, running_match(tx, table)
    sitting = tx.seat(player.id)
    if not sitting:
        tx.hint(player, Phrase("seat.sit_to_play"))
    elif reason := why_not_joined(tx, player, sitting.chair):
        tx.reply(reason, "gold")
    elif focus.overlay or match is None:
        tx.hint(player, Phrase("seat.click_a_button"))
    elif match.seat_of(player.id) is None:
        tx.hint(player, Phrase("seat.watching"))
    elif match.seat_of(player.id) == match.game.turn:
        tx.hint(player, Phrase("ask.pick_player" if focus.selected else "ask.pick_rank_first"))
    else:
        tx.hint(player, Phrase("ask.nothing_to_do", player=match.seats[match.game.turn].name))


def _ask(tx: Transaction, table: Pos, focus: Focus, seat: int) -> None:
    _, match = play.own_turn(tx)
    if focus.selected is None:
        raise Refusal("ask.pick_rank_first")
    play.ask(tx, table, match, Ask(seat, focus.selected))
