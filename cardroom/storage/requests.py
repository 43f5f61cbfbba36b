"""What the main thread asks of the writer, and what the writer asks of a database."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple, Protocol

from cardroom.core.rows import Entry, Row

Answer = Callable[[], None]


class Commit(NamedTuple):
    rows: Sequence[Row]
    entries: Sequence[Entry]
    durable: Answer
    bulk: Iterable[Row] = ()


class Claim(NamedTuple):
    lease: str
    answer: Callable[[Sequence[Row] | None], None]


class Release(NamedTuple):
    lease: str


class Recall(NamedTuple):
    kind: str
    key: str
    answer: Callable[[str | None], None]


class Read(NamedTuple):
    holder: str
    kind: str
    found: dict[str, str | None]
    done: Answer


Request = Commit | Claim | Release | Recall | Read


class Outcome(NamedTuple):
    answers: Sequence[Answer]
    changes: Sequence[Row] = ()  # other rooms' shared writes, newer than the group's own


class Database(Protocol):
    """One room's database, used by one thread at a time."""

    place: str  # names it in messages
    patience: float  # seconds for which a failing group is tried again

    def load(self) -> list[Row]:
        """The room's rows and the shared ones."""

    def run(self, group: Sequence[Request]) -> Outcome:
        """Carry out a group in one transaction. An idle room passes an empty one every `Timing.poll`.

        After a DBAPIError it may be given the same group again. An OwnerError is final.
        """

    def close(self) -> None: ...
