import random
import struct

import pytest

from cardroom.api import Span
from cardroom.protocol.intents import Aim, Attack, Move, RunCommand, TickEnd
from cardroom.protocol.messages import AllBut, ChatLine, Kick, MapPatch, Shared, Teleport, Turn
from cardroom.protocol.wire.codec import codec_for
from tests.cardroom.net.raw_client import (
    PLAY_KEEP_ALIVE,
    PLAY_KICK,
    TICK_END,
    attack,
    chat_command,
    look,
    sized,
)

LINES = [ChatLine((Span(f"line {number} " * number**3),)) for number in range(1, 6)]


@pytest.fixture
def ann(server):
    client = server.join()
    server.door.calls.clear()
    return client


def reads(server, client, *reads):
    """Make each list of packets one read, and return the intents that reached the room."""
    server.door.intents.clear()
    for packets in reads:
        client.send(*packets)
        server.settle()
    return server.door.intents


def packets_of(protocol, messages):
    return [(packet[0], packet[1:]) for message in messages for packet in codec_for(protocol).encode(message)]


def test_a_read_is_flushed_once(server, ann):
    assert reads(server, ann, [chat_command("a"), chat_command("b")]) == [RunCommand("a"), RunCommand("b")]
    assert server.door.calls == ["handle", "handle", "flush"]


@pytest.mark.parametrize(
    "tick", [[[look(5), TICK_END]], [[look(5)], [TICK_END]]], ids=["one read", "two reads"]
)
def test_a_still_player_does_not_disturb_the_room(server, ann, tick):
    assert reads(server, ann, *tick * 5) == [Aim(5, 0)]
    assert server.door.calls == ["handle", "flush"]


def test_looking_away_and_back_is_news(server, ann):
    ticks = [[look(yaw), TICK_END] for yaw in (5, 5, 5, 6, 5)]
    assert reads(server, ann, *ticks) == [Aim(5, 0), Aim(6, 0), Aim(5, 0)]


def test_an_attack_is_followed_by_its_look_or_two_tick_ends(server, ann):
    still = [look(5), TICK_END]
    reads(server, ann, still, still, [TICK_END])
    assert reads(server, ann, [attack(9)], still, still, still) == [Attack(9), Aim(5, 0)]
    assert reads(server, ann, [attack(9)], [TICK_END], still, still) == [Attack(9), TickEnd(), Aim(5, 0)]
    assert reads(server, ann, [attack(9)], *[[TICK_END]] * 3) == [Attack(9), TickEnd(), TickEnd()]


@pytest.mark.parametrize("message", [Turn(90, 0), Teleport(1, 0, 0, 0, 90, 0)])
def test_the_old_look_is_news_after_we_turn_the_player(server, ann, message):
    reads(server, ann, [look(5)], [look(5)])
    server.door.clients["Ann"].deliver([message])
    assert reads(server, ann, [look(5)], [look(5)]) == [Aim(5, 0)]


def test_the_old_look_is_news_after_a_move_that_turned(server, ann):
    move = b"\x1f" + struct.pack(">dddffB", 1, 2, 3, 90, 0, 1)
    reads(server, ann, [look(5)], [look(5)])
    assert reads(server, ann, [move], [look(5)]) == [Move(1, 2, 3, True, 90, 0), Aim(5, 0)]


def test_the_rest_of_a_frame_is_not_mistaken_for_a_repeat(server, ann):
    reads(server, ann, [TICK_END], [TICK_END])
    repeat = ann.frames(TICK_END)
    stream = ann.frames(b"\x16" + sized("mod:data") + repeat)
    for part in stream.removesuffix(repeat), repeat:
        ann.send_bytes(part)
        server.settle()
    assert reads(server, ann, [chat_command("next")]) == [RunCommand("next")]


def test_where_reads_end_changes_nothing(server):
    rng = random.Random(1)
    packets = rng.choices(
        [look(1), look(2), TICK_END, attack(3), chat_command("c")], [20, 2, 20, 1, 1], k=400
    )
    expected = list(reads(server, server.join("Ann"), packets))
    client = server.join("Bo")
    server.door.intents.clear()
    stream = client.frames(*packets)
    while stream:
        cut = rng.choice([1, 3, 3, 12, 12, 15, 15, 15])
        client.send_bytes(stream[:cut])
        stream = stream[cut:]
        server.settle()
    assert server.door.intents == expected


@pytest.mark.parametrize("protocol", [774, 777])
def test_shared_messages_arrive_as_separate_ones_would(server, protocol):
    client = server.join(protocol=protocol)
    shared = Shared(LINES)
    server.door.clients["Ann"].deliver([LINES[4], shared, *(AllBut(shared, skip) for skip in (0, 2, 4))])
    expected = packets_of(protocol, [LINES[4], *LINES, *LINES[1:], *LINES[:2], *LINES[3:], *LINES[:4]])
    assert [client.read() for _ in expected] == expected


