"""NBT, and the text components written in it."""

import re

from .errors import Rejected, demand
from .ids import is_block, knows_item

_NUMBERS = {1: "b", 2: "h", 3: "i", 4: "q", 5: "f", 6: "d"}
_ARRAYS = {7: "b", 11: "i", 12: "q"}
_COLOUR = re.compile(
    r"#[0-9a-fA-F]{6}|black|white|gold|yellow|light_purple|dark_purple|(dark_)?(blue|green|aqua|red|gray)"
)
_STYLES = {"bold", "italic", "underlined", "strikethrough", "obfuscated"}
_KEYS = _STYLES | {"type", "text", "translate", "fallback", "with", "extra", "color", "click_event"}
_NOT_IN_CHAT = re.compile("[\0-\x1f\x7f§]")


class Text(str):
    """Plain words. `commands` are what clicks on them run."""

    commands = ()


def read_nbt(reader):
    """A tag with no name, as Python values."""
    return _payload(reader, reader.byte(), 0)


def _payload(reader, kind, depth):
    demand(depth <= 512, "NBT is nested too deeply")
    if kind in _NUMBERS:
        return reader.one(_NUMBERS[kind])
    if kind in _ARRAYS:
        return reader.unpack(f"{_length(reader)}{_ARRAYS[kind]}")
    if kind == 8:
        return _java_string(reader)
    if kind == 9:
        inner = reader.byte()
        items = [_payload(reader, inner, depth + 1) for _ in range(_length(reader))]
        # A list of mixed types wraps what is not a compound under an empty key.
        return [item[""] if inner == 10 and list(item) == [""] else item for item in items]
    demand(kind == 10, f"unknown NBT type {kind}")
    compound = {}
    while inner := reader.byte():
        key = _java_string(reader)
        demand(key not in compound, f"NBT key {key!r} is repeated")
        compound[key] = _payload(reader, inner, depth + 1)
    return compound


def _length(reader):
    return reader.within(reader.one("i"), 0, len(reader.data), "NBT length")


def _java_string(reader):
    data = reader.take(reader.one("H"))
    demand(max(data, default=0) < 0xF0, "an NBT string is plain UTF-8, not Java's modified UTF-8")
    try:
        halves = data.replace(b"\xc0\x80", b"\0").decode("utf-8", "surrogatepass")
        return halves.encode("utf-16", "surrogatepass").decode("utf-16")
    except UnicodeDecodeError as error:
        raise Rejected(f"an NBT string is malformed: {error}") from None


def read_text(reader):
    return text_of(read_nbt(reader))


def text_of(component):
    commands = []
    text = Text(_words(component, commands))
    text.commands = tuple(commands)
    return text


def _words(component, commands):
    if isinstance(component, str):
        return component
    if isinstance(component, list):
        demand(component, "a list of text is empty")
        return "".join(_words(part, commands) for part in component)
    demand(isinstance(component, dict), f"{component!r} is not text")
    demand(component.keys() <= _KEYS, f"text has unknown keys {sorted(component.keys() - _KEYS)}")
    for style in _STYLES & component.keys():
        demand(component[style] in (0, 1), f"text style {style} is not a bool")
    if "color" in component:
        demand(_COLOUR.fullmatch(str(component["color"])), f"unknown text colour {component['color']!r}")
    if "click_event" in component:
        commands.append(_command(component["click_event"]))
    words = component.get("text", component.get("translate"))
    demand(isinstance(words, str), f"text {component!r} has no content")
    if "text" not in component:
        words = _translated(words) or component.get("fallback", words)
    if "extra" in component:
        demand(isinstance(component["extra"], list), "a text's extra is not a list")
        words += _words(component["extra"], commands)
    return words


def _command(event):
    demand(isinstance(event, dict) and event.get("action") == "run_command", f"unknown click {event!r}")
    command = event.get("command")
    demand(isinstance(command, str) and not _NOT_IN_CHAT.search(command), f"bad click command in {event!r}")
    return command


def _translated(key):
    """`block.minecraft.oak_planks` reads "Oak Planks". Under the wrong kind, players would see the key."""
    kind, _, name = key.partition(".minecraft.")
    if kind not in ("block", "item") or not knows_item(name):
        return None
    demand((kind == "block") == is_block(name), f"the client has no translation for {key}")
    return name.replace("_", " ").title()
