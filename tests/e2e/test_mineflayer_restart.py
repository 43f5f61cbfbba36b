"""Matches and pots that outlive the server's process."""

from functools import partial

from tests.clients.mineflayer import VERSIONS, Players, together
from tests.clients.mineflayer import routines as do
from tests.clients.server import ServerProcess
from tests.clients.strict.routines import GROUND, PUBLIC_TABLES
from tests.e2e.support import assert_audit_passes

SOUTH, WEST, NORTH, EAST = range(4)
FIRST_TABLE, SECOND_TABLE = (24, GROUND, 0), (24, GROUND, 14)
ASKS = 6  # too few to end a match


def join_pair(players, server):
    pair = [players.join(name, server.port, v) for name, v in zip(("Ann", "Bo"), VERSIONS, strict=True)]
    do.everyone(pair, "carries", "crafting_table", 1)  # the inventory comes after the ground
    return pair


def take_chairs(server, pair, table, sides):
    for player, side in zip(pair, sides, strict=True):
        do.go_to_chair(server, player, table, side)
        do.sit(player, table, side)


def test_a_match_goes_on_after_sigkill(tmp_path):
    table, sides = PUBLIC_TABLES[1], (NORTH, EAST)
    with ServerProcess(tmp_path) as server, Players() as players:
        pair = join_pair(players, server)
        do.craft(pair[0], "chair")  # a starter kit that was given anew must not pass
        take_chairs(server, pair, table, sides)
        do.start(pair)
        do.everyone(pair, "play", ASKS)
        views, items = do.everyone(pair, "look"), do.everyone(pair, "items")
        assert items[0]["Oak Game Chair"] == 1 and all(view["hand"] for view in views)

        server.kill()
        do.everyone(pair, "gone")
        server.start()

        pair = join_pair(players, server)
        take_chairs(server, pair, table, sides)
        assert do.everyone(pair, "look") == views
        assert do.everyone(pair, "items") == items
        do.finish(pair)
    assert_audit_passes(server)


def test_a_staked_match_is_paused_resumed_elsewhere_and_paid_once(tmp_path):
    def furnish(table, sides):
        """Ann places the table, each player a chair, and Ann fits the mat."""
        for player, side in zip(pair, sides, strict=True):
            do.go_to_chair(server, player, table, side)
        do.place_table(pair[0], table, sides[0])
        do.fit_mat(pair[0], table, sides[0])
        for player, side in zip(pair, sides, strict=True):
            do.place_chair(player, table, side)
            do.sit(player, table, side)

    def emeralds():
        return {player.name: player.items().get("emerald", 0) for player in pair}

    with ServerProcess(tmp_path) as server, Players() as players:
        pair = ann, bo = join_pair(players, server)
        together(
            partial(do.craft, ann, "table", "table", "chair", "chair", "mat"),
            partial(do.craft, bo, "chair", "chair"),
        )
        furnish(FIRST_TABLE, (SOUTH, NORTH))
        for player in pair:
            player.click("Stakes")
            player.offer("emerald")
        assert do.everyone(pair, "rows_of", "emerald", 16) == [[8, 8, 0, 0, 0]] * 2
        do.everyone(pair, "agree")
        do.everyone(pair, "hear", "The pot is locked")
        do.everyone(pair, "play", ASKS)
        before = do.everyone(pair, "look")
        assert emeralds() == {"Ann": 0, "Bo": 0}

        ann.click("Pause")
        ann.click("Yes", "left")  # a right click so soon after another would count as a held button
        bo.hear("The match is paused")
        ann.carries(do.MAT, 1)
        server.stop()
        assert_audit_passes(server)
        server.start()

        pair = join_pair(players, server)
        furnish(SECOND_TABLE, (EAST, SOUTH))
        do.start(pair, news="The match goes on where it stopped")
        assert do.everyone(pair, "look") == before
        assert emeralds() == {"Ann": 0, "Bo": 0}
        winner = do.finish(pair)
        assert winner, "two players cannot share 13 books"
        paid = {"Ann": 0, "Bo": 0, winner: 16}
        for player in pair:
            player.carries("emerald", paid[player.name])

        server.kill()
        server.start()
        pair = join_pair(players, server)
        assert emeralds() == paid
    assert_audit_passes(server)
