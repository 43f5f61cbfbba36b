from collections import Counter
from random import Random

import pytest

from cardroom.api import WOODS, Stack
from cardroom.items.crafting import assign
from cardroom.protocol import intents
from cardroom.protocol import messages as m
from cardroom.protocol.catalogue import LOG_OF
from cardroom.testing.client import name_of

KEY = {
    "P": "oak_planks",
    "B": "birch_planks",
    "S": "stick",
    "C": "cod",
    "W": "cyan_wool",
    "c": "salmon",
    "w": "blue_wool",
    "M": "go_fish_mat",
    "T": "oak_large_game_table",
    "p": "paper",
}


def lay(guest, pattern, **key):
    """Rows are split by slashes, and a dot is an empty cell."""
    guest.open_crafting_table()
    cells = enumerate(pattern.replace("/", ""), 1)
    guest.lay_out({slot: (KEY | key)[letter] for slot, letter in cells if letter != "."})


def crafts(guest, pattern, **key):
    """What the pattern makes. It is taken, so the room's audit counts it."""
    lay(guest, pattern, **key)
    guest.click(intents.Pick(0, False))
    made = guest.window_contents().get("cursor")
    guest.close_window()
    return made


def book_entry(guest, result):
    return next(entry for entry in guest.got(m.RecipeBook)[-1].recipes if name_of(entry.result) == result)


def fill(guest, result, most=False):
    guest.do(intents.FillRecipe(guest.window, book_entry(guest, result).number, most))


@pytest.fixture
def room_with_recipe(make_room, tmp_path, monkeypatch):
    def make(name, text):
        (tmp_path / "recipes").mkdir()
        (tmp_path / "recipes" / f"{name}.yml").write_text(text)
        monkeypatch.setattr("cardroom.testing.room.NO_FILES", tmp_path)
        return make_room(world={"starter_kit": {}})

    return make


@pytest.mark.parametrize("wood", WOODS)
def test_every_wood_makes_everything(ann, wood):
    planks, name = f"{wood}_planks", wood.replace("_", " ").title()
    assert crafts(ann, "PPP/PPP/S.S", P=planks) == f"{name} Large Game Table"
    assert crafts(ann, "P../PP./SS.", P=planks) == f"{name} Game Chair"
    assert crafts(ann, "PPP/PCP/PWP", P=planks) == "Go Fish Mat"
    assert crafts(ann, "....P", P=LOG_OF[wood]) == f"{2 if wood == 'bamboo' else 4} {planks}"


@pytest.mark.parametrize(
    ("pattern", "made"),
    [
        (".P./.PP/.SS", "Oak Game Chair"),
        (".P./PP./SS.", "Oak Game Chair"),
        ("..P/.PP/.SS", "Oak Game Chair"),
        ("SS./PP./P..", None),
        ("P../PP./SSS", None),
        ("P../PB./SS.", None),
        ("PPP/PBP/S.S", None),
        ("PPP/PPP/SS.", None),
        ("PBP/BCB/PWP", "Go Fish Mat"),
        ("PPP/PcP/PWP", None),
        ("PPP/PCP/PwP", None),
        ("PPP/PCP/PCP", None),
        ("PPP/PCP/PW.", None),
        ("PPP/PCP/PWT", None),
        (".../.PB/.BP", "crafting_table"),
        ("..P/..B/...", "4 stick"),
        ("P../.P./...", None),
    ],
)
def test_patterns(ann, pattern, made):
    assert crafts(ann, pattern) == made


def test_a_mat_is_made_in_any_arrangement(ann):
    random = Random(1)
    assert {crafts(ann, "".join(random.sample("PPPPBBBCW", 9))) for _ in range(20)} == {"Go Fish Mat"}


def test_a_changed_file_changes_what_crafts_and_custom_items_are_not_paper(room_with_recipe):
    ann = room_with_recipe("go_fish_mat", "result: go_fish_mat\ningredients: {paper: 2}").join("Ann")
    assert [crafts(ann, grid) for grid in ("pp", "pM", "pT", "PPP/PCP/PWP")] == ["Go Fish Mat", *[None] * 3]
    assert book_entry(ann, "Go Fish Mat").cells == (("paper",), ("paper",))


def test_a_tagged_item_is_never_an_ingredient(room_with_recipe):
    ann = room_with_recipe("polish", "result: emerald\ningredients: {diamond: 1}").join("Ann")
    ann.lay_out({1: Stack("diamond", 1, "heirloom")})
    assert ann.slots[0] is None
    fill(ann, "emerald")
    assert (ann.window_contents(), len(ann.got(m.GhostRecipe))) == ({36: "diamond"}, 1)


def test_the_book_has_every_recipe_and_groups_the_woods(ann):
    entries = ann.got(m.RecipeBook)[-1].recipes
    assert sorted(Counter(entry.group for entry in entries).values()) == [3, 12, 12, 12]


def test_the_book_fills_from_mixed_planks(ann):
    ann.give("4 oak_planks", "3 birch_planks", "cod", "cyan_wool")
    ann.open_crafting_table()
    fill(ann, "Go Fish Mat")
    ann.click(intents.QuickMove(0))
    assert ann.window_contents() == {45: "Go Fish Mat"}


def test_each_click_in_the_book_adds_a_set_and_shift_adds_all(ann):
    ann.give("64 oak_planks", "11 stick")
    ann.open_crafting_table()
    sets = []
    for most in (False, False, True, False):
        fill(ann, "Oak Game Chair", most)
        sets.append({look.amount for look in ann.slots[1:10] if look})
    assert (sets, name_of(ann.slots[0])) == ([{1}, {2}, {5}, {5}], "Oak Game Chair")


def test_lacking_items_show_a_ghost_on_a_cleared_grid(ann):
    lay(ann, "PS")
    fill(ann, "Oak Game Chair")
    assert ann.got(m.GhostRecipe) == [m.GhostRecipe(ann.window, book_entry(ann, "Oak Game Chair"))]
    assert ann.window_contents() == {37: "oak_planks", 38: "stick"}


def test_the_small_grid_is_filled_only_with_what_fits(ann):
    ann.give("9 oak_planks", "2 stick")
    fill(ann, "Oak Game Chair")
    assert (ann.slots[:5], ann.got(m.GhostRecipe)) == ([None] * 5, [])
    fill(ann, "crafting_table")
    assert name_of(ann.slots[0]) == "crafting_table"


def test_a_choosy_cell_gets_the_item_that_another_took_first():
    assert assign([("oak", "birch"), (), ("oak",)], Counter(oak=1, birch=1)) == ["birch", "", "oak"]
