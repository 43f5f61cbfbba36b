"""The built-in files are read one by one here: once loaded, English would hide what they lack."""

import re
from functools import cache
from string import Formatter

import pytest
import yaml

from cardroom.config.languages import HOST_TEXTS
from gofish_plugin.bots import LEVELS
from tests import plugins

FOLDERS = HOST_TEXTS, plugins.PLUGINS[0].package / "lang"
PATHS = {(path.parent.name, path.name): path for folder in FOLDERS for path in folder.glob("[a-z]*/*.yml")}
CODES = sorted({code for code, _ in PATHS} - {"en"})
FILES = sorted(name for code, name in PATHS if code == "en")

each_language = pytest.mark.parametrize("code", CODES)
each_file = pytest.mark.parametrize("name", FILES)


@cache
def texts(code, name):
    return yaml.safe_load(PATHS[code, name].read_text(encoding="utf-8"))


def placeholders(template):
    return {name for _, name, _, _ in Formatter().parse(template) if name is not None}


def test_spanish_and_german_are_built_in():
    assert {"es", "de"} <= set(CODES)


@each_language
def test_a_language_has_the_english_files(code):
    assert sorted(name for one, name in PATHS if one == code) == FILES


@each_language
@each_file
def test_a_file_has_exactly_the_english_keys_apart_from_singulars(code, name):
    ours, english = ({key for key in texts(one, name) if not key.endswith("_one")} for one in (code, "en"))
    assert ours == english


@each_language
@each_file
def test_a_text_has_the_english_placeholders(code, name):
    for key, template in texts(code, name).items():
        used, given = placeholders(template), placeholders(texts("en", name)[key.removesuffix("_one")])
        if key.endswith("_one"):
            used.add("count")  # a singular may spell it out, but is only ever chosen by it
        assert used == given, key


@each_language
@each_file
def test_what_must_be_typed_stays_in_english(code, name):
    for key, english in texts("en", name).items():
        typed = re.findall(r"/gofish admin \w+", english)
        if all(level in english for level in LEVELS):
            typed += LEVELS
        for words in typed:
            assert words in texts(code, name)[key], key


@each_language
@pytest.mark.parametrize(
    ("name", "key"),
    [
        ("game.yml", "stakes.title"),
        ("game.yml", "hint.spawn"),
        ("game.yml", "hint.craft"),
        ("server.yml", "barrel.label"),
    ],
)
def test_titles_and_labels_are_about_as_short_as_the_english(code, name, key):
    ours, english = (texts(one, name)[key].splitlines() for one in (code, "en"))
    assert len(ours) == len(english)
    assert max(map(len, ours)) <= max(map(len, english)) + 2
