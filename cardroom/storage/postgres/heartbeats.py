"""Tells live rooms from dead ones, without comparing the clocks of different machines.

A room counts its transactions in its row, and makes one at least every `Timing.poll`. It counts as silent
for as long as this process has seen that count stay the same.
"""

import time
from typing import NamedTuple

from sqlalchemy import Connection

from cardroom.storage.postgres import coordination as sql


class Sighting(NamedTuple):
    name: str
    saved: int
    since: float  # when this count was first seen
    moved: bool  # whether it has been seen to change


class Heartbeats:
    def __init__(self, lease: float) -> None:
        self.rooms: dict[int, Sighting] = {}  # by fence
        self._longest_gap = lease / 2
        self._read_at = time.monotonic()

    def read(self, connection: Connection) -> None:
        present = connection.execute(sql.HEARTBEATS).all()
        now = time.monotonic()
        # After a gap in our own reads the database may have been down for all, so silences start again.
        unbroken = now - self._read_at <= self._longest_gap
        known, self.rooms, self._read_at = self.rooms, {}, now
        for fence, name, saved in present:
            last = known.get(fence)
            if last and last.saved == saved:
                self.rooms[fence] = last if unbroken else last._replace(since=now)
            else:
                self.rooms[fence] = Sighting(name, saved, now, moved=last is not None)

    def silent_for(self, seconds: float) -> list[tuple[int, int]]:
        """Each silent room's fence and count. The DELETE matches both, to spare a room that wakes up."""
        return [
            (fence, room.saved) for fence, room in self.rooms.items() if self._read_at - room.since >= seconds
        ]
