"""Lets the network play a batch of matches, and works out how good each of its asks was."""

from typing import NamedTuple

import numpy as np

from gofish_plugin.bots.facts import RANKS
from gofish_plugin.bots.features import RIVALS, Inputs, blank_inputs
from tools.train_bot.model import appraise, rate
from tools.train_bot.tables import EASY, LEARNER, NORMAL, SEATS, deal, describe_all, play_all, try_all

CHUNK = 256
"""Positions in one call of the network: a fixed shape compiles once, and this one fits the cache."""
TRIED = 3
"""Asks compared in each position."""
TRACE = 0.7
"""How far a position is valued by what followed it rather than by the next one's value (TD's lambda)."""


class Experience(NamedTuple):
    """One row for each position."""

    inputs: Inputs
    asks: np.ndarray
    worths: np.ndarray
    value: np.ndarray
    secrets: np.ndarray
    books_won: np.ndarray


def seat_players(rng, matches):
    """The learner in seat 0, against all normal, all easy, or a mix with careless bots and itself."""
    players = rng.choice([2, 3, 4], matches, p=[0.3, 0.35, 0.35])
    shape = matches, SEATS
    mixed = np.choose(
        rng.choice(4, shape, p=[0.2, 0.1, 0.3, 0.4]), [NORMAL, EASY, rng.random(shape), LEARNER]
    )
    styles = np.choose(rng.choice(3, (matches, 1), p=[0.52, 0.24, 0.24]), [NORMAL, EASY, mixed])
    styles[:, 0] = LEARNER
    return players, styles


def win_shares(scores):
    top = scores == scores.max(1, keepdims=True)
    return top / top.sum(1, keepdims=True)


def rewards(tables, book_reward):
    """By seat: the share of the win, and a little for each book, so that a settled match still teaches."""
    scores = tables["scores"]
    return win_shares(scores) + book_reward * (scores - RANKS / tables["players"][:, None])


def chunks(rows):
    return (rows[start : start + CHUNK] for start in range(0, len(rows), CHUNK))


def observe(tables, hands, active):
    inputs, secrets = blank_inputs(CHUNK), np.zeros((CHUNK, RANKS, RIVALS), np.float32)
    describe_all(tables, hands, active, inputs, secrets)
    return inputs, secrets


def compare(weights, tables, hands, active, asks, allowed, book_reward):
    """The worth of where each ask leads. All meet the same cards, so the differences hold little luck."""
    worths = np.zeros(asks.shape, np.float32)
    for pairs in chunks(np.argwhere(allowed & allowed[:, 1:2])):
        rows, columns = pairs.T
        inputs = blank_inputs(CHUNK)
        after = try_all(tables, hands, active[rows], asks[rows, columns], inputs)
        values = np.array(appraise(weights, inputs))[: len(rows)]
        over = np.flatnonzero(after["over"])
        values[over] = rewards(after[over], book_reward)[range(len(over)), tables["turn"][active[rows[over]]]]
        worths[rows, columns] = values
    return worths


def gather(weights, rng, matches, book_reward):
    """The experience of this many matches, and their finished tables."""
    tables, hands = deal(*seat_players(rng, matches))
    rounds = []
    while len(waiting := np.flatnonzero(tables["over"] == 0)):
        for active in chunks(waiting):
            inputs, secrets = observe(tables, hands, active)
            merits, values = (np.asarray(part)[: len(active)] for part in rate(weights, inputs))
            # Gumbel noise makes the best few a sample from the policy, without repeats. The first is played.
            noise = np.log(rng.standard_exponential(merits.shape, np.float32) + 1e-20)
            asks = np.argsort(noise - merits)[:, :TRIED].copy()
            allowed = np.take_along_axis(inputs.allowed.reshape(CHUNK, -1)[: len(active)], asks, 1) > 0
            worths = compare(weights, tables, hands, active, asks, allowed, book_reward)
            columns = active, tables["turn"][active], values, asks, worths, secrets, *inputs
            rounds.append([column[: len(active)] for column in columns])
            play_all(tables, hands, active, asks[:, 0].copy())

    ahead, targets = rewards(tables, book_reward), []
    for active, seats, values, *_ in reversed(rounds):
        target = ahead[active, seats]
        ahead[active, seats] = values + TRACE * (target - values)
        targets.append(target)
    active, seats, _, asks, worths, secrets, *inputs = map(np.concatenate, zip(*rounds, strict=True))
    value = np.concatenate(targets[::-1], dtype=np.float32)
    books_won = tables["owner"][active] == seats[:, None]
    return Experience(Inputs(*inputs), asks, worths, value, secrets, books_won), tables
