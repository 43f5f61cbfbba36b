"""A position as the numbers that the hard bot's network reads. The trainer compiles all of this.

Rivals are counted clockwise from the bot: rival 0 moves next.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gofish_plugin.bots.facts import RANKS
from gofish_plugin.bots.inference import Inferred

Floats = NDArray[np.float32]

RIVALS = 3
POND = RIVALS
"""The pond's row, after the rivals', among the places where an unseen card can be."""

OWN_RANK_INPUTS, RIVAL_RANK_INPUTS = 15, 11
RANK_INPUTS = OWN_RANK_INPUTS + RIVALS * RIVAL_RANK_INPUTS
OWN_TABLE_INPUTS, RIVAL_TABLE_INPUTS = 26, 10
TABLE_INPUTS = OWN_TABLE_INPUTS + RIVALS * RIVAL_TABLE_INPUTS


class Position(NamedTuple):
    seat: int
    held: Sequence[int]
    booked: Sequence[bool]
    scores: Sequence[int]
    pond: int
    hands: Sequence[Inferred]


class Inputs(NamedTuple):
    """For one position, or for many along a leading axis."""

    ranks: Floats
    table: Floats
    allowed: Floats
    """By rank and rival: 1 for an ask that the bot may make."""


def blank_inputs(*positions: int) -> Inputs:
    shapes = (RANKS, RANK_INPUTS), (TABLE_INPUTS,), (RANKS, RIVALS)
    return Inputs(*(np.zeros((*positions, *shape), np.float32) for shape in shapes))


def rival_seat(position: Position, rival: int) -> int:
    return (position.seat + 1 + rival) % len(position.hands)


def hand_size(hand: Inferred) -> int:
    size = hand.hidden
    for rank in range(RANKS):
        size += hand.known[rank]
    return size


def count_unseen(position: Position, rank: int) -> int:
    unseen = 0 if position.booked[rank] else 4 - position.held[rank]
    for rival in range(len(position.hands) - 1):
        unseen -= position.hands[rival_seat(position, rival)].known[rank]
    return unseen


def locate(position: Position, unseen: Sequence[int], trust: float) -> Floats:
    """By place and rank, the chance that one unseen card is there, trusting the inferences this far.

    Scaling rows and columns in turn fits both the size of each place and the count of each rank.
    """
    chance = np.zeros((RIVALS + 1, RANKS), np.float32)
    room = np.zeros(RIVALS + 1, np.float32)
    chance[POND] = room[POND] = position.pond
    for rival in range(len(position.hands) - 1):
        hand = position.hands[rival_seat(position, rival)]
        room[rival] = hand.hidden
        for rank in range(RANKS):
            maybe = hand.maybe[rank]
            chance[rival, rank] = trust * min(hand.likely[rank], maybe) + (1 - trust) * maybe
    counts = np.array(unseen, np.float32)
    for _ in range(4):
        chance *= (room / ((chance * counts).sum(1) + 1e-9)).reshape(-1, 1)
        chance /= chance.sum(0) + 1e-9
    return chance


def put(row: Floats, start: int, values: tuple[float, ...]) -> None:
    row[start : start + len(values)] = values


def describe_ranks(position: Position, ranks: Floats) -> None:
    """A booked rank's row stays zero; any other starts with 1."""
    me, pond = position.hands[position.seat], max(position.pond, 1)
    unseen = [count_unseen(position, rank) for rank in range(RANKS)]
    proven, supposed = locate(position, unseen, 0.0), locate(position, unseen, 0.99)
    for rank in range(RANKS):
        if position.booked[rank]:
            continue
        row, held, out = ranks[rank], position.held[rank], unseen[rank]
        own = (
            1.0,
            held >= 1,
            held >= 2,
            held == 3,
            me.known[rank] > 0,
            (held - me.known[rank]) / 2,
            me.maybe[rank] > 0,
            min(me.likely[rank], 6.0) / 4,
            out == 0,
            out == 1,
            out == 2,
            out == 3,
            supposed[POND, rank] * out / 2,
            min(supposed[POND, rank] * out / pond * 4, 2.0),
            min(proven[POND, rank] * out / pond * 4, 2.0),
        )
        put(row, 0, own)
        for rival in range(len(position.hands) - 1):
            hand = position.hands[rival_seat(position, rival)]
            known = hand.known[rank]
            theirs = (
                known >= 1,
                known >= 2,
                known == 3,
                known == 0 and hand.maybe[rank] == 0,
                2 - 2 * (1 - proven[rival, rank]) ** out,
                2 - 2 * (1 - supposed[rival, rank]) ** out,
                supposed[rival, rank] * out,
                min(hand.likely[rank], 6.0) / 4,
                min(hand.maybe[rank], 6) / 4,
                hand.guessed[rank],
                hand.ignored[rank] / 3,
            )
            put(row, OWN_RANK_INPUTS + rival * RIVAL_RANK_INPUTS, theirs)


def describe_table(position: Position, table: Floats) -> None:
    players, me = len(position.hands), position.hands[position.seat]
    score, best_rival, books = position.scores[position.seat], 0, 0
    for rival in range(players - 1):
        seat = rival_seat(position, rival)
        hand, size = position.hands[seat], hand_size(position.hands[seat])
        asks = hand.sure_hits + hand.guesses
        best_rival, books = max(best_rival, position.scores[seat]), books + position.scores[seat]
        theirs = (
            size == 0,
            size / 8,
            hand.hidden / 5,
            (position.scores[seat] - score) / 3,
            min(asks, 20) / 10,
            min(hand.sure_hits, 8) / 4,
            hand.lapses > 0,
            min(hand.lapses, 12) / 6,
            min(hand.lapses / (asks + 1), 2.0),
            position.pond % players == rival + 1,
        )
        put(table, OWN_TABLE_INPUTS + rival * RIVAL_TABLE_INPUTS, theirs)
    own = (
        position.pond / 20,
        position.pond % players == 0,
        (position.pond % players == 0) * 8 / (position.pond + 4),
        8 / (position.pond + 4),
        score / 4,
        (score - best_rival) / 3,
        (RANKS - books - score) / 8,
        hand_size(me) / 8,
        me.hidden / 5,
        min(me.lapses, 4) / 4,
    )
    put(table, 0, own)
    table[len(own) + players - 2] = 1
    table[len(own) + 3 + min(position.pond, 12)] = 1


def allow_asks(position: Position, allowed: Floats) -> None:
    """Every legal ask but a sure miss at an empty pond, which changes nothing and could go on for ever."""
    for rival in range(len(position.hands) - 1):
        hand = position.hands[rival_seat(position, rival)]
        if hand_size(hand):
            for rank in range(RANKS):
                useful = position.pond > 0 or hand.known[rank] > 0 or hand.maybe[rank] > 0
                allowed[rank, rival] = position.held[rank] > 0 and useful


def describe(position: Position, inputs: Inputs) -> None:
    """Fill in blank inputs."""
    describe_ranks(position, inputs.ranks)
    describe_table(position, inputs.table)
    allow_asks(position, inputs.allowed)
