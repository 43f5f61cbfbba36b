"""A packet for every item and block state that the server knows, since a tour shows only a few."""

from itertools import product
from typing import NamedTuple

from cardroom.api import Pos
from cardroom.protocol import block_states, messages
from cardroom.protocol.catalogue import vanilla_items
from cardroom.protocol.wire.codec import codec_for
from cardroom.protocol.wire.version import version_of
from tests.clients.strict import Packet
from tests.clients.strict.codec import Reader

from .tour import PROTOCOL


class Sample(NamedTuple):
    packet: Packet
    says: str  # a part of Minestom's reading


def samples():
    version = version_of(PROTOCOL)
    for item in vanilla_items():
        yield _sample(
            messages.CursorItem(messages.Look(item)), f"material=minecraft:{version.shown_item(item)},"
        )
    for block in version.data.ids["first_state"]:
        options = block_states.options(block)
        names = sorted(options)
        for values in product(*(options[name] for name in names)):
            pairs = [f"{name}={value}" for name, value in zip(names, values, strict=True)]
            message = messages.SetBlock(Pos(0, 0, 0), f"{block}[{','.join(pairs)}]")
            yield _sample(message, f"minecraft:{block}{{{', '.join(pairs)}}}")


def _sample(message, says):
    codec = codec_for(PROTOCOL)
    (data,) = codec.encode(message)
    reader = Reader(data)
    return Sample(Packet(True, "play", codec.packet_name("play", data), reader.varint(), reader.rest()), says)
