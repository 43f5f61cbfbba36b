"""Computer players. Each sees one seat's view and nothing else."""

from random import Random

from gofish_plugin.bots import normal
from gofish_plugin.rules.view import Ask, View

__all__ = ["LEVELS", "choose"]

LEVELS = ("easy", "normal", "hard")


def choose(level: str, view: View, rng: Random) -> Ask:
    """The ask that a bot of this level makes. The same view and random state give the same ask."""
    if level not in LEVELS:
        raise ValueError(f"the level must be one of {', '.join(LEVELS)}, not {level!r}")
    if view.over:
        raise ValueError("the game is over")
    if view.seat != view.turn:
        whose = "a bystander's" if view.seat is None else f"seat {view.seat}'s"
        raise ValueError(f"it is seat {view.turn}'s turn, but this is {whose} view")
    if level == "easy":
        return rng.choice(view.legal_asks())
    if level == "normal":
        return normal.choose(view, rng)
    from gofish_plugin.bots import hard  # Only this level needs numpy.

    return hard.choose(view, rng)
