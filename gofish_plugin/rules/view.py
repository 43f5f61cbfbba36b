"""What everyone at the table knows, and what one seat knows besides."""

from dataclasses import dataclass, field
from typing import NamedTuple

from gofish_plugin.rules.cards import Card, Rank


class Ask(NamedTuple):
    target: int
    rank: Rank


@dataclass(frozen=True, slots=True)
class Asked:
    seat: int
    target: int
    rank: Rank
    given: int


@dataclass(frozen=True, slots=True)
class Fished:
    """Took the pond's top card after a miss. Its rank is public only when it was the one asked for."""

    seat: int
    lucky: Rank | None


@dataclass(frozen=True, slots=True)
class Drew:
    """Took a card because the hand was empty."""

    seat: int


@dataclass(frozen=True, slots=True)
class Booked:
    seat: int
    rank: Rank


@dataclass(frozen=True, slots=True)
class Passed:
    """Held cards, but had nobody to ask."""

    seat: int


Event = Asked | Fished | Drew | Booked | Passed


@dataclass(frozen=True, slots=True)
class View:
    """One seat's knowledge, or a bystander's when `seat` is None. It has no field for a secret."""

    seat: int | None
    hand: tuple[Card, ...]
    hand_sizes: tuple[int, ...]
    books: tuple[tuple[Rank, ...], ...]
    pond_size: int
    turn: int
    over: bool
    history: tuple[Event, ...] = field(hash=False)  # long, and the rest tells views apart well enough

    @property
    def scores(self) -> tuple[int, ...]:
        return tuple(map(len, self.books))

    def legal_asks(self) -> list[Ask]:
        """Empty unless it is this seat's turn."""
        if self.over or self.seat != self.turn:
            return []
        ranks = dict.fromkeys(card.rank for card in self.hand)
        targets = [seat for seat, size in enumerate(self.hand_sizes) if size and seat != self.seat]
        return [Ask(target, rank) for target in targets for rank in ranks]
