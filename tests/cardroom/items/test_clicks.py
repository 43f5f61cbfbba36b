"""Window numbers. Inventory: 0 result, 1-4 grid, 5-8 armour, 9-35 backpack, 36-44 hotbar, 45 off hand.
Crafting table: 0 result, 1-9 grid, 10-36 backpack, 37-45 hotbar. A menu of one row: 0-8, 9-35, 36-44.
"""

from collections import Counter
from random import Random

import pytest

from cardroom.api import Button, Menu, Refusal, Scope, Slot, Stack, Stock
from cardroom.protocol import intents
from cardroom.protocol import messages as m
from cardroom.protocol.intents import (
    DragEnd,
    DragOver,
    DragStart,
    DropCursor,
    Gather,
    Idle,
    Pick,
    QuickMove,
    Swap,
    Throw,
)
from tests.cardroom.visitor import fail

HAND = "cursor"
MAT = "Go Fish Mat"
TRAYS = Stock("tray", Scope.ROOM, str)


def drag(*slots, one_each=False):
    return [DragStart(one_each), *map(DragOver, slots), DragEnd()]


class Tray:
    """A menu with two slots, a stack to look at and a button."""

    def __init__(self, room):
        room.door.plugins[0].keep(TRAYS)
        self.room = room
        self.pressed = self.changes = 0
        self.exists = True

    def open(self, guest):
        self.room.act(lambda tx: tx.open_menu(self.build), guest)

    def build(self, world, player):
        box = TRAYS.box(player.id)
        button = Button("paper", "Press", press=self.press)
        cells = {0: Slot(box, 0), 1: Slot(box, 1), 2: Stack("diamond", 9), 8: button}
        return Menu("Tray", 1, cells, self.changed, "Hands off") if self.exists else None

    def press(self, tx):
        self.pressed += 1

    def changed(self, tx):
        if any(stack.item == "cod" for stack in tx.stacks(TRAYS.box(tx.player.id))):
            raise Refusal("command.forbidden")
        self.changes += 1


@pytest.fixture
def tray(room, ann):
    tray = Tray(room)
    tray.open(ann)
    return tray


