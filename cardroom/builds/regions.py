"""Finds a world's files in a folder or a zip, and takes chunks out of its region files."""

import io
import re
import struct
import zipfile
import zlib
from collections.abc import Callable, Collection
from functools import lru_cache
from pathlib import Path
from typing import IO, NamedTuple

import lz4.block
import numpy as np

from cardroom.builds import nbt
from cardroom.builds.build import Key
from cardroom.builds.limits import (
    BEDROCK,
    MAX_CHUNK_BYTES,
    MAX_CHUNK_TAGS,
    MAX_REGION_BYTES,
    Unreadable,
    damaged,
    too_big,
)

OVERWORLD = "dimensions/minecraft/overworld/"  # from 26.1
_REGION = re.compile(r"(|.*/)region/r\.(-?[0-9]{1,6})\.(-?[0-9]{1,6})\.mca")
_NOT_OVERWORLD = re.compile(r"(^|/)(DIM-?[0-9]+|dimensions/(?!minecraft/overworld/)[^/]+/[^/]+)/")
_SECTOR = 4096
_GZIP, _ZLIB, _PLAIN, _LZ4, _OWN_FILE = 1, 2, 3, 4, 128
_LZ4_HEADER = struct.Struct("<8sBIII")  # magic, method, packed size, size, checksum
_LZ4_STORED = 0x10


class Files(NamedTuple):
    names: Collection[str]  # with forward slashes
    open: Callable[[str], IO[bytes]]


def folder_files(folder: Path) -> Files:
    """The folder is a world, holds one as a server's folder does, or is a world's `region`."""
    if any(folder.glob("r.*.mca")):
        return region_files(folder, "*.mca")
    inside = [f"{at}{kind}/*" for at in ("", OVERWORLD) for kind in ("region", "entities")]
    patterns = [f"{world}{each}" for world in ("", "*/") for each in ("level.dat", "db/CURRENT", *inside)]
    names = {path.relative_to(folder).as_posix() for each in patterns for path in folder.glob(each)}
    return Files(names, lambda name: (folder / name).open("rb"))


def region_files(folder: Path, pattern: str) -> Files:
    paths = {f"region/{path.name}": path for each in (pattern, "*.mcc") for path in folder.glob(each)}
    return Files(paths, lambda name: paths[name].open("rb"))


def zip_files(path: Path) -> Files:
    """Members are inflated in memory, when they are needed."""
    unusual = Unreadable("it is a zip that is encrypted or packed unusually. Unzip it and give the folder.")
    try:
        archive = zipfile.ZipFile(path)
    except zipfile.BadZipFile:
        raise EOFError from None  # it starts as a zip, but lacks the list at a zip's end
    except (NotImplementedError, ValueError):
        raise unusual from None
    members = {member.filename.replace("\\", "/"): member for member in archive.infolist()}

    def open_member(name: str) -> IO[bytes]:
        # zipfile puts no bound on what the other methods inflate at once.
        if members[name].compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise unusual
        try:
            return archive.open(members[name])
        except (RuntimeError, ValueError):
            raise unusual from None

    return Files(members, open_member)


