"""Endings: when a match is over, resigning and abandoning. Every ending goes through `finish`."""

import math

from msgspec.structs import replace

from cardroom.api import Argument, Phrase, Player, Pos, Refusal, Transaction, World
from gofish_plugin.controls import Question
from gofish_plugin.events import Ending, MatchFinished
from gofish_plugin.matches import notices, stats
from gofish_plugin.matches.narration import scores
from gofish_plugin.phases import Phase, Step
from gofish_plugin.settings import settings
from gofish_plugin.stakes import payout
from gofish_plugin.state.focus import change_focus, last_click
from gofish_plugin.state.lifecycle import seats_changed, transition, update
from gofish_plugin.state.match import MOST_ASKS, Match
from gofish_plugin.state.outcome import Outcome
from gofish_plugin.state.queries import (
    is_overdue,
    joined,
    joined_table,
    link,
    listeners,
    lobby_at,
    phase_of,
    running_match,
    running_table,
    settle_time,
)
from gofish_plugin.state.records import (
    CLOCKS,
    LOBBIES,
    MATCHES,
    MOTIONS,
    OUTCOMES,
    PAUSED,
    TABLES,
    Lobby,
    Motion,
    PauseExpired,
    TurnClock,
)

_NEWS = "match news"  # the topic under which the host tracks whether a client has shown an ending
_SOLO_WAIT_SECONDS = 45  # a public table waits this long for someone who was playing only bots


def due(tx: Transaction, table: Pos, match: Match, clock: TurnClock, anyone_seated: bool) -> Ending | None:
    """How a running match must end now, or None if it goes on."""
    if match.decided:
        return "played"
    in_play = clock.in_play(anyone_seated)
    overdue = not in_play and is_overdue(tx, match)
    expired = overdue or tx.now >= _table_freed_at(tx, table, match, clock, in_play)
    return "played_out" if expired or not match.player_ids or len(match.play.moves) >= MOST_ASKS else None


def next_due(tx: Transaction, table: Pos, match: Match, clock: TurnClock, anyone_seated: bool) -> float:
    """When `due` will have an ending for it, if nothing changes."""
    settled = None if anyone_seated else settle_time(tx, match)
    return min(_table_freed_at(tx, table, match, clock, anyone_seated), settled or math.inf)


def _table_freed_at(tx: Transaction, table: Pos, match: Match, clock: TurnClock, in_play: bool) -> float:
    """When a match at a public table is played out, if nothing changes."""
    if tx.records(TABLES)[table].owner:
        return math.inf
    active = max([clock.person_moved_at, *(last_click(tx, one) for one in match.player_ids if in_play)])
    idle = active + 60 * settings(tx).tables.public_idle_minutes
    return min(idle, clock.person_here_at + _SOLO_WAIT_SECONDS) if match.solo and not in_play else idle


def locate(world: World, match_id: str) -> tuple[Match, Pos | None] | None:
    """An unfinished match and its table, which is None while it is in a mat."""
    for table in world.find(MATCHES, match_id):
        if world.records(MATCHES)[table].id == match_id:
            return world.records(MATCHES)[table], table
    paused = world.get(PAUSED, match_id)
    return (paused, None) if paused else None


def unfinished(world: World) -> list[tuple[Match, Pos | None]]:
    at_tables = [(match, table) for table, match in world.records(MATCHES).items()]
    in_mats = [(match.renamed(world.name_of), None) for match in world.records(PAUSED).values()]
    return sorted([*at_tables, *in_mats], key=lambda pair: pair[0].dealt_at)


def finish(tx: Transaction, match: Match, table: Pos | None, ending: Ending) -> None:
    """End a match, at its table or in a mat: archive it, tell its players and pay its pot."""
    match, was_running = match.renamed(tx.name_of), table and running_match(tx, table)
    outcome = Outcome(match.played_out(tx.random) if ending == "played_out" else match, ending, tx.date)
    if table:
        _clear_table(tx, table, outcome)
    else:
        tx.put(PAUSED, match.id, None)
        tx.set_timer(PauseExpired(match.id), None)
        for player in tx.players():
            if any(stack.tag == match.id for stack in tx.carried(player)):
                tx.refresh(player)
    tx.put(OUTCOMES, match.id, outcome)
    stats.record(tx, outcome)
    audience = listeners(tx, table, match)
    _announce(tx, table, outcome, audience)
    payout.pay(tx, outcome, audience)
    players, winner = outcome.match.participants, None if outcome.called_off else outcome.match.winner
    tx.emit(MatchFinished(match.id, players, ending, None if winner is None else players[winner]))
    _show_news(tx, match.player_ids)
    if was_running:
        release(tx, match)


def release(tx: Transaction, match: Match) -> None:
    """Hide the players' turn timers, and let them join other tables: the match has stopped or lost one."""
    for player in filter(None, map(tx.online, match.player_ids)):
        tx.bar(player, None)
        seats_changed(tx, joined_table(tx, player))


def resign(tx: Transaction, *, confirmed: bool) -> None:
    player = tx.player
    table = running_table(tx, player.id)
    if table is None:
        raise Refusal("resign.no_match")
    question = None if confirmed else Question("resign")
    if joined_table(tx, player) == table:
        change_focus(tx, player, table, overlay=question)
    if question:
        tx.reply(Phrase("resign.question", confirm=link("resign confirm")), "gold")
        return
    _require_news_seen(tx)
    match = tx.records(MATCHES)[table]
    tx.tell(listeners(tx, table, match), Phrase("resign.done", player=player.name), "gold")
    update(tx, MATCHES, table, match.without(player.id))
    release(tx, match)


