"""mineflayer, by its own physics, in a house that the real command has imported."""

import pytest

from tests.clients.mineflayer import VERSIONS, Players
from tests.clients.mineflayer import routines as do
from tests.clients.server import ServerProcess
from tests.clients.strict.routines import QUICK
from tests.e2e.support import assert_audit_passes
from tests.room import house

SOUTH = 0


@pytest.fixture
def server(tmp_path):
    with ServerProcess(tmp_path / "data", settings=QUICK) as server:
        server.stop()
        house.bring_to(server.data_dir, tmp_path)
        server.start()
        yield server
    assert_audit_passes(server)


@pytest.mark.parametrize("version", VERSIONS)
def test_through_a_house_and_its_pool_and_a_match_upstairs(server, version):
    with Players() as players:
        ann = players.join("Ann", server.port, version)
        for item in "oak_large_game_table", "oak_game_chair", "go_fish_mat":
            server.console(f"give Ann {item} 1")
        do.teleport(server, ann, *house.GARDEN)
        teleports = ann.teleports()

        ann.open(*house.DOOR)
        for (x, z), height in house.TOUR:
            assert ann.travel_to(x, z, height) == pytest.approx(height, abs=0.6)
        ann.walk_to(*do.behind_chair(house.TABLE, SOUTH))
        do.place_table(ann, house.TABLE, SOUTH)
        do.fit_mat(ann, house.TABLE, SOUTH)
        do.place_chair(ann, house.TABLE, SOUTH)
        assert ann.teleports() == teleports, "she was pulled back"

        do.sit(ann, house.TABLE, SOUTH)
        ann.say("/gofish alone")
        ann.hear("The cards are dealt")
        do.finish([ann])
        assert ann.stand() == house.TABLE.y
