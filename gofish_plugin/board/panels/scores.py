"""The standings of a finished or paused match, in the hand's place."""

from cardroom.api import Box, Picture, Sprite
from gofish_plugin.board.drawing import cards, font, layout
from gofish_plugin.board.drawing import palette as p
from gofish_plugin.board.drawing.icons import icon
from gofish_plugin.board.drawing.widgets import slab
from gofish_plugin.board.model import TableView
from gofish_plugin.phases import Phase
from gofish_plugin.rules.view import View

_PITCH = 20


def standings(table: TableView, game: View) -> Picture:
    scores = game.scores
    winner = table.winner if table.phase is Phase.OVER else None
    order = sorted(range(len(scores)), key=lambda seat: (seat != winner, -scores[seat]))
    x, y, width, height = layout.HAND
    y += (height + 1 - _PITCH * len(order)) // 2
    sprites: list[Sprite] = []
    for seat in order:
        sprites.append(slab(Box(x, y, width, _PITCH - 1), p.BARK if seat == winner else p.FELT_DEEP))
        if seat == winner:
            sprites.append(Sprite(icon("crown", 1, 2), x + 3, y + 2))
        colour = p.GOLD if seat == winner else p.WHITE
        sprites += (
            font.label(table.names[seat], Box(x + 19, y, 96, _PITCH - 1), colour, 14, "left"),
            font.label(str(scores[seat]), Box(x + 115, y, 19, _PITCH - 1), p.GOLD, 14, "right"),
            *cards.books(game.books[seat], Box(x + 138, y, width - 141, _PITCH - 1), 10),
        )
        y += _PITCH
    return tuple(sprites)
