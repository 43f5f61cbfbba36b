from tests.network import chaos
from tests.network.errands import deal_staked, pause
from tests.network.rooms import two_rooms


def test_a_short_storm_loses_nothing(cluster, tmp_path):
    counts = chaos.run(cluster, tmp_path, seed=1, switches=10, pairs=2, longest=0.5)
    assert all(counts[what] for what in ("kills", "freezes", "database restarts", "switches"))


def test_a_match_is_ended_even_if_it_was_paused_too_lately_for_the_other_room_to_know(cluster, tmp_path):
    database = cluster.fresh_database()
    with two_rooms(tmp_path, database, timing={"poll": 2}) as rooms:
        ann, bo = map(rooms[1].join, ("Ann", "Bo"))
        deal_staked((ann, bo))
        rooms[0].say("whitelist add Early", "Added")  # it reads the feed now, and not again for a while
        pause(ann)
        [outcome] = chaos.end_every_match(cluster, database, rooms)
        assert outcome.ending == "refunded"
