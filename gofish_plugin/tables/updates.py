"""After anything happens at a table, works out all that follows and shows it."""

from cardroom.api import Figure, Pos, Screen, Side, Transaction
from gofish_plugin.board.input import BOARD
from gofish_plugin.matches import clock as pacing
from gofish_plugin.state.furniture import board_place, chair_place
from gofish_plugin.state.limits import TABLE_CHANGES
from gofish_plugin.state.queries import has_board, lobby_at
from gofish_plugin.state.records import CHAIRS, MATCHES, TableChanged
from gofish_plugin.tables import lobby, mats


def on_table_changed(tx: Transaction, event: TableChanged) -> None:
    tx.spend(TABLE_CHANGES)
    table = event.table
    match = tx.get(MATCHES, table)
    present = lobby.take_attendance(tx, table, match)
    if match is None:
        look_again = lobby.advance(tx, table, present)
    elif match.gathering:
        look_again = mats.gather(tx, table, match, present)
    else:
        look_again = pacing.advance(tx, table, match, present)
    tx.set_timer(event, look_again)
    if match is None or not match.play.moves:
        for player in present.values():
            tx.refresh(player)  # their stakes screen
    board = board_place(table)
    if has_board(tx, table):
        tx.show(board, Screen(board, BOARD))
        tx.repaint(board)
    else:
        tx.show(board, None)
        mats.lower_everyone(tx, table)
    _show_bots(tx, table)


def _show_bots(tx: Transaction, table: Pos) -> None:
    match = tx.get(MATCHES, table)
    bots = {one.side: one for one in (match.seats if match else lobby_at(tx, table).bots) if one.level}
    for side in Side:
        figure = None
        if bot := bots.get(side):
            place = chair_place(table, side)
            figure = Figure(place, bot.name, side.opposite.yaw, seated=tx.get(CHAIRS, place) is not None)
        tx.show((table, side), figure)
