"""A real room for a plugin's tests, with no sockets, and a clock and a save that the test controls."""

from cardroom.testing.guest import Guest
from cardroom.testing.memory import Disk
from cardroom.testing.room import Room

__all__ = ["Disk", "Guest", "Room"]
