"""Pausing: a match goes into its mat, comes out at any table, and resumes once its players gather."""

import math
from collections.abc import Mapping

from msgspec.structs import replace

from cardroom.api import Joined, Phrase, Player, Pos, Refusal, Side, Transaction
from gofish_plugin.matches import notices, turns
from gofish_plugin.matches.endings import finish, release
from gofish_plugin.state.furniture import chair_place, chair_places, distance
from gofish_plugin.state.lifecycle import update
from gofish_plugin.state.match import Match
from gofish_plugin.state.queries import (
    EARSHOT,
    is_overdue,
    joined_table,
    link,
    listeners,
    lobby_at,
    owner_name,
    running_match,
    running_table,
    settle_time,
)
from gofish_plugin.state.records import CLOCKS, MATCHES, MATS, MOTIONS, PAUSED, TABLES, PauseExpired


def put_in_mat(tx: Transaction, table: Pos, match: Match) -> None:
    was_running, owner = running_match(tx, table), owner_name(tx, tx.records(TABLES)[table])
    tx.put(MATCHES, table, None)
    tx.put(CLOCKS, table, None)
    tx.put(MOTIONS, table, None)
    tx.put(PAUSED, match.id, replace(match, gathering=False, abandoning=()))
    tx.retag(MATS.box(table), match.id)
    set_expiry(tx, match.id)
    tx.tell(listeners(tx, table, match), Phrase("pause.done", owner=owner), "gold")
    if was_running:
        release(tx, match)


def take_from_mat(tx: Transaction, table: Pos, match: Match) -> None:
    """Lay a paused match on this table, free the chairs for its players, and tell them."""
    tx.put(PAUSED, match.id, None)
    set_expiry(tx, match.id)
    tx.put(MATCHES, table, replace(match.renamed(tx.name_of), gathering=True))
    tx.reply(Phrase("mat.fitted_paused"), "green")
    for player in filter(None, map(tx.sitter, chair_places(table))):
        if player.id not in match.player_ids and joined_table(tx, player) in (None, table):
            tx.stand(player)
    for player_id in match.player_ids:
        if other := tx.online(player_id):
            remind(tx, other)
        elif tx.settings.database:
            notices.send(tx, player_id, match.id, "pause.waits_in_room", room=tx.settings.room)


def gather(tx: Transaction, table: Pos, match: Match, present: Mapping[Side, Player]) -> float:
    """Resume once every player is seated and Ready. Returns when to look again."""
    if is_overdue(tx, match):
        finish(tx, match, table, "played_out")
        return math.inf
    sides = {player.id: side for side, player in present.items() if player.id in match.player_ids}
    match = match.reseated(sides)
    if all(player_id in lobby_at(tx, table).ready for player_id in match.player_ids):
        tx.tell(listeners(tx, table), Phrase("pause.resumed"), "green")
        turns.begin(tx, table, replace(match, gathering=False, abandoning=()), dealt=False)
        return math.inf
    tx.put(MATCHES, table, match)
    return settle_time(tx, match) or math.inf


def resume(tx: Transaction) -> None:
    """`/gofish resume`: take the player to the table where their match waits."""
    player = tx.player
    # Tables that they are not at come first, so that typing it again leads to the next match.
    waiting = sorted(tx.find(MATCHES, player.id), key=lambda table: distance(table, player.pos) <= EARSHOT)
    table = running_table(tx, player.id)
    if table is None or tx.records(MATCHES)[table].solo:  # other people come before bots
        table = next(
            (one for one in waiting if not tx.records(MATCHES)[one].solo), table or next(iter(waiting), None)
        )
    if table is None and any(tx.get(PAUSED, stack.tag) for stack in tx.carried(player)):
        raise Refusal("pause.in_own_mat")
    if table is None:
        raise Refusal("pause.in_mat" if tx.find(PAUSED, player.id) else "pause.nothing_waits")
    if joined_table(tx, player) == table:
        raise Refusal("pause.already_there")
    side = next(one.side for one in tx.records(MATCHES)[table].seats if one.id == player.id)
    tx.teleport(player, chair_place(table, side).towards(side), side.opposite)
    tx.reply(Phrase("pause.arrived"), "green")


def remind(tx: Transaction, player: Player) -> None:
    for table in tx.find(MATCHES, player.id):
        if joined_table(tx, player) != table:
            tx.tell([player], Phrase("pause.waits", pos=str(table), resume=link("resume")), "gold")


def set_expiry(tx: Transaction, match_id: str) -> None:
    match = tx.get(PAUSED, match_id)
    tx.set_timer(PauseExpired(match_id), settle_time(tx, match) if match else None)


def on_pause_expired(tx: Transaction, event: PauseExpired) -> None:
    match = tx.get(PAUSED, event.match)
    if match and is_overdue(tx, match):
        finish(tx, match, None, "played_out")
    else:
        set_expiry(tx, event.match)


def on_joined(tx: Transaction, event: Joined) -> None:
    """Bring the player's name up to date in their matches, and tell them what waits for them."""
    for table in tx.find(MATCHES, event.player.id):
        match = tx.records(MATCHES)[table]
        if (renamed := match.renamed(tx.name_of)) != match:
            update(tx, MATCHES, table, renamed)
    notices.deliver(tx, event.player.id)
    remind(tx, event.player)
    if any(tx.records(PAUSED)[match_id].pot for match_id in tx.find(PAUSED, event.player.id)):
        tx.reply(Phrase("pause.in_mat"), "gold")
