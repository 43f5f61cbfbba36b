"""The phases of a table, and every legal way from one to another. `state/lifecycle.py` enforces them."""

from enum import Enum, auto


class Phase(Enum):
    BARE = "bare"  # it has no mat, and so no board
    LOBBY = "lobby"  # players sit down, add bots, make offers and say Ready
    PLAYING = "playing"
    OVER = "over"  # a lobby that still shows the last result
    GATHERING = "gathering"  # a paused match waits for its players to sit and be Ready


class Step(Enum):
    FIT_MAT = auto()
    DEAL = auto()
    RESUME = auto()
    FINISH = auto()
    CLEAR_RESULT = auto()
    REMOVE_MAT = auto()


TRANSITIONS = {
    (Phase.BARE, Step.FIT_MAT, Phase.LOBBY),
    (Phase.BARE, Step.FIT_MAT, Phase.GATHERING),  # the mat holds a paused match
    (Phase.LOBBY, Step.DEAL, Phase.PLAYING),
    (Phase.LOBBY, Step.REMOVE_MAT, Phase.BARE),
    (Phase.PLAYING, Step.FINISH, Phase.OVER),
    (Phase.PLAYING, Step.FINISH, Phase.LOBBY),  # called off, or none of its players is seated
    (Phase.PLAYING, Step.REMOVE_MAT, Phase.BARE),  # the match is paused in the mat
    (Phase.OVER, Step.DEAL, Phase.PLAYING),
    (Phase.OVER, Step.CLEAR_RESULT, Phase.LOBBY),  # the last of its players has left
    (Phase.OVER, Step.REMOVE_MAT, Phase.BARE),
    (Phase.GATHERING, Step.RESUME, Phase.PLAYING),
    (Phase.GATHERING, Step.FINISH, Phase.LOBBY),
    (Phase.GATHERING, Step.REMOVE_MAT, Phase.BARE),
}
