"""What the choice of asks suggests, beyond what it proves, about each hand and its player.

The trainer compiles the `weigh_*` functions. Each runs just before its event is noted as fact.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field

from gofish_plugin.bots.facts import RANKS, Facts, at_deal, note
from gofish_plugin.rules.view import Asked, Booked, Drew, Fished, View

FADE = 0.75
NO_RANK = -1


@dataclass(slots=True, kw_only=True)
class Inferred(Facts):
    """A guess is an ask that is not a sure hit."""

    likely: list[float]
    """Like `maybe`, but supposing that this player never passes over a sure hit."""
    guessed: list[float] = field(default_factory=lambda: [0.0] * RANKS)
    """Recent guesses at each rank, which hint at a pair."""
    ignored: list[float] = field(default_factory=lambda: [0.0] * RANKS)
    """Recent guesses at other ranks while this one was possible, which hint at few or none."""
    sure_hits: int = 0
    guesses: int = 0
    lapses: int = 0
    """Sure hits passed over and sure misses asked for: how little `likely` can be trusted."""


def weigh_shown(hand: Inferred, rank: int, count: int) -> None:
    for _ in range(count - hand.known[rank]):
        candidates = hand.likely[rank]
        if candidates == 0:
            hand.lapses += 1
            candidates = hand.maybe[rank]
        for other in range(RANKS):
            # Any candidate may be the card shown. The margin keeps "unlikely" apart from "ruled out".
            hand.likely[other] -= 0.99 * min(hand.likely[other], candidates) / max(candidates, 1.0)


def weigh_gone(hand: Inferred, rank: int, count: int) -> None:
    weigh_shown(hand, rank, count)
    hand.likely[rank] = hand.guessed[rank] = hand.ignored[rank] = 0.0


def weigh_guess(hands: Sequence[Inferred], seat: int, rank: int) -> None:
    asker = hands[seat]
    asker.guesses += 1
    for other in range(RANKS):
        asker.guessed[other] = FADE * asker.guessed[other] + (other == rank)
        asker.ignored[other] = FADE * asker.ignored[other] + (other != rank and asker.maybe[other] > 0)
        for rival in range(len(hands)):
            if rival != seat and hands[rival].known[other]:
                asker.likely[other] = 0.0
                asker.lapses += asker.known[other] > 0


def weigh_ask(hands: Sequence[Inferred], seat: int, target: int, rank: int, given: int) -> None:
    weigh_shown(hands[seat], rank, 1)
    if hands[target].known[rank]:
        hands[seat].sure_hits += 1
    else:
        hands[seat].lapses += hands[target].maybe[rank] == 0
        weigh_guess(hands, seat, rank)
    weigh_gone(hands[target], rank, given)


def weigh_draw(hand: Inferred, missed: int) -> None:
    """The new card is not of the rank just missed, or it would have been a lucky catch."""
    for rank in range(RANKS):
        hand.likely[rank] += rank != missed


def inferred_at_deal(players: int) -> list[Inferred]:
    return [
        Inferred(hand.hidden, hand.maybe, likely=list(map(float, hand.maybe))) for hand in at_deal(players)
    ]


def study(view: View) -> list[Inferred]:
    hands = inferred_at_deal(len(view.hand_sizes))
    asked = NO_RANK
    for event in view.history:
        match event:
            case Asked(seat, target, rank, given):
                asked = rank - 1
                weigh_ask(hands, seat, target, asked, given)
            case Fished(seat, None):
                weigh_draw(hands[seat], asked)
            case Drew(seat):
                weigh_draw(hands[seat], NO_RANK)
            case Booked(seat, rank):
                weigh_gone(hands[seat], rank - 1, 4)
        note(hands, event)
    return hands
