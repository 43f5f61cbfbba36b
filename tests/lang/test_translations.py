"""The built-in files are read one by one here: once loaded, English would hide what they lack."""

import re
from functools import cache
from string import Formatter

import pytest
import yaml

from gofish_plugin.bots import LEVELS
from gofish_plugin.config.bundled import LANGUAGES

CODES = sorted(folder.name for folder in LANGUAGES.glob("[a-z]*/") if folder.name != "en")
FILES = sorted(path.name for path in (LANGUAGES / "en").glob("*.yml"))

each_language = pytest.mark.parametrize("code", CODES)
each_file = pytest.mark.parametrize("name", FILES)


@cache
def texts(code, name):
    return yaml.safe_load((LANGUAGES / code / name).read_text(encoding="utf-8"))


def placeholders(template):
    return {name for _, name, _, _ in Formatter().parse(template) if name is not None}


def test_spanish_and_german_are_built_in():
    assert {"es", "de"} <= set(CODES)


@each_language
def test_a_language_has_the_english_files(code):
    assert sorted(path.name for path in (LANGUAGES / code).glob("*.yml")) == FILES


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
