"""Trains the hard bot by reinforcement learning: python -m tools.train_bot --help"""

import argparse
import time
from itertools import chain
from operator import itemgetter
from pathlib import Path

import jax
import jax.numpy as jnp
import numpy as np
import optax

from tools.train_bot import tables
from tools.train_bot.experience import gather, win_shares
from tools.train_bot.model import BUNDLED, fresh_weights, judge

MATCHES, MINIBATCH = 2048, 1024
OPTIMISER = optax.contrib.muon(learning_rate=1.0, beta=0.9, weight_decay=0.02)


def loss(weights, batch, curiosity):
    """Favour the best of the asks that were tried. Those within `curiosity` of it keep a chance."""
    merits, values, ranks = judge(weights, batch.inputs)
    log_chances = jax.nn.log_softmax(jnp.take_along_axis(merits, batch.asks, 1))
    gain = (jnp.exp(log_chances) * (batch.worths - curiosity * log_chances)).sum(1)
    # Guessing the hidden cards, and who gets each book, teaches far more per match than the result does.
    truths = jnp.concatenate([batch.secrets, batch.books_won[..., None]], -1)
    errors = (ranks @ weights["second_to_guesses"] - truths) ** 2 * batch.inputs.ranks[..., :1]
    guessing = errors.sum((1, 2)) / 8
    return (-20 * gain + 8 * (values - batch.value) ** 2 + 0.5 * guessing).mean()


@jax.jit
def learn(weights, state, batch, pace, curiosity):
    steps, state = OPTIMISER.update(jax.grad(loss)(weights, batch, curiosity), state, weights)
    return jax.tree.map(lambda weight, step: weight + pace * step, weights, steps), state


def report(played):
    """The learner's share of wins, while still exploring, at tables of one level."""
    played = np.concatenate(played)
    shares = win_shares(played["scores"])[:, 0]
    for name, style in ("normal", tables.NORMAL), ("easy", tables.EASY):
        level = (played["styles"][:, 1:] == style).all(1)
        yield name, *(f"{shares[level & (played['players'] == count)].mean():.1%}" for count in (2, 3, 4))


def main():
    parser = argparse.ArgumentParser(description="Train the hard bot.")
    parser.add_argument("--minutes", type=float, default=33)
    parser.add_argument("--rate", type=float, default=7e-3, help="the learning rate, which falls to 0")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--start", type=Path, help="weights to go on from, in place of random ones")
    parser.add_argument("--out", type=Path, default=BUNDLED)
    options = parser.parse_args()

    rng = np.random.default_rng(options.seed)
    tables.seed(options.seed)
    weights = dict(np.load(options.start)) if options.start else fresh_weights(rng)
    state = OPTIMISER.init(weights)
    played, matches, deadline = [], 0, time.monotonic() + 60 * options.minutes
    while (left := (deadline - time.monotonic()) / (60 * options.minutes)) > 0:
        experience, finished = gather(weights, rng, MATCHES, book_reward=0.01 + 0.02 * left)
        order = rng.permutation(len(experience.asks))
        for rows in order[: len(order) // MINIBATCH * MINIBATCH].reshape(-1, MINIBATCH):
            batch = jax.tree.map(itemgetter(rows), experience)
            weights, state = learn(weights, state, batch, options.rate * left, 0.0005 + 0.002 * left)
        matches += MATCHES
        played.append(finished)
        if len(played) == 25:
            print(f"{matches:,} matches, {left:.0%} left:", *chain(*report(played)), flush=True)
            np.savez_compressed(options.out, **weights)
            played.clear()
    np.savez_compressed(options.out, **weights)


if __name__ == "__main__":
    main()
