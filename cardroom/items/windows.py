"""The inventory, the crafting table and menus: opening, closing, and keeping the client's copy true."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from itertools import count

from cardroom.api import Button, Joined, Language, Left, Menu, Slot, Span, Stack, Transaction
from cardroom.core.budgets import CORRECTIONS
from cardroom.core.engine import Engine, attempt
from cardroom.core.player import Player
from cardroom.core.state import collection_of
from cardroom.items.clicks import RESULT, Drag, Hands
from cardroom.items.crafting import Cookbook, grid_places
from cardroom.items.inventory import (
    BACKPACK,
    CURSOR,
    GRID,
    HOTBAR,
    INVENTORIES,
    OFF_HAND,
    Inventory,
    hand_of,
    slot_of,
    slots_of,
)
from cardroom.protocol import intents, messages
from cardroom.protocol.messages import Look

_STATES = 1 << 15
_MOST_DRAGGED = 90
_CORRECTION_DELAY = 0.25
_UNKNOWN = Look("")


@dataclass
class Window:
    number: int  # 0 is the player's own inventory
    build_menu: Callable[[], Menu | None] | None = None
    tx: Transaction | None = None  # of the plugin whose menu it is
    state: int = 0
    shown: list[Look | None] = field(default_factory=list)  # the cursor last; empty to send it all again
    drag: Drag | None = None

    @property
    def grid_size(self) -> int:
        return 0 if self.build_menu else len(GRID) if self.number else 4


class Windows:
    def __init__(
        self, engine: Engine, inventory: Inventory, cookbook: Cookbook, drop: Callable[[Player, Stack], None]
    ) -> None:
        self._engine = engine
        self._inventory = inventory
        self._drop = drop
        self._cookbook = cookbook
        self._open: dict[Player, Window] = {}
        self._numbers: dict[Player, count[int]] = {}
        self._stale: dict[Player, None] = {}
        engine.watch(collection_of(INVENTORIES), lambda key, old, new: self.touch(engine.players[key]))
        # After a crash, something may still be on the cursor or the grid.
        engine.listen(Joined, lambda _: self.put_away(engine.player))
        engine.listen(Left, lambda _: self.put_away(engine.player))
        hooks = engine.hooks
        hooks.intent(intents.WindowClick, self.on_click)
        hooks.intent(intents.WindowClosed, self.on_closed)
        hooks.intent(intents.FillRecipe, self.on_fill)
        hooks.intent(intents.DropHeld, self.on_drop)
        hooks.intent(intents.UseItem, self.on_use)
        hooks.joined.append(self.add)
        hooks.left.append(self.remove)
        hooks.language_changed.append(self.touch)
        hooks.before_flush.append(self._send_changes)

    def add(self, player: Player) -> None:
        self._numbers[player] = count()
        self._switch(player, Window(0))

    def remove(self, player: Player) -> None:
        del self._open[player], self._numbers[player]
        self._stale.pop(player, None)

    def touch(self, player: Player) -> None:
        self._stale[player] = None

    def resend(self, player: Player) -> None:
        """Send the whole window again, as the client may have predicted a change that did not happen."""
        self._open[player].shown = []
        self._correct(player)

    def _correct(self, player: Player) -> None:
        """Resend a window that the client has wrong. Past the budget, one resend answers many."""
        engine = self._engine
        if player not in self._open:
            return
        if engine.budgets.affords(player.id, CORRECTIONS):
            self.touch(player)
        elif (self, player) not in engine.timers:
            engine.timers.set(
                (self, player), engine.clock() + _CORRECTION_DELAY, partial(self._correct, player)
            )

    def open(
        self,
        player: Player,
        build_menu: Callable[[], Menu | None] | None = None,
        tx: Transaction | None = None,
    ) -> None:
        """Open a menu, or without one a crafting table."""
        menu = build_menu and build_menu()
        self.put_away(player)

        def show() -> None:
            window = Window(next(self._numbers[player]) % 100 + 1, build_menu, tx)
            title = player.language.text(menu.title if menu else Span("container.crafting", translate=True))
            player.send(messages.OpenWindow(window.number, menu.rows if menu else 0, title))
            self._switch(player, window)

        self._engine.after(show)

    def close(self, player: Player) -> None:
        window = self._open[player]
        self.put_away(player)
        self._engine.after(player.send, messages.CloseWindow(window.number))
        self._engine.after(self._switch, player, Window(0))

    def refresh(self, player: Player) -> None:
        self._engine.after(self.touch, player)

    def put_away(self, player: Player) -> None:
        """Return the cursor and the grid to the inventory."""
        loose = slots_of(player.id, [CURSOR, *GRID])
        self._inventory.give(player.id, [stack for slot in loose if (stack := self._inventory.take(slot))])

    def on_closed(self, player: Player, closed: intents.WindowClosed) -> None:
        if closed.window == self._open[player].number:
            if any(self._inventory.slots(INVENTORIES.box(player.id))[CURSOR:]):
                self._engine.run(partial(self.put_away, player), player)
            self._open[player] = Window(0)
            self._correct(player)

    def on_click(self, player: Player, intent: intents.WindowClick) -> None:
        window = self._open[player]
        if intent.window != window.number:
            self.resend(player)
            return
        if intent.state != window.state:
            window.shown = []
        elif window.shown:
            for number, look in intent.predicted:
                if 0 <= number < len(window.shown):
                    window.shown[number] = look
            window.shown[-1] = intent.cursor
        self._correct(player)
        drag, window.drag = window.drag, None
        match intent.click:
            case intents.DragStart(one_each):
                window.drag = Drag(one_each)
            case intents.DragOver(number):
                if drag and number not in drag.numbers and len(drag.numbers) < _MOST_DRAGGED:
                    drag.numbers.append(number)
                window.drag = drag
            case click:
                # As in vanilla, a click in the crafting area is answered with the result. Bots wait for it.
                if window.shown and window.grid_size and 0 <= getattr(click, "slot", -1) <= window.grid_size:
                    window.shown[RESULT] = _UNKNOWN
                self._engine.act(partial(self._click, player, click, drag), player)

    def on_fill(self, player: Player, intent: intents.FillRecipe) -> None:
        window = self._open[player]
        if intent.window != window.number or window.build_menu:
            return
        if not 0 <= intent.number < len(self._cookbook.recipes):
            return
        recipe = self._cookbook.recipes[intent.number]

        def fill() -> None:
            hands = self._hands(player, None)
            if grid_places(recipe, len(hands.grid)) and not hands.fill_grid(
                recipe, intent.as_many_as_possible
            ):
                ghost = messages.GhostRecipe(
                    window.number, self._cookbook.entry(intent.number, player.language)
                )
                self._engine.after(player.send, ghost)

        self._engine.act(fill, player)

    def on_drop(self, player: Player, intent: intents.DropHeld) -> None:
        def throw() -> None:
            if stack := self._inventory.take(hand_of(player), 64 if intent.whole_stack else 1):
                self._drop(player, stack)

        self._engine.act(throw, player)
        self.resend(player)

    def on_use(self, player: Player, use: intents.UseItem) -> None:
        """Nothing happens, but the client has already put the armour on or emptied the bucket."""
        if self._inventory.read(slot_of(player.id, player.hotbar_slot if use.main_hand else OFF_HAND)):
            self.resend(player)

    def _switch(self, player: Player, window: Window) -> None:
        self._open[player] = window
        self.touch(player)

    def _click(self, player: Player, click: intents.Click, drag: Drag | None) -> None:
        build_menu, tx = self._open[player].build_menu, self._open[player].tx
        menu = build_menu and build_menu()
        if build_menu and not menu:
            self.close(player)
            return
        if menu and tx and isinstance(click, intents.Pick):
            cell, carrying = menu.cells.get(click.slot), self._inventory.read(slot_of(player.id, CURSOR))
            if isinstance(cell, Button) and cell.press:
                cell.press(tx)
                return
            if isinstance(cell, Stack) or (isinstance(cell, Button) and carrying):
                self._engine.reply(menu.hands_off, "red")
        hands = self._hands(player, menu)
        before = [self._inventory.read(slot) for slot in hands.shift_targets]
        hands.click(click, drag)
        if menu and tx and before != [self._inventory.read(slot) for slot in hands.shift_targets]:
            menu.changed(tx)

    def _hands(self, player: Player, menu: Menu | None) -> Hands:
        grid = slots_of(player.id, GRID[: self._open[player].grid_size])
        if menu:
            slots = {number: cell for number, cell in menu.cells.items() if isinstance(cell, Slot)}
            shift_targets, storage_starts = list(slots.values()), 9 * menu.rows
        elif self._open[player].number:
            slots, shift_targets, storage_starts = dict(enumerate(grid, 1)), grid, 10
        else:
            shift_targets = []
            # Slots 5 to 8 are for armour, which nobody wears here.
            slots, storage_starts = {**dict(enumerate(grid, 1)), 45: slot_of(player.id, OFF_HAND)}, 9
        slots.update(enumerate(slots_of(player.id, [*BACKPACK, *HOTBAR]), storage_starts))
        drop = partial(self._drop, player)
        return Hands(
            self._engine, self._inventory, self._cookbook, player.id, slots, grid, shift_targets, drop
        )

    def _looks(self, player: Player, menu: Menu | None) -> list[Look | None]:
        hands = self._hands(player, menu)
        cells: dict[int, Slot | Stack | Button | None] = {RESULT: hands.result()}
        cells.update(menu.cells if menu else {})
        cells.update(hands.slots)
        row = [*map(cells.get, range(max(cells) + 1)), slot_of(player.id, CURSOR)]
        return [cell and self._look(cell, player.language) for cell in row]

    def _look(self, cell: Slot | Stack | Button, language: Language) -> Look | None:
        if isinstance(cell, Button):
            lore = tuple(language.text(line, "gray") for line in cell.lore)
            return Look(cell.icon, title=language.text(cell.title), lore=lore)
        stack = self._inventory.read(cell) if isinstance(cell, Slot) else cell
        return stack and self._inventory.items.look(stack, language)

    def _send_changes(self) -> None:
        while self._stale:
            attempt(self._send_window, self._stale.popitem()[0])

    def _send_window(self, player: Player) -> None:
        window = self._open[player]
        menu = window.build_menu and window.build_menu()
        if window.build_menu and not menu:
            self._engine.run(partial(self.close, player), player)
            return
        shown, window.shown = window.shown, self._looks(player, menu)
        *slots, cursor = window.shown
        changed = [number for number, look in enumerate(slots) if not shown or shown[number] != look]
        if changed:
            window.state = (window.state + 1) % _STATES
        if not shown:
            player.send(messages.WindowItems(window.number, window.state, tuple(slots), cursor))
            return
        for number in changed:
            player.send(messages.WindowSlot(window.number, window.state, number, slots[number]))
        if shown[-1] != cursor:
            player.send(messages.CursorItem(cursor))
