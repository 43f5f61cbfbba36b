"""The inventory, the open window and the recipe book, as the server's packets change them."""

from .codec import listed, pack, varint
from .errors import demand
from .items import hashed, read_book_entry, read_recipe, read_stack
from .text import read_text
from .window import Window

_MENUS = {rows - 1: ("chest", 9 * rows) for rows in range(1, 7)} | {12: ("crafting", 10)}


class Screens:
    def __init__(self, session):
        self.inventory = Window(0, "inventory", "", 46)
        self.window = self.inventory
        self.recipes = {}  # by display id
        self.selected = 0
        self._session = session
        self._opened = {0: self.inventory}

    def click(self, slot, button, mode, state=None):
        window, ids = self.window, self._session.ids
        changed = [pack("h", n) + hashed(window[n], ids) for n in window.predict(slot, button, mode)]
        self._session.connection.send(
            "container_click",
            varint(window.id),
            varint(window.state if state is None else state),
            pack("hbb", slot, button, mode),
            listed(changed),
            hashed(window.cursor, ids),
        )

    def close(self):
        self._session.connection.send("container_close", varint(self.window.id))
        self.window = self.inventory

    def _addressed(self, reader):
        """A packet may cross with the closing of its window. It then lands on a copy that nobody sees."""
        window = reader.named(self._opened, "window")
        if window is self.window or window is self.inventory:
            return window
        return Window(window.id, window.kind, window.title, window.storage.start, [None] * 46)

    def on_open_screen(self, reader):
        number = reader.varint()
        demand(number > 0, f"window {number} cannot be opened")
        kind, size = reader.named(_MENUS, "menu")
        self.window = self._opened[number] = Window(number, kind, read_text(reader), size, self.inventory)

    def on_container_close(self, reader):
        self._addressed(reader)
        self.window = self.inventory

    def on_container_set_content(self, reader):
        window = self._addressed(reader)
        window.state = reader.varint()
        stacks = reader.list(lambda: read_stack(reader))
        demand(len(stacks) == len(window), f"{len(stacks)} stacks for a window of {len(window)} slots")
        for slot, stack in enumerate(stacks):
            window[slot] = stack
        window.cursor = read_stack(reader)

    def on_container_set_slot(self, reader):
        window = self._addressed(reader)
        window.state = reader.varint()
        slot = reader.within(reader.one("h"), 0, len(window) - 1, "slot")
        window[slot] = read_stack(reader)

    def on_set_cursor_item(self, reader):
        self.window.cursor = read_stack(reader)

    def on_recipe_book_add(self, reader):
        entries = reader.list(lambda: read_book_entry(reader))
        demand(len(dict(entries)) == len(entries), "two recipes share a display id")
        self.recipes = ({} if reader.bool() else self.recipes) | dict(entries)

    def on_place_ghost_recipe(self, reader):
        window = self._addressed(reader)
        window.ghost = read_recipe(reader)
        demand(len(window.ghost.cells) <= len(window.grid), "a ghost recipe does not fit the window's grid")
