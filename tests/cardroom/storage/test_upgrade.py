"""Opening older saves, and being alone with one."""

import os
import random
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from cardroom.api import OwnerError, Settings
from cardroom.core.rows import ARCHIVE, Kind
from cardroom.storage.journal import alone_with_save
from cardroom.storage.maintenance import backup, move_to_postgres, restore, rows_in, snapshot
from tests.cardroom.storage.old_saves import ANN, FIRST, NEW, OLD, SECOND, SHORT_LEASE, THIRD, Save
from tests.cardroom.storage.rooms import QUICK, row

BEFORE = 1, {}, OLD
AFTER = 2, {"thing": 3, "undeclared": 1}, NEW
NEW_LIVE = [each for each in NEW if each.holder != ARCHIVE]


@pytest.fixture
def save(database, tmp_path, request):
    cluster = database and request.getfixturevalue("cluster")
    return Save(tmp_path / "main", database, cluster).fill().to_format_1()


def test_an_old_save_is_backed_up_and_upgraded_once(open_room, save):
    for _ in range(2):
        room = open_room(save.database, collections=[THIRD])
        assert sorted(room.loaded + room.claim(ANN)) == NEW_LIVE
        room.close()
        assert (save.contents(), save.backed_up()) == (AFTER, [BEFORE])


def test_a_later_upgrade_starts_where_the_last_ended_and_spares_undeclared_kinds(open_room, save):
    open_room(save.database, collections=[SECOND]).close()
    second = save.contents()
    open_room(save.database, collections=[Kind("new", int, upgrades=[None])]).close()
    assert len(save.backups()) == 1  # a kind with no records needs no upgrade
    open_room(save.database, collections=[THIRD]).close()
    assert save.contents() == (2, AFTER[1] | {"new": 2}, NEW)
    assert (2, second[1] | {"new": 2}, second[2]) in save.backed_up()


def test_a_newer_kind_is_refused_untouched(open_room, save):
    open_room(save.database, collections=[THIRD]).close()
    for action in (
        lambda: open_room(save.database, collections=[SECOND]),
        lambda: snapshot(Settings(database=save.database), save.data_dir, [SECOND]),
    ):
        with pytest.raises(OwnerError, match=r"newer release \(thing of version 3; this one reads 2\)"):
            action()
    assert save.contents() == AFTER


