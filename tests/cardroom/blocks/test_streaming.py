"""Chunks on their way to a client whose link has a limit."""

import math

import pytest

from cardroom.api import Pos
from cardroom.blocks import streaming
from cardroom.protocol import intents
from cardroom.protocol import messages as m
from tests.cardroom.visitor import Visitor

ALL = 11 * 11
AT_ONCE = 4
FAR = Pos(100, 64, -100)


class Linked(Visitor):
    size = streaming.BYTES_IN_FLIGHT // AT_ONCE
    seconds = 0  # that each chunk takes to encode
    acknowledged = 0

    def size_of(self, shared):
        self.room.now += self.seconds
        return self.size

    def acknowledge(self, chunks_per_tick=64):
        owed = len(self.got(m.BatchEnd)) - self.acknowledged
        self.acknowledged += owed
        self.do(*[intents.ChunksReceived(chunks_per_tick)] * owed)

    def take_all(self):
        for _ in range(ALL):
            self.acknowledge()
            self.room.ticks(1)
        assert len(self.chunks) == ALL


def join(room, name="Ann", **link):
    guest = Linked(room, name)
    vars(guest).update(link)
    return room.admit(guest)


def test_nearest_first_and_no_more_than_the_link_holds(room):
    ann = join(room)
    assert len(ann.chunks) == AT_ONCE
    ann.acknowledge()
    room.ticks(100)
    assert len(ann.chunks) == 2 * AT_ONCE
    ann.take_all()
    distances = [math.hypot(chunk.x, chunk.z) for chunk in ann.got(m.Chunk)]
    assert distances == sorted(distances)


def test_a_client_sets_its_pace(room):
    ann = join(room)
    ann.acknowledge(chunks_per_tick=1)
    room.ticks(3)
    assert len(ann.chunks) == AT_ONCE + 3


def test_a_chunk_larger_than_the_limit_still_goes(room):
    join(room, size=10 * streaming.BYTES_IN_FLIGHT).take_all()


def test_a_bot_that_never_acknowledges_gets_every_chunk(room):
    ann = join(room)
    room.wait(ALL / AT_ONCE * streaming.PATIENCE_SECONDS)
    assert len(ann.chunks) == ALL


def test_late_and_spare_acknowledgements_buy_nothing(room):
    ann = join(room)
    room.wait(streaming.PATIENCE_SECONDS)
    ann.do(*[intents.ChunksReceived(64)] * 2)  # the first two batches had been written off
    room.ticks()
    assert len(ann.chunks) == 2 * AT_ONCE
    ann.do(*[intents.ChunksReceived(64)] * 50)
    room.ticks()
    assert len(ann.chunks) == 3 * AT_ONCE


@pytest.mark.parametrize(
    ("link", "per_tick"),
    [
        ({"size": 0, "seconds": streaming.ROOM_SECONDS_PER_TICK / 2}, 2),
        ({"size": streaming.ROOM_BYTES_PER_TICK // 2}, 2),
    ],
)
def test_the_room_shares_one_budget_in_turns(room, link, per_tick):
    guests = [join(room, f"Guest{number}", **link) for number in range(6)]
    assert all((0, 0) in guest.chunks for guest in guests)
    before = sum(len(guest.chunks) for guest in guests)
    for _ in range(20):
        for guest in guests:
            guest.acknowledge()
        room.ticks(1)
    assert sum(len(guest.chunks) for guest in guests) - before <= 20 * per_tick
    assert min(len(guest.chunks) for guest in guests) > 2


def test_a_change_to_a_chunk_that_they_lack_comes_with_the_chunk(room):
    ann, near, far = join(room), Pos(1, 70, 1), Pos(70, 70, 70)
    room.set_blocks("stone", near, far)
    assert ann.got(m.SetBlock) == [m.SetBlock(near, "stone")]
    ann.take_all()
    assert ann.block(far) == "stone"


def test_the_ground_comes_before_a_teleport_even_on_a_full_link(room):
    ann = join(room)
    before = len(ann.received)
    room.console("tp Ann 96.1 64 -99.5")  # they overhang the next chunk
    kinds = m.Chunk, m.Teleport
    *ground, teleport = (message for message in ann.received[before:] if isinstance(message, kinds))
    assert ({(chunk.x, chunk.z) for chunk in ground}, teleport.x) == ({(5, -7), (6, -7)}, 96.1)
    ann.take_all()


def test_a_teleport_waits_for_ground_that_is_being_read(room, monkeypatch):
    ann = join(room)
    start = ann.position
    with monkeypatch.context() as patch:
        patch.setattr(room.door.features.terrain, "chunk", lambda key: None)
        room.console(f"tp Ann {FAR.x} {FAR.y} {FAR.z}")
        ann.walk([(start[0], start[1] - 0.1, start[2])])
        room.ticks()
        assert (ann.position, ann.player.pos) == (start, FAR)
    room.ticks(1)
    assert FAR.chunk in ann.chunks
    assert Pos(*map(math.floor, ann.position)) == FAR
    assert ann.walk([(FAR.x + 1, FAR.y, FAR.z)])
    assert ann.player.x == FAR.x + 1
