"""A Spanish and a German client at one table."""

import re

import pytest

from cardroom.protocol.messages import AddLabel
from cardroom.testing.client import plain
from tests.room.harness import PUBLIC, Room


@pytest.fixture(scope="module")
def room():
    room = Room()
    ana, bernd = room.join("Ana", locale="es_mx"), room.join("Bernd", locale="de_at")
    room.deal(PUBLIC, ana, bernd)
    room.play_to_the_end(PUBLIC)
    assert room.problems() == []
    return room


def lines_starting(guest, pattern):
    return [line for line in guest.chat if re.match(pattern, line)]


def as_pattern(template):
    return ".*".join(map(re.escape, re.split(r"\{\w+\}", template)))


def test_both_hear_the_same_match_in_their_own_words(room):
    ana, bernd = room.guests["Ana"], room.guests["Bernd"]
    assert "Cartas repartidas: Ana, Bernd." in ana.chat
    assert "Die Karten sind verteilt: Ana, Bernd." in bernd.chat
    for spanish, german, least in [
        (r"Ana pide .+ a Bernd", r"Ana fragt Bernd nach ", 1),
        (r"Bernd pide .+ a Ana", r"Bernd fragt Ana nach ", 1),
        (r"\w+ forma un cuarteto de ", r"\w+ legt ein Quartett aus ", 13),
        (r"\w+ forma un cuarteto de ases\.", r"\w+ legt ein Quartett aus Assen ab\.", 1),
        (r"Fin de la partida: gana ", r"Spielende: \w+ gewinnt", 1),
    ]:
        assert len(lines_starting(ana, spanish)) == len(lines_starting(bernd, german)) >= least, spanish


@pytest.mark.parametrize(("name", "code"), [("Ana", "es"), ("Bernd", "de")])
def test_no_chat_line_is_in_another_language(room, name, code):
    languages = room.config.languages.by_code
    own = languages[code].templates
    foreign = re.compile(
        "|".join(
            as_pattern(template)
            for language in languages.values()
            for key, template in language.templates.items()
            if template != own.get(key) and not key.startswith("board.")
        )
    )
    assert [line for line in room.guests[name].chat if foreign.fullmatch(line)] == []


@pytest.mark.parametrize(
    ("name", "label", "chair"),
    [
        ("Ana", "Materiales", "Silla de juego de roble oscuro"),
        ("Bernd", "Vorräte", "Spielstuhl aus Schwarzeichenholz"),
    ],
)
def test_labels_and_items_are_in_the_viewers_language(room, name, label, chair):
    guest = room.guests[name]
    assert label in [plain(one.text) for one in guest.seen(AddLabel)]
    room.console(f"give {name} dark_oak_game_chair")
    assert guest.count(chair) == 1
