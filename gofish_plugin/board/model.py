"""All that the drawing code is told about a table and its viewer."""

from enum import Enum
from typing import NamedTuple

from cardroom.api import Side
from gofish_plugin.controls import Overlay, Target
from gofish_plugin.phases import Phase
from gofish_plugin.rules.cards import Rank
from gofish_plugin.rules.view import View


class Tray(Enum):
    HOW_TO_PLAY = "how_to_play"
    READY = "ready"
    NOT_READY = "not_ready"
    REMATCH = "rematch"
    PLAY_ALONE = "play_alone"
    ADD_BOT = "add_bot"
    REMOVE_BOT = "remove_bot"
    STAKES = "stakes"
    PAUSE = "pause"
    TAKE_MAT = "take_mat"  # Pause, when there is no match to pause
    RESIGN = "resign"


class Sitter(NamedTuple):
    name: str
    side: Side
    seat: int | None = None  # their index in the game on show, if they are in it
    level: str = ""  # a bot's level; empty for a person
    ready: bool = False
    away: bool = False
    resigned: bool = False
    offered: int = 0  # items at stake


class TableView(NamedTuple):
    phase: Phase
    sitters: tuple[Sitter, ...]  # at most one on each side
    game: View | None = None  # the viewer's own view; None in the lobby
    names: tuple[str, ...] = ()  # by seat of `game`
    pot: tuple[tuple[str, int], ...] = ()  # item and amount, most first; before the deal, the offers
    winner: int | None = None  # in OVER, the winning seat; None for a draw
    waiting: bool = False  # in PLAYING, the clock is stopped until players return
    fresh: int = 0  # how many of the last events of `game.history` the latest move made
    just_dealt: bool = False  # the latest move was the deal


class Viewer(NamedTuple):
    side: Side  # the picture is upright from here
    seated: bool = False  # on that side's chair, as one of the table's players
    opened: bool = True  # False while a seated viewer has yet to click the board open
    tray: tuple[Tray, ...] = ()  # at most five
    selected: Rank | None = None
    hovered: Target | None = None
    overlay: Overlay | None = None
    drawn: Rank | None = None  # their latest card from the pond
    countdown: int | None = None  # seconds until they are stood up
