"""Wins and losses, with matches against bots counted apart."""

import heapq
from collections import Counter
from functools import reduce

from gofish_plugin.api.server import Transaction, World
from gofish_plugin.api.text import Phrase, Refusal
from gofish_plugin.handlers.records import STATS
from gofish_plugin.table.outcome import Outcome, Stats, Tally

_TOP = 10


def record(tx: Transaction, outcome: Outcome) -> None:
    match = outcome.match
    with_bots = len(match.people) < len(match.seats)
    for person in match.people:
        tally, key = outcome.tally(person), (person.id, tx.settings.room)
        people, bots = (Tally(), tally) if with_bots else (tally, Tally())
        added = Stats(person.name, people, bots, outcome.time, match.id)
        tx.put(STATS, key, (tx.get(STATS, key) or Stats(person.name)).plus(added))


def of_name(world: World, name: str) -> Stats | None:
    keys = world.find(STATS, name.lower())
    latest = max(keys, key=lambda key: world.records(STATS)[key].last_time, default=None)
    return _of_id(world, latest[0]) if latest else None


def _of_id(world: World, player_id: str) -> Stats:
    return reduce(Stats.plus, [world.records(STATS)[key] for key in world.find(STATS, player_id)], Stats(""))


def show(tx: Transaction, name: str = "") -> None:
    stats = of_name(tx, name) if name else _of_id(tx, tx.player.id)
    if stats is None or not stats.name:
        raise Refusal("stats.none", player=name or tx.player.name)
    for key, tally in (("stats.people", stats.people), ("stats.bots", stats.bots)):
        lost = tally.played - tally.won - tally.drawn
        tx.reply(Phrase(key, player=stats.name, lost=lost, **tally._asdict()))


def show_top(tx: Transaction) -> None:
    for column in ("people", "bots"):
        wins: Counter[str] = Counter()
        for (player_id, _), stats in tx.records(STATS).items():
            if won := getattr(stats, column).won:
                wins[player_id] += won
        tx.reply(Phrase(f"stats.top_{column}"), "gold")
        if not wins:
            tx.reply(Phrase("stats.nobody"), "gray")
        for place, player_id in enumerate(heapq.nlargest(_TOP, wins, key=wins.__getitem__), 1):
            stats = _of_id(tx, player_id)
            tx.reply(
                Phrase("stats.place", place=place, player=stats.name, **getattr(stats, column)._asdict())
            )
