"""Each scenario runs against stock quarry, where it must show its fault, and against us, where it must not.

quarry's account check cannot be pointed at a mock, so its faults are tested on our side only, in
test_accounts.py. Keep-alives are in test_play.py.
"""

import ast
import logging
import tracemalloc
import zlib
from contextlib import suppress
from pathlib import Path

import pytest
from quarry.net import crypto
from quarry.net.server import ServerFactory
from twisted.internet import reactor as global_reactor

import gofish_plugin
from gofish_plugin.host.net.link import Cipher
from tests.net import raw_client as raw


class Ours:
    faulty = False
    protocol = 775

    def __init__(self, rig):
        self.rig = rig.start(max_players=20)

    def connect(self):
        return self.rig.connect(protocol=self.protocol)

    def join(self):
        return self.rig.join(), self.rig.door.clients["Ann"]

    def keeps(self, client, data):
        with suppress(raw.Closed):
            client.send_bytes(data)
        for _ in range(5):
            self.rig.settle()
        return client.is_open()


class Stock(Ours):
    faulty = True
    protocol = 760

    def __init__(self, rig):
        self.rig = rig
        self.factory = ServerFactory()
        self.factory.online_mode = False
        rig.port = rig.reactor.listenTCP(0, self.factory, interface="127.0.0.1").getHost().port

    def join(self):
        client = self.connect().start_login("Ann")
        client.profile()
        return client, next(iter(self.factory.players))


@pytest.fixture(params=[Stock, Ours])
def side(request, rig):
    return request.param(rig)


def test_unbounded_frames(side):
    assert side.keeps(side.connect(), raw.varint(2_000_000) + bytes(100_000)) == side.faulty


def test_unbounded_inflation(side):
    client, _ = side.join()
    bomb = raw.sized(raw.varint(300) + zlib.compress(bytes(8_000_000)))
    tracemalloc.start()
    side.keeps(client, bomb)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (peak > 1_000_000) == side.faulty


def test_no_rate_limit(side):
    client, _ = side.join()
    confirm_teleport = b"\0\1"
    assert side.keeps(client, client.frames(confirm_teleport) * 5000) == side.faulty


def test_any_number_of_status_replies(side):
    client = side.connect()
    side.keeps(client, client.frames(raw.handshake(raw.STATUS, side.protocol), *[b"\0"] * 50))
    assert client.received.count(b'"players"') == (50 if side.faulty else 1)


def test_no_bound_on_unsent_bytes(side):
    _, connection = side.join()
    side.rig.narrow(connection)
    write = connection.transport.write if side.faulty else connection.write
    for _ in range(8):
        write(bytes(1_000_000))
    side.rig.settle()
    assert bool(connection.transport.connected) == side.faulty


def test_closing_waits_on_unsent_bytes(side):
    _, connection = side.join()
    side.rig.narrow(connection)
    connection.transport.write(bytes(1_000_000))
    connection.close()
    side.rig.pass_seconds(3)
    assert bool(connection.transport.connected) == side.faulty


def test_bare_handshakes_fill_the_server(side):
    for _ in range(20):
        client = side.connect()
        side.keeps(client, client.frames(raw.handshake(raw.LOGIN, side.protocol)))
    assert (side.connect().start_login("Ann").read()[0] == raw.DISCONNECT) == side.faulty


@pytest.mark.parametrize("name", ["", "a\nb", "x" * 5000], ids=["empty", "newline", "long"])
def test_any_name_is_accepted(side, name):
    assert (side.connect().start_login(name).read()[0] == raw.COMPRESSION) == side.faulty


@pytest.mark.parametrize(
    "stream",
    [
        lambda protocol: raw.sized(raw.handshake(raw.TRANSFER, protocol)),
        lambda protocol: b"\xff" * 12,
        lambda protocol: raw.sized(raw.handshake(raw.LOGIN, protocol, host=b"\xff\xfe")),
        lambda protocol: raw.sized(b"\0" + raw.varint(protocol) + raw.varint(-3) + b"abc\0\0\2"),
    ],
    ids=["transfer", "bad VarInt", "bad UTF-8", "negative length"],
)
def test_tracebacks(side, tracebacks, stream):
    side.keeps(side.connect(), stream(side.protocol))
    assert bool(tracebacks()) == side.faulty


def test_the_legacy_ping_hangs(side):
    assert side.keeps(side.connect(), b"\xfe\x01\xfa") == side.faulty


def test_a_timer_for_each_connection(side):
    def timers():
        return len(global_reactor.getDelayedCalls() + side.rig.reactor.getDelayedCalls())

    before = timers()
    for _ in range(10):
        side.keeps(side.connect(), b"")
    assert timers() - before == (10 if side.faulty else 0)


def test_a_logger_for_each_address(side, monkeypatch):
    asked = []
    monkeypatch.setattr(
        logging.root.manager, "getLogger", lambda name: asked.append(name) or logging.Logger(name)
    )
    side.keeps(side.connect(), b"")
    assert any("127.0.0.1" in name for name in asked) == side.faulty


def test_cfb8_is_taken_from_its_new_place(monkeypatch):
    monkeypatch.setattr(crypto, "modes", object())
    with pytest.raises(AttributeError):
        crypto.Cipher().enable(bytes(16))
    cipher = Cipher()
    cipher.enable(bytes(16))
    assert cipher.encrypt(b"\0") == b"\x66"  # AES of a zero block under a zero key starts 66 e9 4b


def test_the_broken_nbt_chunk_and_buffer_modules_are_not_used():
    imported = {
        f"{getattr(node, 'module', '')}.{alias.name}".lstrip(".")
        for path in Path(gofish_plugin.__file__).parent.rglob("*.py")
        for node in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(node, ast.Import | ast.ImportFrom)
        for alias in node.names
    }
    assert {name for name in imported if name.startswith("quarry.types")} == {"quarry.types.uuid.UUID"}
