import math
import random
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest

from cardroom.api import WOODS, Box, Side, compose
from cardroom.protocol.catalogue import vanilla_items
from gofish_plugin.board.drawing import font, layout
from gofish_plugin.board.drawing.palette import WHITE
from gofish_plugin.board.model import Tray, Viewer
from gofish_plugin.board.panels.lessons import PAGES
from gofish_plugin.board.panels.pot import LOOKS, item_icon, pot
from gofish_plugin.board.scene import draw
from gofish_plugin.controls import (
    Action,
    AddBot,
    AloneSetup,
    BotChoice,
    Do,
    Lesson,
    PickPlayer,
    PickRank,
    PlayAlone,
    Question,
    Show,
)
from gofish_plugin.rules import Rank
from tests import plugins
from tests.gofish_plugin.board.screen import apply, blank, forget_everything, patches
from tests.gofish_plugin.board.screens import ME, marked, match, screens, table_of, with_view

ENGLISH = plugins.languages().pick("en")
SCREENS = screens()
TURN, LOBBY = SCREENS["your turn"][0], SCREENS["lobby"][0]
AGES = [tenth / 10 for tenth in range(11)]


def still(table, viewer):
    return draw(table, viewer, ENGLISH, math.inf)


def targets(table, viewer):
    return {spot.target: spot.box for spot in still(table, viewer).hotspots}


def moves(players, seed, seat=0):
    games = match(players, seed)
    yield table_of(games[0], seat)._replace(just_dealt=True)
    for before, game in pairwise(games):
        yield table_of(game, seat, before=before)


@pytest.mark.parametrize("name", SCREENS)
def test_targets_are_apart_large_enough_and_within_reach(name):
    taken = np.zeros((384, 384), int)
    for (x, y, width, height), target in still(*SCREENS[name]).hotspots:
        assert y + height <= 384 - 50
        assert width >= (18 if isinstance(target, PickRank) else 72)
        assert height >= 28
        taken[y : y + height, x : x + width] += 1
    assert taken.max() <= 1


@pytest.mark.parametrize("name", SCREENS)
def test_hovering_shows_but_moves_no_target(name):
    table, viewer = SCREENS[name]
    plain = still(table, viewer._replace(hovered=None))
    for spot in plain.hotspots:
        hovered = still(table, viewer._replace(hovered=spot.target))
        assert hovered.hotspots == plain.hotspots
        assert hovered.picture != plain.picture or spot.target == PickRank(viewer.selected)


@pytest.mark.parametrize(
    ("button", "target"),
    [
        (Tray.HOW_TO_PLAY, Show(Lesson())),
        (Tray.READY, Do.READY),
        (Tray.NOT_READY, Do.UNREADY),
        (Tray.REMATCH, Do.REMATCH),
        (Tray.PLAY_ALONE, Show(AloneSetup())),
        (Tray.ADD_BOT, Show(BotChoice())),
        (Tray.REMOVE_BOT, Do.REMOVE_BOT),
        (Tray.STAKES, Do.STAKES),
        (Tray.PAUSE, Do.PAUSE),
        (Tray.RESIGN, Show(Question("resign"))),
    ],
)
def test_tray_buttons(button, target):
    assert list(targets(LOBBY, ME._replace(tray=(button,)))) == [target]


@pytest.mark.parametrize(
    ("overlay", "commands"),
    [
        (Question("pause"), {Do.CONFIRM_PAUSE}),
        (Question("resign"), {Do.CONFIRM_RESIGN}),
        (AloneSetup(3, "easy"), {PlayAlone(3, "easy")}),
        (BotChoice(), {AddBot("easy"), AddBot("normal"), AddBot("hard")}),
    ],
)
def test_a_dialog_can_be_left_and_is_answered_away_from_the_tray(overlay, commands):
    found = targets(TURN, ME._replace(tray=(), overlay=overlay))
    assert Show(None) in found
    assert {target for target in found if isinstance(target, Action)} == commands
    assert min(box.x for box in found.values()) >= max(box.x + box.width for box in layout.TRAY)


def test_one_choice_for_playing_alone_keeps_the_other():
    found = targets(LOBBY, ME._replace(overlay=AloneSetup(2, "hard")))
    assert {Show(AloneSetup(3, "hard")), Show(AloneSetup(2, "easy"))} <= found.keys()


def test_seven_lessons_lead_to_each_other_and_out():
    assert PAGES == 7
    for page in range(PAGES):
        neighbours = {Show(Lesson(other)) for other in (page - 1, page + 1) if 0 <= other < PAGES}
        assert targets(TURN, ME._replace(overlay=Lesson(page))).keys() == {Show(None), *neighbours}


@pytest.mark.parametrize("seat", range(4))
def test_opponents_are_where_they_sit_and_can_be_clicked_out_of_turn(seat):
    game = match(4, 1)[3]
    scene = still(table_of(game, seat), Viewer(Side(seat), seated=True))
    around = [scene.hit(x, y).target for x, y in ((60, 110), (192, 50), (320, 110))]
    assert around == [PickPlayer((seat + step) % 4) for step in (1, 2, 3)]
    ranks = {spot.target.rank for spot in scene.hotspots if isinstance(spot.target, PickRank)}
    assert ranks == {card.rank for card in game.hands[seat]}


