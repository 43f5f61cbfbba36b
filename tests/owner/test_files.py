"""An owner's own settings, recipes and texts, through the real command."""

import pytest

from tests.cardroom.config.support import write
from tests.clients.server import ServerProcess
from tests.clients.strict import Client
from tests.owner.support import ROOT, refusal, refusal_to_serve, success


def test_a_changed_recipe_and_text_pass_the_check_and_reach_players(tmp_path):
    write(tmp_path / "server.yml", '\ufeffMax-Players: "7"\r\n')
    write(tmp_path / "recipes/go_fish_mat.yml", "result: go_fish_mat\ningredients: {cod: 1, stick: 1}\n")
    texts = success("texts", "--data", tmp_path)
    write(tmp_path / "lang/en.yml", texts.replace("players online", "anglers à table"))
    assert success("check", "--data", tmp_path).startswith(f"All is well: {tmp_path / 'server.yml'}")
    with ServerProcess(tmp_path) as server, Client(server.port, "Ann") as ann:
        assert ann.craft("CS", C="cod", S="stick").name == "Go Fish Mat"
        assert (ann.items["Go Fish Mat"], ann.items["cod"], ann.items["cyan_wool"]) == (1, 1, 2)
        assert ann.command("list") == ["There are 1 of a max of 7 anglers à table: Ann"]


def test_an_override_starts_as_a_copy_that_changes_nothing_until_it_is_edited(tmp_path):
    def texts():
        return success("texts", "--data", tmp_path)

    usual, recipe, english = texts(), tmp_path / "recipes/go_fish_mat.yml", tmp_path / "lang/en.yml"
    for name, path in ("Go-Fish-Mat.yml", recipe), ("en", english), ("pt_BR", tmp_path / "lang/pt_br.yml"):
        assert success("override", name, "--data", tmp_path).startswith(f"Wrote {path}. ")
    assert recipe.read_text() == (ROOT / "recipes/go_fish_mat.yml").read_text()
    assert texts() == usual
    write(english, english.read_text("utf-8").replace('#kick.full: "The server', 'kick.full: "The pond'))
    assert "already yours" in refusal("override", "en", "--data", tmp_path)
    assert texts() == usual.replace("The server is full", "The pond is full") != usual


@pytest.mark.parametrize("name", ["", "mat", "table", "English"])
def test_an_override_of_nothing_lists_what_there_is(tmp_path, name):
    line = refusal("override", name, "--data", tmp_path)
    assert "go_fish_mat, large_game_table" in line and "de, en, es" in line
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("name", "content", "advice"),
    [
        ("server.yml", "\nmax_player: 5", "Did you mean 'max_players'?"),
        ("server.yml", "stakes:\n  barred: [diamnd]", "Did you mean 'diamond'?"),
        ("recipes/stick.yml", "result: stick\ningredients: {salmn: 1}", "Did you mean 'salmon'?"),
        ("lang/en.yml", '\nchat.left: "{player left"', "write {{ or }}."),
    ],
)
def test_a_mistake_is_one_line_with_its_place_and_fix(tmp_path, name, content, advice):
    path = write(tmp_path / name, content)
    line = refusal("check", "--data", tmp_path)
    assert line.startswith(f"{path}, line 2: ")
    assert line.endswith(advice)


def test_a_text_that_no_longer_fits_is_a_warning(tmp_path):
    path = write(tmp_path / "lang/en.yml", 'chat.retired: Gone\nchat.left: "{playr} left"')
    with ServerProcess(tmp_path) as server:
        pass
    for said in success("check", "--data", tmp_path), server.output:
        assert f"{path}, line 1: unknown text 'chat.retired'." in said
        assert "Did you mean '{player}'? The line is ignored." in said


def test_a_mistake_stops_the_server_before_it_makes_a_save(tmp_path):
    path = write(tmp_path / "recipes/stick.yml", "result: stik\ningredients: {cod: 1}")
    assert refusal_to_serve(tmp_path).startswith(f"{path}, line 1: unknown item")
    assert not (tmp_path / "gofish.db").exists()


def test_a_mistyped_folder_is_not_taken_for_the_defaults(tmp_path):
    assert "There is no folder" in refusal("check", "--data", tmp_path / "dta")
