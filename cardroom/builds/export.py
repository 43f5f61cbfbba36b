"""Writes a Sponge schematic of version 3, which WorldEdit, Axiom and Litematica load."""

import gzip
from collections.abc import Callable
from itertools import product
from math import prod
from pathlib import Path

import numpy as np

from cardroom.api import Pos, Text
from cardroom.builds import nbt
from cardroom.builds.build import Key, difference
from cardroom.builds.limits import check_size, refusing
from cardroom.builds.nbt import Compound
from cardroom.builds.packing import to_varints
from cardroom.protocol.block_states import canonical, facts
from cardroom.protocol.column import Banner, Column, Detail, Head, Sign, SignSide

_DATA_VERSION = 4671  # 1.21.11, the oldest that we serve: editors upgrade older files and refuse newer ones


def write_schem(path: Path, column_at: Callable[[Key], Column], low: Pos, high: Pos, origin: Pos) -> None:
    """`low` and `high` are both included. `origin`, in the same coordinates, is where its paster stands."""
    size = difference(high, low).offset(1, 1, 1)
    with refusing(path):
        check_size(size, prod(size))
    cells = np.zeros((size.y, size.z, size.x), np.uint16)
    places = {"air": 0}
    block_entities = []
    for z, x in product(range(low.z >> 4, (high.z >> 4) + 1), range(low.x >> 4, (high.x >> 4) + 1)):
        column = column_at((x, z))
        base = Pos(x * 16, column.bottom, z * 16)
        x0, y0, z0 = map(max, base, low)
        x1, y1, z1 = map(min, base.offset(16, len(column.cells), 16), high.offset(1, 1, 1))
        if y0 >= y1:
            continue
        into, out_of = (np.s_[y0 - y : y1 - y, z0 - z : z1 - z, x0 - x : x1 - x] for x, y, z in (low, base))
        place_of = np.zeros(len(column.palette), np.uint16)
        for used in np.flatnonzero(np.bincount(column.cells[out_of].ravel())):
            place_of[used] = places.setdefault(canonical(column.palette[used]), len(places))
        cells[into] = place_of.take(column.cells[out_of])
        for within, detail in column.details.items():
            pos = within.offset(base.x, 0, base.z)
            if x0 <= pos.x < x1 and y0 <= pos.y < y1 and z0 <= pos.z < z1:
                block = column.palette[column.cells[pos.y - base.y, within.z, within.x]]
                if kind := facts(block).block_entity:
                    data = _block_entity(detail)
                    block_entities.append(
                        {"Id": f"minecraft:{kind}", "Pos": difference(pos, low), "Data": data}
                    )
    schematic = {
        "Version": 3,
        "DataVersion": _DATA_VERSION,
        "Width": np.int16(size.x),
        "Height": np.int16(size.y),
        "Length": np.int16(size.z),
        "Offset": difference(low, origin),
        "Metadata": {"WorldEdit": {"Origin": origin}},
        "Blocks": {
            "Palette": {f"minecraft:{block}": place for block, place in places.items()},
            "Data": b"".join(map(to_varints, cells)),
            "BlockEntities": block_entities,
        },
    }
    with refusing(path):
        path.write_bytes(gzip.compress(nbt.encode({"Schematic": schematic}), compresslevel=6, mtime=0))


def _block_entity(detail: Detail) -> Compound:
    match detail:
        case Sign(front, back):
            return {"front_text": _side(front), "back_text": _side(back)}
        case Banner(layers):
            return {"patterns": [{"pattern": f"minecraft:{name}", "color": dye} for name, dye in layers]}
        case Head(textures):
            return {"profile": {"properties": [{"name": "textures", "value": textures}]}}


def _side(side: SignSide) -> Compound:
    lines = [*side.lines, (), (), (), ()][:4]
    return {"messages": [_line(line) for line in lines], "color": side.dye, "has_glowing_text": side.glowing}


def _line(line: Text) -> Compound:
    spans = [{"text": span.text} | ({"color": span.colour} if span.colour else {}) for span in line]
    return {"text": "", "extra": spans} if spans else {"text": ""}
