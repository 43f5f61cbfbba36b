"""Windows, their slots and the recipe book."""

from struct import pack

from cardroom.protocol import messages as m
from cardroom.protocol.wire.nbt import component
from cardroom.protocol.wire.outbound.dispatch import encodes
from cardroom.protocol.wire.outbound.stacks import displayed_stack, stack
from cardroom.protocol.wire.primitives import TRUE, array, varint
from cardroom.protocol.wire.version import Version

_CRAFTING_MENU = 12  # chests of one to six rows are 0 to 5
_SHAPELESS, _SHAPED = varint(0), varint(1)
_MISCELLANEOUS = varint(3)
_NO_TOAST = b"\0"


@encodes
def open_window(version: Version, message: m.OpenWindow) -> list[bytes]:
    menu = message.chest_rows - 1 if message.chest_rows else _CRAFTING_MENU
    return [version.packet["open_screen"] + varint(message.window) + varint(menu) + component(message.title)]


@encodes
def window_items(version: Version, message: m.WindowItems) -> list[bytes]:
    stacks = array(stack(version, look) for look in message.slots) + stack(version, message.cursor)
    return [version.packet["container_set_content"] + varint(message.window) + varint(message.state) + stacks]


@encodes
def window_slot(version: Version, message: m.WindowSlot) -> list[bytes]:
    slot = pack(">h", message.slot) + stack(version, message.look)
    return [version.packet["container_set_slot"] + varint(message.window) + varint(message.state) + slot]


@encodes
def cursor_item(version: Version, message: m.CursorItem) -> list[bytes]:
    return [version.packet["set_cursor_item"] + stack(version, message.look)]


@encodes
def close_window(version: Version, message: m.CloseWindow) -> list[bytes]:
    return [version.packet["container_close"] + varint(message.window)]


@encodes
def recipe_book(version: Version, message: m.RecipeBook) -> list[bytes]:
    entries, replace = array(_entry(version, recipe) for recipe in message.recipes), TRUE
    return [version.packet["recipe_book_add"] + entries + replace]


@encodes
def ghost_recipe(version: Version, message: m.GhostRecipe) -> list[bytes]:
    return [version.packet["place_ghost_recipe"] + varint(message.window) + _display(version, message.recipe)]


def _entry(version: Version, recipe: m.BookRecipe) -> bytes:
    group = varint(0 if recipe.group is None else recipe.group + 1)
    # From these the client works out what it can craft.
    needs = TRUE + array(_item_set(version, cell) for cell in recipe.cells if cell)
    return varint(recipe.number) + _display(version, recipe) + group + _MISCELLANEOUS + needs + _NO_TOAST


def _item_set(version: Version, items: tuple[str, ...]) -> bytes:
    return varint(len(items) + 1) + b"".join(version.item(item) for item in items)  # 0 would be a tag


def _display(version: Version, recipe: m.BookRecipe) -> bytes:
    if recipe.width:
        shape = _SHAPED + varint(recipe.width) + varint(len(recipe.cells) // recipe.width)
    else:
        shape = _SHAPELESS
    cells = array(_cell(version, cell) for cell in recipe.cells)
    result = version.id("slot_display", "item_stack") + displayed_stack(version, recipe.result)
    return shape + cells + result + _cell(version, ("crafting_table",))


def _cell(version: Version, items: tuple[str, ...]) -> bytes:
    if not items:
        return version.id("slot_display", "empty")
    if len(items) == 1:
        return version.id("slot_display", "item") + version.item(items[0])
    return version.id("slot_display", "composite") + array(_cell(version, (item,)) for item in items)
