"""What people do to the data folder: locks deleted, saves linked or replaced, backups killed."""

import os
import shutil
import signal
import stat
import subprocess
import sys
from pathlib import Path

import pytest

from cardroom.api import OwnerError, Settings
from cardroom.storage.maintenance import backup, move_to_postgres, restore, snapshot
from cardroom.storage.sqlite import copies
from cardroom.storage.sqlite import files as sqlite_file
from tests.cardroom.storage.old_saves import THIRD, Save
from tests.cardroom.storage.rooms import QUICK, row
from tests.cardroom.storage.writer import writer

pytestmark = pytest.mark.skipif(os.name != "posix", reason="Windows lets nobody delete an open file")

EARLY, LATE = row("room:main", 1, 10), row("room:main", 2, 20)


def python(script, *arguments):
    command = [sys.executable, "-c", script, *arguments]
    return subprocess.run(command, cwd=Path(__file__).parents[3], capture_output=True, text=True)


@pytest.fixture
def copy(open_room, tmp_path):
    """A backup of the room `main`, which has stopped."""
    room = open_room()
    room.commit(EARLY)
    backup(room.settings, room.data_dir, tmp_path / "copy.db")
    room.close()
    return tmp_path / "copy.db"


def test_no_lock_file_is_needed_to_keep_a_second_server_out(open_room, database, tmp_path):
    data = tmp_path / "main"
    (tmp_path / "link").symlink_to(data)
    with writer(data, database) as process:
        assert process.stdout.readline()
        for harm in Path.unlink, Path.touch:
            harm(data / "gofish.lock")
            for folder in "main", "link":
                with pytest.raises(OwnerError, match="already running"):
                    open_room(database, folder=folder)
        with pytest.raises(OwnerError, match="already running"):
            restore(data, tmp_path / "any.db")
        assert snapshot(Settings(database=database), data).totals["cod"] > 0


@pytest.mark.parametrize("link", [os.symlink, os.link])
def test_a_save_that_is_reached_by_a_link_has_one_server(open_room, copy, postgres, tmp_path, link):
    (tmp_path / "linked").mkdir()
    link(tmp_path / "main" / "gofish.db", tmp_path / "linked" / "gofish.db")
    with writer(tmp_path / "linked", "", freeze_at=1) as process:  # on SQLite, one commit at a time
        assert process.stdout.readline()
        for action in (
            open_room,
            lambda: restore(tmp_path / "main", copy, QUICK),
            lambda: move_to_postgres(Settings(database=postgres), tmp_path / "main", QUICK),
        ):
            with pytest.raises(OwnerError, match="already running"):
                action()
        backup(Settings(), tmp_path / "linked", tmp_path / "live.db")
        assert process.poll() is None


def test_a_start_waits_for_a_reader_to_finish(open_room, copy, tmp_path, monkeypatch):
    open_room().close()
    rows = snapshot(Settings(), tmp_path / "main").rows
    read = []
    monkeypatch.setattr(sqlite_file.time, "sleep", lambda _: read.extend(rows))
    assert open_room(timing=QUICK._replace(readers=20)).loaded == read == [EARLY]


def delete_all(save, _):
    for path in save.parent.iterdir():
        path.unlink()


def replace(save, copy):
    shutil.copy(copy, save.with_name("new")).replace(save)


@pytest.mark.parametrize(
    "harm",
    [
        lambda save, _: save.unlink(),
        delete_all,
        lambda save, _: shutil.rmtree(save.parent),
        replace,
        lambda save, _: os.utime(save, (0, 0)),
    ],
    ids=["deleted", "all deleted", "folder deleted", "replaced", "written to"],
)
def test_a_save_that_is_taken_from_a_running_server_is_rescued(open_room, copy, harm):
    room = open_room(timing=QUICK._replace(poll=600))
    room.commit(LATE)
    harm(room.data_dir / "gofish.db", copy)
    acknowledged = room.queue(row(room.holder, 3, "never shown"))
    assert "gofish.db.rescued" in room.failure()
    room.close()
    with pytest.raises(OwnerError, match=r"`restore` .*gofish.db.rescued"):
        open_room()
    restore(room.data_dir, room.data_dir / "gofish.db.rescued")
    assert (open_room().loaded, acknowledged) == ([EARLY, LATE], [])


@pytest.mark.parametrize("harm", [replace, lambda save, copy: subprocess.run(["cp", copy, save], check=True)])
def test_the_servers_log_is_never_played_into_a_file_that_replaced_its_save(open_room, copy, harm):
    room = open_room(timing=QUICK._replace(poll=600))
    room.commit(*(row(room.holder, key, "x" * 500) for key in range(100)))
    harm(room.data_dir / "gofish.db", copy)
    with pytest.raises(OwnerError, match="while the server ran"):
        room.close()
    assert (room.data_dir / "gofish.db").read_bytes() == copy.read_bytes()
    (room.data_dir / "gofish.db.rescued").unlink(missing_ok=True)
    assert open_room().loaded == [EARLY]


