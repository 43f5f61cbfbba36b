"""Longer errands for mineflayer players. Sides count clockwise from the south."""

import re
from functools import partial

from tests.clients.mineflayer import together
from tests.clients.strict.routines import GROUND, beside

MAT = "Go Fish Mat"


def recipe(thing, wood="oak"):
    """The name of a table, chair or mat, and the nine cells that make it."""
    name, pattern = {
        "table": (f"{wood.title()} Large Game Table", "PPPPPPS S"),
        "chair": (f"{wood.title()} Game Chair", "P  PP SS "),
        "mat": (MAT, "PPPCPWPPP"),
    }[thing]
    key = {"P": f"{wood}_planks", "S": "stick", "C": "cod", "W": "cyan_wool"}
    return name, [key.get(cell) for cell in pattern]


def everyone(players, method, *args):
    return together(*(partial(getattr(player, method), *args) for player in players))


def craft(player, *things, wood="oak"):
    """Walks from the spawn to the crafting table first."""
    player.walk_to(-0.5, 5.5)
    player.craft([recipe(thing, wood) for thing in things])


def behind_chair(table, side):
    x, _, z = beside(table, side, 3)
    return x + 0.5, z + 0.5


def teleport(server, player, x, z):
    before = player.teleports()
    server.console(f"tp {player.name} {x} {GROUND} {z}")
    player.teleported(before + 1)


def go_to_chair(server, player, table, side):
    teleport(server, player, *behind_chair(table, side))


def place_table(player, table, side, wood="oak"):
    """From behind the chair's place on that side."""
    x, y, z = beside(table, side, 1)
    player.use_on(recipe("table", wood)[0], x, y - 1, z)


def place_chair(player, table, side, wood="oak"):
    x, y, z = beside(table, side)
    player.use_on(recipe("chair", wood)[0], x, y - 1, z)


def fit_mat(player, table, side):
    player.use_on(MAT, *beside(table, side, 1))


def sit(player, table, side):
    player.sit(*beside(table, side))
    player.open_board("left" if side % 2 else "right")


def start(players, button="Ready", news="The cards are dealt"):
    heard = [len(player.lines()) for player in players]
    for number, player in enumerate(players):
        player.click(button, "left" if number % 2 else "right")
    for player, since in zip(players, heard, strict=True):
        player.hear(news, since)


def finish(players):
    """Plays to the end. Returns the winner's name, or None for a draw, once chat and the boards agree."""
    (result,) = set(everyone(players, "play"))
    scores = {name: int(books) for name, books in re.findall(r"(\S+) (\d+)[,.]", result)}
    assert {player.name for player in players} <= set(scores) and sum(scores.values()) == 13, result
    leaders = [name for name, books in scores.items() if books == max(scores.values())]
    winner = leaders[0] if len(leaders) == 1 else None
    assert result.startswith(f"Game over: {winner} wins" if winner else "Game over: a draw"), result
    for player in players:
        player.see("You win" if player.name == winner else f"{winner} wins" if winner else "It's a draw")
    return winner
