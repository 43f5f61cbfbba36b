"""What players do in a `Room`, by commands and clicks."""

import re
from itertools import count

from tests.clients.strict import Mode
from tests.clients.strict.routines import GROUND, beside, give, take_seat, teleport

MAT = "Go Fish Mat"
_plots = count()


def free_plot():
    """The middle of a table that is far enough from all the others."""
    row, column = divmod(next(_plots), 8)
    return 24 + 12 * column, GROUND, 12 * row


def furnish(owner, table):
    """Builds a table with two chairs, and fits the mat that the owner carries, or else a new one."""
    room = owner.room
    give(room, owner, "oak_large_game_table")
    give(room, owner, "oak_game_chair", 2)
    if not owner.items[MAT]:
        give(room, owner, "go_fish_mat")
    teleport(room, owner, *beside(table, 0, 3))
    places = {
        "Oak Large Game Table": [beside(table, 0, 1)],
        "Oak Game Chair": [beside(table, 0), beside(table, 1)],
    }
    for item, blocks in places.items():
        owner.select(item)
        for x, y, z in blocks:
            owner.use_block(x, y - 1, z)
    return fit(owner, table)


def fit(owner, table):
    """From where they stand. True if the mat held a match, whose lease the answer must wait for."""
    since = len(owner.lines)
    owner.select(MAT)
    owner.use_block(*beside(table, 0, 1))
    return "is back" in owner.wait_for_line("The board is", since=since)


def sit_down(players, table):
    for side, player in enumerate(players):
        take_seat(player.room, player, table, side)


def offer(player, item="emerald"):
    """Stakes their first stack of it."""
    player.command("gofish stakes")
    player.click(player.window.find(item), mode=Mode.QUICK_MOVE)
    player.close_window()


def get_ready(*players):
    """A changed offer blocks Ready for a moment."""
    for player in players:
        while any("just changed" in line for line in player.command("gofish ready")):
            player.idle(0.2)


def deal_staked(*pairs):
    """Each pair stakes its emeralds at a new table, which the first of them owns. Returns the tables."""
    tables = [free_plot() for _ in pairs]
    for pair, table in zip(pairs, tables, strict=True):
        furnish(pair[0], table)
        sit_down(pair, table)
        for player in pair:
            offer(player)
    for pair in pairs:
        get_ready(*pair)
        pair[0].wait_for_line("The pot is locked")
    return tables


def pause(owner):
    owner.command("gofish pause confirm")
    assert owner.items[MAT] == 1


def hand(player):
    return next(line for line in player.command("gofish hand") if line.startswith("Your hand"))


def match_of(player):
    """The id of their unfinished match."""
    return player.room.say("gofish admin matches", re.compile(rf"(\w{{10}}) \(.*\b{player.name} \d"))[1]


def catch_up(source, *players):
    """Returns once the players' rooms have read all that `source` has shared, and have acted on it."""
    for player in players:
        before = player.items["stick"]
        source.console(f"give {player.name} stick")
        player.wait_until(lambda player=player, before=before: player.items["stick"] > before, "a parcel")


def heard(player, text):
    return sum(text in line for line in player.lines)
