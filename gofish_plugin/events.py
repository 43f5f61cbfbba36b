"""What Go Fish publishes. Other plugins may listen to these, or observe them."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from cardroom.api import Stack

Ending = Literal["played", "played_out", "abandoned", "refunded"]


class Participant(NamedTuple):
    """One seat of a match. It tells of no card."""

    name: str
    id: str  # empty for a bot
    books: int
    resigned: bool
    stake: tuple[Stack, ...]


@dataclass(frozen=True, slots=True)
class MatchDealt:
    match: str  # its id
    players: tuple[Participant, ...]


@dataclass(frozen=True, slots=True)
class MatchFinished:
    match: str
    players: tuple[Participant, ...]
    ending: Ending  # "played_out" if bots finished it; the last two return every stake
    winner: Participant | None  # None after a draw, or if it was called off
