import random
import sys
import zlib

import pytest

from cardroom.net import limits
from cardroom.net.pending_logins import source_of
from cardroom.protocol.messages import MapPatch, Shared
from tests.cardroom.net import raw_client as raw
from tests.cardroom.net.rig import said

other_addresses = pytest.mark.skipif(sys.platform != "linux", reason="needs all of 127/8 on loopback")


def reach(rig, phase):
    if phase == "play":
        return rig.join()
    if phase == "configuration":
        rig.door.held = []
        return rig.logged_in().configure()
    client = rig.connect()
    if phase != "handshake":
        client.send(raw.handshake(raw.STATUS if phase == "status" else raw.LOGIN))
    return client


def plugin_message(size):
    return (b"\x16" + raw.sized("mod:data")).ljust(size, b"\0")


@pytest.mark.parametrize(("phase", "limit"), limits.FRAME_BYTES.items())
def test_a_frame_over_the_limit_is_refused_by_its_length(server, caplog, phase, limit):
    client = reach(server, phase)
    client.send_bytes(raw.varint(limit + 1))
    client.rest()
    (line,) = caplog.messages
    assert f"in {phase}: malformed: a frame of {limit + 1} bytes" in line


def test_the_largest_plugin_message_is_accepted(server):
    client = server.join()
    packet = plugin_message(32_767)
    client.send_bytes(raw.sized(raw.varint(len(packet)) + zlib.compress(packet)))
    client.send(packet, raw.chat_command("after"))
    server.until(lambda: server.door.intents)


@pytest.mark.parametrize("phase", ["handshake", "status", "login"])
def test_each_phase_has_a_time_limit_that_dripping_does_not_extend(server, phase):
    client = reach(server, phase)
    client.send_bytes(b"\x10")
    for second in range(limits.PHASE_SECONDS[phase]):
        client.send_bytes(b"\0" * (second % 3 == 1))
        server.pass_seconds(1)
    assert client.is_open()
    server.pass_seconds(1)
    assert not client.is_open()


