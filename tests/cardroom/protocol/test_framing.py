import zlib
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from quarry.types.buffer import Buffer

from cardroom.protocol.wire.framing import THRESHOLD, Splitter, compressed_frame, compressed_frames, openings
from cardroom.protocol.wire.primitives import Malformed, sized, varint

LIMIT = 20_000
seeded = settings(derandomize=True, deadline=None, database=None, max_examples=60)
edge_sizes = st.sampled_from([126, 127, 128, THRESHOLD - 1, THRESHOLD, THRESHOLD + 1])
packet_lists = st.lists(
    st.binary(min_size=1, max_size=20)
    | edge_sizes.flatmap(lambda size: st.binary(min_size=size, max_size=size)),
    max_size=4,
)


def split(*reads, compressed=True, limit=LIMIT):
    splitter = Splitter(limit)
    splitter.compressed = compressed
    return [packet for data in reads for packet in splitter.feed(data)]


def outcome(reads, compressed):
    splitter, found = Splitter(300), []
    splitter.compressed = compressed
    with suppress(Malformed):
        for data in reads:
            found.extend(splitter.feed(data))
        found.append(bytes(splitter.pending))
    return found


def byte_by_byte(stream):
    return [bytes([byte]) for byte in stream]


@seeded
@given(packet_lists, st.booleans())
def test_quarrys_frames_are_read_wherever_they_are_cut(packets, compressed):
    stream = b"".join(Buffer.pack_packet(packet, THRESHOLD if compressed else -1) for packet in packets)
    assert split(*byte_by_byte(stream), compressed=compressed) == packets
    for cut in range(len(stream) + 1):
        assert split(stream[:cut], stream[cut:], compressed=compressed) == packets


@seeded
@given(packet_lists)
def test_quarry_reads_our_frames(packets):
    stream = Buffer(compressed_frames(packets))
    assert [stream.unpack_packet(Buffer, THRESHOLD).read() for _ in packets] == packets
    assert len(stream) == 0
    assert list(openings(compressed_frames(packets))) == [packet[:5] for packet in packets]


@settings(seeded, max_examples=400)
@given(st.lists(st.binary(max_size=8) | st.binary(max_size=8).map(sized)).map(b"".join), st.booleans())
def test_any_bytes_give_packets_or_malformed_however_they_are_cut(stream, compressed):
    assert outcome(byte_by_byte(stream), compressed) == outcome([stream], compressed)


def test_compression_starts_at_the_threshold():
    assert compressed_frame(bytes(255)) == b"\x80\x02\0" + bytes(255)
    assert compressed_frame(bytes(256))[1:3] == varint(256)


def test_the_limit_itself_is_accepted_with_a_three_byte_length():
    packet = b"x" * LIMIT
    assert split(*byte_by_byte(sized(packet)), compressed=False) == [packet]
    assert split(compressed_frame(packet)) == [packet]


def test_a_padded_length_is_accepted():
    assert split(b"\x82\x80\x00\0x") == [b"x"]


def test_compression_may_start_between_two_packets_of_one_read():
    splitter = Splitter(LIMIT)
    packets = splitter.feed(b"\1a\2\0b")
    assert next(packets) == b"a"
    splitter.compressed = True
    assert list(packets) == [b"b"]


DEFLATED = zlib.compress(bytes(300))


@pytest.mark.parametrize(
    "stream",
    [
        pytest.param(b"\0", id="empty frame"),
        pytest.param(b"\1\0", id="empty packet"),
        pytest.param(b"\x80\x80\x80", id="length of four bytes"),
        pytest.param(varint(LIMIT + 1), id="length over the limit"),
        pytest.param(compressed_frame(bytes(LIMIT + 1)), id="inflated over the limit"),
        pytest.param(sized(varint(-1) + DEFLATED), id="negative claim"),
        pytest.param(sized(varint(299) + DEFLATED), id="claims less"),
        pytest.param(sized(varint(301) + DEFLATED), id="claims more"),
        pytest.param(sized(varint(300) + DEFLATED[:-1]), id="cut short"),
        pytest.param(sized(varint(300) + DEFLATED + b"x"), id="trailing byte"),
        pytest.param(sized(varint(300) + b"not zlib"), id="not zlib"),
    ],
)
def test_bad_frames(stream):
    with pytest.raises(Malformed):
        split(stream)
