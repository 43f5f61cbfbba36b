import pytest

from cardroom.config import languages as language_files
from cardroom.config.languages import export_texts, load_languages
from tests import plugins
from tests.cardroom.config.support import refusal, write

ENGLISH = """
game.over: Game over
game.won: "{player} wins"
game.cards: "{count} cards"
game.cards_one: a card
game.books: "Books: {count}"
"""


@pytest.fixture
def data(tmp_path, monkeypatch):
    """A data folder, on top of a few built-in texts that no rewording will change."""
    monkeypatch.setattr(language_files, "HOST_TEXTS", tmp_path / "built-in")
    write(tmp_path / "built-in/en/game.yml", ENGLISH)
    write(tmp_path / "built-in/en/other.yml", "answer: no")
    write(tmp_path / "built-in/de/game.yml", "game.over: Spielende")
    return tmp_path / "data"


def test_a_text_falls_back_to_the_base_language_then_english(data):
    write(data / "lang/PT.yml", "game.over: Fim\nanswer: não")
    write(data / "lang/pt-BR.yaml", "\ufeffgame.over: Acabou\r\n")
    write(data / "lang/en.yml", "game.won: Well done, {player}")
    brazilian = load_languages(data).pick("pt_BR")
    assert brazilian.plain("game.over") == "Acabou"
    assert brazilian.plain("answer") == "não"
    assert brazilian.plain("game.won", player="Ann") == "Well done, Ann"
    assert brazilian.plain("game.cards", count=1) == "a card"


def test_an_english_override_leaves_translations_alone(data):
    write(data / "lang/en.yml", "game.over: The end {{sic}}")
    languages = load_languages(data, "de-AT")
    assert languages.pick("en_us").plain("game.over") == "The end {sic}"
    assert languages.pick("en_us").plain("answer") == "no"
    assert languages.pick("ja_jp").plain("game.over") == "Spielende"


def test_singulars_belong_to_their_own_language(data):
    write(data / "lang/fr.yml", "game.cards: '{count} carte(s)'\ngame.books_one: Une famille")
    french = load_languages(data).pick("fr_fr")
    assert french.plain("game.cards", count=1) == "1 carte(s)"
    assert french.plain("game.books", count=1) == "Une famille"


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("game:\n  over: x", "in full"),
        ("answer: x", "already set on line 1"),
        ("game.won: Bravo {player:>99}", "only a name"),
        ("game.won: Bravo {player!r}", "only a name"),
        ("game.won: Bravo {player.__class__}", "only a name"),
        ("game.won: Bravo {player[0]}", "only a name"),
        ("game.won: Bravo {}", "only a name"),
        ("game.won: Bravo {player", "unmatched brace"),
        ("game.won: Bravo player}", "unmatched brace"),
        ("game.won: {player} gagne", "quotes"),
        ("game.won: {player}", "quotes"),
        ("game.won: Le #{player}", "quotes"),
        ("game.won: 'C'est {player}'", "quotes"),
        ("game.over:", "is empty"),
        pytest.param(f"game.over: {'x' * 2001}", "2000 characters", id="long"),
    ],
)
def test_mistakes_name_the_line_and_the_fix(data, text, advice):
    write(data / "lang/fr.yml", f"answer: non\n{text}\n")
    message = refusal(load_languages, data)
    assert "fr.yml, line 2: " in message
    assert advice in message


@pytest.mark.parametrize(
    ("names", "advice"),
    [(["french.yml"], "its code"), (["fr.yml", "FR.yaml"], "same language"), (["fr/game.yml"], "one file")],
)
def test_misnamed_files_are_not_ignored(data, names, advice):
    for name in names:
        write(data / "lang" / name, "")
    assert advice in refusal(load_languages, data)


def test_built_in_files_may_not_repeat_each_other(data):
    write(language_files.HOST_TEXTS / "en/third.yml", "answer: yes")
    assert f"already set in {language_files.HOST_TEXTS / 'en/other.yml'}" in refusal(load_languages)


def test_an_export_keeps_awkward_texts(data):
    write(data / "lang/fr.yml", r'game.won: " {player}: \"#1\" \\ é 🐟\nnull "' + '\nanswer: ""')
    before = load_languages(data)
    write(data / "lang/fr.yml", export_texts(before, "FR"))
    assert load_languages(data).pick("fr").templates == before.pick("fr").templates


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("game.ovre: x", "Did you mean 'game.over'?"),
        ("game.over_one: x", "unknown text"),
        ("game.won: Bravo {Player}", "Did you mean '{player}'?"),
        ("game.over: Fin {player}", "takes none"),
    ],
)
def test_a_text_that_a_release_retired_or_changed_is_a_warning(data, text, advice):
    write(data / "lang/fr.yml", f"answer: non\n{text}\n")
    languages = load_languages(data)
    (warning,) = languages.warnings
    assert "fr.yml, line 2: " in warning
    assert advice in warning
    french = languages.pick("fr")
    assert [french.plain(key, player="Ann") for key in ("answer", "game.over", "game.won")] == [
        "non",
        "Game over",
        "Ann wins",
    ]


def test_plurals_follow_the_languages_own_rules(data):
    forms = {"": "{count} kart", "_one": "karta", "_few": "{count} karty"}
    write(data / "lang/pl.yml", "".join(f"game.cards{form}: '{text}'\n" for form, text in forms.items()))
    polish = load_languages(data).pick("pl_pl")
    said = [polish.plain("game.cards", count=count) for count in (0, 1, 2, 5, 12, 22)]
    assert said == ["0 kart", "karta", "2 karty", "5 kart", "12 kart", "22 karty"]


def test_every_built_in_language_loads_and_exports(tmp_path):
    languages = plugins.languages()
    assert not languages.warnings
    for code, language in languages.by_code.items():
        write(tmp_path / "lang/xx.yml", export_texts(languages, code))
        assert plugins.languages(tmp_path).pick("xx").templates == language.templates
