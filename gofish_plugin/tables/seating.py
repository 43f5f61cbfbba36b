"""Sitting down, opening and closing the board, and standing up."""

from cardroom.api import (
    BlockUsed,
    Left,
    Phrase,
    Player,
    Pos,
    Refusal,
    RightsChanged,
    Seat,
    Sneaked,
    Stood,
    Transaction,
)
from gofish_plugin.matches import notices
from gofish_plugin.matches.turns import welcome_back
from gofish_plugin.phases import Phase
from gofish_plugin.settings import settings
from gofish_plugin.stakes.stalling import is_benched
from gofish_plugin.state.focus import FOCUSES, LAST_CLICKS, Focus, set_focus
from gofish_plugin.state.furniture import chair_place, table_ahead
from gofish_plugin.state.lifecycle import seats_changed
from gofish_plugin.state.queries import (
    joined_table,
    link,
    lobby_at,
    phase_of,
    running_match,
    running_table,
    tables_beside,
    why_not_joined,
)
from gofish_plugin.state.records import CHAIRS, MATCHES, TABLES


def on_block_used(tx: Transaction, event: BlockUsed) -> bool:
    player = event.player
    if not tx.get(CHAIRS, event.pos) or (player.sneaking and tx.held(player)):
        return False
    place = _place_for(tx, player, event.pos)
    if tx.sitter(place) is player:
        return True
    chair = tx.records(CHAIRS)[place]
    tx.sit(player, Seat(place, chair.facing))
    tx.put(FOCUSES, player.id, None)
    if reason := why_not_joined(tx, player, place):
        tx.reply(reason, "gold")
        return True
    table = table_ahead(place, chair.facing)
    match = tx.get(MATCHES, table)
    if match and match.seat_of(player.id) is None:
        tx.reply(Phrase("seat.watching"))
    elif match and phase_of(tx, table) is Phase.PLAYING:
        welcome_back(tx, table, match)
    seats_changed(tx, table)
    return True


def on_sneaked(tx: Transaction, event: Sneaked) -> bool:
    player = event.player
    focus = tx.get(FOCUSES, player.id)
    if not (focus and focus.opened and settings(tx).tables.raised_view):
        return False
    set_focus(tx, player, Focus(focus.table))
    tx.hint(player, Phrase("seat.closed"))
    return True


def on_stood(tx: Transaction, event: Stood) -> None:
    tx.put(FOCUSES, event.player.id, None)
    tx.put(LAST_CLICKS, event.player.id, None)
    tx.bar(event.player, None)
    tx.refresh(event.player)
    for table in tables_beside(tx, event.chair).values():
        seats_changed(tx, table)
        match = running_match(tx, table)
        if match and match.seat_of(event.player.id) is not None and joined_table(tx, event.player) != table:
            key = "seat.left_people" if len(match.player_ids) > 1 else "seat.left_bots"
            if match.solo and not tx.records(TABLES)[table].owner:
                key = "seat.left_public"
            tx.tell([event.player], Phrase(key, resign=link("resign")), "gold")


def on_rights_changed(tx: Transaction, event: RightsChanged) -> None:
    if seat := tx.seat(event.player.id):
        seats_changed(tx, *tables_beside(tx, seat.chair).values())


def on_left(tx: Transaction, event: Left) -> None:
    table = running_table(tx, event.player.id)
    if table and tx.settings.database:  # another room would know nothing of it
        match = tx.records(MATCHES)[table]
        notices.keep(tx, event.player.id, match.id, "pause.waits_in_room", room=tx.settings.room)
    tx.put(FOCUSES, event.player.id, None)


def _place_for(tx: Transaction, player: Player, clicked: Pos) -> Pos:
    """The chair that this click seats them on. A match keeps its chairs for its players."""
    facing = tx.records(CHAIRS)[clicked].facing
    table = table_ahead(clicked, facing)
    match = tx.get(MATCHES, table)
    if match is None:
        if is_benched(tx, lobby_at(tx, table), player.id):
            raise Refusal("seat.benched")
        return clicked
    seat = match.seat_of(player.id)
    if phase_of(tx, table) is Phase.GATHERING:
        if seat is None:
            raise Refusal(
                "seat.kept_for", player=[person.name for person in match.people if not person.resigned]
            )
        return clicked
    if seat is not None:
        return chair_place(table, match.seats[seat].side)
    for contender in match.seats:
        if contender.side == facing.opposite and contender.id != player.id:
            raise Refusal("seat.kept_for", player=contender.name)
    return clicked
