"""A known player's connection, through configuration and play. The room sees it as a `Client`."""

import logging
from bisect import bisect
from collections.abc import Sequence
from enum import Enum, auto
from typing import TYPE_CHECKING, Literal

from twisted.internet.address import IPv4Address, IPv6Address

from cardroom.api import Language, Phrase, Text
from cardroom.net import limits
from cardroom.net.base_connection import Refused
from cardroom.net.encoder import Encoder, encoder_for
from cardroom.net.login import Login
from cardroom.net.repeat_filter import RepeatFilter
from cardroom.protocol.intents import Latency, Preferences
from cardroom.protocol.messages import AllBut, Kick, Outgoing, Shared, Teleport, Turn
from cardroom.protocol.wire.codec import FinishConfiguration, KeepAlive, KnownPacks
from cardroom.protocol.wire.framing import compressed_frame
from cardroom.protocol.wire.primitives import Malformed, Reader

if TYPE_CHECKING:
    from cardroom.net.listener import Listener

_SETTLING_SECONDS = 10  # a client that leaves play sooner may have choked on something that we sent
_LATENCY_BARS = (150, 300, 600, 1000)  # milliseconds at which the player list shows one bar fewer


class Awaiting(Enum):
    """The steps of configuration."""

    PACKS = auto()
    ROOM = auto()
    FINISH = auto()


