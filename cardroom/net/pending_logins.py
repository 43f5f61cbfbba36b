"""Connections that the room has not let in yet, and which of them gives way when there are too many."""

import logging
from collections import Counter
from ipaddress import IPv6Network
from typing import TYPE_CHECKING

from cardroom.net import limits

if TYPE_CHECKING:
    from cardroom.net.base_connection import BaseConnection

log = logging.getLogger(__name__)


def source_of(host: str) -> str:
    """Who is behind an address. One IPv6 customer has a whole /64."""
    if ":" not in host:
        return host
    network = IPv6Network(host.partition("%")[0])
    return str(network.network_address.ipv4_mapped or network.supernet(new_prefix=64))


class PendingLogins:
    """A newcomer is never turned away, or idle sockets could lock everyone out."""

    def __init__(self, limit: int) -> None:
        self.limit = limit
        self._connections: dict[BaseConnection, None] = {}  # oldest first
        self._crowds: Counter[str] = Counter()
        self._lines = 0

    def add(self, connection: "BaseConnection") -> None:
        if len(self._connections) >= self.limit:
            # From the busiest address, the oldest of those that have said least.
            loser = max(
                self._connections, key=lambda each: (self._crowds[each.source], not each.is_logging_in())
            )
            self.discard(loser)
            loser.evict()
        self._connections[connection] = None
        self._crowds[connection.source] += 1

    def discard(self, connection: "BaseConnection") -> None:
        if connection in self._connections:
            del self._connections[connection]
            self._crowds[connection.source] -= 1
            if not self._crowds[connection.source]:
                del self._crowds[connection.source]

    def may_log(self) -> bool:
        """Or anyone could rotate the operators' actions and the payouts out of the log."""
        self._lines += 1
        return self._lines <= limits.FAILED_LOGIN_LINES_PER_MINUTE

    def minute_passed(self) -> None:
        if (unlogged := self._lines - limits.FAILED_LOGIN_LINES_PER_MINUTE) > 0:
            log.warning("%d more connections failed before logging in during the last minute", unlogged)
        self._lines = 0
