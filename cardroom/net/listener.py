"""The listening port and all its connections, on one timer."""

import errno
import logging
import os
import sys
from functools import cached_property
from typing import TYPE_CHECKING, Any

from quarry.net.server import ServerFactory
from twisted.internet.defer import Deferred
from twisted.internet.error import CannotListenError
from twisted.internet.task import LoopingCall

from cardroom.api import OwnerError, Settings
from cardroom.api.text import Languages
from cardroom.net import limits
from cardroom.net.base_connection import BaseConnection
from cardroom.net.connection import Connection
from cardroom.net.pending_logins import PendingLogins
from cardroom.protocol.ports import Client, Door
from cardroom.protocol.wire.codec import RELEASES
from cardroom.protocol.wire.login import LONGEST_STRING, Status

if TYPE_CHECKING:
    from cardroom.net.accounts import Accounts

log = logging.getLogger(__name__)

_ACCEPT_QUEUE = 1024
_SPARE_FILES = 512  # for the database, logs and account checks


def listen(
    reactor: Any,
    settings: Settings,
    door: Door,
    languages: Languages,
    *,
    icon: bytes | None,
    proxy_secret: bytes | None,
) -> "Listener":
    """Start serving, or raise `OwnerError`."""
    if settings.proxy.mode != "none" and not proxy_secret:
        raise OwnerError(
            f"Proxy mode {settings.proxy.mode} needs a secret: set proxy.secret_file in server.yml."
        )
    listener = Listener(reactor, settings, door, languages, icon, proxy_secret or b"")
    if len(listener.status(0)._replace(names=["x" * 16] * settings.max_players).response()) > LONGEST_STRING:
        raise OwnerError("The icon and motd are too large for the server list: keep the icon under 20 kB.")
    _allow_open_files(settings.max_players + listener.pending_logins.limit + _SPARE_FILES)
    listener.listen(settings.host, settings.port)
    return listener


class Listener(ServerFactory):  # type: ignore[misc]
    protocol = Connection
    noisy = False
    port: int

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
        self.pending_logins = PendingLogins(limits.PENDING_LOGINS + settings.max_players)
        self.clock = reactor.seconds
        self._reactor = reactor
        self._icon = icon
        self._connections: dict[BaseConnection, None] = {}
        self._leaving: list[Client] = []
        self._emptied: Deferred[None] | None = None
        self._seconds = 0
        self._timer = LoopingCall(self._second_passed)
        self._timer.clock = reactor

    @cached_property
    def accounts(self) -> "Accounts":
        from cardroom.net.accounts import Accounts

        return Accounts(self._reactor, self.settings.session_server)

    def status(self, protocol: int) -> Status:
        oldest, newest = min(RELEASES), max(RELEASES)
        return Status(
            protocol if protocol in RELEASES else newest,
            f"{RELEASES[oldest][0]} - {RELEASES[newest][-1]}",
            self.settings.motd,
            *self.door.census(),
            self.settings.max_players,
            self._icon,
        )

    def listen(self, host: str, port: int) -> None:
        try:
            self._port = self._reactor.listenTCP(port, self, _ACCEPT_QUEUE, host)
        except (CannotListenError, TypeError, UnicodeError) as error:  # the last two for impossible names
            raise OwnerError(f"Cannot listen on {host!r}, port {port}: {_why_not(error)}.") from None
        self.port = self._port.getHost().port
        self._timer.start(1, now=False)

    def close(self) -> Deferred[None]:
        """Stop listening, give kicks a moment to arrive, and drop everyone else. The room sees all leave."""
        return Deferred.fromCoroutine(self._close())

    async def _close(self) -> None:
        if not self._timer.running:
            return
        self._timer.stop()
        stopped = self._port.stopListening()
        for connection in self._connections:
            if not connection.closed:
                connection.abort()
        if self._connections:
            self._emptied = Deferred()
            deadline = self._reactor.callLater(limits.SHUTDOWN_SECONDS, self._abort_all)
            await self._emptied
            if deadline.active():
                deadline.cancel()
        await stopped
        self._tell_leavers()

    def _abort_all(self) -> None:
        for connection in self._connections:
            connection.abort()

    def opened(self, connection: BaseConnection) -> None:
        self._connections[connection] = None
        self.pending_logins.add(connection)

    def lost(self, connection: BaseConnection) -> None:
        del self._connections[connection]
        self.pending_logins.discard(connection)
        if self._emptied and not self._connections:
            self._emptied.callback(None)

    def leave_soon(self, client: Client) -> None:
        """Not now: the room itself may be closing this connection, in the middle of a delivery."""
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

    def _second_passed(self) -> None:
        self._seconds += 1
        if self._seconds % 60 == 0:
            self.pending_logins.minute_passed()
        for connection in self._connections:
            try:
                connection.second_passed()
            except Exception as error:
                connection.fail(error)


def _why_not(error: Exception) -> str:
    number = getattr(getattr(error, "socketError", None), "errno", None)
    if number == errno.EADDRINUSE:
        return "the port is in use. Stop the other program, or choose another port with --port"
    if number == errno.EACCES:
        return "permission denied. Choose a port above 1023 with --port"
    if number in (errno.EMFILE, errno.ENFILE, errno.EAFNOSUPPORT):
        return os.strerror(number)
    return "that is not an address of this machine. Use 127.0.0.1, or 0.0.0.0 to let friends in"


def _allow_open_files(wanted: int) -> None:
    """The usual limit of 256 or 1,024 would let idle sockets keep players out."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        allowed = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
        if 0 <= soft < allowed:
            resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))
