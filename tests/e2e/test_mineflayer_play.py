"""Whole matches on the real server with its default settings, played by reading and clicking the board."""

from functools import partial

import pytest

from tests.clients.mineflayer import VERSIONS, Players, together
from tests.clients.mineflayer import routines as do
from tests.clients.strict.routines import GROUND, PUBLIC_TABLES, beside
from tests.e2e.support import audited_server

SOUTH, WEST, NORTH, EAST = range(4)
LAWN = (22, GROUND, 2)


@pytest.fixture
def server(tmp_path):
    yield from audited_server(tmp_path)


@pytest.fixture
def players():
    with Players() as players:
        yield players


@pytest.mark.parametrize("version", VERSIONS)
def test_mineflayers_own_crafting_works_in_both_grids(server, players, version):
    ann = players.join("Ann", server.port, version)
    ann.walk_to(-0.5, 5.5)
    ann.craft_usual("stick", False)
    ann.craft_usual("crafting_table", True)
    assert ann.items().items() >= {"oak_planks": 58, "stick": 20, "crafting_table": 2}.items()


@pytest.mark.parametrize("version", VERSIONS)
def test_craft_place_fit_sit_play_and_rematch(server, players, version):
    pair = ann, bo = [players.join(name, server.port, version) for name in ("Ann", "Bo")]

    def walk_out(player, side, *things):
        do.craft(player, *things)
        player.walk_to(0.5, 2.5)
        player.walk_to(*do.behind_chair(LAWN, side))

    together(partial(walk_out, ann, WEST, "table", "chair", "mat"), partial(walk_out, bo, NORTH, "chair"))
    do.place_table(ann, LAWN, WEST)
    do.fit_mat(ann, LAWN, WEST)
    for player, side in ((ann, WEST), (bo, NORTH)):
        do.place_chair(player, LAWN, side)
        do.sit(player, LAWN, side)
    kit = {"crafting_table": 1, "emerald": 8}
    assert ann.items() == kit | {"oak_planks": 48, "stick": 12, "cod": 1, "cyan_wool": 1}
    assert bo.items() == kit | {"oak_planks": 61, "stick": 14, "cod": 2, "cyan_wool": 2}
    assert bo.block(*LAWN).items() >= {"name": "oak_slab", "type": "top"}.items()
    assert bo.block(*beside(LAWN, WEST)).items() >= {"name": "oak_stairs", "facing": "west"}.items()

    starters = []
    for button in ("Ready", "Rematch"):
        do.start(pair, button)
        starters.append(ann.look()["turn"])
        do.finish(pair)
    assert sorted(starters) == ["Ann", "Bo"]
    assert do.everyone(pair, "stand") == [GROUND, GROUND]


def test_four_players_of_mixed_versions(server, players):
    table = PUBLIC_TABLES[0]
    four = [
        players.join(name, server.port, VERSIONS[side // 2])
        for side, name in enumerate(("Ann", "Bo", "Cy", "Di"))
    ]
    for side, player in enumerate(four):
        do.go_to_chair(server, player, table, side)
        do.sit(player, table, side)
    for button in ("Ready", "Rematch"):
        do.start(four, button)
        do.finish(four)
