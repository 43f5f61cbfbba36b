"""Each scenario runs against stock quarry, where it must show its fault, and against us, where it must not.

Those of the account check are in test_quarry_accounts.py.
"""

import ast
import logging
import tracemalloc
import zlib
from pathlib import Path

import pytest
from quarry.net import crypto

import cardroom
from cardroom.net.base_connection import Cipher
from tests.cardroom.net import raw_client as raw
from tests.cardroom.net.sides import Ours, Stock
from tests.room.harness import Room


@pytest.fixture(params=[Stock, Ours])
def side(request, rig, mock, monkeypatch):
    return request.param(rig, mock, monkeypatch).start(online_mode=False)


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


def test_a_drop_in_configuration_keeps_its_slot(side):
    client = side.connect().start_login("Ann")
    client.profile()
    if side.faulty:
        (connection,) = side.factory.players
        connection.protocol_mode = "configuration"  # as any subclass for today's clients must
    else:
        client.configure()
        side.rig.until(lambda: side.rig.door.clients)
    client.close()
    side.rig.settle()
    kept = side.factory.players if side.faulty else "leave" not in side.rig.door.calls
    assert bool(kept) == side.faulty


@pytest.mark.parametrize("kind", [Stock, Ours])
def test_the_same_player_is_let_in_twice(kind, rig, mock, monkeypatch):
    room = Room()  # on our side it is the room that knows who is in
    rig.door = room.door
    side = kind(rig, mock, monkeypatch).start(online_mode=False)
    first, second = (side.connect().start_login("Ann") for _ in range(2))
    for client in first, second:
        client.profile()
        if not side.faulty:
            client.configure()
        rig.settle()
        room.settle()
    assert (side.keeps(first, b""), side.keeps(second, b"")) == (side.faulty, True)


def test_any_packet_resets_the_idle_timer(side):
    client, _ = side.join()
    confirm_teleport = client.frames(b"\0\1")
    for _ in range(60):
        side.keeps(client, confirm_teleport)
        side.rig.pass_seconds(1)
    assert client.is_open() == side.faulty


def test_silence_alone_does_end_a_connection(side):
    """So the timer that the last test keeps resetting does run."""
    client, _ = side.join()
    side.rig.pass_seconds(60)
    assert not client.is_open()


def test_a_keep_alive_is_not_checked(side):
    client, connection = side.join()
    if side.faulty:
        assert connection.get_packet_name(side.keep_alive[0]) == "keep_alive"
    assert side.keeps(client, client.frames(side.keep_alive + b"not ours")) == side.faulty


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
        return len(side.rig.reactor.getDelayedCalls())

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


def test_deep_nbt_from_a_client_is_skipped(server):
    deep = b"\x0a\0\0" * 10_000 + bytes(10_001)
    custom_click = b"\x44" + raw.sized("a:b") + raw.sized(b"\x0a" + deep)
    server.join().send(custom_click, raw.chat_command("after"))
    server.until(lambda: server.door.intents)


def test_the_broken_nbt_chunk_and_buffer_modules_are_not_used():
    imported = {
        f"{getattr(node, 'module', '')}.{alias.name}".lstrip(".")
        for path in Path(cardroom.__file__).parent.rglob("*.py")
        for node in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(node, ast.Import | ast.ImportFrom)
        for alias in node.names
    }
    assert {name for name in imported if name.startswith("quarry.types")} == {"quarry.types.uuid.UUID"}
