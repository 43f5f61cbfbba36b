"""Which items can be placed, and the block that each becomes, as a client predicts it."""

from collections.abc import Callable
from functools import cache

from cardroom.api import Pos, Side
from cardroom.protocol.block_states import facts, options, properties
from cardroom.protocol.catalogue import block_name

BlockAt = Callable[[Pos], str]

UP, DOWN = Pos(0, 1, 0), Pos(0, -1, 0)
_STEPS = {side: Pos(0, 0, 0).towards(side) for side in Side}
_SIDES = {step: side for side, step in _STEPS.items()}

FLOWERS = frozenset({
    "dandelion", "poppy", "blue_orchid", "allium", "azure_bluet", "red_tulip", "orange_tulip", "white_tulip",
    "pink_tulip", "oxeye_daisy", "cornflower", "lily_of_the_valley", "torchflower", "wither_rose",
    "open_eyeblossom", "closed_eyeblossom", "golden_dandelion",
})  # fmt: skip
# A client places a block in one of these, where it would otherwise place it beside.
_REPLACEABLE = frozenset({
    "short_grass", "tall_grass", "fern", "large_fern", "dead_bush", "bush", "short_dry_grass",
    "tall_dry_grass", "leaf_litter", "crimson_roots", "warped_roots", "nether_sprouts", "hanging_roots",
    "light", "structure_void",
})  # fmt: skip
_MEADOW = FLOWERS | {"sunflower", "lilac", "rose_bush", "peony", "pink_petals", "wildflowers"}
_SOIL = frozenset({
    "grass_block", "dirt", "coarse_dirt", "rooted_dirt", "podzol", "mycelium", "moss_block",
    "pale_moss_block", "mud", "muddy_mangrove_roots", "farmland",
})  # fmt: skip
_FALLING = ("sand", "red_sand", "gravel")
_TECHNICAL = (
    "barrier", "bedrock", "tnt", "piston", "sticky_piston", "observer", "reinforced_deepslate",
    "respawn_anchor", "test_block", "chorus_flower",
)  # fmt: skip
_SHUN_FENCES = ("_leaves", "pumpkin", "jack_o_lantern", "melon", "barrier", "shulker_box")


@cache
def shape_of(item: str) -> str:
    """How an item is placed, or "" if it cannot be."""
    try:
        states = options(item)
    except KeyError:
        return ""
    if facts(item).block_entity or item in _FALLING + _TECHNICAL or item.endswith("_concrete_powder"):
        return ""
    if item in FLOWERS:
        return "flower"
    if facts(item).is_cube:
        return "cube"
    shape = item.rpartition("_")[2]
    known = shape in ("slab", "stairs", "carpet", "fence", "torch") or (
        shape == "lantern" and "hanging" in states
    )
    return shape if known else ""


def item_of(block: str) -> str:
    return block_name(block).replace("wall_torch", "torch")


def is_replaceable(block: str) -> bool:
    name = block_name(block)
    return name in _REPLACEABLE or (name == "snow" and properties(block)["layers"] == "1")


def gives_way(block: str) -> bool:
    """Whether something may be built in its place, if it is nobody's."""
    return facts(block).is_air or is_replaceable(block) or block_name(block) in _MEADOW


def completes_slab(item: str, block: str, face: Pos, upper: bool) -> bool:
    """Whether a click on a slab, with this item, is on the side of its missing half."""
    if shape_of(item) != "slab" or block_name(block) != item:
        return False
    from_above = face == UP or (face != DOWN and upper)
    return properties(block)["type"] == ("bottom" if from_above else "top")


