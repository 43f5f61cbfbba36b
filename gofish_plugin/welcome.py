"""What a newcomer meets: the public tables of a new world, the greeting, the help and the rules."""

import logging
from itertools import product

from cardroom.api import (
    GROUND,
    Joined,
    Label,
    Marked,
    Phrase,
    Pos,
    Server,
    Side,
    SpawnMoved,
    Stack,
    Started,
    Transaction,
)
from gofish_plugin.phases import Step
from gofish_plugin.state.furniture import (
    GROUNDS,
    MAT,
    Chair,
    Table,
    board_place,
    chair_place,
    chair_places,
    footprint,
)
from gofish_plugin.state.lifecycle import transition
from gofish_plugin.state.queries import link, tables_near
from gofish_plugin.state.records import CHAIRS, MATS, TABLES
from gofish_plugin.tables.furniture import build_chair, build_table

log = logging.getLogger(__name__)

PUBLIC_TABLES = (Pos(-7, GROUND, 8), Pos(7, GROUND, 8))  # on the lawn

_RULES = 7


def register(server: Server) -> None:
    server.on(Marked, on_marked)
    server.on(Started, on_started)
    server.on(Started, show_hints)
    server.on(SpawnMoved, show_hints)
    server.on(Joined, on_joined)
    server.command("gofish help", lambda tx: tx.show_help("gofish"))
    server.command("gofish rules", show_rules)


def on_marked(tx: Transaction, event: Marked) -> None:
    if event.word != "gofish" or event.pos in tx.records(TABLES):
        return
    middle = event.pos
    parts = [*footprint(middle), *chair_places(middle)]
    space = [*parts, *map(board_place, parts)]
    crowded = any(abs(other.y - middle.y) <= 1 for other in tables_near(tx, middle, 4))
    if crowded or any(tx.get(CHAIRS, pos) or not tx.contains(pos) for pos in space):
        log.warning("No table was made for [gofish] at %s: it is too near furniture or the border.", middle)
        return
    for pos in space:
        tx.set_block(pos, "air")
    _build_public_table(tx, middle)


def on_started(tx: Transaction, event: Started) -> None:
    for middle in PUBLIC_TABLES if event.new_world and tx.preset == "lawn" else ():
        for x, z in product(range(-GROUNDS, GROUNDS + 1), repeat=2):
            tx.set_block(
                middle.offset(x, -1, z), "dark_oak_planks" if GROUNDS in (abs(x), abs(z)) else "spruce_planks"
            )
            if tx.block(middle.offset(x, 0, z)) in ("poppy", "dandelion", "cornflower"):
                tx.set_block(middle.offset(x, 0, z), "air")
        _build_public_table(tx, middle)


def _build_public_table(tx: Transaction, middle: Pos) -> None:
    build_table(tx, middle, Table("oak"))
    with transition(tx, middle, Step.FIT_MAT):
        tx.create(MATS.box(middle), Stack(MAT), "spawn")
    for side in Side:
        build_chair(tx, chair_place(middle, side), Chair("oak", side.opposite))


def show_hints(tx: Transaction, event: object) -> None:
    spawn, facing = tx.spawn
    ahead, crafting = spawn.towards(facing, 7).offset(y=3), tx.near_spawn("crafting_table")
    tx.show("hint.spawn", Label(ahead, "hint.spawn") if tx.records(TABLES) else None)
    tx.show("hint.craft", Label(crafting.offset(y=1), "hint.craft") if crafting else None)


def on_joined(tx: Transaction, event: Joined) -> None:
    if event.first_time:
        tx.reply(Phrase("welcome.play"), "green")
        anywhere = Phrase("welcome.build", count=tx.settings.world.protected_radius)
        tx.reply(Phrase("welcome.meadows") if tx.preset == "lake" else anywhere)
    tx.reply(Phrase("welcome.help", help=link("help"), rules=link("rules")), "gray")


def show_rules(tx: Transaction) -> None:
    for number in range(1, _RULES + 1):
        tx.reply(Phrase(f"rules.{number}"))