INVENTORY = {
    "take all": ({9: "5 stick"}, [Pick(9, False)], {HAND: "5 stick"}),
    "take the larger half": ({9: "5 stick"}, [Pick(9, True)], {9: "2 stick", HAND: "3 stick"}),
    "put one": ({HAND: "5 stick"}, [Pick(9, True)], {9: "stick", HAND: "4 stick"}),
    "top up": ({9: "60 stick", HAND: "9 stick"}, [Pick(9, False)], {9: "64 stick", HAND: "5 stick"}),
    "exchange": ({9: "cod", HAND: "5 stick"}, [Pick(9, True)], {9: "5 stick", HAND: "cod"}),
    "mats do not stack": ({9: "go_fish_mat", HAND: "go_fish_mat"}, [Pick(9, False)], {9: MAT, HAND: MAT}),
    "nothing is worn": ({HAND: "cod"}, [Pick(5, False), Swap(5, 0)], {HAND: "cod"}),
    "nothing goes in the result": ({HAND: "cod"}, [Pick(0, False)], {HAND: "cod"}),
    "no such slot": ({HAND: "cod"}, [Pick(-1, False), Pick(46, False), Idle()], {HAND: "cod"}),
    "shift tops up first": ({9: "9 cod", 40: "60 cod"}, [QuickMove(9)], {36: "5 cod", 40: "64 cod"}),
    "shift from the hotbar": ({40: "cod"}, [QuickMove(40)], {9: "cod"}),
    "shift from grid and off hand": ({1: "cod", 45: "cod"}, [QuickMove(1), QuickMove(45)], {9: "2 cod"}),
    "number key": ({9: "cod", 38: "stick"}, [Swap(9, 2)], {9: "stick", 38: "cod"}),
    "number key on itself": ({38: "cod"}, [Swap(38, 2)], {38: "cod"}),
    "off-hand key": ({9: "cod"}, [Swap(9, None)], {45: "cod"}),
    "throw one": ({9: "5 cod"}, [Throw(9, False)], {9: "4 cod"}),
    "throw all": ({9: "5 cod"}, [Throw(9, True)], {}),
    "no throw with a full hand": ({9: "cod", HAND: "cod"}, [Throw(9, True)], {9: "cod", HAND: "cod"}),
    "drop one": ({HAND: "5 cod"}, [DropCursor(False)], {HAND: "4 cod"}),
    "drop all": ({HAND: "5 cod"}, [DropCursor(True)], {}),
    "drag evenly": ({HAND: "7 cod"}, drag(9, 10, 9), {9: "3 cod", 10: "3 cod", HAND: "cod"}),
    "drag one each": ({HAND: "7 cod"}, drag(9, 10, one_each=True), {9: "cod", 10: "cod", HAND: "5 cod"}),
    "drag runs out": ({HAND: "2 cod"}, drag(9, 10, 11), {9: "cod", 10: "cod"}),
    "drag skips others": ({9: "paper", HAND: "4 cod"}, drag(0, 5, 9, 10), {9: "paper", 10: "4 cod"}),
    "drag overflows": ({9: "63 cod", HAND: "8 cod"}, drag(9, 10), {9: "64 cod", 10: "4 cod", HAND: "3 cod"}),
    "drag never begun": ({HAND: "2 cod"}, drag(9, 10)[1:], {HAND: "2 cod"}),
    "drag broken off": ({HAND: "2 cod"}, [*drag(9, 10)[:-1], Idle(), DragEnd()], {HAND: "2 cod"}),
    "gather part stacks first": (
        {9: "64 cod", 10: "3 cod", 11: "stick", HAND: "cod"},
        [Gather(12)],
        {9: "4 cod", 11: "stick", HAND: "64 cod"},
    ),
    "craft": ({4: "2 oak_log"}, [Pick(0, True)], {0: "4 oak_planks", 4: "oak_log", HAND: "4 oak_planks"}),
    "craft onto the cursor": ({4: "oak_log", HAND: "oak_planks"}, [Pick(0, False)], {HAND: "5 oak_planks"}),
    "craft whole or not at all": (
        {4: "oak_log", HAND: "61 oak_planks"},
        [Pick(0, False)],
        {0: "4 oak_planks", 4: "oak_log", HAND: "61 oak_planks"},
    ),
    "craft all": ({4: "17 oak_log"}, [QuickMove(0)], {43: "4 oak_planks", 44: "64 oak_planks"}),
    "craft to a key": ({4: "oak_log"}, [Swap(0, 1)], {37: "4 oak_planks"}),
    "craft to a busy key": (
        {4: "oak_log", 37: "cod"},
        [Swap(0, 1)],
        {0: "4 oak_planks", 4: "oak_log", 37: "cod"},
    ),
    "craft and throw": ({4: "oak_log"}, [Throw(0, False)], {}),
    "craft all stops when the result changes": (
        {1: "2 oak_planks", 3: "2 oak_planks", 2: "oak_planks", 4: "oak_planks"},
        [QuickMove(0)],
        {0: "4 stick", 1: "oak_planks", 3: "oak_planks", 44: "crafting_table"},
    ),
}
CRAFTING_TABLE = {
    "shift into the grid": ({10: "cod"}, [QuickMove(10)], {1: "cod"}),
    "shift on past a full grid": (
        {**dict.fromkeys(range(1, 9), "stick"), 9: "63 cod", 10: "3 cod"},
        [QuickMove(10)],
        {**dict.fromkeys(range(1, 9), "stick"), 9: "64 cod", 37: "2 cod"},
    ),
    "shift out of the grid": ({9: "cod"}, [QuickMove(9)], {10: "cod"}),
    "number key": ({37: "cod"}, [Swap(5, 0)], {5: "cod"}),
    "drag a recipe": (
        {HAND: "2 oak_planks"},
        drag(6, 9),
        {0: "4 stick", 6: "oak_planks", 9: "oak_planks"},
    ),
    "craft all": ({6: "2 oak_planks", 9: "2 oak_planks"}, [QuickMove(0)], {45: "8 stick"}),
    "gather from the grid": ({5: "cod", HAND: "cod"}, [Gather(20)], {HAND: "2 cod"}),
}
MENU = {
    "shift in": ({9: "5 stick"}, [QuickMove(9)], {0: "5 stick"}, 1),
    "shift out": ({1: "5 stick"}, [QuickMove(1)], {44: "5 stick"}, 1),
    "shift with no room": ({0: "paper", 1: "paper", 9: "stick"}, [QuickMove(9)], None, 0),
    "put in": ({HAND: "2 stick"}, [Pick(1, True)], {1: "stick", HAND: "stick"}, 1),
    "number key": ({36: "stick"}, [Swap(0, 0)], {0: "stick"}, 1),
    "throw out": ({0: "stick"}, [Throw(0, True)], {}, 1),
    "drag": ({HAND: "4 stick"}, drag(1, 2, 3, 9), {1: "2 stick", 9: "2 stick"}, 1),
    "only the inventory changes": ({9: "stick"}, [Pick(9, False)], {HAND: "stick"}, 0),
    "a shown stack stays": ({}, [Pick(2, False), QuickMove(2), Swap(2, 0), Throw(2, True)], None, 0),
    "a shown stack is not gathered": ({HAND: "diamond"}, [Gather(20)], None, 0),
    "an empty cell takes nothing": ({HAND: "stick", 36: "stick"}, [Pick(4, False), Swap(4, 0)], None, 0),
    "a refused change": ({9: "cod"}, [QuickMove(9)], None, 0),
}


