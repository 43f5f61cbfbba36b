"""Many cheap clients on loopback. They split and inflate everything, and read only what they must."""

import heapq
import select
import socket
import time
import zlib
from itertools import count
from typing import NamedTuple

from cryptography.hazmat.decrepit.ciphers.modes import CFB8
from cryptography.hazmat.primitives.asymmetric.padding import PKCS1v15
from cryptography.hazmat.primitives.ciphers import Cipher, algorithms
from cryptography.hazmat.primitives.serialization import load_der_public_key
from quarry.net.crypto import make_digest

from tests.clients.strict.codec import Reader, pack, sized, string, varint

TICK = 0.05


class Dialect(NamedTuple):
    protocol: int
    incoming: dict[int, str]
    outgoing: dict[str, int]


# The peer speaks 1.21.4, which we do not, and nothing newer.
PEER = Dialect(
    769,
    {0x27: "keep_alive", 0x42: "position", 0x28: "chunk", 0x0C: "batch", 0x1D: "kick", 0x2C: "login"}
    | dict.fromkeys((0x2F, 0x30, 0x77, 0x20), "move"),
    {"keep_alive": 0x1A, "position": 0x1C, "ground": 0x1F, "tick": 0x0B, "batch": 0x09, "loaded": 0x2A}
    | {"settings": 0x0C},
)
OURS = Dialect(
    775,
    {0x2C: "keep_alive", 0x48: "position", 0x2D: "chunk", 0x0B: "batch", 0x20: "kick"}
    | {0x79: "chat", 0x33: "map", 0x01: "entity", 0x75: "sound", 0x3D: "ping"}
    | dict.fromkeys((0x35, 0x36, 0x7D, 0x23), "move"),
    {"keep_alive": 0x1C, "position": 0x1E, "ground": 0x21, "tick": 0x0D, "batch": 0x0B, "loaded": 0x2C}
    | {"look": 0x20, "attack": 0x01, "command": 0x07, "use_block": 0x42, "swing": 0x3F, "pong": 0x2D}
    | {"client_command": 0x0C},
)


class Loop:
    def __init__(self):
        self.bots = {}
        self._poll = select.epoll()
        self._timers = []
        self._serials = count()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for bot in self.bots.values():
            bot.socket.close()
        self._poll.close()

    def add(self, bot):
        self.bots[bot.socket.fileno()] = bot
        self._poll.register(bot.socket, select.EPOLLIN)

    def remove(self, bot):
        del self.bots[bot.socket.fileno()]
        self._poll.unregister(bot.socket)
        bot.socket.close()

    def later(self, seconds, action):
        self.at(time.monotonic() + seconds, action)

    def at(self, moment, action):
        heapq.heappush(self._timers, (moment, next(self._serials), action))

    def every_tick(self, bots, slices=25):
        """Spread over the tick, as real clients are. A driver that falls behind skips, and sends fewer."""

        def tick(group, due):
            for bot in group:
                bot.tick()
            due = max(due + TICK, time.monotonic())
            self.later(due - time.monotonic(), lambda: tick(group, due))

        for number in range(slices):
            delay = number * TICK / slices
            self.later(delay, lambda group=bots[number::slices]: tick(group, time.monotonic()))

    def run(self, seconds, until=None):
        end = time.monotonic() + seconds
        while not (until and until()):
            now = time.monotonic()
            if now >= end:
                if until:
                    raise TimeoutError(f"still waiting after {seconds} s")
                return
            while self._timers and self._timers[0][0] <= now:
                heapq.heappop(self._timers)[2]()
            wake = min(end, self._timers[0][0]) if self._timers else end
            for number, _ in self._poll.poll(max(0, wake - time.monotonic())):
                self.bots[number].read()


def _settings(view_distance):
    return string("en_us") + bytes([view_distance, 0, 1, 127, 1, 0, 1, 0])


