import re
from pathlib import Path

import msgspec

from cardroom.api import Stack
from tests import plugins
from tests.cardroom.config.support import ITEMS, write
from tests.plugins import Settings

MANUAL = (Path(__file__).parents[3] / "docs/settings.md").read_text("utf-8")


def test_it_lists_every_setting():
    keys = set()
    for name, value in msgspec.to_builtins(Settings()).items():
        keys |= {f"{name}.{inner}" for inner in value} if isinstance(value, dict) else {name}
    table = MANUAL.partition("## server.yml")[2].partition("\n## ")[0]
    assert set(re.findall(r"(?m)^\| `([\w.]+)` \|", table)) == keys


def test_its_defaults_are_the_defaults(tmp_path):
    rows = re.findall(r"(?m)^\| `(?:(\w+)\.)?(\w+)` \| `([^`]+)` \|", MANUAL)
    assert len(rows) > 20
    for section, key, value in rows:
        line = f"{key}: {value!r}" if ":" in value else f"{key}: {value}"
        write(tmp_path / "server.yml", f"{section}:\n  {line}" if section else line)
        assert plugins.settings(tmp_path, create=False) == Settings(), key


def test_its_recipes_load(tmp_path):
    for name, text in re.findall(r"(?s)```yaml\n# (recipes/\S+)\n(.*?)```", MANUAL):
        write(tmp_path / name, text)
    recipes = {recipe.name: recipe for recipe in plugins.recipes(tmp_path, ITEMS)}
    assert recipes["go_fish_mat"].cells[0] == ("salmon",)
    assert recipes["game_chair/oak"].result == Stack("oak_game_chair", 2)
