"""Clicks on the board. A button calls the same function as its command, with the same permission."""

from collections.abc import Callable
from functools import partial

from cardroom.api import BodyClicked, Phrase, Pos, Refusal, ScreenClicked, Server, Transaction
from gofish_plugin.board.viewing import BoardPainter, show_table
from gofish_plugin.controls import Action, AddBot, Do, PickPlayer, PickRank, PlayAlone, Question, Show
from gofish_plugin.matches import endings, turns
from gofish_plugin.rules import Ask
from gofish_plugin.stakes import consent, offers
from gofish_plugin.state.focus import QUESTION, Focus, focus_on, is_open, note_click, set_focus
from gofish_plugin.state.furniture import chair_place, table_under
from gofish_plugin.state.lifecycle import TableChanged
from gofish_plugin.state.queries import joined_table, running_match, why_not_joined
from gofish_plugin.tables import lobby, mats


class Board(BoardPainter):
    def click(self, tx: Transaction, event: ScreenClicked) -> None:
        on_screen_clicked(tx, event)


BOARD = Board()

_ACTIONS: dict[Do, tuple[str, Callable[[Transaction], None]]] = {
    Do.READY: ("gofish.play", consent.ready),
    Do.UNREADY: ("gofish.play", consent.unready),
    Do.REMATCH: ("gofish.play", lobby.rematch),
    Do.REMOVE_BOT: ("gofish.bots", lobby.remove_bot),
    Do.STAKES: ("gofish.stakes", offers.open_screen),
    Do.PAUSE: ("gofish.play", partial(mats.pause, confirmed=False)),
    Do.CONFIRM_PAUSE: ("gofish.play", partial(mats.pause, confirmed=True)),
    Do.CONFIRM_RESIGN: ("gofish.play", partial(endings.resign, confirmed=True)),
}


def register(server: Server) -> None:
    server.on(TableChanged, lambda tx, event: show_table(tx, event.table, BOARD))
    server.on(BodyClicked, on_body_clicked)


def press(tx: Transaction, action: Action) -> None:
    tx.require("gofish.play")  # as `/gofish` itself does
    match action:
        case AddBot(level):
            tx.require("gofish.bots")
            lobby.add_bot(tx, level)
        case PlayAlone(bots, level):
            tx.require("gofish.bots")
            lobby.play_alone(tx, bots, level)
        case Do():
            permission, do = _ACTIONS[action]
            tx.require(permission)
            do(tx)


def on_screen_clicked(tx: Transaction, event: ScreenClicked) -> None:
    player, table = event.player, table_under(event.screen)
    seated_at = joined_table(tx, player)
    focus = focus_on(tx, player, table)
    in_dialog = isinstance(focus.overlay, Question) and event.target is not None
    if in_dialog and (event.repeat or not tx.has_seen(player, QUESTION)):
        return  # neither a held button nor a click on the picture from before may answer it
    crouching = player.sneaking and not tx.seat(player.id)
    if event.right and crouching and not in_dialog and mats.on_table_used(tx, table, event.repeat):
        return
    if seated_at not in (None, table):
        return  # a neighbouring board
    if seated_at:
        note_click(tx)
        took_back = turns.note_active(tx, table)
        if not is_open(tx, focus):
            set_focus(tx, player, focus._replace(opened=True))
            tx.hint(player, Phrase("seat.opened"))
            return
        if took_back:
            return  # a refusal would also undo taking their seat back from the stand-in
    if event.target is None:
        _hint_next_step(tx, table, focus)
        return
    tx.sound([player], "ui.button.click", table, pitch=1.6)
    match event.target:
        case Show(overlay):
            set_focus(tx, player, focus._replace(overlay=overlay))
        case Do() | AddBot() | PlayAlone() as action:
            set_focus(tx, player, focus._replace(overlay=None))
            press(tx, action)
        case PickRank(rank):
            turns.own_turn(tx)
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
        if chair_place(table, contender.side) == event.pos and not turns.note_active(tx, table):
            _ask(tx, table, focus_on(tx, event.player, table), seat)


def _hint_next_step(tx: Transaction, table: Pos, focus: Focus) -> None:
    """Say what to do after a click that hit nothing, such as a newcomer's on the pond after "Go fish!"."""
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
    _, match = turns.own_turn(tx)
    if focus.selected is None:
        raise Refusal("ask.pick_rank_first")
    turns.ask(tx, table, match, Ask(seat, focus.selected))
