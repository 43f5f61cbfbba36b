"""The 52 cards."""

from enum import IntEnum
from typing import NamedTuple


class Rank(IntEnum):
    ACE = 1
    TWO = 2
    THREE = 3
    FOUR = 4
    FIVE = 5
    SIX = 6
    SEVEN = 7
    EIGHT = 8
    NINE = 9
    TEN = 10
    JACK = 11
    QUEEN = 12
    KING = 13

    @property
    def symbol(self) -> str:
        """As on the card: A, 2 to 10, J, Q, K."""
        return str(self.value) if 2 <= self <= 10 else self.name[0]


class Suit(IntEnum):
    CLUBS = 0
    DIAMONDS = 1
    HEARTS = 2
    SPADES = 3


class Card(NamedTuple):
    rank: Rank
    suit: Suit


_DECK = tuple(Card(rank, suit) for rank in Rank for suit in Suit)


def full_deck() -> list[Card]:
    """A new, sorted deck, ready to be shuffled."""
    return list(_DECK)
