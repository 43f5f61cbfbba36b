"""What all connections share: the settings, the room, the account check and the server list's entry."""

import logging
from collections import deque
from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING, Any

from quarry.net.server import ServerFactory
from twisted.internet.selectreactor import SelectReactor

from cardroom.api import OwnerError, Settings
from cardroom.api.text import Languages
from cardroom.net import limits
from cardroom.net.pending_logins import PendingLogins
from cardroom.protocol.ports import Client, Door
from cardroom.protocol.wire.codec import RELEASES
from cardroom.protocol.wire.login import Status

if TYPE_CHECKING:
    from cardroom.net.accounts import Accounts

log = logging.getLogger(__name__)

# A proxy pings with this. Told a real number, ViaVersion translates every player into that version.
_ANY_PROTOCOL = -1


class Factory(ServerFactory):  # type: ignore[misc]
    noisy = False

    def __init__(
        self,
        reactor: Any,
        settings: Settings,
        door: Door,
        languages: Languages,
        icon: bytes | None,
        proxy_secret: bytes,
    ) -> None:
        super().__init__()
        self.settings = settings
        self.door = door
        self.languages = languages
        self.proxy_secret = proxy_secret
        self.unsent_limit = limits.UNSENT_BYTES + settings.max_players * limits.UNSENT_BYTES_PER_PLAYER
        self.pending_logins = PendingLogins(_most_pending(reactor, settings.max_players))
        self.clock = reactor.seconds
        self._reactor = reactor
        self._icon = icon
        self._leaving: list[Client] = []
        self._admissions: deque[Callable[[], bool]] = deque()
        self._admitting = False
        self.seconds = 0  # since listening began; quicker to read than the clock

    @cached_property
    def accounts(self) -> "Accounts":
        from cardroom.net.accounts import Accounts  # slow to import, and only online mode needs it

        return Accounts(self._reactor, self.settings.session_server)

    def status(self, protocol: int) -> Status:
        oldest, newest = min(RELEASES), max(RELEASES)
        return Status(
            protocol if protocol in RELEASES or protocol == _ANY_PROTOCOL else newest,
            f"{RELEASES[oldest][0]} - {RELEASES[newest][-1]}",
            self.settings.motd,
            *self.door.census(),
            self.settings.max_players,
            self._icon,
        )

    def admit_in_turn(self, admit: Callable[[], bool]) -> None:
        """Spaces out joins, so that play goes on between them. `admit` is False if they have gone."""
        self._admissions.append(admit)
        if not self._admitting:
            self._admit_next()

    def _admit_next(self) -> None:
        self._admitting = False
        while self._admissions and not self._admitting:
            self._admitting = self._admissions.popleft()()
        if self._admitting:
            self._reactor.callLater(limits.SECONDS_BETWEEN_JOINS, self._admit_next)

    def leave_soon(self, client: Client) -> None:
        """Tell the room on the reactor's next turn, as it may be in the middle of a delivery now."""
        if not self._leaving:
            self._reactor.callLater(0, self._tell_leavers)
        self._leaving.append(client)

    def _tell_leavers(self) -> None:
        leaving, self._leaving = self._leaving, []
        for client in leaving:
            try:
                self.door.leave(client)
                self.door.flush()
            except Exception:
                log.exception("Internal error as %s left", client.identity.name)


def _most_pending(reactor: Any, max_players: int) -> int:
    """How many connections may wait to be let in. Windows and macOS use select(), which takes few sockets."""
    wanted = limits.PENDING_LOGINS + max_players
    if not isinstance(reactor, SelectReactor):
        return wanted
    # Each one that waits may have a second socket, for its account check.
    most_players = limits.SELECT_SOCKETS - 2 * limits.FEWEST_PENDING_LOGINS
    if max_players > most_players:
        raise OwnerError(
            f"This system can serve {most_players} players at most. Lower max_players, or use Linux."
        )
    return min(wanted, (limits.SELECT_SOCKETS - max_players) // 2)
