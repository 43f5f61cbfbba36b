"""Clicks in windows, the recipe book and the hotbar."""

from collections.abc import Mapping
from struct import Struct

from cardroom.protocol import intents as i
from cardroom.protocol.messages import Look
from cardroom.protocol.wire.primitives import Malformed, Reader

_SLOT = Struct(">h")
_SLOT_AND_BUTTON = Struct(">hb")
_MODES = ("pick", "quick move", "swap", "clone", "throw", "drag", "gather")
_OUTSIDE = -999
_OFF_HAND_KEY = 40
_MOST_CHANGES = 128
_MOST_COMPONENTS = 256


def window_click(items: Mapping[int, str], reader: Reader) -> i.WindowClick:
    window, state = reader.varint(), reader.varint()
    slot, button = reader.unpack(_SLOT_AND_BUTTON)
    click = _meaning(_MODES[reader.choice(len(_MODES))], slot, button)
    predicted = tuple(
        (reader.unpack(_SLOT)[0], _hashed_stack(items, reader)) for _ in range(reader.length(_MOST_CHANGES))
    )
    return i.WindowClick(window, state, click, predicted, _hashed_stack(items, reader))


def _meaning(mode: str, slot: int, button: int) -> i.Click:
    """What a click does. An unknown button is not malformed, since a mouse's side buttons send those."""
    match mode, button:
        case "pick" | "quick move", 0 | 1 if slot == _OUTSIDE:
            return i.DropCursor(whole_stack=button == 0)
        case "pick", 0 | 1:
            return i.Pick(slot, right=button == 1)
        case "quick move", 0 | 1:
            return i.QuickMove(slot)
        case "swap", _ if 0 <= button < 9 or button == _OFF_HAND_KEY:
            return i.Swap(slot, None if button == _OFF_HAND_KEY else button)
        case "throw", 0 | 1 if slot != _OUTSIDE:
            return i.Throw(slot, whole_stack=button == 1)
        case "drag", 0 | 4:
            return i.DragStart(one_each=button == 4)
        case "drag", 1 | 5:
            return i.DragOver(slot)
        case "drag", 2 | 6:
            return i.DragEnd()
        case "gather", _:
            return i.Gather(slot)
    return i.Idle()


def _hashed_stack(items: Mapping[int, str], reader: Reader) -> Look | None:
    if not reader.flag():
        return None
    item, amount = items.get(reader.varint()), reader.varint()
    added = reader.length(_MOST_COMPONENTS)
    for _ in range(added):
        reader.varint()
        reader.take(4)  # the hash of its value
    removed = reader.length(_MOST_COMPONENTS)
    for _ in range(removed):
        reader.varint()
    return i.UNKNOWN if item is None or added or removed else Look(item, amount)


def window_closed(reader: Reader) -> i.WindowClosed:
    return i.WindowClosed(reader.varint())


def fill_recipe(reader: Reader) -> i.FillRecipe:
    return i.FillRecipe(reader.varint(), reader.varint(), reader.flag())


def select_slot(reader: Reader) -> i.SelectSlot:
    (slot,) = reader.unpack(_SLOT)
    if not 0 <= slot < 9:
        raise Malformed(f"the hotbar has no slot {slot}")
    return i.SelectSlot(slot)
