"""Every way for a match to end goes through `finish`, which pays its pot exactly once."""

from msgspec.structs import replace

from cardroom.api import Argument, Phrase, Pos, Refusal, Stack, Transaction, World
from gofish_plugin.board.model import Question
from gofish_plugin.board.viewing import set_focus
from gofish_plugin.events import Ending, MatchFinished
from gofish_plugin.matches import notices, stats
from gofish_plugin.matches.narration import scores
from gofish_plugin.stakes import consent
from gofish_plugin.state.match import Match
from gofish_plugin.state.outcome import Outcome
from gofish_plugin.state.queries import (
    focus_on,
    joined,
    joined_table,
    link,
    listeners,
    lobby_at,
    running_table,
)
from gofish_plugin.state.records import (
    LOBBIES,
    MATCHES,
    MOTIONS,
    OUTCOMES,
    PACES,
    PAUSED,
    POTS,
    TABLES,
    Lobby,
    Motion,
    PauseExpired,
    TableChanged,
)


def locate(world: World, match_id: str) -> tuple[Match, Pos | None] | None:
    """An unfinished match and its table, which is None while it is in a mat."""
    for table in world.find(MATCHES, match_id):
        if world.records(MATCHES)[table].id == match_id:
            return world.records(MATCHES)[table], table
    paused = world.get(PAUSED, match_id)
    return (paused, None) if paused else None


def finish(tx: Transaction, match: Match, table: Pos | None, ending: Ending) -> None:
    match = match.renamed(tx.name_of)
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
    _announce(tx, table, outcome)
    _pay(tx, outcome)
    players, winner = outcome.match.participants, None if outcome.called_off else outcome.match.winner
    tx.emit(MatchFinished(match.id, players, ending, None if winner is None else players[winner]))
    _show_news(tx, match.player_ids)
    if table:
        release(tx, match)


def release(tx: Transaction, match: Match) -> None:
    """A running match has stopped or lost a player: its timer goes, and other tables may be joined."""
    for player in filter(None, map(tx.online, () if match.gathering else match.player_ids)):
        tx.bar(player, None)
        if sits_at := joined_table(tx, player):
            tx.emit(TableChanged(sits_at))


def confirmed(word: str) -> bool:
    return word.lower() == "confirm"


def resign(tx: Transaction, confirm: str = "") -> None:
    player = tx.player
    table = running_table(tx, player.id)
    if table is None:
        raise Refusal("resign.no_match")
    question = None if confirmed(confirm) else Question("resign")
    if joined_table(tx, player) == table:
        set_focus(tx, player, focus_on(tx, player, table)._replace(overlay=question))
    if question:
        tx.reply(Phrase("resign.question", confirm=link("resign confirm")), "gold")
        return
    consent.require_news_seen(tx)
    match = tx.records(MATCHES)[table]
    tx.tell(listeners(tx, table, match), Phrase("resign.done", player=player.name), "gold")
    tx.put(MATCHES, table, match.without(player.id))
    tx.emit(TableChanged(table))
    release(tx, match)


def abandonable(world: World, player_id: str, carried: list[Stack]) -> list[str]:
    """The matches that a player has a say in, the running one first."""
    matches = world.records(MATCHES)
    own_tables = [table for table in world.find(TABLES, player_id) if table in matches]
    running = running_table(world, player_id)
    tables = sorted(
        [*world.find(MATCHES, player_id), *own_tables],
        key=lambda table: (table != running, matches[table].gathering),
    )
    mats = [stack.tag for stack in carried if world.get(PAUSED, stack.tag)]
    return list(
        dict.fromkeys([*(matches[table].id for table in tables), *mats, *world.find(PAUSED, player_id)])
    )


def abandon(tx: Transaction, match_id: str = "") -> None:
    player = tx.player
    choices = abandonable(tx, player.id, tx.carried(player))
    held, running = tx.held(player), running_table(tx, player.id)
    if not match_id and not running and held and held.tag in choices:
        match_id = held.tag
    elif not match_id and not running and len(choices) > 1:
        raise Refusal("abandon.which", choices=[link(f"abandon {choice}") for choice in choices])
    chosen = match_id.lower() or next(iter(choices), "")
    found = locate(tx, chosen) if chosen in choices else None
    if found is None:
        raise Refusal("abandon.no_match")
    consent.require_news_seen(tx)
    match, table = found
    if table:
        holds_mat = match.gathering and tx.records(TABLES)[table].owner == player.id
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


def _show_news(tx: Transaction, player_ids: list[str]) -> None:
    for player in filter(None, map(tx.online, player_ids)):
        tx.await_sight(player, consent.MATCH_NEWS)


def _clear_table(tx: Transaction, table: Pos, outcome: Outcome) -> None:
    match = outcome.match
    tx.put(MATCHES, table, None)
    tx.put(PACES, table, None)
    if outcome.ending != "played":
        tx.put(MOTIONS, table, Motion(tx.now, 0))
    seated = lobby_at(tx, table).joined
    stayed = not match.gathering and any(person.id in dict(seated).values() for person in match.people)
    bots = tuple(one for one in match.seats if not one.id and stayed)
    last = match if stayed and not outcome.called_off else None
    tx.put(LOBBIES, table, Lobby(seated, bots, last=last) if seated else None)
    for player in joined(tx, table).values():
        set_focus(tx, player, focus_on(tx, player, table)._replace(overlay=None, selected=None))
    tx.emit(TableChanged(table))


def _announce(tx: Transaction, table: Pos | None, outcome: Outcome) -> None:
    match, winner = outcome.match, outcome.winner
    audience = listeners(tx, table, match)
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
    if match.pot:
        key = "stakes.won" if winner else "stakes.returned"
        tx.tell(
            audience, Phrase(key, player=winner_name, items=tx.describe(match.pot), match=match.id), "gold"
        )


def _pay(tx: Transaction, outcome: Outcome) -> None:
    match = outcome.match
    for staker, recipient in outcome.payouts():
        pot = POTS.box((match.id, staker.id))
        items = ", ".join(f"{stack.amount} {stack.item}" for stack in tx.stacks(pot))
        tx.log(
            f"Match {match.id} ({outcome.ending}): {staker.name}'s stake of {items} goes to {recipient.name}"
        )
        tx.hand_over(pot, recipient.id)
