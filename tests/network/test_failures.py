"""Rooms that freeze or die, and a database that goes away."""

import pytest

from tests.cardroom.storage.postgres import PASSWORD
from tests.clients.strict.routines import give
from tests.network.rooms import Room, running


def test_a_frozen_room_writes_nothing_after_a_takeover(rooms, cluster, database):
    east, west = rooms
    ghost = east.join("Ann")
    items = ghost.items
    saved = "SELECT * FROM gofish_rows WHERE holder = 'room:east' ORDER BY kind, key"
    with east.frozen():
        before = cluster.execute(database, saved)
        ghost.waits = False
        ghost.select("emerald")
        ghost.drop(whole_stack=True)
        mark = east.console("give Ann diamond 64")
        # What west would do after ten seconds of silence. The store's own tests wait for that.
        cluster.execute(database, "DELETE FROM gofish_rooms WHERE name = 'east'")
        ann = west.join("Ann")
        assert ann.items == items
    assert "Everything that you saw is safe" in ghost.wait_for_disconnect()
    assert east.wait_for_exit() == 1
    assert "The room east has been taken over" in east.output[mark:]
    assert "Gave" not in east.output[mark:] and not ghost.items["diamond"]
    assert cluster.execute(database, saved) == before
    assert east.start().take(ann).items == items


def test_a_room_that_restarts_takes_its_leases_back_at_once(rooms):
    east, west = rooms
    give(east, east.join("Bo"), "diamond", 2)
    east.join("Cy")
    east.kill()
    assert "Waiting" not in east.start().output
    assert east.join("Bo").items["diamond"] == 2
    assert west.join("Cy").items["emerald"] == 8


def test_nothing_unsaved_is_shown_while_the_database_is_down(rooms, cluster):
    east, west = rooms
    di, ed = east.join("Di"), west.join("Ed")
    mark = len(east.output)
    cluster.stop()
    try:
        east.console("give Di diamond 5")
        west.console("give Ed diamond 7")
        newcomer = west.knock("Flo")
        east.wait_for_output("Cannot save to the PostgreSQL database", since=mark)
        di.idle(1)
        assert not (di.items["diamond"] or ed.items["diamond"] or newcomer.items)
        assert "Gave" not in east.output[mark:]
    finally:
        cluster.start()
    east.wait_for_output("works again", since=mark)
    di.wait_until(lambda: (di.items["diamond"], ed.items["diamond"]) == (5, 7))
    newcomer.wait_until_joined()
    assert west.take(di).items["diamond"] == 5


def test_a_room_stops_with_the_reason_if_the_database_stays_down(cluster, tmp_path):
    with running(Room(tmp_path, "main", cluster.fresh_database(), timing={"network_patience": 1})) as (room,):
        ann = room.join("Ann")
        try:
            with room.frozen():  # or it could give up before the command is typed
                cluster.stop()
                room.console("give Ann diamond")
            assert "The server cannot save" in ann.wait_for_disconnect()
            assert room.wait_for_exit() == 1
            refusals = [room.gofish(command) for command in ("serve --port 0", "audit")]
        finally:
            cluster.start()
        assert "Stopping after trying for 1 seconds" in room.output.splitlines()[-1]
        for done in refusals:
            assert done.returncode == 1 and f"at 127.0.0.1:{cluster.port}: connection failed" in done.stderr
        assert room.start().join("Ann").items == ann.items and not ann.items["diamond"]


@pytest.mark.parametrize(
    ("password", "cause"), [(f"{PASSWORD}2", "password authentication failed"), (f"{PASSWORD}@/x", "%40")]
)
def test_a_bad_password_is_refused_and_never_shown(database, tmp_path, password, cause):
    room = Room(tmp_path, "south", database.replace(PASSWORD, password))
    done = room.gofish("serve --port 0")
    assert done.returncode == 1 and cause in done.stderr and len(done.stderr.splitlines()) == 1