class Bot:
    view_distance = 4

    def __init__(self, loop, port, name, dialect=OURS, accounts=None):
        self.loop, self.name, self.dialect, self.accounts = loop, name, dialect, accounts
        self.socket = socket.create_connection(("127.0.0.1", port), timeout=30)
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.socket.settimeout(None)
        self.position = None
        self.chunks = self.moves = self.bytes = 0
        self._rest = b""
        self._compressed = False
        self._encrypt = self._decrypt = None
        self._handlers = {0: self.on_kick, 1: self._on_encrypt, 2: self._on_success, 3: self._on_compress}
        loop.add(self)
        hello = varint(dialect.protocol) + string("127.0.0.1") + pack("HB", port, 2)
        self.write(self.frame(0, hello) + self.frame(0, string(name) + bytes(16)))

    @property
    def joined(self):
        return self.position is not None and self.chunks >= 49

    def frame(self, packet, body=b""):
        number = self.dialect.outgoing[packet] if isinstance(packet, str) else packet
        return sized(b"\0" * self._compressed + varint(number) + body)

    def write(self, data):
        self.socket.sendall(self._encrypt(data) if self._encrypt else data)

    def send(self, packet, body=b""):
        self.write(self.frame(packet, body))

    def read(self):
        data = self.socket.recv(1 << 16)
        if not data:
            raise ConnectionError(f"{self.name} was disconnected")
        self.bytes += len(data)
        self.take_in(data)

    def take_in(self, data):
        data = self._rest + (self._decrypt(data) if self._decrypt else data)
        at, size = 0, len(data)
        while at < size:
            start, length, shift = at + 1, data[at] & 127, 7
            while data[start - 1] > 127 and start < size:
                length |= (data[start] & 127) << shift
                start, shift = start + 1, shift + 7
            end = start + length
            if end > size or data[start - 1] > 127:
                break
            at, packet = end, data
            if self._compressed and data[start]:
                while data[start] > 127:
                    start += 1
                packet = zlib.decompress(data[start + 1 : end])
                start, end = 0, len(packet)
            else:
                start += self._compressed
            if handler := self._handlers.get(packet[start]):
                handler(packet[start + 1 : end])
        self._rest = data[at:]

    def _on_compress(self, _):
        self._compressed = True

    def _on_encrypt(self, body):
        reader, secret = Reader(body), self.name.encode().ljust(16)
        server_id, key, token = (reader.take(reader.varint()) for _ in range(3))
        self.accounts.announce(self.accounts.register(self.name), make_digest(server_id, secret, key))
        public = load_der_public_key(key)
        self.send(1, b"".join(sized(public.encrypt(part, PKCS1v15())) for part in (secret, token)))
        cipher = Cipher(algorithms.AES(secret), CFB8(secret))
        self._encrypt, self._decrypt = cipher.encryptor().update, cipher.decryptor().update

    def _on_success(self, _):
        self.write(self.frame(3) + self.frame(0, _settings(self.view_distance)))
        self._handlers = {
            2: self.on_kick,
            3: self._on_configured,
            4: lambda body: self.send(4, body),
            0x0E: lambda _: self.send(7, b"\0"),
        }

    def _on_configured(self, _):
        self.send(3)
        self._handlers = {
            number: getattr(self, f"on_{name}", None) for number, name in self.dialect.incoming.items()
        }

    def on_kick(self, body):
        raise ConnectionError(f"{self.name} was kicked: {body!r}")

    def on_login(self, _):
        self.send("settings", _settings(self.view_distance))

    def on_keep_alive(self, body):
        self.send("keep_alive", body)

    def on_ping(self, body):
        self.send("pong", body)

    def on_position(self, body):
        reader = Reader(body)
        self.write(self.frame(0, varint(reader.varint())) + self.frame("loaded"))
        self.position = reader.unpack("ddd")
        self._nudge()

    def _nudge(self):
        """The peer sends the last of its chunks only to a client that reports standing."""
        self.send("ground", b"\1")
        if self.dialect is PEER and not self.joined:
            self.loop.later(TICK, self._nudge)

    def on_chunk(self, _):
        self.chunks += 1

    def on_batch(self, _):
        self.send("batch", pack("f", 64))

    def on_move(self, _):
        self.moves += 1
