"""The hard bot: a small network, trained by tools/train_bot, scores every ask."""

from functools import cache
from importlib.resources import files
from random import Random

import numpy as np

from gofish_plugin.bots.features import Position, blank_inputs, describe, rival_seat
from gofish_plugin.bots.inference import study
from gofish_plugin.bots.network import Weights, evaluate
from gofish_plugin.rules.cards import Rank
from gofish_plugin.rules.view import Ask, View


@cache
def _weights() -> Weights:
    with files(__package__).joinpath("hard.npz").open("rb") as file:
        return dict(np.load(file))


def position_of(view: View) -> Position:
    ranks = [card.rank for card in view.hand]
    booked = {rank for books in view.books for rank in books}
    held = [ranks.count(rank) for rank in Rank]
    return Position(
        view.turn, held, [rank in booked for rank in Rank], view.scores, view.pond_size, study(view)
    )


def choose(view: View, rng: Random) -> Ask:
    position, inputs = position_of(view), blank_inputs()
    describe(position, inputs)
    merits = evaluate(_weights(), inputs).merits
    # Equal asks are picked at random, or the order of the ranks would give the hand away.
    rank, rival = rng.choice(np.argwhere(merits >= merits.max() - 1e-3).tolist())
    return Ask(rival_seat(position, rival), Rank(rank + 1))
