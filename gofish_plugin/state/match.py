"""A match: who plays, for what, and every move so far."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from itertools import pairwise, permutations
from random import Random
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from cardroom.api import Side, Stack
from gofish_plugin import bots
from gofish_plugin.events import Participant
from gofish_plugin.rules import Ask, Game, Rank, full_deck

DAY = 86_400
MOST_ASKS = 300  # then the match is played out
STAND_IN = "normal"  # the bot that plays for whoever is missing

_CARDS = full_deck()


class Contender(Struct, frozen=True, omit_defaults=True):
    name: str
    side: Side
    id: str = ""  # empty for a bot
    level: str = ""  # empty for a person
    resigned: bool = False
    stake: tuple[Stack, ...] = ()


class Move(NamedTuple):
    target: int
    rank: int
    by_stand_in: int = 0


class Play(Struct, frozen=True, dict=True):
    """The shuffle and the asks. They are what is saved, and the game follows from them."""

    deck: bytes  # each card's place in a sorted deck
    players: int
    first: int
    moves: tuple[Move, ...] = ()

    @cached_property
    def game(self) -> Game:
        game = Game.deal([_CARDS[number] for number in self.deck], self.players, self.first)
        for move in self.moves:
            game = game.play(Ask(move.target, Rank(move.rank)))
        return game

    def after(self, ask: Ask, by_stand_in: bool) -> "Play":
        game = self.game.play(ask)
        following = replace(self, moves=(*self.moves, Move(ask.target, int(ask.rank), int(by_stand_in))))
        vars(following)["game"] = game  # fills the cache, so that it need not replay every move
        return following


class Match(Struct, frozen=True, omit_defaults=True):
    id: str
    seats: tuple[Contender, ...]
    play: Play
    dealt_at: float
    settle_at: float | None = None  # the date on which bots finish it, if it has a pot and waits
    gathering: bool = False  # its mat has been fitted again, and its players are not yet all Ready
    abandoning: tuple[str, ...] = ()  # who has agreed to call it off since the last move

    def __post_init__(self) -> None:
        """Replays a match that was read from a save, so that a damaged one is refused there and then."""
        if max(self.play.deck) >= len(_CARDS) or len(self.game.hands) != len(self.seats):
            raise ValueError("its cards do not fit its players")

    @classmethod
    def deal(
        cls, contenders: Sequence[Contender], first: Side, date: float, settle_days: float, random: Random
    ) -> "Match":
        """Seats go clockwise. The first player is on side `first`, or the next side that is taken."""
        seats = tuple(sorted(contenders, key=lambda contender: contender.side))
        opener = min(range(len(seats)), key=lambda seat: (seats[seat].side - first) % 4)
        deck = list(range(len(_CARDS)))
        random.shuffle(deck)
        name = "".join(random.choices("23456789abcdefghjkmnpqrstuvwxyz", k=10))
        settle_at = date + DAY * settle_days if any(one.stake for one in seats) else None
        return cls(name, seats, Play(bytes(deck), len(seats), opener), date, settle_at)

    @property
    def game(self) -> Game:
        return self.play.game

    @property
    def people(self) -> list[Contender]:
        return [contender for contender in self.seats if contender.id]

    @property
    def player_ids(self) -> list[str]:
        """The people who can still win."""
        return [contender.id for contender in self.seats if contender.id and not contender.resigned]

    @property
    def pot(self) -> list[Stack]:
        return [stack for contender in self.seats for stack in contender.stake]

    @property
    def participants(self) -> tuple[Participant, ...]:
        scored = zip(self.seats, self.game.scores, strict=True)
        return tuple(Participant(one.name, one.id, books, one.resigned, one.stake) for one, books in scored)

    @property
    def solo(self) -> bool:
        """Whether one person plays only bots, with no pot, so that nobody else waits for it."""
        return len(self.player_ids) == 1 and not self.pot

    @property
    def decided(self) -> bool:
        return self.game.over or sum(not contender.resigned for contender in self.seats) == 1

    @property
    def winner(self) -> int | None:
        """Once decided: the sole top scorer among those who have not resigned, or None for a draw."""
        scores = {seat: score for seat, score in enumerate(self.game.scores) if not self.seats[seat].resigned}
        best = [seat for seat, score in scores.items() if score == max(scores.values())]
        return best[0] if len(best) == 1 else None

    def seat_of(self, player_id: str) -> int | None:
        """A player's seat, or None if they are not in the match or have resigned."""
        for seat, contender in enumerate(self.seats):
            if contender.id == player_id and not contender.resigned:
                return seat
        return None

    def after(self, ask: Ask, by_stand_in: bool = False) -> "Match":
        return replace(self, play=self.play.after(ask, by_stand_in), abandoning=())

    def after_bot(self, random: Random, level: str = "") -> "Match":
        game = self.game
        contender = self.seats[game.turn]
        ask = bots.choose(level or contender.level or STAND_IN, game.view(game.turn), random)
        return self.after(ask, by_stand_in=bool(contender.id))

    def played_out(self, random: Random) -> "Match":
        match = self
        while not match.decided:
            match = match.after_bot(random, STAND_IN)
        return match

    def without(self, player_id: str) -> "Match":
        seats = tuple(replace(one, resigned=True) if one.id == player_id else one for one in self.seats)
        return replace(self, seats=seats, abandoning=())

    def renamed(self, name_of: Callable[[str], str | None]) -> "Match":
        return replace(
            self, seats=tuple(replace(one, name=name_of(one.id) or one.name) for one in self.seats)
        )

    def reseated(self, sides: Mapping[str, Side]) -> "Match":
        """The match with people on these sides. Other seats move so that play stays clockwise."""
        before = [one.side for one in self.seats]

        def disorder(places: Sequence[Side]) -> tuple[int, int]:
            way_round = sum((second - first) % 4 for first, second in pairwise([*places, places[0]]))
            return way_round, len({(new - old) % 4 for old, new in zip(before, places, strict=True)})

        possible = (
            places
            for places in permutations(Side, len(before))
            if all(sides.get(one.id, side) == side for one, side in zip(self.seats, places, strict=True))
        )
        best = min(possible, key=lambda places: (disorder(places), list(places) != before))
        seats = (replace(one, side=side) for one, side in zip(self.seats, best, strict=True))
        return replace(self, seats=tuple(seats))
