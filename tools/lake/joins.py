"""Spells out what the game would work out as blocks are placed: connections and the corners of stairs."""

from cardroom.api import Pos
from tools.lake.canvas import STEPS, Canvas, parse, spell, turned

# Endings of the names of the whole blocks that fences, walls and panes hold on to.
_FIRM = (
    "_planks",
    "_log",
    "_wood",
    "bricks",
    "stone",
    "andesite",
    "_terracotta",
    "_concrete",
    "calcite",
    "_wool",
    "_stem",
)


def join(canvas: Canvas) -> None:
    for pos in canvas.find("_stairs"):
        _amend(canvas, pos, {"shape": _stair_shape(canvas, pos)})
    for kin, others in (("_fence", ()), ("_pane", ("_wall",))):
        for pos in canvas.find(kin):
            _amend(canvas, pos, dict.fromkeys(_held_sides(canvas, pos, (kin, *others)), "true"))
    for pos in canvas.find("_wall"):
        sides, above = _held_sides(canvas, pos, ("_wall", "_pane")), parse(canvas[pos.offset(y=1)])[0]
        straight = sides in (["north", "south"], ["east", "west"])
        height = "tall" if above.endswith(_FIRM) else "low"
        post = not straight or above.endswith(("lantern", "_fence"))
        _amend(canvas, pos, dict.fromkeys(sides, height) | {"up": str(post).lower()})


def _amend(canvas: Canvas, pos: Pos, changes: dict[str, str]) -> None:
    name, properties = parse(canvas[pos])
    canvas[pos] = spell(name, properties | changes)


def _beside(canvas: Canvas, pos: Pos, side: str) -> tuple[str, dict[str, str]]:
    x, z = STEPS[side]
    return parse(canvas[pos.offset(x, 0, z)])


def _held_sides(canvas: Canvas, pos: Pos, kin: tuple[str, ...]) -> list[str]:
    return [side for side in STEPS if _beside(canvas, pos, side)[0].endswith(kin + _FIRM)]


def _stair_shape(canvas: Canvas, pos: Pos) -> str:
    own = parse(canvas[pos])[1]
    facing = own["facing"]

    def facing_of(side: str) -> str | None:
        name, other = _beside(canvas, pos, side)
        return other["facing"] if name.endswith("_stairs") and other.get("half") == own.get("half") else None

    hands = {turned(facing, -1): "left", turned(facing, 1): "right"}
    behind, before = facing_of(facing), facing_of(turned(facing, 2))
    if behind in hands and facing_of(turned(behind, 2)) != facing:
        return f"outer_{hands[behind]}"
    if before in hands and facing_of(before) != facing:
        return f"inner_{hands[before]}"
    return "straight"
