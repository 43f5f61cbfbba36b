"""`/gofish admin`: lists, disputes, and clearing away what was abandoned."""

from collections.abc import Sequence
from datetime import UTC, datetime
from functools import partial
from typing import TypeVar

from msgspec.structs import replace

from cardroom.api import Argument, Phrase, Pos, Refusal, Server, Side, Span, Transaction, World
from gofish_plugin.matches import stats
from gofish_plugin.matches.endings import finish, locate, unfinished
from gofish_plugin.matches.narration import plural, scores
from gofish_plugin.rules.view import Asked
from gofish_plugin.state.furniture import Table, chair_places
from gofish_plugin.state.lifecycle import update
from gofish_plugin.state.outcome import Outcome
from gofish_plugin.state.queries import has_board, has_match, owner_name, tables_beside
from gofish_plugin.state.records import CHAIRS, OUTCOMES, TABLES
from gofish_plugin.tables.furniture import remove_chair, remove_table

T = TypeVar("T")

_PAGE = 10
_ASKS_IN_A_LINE = 8


def register(server: Server) -> None:
    server.command("gofish admin tables", list_tables)
    server.command("gofish admin matches", list_matches)
    server.command("gofish admin pots", partial(list_matches, staked_only=True))
    server.command("gofish admin goto", go_to)
    server.command("gofish admin remove", remove)
    server.command("gofish admin public", make_public)
    server.command("gofish admin record", show_record)
    server.command("gofish admin refund", refund)
    server.suggest("table", lambda world, _: map(table_name, world.records(TABLES)))


def table_name(table: Pos) -> str:
    return ",".join(map(str, table))


def list_tables(tx: Transaction, page: str = "1") -> None:
    for middle in _page(tx, sorted(tx.records(TABLES)), page):
        table = tx.records(TABLES)[middle]
        state = "match" if has_match(tx, middle) else "board" if has_board(tx, middle) else "bare"
        owner: Argument = owner_name(tx, table) or Phrase("admin.public")
        tx.reply(
            Phrase("admin.table", table=_way_to(middle), owner=owner, state=Phrase(f"admin.state_{state}"))
        )


def list_matches(tx: Transaction, page: str = "1", *, staked_only: bool = False) -> None:
    matches = [pair for pair in unfinished(tx) if pair[0].pot or not staked_only]
    for match, table in _page(tx, matches, page):
        place: Argument = _way_to(table) if table else Phrase("admin.in_mat")
        line = Phrase(
            "admin.match", match=match.id, place=place, scores=scores(match), items=tx.describe(match.pot)
        )
        tx.reply(line)


def go_to(tx: Transaction, name: str) -> None:
    tx.teleport(tx.player, _table(tx, name).towards(Side.SOUTH, 3), Side.NORTH)


def remove(tx: Transaction, name: str) -> None:
    """Remove a table. Its owner gets it and the mat, with any match; chairs go to whoever placed them."""
    middle = _table(tx, name)
    table = tx.records(TABLES)[middle]
    if not table.owner and has_match(tx, middle):
        raise Refusal("table.match_on")
    recipient = table.owner or tx.player.id
    remove_table(tx, middle, recipient)
    for place in chair_places(middle):
        chair = tx.get(CHAIRS, place)
        if chair and not tables_beside(tx, place):
            remove_chair(tx, place, chair.owner or recipient)
    if table.owner:
        tx.reply(Phrase("admin.removed", table=table_name(middle)))


def make_public(tx: Transaction, name: str) -> None:
    """Give a table to everyone. It must be the admin's own, since its owner loses it for good."""
    middle = _table(tx, name)
    table = tx.records(TABLES)[middle]
    if table.owner != tx.player.id or not has_board(tx, middle) or has_match(tx, middle):
        raise Refusal("admin.cannot_be_public")
    update(tx, TABLES, middle, Table(table.wood))
    tx.reply(Phrase("admin.made_public", table=table_name(middle)))


def refund(tx: Transaction, match_id: str) -> None:
    found = locate(tx, match_id.lower())
    if found is None:
        raise Refusal("admin.no_such_match", match=match_id)
    finish(tx, *found, "refunded")
    tx.reply(Phrase("admin.refunded", match=match_id))


def show_record(tx: Transaction, match_or_player: str) -> None:
    """Show a finished match, ask by ask. A player's name stands for their latest match."""
    match_id = stats.of_name(tx, match_or_player).last_match or match_or_player.lower()
    tx.recall(OUTCOMES, match_id, partial(_show_outcome, match_id))


def _show_outcome(match_id: str, tx: Transaction, outcome: Outcome | None) -> None:
    if outcome is None:
        raise Refusal("admin.no_record", match=match_id)
    outcome = replace(outcome, match=outcome.match.renamed(tx.name_of))
    match = outcome.match
    time = datetime.fromtimestamp(outcome.time, UTC).strftime("%Y-%m-%d %H:%M UTC")
    ending = Phrase(f"admin.ending_{outcome.ending}")
    tx.reply(Phrase("admin.record", match=match.id, time=time, ending=ending, scores=scores(match)), "gold")
    events = [event for event in match.game.history if isinstance(event, Asked)]
    asks: list[Argument] = [
        Phrase(
            "admin.ask_by_bot" if move.by_stand_in else "admin.ask",
            player=match.seats[event.seat].name,
            target=match.seats[event.target].name,
            ranks=plural(event.rank),
            given=event.given,
        )
        for event, move in zip(events, match.play.moves, strict=True)
    ]
    for start in range(0, len(asks), _ASKS_IN_A_LINE):
        tx.reply(asks[start : start + _ASKS_IN_A_LINE], "gray")
    for person in match.people:
        if person.resigned:
            tx.reply(Phrase("resign.done", player=person.name))
    for staker, recipient in outcome.payouts():
        tx.reply(
            Phrase(
                "admin.payout", player=staker.name, items=tx.describe(staker.stake), recipient=recipient.name
            )
        )


def _way_to(table: Pos) -> Span:
    return Span(table_name(table), "aqua", f"/gofish admin goto {table_name(table)}")


def _table(world: World, name: str) -> Pos:
    for table in world.records(TABLES):
        if name in (table_name(table), str(table)):
            return table
    raise Refusal("admin.no_such_table", table=name)


def _page(tx: Transaction, rows: Sequence[T], page: str) -> Sequence[T]:
    pages = max(1, -(-len(rows) // _PAGE))
    if page not in map(str, range(1, pages + 1)):
        raise Refusal("admin.no_such_page", pages=pages)
    tx.reply(Phrase("admin.page", count=len(rows), page=page, pages=pages), "gold")
    return rows[(int(page) - 1) * _PAGE : int(page) * _PAGE]
