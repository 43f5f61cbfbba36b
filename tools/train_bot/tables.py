"""Thousands of matches at once, compiled by numba. Cards have no suits here.

What a bot knows and sees comes from the bot's own code; only the rules and the sparring partners
are restated, for speed.
"""

import inspect

import numpy as np
from numba import literal_unroll, njit
from numba.extending import overload, register_jitable

from gofish_plugin.bots import facts, features, inference
from gofish_plugin.bots.facts import RANKS, note_ask, note_draw, note_gone
from gofish_plugin.bots.features import RIVALS, Inputs, Position, describe
from gofish_plugin.bots.inference import NO_RANK, weigh_ask, weigh_draw, weigh_gone

for module in facts, inference, features:
    for _, function in inspect.getmembers(module, inspect.isfunction):
        if function.__module__ == module.__name__ and function is not features.put:
            register_jitable(error_model="numpy")(function)


@overload(features.put)
def compile_put(row, start, values):
    """numba cannot assign a tuple of mixed types to a slice."""

    def put(row, start, values):
        index = start
        for value in literal_unroll(values):
            row[index] = value
            index += 1

    return put


SEATS = RIVALS + 1
ANYONE = -1
LEARNER, NORMAL, EASY = -1.0, 0.0, 1.0
"""A seat's style: the network, or else the chance of asking at random instead of as the normal bot."""

HAND = np.dtype(
    [(name, "i8") for name in ("hidden", "sure_hits", "guesses", "lapses")]
    + [(name, "i8", RANKS) for name in ("maybe", "known")]
    + [(name, "f8", RANKS) for name in ("likely", "guessed", "ignored")]
)
TABLE = np.dtype(
    [(name, "i8") for name in ("players", "turn", "pond", "over", "whim")]
    + [(name, "i8", SEATS) for name in ("sizes", "scores")]
    + [("deck", "i8", 52), ("held", "i8", (SEATS, RANKS)), ("booked", "i8", RANKS), ("owner", "i8", RANKS)]
    + [("styles", "f8", SEATS)],
    align=True,
)


@njit
def seed(value):
    np.random.seed(value)


@njit
def receive(table, hands, seat, rank, count):
    table.held[seat, rank] += count
    table.sizes[seat] += count
    if table.held[seat, rank] == 4:
        table.held[seat, rank] = 0
        table.sizes[seat] -= 4
        table.scores[seat] += 1
        table.booked[rank] = True
        table.owner[rank] = seat
        weigh_gone(hands[seat], rank, 4)
        note_gone(hands[seat], rank, 4)


@njit
def draw(table, hands, seat, wanted):
    table.pond -= 1
    rank = table.deck[table.pond]
    if rank == wanted:
        hands[seat].known[rank] += 1
    else:
        weigh_draw(hands[seat], wanted)
        note_draw(hands[seat])
    receive(table, hands, seat, rank, 1)
    return rank == wanted


@njit
def play(table, hands, target, rank):
    seat, given = table.turn, table.held[target, rank]
    weigh_ask(hands, seat, target, rank, given)
    note_ask(hands[seat], hands[target], rank, given)
    if given:
        table.held[target, rank] = 0
        table.sizes[target] -= given
        receive(table, hands, seat, rank, given)
    elif not (table.pond and draw(table, hands, seat, rank)):
        table.turn = (seat + 1) % table.players


@njit
def whim(table, topic):
    """A random fraction that copies of a table share, so that luck cancels when they are compared."""
    bits = np.uint64(table.whim + (table.pond * SEATS + table.turn) * 1_000_003 + topic)
    for _ in range(2):
        bits = (bits ^ bits >> np.uint64(31)) * np.uint64(0x9E3779B97F4A7C15)
    return (bits >> np.uint64(11)) / 2.0**53


@njit
def spar(table, hands):
    seat = table.turn
    step = 100 * (hands[seat].guesses + hands[seat].sure_hits)
    careful = whim(table, step + 99) >= table.styles[seat]
    best, choice = -1.0, (0, 0)
    for target in range(table.players):
        for rank in range(RANKS):
            if target != seat and table.sizes[target] and table.held[seat, rank]:
                outlook = 2 if hands[target].known[rank] else min(hands[target].maybe[rank], 1)
                merit = careful * (4 * outlook + table.held[seat, rank])
                merit += whim(table, step + target * RANKS + rank)
                if merit > best:
                    best, choice = merit, (target, rank)
    return choice


@njit
def advance(table, hands, only):
    """Play on until a learner has to ask, or the end. With `only` a seat, other learners play as normal."""
    while True:
        seat, holders = table.turn, np.count_nonzero(table.sizes)
        if holders < 2 and not table.pond:
            table.over = True
            return
        if table.pond and not table.sizes[seat]:
            draw(table, hands, seat, NO_RANK)
        elif holders < 2 or not table.sizes[seat]:
            table.turn = (seat + 1) % table.players
        elif seat == only or (only == ANYONE and table.styles[seat] == LEARNER):
            return
        else:
            target, rank = spar(table, hands)
            play(table, hands, target, rank)


@njit
def deal_all(tables, all_hands):
    for index, table in enumerate(tables):
        hands = all_hands[index, : table.players]
        table.deck[:] = np.random.permutation(52) % RANKS
        table.pond = 52
        table.whim = np.random.randint(2**62)
        table.turn = np.random.randint(table.players)
        for seat in range(table.players):
            cards = 7 if table.players == 2 else 5
            hands[seat].hidden = cards
            hands[seat].maybe[:] = cards
            hands[seat].likely[:] = cards
            for _ in range(cards):
                table.pond -= 1
                receive(table, hands, seat, table.deck[table.pond], 1)
        advance(table, hands, ANYONE)


@njit
def describe_one(table, hands, inputs, row):
    position = Position(table.turn, table.held[table.turn], table.booked, table.scores, table.pond, hands)
    describe(position, Inputs(inputs.ranks[row], inputs.table[row], inputs.allowed[row]))


@njit
def describe_all(tables, all_hands, active, inputs, secrets):
    """Fill in each learner's inputs and, to be guessed in training, the rivals' hidden cards."""
    for row, index in enumerate(active):
        table = tables[index]
        hands = all_hands[index, : table.players]
        describe_one(table, hands, inputs, row)
        for rival in range(table.players - 1):
            other = (table.turn + 1 + rival) % table.players
            for rank in range(RANKS):
                secrets[row, rank, rival] = table.held[other, rank] - hands[other].known[rank]


@njit
def play_ask(table, hands, ask, only):
    rank, rival = divmod(ask, RIVALS)
    play(table, hands, (table.turn + 1 + rival) % table.players, rank)
    advance(table, hands, only)


@njit
def play_all(tables, all_hands, active, asks):
    for row, index in enumerate(active):
        play_ask(tables[index], all_hands[index, : tables[index].players], asks[row], ANYONE)


@njit
def try_all(tables, all_hands, active, asks, inputs):
    """Play each ask on a copy of its table, up to the same seat's next ask, and describe that."""
    copies = tables[active]
    for row, table in enumerate(copies):
        hands = all_hands[active[row], : table.players].copy()
        play_ask(table, hands, asks[row], table.turn)
        if not table.over:
            describe_one(table, hands, inputs, row)
    return copies


def deal(players, styles):
    """A table for each entry, played up to a learner's first ask."""
    tables, hands = np.zeros(len(players), TABLE), np.zeros((len(players), SEATS), HAND)
    tables["players"], tables["styles"] = players, styles
    deal_all(tables, hands)
    return tables, hands
