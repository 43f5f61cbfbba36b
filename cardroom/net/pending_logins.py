"""Connections that the room has not let in yet, and which one is dropped when there are too many."""

import logging
from collections import Counter
from ipaddress import IPv6Network
from typing import Protocol

from cardroom.core.budgets import Allowance
from cardroom.net import limits

log = logging.getLogger(__name__)


def source_of(host: str) -> str:
    """What limits by address count against: an IPv4 address, or the /64 that one IPv6 customer has."""
    if ":" not in host:
        return host
    network = IPv6Network(host.partition("%")[0])
    return str(network.network_address.ipv4_mapped or network.supernet(new_prefix=64))


class Pending(Protocol):
    source: str

    def is_logging_in(self) -> bool: ...

    def evict(self) -> None: ...


class PendingLogins:
    """When full, it drops an older connection. Refusing new ones would let idle sockets lock players out."""

    def __init__(self, limit: int) -> None:
        self.limit = limit
        self._connections: dict[Pending, None] = {}  # oldest first
        rate = limits.FAILED_LOGIN_LINES_PER_MINUTE
        self._log_lines = Allowance(rate, rate)
        self._minute = 0  # the clock of `_log_lines`
        self._unlogged = 0

    def add(self, connection: Pending) -> None:
        if len(self._connections) >= self.limit:
            # From the address with the most: the oldest that has sent no name, or else the oldest.
            counts = Counter(each.source for each in self._connections)
            loser = max(self._connections, key=lambda each: (counts[each.source], not each.is_logging_in()))
            self.discard(loser)
            loser.evict()
        self._connections[connection] = None

    def discard(self, connection: Pending) -> None:
        self._connections.pop(connection, None)

    def may_log(self) -> bool:
        """Whether to log one more failed login. A flood would rotate important lines out of the log."""
        allowed = self._log_lines.spend(self._minute)
        self._unlogged += not allowed
        return allowed

    def minute_passed(self) -> None:
        if self._unlogged:
            log.warning("%d more connections failed before logging in during the last minute", self._unlogged)
        self._minute, self._unlogged = self._minute + 1, 0
