"""How often the hard bot wins, and what each level costs: python -m benchmarks.bots [--matches N]"""

import argparse
import json
import statistics
import time
from collections import Counter
from functools import partial
from random import Random

from gofish_plugin.bots import LEVELS, choose
from gofish_plugin.bots.facts import recall
from gofish_plugin.bots.features import count_unseen, locate
from gofish_plugin.bots.hard import position_of
from gofish_plugin.rules import Game, full_deck
from gofish_plugin.rules.view import Asked

PLAYERS = 2, 3, 4
MUST = {"normal": (55, 41, 35), "easy": (62, 77, 84)}
ASK_LIMIT = 1000


def preferring(merit):
    """A player who makes the best ask by `merit(view, hands, held, ask)`, and avoids sure misses."""

    def player(view, rng):
        hands, held = recall(view), Counter(card.rank for card in view.hand)

        def key(ask):
            target = hands[ask.target]
            possible = target.known[ask.rank - 1] + target.maybe[ask.rank - 1] > 0
            return possible, merit(view, hands, held, ask), rng.random()

        return max(view.legal_asks(), key=key)

    return player


@preferring
def scatterer(view, hands, held, ask):
    """Takes sure hits, else asks for the rank that it holds fewest of."""
    return hands[ask.target].known[ask.rank - 1] > 0, -held[ask.rank]


@preferring
def bully(view, hands, held, ask):
    """Picks on the biggest hand, whatever it knows of the others."""
    return view.hand_sizes[ask.target], hands[ask.target].known[ask.rank - 1], held[ask.rank]


@preferring
def lurker(view, hands, held, ask):
    """Repeats ranks that it has shown, and saves a sure hit until it makes a book or the pond is low."""
    theirs = hands[ask.target].known[ask.rank - 1]
    pounce = theirs > 0 and (theirs + held[ask.rank] == 4 or view.pond_size < 4)
    return pounce, hands[view.seat].known[ask.rank - 1] > 0, held[ask.rank]


def forgetful(view, rng):
    """Like a person who recalls only the last six asks."""
    holds = {}
    for past in [event for event in view.history if isinstance(event, Asked)][-6:]:
        holds[past.seat, past.rank], holds[past.target, past.rank] = 1, -1
    return max(view.legal_asks(), key=lambda ask: (holds.get(ask, 0), rng.random()))


def counter(view, rng):
    """Counts cards and asks for the likeliest hit."""
    position = position_of(view)
    unseen = [count_unseen(position, rank) for rank in range(13)]
    chance = locate(position, unseen, trust=0.0)

    def hit(ask):
        rank, rival = ask.rank - 1, (ask.target - view.seat - 1) % len(view.hand_sizes)
        known = position.hands[ask.target].known[rank]
        return known or 1 - (1 - chance[rival, rank]) ** unseen[rank], rng.random()

    return max(view.legal_asks(), key=hit)


BOTS = {level: partial(choose, level) for level in LEVELS}
UNSEEN = {
    "forgetful": forgetful,
    "counter": counter,
    "scatterer": scatterer,
    "bully": bully,
    "lurker": lurker,
}
"""Styles that the trainer has never met."""


def play(players, rng):
    deck = full_deck()
    rng.shuffle(deck)
    game = Game.deal(deck, len(players))
    for _ in range(ASK_LIMIT):
        game = game.play(players[game.turn](game.view(game.turn), rng))
        if game.over:
            return game
    raise RuntimeError(f"a match was not over after {ASK_LIMIT} asks")


def share_of_wins(hero, rival, players, matches):
    """In percent, with the half-width of its 95% interval. The trainer shuffles with another generator."""
    shares = []
    for match in range(matches):
        seat = match % players
        table = [hero if other == seat else rival for other in range(players)]
        scores = play(table, Random(f"benchmark {players} {match}")).scores
        shares.append(100 * (scores[seat] == max(scores)) / scores.count(max(scores)))
    margin = 1.96 * statistics.stdev(shares) / matches**0.5
    return {"percent": round(statistics.fmean(shares), 1), "margin": round(margin, 1)}


def against(hero, rivals, matches):
    return {
        name: {players: share_of_wins(hero, rival, players, matches) for players in PLAYERS}
        for name, rival in rivals.items()
    }


def cpu_cost(bot, matches):
    """Milliseconds of CPU, with this bot in every seat."""
    decisions = []

    def timed(view, rng):
        start = time.thread_time()
        ask = bot(view, rng)
        decisions.append(1000 * (time.thread_time() - start))
        return ask

    start = time.thread_time()
    for match in range(matches):
        play([timed] * PLAYERS[match % 3], Random(match))
    return {
        "whole_match": round(1000 * (time.thread_time() - start) / matches, 2),
        "decision_median": round(statistics.median(decisions), 3),
        "decision_p99": round(statistics.quantiles(decisions, n=100)[-1], 3),
    }


def run(matches=600) -> dict:
    """`matches` for each cell of the main table, and a fifth as many for each unseen style."""
    levels = against(BOTS["hard"], {level: BOTS[level] for level in MUST}, matches)
    return {
        "matches": matches,
        "hard_against": levels,
        "below_must": [
            f"{level}, {players} players"
            for level, musts in MUST.items()
            for players, must in zip(PLAYERS, musts, strict=True)
            if levels[level][players]["percent"] < must
        ],
        "hard_against_unseen": against(BOTS["hard"], UNSEEN, matches // 5),
        "normal_against_unseen": against(BOTS["normal"], UNSEEN, matches // 5),
        "cpu_ms": {level: cpu_cost(bot, matches=90) for level, bot in BOTS.items()},
    }


def main():
    parser = argparse.ArgumentParser(description="Measure the bots.")
    parser.add_argument("--matches", type=int, default=600, help="for each cell of the main table")
    matches = parser.parse_args().matches
    if matches < 10:
        parser.error("--matches must be at least 10")
    print(json.dumps(run(matches), indent=2))


if __name__ == "__main__":
    main()
