"""A house with a door, a pool, stairs, a ladder and a low attic, and a way through it for real clients."""

from cardroom.api import GROUND, Pos
from tests.owner.support import success
from tests.room.scenery import door, filled, write_build

GARDEN = (31.5, 28.5)
DOOR = Pos(31, GROUND, 30)
TABLE = Pos(35, GROUND + 8, 34)
AFLOAT = 63
# Each place to head for, and the height of the feet there.
TOUR = [
    ((31.5, 31.5), 64),  # through the door
    ((35.5, 32.5), 61),  # to the bottom of the pool
    ((35.5, 34.5), AFLOAT),  # up to its surface
    ((35.5, 36.5), 64),  # and out
    ((32.5, 38.5), 64),
    ((38.5, 38.5), 68),  # up the stairs
    ((38.5, 31.5), 68),
    ((38.5, 30.5), 72),  # up the ladder, and onto the wall that it leans on
    ((37.5, 30.5), 72),
    ((37.5, 37.5), 72),
]


def _blocks():
    blocks = filled("bricks", (29, 61, 29), (40, 75, 40))
    blocks |= filled("air", (29, 64, 29), (40, 71, 29)) | door(DOOR)
    blocks |= filled("air", (31, 64, 31), (38, 66, 38)) | filled("air", (31, 68, 31), (38, 70, 38))
    blocks |= filled("air", (30, 72, 30), (39, 74, 39))
    blocks |= filled("water", (34, 61, 32), (36, 63, 35))
    blocks |= filled("air", (32, 67, 38), (36, 67, 38))
    blocks |= {Pos(34 + step, 64 + step, 38): "oak_stairs[facing=east]" for step in range(4)}
    blocks |= filled("ladder[facing=south]", (38, 68, 31), (38, 71, 31))
    return blocks | {Pos(31, 74, 34): "lantern[hanging=true]"}


def bring_to(data_dir, scratch):
    """Imports it, with the real command, into a save that no server has open."""
    corner = write_build(path := scratch / "house.schem", _blocks())
    success("world", "import", path, "--data", data_dir, "--at", ",".join(map(str, corner)))