def placed(item: str, pos: Pos, face: Pos, upper: bool, looking: Side, block_at: BlockAt) -> str | None:
    """The block that a click on this face puts at `pos`. None if nothing there would hold it.

    `upper` is whether the click was on the upper half of the face.
    """
    half = "top" if face == DOWN or (face != UP and upper) else "bottom"
    below = block_at(pos.offset(y=-1))
    match shape_of(item):
        case "slab":
            return _state(item, type=half)
        case "stairs":
            return connected(_state(item, facing=looking.name.lower(), half=half), pos, block_at)
        case "fence":
            return connected(item, pos, block_at)
        case "carpet":
            return None if facts(below).is_air else item
        case "flower":
            return item if block_name(below) in _SOIL else None
        case "lantern":
            hangs, stands = _holds_middle(block_at(pos.offset(y=1)), 0), _holds_middle(below, 1)
            if hangs and (face == DOWN or not stands):
                return _state(item, hanging="true")
            return item if stands else None
        case "torch":
            return _torch(item, pos, face, looking, block_at)
    states = options(item)
    if "axis" in states:
        return _state(item, axis="x" if face.x else "z" if face.z else "y")
    if "facing" in states:
        return _state(item, facing=looking.opposite.name.lower())
    return _state(item, persistent="true") if "persistent" in states else item


def connected(block: str, pos: Pos, block_at: BlockAt) -> str:
    """A fence joined to its neighbours, or stairs that turn their corner. Other blocks stay as they are."""
    name = block_name(block)
    if name.endswith("_fence"):
        joins = {side.name.lower(): _joins(name, side, block_at(pos.towards(side))) for side in Side}
        return _state(name, **{side: str(joined).lower() for side, joined in joins.items()})
    if name.endswith("_stairs"):
        return _state(name, **{**properties(block), "shape": _corner(block, pos, block_at)})
    return block


def _state(name: str, **values: str) -> str:
    defaults = properties(name)
    unusual = ",".join(f"{key}={value}" for key, value in sorted(values.items()) if value != defaults[key])
    return f"{name}[{unusual}]" if unusual else name


def _facing(block: str) -> Side:
    return Side[properties(block)["facing"].upper()]


def _torch(item: str, pos: Pos, face: Pos, looking: Side, block_at: BlockAt) -> str | None:
    """On the clicked face if that holds it, then on the floor, then on any wall."""
    walls = [side for side in Side if _is_full(block_at(pos.towards(side.opposite)), side)]
    if _SIDES.get(face) not in walls and _holds_middle(block_at(pos.offset(y=-1)), 1):
        return item
    if not walls:
        return None
    facing = max(walls, key=lambda side: (side == _SIDES.get(face), side == looking.opposite))
    return _state(item.removesuffix("torch") + "wall_torch", facing=facing.name.lower())


def _holds_middle(block: str, y: float) -> bool:
    """Whether the middle of its bottom (0) or top (1) is solid."""
    boxes = () if "_leaves" in block else facts(block).boxes
    return any(x0 < 0.5 <= x1 and z0 < 0.5 <= z1 and y0 <= y <= y1 for x0, y0, z0, x1, y1, z1 in boxes)


def _is_full(block: str, side: Side) -> bool:
    """Whether the whole of one side is solid."""
    axis, across = (0, 2) if _STEPS[side].x else (2, 0)
    end, edge = (axis + 3, 1) if sum(_STEPS[side]) > 0 else (axis, 0)
    touching = (box for box in facts(block).boxes if box[end] == edge)
    area = sum((box[4] - box[1]) * (box[across + 3] - box[across]) for box in touching)
    return area >= 1 and "_leaves" not in block


def _joins(fence: str, side: Side, neighbour: str) -> bool:
    name = block_name(neighbour)
    if name.endswith("_fence"):
        return (name == "nether_brick_fence") == (fence == "nether_brick_fence")
    if name.endswith("_fence_gate"):
        return (_facing(neighbour) - side) % 2 == 1
    return _is_full(neighbour, side.opposite) and not name.endswith(_SHUN_FENCES)


def _corner(block: str, pos: Pos, block_at: BlockAt) -> str:
    facing, half = _facing(block), properties(block)["half"]

    def stairs_towards(side: Side) -> Side | None:
        other = block_at(pos.towards(side))
        alike = block_name(other).endswith("_stairs") and properties(other)["half"] == half
        return _facing(other) if alike else None

    for kind, side in ("outer", facing), ("inner", facing.opposite):
        other = stairs_towards(side)
        if other is not None and (other - facing) % 2:
            in_a_row = stairs_towards(other.opposite if kind == "outer" else other) == facing
            if not in_a_row:
                return f"{kind}_{'left' if other == facing.turned(-1) else 'right'}"
    return "straight"