def test_shared_messages_are_encoded_once_for_each_version(server):
    clients = [
        server.join(name, protocol=protocol) for name, protocol in [("A", 774), ("B", 777), ("C", 774)]
    ]
    shared = Shared(LINES)
    server.door.clients["A"].deliver([shared])
    server.door.clients["B"].deliver([shared])
    shared.messages = []
    server.door.clients["C"].deliver([shared])
    for client in clients:
        assert [client.read() for _ in LINES] == packets_of(client.protocol, LINES)


def test_a_delivery_is_one_write(server, ann):
    connection, writes = server.door.clients["Ann"], []
    connection.send_buffer.write = writes.append
    connection.deliver([*LINES, Shared(LINES), Kick(())])
    assert len(writes) == 1


def test_a_kick_is_last_and_the_room_hears_of_it_later(server, ann):
    connection = server.door.clients["Ann"]
    connection.deliver([LINES[0], Kick((Span("Out"),)), LINES[1]])
    connection.deliver([LINES[2]])
    assert server.door.calls == []
    assert reads(server, ann, [chat_command("too late")]) == []
    assert server.door.calls == ["leave", "flush"]
    assert [ann.read()] == packets_of(775, LINES[:1])
    assert b"Out" in ann.expect(PLAY_KICK)
    assert ann.rest() == b""


def test_packets_after_a_kick_in_the_same_read_are_dropped(server, ann):
    server.door.handle = lambda client, intent: (
        server.door.intents.append(intent),
        client.deliver([Kick(())]),
    )
    assert reads(server, ann, [chat_command("a"), chat_command("b")]) == [RunCommand("a")]


@pytest.mark.parametrize("last", [LINES[0], Kick((Span("Out"),))])
def test_a_client_that_falls_behind_gets_everything_in_order(server, ann, last):
    connection = server.door.clients["Ann"]
    server.narrow(connection)
    rng = random.Random(2)
    patches = [MapPatch(number, 0, 0, 128, 128, rng.randbytes(128 * 128)) for number in range(40)]
    for message in [*patches, last]:
        connection.deliver([message])
        server.settle()
    assert connection.send_buffer.backlog or connection.closed
    expected = packets_of(775, [*patches, last])
    assert [ann.read() for _ in expected] == expected
    if not connection.closed:
        server.settle()
        connection.deliver([LINES[1]])
        assert [ann.read()] == packets_of(775, [LINES[1]])


def test_keep_alives_keep_a_client_that_answers(server, ann):
    for _ in range(5):
        server.pass_seconds(10)
        ann.send(b"\x1c" + ann.expect(PLAY_KEEP_ALIVE))
    server.settle()
    assert server.door.calls == []


def test_a_slow_answer_to_a_keep_alive_is_passed_on_once_as_latency(server, ann):
    for waited, delay in (0, 2), (2, 3), (3, 0):
        server.pass_seconds(10 - waited)
        keep_alive = ann.expect(PLAY_KEEP_ALIVE)
        server.pass_seconds(delay)
        ann.send(b"\x1c" + keep_alive)
        server.settle()
    assert [intent.milliseconds // 1000 for intent in server.door.intents] == [2, 0]


def test_other_packets_do_not_stand_in_for_a_keep_alive(server, ann):
    for _ in range(39):
        ann.send(look(5), TICK_END)
        server.pass_seconds(1)
    assert server.door.playing == ["Ann"]
    server.pass_seconds(1)
    assert b"stopped answering" in ann.skip_to(PLAY_KICK)


@pytest.mark.parametrize(
    "answers", [lambda right: [b"\xff" * 8], lambda right: [right, right]], ids=["wrong", "twice"]
)
def test_a_keep_alive_must_answer_ours(server, ann, answers):
    server.pass_seconds(10)
    reads(server, ann, *([b"\x1c" + answer] for answer in answers(ann.expect(PLAY_KEEP_ALIVE))))
    assert b"cannot read" in ann.expect(PLAY_KICK)


def test_a_malformed_packet_ends_one_connection_with_one_line(server, ann, caplog):
    bo = server.join("Bo")
    reads(server, ann, [chat_command("first"), look(5)[:-1], look(5)[:-2]], [b"\x7f"])
    ann.close()
    assert reads(server, bo, [chat_command("still here")]) == [RunCommand("still here")]
    assert server.door.playing == ["Bo"]
    assert len(caplog.messages) == 1


def test_our_own_fault_in_a_handler_has_a_traceback(server, ann, tracebacks):
    server.door.handle = lambda client, intent: 1 / 0
    ann.send(chat_command("a"))
    assert b"went wrong" in ann.expect(PLAY_KICK)
    assert [type(error) for error in tracebacks()] == [ZeroDivisionError]


def test_a_message_that_cannot_be_encoded_does_not_raise_into_the_room(server, ann, tracebacks):
    server.door.clients["Ann"].deliver([Turn("north", 0)])
    assert b"went wrong" in ann.expect(PLAY_KICK)
    assert len(tracebacks()) == 1
