"""HAProxy's PROXY header, versions 1 and 2, in which a TCP relay names the client's address.

Twisted's own reader refuses a header that arrives in pieces, and the short form `PROXY UNKNOWN`.
"""

import re
from ipaddress import ip_address
from typing import NamedTuple

from cardroom.protocol.wire.primitives import Malformed

_V1, _V2 = b"PROXY ", b"\r\n\r\n\0\r\nQUIT\n"
_V1_LINE = re.compile(rb"PROXY (?:UNKNOWN(?: .*)?|TCP[46] ([0-9a-fA-F:.]+) [0-9a-fA-F:.]+ \d+ \d+)")
_V1_BYTES, _V2_BYTES = 107, 4096  # the most; the first is the specification's, the second is ours
_V2_FIXED_BYTES = 16
_V2_LOCAL, _V2_PROXY = 0x20, 0x21
_V2_ADDRESS_BYTES = {0x11: 4, 0x21: 16}  # TCP over IPv4, and over IPv6


class Header(NamedTuple):
    address: str | None  # None when the relay speaks for itself, as in a health check
    size: int


def looks_like_header(data: bytes) -> bool:
    """Whether a connection's first bytes are a header's. A handshake's second byte rules one out."""
    return data[:2] in (_V1[:2], _V2[:2])


def read_header(data: bytes) -> Header | None:
    """The header at the start of `data`, or None until all of it has arrived."""
    if _V1.startswith(data[: len(_V1)]):
        return _read_text(data)
    if _V2.startswith(data[: len(_V2)]):
        return _read_binary(data)
    raise Malformed("it sent no PROXY header")


def _read_text(data: bytes) -> Header | None:
    line, end, _ = data[:_V1_BYTES].partition(b"\r\n")
    if not end and len(data) < _V1_BYTES:
        return None
    if not end or not (found := _V1_LINE.fullmatch(line)):
        raise Malformed("its PROXY header cannot be read")
    try:
        return Header(str(ip_address(found[1].decode())) if found[1] else None, len(line) + len(end))
    except ValueError:
        raise Malformed("its PROXY header has an invalid address") from None


def _read_binary(data: bytes) -> Header | None:
    if len(data) < _V2_FIXED_BYTES:
        return None
    command, family, size = data[12], data[13], _V2_FIXED_BYTES + int.from_bytes(data[14:16])
    width = _V2_ADDRESS_BYTES.get(family, 0) if command == _V2_PROXY else 0
    smallest = _V2_FIXED_BYTES + (width and 2 * width + 4)  # two addresses and two ports
    if command not in (_V2_LOCAL, _V2_PROXY) or not smallest <= size <= _V2_BYTES:
        raise Malformed("its PROXY header cannot be read")
    if len(data) < size:
        return None
    return Header(str(ip_address(data[_V2_FIXED_BYTES:][:width])) if width else None, size)
