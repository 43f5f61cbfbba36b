"""What the public history proves about each hand. Ranks are indexed from 0.

The trainer compiles the `note_*` functions, so they keep to loops, numbers and attributes.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field

from gofish_plugin.rules.view import Asked, Booked, Drew, Event, Fished, View

RANKS = 13


@dataclass(slots=True)
class Facts:
    """One hand as a bystander knows it."""

    hidden: int
    """How many of its cards have not shown their rank."""
    maybe: list[int]
    """For each rank, how many hidden cards could be of it. Those are always the newest ones."""
    known: list[int] = field(default_factory=lambda: [0] * RANKS)
    """For each rank, how many cards the hand is sure to hold."""


def note_shown(hand: Facts, rank: int, count: int) -> None:
    """The hand turns out to hold at least `count` of this rank."""
    while hand.known[rank] < count:
        # Taking the oldest card that fits leaves open everything that is still possible.
        oldest = hand.maybe[rank]
        for other in range(RANKS):
            if hand.maybe[other] >= oldest:
                hand.maybe[other] -= 1
        hand.hidden -= 1
        hand.known[rank] += 1


def note_gone(hand: Facts, rank: int, count: int) -> None:
    """The hand held exactly `count` of this rank, and now holds none."""
    note_shown(hand, rank, count)
    hand.known[rank] = hand.maybe[rank] = 0


def note_ask(asker: Facts, target: Facts, rank: int, given: int) -> None:
    note_shown(asker, rank, 1)
    note_gone(target, rank, given)
    asker.known[rank] += given


def note_draw(hand: Facts) -> None:
    hand.hidden += 1
    for rank in range(RANKS):
        hand.maybe[rank] += 1


def note(hands: Sequence[Facts], event: Event) -> None:
    hand = hands[event.seat]
    if isinstance(event, Asked):
        note_ask(hand, hands[event.target], event.rank - 1, event.given)
    elif isinstance(event, Fished) and event.lucky:
        hand.known[event.lucky - 1] += 1
    elif isinstance(event, (Fished, Drew)):
        note_draw(hand)
    elif isinstance(event, Booked):
        note_gone(hand, event.rank - 1, 4)


def at_deal(players: int) -> list[Facts]:
    cards = 7 if players == 2 else 5
    return [Facts(cards, [cards] * RANKS) for _ in range(players)]


def recall(view: View) -> list[Facts]:
    hands = at_deal(len(view.hand_sizes))
    for event in view.history:
        note(hands, event)
    return hands
