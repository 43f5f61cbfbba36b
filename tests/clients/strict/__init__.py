"""A client for protocols 774 to 777 that follows Mojang's, and rejects whatever a server gets wrong.

It shares no code or data with the server. Waiting on any client serves all the clients of that thread.

    with ServerProcess(tmp_path) as server, Client(server.port, "Ann", 777) as ann:
        ann.walk_to(-3.5, 8.5)
        ann.sit(-5, 64, 8)
        ann.command("gofish alone")
        ann.wait_for_line("Your turn")
"""

from .client import DOWN, EAST, NORTH, SOUTH, UP, WEST, Client
from .connection import Packet
from .errors import Disconnected, Rejected
from .ids import VERSIONS
from .session import pump, wait_until
from .window import OFF_HAND_BUTTON, OUTSIDE, Mode

__all__ = [
    "DOWN", "EAST", "NORTH", "OFF_HAND_BUTTON", "OUTSIDE", "SOUTH", "UP", "VERSIONS", "WEST",
    "Client", "Disconnected", "Mode", "Packet", "Rejected", "pump", "wait_until",
]  # fmt: skip
