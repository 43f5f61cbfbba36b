"""Small builds in every format. Numbers are packed here with plain integers, apart from the readers' code."""

import gzip
import io
import struct
import zipfile
import zlib

import lz4.block
import numpy as np

from cardroom.api import Pos
from cardroom.builds import VOID, nbt, read_build

GZIP, ZLIB, PLAIN, LZ4 = 1, 2, 3, 4


def write(path, root):
    path.write_bytes(gzip.compress(nbt.encode(root)))
    return path


def blocks_of(build, at=None):
    """Every block that the build covers, and every detail, by its place."""
    blocks, details = {}, {}
    for (cx, cz), column in build.columns(at or build.corner or Pos(0, 0, 0)):
        assert column.palette[0] == "air" and len(set(column.palette)) == len(column.palette)
        assert column.bottom % 16 == len(column.cells) % 16 == 0
        shown = np.array([block not in ("air", VOID) for block in column.palette])
        for y, z, x in np.argwhere(shown[column.cells]).tolist():
            blocks[cx * 16 + x, column.bottom + y, cz * 16 + z] = column.palette[column.cells[y, z, x]]
        details |= {pos.offset(cx * 16, 0, cz * 16): detail for pos, detail in column.details.items()}
    return blocks, details


def read(folder, root):
    return blocks_of(read_build(write(folder / "build", root)))


def varints(values):
    data = bytearray()
    for value in values:
        while value > 127:
            data.append(value & 127 | 128)
            value >>= 7
        data.append(value)
    return bytes(data)


def longs(values, bits, spanning):
    per_run = 64 if spanning else 64 // bits
    words = []
    for start in range(0, len(values), per_run):
        run = values[start : start + per_run]
        number = sum(value << at * bits for at, value in enumerate(run))
        words += [number >> shift & 2**64 - 1 for shift in range(0, len(run) * bits, 64)]
    return np.array(words, np.uint64)


def indexed(size, blocks):
    """A palette that starts with air, and each cell's index in the order y, z, x."""
    palette = {block: at for at, block in enumerate(dict.fromkeys(["air", *blocks.values()]))}
    return list(palette), [
        palette[blocks.get((x, y, z), "air")] for y, z, x in np.ndindex(size[1], *size[::-2])
    ]


def namespaced(block):
    return block if ":" in block else f"minecraft:{block}"


def entry(block, name="Name", properties="Properties"):
    kind, _, listed = namespaced(block).rstrip("]").partition("[")
    return {name: kind} | (
        {properties: dict(pair.split("=") for pair in listed.split(","))} if listed else {}
    )


def xyz(pos):
    return dict(zip("xyz", pos, strict=True))


def dimensions(size):
    return dict(zip(("Width", "Height", "Length"), map(np.int16, size), strict=True))


def sponge(size, blocks, tags=(), version=3, data_version=4671, **more):
    palette, cells = indexed(size, blocks)
    names = {namespaced(block): at for at, block in enumerate(palette)}
    root = dimensions(size) | more
    if version == 3:
        placed = [{"Pos": Pos(*pos), "Data": tag} for pos, tag in dict(tags).items()]
        inner = {"Palette": names, "Data": varints(cells), "BlockEntities": placed}
        return {"Schematic": root | {"Version": 3, "DataVersion": data_version, "Blocks": inner}}
    placed = [{"Pos": Pos(*pos)} | tag for pos, tag in dict(tags).items()]
    root |= {"Palette": names, "BlockData": varints(cells)}
    if version == 1:
        return root | {"TileEntities": placed}
    return root | {"Version": 2, "DataVersion": data_version, "BlockEntities": placed}


def litematic_region(size, blocks, tags=(), start=(0, 0, 0)):
    palette, cells = indexed([abs(side) for side in size], blocks)
    return {
        "Position": xyz(start),
        "Size": xyz(size),
        "BlockStatePalette": [entry(block) for block in palette],
        "BlockStates": longs(cells, max(2, (len(palette) - 1).bit_length()), spanning=True),
        "TileEntities": [xyz(pos) | tag for pos, tag in dict(tags).items()],
    }


def litematic(*regions):
    return {"MinecraftDataVersion": 4671, "Regions": {str(at): each for at, each in enumerate(regions)}}


def structure(size, blocks, tags=()):
    palette = list(dict.fromkeys(blocks.values()))
    placed = [
        {"pos": list(pos), "state": palette.index(block), "nbt": dict(tags).get(pos, {})}
        for pos, block in blocks.items()
    ]
    return {"DataVersion": 4671, "size": list(size), "palette": [*map(entry, palette)], "blocks": placed}


def mcedit(size, blocks, tags=(), **more):
    """Here a block is an id and a data value."""
    cells = [blocks.get((x, y, z), (0, 0)) for y, z, x in np.ndindex(size[1], *size[::-2])]
    ids, data = map(bytes, zip(*cells, strict=True))
    placed = [xyz(pos) | tag for pos, tag in dict(tags).items()]
    return (
        dimensions(size) | {"Materials": "Alpha", "Blocks": ids, "Data": data, "TileEntities": placed} | more
    )


def chunk(blocks, tags=(), version=4671, y=0, spell=entry):
    """One section, at the height `y`. Blocks are placed within it, and tags in the world."""
    palette, cells = indexed((16, 16, 16), blocks)
    data = longs(cells, max(4, (len(palette) - 1).bit_length()), spanning=version < 2529)
    entries, placed = [*map(spell, palette)], [xyz(pos) | tag for pos, tag in dict(tags).items()]
    if version < 2844:
        sections = [{"Y": -1}, {"Y": y // 16, "Palette": entries, "BlockStates": data}]
        return {
            "DataVersion": version,
            "Level": {"Status": "full", "Sections": sections, "TileEntities": placed},
        }
    sections = [{"Y": y // 16, "block_states": {"palette": entries, "data": data}}]
    return {
        "DataVersion": version,
        "Status": "minecraft:full",
        "sections": sections,
        "block_entities": placed,
    }


def lz4_stream(data):
    """A packed block, a stored one and the empty one that ends the stream."""
    first, rest = data[:200], data[200:]
    blocks = [
        (0x26, lz4.block.compress(first, store_size=False), first),
        (0x16, rest, rest),
        (0x16, b"", b""),
    ]
    return b"".join(
        b"LZ4Block" + struct.pack("<BIII", method, len(packed), len(plain), 0) + packed
        for method, packed, plain in blocks
    )


def packed(root, method=ZLIB):
    pack = {GZIP: gzip.compress, ZLIB: zlib.compress, PLAIN: bytes, LZ4: lz4_stream}[method]
    return bytes([method]) + pack(nbt.encode(root))


def regions(chunks, folder="region"):
    """Files by name, from packed chunks by their x and z."""
    files = {}
    for (x, z), data in chunks.items():
        file = files.setdefault(f"{folder}/r.{x >> 5}.{z >> 5}.mca", bytearray(8192))
        file += bytes(-len(file) % 4096)
        slot = 4 * (x % 32 + z % 32 * 32)
        file[slot : slot + 4] = (len(file) // 4096).to_bytes(3) + b"\1"
        file += len(data).to_bytes(4) + data
    return {name: bytes(file) for name, file in files.items()}


def level(**data):
    return {"level.dat": gzip.compress(nbt.encode({"Data": data}))}


def as_folder(folder, files):
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
    return folder


def zipped(files, inside="", method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        for name, data in files.items():
            archive.writestr(zipfile.ZipInfo(inside + name), data, method)
    return buffer.getvalue()


def as_zip(folder, files):
    return as_folder(folder, {"world.zip": zipped(files, "My world/")}) / "world.zip"
