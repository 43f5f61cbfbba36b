"""Real signals to a real writer process."""

import os
import signal

import pytest

from cardroom.core.rows import SHARED
from cardroom.storage.maintenance import snapshot
from tests.cardroom.storage.rooms import GIVE_UP_SECONDS, QUICK, eventually, row
from tests.cardroom.storage.writer import ANN, counts, writer

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs SIGKILL and SIGSTOP")

SHORT_LEASE = QUICK._replace(lease=0.3)


def test_a_killed_room_keeps_all_it_acknowledged_and_no_half_commit(open_room, database, tmp_path):
    for lines in 1, 38, 307:
        with writer(tmp_path / "main", database) as process:
            shown = [process.stdout.readline() for _ in range(lines)]
            process.kill()
            shown += process.stdout
        room = open_room(database)  # at once, though the dead room had the player's lease
        saved = counts(room)
        assert saved == [snapshot(room.settings, room.data_dir).totals["cod"]] * 3
        assert saved[0] >= max(int(line) for line in shown if line.strip())
        room.close()


def test_a_dead_rooms_lease_is_taken_only_after_its_silence(open_room, postgres, tmp_path):
    with writer(tmp_path / "main", postgres) as process:
        process.stdout.readline()
    assert open_room(postgres, "patient", timing=QUICK._replace(lease=100)).claim(ANN) is None
    other = open_room(postgres, "other", timing=SHORT_LEASE)
    assert eventually(lambda: other.claim(ANN))


@pytest.mark.parametrize("freeze_at", ["", 3], ids=["anywhere", "holding locks"])
def test_a_frozen_room_blocks_nobody_and_writes_nothing_once_taken_over(
    open_room, postgres, tmp_path, freeze_at
):
    other = open_room(postgres, "other", timing=SHORT_LEASE)
    with writer(tmp_path / "main", postgres, freeze_at) as process:
        process.stdout.readline()
        if not freeze_at:
            process.send_signal(signal.SIGSTOP)
        os.waitpid(process.pid, os.WUNTRACED)
        other.commit(row(SHARED, "ban", 1))
        [taken] = eventually(lambda: other.claim(ANN))
        other.commit(row(ANN, "count", -1))
        process.send_signal(signal.SIGCONT)
        process.wait(GIVE_UP_SECONDS)
        *shown, last_words = process.stdout.read().splitlines() or [""]

    assert "has been taken over" in last_words
    assert all(int(count) <= int(taken.data) for count in shown)
    rows, totals = snapshot(other.settings, other.data_dir)
    assert {each.data for each in rows if each.key == '"count"'} == {taken.data, "-1"}
    assert other.claim(ANN) == [row(ANN, "count", -1)]
    assert totals == {"cod": int(taken.data)}


def test_a_frozen_room_that_lost_no_lease_carries_on(open_room, postgres, tmp_path):
    with writer(tmp_path / "main", postgres, freeze_at=2) as process:
        os.waitpid(process.pid, os.WUNTRACED)
        other = open_room(postgres, "other")  # has to end the frozen transaction to start
        process.send_signal(signal.SIGCONT)
        assert [process.stdout.readline() for _ in range(3)] == ["1\n", "2\n", "3\n"]
    rows, totals = snapshot(other.settings, other.data_dir)
    assert {int(each.data) for each in rows} == {totals["cod"]}
