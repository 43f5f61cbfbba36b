"""What a client needs, beyond a block's state, to draw a sign, a banner, a head or a chest."""

from struct import pack
from typing import Any

import numpy as np

from cardroom.api import Pos
from cardroom.protocol import messages as m
from cardroom.protocol.block_states import facts
from cardroom.protocol.column import Banner, Column, Detail, Head, Sign, SignSide
from cardroom.protocol.wire.nbt import from_json, inert_component
from cardroom.protocol.wire.outbound.dispatch import encodes
from cardroom.protocol.wire.primitives import array, position, varint
from cardroom.protocol.wire.version import Version

_NO_TAG = b"\0"
_SIGN_LINES = 4


def block_entities(version: Version, column: Column) -> bytes:
    """A client draws such a block only if its chunk lists it, even with nothing to say about it."""
    kinds = [version.block_entity(block) if facts(block).block_entity else None for block in column.palette]
    if kinds.count(None) == len(kinds):
        return array([])
    listed = []
    (found,) = np.array([kind is not None for kind in kinds]).take(column.cells.ravel()).nonzero()
    for index, place in zip(found.tolist(), column.cells.take(found).tolist(), strict=True):
        x, y, z = index & 15, column.bottom + (index >> 8), index >> 4 & 15
        detail = column.details.get(Pos(x, y, z))
        tag = _tag(version, detail) if detail else _NO_TAG
        listed.append(pack(">Bh", x << 4 | z, y) + varint(kinds[place] or 0) + tag)
    return array(listed)


@encodes
def set_detail(version: Version, message: m.SetDetail) -> list[bytes]:
    kind = version.block_entity(message.block)
    if kind is None:
        return []
    head = version.packet["block_entity_data"] + position(message.pos) + varint(kind)
    return [head + _tag(version, message.detail)]


def _tag(version: Version, detail: Detail) -> bytes:
    match detail:
        case Sign(front, back):
            return from_json({"front_text": _side(front), "back_text": _side(back), "is_waxed": True})
        case Banner(layers):
            known = version.data.registries["banner_pattern"]
            patterns = [
                {"pattern": f"minecraft:{name}", "color": dye} for name, dye in layers if name in known
            ]
            return from_json({"patterns": patterns})
        case Head(textures):
            return from_json({"profile": {"properties": [{"name": "textures", "value": textures}]}})


def _side(side: SignSide) -> dict[str, Any]:
    lines = (*side.lines, *[()] * _SIGN_LINES)[:_SIGN_LINES]  # a client takes no other number
    return {
        "messages": list(map(inert_component, lines)),
        "color": side.dye,
        "has_glowing_text": side.glowing,
    }