class Regions:
    """The overworld of the one world among some files."""

    def __init__(self, files: Files) -> None:
        self._files = files
        found = [match for name in files.names if (match := _REGION.fullmatch(name))]
        self._folder = _choose({match[1] for match in found if not _NOT_OVERWORLD.search(match[1])}, files)
        self.keys = {(int(match[2]), int(match[3])) for match in found if match[1] == self._folder}
        # Two rows of the widest area, with their entities.
        self._held = lru_cache(20)(self._bytes)

    def level(self) -> nbt.Compound:
        """What level.dat says of the world, if it is there."""
        data = self._bytes(f"{self._folder.removesuffix(OVERWORLD)}level.dat")
        return nbt.child(_parse(nbt.inflated(io.BytesIO(data))), "Data") if data else {}

    def chunks_in(self, region: Key) -> list[Key]:
        x, z = region
        header = b""
        if (name := f"{self._folder}region/r.{x}.{z}.mca") in self._files.names:
            with self._files.open(name) as file:
                header = file.read(_SECTOR)
        if 0 < len(header) < _SECTOR:
            raise EOFError
        slots = np.flatnonzero(np.frombuffer(header, ">u4")).tolist()
        return [(x * 32 + slot % 32, z * 32 + slot // 32) for slot in slots]

    def chunk(self, key: Key, kind: str = "region") -> nbt.Compound:
        """Empty if the world has no such chunk. `kind` may also be "entities"."""
        x, z = key
        region = self._held(f"{self._folder}{kind}/r.{x >> 5}.{z >> 5}.mca")
        slot = 4 * (z % 32 * 32 + x % 32)
        if not (start := int.from_bytes(region[slot : slot + 3]) * _SECTOR):
            return {}
        end = start + 4 + int.from_bytes(region[start : start + 4])
        if len(region) < max(end, start + 5):
            raise EOFError
        method, data = region[start + 4], region[start + 5 : end]
        if method & _OWN_FILE:
            name = f"{self._folder}{kind}/c.{x}.{z}.mcc"
            if not (data := self._bytes(name)):
                raise damaged(f"{name} is missing")
        return _parse(_unpacked(method & ~_OWN_FILE, data))

    def _bytes(self, name: str) -> bytes:
        data = bytearray()
        if name in self._files.names:
            with self._files.open(name) as file:
                while piece := file.read(1 << 20):
                    data += piece
                    if len(data) > MAX_REGION_BYTES:
                        raise too_big(f"{name} is more than {MAX_REGION_BYTES >> 20} MiB")
        return bytes(data)


def _choose(folders: set[str], files: Files) -> str:
    """The outermost world. An upgraded one may have left region files at their old place."""
    worlds = {folder.removesuffix(OVERWORLD) for folder in folders}
    if not worlds:
        if any(name.endswith("db/CURRENT") for name in files.names):
            raise Unreadable(BEDROCK)
        raise Unreadable("it holds no world's region files (.mca). Give the folder that has level.dat.")
    depth = min(world.count("/") for world in worlds)
    world, *others = sorted(world for world in worlds if world.count("/") == depth)
    if others:
        raise Unreadable(f"it holds several worlds, such as {world} and {others[0]}. Give one's folder.")
    return world + OVERWORLD if world + OVERWORLD in folders else world


def _parse(stream: IO[bytes]) -> nbt.Compound:
    return nbt.read(stream, MAX_CHUNK_BYTES, MAX_CHUNK_TAGS)


def _unpacked(method: int, data: bytes) -> IO[bytes]:
    """Inflates little more than the limit, which the NBT reader then meets."""
    if method == _GZIP:
        return nbt.inflated(io.BytesIO(data))
    if method == _ZLIB:
        return io.BytesIO(zlib.decompressobj().decompress(data, MAX_CHUNK_BYTES))
    if method == _PLAIN:
        return io.BytesIO(data)
    if method == _LZ4:
        return io.BytesIO(_from_lz4(data))
    raise Unreadable(f"a chunk is packed by the unknown method {method}. Save the world in plain Minecraft.")


def _from_lz4(data: bytes) -> bytearray:
    """The block stream of lz4-java, which is not LZ4's own frame format. An empty block ends it."""
    unpacked, at = bytearray(), 0
    while at + _LZ4_HEADER.size <= len(data) and len(unpacked) < MAX_CHUNK_BYTES:
        magic, method, packed_size, size, _ = _LZ4_HEADER.unpack_from(data, at)
        at += _LZ4_HEADER.size + packed_size
        block = data[at - packed_size : at]
        if magic != b"LZ4Block" or size > MAX_CHUNK_BYTES:
            raise damaged("a chunk does not unpack")
        try:
            unpacked += block if method & 0xF0 == _LZ4_STORED else lz4.block.decompress(block, size)
        except lz4.block.LZ4BlockError:
            raise damaged("a chunk does not unpack") from None
    return unpacked