@pytest.mark.parametrize(("before", "clicks", "after"), INVENTORY.values(), ids=INVENTORY)
def test_inventory(ann, before, clicks, after):
    ann.lay_out(before)
    ann.click(*clicks)
    assert ann.window_contents() == after


@pytest.mark.parametrize(("before", "clicks", "after"), CRAFTING_TABLE.values(), ids=CRAFTING_TABLE)
def test_crafting_table(ann, before, clicks, after):
    ann.open_crafting_table()
    ann.lay_out(before)
    ann.click(*clicks)
    assert ann.window_contents() == after


@pytest.mark.parametrize(("before", "clicks", "after", "changes"), MENU.values(), ids=MENU)
def test_menu(ann, tray, before, clicks, after, changes):
    ann.lay_out(before)
    ann.click(*clicks)
    assert ann.window_contents() == {2: "9 diamond", 8: "Press", **(before if after is None else after)}
    assert tray.changes == changes


def test_a_button_is_pressed_and_never_taken(ann, tray):
    ann.click(Pick(8, False), Swap(8, 0), Throw(8, True))
    assert (tray.pressed, ann.window_contents()) == (1, {2: "9 diamond", 8: "Press"})


@pytest.mark.parametrize("noticed_by", ["refresh", "click", "gift"])
def test_a_menu_that_has_gone_closes_and_returns_the_cursor(room, ann, tray, noticed_by):
    ann.lay_out({HAND: "stick"})
    tray.exists = False
    {
        "refresh": lambda: room.act(lambda tx: tx.refresh(tx.player), ann),
        "click": lambda: ann.click(Pick(0, False)),
        "gift": lambda: ann.give("cod"),
    }[noticed_by]()
    assert (ann.got(m.CloseWindow), ann.window, ann.count("stick")) == ([m.CloseWindow(1)], 0, 1)


def test_a_menu_that_fails_holds_up_nobody_else(room, ann, bo, tray, faults):
    room.door.features.windows._open[ann.player].build_menu = fail
    room.console("give @a cod")
    assert (bo.count("cod"), len(faults())) == (1, 1)


@pytest.mark.parametrize("ending", ["close", "quit", "crash"])
def test_the_grid_and_cursor_go_back_to_the_inventory(room, ann, ending):
    ann.open_crafting_table()
    ann.lay_out({9: "2 cod", HAND: "stick"})
    {"close": ann.close_window, "quit": ann.quit, "crash": room.restart}[ending]()
    ann = ann if ending == "close" else room.join("Ann")
    assert ann.window_contents() == {36: "stick", 37: "2 cod"}


