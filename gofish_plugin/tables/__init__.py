"""Tables: their furniture and mats, sitting down, and the lobby between matches."""

from cardroom import api
from cardroom.api import CustomItem, Phrase, Server
from gofish_plugin.bots import LEVELS
from gofish_plugin.state.furniture import MAT
from gofish_plugin.state.lifecycle import TableChanged, seats_changed
from gofish_plugin.state.queries import is_confirm
from gofish_plugin.state.records import CHAIRS, MATS, TABLES
from gofish_plugin.tables import furniture, idling, lobby, mats, seating, updates


def register(server: Server) -> None:
    server.keep(TABLES, CHAIRS, MATS)
    server.check_at_start(furniture.check_border)
    server.gauge("gofish_tables", "Tables in this room", lambda world: len(world.records(TABLES)))
    server.add_item(MAT, CustomItem(Phrase("item.mat"), "cyan_carpet", stack_size=1), mats.lore)
    furniture.add_items(server)
    server.on(api.Started, lambda tx, _: seats_changed(tx, *tx.records(TABLES)))
    # The order matters: the first of these three that deals with a click ends it.
    server.on(api.BlockUsed, seating.on_block_used)
    server.on(api.BlockUsed, mats.on_block_used)
    server.on(api.BlockUsed, furniture.on_block_used)
    server.on(api.Importing, furniture.on_importing)
    server.on(api.Building, furniture.on_building)
    server.on(api.Breaking, furniture.on_breaking)
    server.on(api.Sneaked, seating.on_sneaked)
    server.on(api.Stood, seating.on_stood)
    server.on(api.Left, seating.on_left)
    server.on(api.RightsChanged, seating.on_rights_changed)
    server.on(TableChanged, updates.on_table_changed)
    server.on(idling.SecondPassed, idling.on_second_passed)
    server.command("gofish pause", lambda tx, word="": mats.pause(tx, confirmed=is_confirm(word)))
    server.command("gofish rematch", lobby.rematch)
    server.command("gofish alone", lobby.play_alone_typed)
    server.command("gofish bot add", lobby.add_bot)
    server.command("gofish bot remove", lobby.remove_bot)
    server.suggest("bots", lambda *_: "123")
    server.suggest("level", lambda *_: LEVELS)
