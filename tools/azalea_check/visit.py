"""What the player does, from the spawn to a finished match and away again."""

import math
import random
import re
from itertools import count

from gofish_plugin.board.drawing import layout
from tests.clients.strict import Client
from tests.clients.strict.routines import CRAFTING_TABLE, GROUND, PUBLIC_TABLES, beside
from tests.e2e.test_strict_play import books, card_pixel
from tests.room import house

from .player import Finding, Player

_TABLE, _SIDE = PUBLIC_TABLES[0], 0
_FASTEST_WALK = 0.12  # azalea's velocity on foot, once friction has acted
_FAR_AWAY = (math.inf,) * 3
_PLURALS = {"A": "Aces", "J": "Jacks", "Q": "Queens", "K": "Kings"}


def visit(player: Player) -> None:
    player.do("wait")
    for step in (
        watch_a_neighbour,
        run_about,
        walk_to_the_table,
        sit,
        meet_a_rival,
        play_a_match,
        stand_and_walk_away,
        craft,
        tour_the_house,
    ):
        print(f"{step.__name__.replace('_', ' ').capitalize()}: {step(player)}", flush=True)
    packets = player.state["packets"]
    print(f"azalea read {sum(packets.values())} play packets of {len(packets)} kinds: {' '.join(packets)}")


def expect(condition: object, otherwise: str) -> None:
    if not condition:
        raise Finding(otherwise)


def walk(
    player: Player, x: float, z: float, *, sprint: bool = False, jump: bool = False, height: int = GROUND
) -> list[list[float]]:
    teleports = player.state["packets"]["player_position"]
    path = player.do("walk", x, z, sprint, jump)
    # The server answers a command only after it has judged every move before it.
    since = len(player.lines)
    player.do("chat", "/list")
    player.hear("", since)
    expect(player.state["packets"]["player_position"] == teleports, f"Pulled back on the way to {x} {z}")
    expect(player.state["position"][1] == height, f"Not on the ground at {player.state['position']}")
    return path


def watch_a_neighbour(player: Player) -> str:
    """The neighbour is on the newest version, and azalea adds up the steps that it is told of."""
    with Client(player.port, "Neighbour") as neighbour:
        neighbour.walk_to(3.25, -2.75)
        neighbour.swing()
        neighbour.sneak()
        neighbour.drop()
        neighbour.walk_to(5.5, -4.5)
        player.wait_until(
            lambda: math.dist(player.state["players"].get("Neighbour", _FAR_AWAY), neighbour.position) < 0.01,
            f"the neighbour at {neighbour.position}",
        )
    player.wait_until(lambda: "Neighbour" not in player.state["players"], "the neighbour leave")
    return f"seen at {neighbour.position}"


def run_about(player: Player) -> str:
    """Far enough for chunks to come and go, and then through the pond."""
    path = walk(player, 0.5, -36.5, sprint=True)
    path += walk(player, 0.5, 7.5, sprint=True, jump=True)
    path += walk(player, 0.5, 18.5, jump=True) + walk(player, 0.5, 3.5, jump=True)
    heights, speeds = zip(*path, strict=True)
    expect(max(speeds) > _FASTEST_WALK and max(heights) > GROUND + 1, "azalea did not both sprint and jump")
    expect(min(heights) < GROUND, "azalea did not get into the pond")
    expect("forget_level_chunk" in player.state["packets"], "No chunk went out of view")
    return f"{len(path)} ticks, between heights {min(heights):.2f} and {max(heights):.2f}"


def walk_to_the_table(player: Player) -> str:
    x, _, z = beside(_TABLE, _SIDE, 3)
    corners = ((-3.5, 3.5), (-3.5, 10.0), (x + 1.5, z + 0.5), (x + 0.5, z + 0.5))
    return f"{sum(len(walk(player, *corner)) for corner in corners)} ticks"


def sit(player: Player) -> str:
    player.use_block(*beside(_TABLE, _SIDE))
    _, low, _ = player.wait_until(lambda: player.state["seat"], "a seat")
    player.click_board(192, 340, left=False)
    player.wait_until(lambda: player.state["seat"][1] > low, "the view rise over the board")
    return f"a click raised the seat from {low} to {player.state['seat'][1]:.2f}"


