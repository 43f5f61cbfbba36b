"""How a match ended, who gets each stake, and what it adds to a player's figures."""

from typing import NamedTuple

from msgspec import Struct

from gofish_plugin.events import Ending
from gofish_plugin.state.match import Contender, Match


class Outcome(Struct, frozen=True):
    match: Match
    ending: Ending
    time: float

    @property
    def called_off(self) -> bool:
        return self.ending in ("abandoned", "refunded")

    @property
    def winner(self) -> Contender | None:
        seat = None if self.called_off else self.match.winner
        return None if seat is None else self.match.seats[seat]

    def payouts(self) -> list[tuple[Contender, Contender]]:
        """Each player who staked, with who gets that stake: the winner, or else themselves."""
        return [(one, self.winner or one) for one in self.match.seats if one.stake]

    def tally(self, person: Contender) -> "Tally":
        if self.called_off:
            return Tally()
        match = self.match
        books = match.game.scores[match.seats.index(person)]
        best = max(
            score for score, one in zip(match.game.scores, match.seats, strict=True) if not one.resigned
        )
        won = self.winner == person
        drawn = self.winner is None and books == best and not person.resigned
        return Tally(1, int(won), int(drawn), books)


class Tally(NamedTuple):
    played: int = 0
    won: int = 0
    drawn: int = 0
    books: int = 0

    def plus(self, other: "Tally") -> "Tally":
        return Tally(*map(sum, zip(self, other, strict=True)))


class Stats(NamedTuple):
    name: str
    people: Tally = Tally()
    bots: Tally = Tally()  # matches that had any bot in them
    last_time: float = 0
    last_match: str = ""

    def plus(self, other: "Stats") -> "Stats":
        latest = max(other, self, key=lambda stats: stats.last_time)
        return latest._replace(people=self.people.plus(other.people), bots=self.bots.plus(other.bots))
