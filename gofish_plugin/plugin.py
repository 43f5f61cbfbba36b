"""The `main` of plugin.yml: tells the host what Go Fish keeps, adds and handles."""

from collections.abc import Callable

from cardroom import api
from cardroom.api import WOODS, CustomItem, Phrase, Server
from gofish_plugin import admin, welcome
from gofish_plugin.board import input as clicks
from gofish_plugin.matches import endings, notices, stats, suggestions
from gofish_plugin.matches import turns as play
from gofish_plugin.stakes import audit, consent
from gofish_plugin.stakes import offers as stakes
from gofish_plugin.state import records
from gofish_plugin.state.furniture import CHAIR_SUFFIX, MAT, TABLE_SUFFIX
from gofish_plugin.tables import furniture, idling, lobby, mats, seating
from gofish_plugin.tables import updates as tables

_COMMANDS: dict[str, Callable[..., None]] = {
    "help": lambda tx: tx.show_help("gofish"),
    "rules": welcome.show_rules,
    "ready": lobby.ready,
    "unready": lobby.unready,
    "rematch": lobby.rematch,
    "alone": lobby.alone,
    "bot add": lobby.add_bot,
    "bot remove": lobby.remove_bot,
    "hand": play.show_hand,
    "ask": play.ask_by_name,
    "stakes": stakes.open_screen,
    "pause": mats.pause,
    "resume": mats.resume,
    "abandon": endings.abandon,
    "resign": endings.resign,
    "stats": stats.show,
    "top": stats.show_top,
    "admin tables": admin.list_tables,
    "admin matches": admin.list_matches,
    "admin pots": admin.list_pots,
    "admin goto": admin.go_to,
    "admin remove": admin.remove,
    "admin public": admin.make_public,
    "admin record": admin.show_record,
    "admin refund": admin.refund,
}


class GoFish:
    def __init__(self, server: Server) -> None:
        server.keep(records.TABLES, records.CHAIRS, records.MATS, records.OFFERS, records.MATCHES)
        server.keep(records.PAUSED, records.POTS, records.OUTCOMES, records.STATS, records.NOTICES)
        server.check_at_start(furniture.check_border)
        server.audit_with(audit.check)
        server.gauge("gofish_tables", "Tables in this room", lambda world: len(world.records(records.TABLES)))
        server.gauge("gofish_matches", "Matches at tables", lambda world: len(world.records(records.MATCHES)))
        self._add_items(server)
        self._listen(server)
        for path, handler in _COMMANDS.items():
            server.command(f"gofish {path}", handler)
        for argument, source in suggestions.SOURCES.items():
            server.suggest(argument, source)

    def _add_items(self, server: Server) -> None:
        server.add_item(MAT, CustomItem(Phrase("item.mat"), "cyan_carpet", stack_size=1), mats.lore)
        for wood in WOODS:
            name = Phrase(f"wood.{wood}")
            table = CustomItem(Phrase("item.table", wood=name), f"{wood}_slab")
            chair = CustomItem(Phrase("item.chair", wood=name), f"{wood}_stairs")
            server.add_item(wood + TABLE_SUFFIX, table, lambda *_: [Phrase("item.table_lore")])
            server.add_item(wood + CHAIR_SUFFIX, chair, lambda *_: [Phrase("item.chair_lore")])

    def _listen(self, server: Server) -> None:
        server.on(api.Started, welcome.on_started)
        server.on(api.Joined, welcome.on_joined)
        server.on(api.Left, seating.on_left)
        server.on(api.RightsChanged, seating.on_rights_changed)
        server.on(api.Mirrored, mats.on_mirrored)
        server.on(api.Mirrored, notices.on_mirrored)
        server.on(api.Mirrored, stats.on_mirrored)
        # The first of these that deals with a click ends it.
        server.on(api.BlockUsed, seating.on_block_used)
        server.on(api.BlockUsed, mats.on_block_used)
        server.on(api.BlockUsed, furniture.on_block_used)
        server.on(api.Building, furniture.on_building)
        server.on(api.Breaking, furniture.on_breaking)
        server.on(api.Sneaked, seating.on_sneaked)
        server.on(api.Stood, seating.on_stood)
        server.on(api.BodyClicked, clicks.on_body_clicked)
        server.on(records.TableChanged, tables.on_table_changed)
        server.on(records.PauseExpired, mats.on_pause_expired)
        server.on(records.AskDue, play.on_ask_due)
        server.on(records.OffersDue, consent.on_offers_due)
        server.on(records.SecondPassed, idling.on_second_passed)