class Connection(Login):
    _encoder: Encoder

    def __init__(self, factory: "Listener", remote_addr: IPv4Address | IPv6Address) -> None:
        super().__init__(factory, remote_addr)
        self.preferences = Preferences()
        self._door = factory.door
        self._awaiting = Awaiting.PACKS
        # What the client reads changes as soon as it is told to finish, before what it writes does.
        self._client_reads: Literal["login", "configuration", "play"] = "login"
        self._repeats = RepeatFilter()
        self._keep_alives = 0  # numbered, not timed, so that the same history gives the same bytes
        self._keep_alive_seconds = 0
        self._answered = True
        self._asked_at = 0.0
        self._bars_lost = 0

    def dataReceived(self, data: bytes) -> None:
        try:
            if self.closed:
                self._discard(data)
                return
            data = self.cipher.decrypt(data)
            if cost := self._repeats.reads.get(data):
                self.spend(cost)
            else:
                self.data_received(data)
        except Exception as error:
            self.fail(error)

    def _discard(self, data: bytes) -> None:
        self.allowance -= 1 + len(data) // limits.KIB
        if self.allowance < 0:
            self.transport.stopReading()

    def data_received(self, data: bytes) -> None:
        allowance = self.allowance
        repeatable = self.in_game and not self.splitter.pending
        passed_on = False
        for packet in self.packets(data):
            if not self.in_game:
                if self.protocol_mode == "configuration":
                    self._configure(packet)
                else:
                    self.receive_login(packet)
            elif (intent := self._encoder.codec.decode(packet)) is None:
                pass
            elif isinstance(intent, KeepAlive):
                self._check_keep_alive(intent)
                self._report_latency()
                repeatable = False
            elif self._repeats.is_news(intent):
                if type(intent) is Preferences:
                    self.preferences = intent
                self._door.handle(self, intent)
                passed_on = True
        if passed_on:
            self._door.flush()
        if self.splitter.pending:
            self._repeats.reads.clear()  # the next read continues a frame, whatever it looks like
            self.answer_legacy_ping()
        elif repeatable and not passed_on:
            self._repeats.note_read(data, allowance - self.allowance)

    def packet_login_acknowledged(self, reader: Reader) -> None:
        reader.end()
        self._encoder = encoder_for(self.protocol_version)
        self.switch_protocol_mode("configuration")
        self._client_reads = "configuration"
        self._send(self._encoder.greeting)

    def _configure(self, packet: bytes) -> None:
        match self._encoder.codec.configuration.decode(packet):
            case None:
                pass
            case Preferences() as preferences:
                self.preferences = preferences
            case KeepAlive() as answer:
                self._check_keep_alive(answer)
            case KnownPacks(core=core_known) if self._awaiting is Awaiting.PACKS:
                self._awaiting = Awaiting.ROOM
                self._door.prepare(self, lambda: self._finish_configuration(core_known))
                self._door.flush()
            case FinishConfiguration() if self._awaiting is Awaiting.FINISH:
                self.switch_protocol_mode("play")
                self.in_game = True
                self.early_leave = Login.early_leave  # it has taken our registries, whatever it claimed
                self.transport.bufferSize = limits.PLAY_READ_BYTES
                self._door.enter(self)
                self._door.flush()
            case other:
                raise Malformed(f"{type(other).__name__} is out of turn")

    def _finish_configuration(self, core_known: bool) -> None:
        self.factory.pending_logins.discard(self)
        if not core_known:
            self.early_leave += ", and claimed none of our packs: its release may be newer than this server"
        self._send(self._encoder.registries(core_known))
        self._awaiting = Awaiting.FINISH
        self._client_reads = "play"

    def deliver(self, messages: Sequence[Outgoing]) -> None:
        """A `Kick`, `Turn` or `Teleport` is for one client, and is not looked for inside a `Shared`."""
        if self.closed:
            return
        encoder, parts, kick = self._encoder, [], None
        try:
            for message in messages:
                if isinstance(message, Shared):
                    parts.append(encoder.shared(message)[0])
                elif isinstance(message, AllBut):
                    parts.append(encoder.all_but(message))
                elif isinstance(message, Kick):
                    kick = message
                    break
                else:
                    parts.append(encoder.message(message))
                    if isinstance(message, (Turn, Teleport)):
                        self._repeats.forget()
            if not self.in_game:
                parts.clear()
            if kick:
                parts.append(self._kick_frames(kick.reason))
            if frames := b"".join(parts):
                self._send(frames)
            if kick:
                self.close()
        except Exception as error:  # the room has other clients to deliver to
            self.fail(error)

    def _send(self, frames: bytes) -> None:
        if self.history and self._client_reads != "login":
            self.history.note(self._encoder.names(self._client_reads, frames))
        self.write(frames)

    def send_kick(self, reason: Text) -> None:
        if self._client_reads == "login":
            super().send_kick(reason)
        else:
            self._send(self._kick_frames(reason))

    def _kick_frames(self, reason: Text) -> bytes:
        if self._client_reads == "play":
            return self._encoder.message(Kick(reason))
        return compressed_frame(self._encoder.codec.configuration.kick(reason))

    def language(self) -> Language:
        if self._client_reads == "login":
            return super().language()
        return self.factory.languages.pick(self.preferences.locale)

    def check_time(self) -> None:
        if not self.in_game:
            super().check_time()
        elif self.seconds > _SETTLING_SECONDS:
            self.history = None
        if self._client_reads == self.protocol_mode != "login":
            self._keep_alive()

    def _keep_alive(self) -> None:
        self._keep_alive_seconds += 1
        if not self._answered:
            if self._keep_alive_seconds >= limits.KEEP_ALIVE_PATIENCE:
                cause = f"a keep-alive went unanswered for {limits.KEEP_ALIVE_PATIENCE} s"
                raise Refused(Phrase("join.timed_out"), cause, logging.INFO)
        elif self._keep_alive_seconds >= limits.KEEP_ALIVE_SECONDS:
            self._keep_alives += 1
            self._keep_alive_seconds, self._answered, self._asked_at = 0, False, self.factory.clock()
            codec = self._encoder.codec
            keep_alive = codec.keep_alive if self.in_game else codec.configuration.keep_alive
            self._send(compressed_frame(keep_alive(self._keep_alives)))

    def _check_keep_alive(self, answer: KeepAlive) -> None:
        if self._answered or answer.number != self._keep_alives:
            raise Malformed("a keep-alive answers none of ours")
        self._answered = True

    def _report_latency(self) -> None:
        milliseconds = round(1000 * (self.factory.clock() - self._asked_at))
        if (bars_lost := bisect(_LATENCY_BARS, milliseconds)) != self._bars_lost:
            self._bars_lost = bars_lost
            self._door.handle(self, Latency(milliseconds))
            self._door.flush()

    def player_left(self) -> None:
        super().player_left()
        if self._awaiting is not Awaiting.PACKS:
            self.factory.leave_soon(self)
