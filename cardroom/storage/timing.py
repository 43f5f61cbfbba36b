from typing import NamedTuple


class Timing(NamedTuple):
    """The store's waits, in seconds."""

    retry: float = 0.25  # between tries of a failed commit
    disk_patience: float = 3  # SQLite may fail for this long before the server stops
    readers: float = 10  # a starting server waits this long for an audit or a backup to close the save
    network_patience: float = 30  # PostgreSQL may fail for this long before the server stops
    poll: float = 0.3  # between heartbeats, each of which reads the feed or, on SQLite, looks at the files
    lease: float = 10  # a room that is silent for this long loses a lease that another wants
    forget: float = 120  # a room that is silent for this long is dismissed, so the feed can be pruned
    stall: float = 1  # a blocked room waits this long, watches the blocker for as long, and then ends it
    hang: float = 5  # a connection that gives no answer for this long is dropped
