"""A room in a process of its own, for tests to kill or freeze.

Each commit writes the next count to the room, a player and the shared rows, and adds one cod to the
ledger. The count is printed once it is durable.
"""

import signal
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import Engine, event

from cardroom.core.rows import SHARED
from tests.cardroom.storage.rooms import Room, grant, row

ANN = "player:ann"


@contextmanager
def writer(data_dir, database, freeze_at=""):
    command = [sys.executable, "-m", "tests.cardroom.storage.writer", data_dir, database, str(freeze_at)]
    with subprocess.Popen(
        command, cwd=Path(__file__).parents[3], stdout=subprocess.PIPE, text=True
    ) as process:
        try:
            yield process
        finally:
            process.kill()


def counts(room):
    """The three rows that every commit writes. They agree unless a commit was split."""
    rows = [*room.loaded, *room.claim(ANN)]
    return [int(each.data) for each in rows]


def freeze_inside(commit_number):
    """Stop this process just before a COMMIT, while it holds every lock that a room can hold."""
    published = 0

    @event.listens_for(Engine, "after_cursor_execute")
    def freeze(connection, cursor, statement, *_):
        nonlocal published
        if statement.startswith("INSERT INTO gofish_feed") and (published := published + 1) == commit_number:
            # As when a room stops in the middle of a statement, PostgreSQL's own timeout will not help.
            connection.exec_driver_sql("SET LOCAL idle_in_transaction_session_timeout = 0")
            signal.raise_signal(signal.SIGSTOP)


def main(data_dir, database, freeze):
    if freeze:
        freeze_inside(int(freeze))
    room = Room(Path(data_dir), database)
    count = max(counts(room), default=0)

    def commit():
        nonlocal count
        count += 1
        rows = [row(holder, "count", count) for holder in (room.holder, ANN, SHARED)]
        room.journal.commit(rows, [grant(1)], lambda number=count: (print(number, flush=True), commit()))

    for _ in range(1 if freeze else 5):
        commit()
    while not room.failures:
        room.run_once(1)
    print(room.failures[0])


if __name__ == "__main__":
    main(*sys.argv[1:])