def test_a_true_prediction_is_answered_with_nothing(ann):
    ann.lay_out({9: "cod"})
    ann.received.clear()
    ann.do(intents.WindowClick(0, ann.state, Pick(9, False), ((9, None),), m.Look("cod")))
    assert ann.received == []


def test_a_false_prediction_is_corrected_and_gains_nothing(ann):
    ann.received.clear()
    wish = m.Look("diamond", 64)
    ann.do(intents.WindowClick(0, ann.state, Pick(9, False), ((10, wish), (-5, wish), (999, wish)), wish))
    assert ann.received == [m.WindowSlot(0, ann.state, 10, None), m.CursorItem(None)]


@pytest.mark.parametrize(
    ("window", "lag", "after"), [(0, 1, {HAND: "cod"}), (7, 0, {9: "cod"})], ids=["state", "window"]
)
def test_a_stale_click_gets_the_whole_window_again(ann, window, lag, after):
    ann.lay_out({9: "cod"})
    ann.received.clear()
    ann.do(intents.WindowClick(window, ann.state - lag, Pick(9, False)))
    assert ([type(message) for message in ann.received], ann.window_contents()) == ([m.WindowItems], after)


def test_hands_swap(ann):
    ann.lay_out({38: "cod", 45: "stick"})
    ann.do(intents.SelectSlot(2), intents.SwapHands())
    assert ann.window_contents() == {38: "stick", 45: "cod"}


def random_clicks(random):
    slot, flag = random.choice([random.randrange(-2, 48), random.randrange(11)]), random.random() < 0.5
    return random.choice(
        [
            *[[Pick(slot, flag)]] * 6,
            *[[QuickMove(slot)]] * 2,
            [Swap(slot, random.choice([None, *range(9)]))],
            [random.choice([Throw(slot, False), DropCursor(False), Idle(), DragOver(slot), DragEnd()])],
            [Gather(slot)],
            drag(*random.sample(range(-1, 47), random.randrange(6)), one_each=flag),
        ]
    )


@pytest.mark.parametrize("seed", range(4))
def test_random_clicks_conserve_items_and_keep_the_client_true(room, ann, seed):
    random, tray = Random(seed), Tray(room)
    ann.give("200 oak_planks", "70 oak_log", "90 stick", "9 cod", "3 go_fish_mat", "5 oak_game_chair")
    ann.give(f"{1 + 1700 * (seed % 2)} paper")  # every other run has no room to spare
    sizes = Counter()
    for _ in range(250):
        if random.random() < 0.05:
            random.choice([ann.open_crafting_table, ann.close_window, lambda: tray.open(ann)])()
        elif random.random() < 0.05:
            ann.do(intents.FillRecipe(ann.window, random.randrange(-1, 45), random.random() < 0.5))
        window = ann.window if random.random() < 0.95 else random.randrange(4)
        state = ann.state - (random.random() < 0.1)
        for click in random_clicks(random):
            ann.do(intents.WindowClick(window, state, click, (), ann.cursor))
        patched = ann.window_contents()
        ann.do(intents.WindowClick(ann.window, -1, Idle()))
        assert ann.window_contents() == patched
        sizes.update(
            look.amount <= (look.stack_size or 64) for look in filter(None, [*ann.slots, ann.cursor])
        )
    assert set(sizes) == {True}
    assert room.problems() == []


@pytest.mark.parametrize(("at_table", "last"), [(False, 4), (True, 9)])
def test_a_click_in_the_crafting_area_is_answered_with_the_result_as_in_vanilla(ann, at_table, last):
    if at_table:
        ann.open_crafting_table()
    for slot, answers in (0, 1), (1, 1), (last, 1), (last + 1, 0):
        ann.received.clear()
        ann.do(intents.WindowClick(ann.window, ann.state, Pick(slot, False), (), None))
        assert ann.received == [m.WindowSlot(ann.window, ann.state, 0, None)] * answers
