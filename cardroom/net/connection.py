"""The configuration and play phases of a connection. The room sees it as a `Client`."""

import logging
from bisect import bisect
from collections.abc import Sequence
from enum import Enum, auto
from functools import partial
from typing import Literal

from cardroom.api import Language, Phrase, Text
from cardroom.net import limits
from cardroom.net.encoder import Encoder, encoder_for
from cardroom.net.factory import Factory
from cardroom.net.limits import Refused
from cardroom.net.login import Login
from cardroom.net.repeat_filter import RepeatFilter
from cardroom.protocol.intents import Latency, Preferences
from cardroom.protocol.messages import AllBut, Kick, Outgoing, Shared, Teleport, Turn
from cardroom.protocol.wire.codec import FinishConfiguration, KeepAlive, KnownPacks
from cardroom.protocol.wire.framing import compressed_frame
from cardroom.protocol.wire.primitives import Malformed, Reader

_SETTLING_SECONDS = 10  # leaving play sooner is logged, as one of our packets may have caused it
_LATENCY_BARS = (150, 300, 600, 1000)  # milliseconds at which the player list shows one bar fewer


class Awaiting(Enum):
    """The steps of configuration."""

    PACKS = auto()
    ROOM = auto()
    FINISH = auto()


class Connection(Login):
    _encoder: Encoder

    def __init__(self, factory: Factory, address: str) -> None:
        super().__init__(factory, address)
        self.preferences = Preferences()
        self._door = factory.door
        self._awaiting = Awaiting.PACKS
        # The phase of the packets that we send. It reaches play before `protocol_mode` does.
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
        if not self.allowance.spend(self.factory.seconds, 1 + len(data) // limits.KIB):
            self.transport.stopReading()

    def data_received(self, data: bytes) -> None:
        if self.opening is not None:
            data = self.skip_header(data)
        spent_before = self.spent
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
            elif self._repeats.is_new(intent):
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
            self._repeats.note_read(data, self.spent - spent_before)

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
                admit = partial(self._finish_configuration, core_known)
                self._door.prepare(self, partial(self.factory.admit_in_turn, admit))
                self._door.flush()
            case FinishConfiguration() if self._awaiting is Awaiting.FINISH:
                self.switch_protocol_mode("play")
                self.in_game = True
                self.transport.bufferSize = limits.PLAY_READ_BYTES
                self._door.enter(self)
                self._door.flush()
            case other:
                raise Malformed(f"{type(other).__name__} is out of turn")

    def _finish_configuration(self, core_known: bool) -> bool:
        if self.closed:
            return False
        self.factory.pending_logins.discard(self)
        self._send(self._encoder.registries(core_known))
        self._awaiting = Awaiting.FINISH
        self._client_reads = "play"
        return True

    def size_of(self, shared: Shared) -> int:
        try:
            return len(self._encoder.shared(shared)[0])
        except Exception:  # `deliver` meets it again and reports it, and the room streams on to the others
            return 0

    def deliver(self, messages: Sequence[Outgoing]) -> None:
        """Send these in one write. A `Kick`, `Turn` or `Teleport` must not be inside a `Shared`."""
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
