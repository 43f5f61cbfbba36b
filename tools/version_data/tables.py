"""What is true of each block and item in every version. The facts are Minestom's, for 26.2."""

import re
from itertools import product
from typing import Any

from tools.version_data import registries
from tools.version_data.content import Content, Options, in_all_colours, stand_in, written
from tools.version_data.packages import Packages, Pin

Box = tuple[float, ...]

# The blocks whose shape stops light. Any other lets it through or not as a whole, as a carpet does.
_SHAPED = re.compile(
    r".*_(slab|stairs)|(sticky_)?piston|piston_head|snow|farmland|dirt_path|daylight_detector|lectern"
    r"|enchanting_table|end_portal_frame|stonecutter|.*sculk_(sensor|shrieker)"
)
_FACES = ((1, 0), (1, 1), (2, 0), (2, 1), (0, 0), (0, 1))  # an axis and a side: down, up, north, and so on


def blocks(packages: Packages, newest: Content, pack: Pin) -> dict[str, Any]:
    """What cardroom.protocol.block_states reads."""
    known = packages.minestom("block")
    colours = {colour["id"]: colour["color"] for colour in packages.minestom_file("map_colors")}
    places = {name: at for at, name in enumerate(newest.blocks)}
    climbable = registries.tags(packages, pack, "block", places)["climbable"]
    shapes: list[Any] = []
    kinds: list[Any] = []
    rows = {}
    for name, options in newest.blocks.items():
        like = known[stand_in(name, known)]
        states = _states(name, like, options)
        kind = {
            "options": options,
            "default": [state["stateId"] for state in states].index(like["defaultStateId"]),
            "emission": _cycle([state.get("lightEmission", 0) for state in states]),
            "opacity": _cycle([state["lightBlock"] for state in states]),
            "light_faces": _cycle([_light_faces(name, state) for state in states]),
            "shape": _cycle([_place(shapes, _boxes(state["collisionShape"])) for state in states]),
            "wet": _cycle([int(state.get("fluid", False) and name != "lava") for state in states]),
            "is_air": like.get("air", False),
            "climbable": places[name] in climbable,
            "instant": like["hardness"] == 0,
            "block_entity": "bed" if name.endswith("_bed") else _block_entity(like),
        }
        if dyed := re.fullmatch(r"(.*_(wool|concrete))_(slab|stairs)", name):
            states = [known[dyed[1]]]
        stated = {key: value for key, value in kind.items() if value not in ([0], 0, "", {})}
        rows[name] = [_place(kinds, stated), _cycle([colours[state["mapColorId"]] for state in states])]
    return {"shapes": dict(enumerate(shapes)), "kinds": dict(enumerate(kinds)), "blocks": rows}


def items(packages: Packages, newest: Content) -> dict[str, dict[int, list[str]]]:
    """What cardroom.protocol.catalogue reads: names by their kind of translation key, then stack size."""
    known = packages.minestom("item")
    sizes = {
        name: size
        for word, size in written("26.3.yml")["stack_sizes"].items()
        for name in in_all_colours(word)
    }
    table: dict[str, dict[int, list[str]]] = {}
    for name in newest.items:
        like = known[stand_in(name, known)]
        size = sizes.get(name, like["components"]["minecraft:max_stack_size"])
        if name != "air":
            table.setdefault(like["translationKey"].partition(".")[0], {}).setdefault(size, []).append(name)
    return table


def _states(name: str, block: dict[str, Any], options: Options) -> list[dict[str, Any]]:
    """The package gives what differs from the default state, except a light that is out or water gone."""
    states = []
    for values in product(*options.values()):
        pairs = [f"{key}={value}" for key, value in zip(options, values, strict=True)]
        state = block | block["states"][f"[{','.join(pairs)}]"]
        if "waterlogged=false" in pairs:
            state["fluid"] = False
        if "lit=false" in pairs or (name == "sea_pickle" and not state["fluid"]):
            state["lightEmission"] = 0
        states.append(state)
    return states


def _block_entity(block: dict[str, Any]) -> str:
    return str(block.get("blockEntity", {}).get("namespace", "")).removeprefix("minecraft:")


def _boxes(shape: str) -> list[Box]:
    numbers = [round(float(number), 5) for number in re.findall(r"-?[\d.]+(?:E-?\d+)?", shape)]
    short = [int(number) if number.is_integer() else number for number in numbers]
    return [tuple(short[at : at + 6]) for at in range(0, len(short), 6)]


def _light_faces(name: str, state: dict[str, Any]) -> int:
    if state["lightBlock"] == 15 or not _SHAPED.fullmatch(name):
        return 0
    boxes = _boxes(state["occlusionShape"])
    return sum(1 << bit for bit, face in enumerate(_FACES) if _area(boxes, *face) > 0.9999)


def _area(boxes: list[Box], axis: int, side: int) -> float:
    """How much of a face is covered. A shape's boxes never overlap."""
    u, v = (other for other in range(3) if other != axis)
    touching = (box for box in boxes if box[axis + 3 * side] == side)
    return sum((box[u + 3] - box[u]) * (box[v + 3] - box[v]) for box in touching)


def _cycle(values: list[int]) -> list[int]:
    """The shortest list that gives these values when it is repeated."""
    count = len(values)
    return next(values[:n] for n in range(1, count + 1) if values[:n] * (count // n) == values)


def _place(distinct: list[Any], value: Any) -> int:
    if value not in distinct:
        distinct.append(value)
    return distinct.index(value)
