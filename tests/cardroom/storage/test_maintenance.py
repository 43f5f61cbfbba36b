"""Audit reads, backups, restoring, and the move to PostgreSQL."""

import os
import shlex
import shutil
import subprocess

import pytest
from sqlalchemy import Engine, event

from cardroom.api import OwnerError, Settings
from cardroom.core.rows import ARCHIVE, SHARED
from cardroom.storage.maintenance import backup, move_to_postgres, restore, snapshot
from tests.cardroom.storage.postgres import PASSWORD, binaries
from tests.cardroom.storage.rooms import QUICK, grant, row

ANN = "player:ann"
LIVE = [row(ANN, 1, "bag"), row("room:main", 1, "table"), row(SHARED, 1, "ban")]
TOTALS = {"cod": 3, "stick": 1}


def fill(room):
    room.claim(ANN)
    room.commit(*LIVE, row(ARCHIVE, 1, "match"), entries=[grant(5), grant(-2), grant(1, "stick")])
    return room


def contents(settings, data_dir):
    rows, totals = snapshot(settings, data_dir)
    return sorted(rows), totals


@pytest.fixture
def saved(open_room):
    """The folder of a stopped SQLite room."""
    room = fill(open_room())
    room.close()
    return room.data_dir


def test_a_snapshot_is_of_one_moment_while_the_room_goes_on(open_room, database):
    room = fill(open_room(database))
    rows, totals = snapshot(room.settings, room.data_dir)
    room.commit(row(ANN, 1, None), row(ANN, 2, "later"), entries=[grant(100)])
    assert (sorted(rows), totals) == (LIVE, TOTALS)


def test_there_is_no_snapshot_of_a_save_that_does_not_exist(database, tmp_path):
    with pytest.raises(OwnerError, match=r"no save|does not hold"):
        snapshot(Settings(database=database), tmp_path)
    assert not list(tmp_path.iterdir())


def test_a_live_backup_is_restored_over_a_crashed_save(open_room, tmp_path):
    room, file = fill(open_room()), tmp_path / "backups" / "monday.db"
    file.parent.mkdir()
    backup(room.settings, room.data_dir, file)
    assert list(file.parent.iterdir()) == [file]
    room.commit(row(ANN, 1, "later"))
    crashed = shutil.copytree(room.data_dir, tmp_path / "crashed")
    with pytest.raises(OwnerError, match="already running"):
        restore(room.data_dir, file)

    aside = restore(crashed, file)
    assert contents(Settings(), crashed) == (LIVE, TOTALS)
    restored = open_room(folder="crashed")
    assert (restored.claim(ANN), restored.recall(1)) == ([LIVE[0]], '"match"')
    restored.close()

    restore(crashed, aside)  # with the last commits, which were in its log
    assert open_room(folder="crashed").claim(ANN) == [row(ANN, 1, "later")]


def test_a_backup_is_restored_into_a_new_folder(saved, tmp_path):
    backup(Settings(), saved, tmp_path / "copy")
    assert restore(tmp_path / "new", tmp_path / "copy") is None
    assert contents(Settings(), tmp_path / "new") == (LIVE, TOTALS)


def test_a_failed_backup_or_restore_changes_nothing(saved, tmp_path):
    other = tmp_path / "other"
    other.mkdir()
    (other / "gofish.db").write_text("precious, but not a save")
    for action, message in [
        (lambda: backup(Settings(), saved, other / "gofish.db"), "already exists"),
        (lambda: backup(Settings(), saved, other / "missing" / "copy"), "no folder"),
        (lambda: backup(Settings(), other, other / "copy"), "damaged"),
        (lambda: restore(saved, other / "gofish.db"), "damaged"),
        (lambda: restore(saved, other / "missing"), "no save"),
    ]:
        with pytest.raises(OwnerError, match=message):
            action()
    assert [path.read_text() for path in other.iterdir()] == ["precious, but not a save"]
    assert contents(Settings(), saved) == (LIVE, TOTALS)


