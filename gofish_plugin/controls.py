"""What a click on the board can mean, and the dialogs that it can open."""

from enum import Enum, auto
from typing import Literal

from msgspec import Struct

from gofish_plugin.rules.cards import Rank


class Lesson(Struct, frozen=True):
    page: int = 0


class Question(Struct, frozen=True):
    about: Literal["pause", "resign"]


class AloneSetup(Struct, frozen=True):
    bots: int = 1
    level: str = "normal"


class BotChoice(Struct, frozen=True):
    """The dialog that asks for a new bot's level."""


Overlay = Lesson | Question | AloneSetup | BotChoice


class PickRank(Struct, frozen=True):
    rank: Rank


class PickPlayer(Struct, frozen=True):
    seat: int


class Show(Struct, frozen=True):
    """Opens an overlay for this viewer alone, or with None closes it."""

    overlay: Overlay | None


class Do(Enum):
    """The actions that take no argument."""

    READY = auto()
    UNREADY = auto()
    REMATCH = auto()
    REMOVE_BOT = auto()
    STAKES = auto()
    PAUSE = auto()
    CONFIRM_PAUSE = auto()
    CONFIRM_RESIGN = auto()


class AddBot(Struct, frozen=True):
    level: str


class PlayAlone(Struct, frozen=True):
    bots: int
    level: str


Action = Do | AddBot | PlayAlone  # each is also a command
Target = PickRank | PickPlayer | Show | Action
