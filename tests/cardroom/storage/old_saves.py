"""A save of format 1 with kinds of the tests' own, and a process that upgrades it, for tests to kill."""

import shutil
import signal
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

from sqlalchemy import Engine, event

from cardroom.core.rows import ARCHIVE, SHARED, Kind
from tests.cardroom.storage.rooms import QUICK, Room, grant, row

ANN = "player:ann"
SHORT_LEASE = QUICK._replace(lease=0.3)
STEPS = (lambda value: {"count": value + 1}, lambda value: value | {"colour": "red"})
FIRST = Kind("thing", int)
SECOND = Kind("thing", dict[str, int], upgrades=STEPS[:1])
THIRD = Kind("thing", dict[str, int | str], upgrades=STEPS)

_PLACES = [(ANN, 1), ("room:main", 1), (SHARED, 1), *((ARCHIVE, number) for number in range(2100))]
_UNDECLARED = row(SHARED, "x", "kept", kind="undeclared")
OLD = sorted([_UNDECLARED, *(row(holder, key, key) for holder, key in _PLACES)])
NEW = sorted(
    [
        _UNDECLARED,
        *(
            row(holder, key, None)._replace(data=f'{{"count":{key + 1},"colour":"red"}}')
            for holder, key in _PLACES
        ),
    ]
)


class Save:
    """Reaches a save behind the store's back."""

    def __init__(self, data_dir, database="", cluster=None):
        self.data_dir, self.database, self._cluster = data_dir, database, cluster

    def execute(self, statement):
        if self.database:
            return self._cluster.execute(self.database, statement)
        with closing(sqlite3.connect(self.data_dir / "gofish.db")) as connection, connection:
            return connection.execute(statement).fetchall()

    def fill(self):
        with closing(Room(self.data_dir, self.database)) as room:
            room.claim(ANN)
            room.commit(*OLD, entries=[grant(5)])
        return self

    def to_format_1(self):
        self.execute("DROP TABLE gofish_kinds")
        self.execute("UPDATE gofish_save SET format = 1")
        if self.database:
            self.execute("ALTER TABLE gofish_rooms DROP folder")
        return self

    def contents(self):
        """Its format, its kinds' versions and its rows."""
        assert self.execute("SELECT item, amount FROM gofish_ledger") == [("cod", 5)]
        [(found,)] = self.execute("SELECT format FROM gofish_save")
        versions = dict(self.execute("SELECT * FROM gofish_kinds")) if found > 1 else {}
        return found, versions, sorted(self.execute("SELECT * FROM gofish_rows"))

    def backups(self):
        return sorted(self.data_dir.glob("before-upgrade-*.db"))

    def backed_up(self):
        """The contents of each backup."""
        found = []
        for backup in self.backups():
            folder = self.data_dir.parent / backup.stem
            folder.mkdir(exist_ok=True)
            shutil.copyfile(backup, folder / "gofish.db")
            found.append(Save(folder).contents())
        return found


def upgrade(data_dir, database, fatal_step):
    """Prints each statement and commit before it is made, and dies before the one that starts so."""

    def step(text):
        print(*text.split()[:3], flush=True)
        if text.startswith(fatal_step):
            signal.raise_signal(signal.SIGKILL)

    event.listen(Engine, "before_cursor_execute", lambda _, cursor, statement, *rest: step(statement.strip()))
    event.listen(Engine, "commit", lambda _: step("COMMIT"))
    Room(Path(data_dir), database, collections=[THIRD], timing=SHORT_LEASE, start=False)
    step("OPENED")
    sys.stdin.read()


if __name__ == "__main__":
    upgrade(*sys.argv[1:])
