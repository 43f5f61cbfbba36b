"""A build is read, or refused in one line. The first byte says whether the rest is a file or a chunk."""

from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec

from cardroom.api import OwnerError, Pos
from cardroom.builds import nbt, read_build
from cardroom.protocol.block_states import canonical
from tests.cardroom.builds import files

FILE, CHUNK = b"\0", b"\1"
SIZE = (3, 2, 2)
BLOCKS = {(0, 0, 0): "oak_sign[rotation=2]", (1, 0, 0): "red_banner", (2, 0, 0): "player_head"}
OLD_BLOCKS = {
    (0, 0, 0): (63, 2),
    (1, 0, 0): (176, 0),
    (2, 0, 0): (144, 1),
    (0, 1, 0): (85, 0),
    (1, 1, 0): (53, 1),
}
TAGS = {
    (0, 0, 0): {"front_text": {"messages": [{"text": "a", "color": "#ff0000", "extra": ["§1b"]}]}},
    (1, 0, 0): {"patterns": [{"pattern": "globe", "color": "red"}], "Items": [{}]},
    (2, 0, 0): {"profile": {"properties": [{"name": "textures", "value": "e30="}]}},
}
OLD_TAGS = {
    (0, 0, 0): {"Text1": '{"text":"a","extra":["b"]}', "Color": "red"},
    (1, 0, 0): {"Base": 1, "Patterns": [{"Pattern": "ts", "Color": 1}]},
    (2, 0, 0): {"SkullType": 3, "Rot": 1, "Owner": {"Properties": {"textures": [{"Value": "e30="}]}}},
}


class Builds:
    def __init__(self):
        self._scratch = TemporaryDirectory()
        self._path = Path(self._scratch.name, "build")

    def roots(self):
        plain = bytes([files.PLAIN])
        return [
            (FILE, files.sponge(SIZE, BLOCKS, TAGS, Offset=Pos(1, 2, 3))),
            (FILE, files.sponge(SIZE, BLOCKS, OLD_TAGS, version=1)),
            (FILE, files.litematic(files.litematic_region((-3, 2, 2), BLOCKS, TAGS))),
            (FILE, files.structure(SIZE, BLOCKS, TAGS)),
            (FILE, files.mcedit(SIZE, OLD_BLOCKS, OLD_TAGS, AddBlocks=b"\0", SchematicaMapping={"a:b": 300})),
            (CHUNK + plain, files.chunk(BLOCKS, TAGS)),
            (CHUNK + plain, files.chunk(BLOCKS, OLD_TAGS, version=1976)),
        ]

    def seeds(self):
        chunks = [files.packed(files.chunk(BLOCKS), method) for method in (files.GZIP, files.ZLIB, files.LZ4)]
        world = files.regions({(0, 0): chunks[1]}) | files.level(SpawnX=0, SpawnY=0, SpawnZ=0)
        plain = [kind + nbt.encode(root) for kind, root in self.roots()]
        return [*plain, *(CHUNK + chunk for chunk in chunks), FILE + files.zipped(world, "world/")]

    def run(self, data):
        is_chunk = sum(data[:1]) % 2
        self._path.write_bytes(files.zipped(files.regions({(0, 0): data[1:]})) if is_chunk else data[1:])
        try:
            build = read_build(self._path)
            columns = list(islice(build.columns(build.corner or Pos(15, 0, 0)), 4))
        except OwnerError as error:
            assert str(error).startswith(str(self._path)) and str(error).isprintable(), error
            return "refused"
        for _, column in columns:
            assert all(block == canonical(block) for block in column.palette)
            assert column.cells.max() < len(column.palette)
            msgspec.json.encode(list(column.details.values()))  # no broken character, so it can be saved
        return "read"
