"""The looks of signs, banners and heads, from a block entity of any version."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from math import dist
from typing import Any
from unicodedata import category

from cardroom.api import Span, Text
from cardroom.builds.nbt import Compound, child, children, get
from cardroom.protocol.column import Banner, Detail, Head, Sign, SignSide

MAX_LINE = 100  # characters; a sign has room for 45 of the narrowest
MAX_SPANS = 32
MAX_LAYERS = 16  # a client draws no more
DYES = (
    *("white", "orange", "magenta", "light_blue", "yellow", "lime", "pink", "gray"),
    *("light_gray", "cyan", "purple", "blue", "brown", "green", "red", "black"),
)
# In the order of their formatting codes, 0 to f.
_COLOURS = {
    **{"black": 0x000000, "dark_blue": 0x0000AA, "dark_green": 0x00AA00, "dark_aqua": 0x00AAAA},
    **{"dark_red": 0xAA0000, "dark_purple": 0xAA00AA, "gold": 0xFFAA00, "gray": 0xAAAAAA},
    **{"dark_gray": 0x555555, "blue": 0x5555FF, "green": 0x55FF55, "aqua": 0x55FFFF},
    **{"red": 0xFF5555, "light_purple": 0xFF55FF, "yellow": 0xFFFF55, "white": 0xFFFFFF},
}
_COLOUR_CODES = dict(zip("0123456789abcdef", _COLOURS, strict=True))
_PATTERN_CODES = {
    **{"b": "base", "bo": "border", "cbo": "curly_border", "bri": "bricks"},
    **{"bl": "square_bottom_left", "br": "square_bottom_right"},
    **{"tl": "square_top_left", "tr": "square_top_right"},
    **{"bs": "stripe_bottom", "ts": "stripe_top", "ls": "stripe_left", "rs": "stripe_right"},
    **{"cs": "stripe_center", "ms": "stripe_middle", "drs": "stripe_downright", "dls": "stripe_downleft"},
    **{"ss": "small_stripes", "cr": "cross", "sc": "straight_cross", "mc": "circle", "mr": "rhombus"},
    **{"bt": "triangle_bottom", "tt": "triangle_top", "bts": "triangles_bottom", "tts": "triangles_top"},
    **{"ld": "diagonal_left", "rd": "diagonal_up_right", "lud": "diagonal_up_left", "rud": "diagonal_right"},
    **{"vh": "half_vertical", "vhr": "half_vertical_right"},
    **{"hh": "half_horizontal", "hhb": "half_horizontal_bottom", "gra": "gradient", "gru": "gradient_up"},
    **{"glb": "globe", "cre": "creeper", "sku": "skull", "flo": "flower", "moj": "mojang", "pig": "piglin"},
}
_PATTERNS = {*_PATTERN_CODES.values(), "flow", "guster"}
_TEXT_AS_NBT = 4298  # the data version from which a line is no longer JSON
_DEEPEST_TEXT = 32
_TEXTURES = re.compile(r"[A-Za-z0-9+/=]{1,4096}")
_CONTENTS = ("Items", "LootTable", "item", "Book", "RecordItem")


def has_contents(tag: Compound) -> bool:
    return any(isinstance(value := tag.get(name), list | dict | str) and value for name in _CONTENTS)


def detail_of(block: str, tag: Compound, data_version: int) -> Detail | None:
    name = block.partition("[")[0]
    if name.endswith("_sign"):
        return _sign(tag, is_json=data_version < _TEXT_AS_NBT)
    if name.endswith("_banner"):
        layers = tuple(islice(_layers(tag), MAX_LAYERS))
        return Banner(layers) if layers else None
    if name in ("player_head", "player_wall_head"):
        return next((Head(value) for value in _textures(tag) if _TEXTURES.fullmatch(value)), None)
    return None


def _sign(tag: Compound, is_json: bool) -> Sign:
    before_1_20 = {
        "messages": [tag.get(f"Text{number}") for number in (1, 2, 3, 4)],
        "color": tag.get("Color"),
        "has_glowing_text": tag.get("GlowingText"),
    }
    front = _side(child(tag, "front_text"), is_json) if "front_text" in tag else _side(before_1_20, True)
    return Sign(front, _side(child(tag, "back_text"), is_json))


def _side(tag: Compound, is_json: bool) -> SignSide:
    messages = get(tag, "messages", list[Any]())[:4]
    # Some converters write JSON into files that claim a newer version.
    is_json |= all(isinstance(message, str) and message.startswith(("{", '"')) for message in messages)
    lines = tuple(_line(message, is_json) for message in messages)
    dye = get(tag, "color", "")
    return SignSide(
        lines if any(lines) else (), dye if dye in DYES else "black", bool(get(tag, "has_glowing_text", 0))
    )


def _line(message: Any, is_json: bool) -> Text:
    if is_json and isinstance(message, str) and message.startswith(("{", "[", '"', "null")):
        with suppress(ValueError, RecursionError):  # before 1.8, a line was plain text
            message = json.loads(message)
    spans: list[Span] = []
    room = MAX_LINE
    for words, colour in islice(_runs(message, "", 0), MAX_LINE):
        if text := "".join(filter(_is_shown, words[:room])):
            room -= len(text)
            if spans and (spans[-1].colour == colour or len(spans) == MAX_SPANS):
                spans[-1] = spans[-1]._replace(text=spans[-1].text + text)
            else:
                spans.append(Span(text, colour))
    return tuple(spans)


def _is_shown(character: str) -> bool:
    return category(character) not in ("Cc", "Cs")


def _runs(component: Any, colour: str, depth: int) -> Iterator[tuple[str, str]]:
    """A text component's words and their colours. Clicks, scores, selectors and the like are dropped."""
    if depth > _DEEPEST_TEXT:
        return
    if isinstance(component, str):
        first, *coded = component.split("§")
        yield first, colour
        current = colour
        for part in coded:
            code = part[:1].lower()
            current = colour if code == "r" else _COLOUR_CODES.get(code, current)
            yield part[1:], current
    elif isinstance(component, list):
        for part in component:
            yield from _runs(part, colour, depth + 1)
    elif isinstance(component, dict):
        colour = _named_colour(get(component, "color", "")) or colour
        words = next(
            (component[key] for key in ("text", "", "fallback", "translate") if key in component), ""
        )
        yield from _runs([words, component.get("extra")], colour, depth + 1)


