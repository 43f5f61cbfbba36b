"""The network's sizes, and the extra heads that only training uses."""

from pathlib import Path

import jax
import numpy as np

from gofish_plugin.bots.features import RANK_INPUTS, RIVALS, TABLE_INPUTS
from gofish_plugin.bots.network import evaluate

BUNDLED = Path(__file__).parents[2] / "gofish_plugin/bots/hard.npz"
RANK_UNITS, TABLE_UNITS = 64, 128
LAYERS = {
    "rank_to_first": (RANK_INPUTS, RANK_UNITS),
    "table_to_first": (TABLE_INPUTS, RANK_UNITS),
    "first_to_summary": (RANK_UNITS, TABLE_UNITS),
    "table_to_summary": (TABLE_INPUTS, TABLE_UNITS),
    "summary_to_table": (TABLE_UNITS, TABLE_UNITS),
    "table_to_second": (TABLE_UNITS, RANK_UNITS),
    "first_to_second": (RANK_UNITS, RANK_UNITS),
}
HEADS = {
    "second_to_merit": (RANK_UNITS, RIVALS),
    "second_to_guesses": (RANK_UNITS, RIVALS + 1),
    "second_to_value": (RANK_UNITS,),
    "table_to_value": (TABLE_UNITS,),
}


def fresh_weights(rng):
    layers = {name: rng.normal(0, shape[0] ** -0.5, shape) for name, shape in LAYERS.items()}
    heads = {name: np.zeros(shape) for name, shape in HEADS.items()}
    return {name: matrix.astype(np.float32) for name, matrix in (layers | heads).items()}


def judge(weights, inputs):
    """Each ask's merit, the position's value, and each rank's last hidden layer."""
    outputs = evaluate(weights, inputs)
    merits = outputs.merits.reshape(len(inputs.table), -1)
    by_rank = outputs.ranks @ weights["second_to_value"] * inputs.ranks[..., 0]
    return merits, outputs.table @ weights["table_to_value"] / 16 + by_rank.sum(1) / 32, outputs.ranks


rate = jax.jit(lambda weights, inputs: judge(weights, inputs)[:2])
appraise = jax.jit(lambda weights, inputs: judge(weights, inputs)[1])
