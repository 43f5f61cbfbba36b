"""Several rooms on one PostgreSQL: leases and the feed."""

import random
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest

from cardroom.api import OwnerError
from cardroom.core.rows import SHARED
from cardroom.storage.maintenance import snapshot
from tests.cardroom.storage.rooms import QUICK, eventually, row

ANN = "player:ann"


def test_rooms_start_together_on_an_empty_database_and_own_their_worlds(open_room, postgres):
    with ThreadPoolExecutor(4) as pool:
        rooms = list(pool.map(lambda name: open_room(postgres, name), "abcd"))
    for room in rooms:
        room.commit(row(room.holder, 1, room.holder))
    rooms[0].close()
    assert open_room(postgres, "a").loaded == [row("room:a", 1, "room:a")]


def test_a_lease_is_in_one_room_at_a_time_and_brings_its_rows(open_room, postgres):
    east, west = open_room(postgres, "east"), open_room(postgres, "west")
    assert east.claim(ANN) == []
    west.release(ANN)  # not its own to release
    assert west.claim(ANN) is None
    east.queue(row(ANN, 1, "bag"))
    east.release(ANN)
    assert west.claim(ANN) == west.claim(ANN) == [row(ANN, 1, "bag")]
    assert east.claim(ANN) is None
    west.close()
    assert east.claim(ANN) == [row(ANN, 1, "bag")]


def test_rooms_that_claim_at_once_get_one_lease_between_them(open_room, postgres):
    rooms = [open_room(postgres, name) for name in "abc"]
    winners = []
    for number in range(30):
        for room in rooms:
            room.journal.claim(f"paused/{number}", lambda rows, n=number: rows is None or winners.append(n))
    for room in rooms:
        room.commit()
    assert sorted(winners) == list(range(30))


def test_writing_without_the_lease_stops_the_room(open_room, postgres):
    room = open_room(postgres)
    room.claim(ANN)
    room.release(ANN)
    room.queue(row(ANN, 1, "bag"))
    assert "without its lease" in room.failure()
    assert list(snapshot(room.settings, room.data_dir).rows) == []


def test_a_live_rooms_name_is_refused_even_to_a_copy_of_its_folder(open_room, postgres, tmp_path):
    live = open_room(postgres)
    live.claim(ANN)
    shutil.copytree(live.data_dir, tmp_path / "copy")
    for folder in "new", "copy":
        with pytest.raises(OwnerError, match=r"A room called main is already running .* Set another `room`"):
            open_room(postgres, folder=folder)
    live.commit(row(ANN, 1, "still leased"))


def test_a_silent_rooms_name_is_taken_after_its_lease_and_it_writes_no_more(open_room, postgres):
    old, other = (
        open_room(postgres, folder="old", timing=QUICK._replace(poll=600)),
        open_room(postgres, "other"),
    )
    assert old.claim(ANN) == old.claim("player:bo") == []
    new = open_room(postgres, folder="new", timing=QUICK._replace(lease=0.3))
    acknowledged = old.queue(row(old.holder, 1, "stale"))
    assert "taken over" in old.failure()
    assert new.claim(ANN) == other.claim("player:bo") == []
    old.close()
    assert other.claim(ANN) is None
    assert (acknowledged, list(snapshot(new.settings, new.data_dir).rows)) == ([], [])


def test_a_live_but_idle_room_keeps_its_leases(open_room, postgres):
    holder = open_room(postgres, "holder")
    holder.claim(ANN)
    open_room(postgres, "silent", timing=QUICK._replace(poll=600)).claim("player:bo")
    other = open_room(postgres, "other", timing=QUICK._replace(lease=1))
    eventually(lambda: other.claim("player:bo") is not None)  # so a whole lease has passed
    assert other.claim(ANN) is None


