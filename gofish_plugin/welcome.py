"""What a newcomer meets: the public tables of a new world, the greeting, the help and the rules."""

from itertools import product

from cardroom.api import GROUND, Joined, Label, Phrase, Pos, Server, Side, Stack, Started, Transaction
from gofish_plugin.phases import Step
from gofish_plugin.state.furniture import GROUNDS, MAT, Chair, Table, chair_place
from gofish_plugin.state.lifecycle import transition
from gofish_plugin.state.queries import link
from gofish_plugin.state.records import MATS
from gofish_plugin.tables.furniture import build_chair, build_table

PUBLIC_TABLES = (Pos(-7, GROUND, 8), Pos(7, GROUND, 8))

_HINTS = (Label(Pos(0, GROUND + 3, 7), "hint.spawn"), Label(Pos(-2, GROUND + 1, 7), "hint.craft"))
_RULES = 7


def register(server: Server) -> None:
    server.on(Started, on_started)
    server.on(Joined, on_joined)
    server.command("gofish help", lambda tx: tx.show_help("gofish"))
    server.command("gofish rules", show_rules)


def on_started(tx: Transaction, event: Started) -> None:
    for middle in PUBLIC_TABLES if event.new_world else ():
        for x, z in product(range(-GROUNDS, GROUNDS + 1), repeat=2):
            tx.set_block(
                middle.offset(x, -1, z), "dark_oak_planks" if GROUNDS in (abs(x), abs(z)) else "spruce_planks"
            )
            if tx.block(middle.offset(x, 0, z)) in ("poppy", "dandelion", "cornflower"):
                tx.set_block(middle.offset(x, 0, z), "air")
        build_table(tx, middle, Table("oak"))
        with transition(tx, middle, Step.FIT_MAT):
            tx.create(MATS.box(middle), Stack(MAT), "spawn")
        for side in Side:
            build_chair(tx, chair_place(middle, side), Chair("oak", side.opposite))
    for hint in _HINTS:
        tx.show(hint.key, hint)


def on_joined(tx: Transaction, event: Joined) -> None:
    if event.first_time:
        tx.reply(Phrase("welcome.play"), "green")
        tx.reply(Phrase("welcome.build", count=tx.settings.world.protected_radius))
    tx.reply(Phrase("welcome.help", help=link("help"), rules=link("rules")), "gray")


def show_rules(tx: Transaction) -> None:
    for number in range(1, _RULES + 1):
        tx.reply(Phrase(f"rules.{number}"))
