"""Frames on a blocking socket: lengths, compression, encryption and the recording."""

import socket
import zlib
from contextlib import suppress
from typing import NamedTuple

from .codec import Reader, sized, varint
from .errors import Rejected, demand

LARGEST_PACKET = 8 * 1024 * 1024


class Packet(NamedTuple):
    to_client: bool
    phase: str
    name: str
    id: int
    body: bytes

    @property
    def data(self):
        return varint(self.id) + self.body


class Connection:
    def __init__(self, address, ids, *, record, timeout):
        self.socket = socket.create_connection(address, timeout)
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.phase = "handshake"
        self.threshold = -1
        self.sent = 0  # packets
        self.recording = [] if record else None
        self._ids = ids
        self._received = bytearray()
        self._unsent = bytearray()
        self._encrypt = self._decrypt = bytes

    def encrypt(self, secret):
        from cryptography.hazmat.decrepit.ciphers.modes import CFB8
        from cryptography.hazmat.primitives.ciphers import Cipher, algorithms

        self.flush()
        cipher = Cipher(algorithms.AES(secret), CFB8(secret))
        self._encrypt, self._decrypt = cipher.encryptor().update, cipher.decryptor().update

    def send(self, name, *fields):
        """Queues a packet until the next `flush`."""
        packet = Packet(False, self.phase, name, self._ids.outgoing[self.phase][name], b"".join(fields))
        self._record(packet)
        data = packet.data
        if self.threshold >= 0:
            data = b"\0" + data if len(data) < self.threshold else varint(len(data)) + zlib.compress(data)
        self._unsent += sized(data)
        self.sent += 1

    def flush(self):
        data, self._unsent = self._unsent, bytearray()
        if data:
            with suppress(ConnectionError):  # reading finds the end, after any reason that came first
                self.socket.sendall(self._encrypt(data))

    def fill(self):
        """Reads from the socket once. False when the server has closed it."""
        try:
            data = self.socket.recv(1 << 18)
        except ConnectionError:
            return False
        self._received += self._decrypt(data)
        return bool(data)

    def packets(self):
        """Each whole packet so far. Lazy, because one packet may change how the next is read."""
        while (frame := self._frame()) is not None:
            reader = Reader(self._inflate(frame) if self.threshold >= 0 else frame)
            number = reader.varint()
            name = self._ids.incoming[self.phase].get(number, "unknown")
            packet = Packet(True, self.phase, name, number, reader.rest())
            self._record(packet)
            yield packet

    def _record(self, packet):
        if self.recording is not None:
            self.recording.append(packet)

    def _frame(self):
        head = self._received[:3]
        if all(byte & 0x80 for byte in head):
            demand(len(head) < 3, "a frame's length takes more than three bytes")
            return None
        reader = Reader(head)
        end = reader.varint() + reader.at
        if end > len(self._received):
            return None
        frame = bytes(self._received[reader.at : end])
        del self._received[:end]
        return frame

    def _inflate(self, frame):
        """Proxies hold a server to its threshold in both directions, so this does too."""
        reader = Reader(frame)
        size, data = reader.varint(), reader.rest()
        if size == 0:
            demand(len(data) < self.threshold, f"a packet of {len(data)} bytes is not compressed")
            return data
        reader.within(size, self.threshold, LARGEST_PACKET, "inflated size")
        try:
            data = zlib.decompress(data, bufsize=size)
        except zlib.error as error:
            raise Rejected(f"a packet does not inflate: {error}") from None
        demand(len(data) == size, f"a packet claims {size} bytes and inflates to {len(data)}")
        return data
