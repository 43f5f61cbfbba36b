"""Opens the port, checks every connection's time limits once a second, and closes them at shutdown."""

import errno
import os
import sys
from typing import Any

from twisted.internet.address import IPv4Address, IPv6Address
from twisted.internet.defer import Deferred, gatherResults
from twisted.internet.error import CannotListenError
from twisted.internet.task import LoopingCall

from cardroom.api import OwnerError, Settings
from cardroom.api.text import Languages
from cardroom.net import limits
from cardroom.net.connection import Connection
from cardroom.net.factory import Factory
from cardroom.protocol.ports import Door
from cardroom.protocol.wire.login import LONGEST_STRING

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


class Listener(Factory):
    port: int

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self._connections: dict[Connection, None] = {}  # a set that keeps its order
        self._timer = LoopingCall(self._second_passed)
        self._timer.clock = self._reactor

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
        deadline = self._reactor.callLater(limits.SHUTDOWN_SECONDS, self._abort_all)
        await gatherResults([connection.lost for connection in self._connections])
        if deadline.active():
            deadline.cancel()
        await stopped
        self._tell_leavers()

    def _abort_all(self) -> None:
        for connection in self._connections:
            connection.abort()

    def buildProtocol(self, address: IPv4Address | IPv6Address) -> Connection:
        connection = Connection(self, address.host)
        connection.lost.addCallback(lambda _: self._forget(connection))
        self._connections[connection] = None
        self.pending_logins.add(connection)
        return connection

    def _forget(self, connection: Connection) -> None:
        del self._connections[connection]
        self.pending_logins.discard(connection)

    def _second_passed(self) -> None:
        self.seconds += 1
        if self.seconds % 60 == 0:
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
    """Raise the limit on open files. At the usual 256 or 1,024, idle sockets could keep players out."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        allowed = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
        if 0 <= soft < allowed:
            resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))