def meet_a_rival(player: Player) -> str:
    """Only a match between people has stakes, and a turn's clock in a boss bar."""
    with Client(player.port, "Rival") as rival:
        x, _, z = beside(_TABLE, 2, 3)
        rival.walk_to(x + 0.5, z + 0.5)
        rival.sit(*beside(_TABLE, 2))
        player.do("chat", "/gofish stakes")
        player.wait_until(lambda: player.state["window"], "the stakes")
        player.do("close_window")
        since, bars = len(player.lines), player.state["packets"].get("boss_event", 0)
        player.do("chat", "/gofish ready")
        rival.command("gofish ready")
        player.wait_until(
            lambda: player.state["packets"].get("boss_event", 0) > bars + 1, "a boss bar change"
        )
        rival.command("gofish resign confirm")
        result = player.hear("Game over", since)
        rival.stand()
    player.do("statistics")
    player.wait_until(lambda: "award_stats" in player.state["packets"], "its statistics")
    return result


def play_a_match(player: Player) -> str:
    """The asks go by left clicks, right clicks and commands in turn."""
    rng, since = random.Random(0), len(player.lines)
    player.do("chat", "/gofish alone 1 easy")
    for asks in count():
        news = player.hear(("Your turn", "Game over"), since)
        if news.startswith("Game over"):
            break
        since = len(player.lines)
        player.do("chat", "/gofish hand")
        ranks = list(dict.fromkeys(player.hear("Your hand: ", since).split()[2:]))
        holders = re.findall(r"(\S+) \(cards \d", "\n".join(player.lines[since:]))
        (bot,) = set(holders) - {player.name}
        rank = rng.choice(ranks)
        if asks % 3 == 2:
            player.do("chat", f"/gofish ask {bot} {rank}")
        else:
            for pixel in (card_pixel(ranks, rank), layout.centre(layout.PANELS[layout.FAR])):
                player.click_board(*pixel, left=asks % 3 == 0)
        asked = player.hear(f"{player.name} asks {bot} for {_PLURALS.get(rank, f'{rank}s')}", since)
        since = player.lines.index(asked, since)
    expect(books(news) == 13, f"The books do not add up: {news}")
    return f"{asks} asks. {news}"


def stand_and_walk_away(player: Player) -> str:
    for _ in range(2):  # the first Shift may only close the board
        player.do("sneak", True)
        player.do("sneak", False)
    player.wait_until(lambda: not player.state["seat"], "the seat go")
    corners = ((-5.5, 11.5), (-3.5, 10.0), (-3.5, 5.5), (-1.5, 5.5))
    return f"{sum(len(walk(player, *corner)) for corner in corners)} ticks"


def craft(player: Player) -> str:
    """Only the server knows the recipes, so sticks in the result's slot show that it saw each move."""
    player.use_block(*CRAFTING_TABLE)
    player.wait_until(lambda: player.state["window"] and _slot_of(player, "oak_planks"), "a crafting table")
    planks = _slot_of(player, "oak_planks")
    for slot, right in ((planks, False), (1, True), (4, True), (planks, False)):
        player.do("click_slot", slot, right)
    player.wait_until(lambda: _slot_of(player, "stick") == 0, "sticks as the result")
    sticks = _total(player, "stick")
    player.do("click_slot", 0, False)
    player.do("close_window")
    player.wait_until(
        lambda: not player.state["window"] and _total(player, "stick") == sticks, "the sticks kept"
    )
    return f"{sticks} sticks in the inventory"


def tour_the_house(player: Player) -> str:
    """Through its door and its pool, and up its stairs and its ladder."""
    ticks = sum(
        len(walk(player, *corner)) for corner in ((0.5, 2.5), (20.5, 2.5), (31.5, 15.5), house.GARDEN)
    )
    player.use_block(*house.DOOR)
    for place, height in house.TOUR:
        if height != house.AFLOAT:  # each of azalea's walks ends on the ground
            swimming = player.state["position"][1] < GROUND
            ticks += len(walk(player, *place, jump=swimming, height=height))
    return f"{ticks} ticks"


def _slot_of(player: Player, item: str) -> int | None:
    return next(
        (slot for slot, (kind, _) in enumerate(player.state["slots"]) if kind == f"minecraft:{item}"), None
    )


def _total(player: Player, item: str) -> int:
    return sum(number for kind, number in player.state["slots"] if kind == f"minecraft:{item}")
