"""A database in memory whose answers wait until a test lets them through."""

from collections import Counter, deque
from collections.abc import Callable, Iterable, Sequence

import msgspec

from cardroom.api import OwnerError
from cardroom.core.rows import ARCHIVE, SCENERY_PREFIX, SHARED, Entry, Kind, Row


class Disk:
    """What outlasts a crash. Give one to a second `Room`, and it starts from that save."""

    def __init__(self) -> None:
        self.data: dict[tuple[str, str, str], str] = {}
        self.ledger: Counter[str] = Counter()
        self.versions: dict[str, int] = {}

    def upgrade(self, kinds: Iterable[Kind]) -> None:
        """Bring older records up to date, as a server does when it opens its save."""
        for kind in kinds:
            version = self.versions.get(kind.kind, kind.version)
            if version > kind.version:
                raise OwnerError(f"The save has {kind.kind} of version {version}, which is newer.")
            for step in kind.upgrades[version - 1 :]:
                for key, data in self.data.items():
                    if key[1] == kind.kind:
                        self.data[key] = msgspec.json.encode(step(msgspec.json.decode(data))).decode()
            self.versions[kind.kind] = kind.version

    def rows(self, *holders: str) -> list[Row]:
        return [
            Row(*key, data)
            for key, data in self.data.items()
            if (key[0] in holders if holders else not key[0].startswith((ARCHIVE, SCENERY_PREFIX)))
        ]

    def write(self, rows: Sequence[Row], entries: Sequence[Entry]) -> None:
        for row in rows:
            if row.data is None:
                self.data.pop(row[:3], None)
            else:
                self.data[row[:3]] = row.data
        for entry in entries:
            self.ledger[entry.item] += entry.amount


class MemoryJournal:
    def __init__(self, disk: Disk, room: str = "main") -> None:
        self.disk = disk
        self.room = room
        self.queue: deque[Callable[[], object]] = deque()

    def work(self, most: int | None = None) -> None:
        """Carry out the oldest requests; all of them unless told otherwise."""
        done = 0
        while self.queue and done != most:
            self.queue.popleft()()
            done += 1

    def start(self, changed: Callable[[Sequence[Row]], None]) -> list[Row]:
        return self.disk.rows(f"room:{self.room}", SHARED)

    def commit(
        self,
        rows: Sequence[Row],
        entries: Sequence[Entry],
        durable: Callable[[], None],
        bulk: Iterable[Row] = (),
    ) -> None:
        def save() -> None:
            self.disk.write([*rows, *bulk], entries)
            durable()

        self.queue.append(save)
        if bulk:  # the room is about to wait for it
            self.work()

    def claim(self, lease: str, answer: Callable[[Sequence[Row] | None], None]) -> None:
        self.queue.append(lambda: answer(self.disk.rows(lease)))

    def release(self, lease: str) -> None:
        pass

    def recall(self, kind: str, key: str, answer: Callable[[str | None], None]) -> None:
        self.queue.append(lambda: answer(self.disk.data.get((ARCHIVE, kind, key))))

    def read(self, holder: str, kind: str, found: dict[str, str | None], done: Callable[[], None]) -> None:
        found.update({key: self.disk.data.get((holder, kind, key)) for key in found})
        self.queue.append(done)

    def wait(self) -> None:
        pass
