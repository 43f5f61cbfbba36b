"""A plugin that cannot run stops the start with one line that names it, unless it is disabled."""

import pytest

from cardroom.api import OwnerError
from cardroom.testing import Disk, Room
from tests.owner.support import refusal, success

GO_FISH = "gofish_plugin"
STARTED = 'tx.show("face", api.Screen(SCREEN, Face()))'
FAULTS = {
    "import": ({"import numpy as np": "import no_such_module"}, "No module named 'no_such_module' (bells"),
    "syntax": ({"import numpy as np": "import"}, "SyntaxError"),
    "constructor": ({"# MORE": "raise KeyError('two\\nlines')"}, "__init__.py, line"),
    "exit": ({"# MORE": "raise SystemExit('two\\nlines')"}, "SystemExit: two lines"),
    "api": ({"version: 1.0.0": "version: 1.0.0\ncardroom_api: 2"}, "for cardroom_api 2"),
    "dependency": ({"version: 1.0.0": "version: 1.0.0\ndepend: [Tower]"}, "needs the plugin Tower"),
    "command": ({"  bell:": "  gf:"}, "the command /gf belongs to the plugin GoFish"),
    "host's command": ({"  bell:": "  stop:"}, "the command /stop belongs to the server"),
    "handler": ({'"bell count"': '"bell cuont"'}, "declares /bell count"),
    "item": ({"hand_bell": "go_fish_mat"}, "the item go_fish_mat belongs to the plugin GoFish"),
    "vanilla item": ({"hand_bell": "stick"}, "the item stick belongs to the server"),
    "item's title": ({"bells.item:": "bells.title:"}, "lacks the text or argument 'bells.item'"),
    "item's model": ({'"bell")': '"A Bell")'}, "needs a name and a model"),
    "stack size": ({'"bell")': '"bell", 0)'}, "needs a stack size"),
    "text": ({"bells.cracked": "over.won"}, "the text over.won belongs to the plugin GoFish"),
    "permission": ({"bells.ring": "gofish.play"}, "permission gofish.play belongs to the plugin GoFish"),
    "started": ({STARTED: "1 / 0"}, "ZeroDivisionError"),
    "refusal": ({STARTED: "tx.player"}, "command.players_only"),
    "emitted": ({STARTED: "tx.emit(Rung('hard'))"}, "bells.cracked"),
    "records": ({STARTED: "tx.put(api.Collection('x', Scope.ROOM), 1, 1)"}, "x was never declared"),
    "check": ({"# MORE": "server.check_at_start(lambda world: 1 / 0)"}, "ZeroDivisionError"),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_the_line_names_the_plugin_and_nothing_is_saved(site, fault):
    edits, cause = FAULTS[fault]
    package, disk = site.install(edits), Disk()
    with pytest.raises(OwnerError) as stopped:
        Room(GO_FISH, package, disk=disk)
    (line,) = str(stopped.value).splitlines()
    assert line.startswith("The plugin Bells cannot start: ")
    assert cause in line
    assert disk.data == {}
    assert Room(GO_FISH, package, disabled_plugins=["Bells"]).join("Ann").count("emerald") == 8


def test_two_plugins_cannot_share_a_name_or_a_recipes_name(site):
    first = site.install()
    with pytest.raises(OwnerError, match=f"{first} is called Bells too"):
        Room(first, site.install())
    recipes = site.folder / first / "recipes"
    (recipes / "hand_bell.yml").rename(recipes / "stick.yml")
    with pytest.raises(
        OwnerError, match="The plugin Bells cannot start: the recipe stick belongs to the plugin GoFish"
    ):
        Room(GO_FISH, first)


def test_a_screen_cannot_cover_another_plugins(site):
    package = site.install({"Pos(30, api.GROUND, 30)": "Pos(-7, api.GROUND + 1, 8)"})
    with pytest.raises(OwnerError, match="would cover one of the plugin Bells"):
        Room(GO_FISH, package)


@pytest.mark.parametrize("fault", ["import", "started"])
def test_the_command_prints_only_that_line(site, tmp_path, fault):
    site.install(FAULTS[fault][0])
    data = tmp_path / "data"
    line = refusal("serve", "--offline", "--port", 0, "--data", data, env=site.env)
    assert line.startswith("The plugin Bells cannot start: ")
    (data / "server.yml").write_text("disabled_plugins: [Bells]")
    assert success("check", "--data", data, env=site.env).startswith("All is well")
