import itertools
import random

import pytest

from cardroom.api import WOODS, Stack
from cardroom.items.recipe_files import MAX_FILES
from cardroom.items.recipes import Recipe, first_overlap
from cardroom.protocol.catalogue import PLANKS, WOOLS
from tests import plugins
from tests.cardroom.config.support import ITEMS, refusal, write


@pytest.fixture
def load(tmp_path):
    def load(text, name="mine.yml"):
        write(tmp_path / "recipes" / name, text)
        return {recipe.name: recipe for recipe in plugins.recipes(tmp_path, ITEMS)}

    return load


def test_the_built_in_recipes():
    made = {recipe.result.item: recipe for recipe in plugins.recipes(None, ITEMS)}
    assert len(made) == 3 * len(WOODS) + 3
    assert made["go_fish_mat"][1:4] == (Stack("go_fish_mat"), (("cod",), *[PLANKS] * 7, ("cyan_wool",)), 0)
    plank, stick = ("cherry_planks",), ("stick",)
    assert made["cherry_game_chair"][2:] == ((plank, (), plank, plank, stick, stick), 2, "game_chair")
    assert made["cherry_large_game_table"][2:4] == ((*[plank] * 6, stick, (), stick), 3)
    assert made["bamboo_planks"][1:3] == (Stack("bamboo_planks", 2), (("bamboo_block",),))
    assert made["warped_planks"][1:3] == (Stack("warped_planks", 4), (("warped_stem",),))


def test_an_owner_replaces_and_removes(load):
    text = (
        "\ufeffResult: Go_Fish_Mat\r\ningredients:\r\n  minecraft:Salmon: '2'\r\n  '#minecraft:wool': 1\r\n"
    )
    assert load(text, "Go-Fish-Mat.yaml")["go_fish_mat"].cells == (("salmon",), ("salmon",), WOOLS)
    assert not [name for name in load("enabled: no", "game_chair.yml") if "chair" in name]


@pytest.mark.parametrize("pattern", ['["   ", " YN", "   "]', "[YN]", "YN", "|\n  YN"])
def test_an_owner_adds_a_pattern(load, pattern):
    text = f"#wool gone\nresult: paper\ncount: 3\nkey: {{Y: cod, N: [dirt, stone]}}\npattern: {pattern}"
    assert load(text)["mine"] == Recipe("mine", Stack("paper", 3), (("cod",), ("dirt", "stone")), 2, "mine")


@pytest.mark.parametrize(
    ("text", "line", "advice"),
    [
        ("ingredients:\n  cod: 1\n  salmn: 1", 4, "Did you mean 'salmon'?"),
        ("ingredients:\n  '#plank': 1", 3, "Did you mean '#planks'?"),
        ("ingredients:\n  cod: 1\n  #planks: 7", 4, '"#planks" in quotes'),
        ("ingredients:\n  cod: 1\n  #plank: 7", 4, '"#plank" in quotes'),
        ("pattern: [P]\nkey:\n  P: #planks", 4, '"#planks" in quotes'),
        ("pattern: [P]\nkey:\n  P: {wood}_planks", 4, "quotes"),
        ("pattern: [P]\nkey:\n  P: {log}", 4, "quotes"),
        ("pattern:\n- ###\nkey: {P: cod}", 3, "quotes"),
        ("pattern:\n- P  \n-  P \nkey: {P: cod}", 4, "quotes"),
        ("pattern: [P, PP]\nkey: {P: cod}", 2, "differ in length"),
        ("pattern: [PPPP]\nkey: {P: cod}", 2, "at most 3"),
        ("pattern: [P, P, P, P]\nkey: {P: cod}", 2, "at most 3"),
        ("pattern: [' ']\nkey: {P: cod}", 2, "is empty"),
        ("pattern: [Pp]\nkey: {P: cod}", 2, "'p' is not under"),
        ("pattern: [P]\nkey:\n  P: cod\n  Q: cod", 5, "has no 'Q'"),
        ("pattern: [P]\nkey:\n  P:", 4, "name the item"),
        ("pattern: [P]\nkey: {P: cod}\ningredients: {cod: 1}", 4, "either"),
        ("", 1, "either"),
        ("ingredients: {cod: 5, dirt: 5}", 2, "10 ingredients"),
        ("ingredients: {cod: 0}", 2, "from 1"),
        ("ingredients: {oak_game_chair: 1}", 2, "plugin's item or a named one"),
        ("count: 2\ningredients: {cod: 1}", 2, "stacks to 1"),
        ("count_for: {oak: 1}\ningredients: {cod: 1}", 2, "{wood}"),
        ("ingredients: {oak_planks: 1, birch_planks: 1}", 2, "stick.yml"),
        ("pattern: [' P', PP, SS]\nkey: {P: '#planks', S: stick}", 2, "game_chair.yml"),
    ],
)
def test_mistakes_name_the_line_and_the_fix(load, text, line, advice):
    message = refusal(load, f"result: go_fish_mat\n{text}")
    assert f"mine.yml, line {line}: " in message
    assert advice in message


@pytest.mark.parametrize(
    ("name", "text", "advice"),
    [
        ("gamechair.yml", "enabled: false", "Did you mean 'game_chair.yml'?"),
        ("stick.yml", "", "enabled: false"),
        ("stick (1).yml", "", "name a recipe file"),
        ("a.yml", "result: gofish_mat\ningredients: {cod: 1}", "Did you mean 'go_fish_mat'?"),
        ("a.yml", "result: '{wood}_planks'\ningredients: {cod: 1}", "Use {wood} or {log}"),
        ("planks.yml", "result: '{wood}_planks'\ningredients: {'{wood}_planks': 2}", "planks.yml, line 2"),
    ],
)
def test_mistakes_in_whole_files(load, name, text, advice):
    assert advice in refusal(load, text, name)


def test_the_number_of_files_is_bounded(load, tmp_path):
    for number in range(MAX_FILES):
        write(tmp_path / f"recipes/{number}.yml", "")
    assert "limit of 256" in refusal(load, "")


def grids(recipe):
    """Every 2x2 grid that makes the recipe, by brute force."""
    cells = [cell or ("",) for cell in recipe.cells]
    layouts = (
        [cells, [cells[1], cells[0], cells[3], cells[2]]] if recipe.width else itertools.permutations(cells)
    )
    return {grid for layout in layouts for grid in itertools.product(*layout)}


def test_overlap_agrees_with_trying_every_grid():
    rng = random.Random(1)

    def recipe():
        cells = [tuple(rng.sample("abc", rng.randint(1, 2))) for _ in range(rng.randint(3, 4))]
        cells += [()] * (4 - len(cells))
        rng.shuffle(cells)
        return Recipe("", Stack("cod"), tuple(cells), rng.choice((0, 2)))

    pairs = [(recipe(), recipe()) for _ in range(1000)]
    expected = [bool(grids(one) & grids(other)) for one, other in pairs]
    assert [first_overlap(pair) is not None for pair in pairs] == expected
    assert 100 < sum(expected) < 900
