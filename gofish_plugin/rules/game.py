"""A whole game, secrets included."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Literal

from gofish_plugin.rules.cards import Card, Rank, full_deck
from gofish_plugin.rules.view import Ask, Asked, Booked, Drew, Event, Fished, Passed, View

Reason = Literal["over", "no_such_player", "yourself", "no_cards", "rank_not_held"]

_EXPLANATIONS: dict[Reason, str] = {
    "over": "the game is over",
    "no_such_player": "there is no such seat",
    "yourself": "a player cannot ask themselves",
    "no_cards": "that player has no cards",
    "rank_not_held": "a player may only ask for a rank that they hold",
}


class IllegalAsk(ValueError):
    def __init__(self, reason: Reason) -> None:
        super().__init__(_EXPLANATIONS[reason])
        self.reason = reason


@dataclass(frozen=True, slots=True)
class Game:
    """Always either over, or waiting for an ask that `turn` can make. Hands are sorted."""

    hands: tuple[tuple[Card, ...], ...]
    pond: tuple[Card, ...]
    books: tuple[tuple[Rank, ...], ...]
    turn: int
    history: tuple[Event, ...] = field(default=(), repr=False)

    @classmethod
    def deal(cls, deck: Iterable[Card], players: int, first: int = 0) -> "Game":
        """Deal one card at a time round the table from seat 0, `deck[0]` first."""
        cards = tuple(deck)
        if not 2 <= players <= 4:
            raise ValueError(f"Go Fish is for 2 to 4 players, not {players}")
        if not 0 <= first < players:
            raise ValueError(f"the first seat must be from 0 to {players - 1}, not {first}")
        if sorted(cards) != full_deck():
            raise ValueError("the deck must hold each of the 52 cards once")
        dealt = players * (7 if players == 2 else 5)
        move = _Move(cls(((),) * players, cards[dealt:], ((),) * players, first))
        for seat in range(players):
            move.receive(seat, cards[seat:dealt:players])
        return move.settle(first)

    @property
    def scores(self) -> tuple[int, ...]:
        return tuple(map(len, self.books))

    @property
    def over(self) -> bool:
        return _is_over(self.hands, self.pond)

    @property
    def winner(self) -> int | None:
        """The sole top scorer of a finished game; None during play and after a draw."""
        scores = self.scores
        best = max(scores)
        return scores.index(best) if self.over and scores.count(best) == 1 else None

    def view(self, seat: int | None) -> View:
        """What `seat` may know; None gives a bystander's view."""
        if seat is not None and not 0 <= seat < len(self.hands):
            raise ValueError(f"there is no seat {seat}")
        hand = () if seat is None else self.hands[seat]
        sizes = tuple(map(len, self.hands))
        return View(seat, hand, sizes, self.books, len(self.pond), self.turn, self.over, self.history)

    def drawn_since(self, before: "Game", seat: int) -> Rank | None:
        """The rank that `seat` took from the pond in the one move since `before`, if they still hold it."""
        taken = before.pond[: len(before.pond) - len(self.pond)]
        return next((card.rank for card in taken if card in self.hands[seat]), None)

    def legal_asks(self) -> list[Ask]:
        return self.view(self.turn).legal_asks()

    def play(self, ask: Ask) -> "Game":
        """The game after this ask and all that follows from it without a choice."""
        self._check(ask)
        seat, target, rank = self.turn, ask.target, Rank(ask.rank)
        move = _Move(self)
        given = [card for card in self.hands[target] if card.rank == rank]
        move.events.append(Asked(seat, target, rank, len(given)))
        again = bool(given)
        if given:
            move.hands[target] = tuple(card for card in self.hands[target] if card.rank != rank)
            move.receive(seat, given)
        elif self.pond:
            again = self.pond[0].rank == rank
            move.draw(Fished(seat, rank if again else None))
        return move.settle(seat if again else (seat + 1) % len(self.hands))

    def _check(self, ask: Ask) -> None:
        if self.over:
            raise IllegalAsk("over")
        if not 0 <= ask.target < len(self.hands):
            raise IllegalAsk("no_such_player")
        if ask.target == self.turn:
            raise IllegalAsk("yourself")
        if not self.hands[ask.target]:
            raise IllegalAsk("no_cards")
        if all(card.rank != ask.rank for card in self.hands[self.turn]):
            raise IllegalAsk("rank_not_held")


def _is_over(hands: Sequence[tuple[Card, ...]], pond: tuple[Card, ...]) -> bool:
    return not pond and len(hands) - hands.count(()) < 2


class _Move:
    """The scratch copy on which one move is worked out."""

    def __init__(self, game: Game) -> None:
        self.hands = list(game.hands)
        self.books = list(game.books)
        self.pond = game.pond
        self.history = game.history
        self.events: list[Event] = []

    def receive(self, seat: int, cards: Sequence[Card]) -> None:
        hand = sorted((*self.hands[seat], *cards))
        for rank in sorted({card.rank for card in cards}):
            others = [card for card in hand if card.rank != rank]
            if len(hand) - len(others) == 4:
                hand = others
                self.books[seat] += (rank,)
                self.events.append(Booked(seat, rank))
        self.hands[seat] = tuple(hand)

    def draw(self, event: Fished | Drew) -> None:
        self.events.append(event)
        top, self.pond = self.pond[:1], self.pond[1:]
        self.receive(event.seat, top)

    def settle(self, turn: int) -> Game:
        """Move the turn on to the first seat that can ask, drawing for empty hands on the way."""
        hands = self.hands
        while not _is_over(hands, self.pond):
            if not hands[turn] and self.pond:
                self.draw(Drew(turn))
                continue
            if hands[turn]:
                if len(hands) - hands.count(()) > 1:
                    break
                self.events.append(Passed(turn))
            turn = (turn + 1) % len(hands)
        return Game(tuple(hands), self.pond, tuple(self.books), turn, (*self.history, *self.events))
