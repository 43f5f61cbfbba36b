import base64
import socket
from concurrent.futures import ThreadPoolExecutor

import pytest
from mcstatus import JavaServer, LegacyServer

from cardroom.api import OwnerError
from cardroom.api.settings import Proxy
from cardroom.net import limits
from tests.cardroom.net.raw_client import PATIENCE, STATUS, handshake


def in_a_thread(rig, call):
    with ThreadPoolExecutor() as pool:
        answer = pool.submit(call)
        rig.until(answer.done)
    return answer.result()


def test_mcstatus_reads_the_status_and_pings(rig, caplog):
    rig.start(motd="Cod é chips", max_players=40, icon=b"\x89PNG")
    rig.door.playing = [f"P{number}" for number in range(14)]
    status = in_a_thread(rig, JavaServer("127.0.0.1", rig.port, PATIENCE).status)
    assert (status.players.online, status.players.max) == (14, 40)
    assert [player.name for player in status.players.sample] == rig.door.playing[:12]
    assert status.motd.to_plain() == "Cod é chips"
    assert status.icon == "data:image/png;base64," + base64.b64encode(b"\x89PNG").decode()
    assert in_a_thread(rig, JavaServer("127.0.0.1", rig.port, PATIENCE).ping) > 0
    assert caplog.messages == []


@pytest.mark.parametrize(
    ("theirs", "shown"), [(774, 774), (775, 775), (777, 777), (47, 777), (900, 777), (-1, -1)]
)
def test_the_list_marks_only_supported_versions_as_compatible(server, theirs, shown):
    assert server.connect(protocol=theirs).status()["version"] == {
        "name": "1.21.11 - 26.3",
        "protocol": shown,
    }


def test_a_ping_is_echoed_and_ends_the_connection(server):
    client = server.connect()
    client.send(handshake(STATUS), b"\x01ABCDEFGH")
    assert client.rest() == b"\x09\x01ABCDEFGH"


def test_mcstatus_reads_the_legacy_status(rig):
    rig.start(motd="Old friends", max_players=7)
    status = in_a_thread(rig, LegacyServer("127.0.0.1", rig.port, PATIENCE).status)
    assert (status.motd.to_plain(), status.players.online, status.players.max) == ("Old friends", 0, 7)


@pytest.mark.parametrize("ping", [b"\xfe", b"\xfe\x01"])
def test_the_oldest_pings_are_answered_within_a_second(server, ping):
    client = server.connect()
    client.send_bytes(ping)
    server.pass_seconds(1)
    assert client.rest()[3:].decode("utf-16-be").startswith("§1\0")


def test_a_handshake_that_starts_like_a_legacy_ping_is_a_handshake(server):
    client = server.connect()
    stream = client.frames(handshake(STATUS, host="h" * 246), b"\0")
    assert stream.startswith(b"\xfe\x01")
    for byte in stream:
        client.send_bytes(bytes([byte]))
        server.settle()
    assert b'"players"' in client.expect(0)


def test_a_port_in_use_is_one_line_for_the_owner(rig):
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(OwnerError, match="port is in use"):
        rig.start(port=taken.getsockname()[1])
    assert rig.reactor.getDelayedCalls() == []


@pytest.mark.parametrize("host", ["192.0.2.1", "é" * 300, "a\0b"])
def test_a_bad_address_is_one_line_for_the_owner(rig, host):
    with pytest.raises(OwnerError, match="not an address of this machine"):
        rig.start(host=host)


def test_an_icon_that_no_client_could_read_is_refused(rig):
    with pytest.raises(OwnerError, match="icon"):
        rig.start(icon=bytes(25_000))


@pytest.mark.parametrize("secret", [None, b""])
def test_a_proxy_mode_needs_a_secret(rig, secret):
    with pytest.raises(OwnerError, match="secret_file"):
        rig.start(proxy=Proxy(mode="velocity"), secret=secret)


def test_with_select_no_more_sockets_are_allowed_than_it_takes(rig):
    most = limits.SELECT_SOCKETS - 128
    with pytest.raises(OwnerError, match=f"{most} players at most"):
        rig.start(max_players=most + 1)
    assert rig.start(max_players=most).listener.pending_logins.limit == 64
