"""Tells what a file is by what it holds, whatever its name."""

from pathlib import Path

from cardroom.builds import anvil, nbt, regions, schematics
from cardroom.builds.build import Area, Build, Source
from cardroom.builds.limits import BEDROCK, MAX_FILE_BYTES, MAX_FILE_TAGS, Unreadable, refusing

_OTHER_KIND = "it is not a build. Give a .schem, .litematic, .nbt, .schematic, world folder or .zip."
_BEDROCK_STRUCTURE = b"\x0a\0\0\x03\x0e\0format_version"  # its NBT is little-endian


def read_build(path: Path, area: Area | None = None) -> Build:
    """Raises OwnerError with one line that names the cause. `area` chooses a part of a world."""
    with refusing(path):
        if files := _world_files(path):
            return Build(path, anvil.world(files, area))
        source = _single_file(path)
        if area:
            raise Unreadable("--area chooses a part of a world, and this file is taken whole. Leave it out.")
        return Build(path, source)


def _world_files(path: Path) -> regions.Files | None:
    if path.is_dir():
        return regions.folder_files(path)
    with path.open("rb") as file:
        if file.read(2) == b"PK" and path.suffix != ".mca":
            return regions.zip_files(path)
    return regions.region_files(path.parent, path.name) if path.suffix == ".mca" else None


def _single_file(path: Path) -> Source:
    with path.open("rb") as file:
        stream = nbt.inflated(file) if file.peek(2).startswith(b"\x1f\x8b") else file
        start = stream.read(len(_BEDROCK_STRUCTURE))
        if start == _BEDROCK_STRUCTURE or path.suffix == ".mcstructure":
            raise Unreadable(BEDROCK)
        if not start.startswith(b"\x0a\0"):
            raise Unreadable(_OTHER_KIND)
        stream.seek(0)
        root = nbt.read(stream, MAX_FILE_BYTES, MAX_FILE_TAGS)
    root = nbt.child(root, "Schematic") or root
    if "Regions" in root:
        return schematics.litematic(root)
    if "Width" in root and isinstance(root.get("Blocks"), bytearray):
        return schematics.mcedit(root)
    if "Width" in root:
        return schematics.sponge(root)
    if "size" in root and "blocks" in root:
        return schematics.structure(root)
    raise Unreadable(_OTHER_KIND)
