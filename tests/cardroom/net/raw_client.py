"""A blocking client that goes through the join one packet at a time. It shares no code with the server."""

import hashlib
import json
import os
import select
import socket
import struct
import time
import uuid
import zlib

from cryptography.hazmat.decrepit.ciphers.modes import CFB8
from cryptography.hazmat.primitives.asymmetric.padding import PKCS1v15
from cryptography.hazmat.primitives.ciphers import Cipher, algorithms
from cryptography.hazmat.primitives.serialization import load_der_public_key

PATIENCE = 20  # seconds; only a failing test waits this long
STATUS, LOGIN, TRANSFER = 1, 2, 3
DISCONNECT, ENCRYPTION_REQUEST, SUCCESS, COMPRESSION, PLUGIN_REQUEST = range(5)
CONFIGURATION_KICK, FINISH, CONFIGURATION_KEEP_ALIVE, REGISTRY = 2, 3, 4, 7
# Play ids of protocol 775, which is the default.
PLAY_KICK, PLAY_KEEP_ALIVE = 0x20, 0x2C
TICK_END = b"\x0d"


def varint(value):
    value &= 0xFFFFFFFF
    return bytes([value]) if value < 128 else bytes([value & 127 | 128]) + varint(value >> 7)


def sized(data):
    data = data.encode() if isinstance(data, str) else data
    return varint(len(data)) + data


def take_varint(data):
    """A VarInt and what follows it. IndexError if it is cut short."""
    if data[0] < 128:
        return data[0], data[1:]
    high, rest = take_varint(data[1:])
    return data[0] & 127 | high << 7, rest


def take_sized(data):
    size, rest = take_varint(data)
    if len(rest) < size:
        raise IndexError
    return rest[:size], rest[size:]


def handshake(intent, protocol=775, host="localhost"):
    return b"\0" + varint(protocol) + sized(host) + struct.pack(">H", 25565) + varint(intent)


def login_start(name):
    return b"\0" + sized(name) + bytes(16)


def look(yaw, pitch=0.0):
    return b"\x20" + struct.pack(">ffB", yaw, pitch, 1)


def attack(entity):
    return b"\x01" + varint(entity)


def chat_command(line):
    return b"\x07" + sized(line)


def preferences(locale):
    return b"\0" + sized(locale) + bytes([8, 0, 1, 0x7F, 1, 0, 1, 0])


def server_hash(*parts):
    """SHA-1 as a signed number, as Java's BigInteger prints it."""
    return f"{int.from_bytes(hashlib.sha1(b''.join(parts)).digest(), signed=True):x}"


class Closed(Exception):
    pass


class RawClient:
    """`wait` is called while there is nothing to read. A server in this thread takes its turn there."""

    def __init__(self, port, protocol=775, wait=lambda: time.sleep(0.002), source="127.0.0.1"):
        self.socket = socket.create_connection(("127.0.0.1", port), PATIENCE, (source, 0))
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.socket.setblocking(False)
        self.protocol = protocol
        self.wait = wait
        self.compressed = False
        self.encrypt = self.decrypt = bytes
        self.unread = b""
        self.received = bytearray()  # everything, decrypted

    def close(self):
        self.socket.close()

    def frames(self, *packets):
        return b"".join(sized(b"\0" + packet if self.compressed else packet) for packet in packets)

    def send(self, *packets):
        self.send_bytes(self.frames(*packets))

    def send_bytes(self, data):
        data = self.encrypt(data)
        while data:
            data = data[self._patiently(self.socket.send, data) :]

    def _patiently(self, call, argument):
        deadline = time.monotonic() + PATIENCE
        while time.monotonic() < deadline:
            try:
                return call(argument)
            except BlockingIOError:
                self.wait()
            except ConnectionError:
                raise Closed from None
        raise TimeoutError("the server neither answered nor closed")

    def _fill(self):
        data = self._patiently(self.socket.recv, 1 << 16)
        if not data:
            raise Closed
        data = self.decrypt(data)
        self.unread += data
        self.received += data

    def read(self):
        """The next packet's id and body."""
        while True:
            try:
                frame, self.unread = take_sized(self.unread)
                break
            except IndexError:
                self._fill()
        if self.compressed:
            size, frame = take_varint(frame)
            frame = zlib.decompress(frame) if size else frame
            assert size == (len(frame) if len(frame) >= 256 else 0)
        return take_varint(frame)

    def expect(self, wanted):
        found, body = self.read()
        assert found == wanted, (found, body[:200])
        return body

    def skip_to(self, wanted):
        while (packet := self.read())[0] != wanted:
            pass
        return packet[1]

    def rest(self):
        """All the bytes up to the end of the connection."""
        try:
            while True:
                self._fill()
        except Closed:
            rest, self.unread = self.unread, b""
            return rest

    def is_open(self):
        """Take what has already arrived, and say whether the end of the connection was among it."""
        try:
            while select.select([self.socket], [], [], 0)[0]:
                self._fill()
        except Closed:
            return False
        return True

    def status(self):
        self.send(handshake(STATUS, self.protocol), b"\0")
        return json.loads(take_sized(self.expect(0))[0])

    def start_login(self, name, host="localhost", intent=LOGIN):
        self.send(handshake(intent, self.protocol, host), login_start(name))
        return self

    def answer_encryption(self, announce=lambda server_hash: None, token=None, secret=None):
        """`announce` stands for the game's own call to the account service."""
        server_id, rest = take_sized(self.expect(ENCRYPTION_REQUEST))
        public_key, rest = take_sized(rest)
        asked, authenticate = take_sized(rest)
        assert authenticate == (b"\1" if self.protocol >= 766 else b"")
        unsigned = b"\1" if self.protocol in (759, 760) else b""  # only stock quarry speaks these
        key = os.urandom(16)
        announce(server_hash(server_id, key, public_key))
        seal = load_der_public_key(public_key).encrypt
        sealed = (sized(seal(part, PKCS1v15())) for part in (secret or key, token or asked))
        self.send(b"\1" + unsigned.join(sealed))
        cipher = Cipher(algorithms.AES(key), CFB8(key))
        self.encrypt, self.decrypt = cipher.encryptor().update, cipher.decryptor().update
        return self

    def refusal(self):
        """The text of a login's disconnect, which must be the last thing sent."""
        reason = json.loads(take_sized(self.expect(DISCONNECT))[0])
        assert self.rest() == b""
        return "".join(span["text"] for span in [reason, *reason.get("extra", [])])

    def profile(self):
        """Read up to login success: the UUID, the name and the properties."""
        assert take_varint(self.expect(COMPRESSION)) == (256, b"")
        self.compressed = True
        body = self.expect(SUCCESS)
        name, rest = take_sized(body[16:])
        count, rest = take_varint(rest)
        properties = []
        for _ in range(count):
            key, rest = take_sized(rest)
            value, rest = take_sized(rest)
            signature, rest = take_sized(rest[1:]) if rest[0] else (None, rest[1:])
            properties.append((key.decode(), value.decode(), signature and signature.decode()))
        assert len(rest) == (16 if self.protocol >= 776 else 0)
        return str(uuid.UUID(bytes=body[:16])), name.decode(), properties

    def configure(self, locale="en_us"):
        """Acknowledge the login, and claim the packs that are offered."""
        self.send(b"\3", preferences(locale))
        self.send(b"\7" + self.skip_to(0x0F if self.protocol >= 777 else 0x0E))
        return self

    def finish(self):
        self.skip_to(FINISH)
        self.send(b"\3")
        return self
