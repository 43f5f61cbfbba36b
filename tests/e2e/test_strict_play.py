"""Whole matches on the real server, as clients that follow Mojang's play them."""

import re
from contextlib import ExitStack

import pytest

from cardroom.api import Side, compose
from gofish_plugin.board.drawing import layout
from gofish_plugin.board.model import TableView, Viewer
from gofish_plugin.board.panels import hand
from gofish_plugin.board.scene import draw
from gofish_plugin.controls import Lesson
from gofish_plugin.phases import Phase
from gofish_plugin.rules.cards import Card, Rank, Suit
from tests import plugins
from tests.clients.strict import VERSIONS, Client, wait_until
from tests.clients.strict.routines import (
    CRAFTING_TABLE,
    GROUND,
    PUBLIC_TABLES,
    beside,
    build_table,
    choices,
    play_match,
    take_seat,
    teleport,
)


def books(result):
    return sum(map(int, re.findall(r" (\d+)[,.]", result)))


def card_pixel(ranks, rank):
    """Only the number of ranks decides where each lies."""
    stand_ins = tuple(Card(Rank(n + 1), Suit.CLUBS) for n in range(len(ranks)))
    return layout.centre(hand.own(stand_ins, None, None).hotspots[ranks.index(rank)].box)


@pytest.mark.parametrize("version", VERSIONS)
def test_craft_place_fit_sit_and_finish_a_match(server, version):
    table = (24, GROUND, 12 * (version - 775))
    with Client(server.port, f"Maker{version}", version) as maker:
        maker.walk_to(-1.5, 5.5)
        maker.use_block(*CRAFTING_TABLE)
        maker.craft("PPP", "PPP", "S S", P="oak_planks", S="stick")
        maker.craft("PPP", "CPW", "PPP", P="oak_planks", C="cod", W="cyan_wool")
        maker.fill_recipe("Oak Game Chair")
        maker.take_result()
        maker.close_window()
        left_over = {
            "oak_planks": 48,
            "stick": 12,
            "crafting_table": 1,
            "cod": 1,
            "cyan_wool": 1,
            "emerald": 8,
        }
        assert maker.items == left_over | {"Oak Large Game Table": 1, "Go Fish Mat": 1, "Oak Game Chair": 1}

        teleport(server, maker, *beside(table, 0, 5))
        build_table(maker, table, sides=[0])
        assert maker.items == left_over
        assert maker.terrain.block(*table) == "oak_slab[type=top,waterlogged=false]"
        assert maker.terrain.block(*beside(table, 0)).startswith("oak_stairs[facing=south,half=bottom")

        maker.sit(*beside(table, 0))
        assert maker.board.centre == (table[0], GROUND + 1, table[2])
        maker.command("gofish alone 1 easy")
        assert books(play_match([maker])) == 13
        maker.stand()
        assert maker.position[1] == GROUND


def test_one_player_on_each_version_plays_by_clicking_the_board(server):
    with ExitStack() as stack:
        players = [stack.enter_context(Client(server.port, f"Player{v}", v)) for v in VERSIONS]
        sides = {player.name: side for side, player in enumerate(players)}
        for player in players:
            take_seat(server, player, PUBLIC_TABLES[0], sides[player.name])
        for player in players:
            player.command("gofish ready")

        def ask_by_clicks(player, rng):
            ranks, opponents = choices(player)
            rank, opponent = rng.choice(ranks), rng.choice(opponents)
            panel = layout.PANELS[(sides[opponent] - sides[player.name]) % 4]
            since = len(player.lines)
            click = rng.choice([player.left_click, player.right_click])
            click(*card_pixel(ranks, rank))
            click(*layout.centre(panel))
            plural = {"A": "Aces", "J": "Jacks", "Q": "Queens", "K": "Kings"}.get(rank, f"{rank}s")
            player.wait_for_line(f"{player.name} asks {opponent} for {plural}", since=since)

        result = play_match(players, ask=ask_by_clicks)
        assert books(result) == 13
        wait_until(lambda: all(result in player.lines for player in players))


def test_each_side_sees_the_board_upright(server):
    """A lesson is the same picture for everyone, so any wrong tile or rotation makes two sides differ."""
    pictures = []
    for side, version in enumerate(VERSIONS):
        with Client(server.port, f"Pupil{version}", version) as pupil:
            take_seat(server, pupil, PUBLIC_TABLES[1], side)
            pupil.right_click(192, 340)  # opens the board
            pupil.left_click(*layout.centre(layout.TRAY[0]))
            pictures.append(pupil.board.pixels)
            pupil.stand()
    page = Viewer(Side.SOUTH, seated=True, overlay=Lesson())
    drawn = compose(draw(TableView(Phase.LOBBY, ()), page, plugins.languages().default, 0).picture)
    for picture in pictures:
        assert (picture == drawn).all()
