"""Several rooms on one PostgreSQL: leases and the feed."""

import random
from concurrent.futures import ThreadPoolExecutor

from gofish_plugin.host.ports import SHARED
from gofish_plugin.host.store.maintenance import snapshot
from tests.store.rooms import QUICK, eventually, row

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


def test_a_restart_fences_off_the_older_self_and_frees_its_leases(open_room, postgres):
    old, other = open_room(postgres, folder="old"), open_room(postgres, "other")
    assert old.claim(ANN) == old.claim("player:bo") == []
    new = open_room(postgres, folder="new")
    acknowledged = old.queue(row(old.holder, 1, "stale"))
    assert "same `room`" in old.failure()
    assert new.claim(ANN) == other.claim("player:bo") == []
    old.close()
    assert other.claim(ANN) is None
    assert (acknowledged, list(snapshot(new.settings, new.data_dir).rows)) == ([], [])


def test_a_live_but_idle_room_keeps_its_leases(open_room, postgres, cluster):
    holder = open_room(postgres, "holder")
    other = open_room(postgres, "other", timing=QUICK._replace(lease=60))
    holder.claim(ANN)
    cluster.execute(postgres, "UPDATE gofish_rooms SET heartbeat = now() - interval '70s'")
    eventually(
        lambda: (
            not cluster.execute(
                postgres, "SELECT 1 FROM gofish_rooms WHERE heartbeat < now() - interval '5s'"
            )
        )
    )
    assert other.claim(ANN) is None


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

    cluster.execute(postgres, "UPDATE gofish_rooms SET heartbeat = now() - interval '1 hour'")
    open_room(postgres, "busy", timing=sweeping)
    eventually(lambda: backlog() == 0)
    silent.start()
    assert "taken over" in silent.failure()
