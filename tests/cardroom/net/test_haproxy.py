"""The headers are built here from HAProxy's specification of the PROXY protocol."""

import struct
from ipaddress import ip_address

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardroom.api.settings import Proxy
from cardroom.protocol.wire.haproxy import read_header
from cardroom.protocol.wire.primitives import Malformed
from tests.cardroom.net import proxy
from tests.cardroom.net.raw_client import LOGIN, handshake, login_start, sized

SIGNATURE = bytes.fromhex("0d0a0d0a000d0a515549540a")
JOIN = sized(handshake(LOGIN)) + sized(login_start("Ann"))


def binary(source, extras=b"", command=0x21):
    address = ip_address(source)
    body = address.packed + bytes(len(address.packed)) + struct.pack(">HH", 50000, 25565) + extras
    return SIGNATURE + struct.pack(">BBH", command, 0x11 if address.version == 4 else 0x21, len(body)) + body


HEADERS = [
    (b"PROXY TCP4 192.0.2.7 127.0.0.1 50000 25565\r\n", "192.0.2.7"),
    (b"PROXY TCP6 2001:DB8:0::7 ::1 50000 25565\r\n", "2001:db8::7"),
    (b"PROXY UNKNOWN\r\n", "127.0.0.1"),
    (binary("192.0.2.7"), "192.0.2.7"),
    (binary("2001:db8::7", extras=b"\x04\x00\x03abc"), "2001:db8::7"),
    (binary("192.0.2.7", command=0x20), "127.0.0.1"),
    (SIGNATURE + b"\x21\0\0\0", "127.0.0.1"),
]


def refusal_logged(server, caplog, data, **options):
    server.connect(**options).socket.sendall(data)
    server.until(lambda: caplog.messages)
    assert all(connection.protocol.closed for connection in server.connections())
    (line,) = caplog.messages
    return line


@pytest.mark.parametrize("piece", [1, 999])
@pytest.mark.parametrize(("header", "address"), HEADERS)
def test_the_header_gives_the_players_address(rig, header, address, piece):
    client, data = rig.start(proxy=Proxy(protocol=True)).connect(), header + JOIN
    for start in range(0, len(data), piece):
        client.socket.sendall(data[start : start + piece])
        rig.turn()
    assert client.profile()[1] == "Ann"
    (connection,) = (transport.protocol for transport in rig.connections())
    assert connection.address == address
    assert connection.source == ("2001:db8::/64" if ":" in address else address)


def test_it_may_stand_between_a_proxy_and_the_room(rig):
    client = rig.start(proxy=Proxy("velocity", protocol=True), secret=b"secret").connect()
    client.socket.sendall(binary("198.51.100.1"))
    proxy.through_velocity(client, b"secret", "069a79f4-44e9-4726-a5be-fca90e38aaf5", "Ann").profile()
    assert [transport.protocol.address for transport in rig.connections()] == [proxy.ADDRESS]


@pytest.mark.parametrize("header", [HEADERS[0][0], HEADERS[3][0]])
def test_when_it_is_off_the_log_names_the_setting(server, caplog, header):
    assert "set proxy.protocol: true" in refusal_logged(server, caplog, header + JOIN)


@pytest.mark.parametrize("data", [HEADERS[0][0] + JOIN, JOIN])
def test_only_trusted_addresses_may_connect(rig, caplog, data):
    line = refusal_logged(rig.start(proxy=Proxy(protocol=True, trusted=("10.0.0.0/8",))), caplog, data)
    assert "at 127.0.0.1" in line and "not in proxy.trusted" in line


@pytest.mark.parametrize(
    "header",
    [
        b"",
        b"PROXY TCP4 999.0.2.7 127.0.0.1 50000 25565\r\n",
        b"PROXY TCP4 192.0.2.7\nforged 127.0.0.1 50000 25565\r\n",
        b"PROXY " + b"x" * 200,
        binary("192.0.2.7", command=0x11),
        SIGNATURE + b"\x21\x11\0\4abcd",
        SIGNATURE + b"\x21\x11\xff\xff",
    ],
)
def test_a_missing_or_broken_header_is_refused(rig, caplog, header):
    line = refusal_logged(rig.start(proxy=Proxy(protocol=True)), caplog, header + JOIN)
    assert "proxy.protocol is on" in line and "PROXY header" in line


def test_a_second_header_is_not_believed(rig, caplog):
    data = binary("192.0.2.7") + binary("198.51.100.1") + JOIN
    assert "at 192.0.2.7" in refusal_logged(rig.start(proxy=Proxy(protocol=True)), caplog, data)


@settings(derandomize=True, database=None, deadline=None, max_examples=400)
@given(st.sampled_from(HEADERS), st.integers(0, 60), st.integers(0, 5), st.binary(max_size=6))
def test_any_edit_of_a_header_is_read_awaited_or_refused(sample, start, length, insertion):
    data = sample[0][:start] + insertion + sample[0][start + length :]
    try:
        header = read_header(data)
    except Malformed:
        return
    assert header is None or (header.size <= len(data) and ip_address(header.address or "::1"))
