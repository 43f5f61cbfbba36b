"""The server starting, and players arriving."""

from itertools import product

from cardroom.api import GROUND, Joined, Label, Phrase, Pos, Side, Stack, Started, Transaction
from gofish_plugin.matches import notices, stats
from gofish_plugin.state.furniture import GROUNDS, MAT, Chair, Table, chair_place
from gofish_plugin.state.queries import link
from gofish_plugin.state.records import MATCHES, MATS, PAUSED, STATS, TABLES, TableChanged
from gofish_plugin.tables import mats
from gofish_plugin.tables.furniture import build_chair, build_table

PUBLIC_TABLES = (Pos(-7, GROUND, 8), Pos(7, GROUND, 8))

_HINTS = (Label(Pos(0, GROUND + 3, 7), "hint.spawn"), Label(Pos(-2, GROUND + 1, 7), "hint.craft"))
_RULES = 7


def on_started(tx: Transaction, event: Started) -> None:
    for middle in PUBLIC_TABLES if event.new_world else ():
        for x, z in product(range(-GROUNDS, GROUNDS + 1), repeat=2):
            tx.set_block(
                middle.offset(x, -1, z), "dark_oak_planks" if GROUNDS in (abs(x), abs(z)) else "spruce_planks"
            )
            if tx.block(middle.offset(x, 0, z)) in ("poppy", "dandelion", "cornflower"):
                tx.set_block(middle.offset(x, 0, z), "air")
        build_table(tx, middle, Table("oak"))
        tx.create(MATS.box(middle), Stack(MAT), "spawn")
        for side in Side:
            build_chair(tx, chair_place(middle, side), Chair("oak", side.opposite))
    for hint in _HINTS:
        tx.show(hint.key, hint)
    for table in tx.records(TABLES):
        tx.emit(TableChanged(table))
    for match_id in tx.records(PAUSED):
        mats.watch_paused(tx, match_id)
    stats.rank(tx, {player_id for player_id, _ in tx.records(STATS)})


def on_joined(tx: Transaction, event: Joined) -> None:
    if event.first_time:
        tx.reply(Phrase("welcome.play"), "green")
        tx.reply(Phrase("welcome.build", count=tx.settings.world.protected_radius))
    tx.reply(Phrase("welcome.help", help=link("help"), rules=link("rules")), "gray")
    for table in tx.find(MATCHES, event.player.id):
        match = tx.records(MATCHES)[table]
        if (renamed := match.renamed(tx.name_of)) != match:
            tx.put(MATCHES, table, renamed)
            tx.emit(TableChanged(table))
    notices.deliver(tx, event.player.id)
    mats.remind(tx, event.player)
    if any(tx.records(PAUSED)[match_id].pot for match_id in tx.find(PAUSED, event.player.id)):
        tx.reply(Phrase("pause.in_mat"), "gold")


def show_rules(tx: Transaction) -> None:
    for number in range(1, _RULES + 1):
        tx.reply(Phrase(f"rules.{number}"))