def test_configuration_is_kept_alive_up_to_its_limit(server):
    client = reach(server, "configuration")
    for _ in range(limits.PHASE_SECONDS["configuration"] // 10):
        server.pass_seconds(10)
        client.send(b"\4" + client.expect(raw.CONFIGURATION_KEEP_ALIVE))
    server.pass_seconds(1)
    assert said("join.too_slow").encode() in client.expect(raw.CONFIGURATION_KICK)


def test_the_stated_rate_is_allowed_for_ever_and_a_burst_once(server):
    client = server.join()
    server.pass_seconds(1)
    client.send(*[raw.TICK_END] * limits.PACKET_BURST)
    for _ in range(8):
        server.pass_seconds(1)
        client.send(*[raw.TICK_END] * limits.PACKETS_PER_SECOND)
    server.settle()
    assert client.is_open()
    client.send(raw.TICK_END)
    assert said("join.too_fast").encode() in client.expect(raw.PLAY_KICK)


def test_repeated_reads_count_though_they_are_not_parsed(server):
    client = server.join()
    for _ in range(limits.PACKET_BURST // 20 + 1):
        client.send(*[raw.TICK_END] * 20)
        server.settle()
    assert said("join.too_fast").encode() in client.expect(raw.PLAY_KICK)


def test_dripping_a_frame_counts_against_the_rate(server):
    client = server.join()
    client.send_bytes(raw.varint(30_000))
    for _ in range(limits.PACKET_BURST):
        client.send_bytes(b"\0")
        server.reactor.iterate(0)
    assert said("join.too_fast").encode() in client.expect(raw.PLAY_KICK)


def test_a_client_that_floods_after_its_kick_is_no_longer_read(server):
    client = server.join()
    client.send(*[raw.TICK_END] * (limits.PACKET_BURST + 1))
    client.expect(raw.PLAY_KICK)
    client.send(raw.TICK_END)
    server.settle()
    assert server.door.clients["Ann"].transport not in server.reactor.getReaders()


def test_large_packets_count_by_their_inflated_size(server):
    client = server.join()
    packet = plugin_message(32_000)
    client.send_bytes(raw.sized(raw.varint(len(packet)) + zlib.compress(packet)) * 100)
    assert said("join.too_fast").encode() in client.expect(raw.PLAY_KICK)


def test_a_client_that_never_reads_is_dropped(server, caplog):
    server.join()
    connection = server.door.clients["Ann"]
    server.narrow(connection)
    patch = Shared([MapPatch(1, 0, 0, 128, 128, random.Random(1).randbytes(16 * limits.KIB))])
    server.door.calls.clear()
    for _ in range(2 * limits.UNSENT_BYTES // (16 * limits.KIB)):
        connection.deliver([patch])
    assert server.door.calls == []
    server.settle()
    assert server.door.calls == ["leave", "flush"]
    (line,) = caplog.messages
    assert "waiting to be read" in line


def test_a_closed_connection_is_not_kept_for_a_client_that_stays(server):
    client = server.connect(protocol=47).start_login("Ann")
    client.refusal()
    listening = len(server.reactor.getReaders()) - 1
    server.pass_seconds(limits.CLOSING_SECONDS + 1)
    assert len(server.reactor.getReaders()) == listening


def test_waves_of_fifty_join_from_one_address_past_the_limit_on_strangers(server):
    server.listener.pending_logins.limit = 50
    for wave in range(4):
        clients = [server.connect().start_login(f"P{wave}_{number}") for number in range(50)]
        for step in raw.RawClient.profile, raw.RawClient.configure, raw.RawClient.finish:
            for client in clients:
                step(client)
    server.until(lambda: len(server.door.playing) == 200)


def test_idle_sockets_give_way_to_a_player_from_the_same_address(rig):
    server, limit = rig.start(max_players=2), limits.PENDING_LOGINS + 2
    ann = server.logged_in()
    idle = [server.connect() for _ in range(limit + 20)]
    server.join("Bo")
    ann.configure().finish()
    server.until(lambda: server.door.playing == ["Bo", "Ann"])
    assert [client.is_open() for client in idle] == [False] * 22 + [True] * (limit - 2)


@other_addresses
def test_a_crowd_from_one_address_cannot_push_out_another_address(server):
    server.listener.pending_logins.limit = 10
    ann = server.connect()
    crowd = [server.logged_in(f"Bot{number}", source="127.0.0.2") for number in range(20)]
    assert crowd[0].refusal() == said("join.crowded")
    assert ann.start_login("Ann").profile()[1] == "Ann"


def test_a_client_counts_as_a_stranger_until_the_room_lets_it_in(server):
    server.listener.pending_logins.limit = 2
    stalling = server.logged_in("Ann")
    stalling.send(b"\3")
    server.logged_in("Bo")
    server.logged_in("Cy")
    assert said("join.crowded").encode() in stalling.skip_to(raw.CONFIGURATION_KICK)


def test_strangers_cannot_flood_the_log(server, caplog):
    for _ in range(limits.FAILED_LOGIN_LINES_PER_MINUTE + 5):
        client = server.connect()
        client.send_bytes(b"\0")
        client.rest()
        client.close()
    assert len(caplog.messages) == limits.FAILED_LOGIN_LINES_PER_MINUTE
    server.pass_seconds(60)
    assert caplog.messages[-1].startswith("5 more connections failed")
    server.connect(protocol=47).start_login("Ann").refusal()
    assert "protocol 47" in caplog.messages[-1]


def test_an_ipv6_customer_is_one_source():
    assert source_of("2001:db8::1") == source_of("2001:db8::ffff:2") != source_of("2001:db8:0:1::1")
    assert source_of("::ffff:192.0.2.1") == source_of("192.0.2.1") != source_of("::ffff:192.0.2.2")
    assert source_of("fe80::1%eth0") == source_of("fe80::2")


def test_there_are_enough_files_for_every_player_and_stranger(rig):
    resource = pytest.importorskip("resource")
    before = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (256, before[1]))
    try:
        rig.start(max_players=100)
        assert resource.getrlimit(resource.RLIMIT_NOFILE)[0] > 100 + limits.PENDING_LOGINS
    finally:
        resource.setrlimit(resource.RLIMIT_NOFILE, before)


def test_one_players_burst_does_not_hold_up_another(server):
    ann, bo = server.join("Ann"), server.join("Bo")
    ann.send(*[raw.chat_command("help")] * 2000)
    bo.send(raw.chat_command("list"))
    server.until(lambda: len(server.door.intents) == 2001)
    assert [intent.line for intent in server.door.intents].index("list") < 200
