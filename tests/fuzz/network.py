"""Bytes from a socket are read, or refused as the client's fault. The first byte picks a setting."""

import hmac
import json
import zlib
from contextlib import suppress
from uuid import UUID

from twisted.internet.address import IPv4Address
from twisted.internet.testing import MemoryReactorClock, StringTransport

from cardroom.api import Settings
from cardroom.api.settings import Proxy
from cardroom.net.limits import Refused
from cardroom.net.listener import Listener
from cardroom.protocol.wire import login
from cardroom.protocol.wire.codec import RELEASES, codec_for
from cardroom.protocol.wire.framing import Splitter
from cardroom.protocol.wire.primitives import Malformed, Reader
from tests.cardroom.net.proxy import bungeeguard_host, velocity_payload
from tests.cardroom.net.raw_client import (
    LOGIN,
    STATUS,
    handshake,
    login_start,
    look,
    preferences,
    sized,
    varint,
)
from tests.cardroom.net.rig import LANGUAGES, FakeDoor
from tests.cardroom.protocol.test_decode import assert_sound, examples, packet

SECRET = b"secret"
ANN = str(UUID(int=1))
SKIN = [("textures", "e30=", "c2ln")]
CODECS = [codec_for(protocol) for protocol in RELEASES]
CLAIMED_PACKS = b"\7\1" + sized("minecraft") + sized("core") + sized("26.1")


def pick(choices, data):
    return choices[sum(data[:1]) % len(choices)]


def frames(*packets):
    return b"".join(map(sized, packets))


class Framing:
    LIMIT = 2048

    def seeds(self):
        deflated = varint(300) + zlib.compress(bytes(300))
        return [b"\0" + frames(b"\1", bytes(200)), b"\3" + frames(b"\0\1", deflated)]

    def run(self, data):
        compressed, size, stream = sum(data[:1]) % 2, 1 + sum(data[:1]) // 2, data[1:]
        pieces = [stream[at : at + size] for at in range(0, len(stream), size)]
        assert self._split(pieces, compressed) == self._split([stream], compressed)

    def _split(self, pieces, compressed):
        splitter, packets = Splitter(self.LIMIT), []
        splitter.compressed = compressed
        try:
            for piece in pieces:
                for found in splitter.feed(piece):
                    assert 0 < len(found) <= self.LIMIT
                    packets.append(found)
                assert len(splitter.pending) <= self.LIMIT + 3
        except Malformed as error:
            return packets, str(error)
        return packets, bytes(splitter.pending)


class Socket(StringTransport):
    def setTcpNoDelay(self, enabled):
        pass

    def unregisterProducer(self):
        pass

    def loseWriteConnection(self):
        pass

    def getHandle(self):
        return self

    def send(self, data):
        return len(data)


class Login:
    """A whole connection, from its handshake, in each way of logging in. The reactor has no network."""

    def __init__(self):
        proxied = [Settings(proxy=Proxy(mode)) for mode in ("velocity", "bungeeguard")]
        self.listeners = [
            Listener(MemoryReactorClock(), settings, FakeDoor(), LANGUAGES, None, SECRET)
            for settings in (Settings(online_mode=False), Settings(), *proxied)
        ]

    def seeds(self):
        start = handshake(LOGIN), login_start("Ann")
        joining = frames(
            *(b"\0" + each for each in (b"\3", preferences("de"), CLAIMED_PACKS, b"\3", look(1)))
        )
        guarded = handshake(LOGIN, host=bungeeguard_host([SECRET], ANN, SKIN))
        return [
            b"\0" + login.LEGACY_PING,
            b"\0" + frames(handshake(STATUS), b"\0", b"\1" + bytes(8)),
            b"\0" + frames(*start) + joining,
            b"\1" + frames(*start, b"\1" + frames(bytes(128), bytes(128))),
            b"\2" + frames(*start, b"\2\0\1" + velocity_payload(SECRET, ANN, "Ann", SKIN)) + joining,
            b"\3" + frames(guarded, login_start("Ann")) + joining,
        ]

    def run(self, data):
        listener = pick(self.listeners, data)
        listener.door = FakeDoor()
        connection = listener.buildProtocol(IPv4Address("TCP", "127.0.0.1", 1))
        connection.report = lambda *_: None
        connection.makeConnection(Socket())
        try:
            connection.data_received(data[1:])
            connection.second_passed()
        except (Malformed, Refused) as error:
            connection.fail(error)
        assert not listener.door.clients or listener is not self.listeners[1], "let in unverified"
        connection.connection_lost()
        listener._reactor.advance(0)


class Forwarding:
    """What a proxy or the account service says of a player, past the check of the secret."""

    def seeds(self):
        skin = dict(zip(("name", "value", "signature"), SKIN[0], strict=True))
        return [
            b"\0" + velocity_payload(SECRET, ANN, "Ann", SKIN)[32:],
            b"\1" + bungeeguard_host([SECRET], ANN, SKIN).encode(),
            b"\2" + json.dumps({"id": UUID(ANN).hex, "name": "Ann", "properties": [skin]}).encode(),
        ]

    def run(self, data):
        with suppress(Malformed, login.NotForwarded, login.WrongSecret):
            identity = pick([self._velocity, self._bungeeguard, login.read_profile], data)(data[1:])
            assert login.is_name(identity.name)
            assert UUID(identity.uuid).bytes in login.success(identity, max(RELEASES))

    def _velocity(self, signed):
        answer = b"\0\1" + hmac.digest(SECRET, signed, "sha256") + signed
        return login.read_velocity_response(Reader(answer), SECRET).identity

    def _bungeeguard(self, host):
        text = Reader(sized(host)).string(login.LONGEST_STRING)
        return login.read_bungeeguard_host(text, "Ann", SECRET).identity


class Packets:
    def seeds(self):
        for number, codec in enumerate(CODECS):
            play = [packet(codec, name, body) for name, body, _ in examples(codec.protocol)]
            yield from (bytes([number]) + each for each in (*play, preferences("de"), CLAIMED_PACKS))

    def run(self, data):
        codec = pick(CODECS, data)
        assert_sound(codec.decode, data[1:])
        assert_sound(codec.configuration.decode, data[1:])
