"""Reads the files in which builders hand over their work, and writes one of them."""

from cardroom.builds.build import VOID, Area, Build
from cardroom.builds.export import write_schem
from cardroom.builds.formats import read_build

__all__ = ["VOID", "Area", "Build", "read_build", "write_schem"]