@pytest.mark.parametrize("step", [lambda value: value // (2099 - value), lambda value: "no number"])
def test_a_record_that_cannot_be_upgraded_changes_nothing(open_room, save, step):
    with pytest.raises(OwnerError, match=r"thing \d+ cannot be upgraded"):
        open_room(save.database, collections=[Kind("thing", int, upgrades=[step])])
    assert (save.contents(), save.backups()) == (BEFORE, [])


def upgrader(save, fatal_step):
    command = [
        sys.executable,
        "-m",
        "tests.cardroom.storage.old_saves",
        save.data_dir,
        save.database,
        fatal_step,
    ]
    return subprocess.Popen(
        command, cwd=Path(__file__).parents[3], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    )


def check_after_a_kill(save):
    contents, backups = save.contents(), save.backed_up()
    assert (contents, backups) in [(BEFORE, []), (BEFORE, [BEFORE]), (AFTER, [BEFORE])]
    return contents


@pytest.mark.skipif(os.name != "posix", reason="needs SIGKILL")
def test_a_kill_at_each_stage_of_an_upgrade_loses_nothing(open_room, save):
    backing_up = "INSERT INTO gofish_ledger" if save.database else "VACUUM"
    for step in backing_up, "UPDATE gofish_save SET format", "INSERT INTO gofish_kinds", "OPENED":
        with upgrader(save, step) as process:
            process.stdout.read()
        assert process.returncode == -9
        assert check_after_a_kill(save) == (AFTER if step == "OPENED" else BEFORE)
    assert not list(save.data_dir.glob(".*"))
    open_room(save.database, collections=[THIRD]).close()
    assert (save.contents(), save.backed_up()) == (AFTER, [BEFORE])


@pytest.mark.parametrize("seed", range(int(os.environ.get("GOFISH_UPGRADE_KILLS", 3))))
def test_a_kill_at_any_moment_of_an_upgrade_loses_nothing(open_room, save, seed):
    rng = random.Random(seed)
    with upgrader(save, "never") as process:
        steps = iter(process.stdout.readline, "OPENED\n")
        assert any(step.startswith("PRAGMA journal_mode") or not step for step in steps)  # about to write
        for _ in zip(range(rng.randrange(40 if save.database else 12)), steps, strict=False):
            pass
        time.sleep(rng.uniform(0, 0.005))
        process.kill()
    check_after_a_kill(save)
    open_room(save.database, collections=[THIRD], timing=SHORT_LEASE).close()
    assert (save.contents(), save.backed_up()) == (AFTER, [BEFORE])


def test_an_old_save_is_audited_as_it_will_be_and_stays_as_it_is(save):
    rows, totals = snapshot(Settings(database=save.database), save.data_dir, [THIRD])
    assert (sorted(rows), totals, save.contents()) == (NEW_LIVE, {"cod": 5}, BEFORE)


def test_an_old_save_is_copied_restored_and_moved_as_it_is(open_room, postgres, cluster, tmp_path):
    save, file = Save(tmp_path / "old").fill().to_format_1(), tmp_path / "copy.db"
    original = (save.data_dir / "gofish.db").read_bytes()
    backup(Settings(), save.data_dir, file)
    copied = file.read_bytes()
    assert sorted(rows_in(file, [THIRD])) == NEW_LIVE
    restore(tmp_path / "main", file)
    assert ((save.data_dir / "gofish.db").read_bytes(), file.read_bytes()) == (original, copied)
    assert Save(tmp_path / "main").contents() == BEFORE

    open_room(
        postgres, "early", collections=[THIRD]
    ).close()  # its versions must not stand for the moved rows
    move_to_postgres(Settings(database=postgres), tmp_path / "main")
    open_room(postgres, collections=[THIRD]).close()
    assert Save(tmp_path / "main", postgres, cluster).contents() == AFTER


def test_the_backup_of_a_network_goes_back_into_postgres(open_room, postgres, cluster, tmp_path):
    save = Save(tmp_path / "main", postgres, cluster).fill()
    open_room(postgres, collections=[FIRST]).close()
    open_room(postgres, collections=[THIRD]).close()
    restore(tmp_path / "back", *save.backups())
    earlier = cluster.fresh_database()
    move_to_postgres(Settings(database=earlier), tmp_path / "back")
    assert open_room(earlier, collections=[FIRST]).claim(ANN) == [row(ANN, 1, 1)]
    assert Save(save.data_dir, earlier, cluster).contents() == (2, {"thing": 1, "undeclared": 1}, OLD)


def test_nothing_is_upgraded_under_a_live_room(open_room, postgres, cluster, tmp_path):
    save = Save(tmp_path / "main", postgres, cluster).fill()
    older = open_room(postgres, "older", collections=[FIRST])
    with pytest.raises(OwnerError, match=r"must upgrade .* Stop every room first. Still running: older\."):
        open_room(postgres, collections=[THIRD])
    older.commit(row(older.holder, 1, None))
    assert (save.contents()[2], save.backups()) == (OLD, [])


def test_rooms_that_start_together_outwait_a_dead_one_and_upgrade_once(
    open_room, postgres, cluster, tmp_path
):
    save = Save(tmp_path / "main", postgres, cluster).fill().to_format_1()
    enrol_as_in_1_0_0 = "INSERT INTO gofish_rooms VALUES (0, 'dead', now(), 0, 0)"
    save.execute(enrol_as_in_1_0_0)
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda name: open_room(postgres, name, collections=[THIRD], timing=SHORT_LEASE), "abc"))
    assert (save.contents(), len(list(tmp_path.glob("*/before-upgrade-*")))) == (AFTER, 1)
    with pytest.raises(Exception, match="not-null"):
        save.execute(enrol_as_in_1_0_0)


def test_a_command_is_alone_with_the_whole_save(open_room, save):
    arguments = Settings(database=save.database), save.data_dir, [THIRD], QUICK
    rival = "west" if save.database else "main"
    running = open_room(save.database, rival, collections=[THIRD])
    with pytest.raises(OwnerError, match=r"already running|Still running: west"), alone_with_save(*arguments):
        pass
    running.close()
    with alone_with_save(*arguments) as (journal, rows):
        assert sorted(rows) == NEW
        with pytest.raises(OwnerError, match=r"already running|command is changing"):
            open_room(save.database, rival, collections=[THIRD])
        journal.commit([each._replace(data=None) for each in rows[1:]], [], lambda: None)
    assert save.contents()[2] == rows[:1]
    open_room(save.database, rival, collections=[THIRD])


def test_a_command_makes_no_save(database, tmp_path):
    refused = pytest.raises(OwnerError, match=r"no save|does not hold")
    with refused, alone_with_save(Settings(database=database), tmp_path, []):
        pass
