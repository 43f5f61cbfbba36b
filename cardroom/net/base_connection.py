"""What a connection does in every phase: encryption, limits, and ending with a reason.

quarry's own reading, timers and closing are unbounded, so they are replaced here.
"""

import logging
from collections.abc import Iterator

from cryptography.hazmat.decrepit.ciphers.modes import CFB8
from cryptography.hazmat.primitives import ciphers
from quarry.net import crypto
from quarry.net.server import ServerProtocol
from twisted.internet.defer import Deferred

from cardroom.api import Language, Phrase, Text
from cardroom.core.budgets import Allowance
from cardroom.net import limits
from cardroom.net.factory import Factory
from cardroom.net.limits import Refused
from cardroom.net.packet_history import PacketHistory
from cardroom.net.pending_logins import source_of
from cardroom.net.send_buffer import SendBuffer
from cardroom.protocol.wire.codec import RELEASES
from cardroom.protocol.wire.framing import Splitter
from cardroom.protocol.wire.primitives import Malformed

log = logging.getLogger(__name__)

VERSIONS = ", ".join(release for protocol in sorted(RELEASES) for release in RELEASES[protocol])


class Cipher(crypto.Cipher):  # type: ignore[misc]
    def enable(self, key: bytes) -> None:
        """As quarry's, but with CFB8 from where cryptography now keeps it."""
        cipher = ciphers.Cipher(ciphers.algorithms.AES(key), CFB8(key))
        self.encryptor, self.decryptor = cipher.encryptor(), cipher.decryptor()


class BaseConnection(ServerProtocol):  # type: ignore[misc]
    logger = log

    def __init__(self, factory: Factory, address: str) -> None:
        # quarry's initialiser is skipped: it starts a 20 Hz timer and leaks a logger for each address.
        self.factory = factory
        self.address = address  # behind a proxy, the player's own once it is known
        self.source = source_of(address)
        self.protocol_mode = "handshake"
        self.protocol_version = 0
        self.display_name = ""
        self.closed = False
        self.seconds = 0  # in this phase, or since closing
        self.allowance = Allowance(limits.PACKETS_PER_SECOND, limits.PACKET_BURST)
        self.spent = 0  # packets charged so far
        self.lost: Deferred[None] = Deferred()  # fires once the socket is closed
        self.cipher = Cipher()
        self.splitter = Splitter(limits.FRAME_BYTES["handshake"])
        self.history: PacketHistory | None = PacketHistory()

    def connection_made(self) -> None:
        self.transport.setTcpNoDelay(True)
        self.send_buffer = SendBuffer(self.transport)

    def connection_lost(self, reason: object = None) -> None:
        if not self.closed:
            if self.display_name and self.history:
                self.report(logging.INFO, "the client closed the connection")
            self._end()
        self.lost.callback(None)

    def player_left(self) -> None:
        """Called once, as soon as nothing more will be read or sent."""

    def language(self) -> Language:
        return self.factory.languages.default

    def send_kick(self, reason: Text) -> None:
        raise NotImplementedError

    def is_logging_in(self) -> bool:
        return bool(self.display_name) and not self.closed

    def switch_protocol_mode(self, mode: str) -> None:
        self.protocol_mode = mode
        self.splitter.limit = limits.FRAME_BYTES[mode]
        self.seconds = 0

    def packets(self, data: bytes) -> Iterator[bytes]:
        """The packets that these decrypted bytes complete, for as long as the connection is open."""
        packet = b""
        for packet in self.splitter.feed(data):
            self.spend(1 + len(packet) // limits.KIB)
            yield packet
            if self.closed:
                return
        if not packet:
            self.spend(1)  # an incomplete read counts too, or sending byte by byte would be unlimited

    def spend(self, packets: int) -> None:
        self.spent += packets
        if not self.allowance.spend(self.factory.seconds, packets):
            raise Refused(Phrase("join.too_fast"), f"over {limits.PACKETS_PER_SECOND} packets a second")

    def write(self, data: bytes) -> None:
        if self.closed:
            return
        self.send_buffer.write(self.cipher.encrypt(data))
        if len(self.send_buffer.backlog) > self.factory.unsent_limit:
            self.report(logging.WARNING, f"over {self.factory.unsent_limit} bytes are waiting to be read")
            self.abort()

    def second_passed(self) -> None:
        self.seconds += 1
        if not self.closed:
            self.check_time()
        elif self.seconds > limits.CLOSING_SECONDS:
            self.abort()

    def check_time(self) -> None:
        limit = limits.PHASE_SECONDS.get(self.protocol_mode)
        if limit and self.seconds > limit:
            level = logging.INFO if self.display_name else logging.DEBUG  # hides port scanners
            raise Refused(Phrase("join.too_slow"), f"not finished after {limit} s", level)

    def fail(self, error: Exception) -> None:
        """End the connection with one log line. Only a bug in the server gets a traceback."""
        if isinstance(error, Malformed):
            error = Refused(Phrase("join.malformed", versions=VERSIONS), f"malformed: {error}")
        if isinstance(error, Refused):
            self.report(error.level, str(error))
            self.close(self.language().text(error.phrase))
        else:
            self.report(logging.ERROR, "internal error", error)
            self.close(self.language().text(Phrase("join.error")))

    def report(self, level: int, cause: str, error: Exception | None = None) -> None:
        trusted = error or self.protocol_mode in ("configuration", "play")
        if not log.isEnabledFor(level) or not (trusted or self.factory.pending_logins.may_log()):
            return
        releases = "/".join(RELEASES.get(self.protocol_version, ["unknown version"]))
        line = (
            f"{self.display_name or 'A client'} at {self.address} ({releases}, protocol "
            f"{self.protocol_version}) was disconnected in {self.protocol_mode}: {cause}"
        )
        if self.history:
            line = f"{line.removesuffix('.')}. Last sent: {self.history.summary()}"
            self.history = None
        log.log(level, "%s", line.encode("unicode_escape").decode(), exc_info=error)

    def close(self, reason: Text | None = None) -> None:
        """Send the reason, if any, and leave the socket open for a moment so that it arrives."""
        if reason is not None and not self.closed:
            self.send_kick(reason)
        if not self.closed:
            self._end()
            self.send_buffer.finish()

    def abort(self) -> None:
        if not self.closed:
            self._end()
        self.transport.abortConnection()

    def evict(self) -> None:
        if not self.closed:
            level = logging.WARNING if self.display_name else logging.DEBUG
            cause = f"over {self.factory.pending_logins.limit} connections are waiting"
            self.fail(Refused(Phrase("join.crowded"), cause, level))
        self.abort()

    def _end(self) -> None:
        self.closed = True
        self.seconds = 0
        self.player_left()
