"""The save as a file: damage, a full disk, a renamed room."""

import os
import shutil
import sqlite3
import tempfile
from contextlib import closing, contextmanager
from pathlib import Path

import pytest
from sqlalchemy import Engine, event

from cardroom.api import OwnerError
from cardroom.storage.maintenance import snapshot
from tests.cardroom.storage.rooms import QUICK, grant, row


def execute(path, statement):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(statement)


def rewrite(change):
    return lambda path: path.write_bytes(change(path.read_bytes()))


def foreign(path):
    path.unlink()
    execute(path, "CREATE TABLE homes (name)")


@contextmanager
def disk_full():
    """No file of this process can grow. Python ignores the signal, so a write just fails."""
    resource = pytest.importorskip("resource")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (200_000, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


@pytest.mark.parametrize(
    ("harm", "message"),
    [
        (lambda path: execute(path, "UPDATE gofish_save SET format = format + 1"), "newer release"),
        (lambda path: execute(path, "DROP TABLE gofish_ledger"), "damaged"),
        (lambda path: execute(path, "DELETE FROM gofish_save"), "damaged"),
        (foreign, "does not hold a card room.s save"),
        (rewrite(lambda data: b""), "damaged"),
        (rewrite(lambda data: b"port: 25565\n" * 50), "damaged"),
        (rewrite(lambda data: data[: len(data) // 8192 * 4096]), "damaged"),
        (rewrite(lambda data: data[:-1]), "damaged"),
        (rewrite(lambda data: data[:40960] + bytes(4096) + data[45056:]), "damaged"),
    ],
    ids=[
        "newer",
        "no ledger",
        "no format",
        "foreign",
        "empty",
        "text",
        "half",
        "a byte short",
        "a blank page",
    ],
)
def test_a_bad_save_is_refused_untouched(open_room, harm, message):
    room = open_room()
    room.commit(*(row(room.holder, key, "x" * 500) for key in range(200)))
    room.close()
    path = room.data_dir / "gofish.db"
    harm(path)
    before = path.read_bytes()
    with pytest.raises(OwnerError, match=message):
        open_room()
    with pytest.raises(OwnerError, match=message):
        snapshot(room.settings, room.data_dir)
    assert path.read_bytes() == before


def test_a_refused_saves_log_is_not_played_into_it(open_room, tmp_path):
    room = open_room()
    execute(room.data_dir / "gofish.db", "UPDATE gofish_save SET format = format + 1")
    crashed = shutil.copytree(room.data_dir, tmp_path / "crashed")
    files = [crashed / "gofish.db", crashed / "gofish.db-wal"]
    before = [path.read_bytes() for path in files]
    with pytest.raises(OwnerError, match="newer"):
        open_room(folder="crashed")
    assert [path.read_bytes() for path in files] == before


@pytest.mark.parametrize("leftover", ["gofish.db-wal", "gofish.db.restoring"])
def test_a_missing_save_that_left_traces_is_not_replaced_by_an_empty_one(open_room, tmp_path, leftover):
    (tmp_path / "main").mkdir()
    (tmp_path / "main" / leftover).write_text("something")
    with pytest.raises(OwnerError, match="is missing"):
        open_room()


def test_an_unusable_folder_is_explained(open_room, tmp_path):
    (tmp_path / "main").write_text("a file")
    with pytest.raises(OwnerError, match="Cannot write in"):
        open_room()


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX permissions")
@pytest.mark.parametrize("name", ["gofish.db", "gofish.lock"])
def test_a_read_only_file_is_refused_at_the_start(open_room, name):
    user = os.geteuid()
    open_room().close()  # imports what it needs, which another user might not be able to read
    os.seteuid(user or 65534)  # root can write anything
    try:
        with tempfile.TemporaryDirectory() as folder:
            open_room(folder=folder).close()
            Path(folder, name).chmod(0o444)
            with pytest.raises(OwnerError, match="readonly"):
                open_room(folder=folder)
    finally:
        os.seteuid(user)


def test_a_renamed_room_keeps_its_world_in_a_folder_of_any_name(open_room):
    folder = "é %41?mode=ro#"
    room = open_room(name="old", folder=folder)
    room.commit(row("room:old", 1, "table"))
    room.close()
    assert open_room(name="new", folder=folder).loaded == [row("room:new", 1, "table")]
    assert (room.data_dir / "gofish.db").exists()


def test_a_lastingly_full_disk_stops_the_server_with_the_save_whole(open_room):
    room = open_room()
    room.commit(row(room.holder, 1, "before"))
    with disk_full():
        acknowledged = room.queue(row(room.holder, 2, "x" * 300_000))
        assert "gofish.db" in room.failure()
    room.close()
    assert not acknowledged
    assert open_room().loaded == [row(room.holder, 1, "before")]


def test_a_briefly_full_disk_costs_nothing(open_room, caplog):
    room = open_room(timing=QUICK._replace(disk_patience=20))
    with disk_full():
        acknowledged = room.queue(row(room.holder, 1, "x" * 300_000), entries=[grant(1)])
        room.run_until(lambda: "trying again" in caplog.text)
        assert not acknowledged
    room.run_until(lambda: acknowledged)
    rows, totals = snapshot(room.settings, room.data_dir)
    assert (len(list(rows)), totals) == (1, {"cod": 1})


def test_a_group_is_three_indexed_statements_and_an_idle_room_does_nothing(open_room):
    steps = []

    def record(connection, cursor, statement, parameters, *_):
        plan = cursor.connection.execute(f"EXPLAIN QUERY PLAN {statement}", parameters).fetchall()
        durability = [
            cursor.connection.execute(f"PRAGMA {name}").fetchone()[0]
            for name in ("journal_mode", "synchronous")
        ]
        steps.append((str(plan), durability))

    room = open_room(start=False)
    for key in range(100):
        room.queue(row(room.holder, key, 1), row(room.holder, -key - 1, None), entries=[grant(1)])
    event.listen(Engine, "before_cursor_execute", record)
    try:
        room.start()
        room.commit()
        room.run_once(QUICK.poll * 3)
    finally:
        event.remove(Engine, "before_cursor_execute", record)
    assert [durability for _, durability in steps] == [["wal", 2]] * 3
    assert not any("SCAN gofish" in plan for plan, _ in steps)