def _named_colour(colour: str) -> str:
    """A colour such as #ff8800 becomes the nearest of the sixteen that have names."""
    if re.fullmatch("#[0-9a-fA-F]{6}", colour):
        wanted = bytes.fromhex(colour[1:])
        return min(_COLOURS, key=lambda name: dist(wanted, _COLOURS[name].to_bytes(3)))
    return colour if colour in _COLOURS else ""


def _layers(tag: Compound) -> Iterator[tuple[str, str]]:
    for layer in children(tag, "patterns"):
        pattern, dye = get(layer, "pattern", "").removeprefix("minecraft:"), get(layer, "color", "")
        if pattern in _PATTERNS and dye in DYES:
            yield pattern, dye
    for layer in children(tag, "Patterns"):
        if (code := get(layer, "Pattern", "")) in _PATTERN_CODES:
            yield _PATTERN_CODES[code], DYES[get(layer, "Color", 0) % 16]


def _textures(tag: Compound) -> Iterator[str]:
    for each in children(child(tag, "profile"), "properties"):
        if get(each, "name", "").strip('"') == "textures":  # some converters leave JSON's quotes
            yield get(each, "value", "").strip('"')
    for owner in ("SkullOwner", "Owner"):
        for each in children(child(tag, owner, "Properties"), "textures"):
            yield get(each, "Value", "")
