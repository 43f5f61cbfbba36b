"""Every network limit, and the error that ends a connection. docs/limits.md explains the limits."""

import logging
import sys

from cardroom.api import Phrase

KIB = 1024

# By phase: the largest frame, which also bounds what it inflates to.
FRAME_BYTES = {
    "handshake": 8 * KIB,
    "status": 16,
    "login": 8 * KIB,
    "configuration": 64 * KIB,
    "play": 64 * KIB,
}
# By phase: how long a client may stay in it.
PHASE_SECONDS = {"handshake": 5, "status": 10, "login": 30, "configuration": 60}

PACKETS_PER_SECOND = 500  # a packet counts once more for each whole KiB
PACKET_BURST = 2500  # what a moving client queues if its network stalls for KEEP_ALIVE_PATIENCE
PLAY_READ_BYTES = 512  # in one turn of the reactor, so that a burst cannot hold up other players

PENDING_LOGINS = 256  # added to max_players, since a whole room may reconnect at once
# select() takes 512 sockets on Windows, and elsewhere the first 1,024 files. The rest are kept spare.
SELECT_SOCKETS = 480 if sys.platform == "win32" else 880
FEWEST_PENDING_LOGINS = 64
SECONDS_BETWEEN_JOINS = 0.01  # each takes a few milliseconds, and a commit releases them all at once
FAILED_LOGIN_LINES_PER_MINUTE = 200  # in the log
UNSENT_BYTES = 2048 * KIB
UNSENT_BYTES_PER_PLAYER = 2 * KIB  # a join lists every player's skin at once

KEEP_ALIVE_SECONDS = 10
KEEP_ALIVE_PATIENCE = 30  # seconds for a client to answer one
CLOSING_SECONDS = 2
SHUTDOWN_SECONDS = 1

ACCOUNT_SECONDS = 10
ACCOUNT_BYTES = 64 * KIB
UNVERIFIED_PER_MINUTE = 100  # failed or unfinished account checks from one address


class Refused(Exception):
    """Ends a connection. The player reads `phrase`, and the log gets `cause`."""

    def __init__(self, phrase: Phrase, cause: str, level: int = logging.WARNING) -> None:
        super().__init__(cause)
        self.phrase = phrase
        self.level = level
