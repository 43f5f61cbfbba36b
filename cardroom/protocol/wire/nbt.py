"""NBT as the network carries it, and text components made of it."""

from functools import lru_cache
from io import BytesIO
from typing import Any

from pynbt import NBTFile, TAG_Byte, TAG_Compound, TAG_Double, TAG_Float, TAG_Int, TAG_List, TAG_String

from cardroom.api import Span, Text

# A character takes up to six bytes, and pynbt writes a string's length as a signed short.
_LONGEST_SPAN = 5000
_SCALARS = {bool: TAG_Byte, int: TAG_Int, float: TAG_Float, str: TAG_String}


def compound(fields: dict[str, Any]) -> bytes:
    """A root compound, which on the network has no name."""
    out = BytesIO()
    NBTFile(value=fields).save(out)
    named = out.getvalue()
    return named[:1] + named[3:]


def from_json(value: Any) -> bytes:
    """A root tag of any type. A bool becomes a byte, and `{"double": 1.0}` a double."""
    wrapped = compound({"": _tag(value)})
    return wrapped[1:2] + wrapped[4:-1]  # the one field's type and payload, without its empty name


def _tag(value: Any) -> Any:
    match value:
        case TAG_Compound():
            return value
        case {"double": number}:
            return TAG_Double(number)
        case dict():
            return TAG_Compound({key: _tag(inner) for key, inner in value.items()})
        case list():
            items = [_tag(item) for item in value]
            return TAG_List(type(items[0]) if items else TAG_Compound, items)
    return _SCALARS[type(value)](value)


@lru_cache(maxsize=4096)  # prompts and boss bars repeat often
def component(text: Text) -> bytes:
    return compound(_fields(text[0]) if len(text) == 1 else _parent(text))


def inert_component(text: Text) -> TAG_Compound:
    """For `from_json`, with no click action."""
    return TAG_Compound(_parent(tuple(span._replace(command="") for span in text)))


def lore_line(text: Text) -> bytes:
    """A line of lore in upright grey. The client's default is purple italics."""
    return compound(_parent(text) | {"italic": TAG_Byte(0), "color": TAG_String("gray")})


def _parent(text: Text) -> dict[str, Any]:
    """An empty component with the spans as children, so that no span inherits another's style."""
    fields = {"text": TAG_String("")}
    if text:  # the client refuses an empty list
        fields["extra"] = TAG_List(TAG_Compound, [TAG_Compound(_fields(span)) for span in text])
    return fields


def _fields(span: Span) -> dict[str, Any]:
    # The client's font obeys the old formatting sign even in literal text, and there is no escape for it.
    words = span.text[:_LONGEST_SPAN].replace("§", "")
    fields = {"translate" if span.translate else "text": TAG_String(words)}
    if span.translate and (item := words.partition(".minecraft.")[2]):
        fields["fallback"] = TAG_String(item.replace("_", " ").title())  # for a client older than the item
    if span.colour:
        fields["color"] = TAG_String(span.colour)
    if span.command:
        click = {"action": TAG_String("run_command"), "command": TAG_String(span.command)}
        fields["click_event"] = TAG_Compound(click)
    return fields
