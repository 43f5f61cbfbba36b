"""Longer errands, made of a client's actions. They read English chat."""

import random
import re
from contextlib import suppress

from .session import wait_until

GROUND = 64
# For `server.yml`: nothing waits for a person's pace.
QUICK = {
    "chat": {"commands_per_second": 1000},
    "tables": {"bot_seconds": 0.001},
    "world": {"view_distance": 2},
}
CRAFTING_TABLE = (-2, GROUND, 7)
PUBLIC_TABLES = ((-7, GROUND, 8), (7, GROUND, 8))
_SIDES = ((0, 1), (-1, 0), (0, -1), (1, 0))  # south, then clockwise


def beside(table, side, blocks=2):
    """The block that far from a table's centre. Chairs stand at 2."""
    (x, y, z), (dx, dz) = table, _SIDES[side]
    return x + dx * blocks, y, z + dz * blocks


def teleport(server, client, x, y, z):
    """To the middle of a block, by the server's console."""
    before = client.body.teleports
    server.console(f"tp {client.name} {x + 0.5} {y} {z + 0.5}")
    client.wait_until(lambda: client.body.teleports > before and client.block(x, y, z), "a teleport")
    client.sync()


def give(server, client, item, count=1):
    before = client.items.total()
    server.console(f"give {client.name} {item} {count}")
    client.wait_until(lambda: client.items.total() == before + count, f"{count} {item}")


def take_seat(server, client, table, side):
    teleport(server, client, *beside(table, side, 3))
    client.sit(*beside(table, side))


def build_table(client, table, sides):
    """Places an oak table, its chairs and a mat from the inventory, standing south of it."""
    x, y, z = table
    client.walk_to(x + 0.5, z + 3.5)
    client.select("Oak Large Game Table")
    client.use_block(x, y - 1, z + 1)
    client.select("Go Fish Mat")
    client.use_block(x, y, z + 1)
    for side in sides:
        stand_x, _, stand_z = beside(table, side, 3)
        chair_x, _, chair_z = beside(table, side)
        client.walk_to(stand_x + 0.5, stand_z + 0.5)
        client.select("Oak Game Chair")
        client.use_block(chair_x, y - 1, chair_z)


def look_at_pot(clients):
    """Call within two seconds of a change to the offers. Returns when everyone's Ready will count."""
    for client in clients:
        client.sync()
    pings = [client.pings for client in clients]
    with suppress(TimeoutError):  # on a slow machine the ping that ends the wait may have come already
        wait_until(lambda: all(one.pings > had for one, had in zip(clients, pings, strict=True)), timeout=5)
    for client in clients:
        client.sync()


def choices(client):
    """The ranks in hand, lowest first, and the opponents who hold cards."""
    said = "\n".join(client.command("gofish hand"))
    ranks = re.findall(r"^Your hand: (.*)", said, re.MULTILINE)[-1].split()
    holders = dict.fromkeys(re.findall(r"(\S+) \(cards [1-9]", said))
    return list(dict.fromkeys(ranks)), [name for name in holders if name != client.name]


def ask_by_command(client, rng):
    ranks, opponents = choices(client)
    client.command(f"gofish ask {rng.choice(opponents)} {rng.choice(ranks)}")


def is_due(client):
    """Whether the latest news of the match is that this player must ask."""
    for line in reversed(client.lines):
        if line.startswith("Your turn"):
            return True
        if line.startswith(("Game over", f"{client.name} asks")):
            return False
    return False


def play_match(clients, *, ask=ask_by_command, asks=None, seed=0):
    """Plays the dealt match, and returns its "Game over" line. With `asks`, stops after that many."""
    rng, first = random.Random(seed), clients[0]
    since = len(first.lines)

    def result():
        return next((line for line in first.lines[since:] if line.startswith("Game over")), None)

    for _ in range(1000 if asks is None else asks):
        due = wait_until(lambda: result() or next(filter(is_due, clients), None), "a turn or the result")
        if result():
            break
        ask(due, rng)
    assert result() or asks is not None, f"The match does not end: {first.lines[-5:]}"
    return result()
