"""Wins and losses, with matches against bots counted apart."""

import heapq
from collections.abc import Iterable
from functools import reduce

from cardroom.api import Collection, Phrase, Refusal, Scope, Transaction, World
from gofish_plugin.state.outcome import Outcome, Stats, Tally
from gofish_plugin.state.records import Pair

# By player and room: each room adds only to its own.
STATS = Collection[Pair, Stats]("stats", Scope.SHARED, Pair, Stats, lambda key, _: key[:1])
LEADERS = Collection[str, tuple[str, ...]]("leaders", Scope.MEMORY)  # ids, best first, by column of `top`

_TOP = 10
_COLUMNS = ("people", "bots")


def record(tx: Transaction, outcome: Outcome) -> None:
    match = outcome.match
    with_bots = len(match.people) < len(match.seats)
    for person in match.people:
        tally, key = outcome.tally(person), (person.id, tx.settings.room)
        people, bots = (Tally(), tally) if with_bots else (tally, Tally())
        added = Stats(person.name, people, bots, outcome.time, match.id)
        tx.put(STATS, key, (tx.get(STATS, key) or Stats(person.name)).plus(added))
    rank(tx, (person.id for person in match.people))


def rank(tx: Transaction, player_ids: Iterable[str]) -> None:
    """Update the top ten for these players. Wins never fall, so nobody else can have entered it."""
    totals = {player_id: _of_id(tx, player_id) for player_id in sorted(player_ids)}
    for column in _COLUMNS:
        contenders = {one: _of_id(tx, one) for one in tx.get(LEADERS, column) or ()} | totals
        wins = {one: won for one, stats in contenders.items() if (won := getattr(stats, column).won)}
        tx.put(LEADERS, column, tuple(heapq.nlargest(_TOP, wins, key=wins.__getitem__)))


def of_name(world: World, name: str) -> Stats:
    return _of_id(world, world.id_of(name) or "")


def _of_id(world: World, player_id: str) -> Stats:
    """A player's figures over all rooms. The name is empty if they have finished no match."""
    by_room = [world.records(STATS)[key] for key in world.find(STATS, player_id)]
    if not by_room:
        return Stats("")
    stats = reduce(Stats.plus, by_room)
    return stats._replace(name=world.name_of(player_id) or stats.name)


def show(tx: Transaction, name: str = "") -> None:
    stats = of_name(tx, name) if name else _of_id(tx, tx.player.id)
    if not stats.name:
        raise Refusal("stats.none", player=name or tx.player.name)
    for key, tally in (("stats.people", stats.people), ("stats.bots", stats.bots)):
        lost = tally.played - tally.won - tally.drawn
        tx.reply(Phrase(key, player=stats.name, lost=lost, **tally._asdict()))


def show_top(tx: Transaction) -> None:
    for column in _COLUMNS:
        leaders = tx.get(LEADERS, column) or ()
        tx.reply(Phrase(f"stats.top_{column}"), "gold")
        if not leaders:
            tx.reply(Phrase("stats.nobody"), "gray")
        for place, player_id in enumerate(leaders, 1):
            stats = _of_id(tx, player_id)
            tx.reply(
                Phrase("stats.place", place=place, player=stats.name, **getattr(stats, column)._asdict())
            )
