"""The server corrects exactly what a client's own prediction of a window click gets wrong."""

import random

import pytest

from tests.clients.strict import OFF_HAND_BUTTON, OUTSIDE, Client, Mode
from tests.clients.strict.routines import (
    CRAFTING_TABLE,
    GROUND,
    PUBLIC_TABLES,
    give,
    take_seat,
    teleport,
)


def random_click(client, rng):
    window = client.window
    filled = [slot for slot, stack in enumerate(window) if stack]
    slot = rng.choice(rng.choice([range(len(window)), range(10), filled or [1]]))
    match rng.choice([*Mode, Mode.PICK, Mode.PICK, Mode.PICK]):
        case Mode.DRAG if window.cursor:
            client.drag(rng.sample(range(len(window)), 4), one_each=rng.random() < 0.5)
        case Mode.SWAP:
            client.click(slot, rng.choice([0, 4, 8, OFF_HAND_BUTTON]), Mode.SWAP)
        case Mode.THROW if rng.random() < 0.1:
            client.click(*((OUTSIDE, 1) if window.cursor else (slot, 0, Mode.THROW)))
        case Mode.PICK | Mode.QUICK_MOVE as mode:
            client.click(slot, rng.randrange(2), mode)
        case Mode.GATHER | Mode.CLONE as mode:
            client.click(slot, 2 if mode == Mode.CLONE else 0, mode)


def has_ghosts(client):
    """Whether being sent the whole window changes it. Looks at the last moment: a pickup may come first."""

    def view():
        return [*client.window, client.window.cursor, *client.inventory]

    def look_first(packet):
        if packet.name == "container_set_content" or len(views) == 1:
            views.append(view())
        return packet

    views, tamper, client.tamper = [], client.tamper, look_first
    client.refresh_window()
    client.tamper = tamper
    return views[0] != views[1]


@pytest.mark.parametrize(
    ("version", "kind"), [(774, "inventory"), (775, "chest"), (776, "crafting"), (777, "crafting")]
)
def test_no_click_leaves_a_ghost_item(server, version, kind):
    rng = random.Random(version)
    with Client(server.port, f"Fidget{version}", version) as client:
        give(server, client, "oak_game_chair", 5)
        give(server, client, "go_fish_mat", 2)
        for item, count in [("iron_helmet", 2), ("ender_pearl", 20), ("red_cushion", 20), ("red_dye", 20)]:
            give(server, client, item, count)  # before 26.3, the cushion's stand-in is the dye
        if kind == "crafting":
            teleport(server, client, -2, GROUND, 5)
            client.use_block(*CRAFTING_TABLE)
        elif kind == "chest":
            take_seat(server, client, PUBLIC_TABLES[1], 0)
            client.command("gofish stakes")
        assert client.window.kind == kind
        for _ in range(120):
            random_click(client, rng)
            assert not has_ghosts(client)


@pytest.mark.parametrize("version", [774, 777])
def test_using_an_item_that_has_no_use_is_undone(server, version):
    with Client(server.port, "Hopeful", version) as client:
        for item in ("iron_helmet", "ender_pearl", "water_bucket"):
            give(server, client, item)
            client.select(item)
            before = list(client.inventory)
            client.use_item()
            client.wait_until(lambda before=before: list(client.inventory) == before)


def test_a_lost_correction_leaves_one(server):
    with Client(server.port, "Unlucky") as client:
        client.click(client.window.find("oak_planks"))
        client.tamper = lambda packet: None if packet.name == "container_set_slot" else packet
        client.drag([1, 3])  # the server adds the sticks that these make
        assert has_ghosts(client)