def abandonable(world: World, player: Player) -> list[str]:
    """The matches that a player has a say in, the running one first."""
    matches = world.records(MATCHES)
    own_tables = [table for table in world.find(TABLES, player.id) if table in matches]
    running = running_table(world, player.id)
    tables = [*world.find(MATCHES, player.id), *own_tables]
    tables.sort(key=lambda table: (table != running, phase_of(world, table) is Phase.GATHERING))
    mats = [stack.tag for stack in world.carried(player) if world.get(PAUSED, stack.tag)]
    return list(
        dict.fromkeys([*(matches[table].id for table in tables), *mats, *world.find(PAUSED, player.id)])
    )


def match_ids(world: World, player: Player) -> list[str]:
    """What Tab offers for a match: any to an admin, and otherwise those that the player has a say in."""
    if world.can(player, "gofish.admin"):
        return [match.id for match, _ in unfinished(world)]
    return abandonable(world, player)


def abandon(tx: Transaction, match_id: str = "") -> None:
    player = tx.player
    choices = abandonable(tx, player)
    held, running = tx.held(player), running_table(tx, player.id)
    if not match_id and not running and held and held.tag in choices:
        match_id = held.tag
    elif not match_id and not running and len(choices) > 1:
        raise Refusal("abandon.which", choices=[link(f"abandon {choice}") for choice in choices])
    chosen = match_id.lower() or next(iter(choices), "")
    found = locate(tx, chosen) if chosen in choices else None
    if found is None:
        raise Refusal("abandon.no_match")
    _require_news_seen(tx)
    match, table = found
    if table:
        holds_mat = phase_of(tx, table) is Phase.GATHERING and tx.records(TABLES)[table].owner == player.id
    else:
        holds_mat = any(stack.tag == match.id for stack in tx.carried(player))
    if holds_mat and not match.pot:
        finish(tx, match, table, "abandoned")
        if player not in listeners(tx, table, match):
            tx.reply(Phrase("over.abandoned"))
    else:
        _vote(tx, match, table)


def _vote(tx: Transaction, match: Match, table: Pos | None) -> None:
    player = tx.player
    if player.id not in match.player_ids:
        raise Refusal("abandon.players_only")
    missing = [one for one in match.player_ids if one != player.id and one not in match.abandoning]
    if not missing:
        finish(tx, match, table, "abandoned")
        return
    names: list[Argument] = [one.name for one in match.renamed(tx.name_of).people if one.id in missing]
    tx.reply(Phrase("abandon.waiting", players=names), "gold")
    if player.id in match.abandoning:
        return
    match = replace(match, abandoning=(*match.abandoning, player.id))
    if table:
        tx.put(MATCHES, table, match)
    else:
        tx.put(PAUSED, match.id, match)
    for other in missing:
        notices.send(
            tx, other, match.id, "abandon.offered", player=player.name, command=f"/gofish abandon {match.id}"
        )
    _show_news(tx, missing)


def _require_news_seen(tx: Transaction) -> None:
    """Refuse until they have seen the latest ending, or a late command could give up the wrong match."""
    if not tx.has_seen(tx.player, _NEWS):
        raise Refusal("match.look_first")


def _show_news(tx: Transaction, player_ids: list[str]) -> None:
    for player in filter(None, map(tx.online, player_ids)):
        tx.await_sight(player, _NEWS)


def _clear_table(tx: Transaction, table: Pos, outcome: Outcome) -> None:
    match = outcome.match
    tx.put(CLOCKS, table, None)
    if outcome.ending != "played":
        tx.put(MOTIONS, table, Motion(tx.now, 0))
    seated = lobby_at(tx, table).joined
    stayed = running_match(tx, table) and any(one.id in dict(seated).values() for one in match.people)
    bots = tuple(one for one in match.seats if not one.id and stayed)
    last = match if stayed and not outcome.called_off else None
    with transition(tx, table, Step.FINISH):
        tx.put(MATCHES, table, None)
        tx.put(LOBBIES, table, Lobby(seated, bots, last=last) if seated else None)
    for player in joined(tx, table).values():
        change_focus(tx, player, table, overlay=None, selected=None)


def _announce(tx: Transaction, table: Pos | None, outcome: Outcome, audience: list[Player]) -> None:
    match, winner = outcome.match, outcome.winner
    result = outcome.ending if outcome.called_off else "won" if winner else "drawn"
    winner_name = winner.name if winner else ""
    if outcome.ending == "played_out":
        tx.tell(audience, Phrase("over.played_out"), "gray")
    tx.tell(audience, Phrase(f"over.{result}", player=winner_name, scores=scores(match)), "gold")
    names = ", ".join(one.name for one in match.seats)
    for person in match.people:
        player = tx.online(person.id)
        if player not in audience:
            notices.send(tx, person.id, match.id, f"notice.{result}", players=names, player=winner_name)
        elif player and table and person == winner:
            tx.title(player, Phrase("over.you_win"), scores(match))
    if table and not outcome.called_off:
        tx.sound(tx.near(table, 8), "entity.player.levelup" if winner else "block.note_block.bell", table)
