"""Writes cardroom/blocks/lake.schem."""

from pathlib import Path

from cardroom.api import Pos
from cardroom.builds import write_schem
from tools.lake.canvas import FLOOR, HIGH, LOW
from tools.lake.village import build

ROOT = Path(__file__).parents[2]

write_schem(ROOT / "cardroom/blocks/lake.schem", build().column, LOW, HIGH, Pos(0, FLOOR, 0))
