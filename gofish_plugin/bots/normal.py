"""The normal bot: it remembers every ask, and infers nothing from the players' choices."""

from collections import Counter
from random import Random

from gofish_plugin.bots.facts import recall
from gofish_plugin.rules.view import Ask, View


def choose(view: View, rng: Random) -> Ask:
    """A sure hit, else an ask that is not sure to miss; of those, the rank that it holds most of."""
    hands = recall(view)
    held = Counter(card.rank for card in view.hand)

    def merit(ask: Ask) -> tuple[bool, bool, int]:
        target, rank = hands[ask.target], ask.rank - 1
        sure = target.known[rank] > 0
        return sure, sure or target.maybe[rank] > 0, held[ask.rank]

    merits = {ask: merit(ask) for ask in view.legal_asks()}
    best = max(merits.values())
    return rng.choice([ask for ask in merits if merits[ask] == best])
