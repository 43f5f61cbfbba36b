"""Measures weights at the compiled tables, which is quick enough to tell one point from the next.

python -m tools.train_bot.exam [WEIGHTS] [--matches N]
"""

import argparse
from pathlib import Path

import jax
import numpy as np

from tools.train_bot.experience import chunks, observe, win_shares
from tools.train_bot.model import BUNDLED, rate
from tools.train_bot.tables import EASY, LEARNER, NORMAL, SEATS, deal, play_all, seed


def share_of_wins(weights, style, players, matches):
    styles = np.full((matches, SEATS), style)
    styles[:, 0] = LEARNER
    tables, hands = deal(np.full(matches, players), styles)
    while len(waiting := np.flatnonzero(tables["over"] == 0)):
        for active in chunks(waiting):
            inputs, _ = observe(tables, hands, active)
            merits, _ = rate(weights, inputs)
            play_all(tables, hands, active, np.asarray(merits).argmax(1))
    shares = 100 * win_shares(tables["scores"])[:, 0]
    return f"{shares.mean():.1f} ± {1.96 * shares.std() / matches**0.5:.1f}%"


def main():
    parser = argparse.ArgumentParser(description="Measure the hard bot's share of wins.")
    parser.add_argument("weights", type=Path, nargs="?", default=BUNDLED)
    parser.add_argument("--matches", type=int, default=40_000, help="for each level and number of players")
    options = parser.parse_args()
    weights = jax.device_put(dict(np.load(options.weights)))
    seed(2**31)
    for level, style in ("normal", NORMAL), ("easy", EASY):
        for players in 2, 3, 4:
            print(f"{level}, {players} players:", share_of_wins(weights, style, players, options.matches))


if __name__ == "__main__":
    main()
