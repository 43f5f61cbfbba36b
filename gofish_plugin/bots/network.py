"""The hard bot's network. It uses only what numpy and JAX arrays share, so the trainer runs it too."""

from collections.abc import Mapping
from typing import NamedTuple

from gofish_plugin.bots.features import Floats, Inputs

Weights = Mapping[str, Floats]


class Outputs(NamedTuple):
    merits: Floats
    """By rank and rival. An ask that is not allowed is far below any that is."""
    ranks: Floats
    table: Floats
    """The last hidden layers, which only the trainer reads."""


def evaluate(weights: Weights, inputs: Inputs) -> Outputs:
    """Read each rank with the same weights, sum up the table, then read each rank again in that light."""
    in_play = inputs.ranks[..., :1]
    setting = inputs.table @ weights["table_to_first"]
    first = (inputs.ranks @ weights["rank_to_first"] + setting[..., None, :]).clip(0) * in_play
    pooled = first.sum(-2) / 8
    summary = (pooled @ weights["first_to_summary"] + inputs.table @ weights["table_to_summary"]).clip(0)
    table = summary + (summary @ weights["summary_to_table"]).clip(0)
    outlook = table @ weights["table_to_second"]
    second = (first @ weights["first_to_second"] + outlook[..., None, :]).clip(0)
    return Outputs(second @ weights["second_to_merit"] - 1e4 * (1 - inputs.allowed), second, table)