def test_a_step_of_the_databases_clock_neither_robs_the_living_nor_spares_the_dead(
    open_room, postgres, cluster
):
    holder = open_room(postgres, "holder", timing=QUICK._replace(poll=600))
    holder.claim(ANN)
    cluster.execute(postgres, "UPDATE gofish_rooms SET heartbeat = now() - interval '1 hour'")  # forward
    assert open_room(postgres, "other").claim(ANN) is None
    holder.commit(row(ANN, 1, "still leased"))
    cluster.execute(postgres, "UPDATE gofish_rooms SET heartbeat = now() + interval '1 hour'")  # back
    hasty = open_room(postgres, "hasty", timing=QUICK._replace(lease=0.3))
    assert eventually(lambda: hasty.claim(ANN))


def test_shared_writes_and_deletions_reach_other_rooms_only(open_room, postgres):
    east, west = open_room(postgres, "east"), open_room(postgres, "west")
    east.commit(row(SHARED, "ban", 1), row(east.holder, 1, "private"))
    west.run_until(lambda: west.shared)
    east.commit(row(SHARED, "ban", None))
    west.run_until(lambda: not west.shared)
    east.claim("anything")
    assert (east.heard, west.heard) == ([], [row(SHARED, "ban", 1), row(SHARED, "ban", None)])


def test_shared_writes_arrive_before_a_later_claim_is_answered(open_room, postgres):
    east = open_room(postgres, "east")
    west = open_room(postgres, "west", timing=QUICK._replace(poll=600))
    west.commit()  # its first and last unprompted look at the feed
    east.claim("paused/1")
    east.queue(row(SHARED, "match", "resumed"))
    east.release("paused/1")
    known = []
    west.journal.claim("paused/1", lambda rows: known.append(dict(west.shared)))
    west.run_until(lambda: known)
    assert known == [{"match": "resumed"}]


def test_the_feed_never_undoes_a_rooms_own_newer_write(open_room, postgres):
    east, west = open_room(postgres, "east"), open_room(postgres, "west")
    east.commit(row(SHARED, "ban", "older"), row(SHARED, "other", 1))
    eventually(lambda: not west.calls.empty())  # read by the writer, but not yet handed over
    west.commit(row(SHARED, "ban", "newer"))
    assert west.heard == [row(SHARED, "other", 1)]

    late = open_room(postgres, "late", start=False)
    east.commit(row(SHARED, "ban", "older again"))
    late.queue(row(SHARED, "ban", "newest"))  # written in the same transaction that reads the older one
    late.start()
    late.claim("anything")
    assert late.heard == []


def test_rooms_converge_and_miss_nothing(open_room, postgres):
    rng, rooms = random.Random(1), [open_room(postgres, name) for name in "abc"]
    for step in range(600):
        room = rng.choice(rooms)
        room.queue(
            row(SHARED, f"ban{rng.randrange(40)}", rng.choice([step, step, None])), row(SHARED, step, 1)
        )
        rng.choice(rooms).run_once(0.001)
    for room in rooms:
        room.commit()
    saved = open_room(postgres, "newcomer").shared
    assert set(range(600)) <= set(saved)
    for room in rooms:
        room.claim(room.holder + "/look")
        assert room.shared == saved


def test_the_feed_is_kept_for_a_silent_room_but_not_for_ever(open_room, postgres, cluster):
    def backlog():
        return len(cluster.execute(postgres, "SELECT turn FROM gofish_feed"))

    sweeping = QUICK._replace(lease=0.2)
    busy = open_room(postgres, "busy", timing=sweeping)
    busy.commit(row(SHARED, 1, 1))
    eventually(lambda: backlog() == 0)

    busy.close()
    silent = open_room(postgres, "silent", start=False)
    for number in 2, 3:  # a room sweeps when it starts
        busy = open_room(postgres, "busy", timing=sweeping)
        busy.commit(row(SHARED, number, 1))
        busy.close()
    assert backlog() == 2

    open_room(postgres, "busy", timing=sweeping._replace(forget=0.2))
    eventually(lambda: backlog() == 0)
    silent.start()
    assert "taken over" in silent.failure()