def test_the_pg_dump_command_that_backup_names_works(open_room, postgres, cluster, tmp_path):
    room, file = fill(open_room(postgres)), tmp_path / "my backup"
    with pytest.raises(OwnerError) as advice:
        backup(room.settings, room.data_dir, file)
    assert PASSWORD not in str(advice.value)
    program, *arguments = shlex.split(str(advice.value).partition("with: ")[2])
    subprocess.run([binaries() / program, *arguments], env=os.environ | {"PGPASSWORD": PASSWORD}, check=True)

    target = cluster.fresh_database()
    subprocess.run([binaries() / "pg_restore", "--no-owner", "--dbname", target, file], check=True)
    assert open_room(target, folder="restored", timing=QUICK._replace(lease=0.3)).claim(ANN) == [LIVE[0]]
    assert contents(Settings(database=target), tmp_path) == (LIVE, TOTALS)


def test_a_moved_save_is_in_use_in_postgres_and_nowhere_else(open_room, saved, postgres, cluster, tmp_path):
    settings = Settings(room="cards", database=postgres)
    backup(Settings(), saved, tmp_path / "earlier")
    with pytest.raises(OwnerError, match="has not been moved"):
        open_room(postgres)
    move_to_postgres(settings, saved)

    room = open_room(postgres, "cards", folder="main")
    assert sorted(room.loaded) == [row("room:cards", 1, "table"), LIVE[2]]
    assert (room.claim(ANN), room.recall(1)) == ([LIVE[0]], '"match"')
    assert snapshot(settings, saved).totals == TOTALS
    assert cluster.execute(postgres, "SELECT DISTINCT time FROM gofish_ledger") == [(grant(1).time,)]
    room.close()

    for action in (
        open_room,
        lambda: move_to_postgres(settings, saved),
        lambda: restore(saved, tmp_path / "earlier"),
    ):
        with pytest.raises(OwnerError, match="was moved"):
            action()
    (saved / "gofish.db.moved").rename(saved / "gofish.db")
    (saved / "gofish.database").unlink()
    with pytest.raises(OwnerError, match="was moved"):
        open_room()
    with pytest.raises(OwnerError, match="another PostgreSQL"):
        move_to_postgres(Settings(database=cluster.fresh_database()), saved)


def test_a_refused_move_leaves_the_save_in_use(open_room, saved, postgres):
    settings = Settings(database=postgres)
    with pytest.raises(OwnerError, match="First set `database`"):
        move_to_postgres(Settings(), saved)
    running = open_room()
    with pytest.raises(OwnerError, match="already running"):
        move_to_postgres(settings, saved)
    running.close()
    other = open_room(postgres, "other")
    with pytest.raises(OwnerError, match="already in use"):
        move_to_postgres(settings, saved)
    other.commit(row(other.holder, 1, 1))
    other.close()
    with pytest.raises(OwnerError, match="already in use"):
        move_to_postgres(settings, saved)
    assert open_room().claim(ANN) == [LIVE[0]]


@pytest.mark.parametrize("landed", [False, True])
def test_an_interrupted_move_is_finished_by_running_it_again(open_room, saved, postgres, landed):
    settings, marked = Settings(database=postgres), []

    def interrupt(connection):
        if connection.dialect.name == "sqlite":
            marked.extend(connection.exec_driver_sql("SELECT 1 FROM gofish_save WHERE moved_to NOT NULL"))
        elif marked:
            if landed:
                connection.connection.commit()
            raise KeyboardInterrupt

    event.listen(Engine, "commit", interrupt)
    try:
        with pytest.raises(KeyboardInterrupt):
            move_to_postgres(settings, saved)
    finally:
        event.remove(Engine, "commit", interrupt)
    for database in "", postgres:
        with pytest.raises(OwnerError, match="moved"):
            open_room(database)
    move_to_postgres(settings, saved)
    assert contents(settings, saved) == (LIVE, TOTALS)
