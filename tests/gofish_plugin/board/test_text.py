import math

import numpy as np
import pytest

from cardroom.api import Box, Language, compose
from cardroom.api.text import Languages
from gofish_plugin.board.drawing import font, glyphs, widgets
from gofish_plugin.board.drawing.palette import RGB, WHITE
from gofish_plugin.board.panels import news, seats
from gofish_plugin.board.scene import draw
from gofish_plugin.rules import Rank
from gofish_plugin.rules.view import Asked
from tests import plugins
from tests.gofish_plugin.board.screen import forget_everything
from tests.gofish_plugin.board.screens import marked, screens, with_view

LANGUAGES = plugins.languages()
CODES = ("en", "es", "de")
SCREENS = screens()
ROOMY = Box(10, 20, 360, 21)


def shape(text):
    return font.label(text, ROOMY, WHITE, 14)


def board_texts(code):
    return {key: text for key, text in LANGUAGES.pick(code).templates.items() if key.startswith("board.")}


class Watched:
    """Notes each line of text that is drawn, each that is cut short, and each picture that is flattened."""

    def __init__(self, monkeypatch):
        self.lines, self.cut, self.layers = {}, [], []
        line, shorten = font._line, font._shorten

        def noting_line(text, *details):
            image, rise = line(text, *details)
            self.lines[image] = text
            return image, rise

        def noting_flat(picture, box, ground):
            self.layers.append((picture, box))
            return widgets.flat(picture, box, ground)

        forget_everything()
        monkeypatch.setattr(font, "_line", noting_line)
        monkeypatch.setattr(
            font, "_shorten", lambda text, *rest: self.cut.append(text) or shorten(text, *rest)
        )
        for module in (news, seats):
            monkeypatch.setattr(module, "flat", noting_flat)


def luminance(colours):
    channels = np.frombuffer(RGB, np.uint8).reshape(-1, 3)[colours] / 255
    return channels**2.2 @ (0.2126, 0.7152, 0.0722) + 0.05


@pytest.mark.parametrize("code", CODES)
def test_all_words_are_whole_uncovered_and_on_a_plain_ground(code, monkeypatch):
    watched = Watched(monkeypatch)
    for table, viewer in SCREENS.values():
        watched.layers.append(
            (draw(table, viewer, LANGUAGES.pick(code), math.inf).picture, Box(8, 8, 368, 368))
        )
    assert watched.cut == []
    assert len(watched.lines) > 150
    for picture, box in watched.layers:
        for index, (image, x, y) in enumerate(picture):
            if (text := watched.lines.get(image, "")) and text.strip():
                assert box.contains(x, y) and box.contains(x + image.width - 1, y + image.height - 1), text
                place, ink = Box(x, y, image.width, image.height), image.pixels != 0
                assert not compose(picture[index + 1 :], place)[ink].any(), f"{text} is covered"
                ground = np.unique(compose(picture[:index], place)[ink])
                assert np.ptp(luminance(ground)) < 0.12, f"{text} lies across an edge"


@pytest.mark.parametrize("code", CODES)
def test_every_text_is_on_some_screen(code):
    asked = set()

    class Noting(Language):
        def plain(self, key, /, **arguments):
            asked.add(key)
            return super().plain(key, **arguments)

    language = Noting(code, board_texts(code))
    for table, viewer in SCREENS.values():
        draw(table, viewer, language, 0.45)
    assert asked == {key.removesuffix("_one") for key in board_texts("en")}


@pytest.mark.parametrize("code", CODES)
def test_the_font_covers_the_language(code):
    letters = set("".join(board_texts(code).values())) - set("{}")
    assert [letter for letter in letters if shape(letter) == shape(glyphs.MISSING)] == []


def test_latin_letters_all_look_different():
    letters = "ABCDEFGHIJKLMNOPQRSTUVWXYZ123456789ÁÀÂÄÃÅĂĀĄÆÇČĆÉÈÊËĚĘĞÍÌÎÏİŁÑŃÓÔÖŐØŒŘŚŠȘÚÜŮŰÝŹŻŽ□"
    assert len({shape(letter).image for letter in letters}) == len(letters)


def test_another_script_shows_as_boxes():
    assert shape("鱼ж🐟") == shape("□□□")


def test_a_text_in_another_script_is_drawn_in_english():
    english = LANGUAGES.pick("en")
    own = {"board.tray.ready": "Готов", "board.seat.offered_one": "一個", "board.tray.stakes": "Mises"}
    mixed = Language("xx", english.templates | own)
    Languages({"en": english, "xx": mixed})
    expected = Language("yy", english.templates | {"board.tray.stakes": "Mises"})
    lobby, viewer = SCREENS["lobby"]
    lobby = marked(lobby, {"offered": 1}, {}, {}, {})
    assert (
        draw(lobby, viewer, mixed, 9) == draw(lobby, viewer, expected, 9) != draw(lobby, viewer, english, 9)
    )


@pytest.mark.parametrize("place", range(16))
def test_long_names_that_differ_in_one_letter_stay_apart_in_the_news(place):
    names = tuple("Student_of_Class"[:place] + mark + "Student_of_Class"[place + 1 :] for mark in "1234")
    table, _ = SCREENS["took"]
    asks = [with_view(table, history=(Asked(seat, 0, Rank.TEN, 1),)).game for seat in (1, 2, 3)]
    reports = [news.recent(game, names) for game in asks]
    assert len({news.headline(table, report, LANGUAGES.default) for report in reports}) == 3
    assert len({news.log(report, LANGUAGES.default) for report in reports}) == 3


def test_accents_typed_apart_give_the_same_letters():
    assert shape("man\N{COMBINING TILDE}ana") == shape("MAÑANA")


@pytest.mark.parametrize("text", ["", " ", "\N{COMBINING TILDE}", "\n\0", "한", "W" * 5000, "word " * 300])
def test_any_text_stays_in_its_box(text):
    box = Box(10, 20, 100, 60)
    for image, x, y in (font.label(text, box, WHITE, 14), *font.paragraph(text, box, WHITE, 14, 20)):
        assert box.x <= x <= box.x + box.width - image.width
        assert box.y - 5 <= y <= box.y + box.height - image.height + 5


def test_text_narrows_before_it_is_shortened():
    def drawn(text, width):
        return font.label(text, Box(0, 0, width, 14), WHITE, 14).image

    assert [drawn("BARNACLE", width).width for width in (100, 75, 50)] == [78, 71, 47]
    assert drawn("BARNACLE", 36) is font.label("BARNA…", ROOMY, WHITE, 14, weight=font.NARROW).image