@pytest.mark.parametrize("name", ["gofish.db-wal", "gofish.db-shm"])
def test_an_idle_server_notices_that_its_log_is_gone_and_loses_nothing(open_room, copy, name):
    room = open_room()
    room.commit(LATE)
    (room.data_dir / name).unlink()
    assert f"{name} was deleted" in room.failure()
    room.close()
    assert open_room().loaded == [EARLY, LATE]


def test_a_folder_remembers_its_database(open_room, copy, postgres, cluster, tmp_path):
    room = open_room(postgres, folder="east")
    room.commit(LATE)
    room.close()
    empty, other = cluster.fresh_database(), cluster.fresh_database()
    open_room(other, "other").close()
    for action in (
        *(lambda wrong=wrong: open_room(wrong, folder="east") for wrong in ("", empty, other)),
        lambda: snapshot(Settings(), room.data_dir),
        lambda: restore(room.data_dir, copy),
    ):
        with pytest.raises(OwnerError, match=r"was last in the PostgreSQL .* delete \S+gofish.database to"):
            action()
    assert not cluster.execute(empty, "SELECT 1 FROM pg_tables WHERE tablename LIKE 'gofish%'")
    assert sorted(path.name for path in room.data_dir.iterdir()) == ["gofish.database", "gofish.lock"]
    (room.data_dir / "gofish.database").unlink()
    assert open_room(other, folder="east").loaded == []


KILLED_AT_THE_RENAME = """
import os, signal, sys
from pathlib import Path
from cardroom.api.settings import Settings
from cardroom.storage.maintenance import backup, restore
os.replace = lambda *_: signal.raise_signal(signal.SIGKILL)
data, file = map(Path, sys.argv[2:])
backup(Settings(), data, file) if sys.argv[1] == "backup" else restore(data, file)
"""


def test_what_a_killed_backup_or_restore_leaves_is_hidden_and_cleared_by_the_next(copy, tmp_path):
    data, file = tmp_path / "main", tmp_path / "monday.db"
    for action, path in ("backup", file), ("restore", copy):
        assert python(KILLED_AT_THE_RENAME, action, data, path).returncode == -signal.SIGKILL
    assert (file.exists(), len(list(tmp_path.rglob(".gofish-*/gofish.db")))) == (False, 2)
    backup(Settings(), data, file)
    restore(data, file)
    assert not list(tmp_path.rglob(".*"))


def test_a_backup_spares_one_that_is_being_made(copy, tmp_path):
    with sqlite_file.in_use(copy) as source, copies.checked_copy(source, tmp_path) as unfinished:
        backup(Settings(), tmp_path / "main", tmp_path / "monday.db")
        assert unfinished.exists()


ON_A_FULL_DISK = """
import resource, sys
from pathlib import Path
from cardroom.api.settings import Settings
from cardroom.storage.maintenance import snapshot
resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))
print(snapshot(Settings(), Path(sys.argv[1])).totals["cod"])
"""


@pytest.mark.parametrize("crashed", [False, True])
def test_a_save_is_read_though_no_file_can_grow(open_room, tmp_path, crashed):
    with writer(tmp_path / "main", "") as process:
        shown = int(process.stdout.readline())
    if not crashed:
        open_room().close()
    done = python(ON_A_FULL_DISK, tmp_path / "main")
    assert done.returncode == 0, done.stderr
    assert int(done.stdout) == snapshot(Settings(), tmp_path / "main").totals["cod"] >= shown


def test_every_file_is_private_whatever_the_umask(open_room, postgres, tmp_path):
    def public():
        paths = (tmp_path / "main", *tmp_path.rglob("*"))
        return [path for path in paths if stat.S_IMODE(path.stat().st_mode) not in (0o600, 0o700)]

    umask = os.umask(0)
    try:
        save = Save(tmp_path / "main").fill().to_format_1()
        assert not public()
        for path in save.data_dir.iterdir():
            path.chmod(0o644)  # as release 1.0.0 left them
        room = open_room(collections=[THIRD])
        backup(room.settings, room.data_dir, tmp_path / "copy.db")
        assert save.backups() and (save.data_dir / "gofish.db-wal").exists() and not public()
        room.close()
        restore(save.data_dir, tmp_path / "copy.db")
        move_to_postgres(Settings(database=postgres), save.data_dir)
        assert not public()
    finally:
        os.umask(umask)