@pytest.mark.parametrize("name", ["bystander", "closed", "closed in play", "empty"])
def test_nothing_to_click(name):
    assert still(*SCREENS[name]).hotspots == ()


@pytest.mark.parametrize("side", Side)
def test_every_public_fact_changes_a_bystanders_picture(side):
    table = with_view(TURN, seat=None, hand=(), hand_sizes=(5, 5, 5, 5), books=((),) * 4, turn=0)
    tables = [
        table,
        with_view(table, pond_size=1),
        table._replace(pot=(("cod", 1),)),
        table._replace(waiting=True),
    ]
    for seat in range(4):

        def only(value, usual, seat=seat):
            return tuple(value if index == seat else usual for index in range(4))

        tables += [with_view(table, hand_sizes=only(size, 5)) for size in (0, 34, 35)]
        tables += [with_view(table, books=only((rank,), ())) for rank in (Rank.TWO, Rank.TEN)]
        tables += [marked(table, *only({mark: True}, {})) for mark in ("away", "resigned")]
        tables += [with_view(table, turn=seat)] if seat else []
    assert len({compose(still(one, Viewer(side)).picture).tobytes() for one in tables}) == len(tables)


@pytest.mark.parametrize("players", [2, 3, 4])
def test_every_move_is_animated_for_a_second_over_its_final_state(players):
    for table in moves(players, seed=players):
        final, scenes = still(table, ME), [draw(table, ME, ENGLISH, age) for age in AGES]
        assert [scene.moving for scene in scenes] == [True] * 10 + [False]
        assert scenes[-1] == final
        assert len({scene.picture for scene in scenes}) > 2
        for scene in scenes:
            assert scene.hotspots == final.hotspots
            assert scene.picture[: len(final.picture)] == final.picture
            assert all(0 <= x <= 384 - i.width and 0 <= y <= 384 - i.height for i, x, y in scene.picture)


def test_a_drawn_card_is_marked_above_its_own_rank_while_it_is_held():
    table, _ = SCREENS["35 cards"]
    plain = compose(still(table, ME).picture)
    for rank in Rank:
        _, columns = np.nonzero(compose(still(table, ME._replace(drawn=rank)).picture) != plain)
        assert still(table, ME).hit(columns.mean(), layout.HAND.y).target == PickRank(rank)
    lost = next(rank for rank in Rank if all(card.rank != rank for card in TURN.game.hand))
    assert still(TURN, ME._replace(drawn=lost)) == still(TURN, ME)


def test_a_lobby_is_still():
    assert not draw(LOBBY, ME, ENGLISH, 0).moving


def test_what_moves_is_the_same_whatever_the_viewer_holds():
    for table in moves(3, seed=5):
        other = table._replace(game=replace(table.game, hand=SCREENS["35 cards"][0].game.hand))
        for age in AGES:
            laid_over = [
                draw(one, ME, ENGLISH, age).picture[len(still(one, ME).picture) :] for one in (table, other)
            ]
            assert laid_over[0] == laid_over[1]


def sent(forgetful):
    """Every screen and then a match, with frames skipped as on a busy server."""
    rng, old, screen, result = random.Random(0), None, blank(), []
    steps = [(*pair, math.inf) for pair in SCREENS.values()]
    steps += [(table, ME, age) for table in moves(4, seed=7) for age in sorted(rng.sample(AGES, 2))]
    for index, (table, viewer, age) in enumerate(steps):
        if forgetful and index % 5 == 0:
            forget_everything()
        new = draw(table, viewer, ENGLISH, age).picture
        result.append(patches(old, new))
        assert np.array_equal(apply(screen, result[-1]), compose(new))
        assert screen.min() >= 4  # nothing is transparent
        old = new
    return result


def test_patches_are_right_and_do_not_depend_on_the_caches():
    assert sent(forgetful=True) == sent(forgetful=False)


def test_the_pot_names_what_it_has_no_picture_for_and_counts_what_does_not_fit():
    def images(*items):
        return [sprite.image.pixels.tolist() for sprite in pot(items, ENGLISH)]

    def text(words):
        return font.small(words, Box(0, 0, 104, 9), WHITE).image.pixels.tolist()

    assert text("16 ender pearl") in images(("ender_pearl", 16), ("cod", 2))
    crowded = images(*((f"{metal}_pressure_plate", 3) for metal in ("oak", "stone", "birch", "cherry")))
    assert text("3 oak pressure plate") in crowded
    assert text("+9") in crowded


def test_no_two_items_have_the_same_icon():
    furniture = {f"{wood}_{piece}" for wood in WOODS for piece in ("game_chair", "large_game_table")}
    items = {*(LOOKS.keys() & vanilla_items()), *furniture, "go_fish_mat"}
    assert items <= LOOKS.keys()
    assert len({item_icon(item) for item in items}) == len(items)
