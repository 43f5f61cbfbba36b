"""Players switch between two real rooms while the rooms and their database fail at random moments.

    python -m tests.network.chaos [--seed N] [--switches N]

The seed fixes each choice, but not the moment at which it lands.
"""

import argparse
import json
import re
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from itertools import permutations
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from threading import Event

import msgspec

from gofish_plugin.state.outcome import Outcome
from tests.cardroom.storage.postgres import Cluster
from tests.clients.strict import wait_until
from tests.network.rooms import two_rooms
from tests.network.travellers import PURSE, Pair


class Weather:
    """Causes each kind of fault in turn, in a shuffled order, and sees the network through it."""

    def __init__(self, cluster, rooms, rng, longest):
        self.turns = 0
        self.counts = Counter()
        self._cluster, self._rooms, self._rng, self._longest = cluster, rooms, rng, longest
        self._coming = []

    def strike(self):
        rng = self._rng
        self._coming = self._coming or rng.sample([self._kill, self._freeze, self._restart_database], 3)
        self.turns += 1
        self._coming.pop()(rng.choice(self._rooms), rng.choice([rng.uniform(0, 0.3), 1]) * self._longest)
        self.turns += 1
        rng.choice(self._rooms).check_audit()
        self.counts["audits"] += 1

    def _kill(self, room, seconds):
        self.counts["kills"] += 1
        room.kill()
        time.sleep(seconds)
        room.start()

    def _freeze(self, room, seconds):
        self.counts["freezes"] += 1
        [other] = [one for one in self._rooms if one is not room]
        with room.frozen(), ExitStack() as logins:
            # Those who are stuck try the other room, which takes over if the freeze lasts.
            for name in {client.name for client in room.clients if not client.disconnected}:
                logins.enter_context(other.knock(name))
            thaw = time.monotonic() + seconds
            wait_until(lambda: time.monotonic() > thaw)
            mark = room.console(self._any_write())
        if room.wait_for_output(re.compile("Added|has been taken over"), since=mark)[0] != "Added":
            self.counts["frozen rooms taken over"] += 1
            assert room.wait_for_exit() == 1
            room.start()

    def _restart_database(self, _, seconds):
        self.counts["database restarts"] += 1
        self._cluster.stop(self._rng.choice(["immediate", "fast"]))
        time.sleep(seconds)
        self._cluster.start()
        for room in self._rooms:
            room.say(self._any_write(), "Added")

    def _any_write(self):
        return f"whitelist add Probe{self.turns}"


def run(cluster, folder, *, seed, switches, pairs=3, longest=13):
    """Returns counts of what happened. Half of the faults last `longest` seconds, and the rest much less."""
    rng, database, done = Random(seed), cluster.fresh_database(), Event()
    with two_rooms(folder, database) as rooms:
        weather = Weather(cluster, rooms, rng, longest)
        party = [Pair(number, rooms, weather, Random(rng.random())) for number in range(pairs)]
        with ThreadPoolExecutor(pairs) as pool:
            list(pool.map(Pair.settle_in, party))
            journeys = [pool.submit(pair.travel, done) for pair in party]
            for journey in journeys:
                journey.add_done_callback(lambda _: done.set())
            try:
                while not done.wait(rng.uniform(0.5, 2 + longest / 4)):
                    weather.strike()
                    enough = sum(pair.counts["switches"] for pair in party) >= switches
                    if enough and weather.counts["audits"] >= 3:
                        break
            finally:
                done.set()
        for journey in journeys:
            journey.result()
        outcomes = end_every_match(cluster, database, rooms)
        for pair in party:
            _check_nothing_shown_is_missing(pair, rooms, outcomes)
    endings = Counter("pots won" if outcome.winner else "pots returned" for outcome in outcomes)
    return sum((pair.counts for pair in party), weather.counts) + endings


def _come_to_rest(rooms):
    """Returns once everyone has left, and each room has saved all that it did and read it of the others."""

    def ask_until(room, command, answer, wanted):
        wait_until(lambda: wanted in room.say(command, re.compile(f"{answer}.*\n"))[0], wanted)

    for room in rooms:
        room.hang_up()
        ask_until(room, "list", "There are", "There are 0 ")
        room.say(f"whitelist add Last_{room.name}", "Added")
    for room, other in permutations(rooms, 2):
        ask_until(room, "whitelist list", "Whitelisted", f"Last_{other.name}")


def end_every_match(cluster, database, rooms):
    def saved(*kinds):
        rows = cluster.execute(database, "SELECT holder, kind, data FROM gofish_rows")
        return [(holder, data) for holder, kind, data in rows if kind in kinds]

    _come_to_rest(rooms)
    for holder, match in saved("matches", "paused"):
        room = next((room for room in rooms if holder == f"room:{room.name}"), rooms[0])
        room.say(f"gofish admin refund {json.loads(match)['id']}", "Called off")
    return [msgspec.json.decode(outcome, type=Outcome) for _, outcome in saved("outcomes")]


def _check_nothing_shown_is_missing(pair, rooms, outcomes):
    own = [outcome for outcome in outcomes if outcome.match.seats[0].name in pair.names]
    winners = {outcome.match.id: outcome.winner and outcome.winner.name for outcome in own}
    assert pair.winners_shown.items() <= winners.items()
    assert pair.counts["deals"] <= len(own)
    assert pair.counts["asks"] <= sum(len(outcome.match.play.moves) for outcome in own)
    purses = dict.fromkeys(pair.names, PURSE)
    for outcome in own:
        for person in outcome.match.seats:
            stake = sum(stack.amount for stack in person.stake)
            purses[person.name] -= stake
            purses[winners[outcome.match.id] or person.name] += stake
    for name, room in zip(pair.names, rooms, strict=True):
        with room.join(name) as player:
            assert player.items["emerald"] == purses[name], name
            least = max(pair.gifts_confirmed[name], pair.gold_shown[name])
            assert least <= player.items["gold_ingot"] <= pair.gifts_sent[name], name


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--switches", type=int, default=200)
    with Cluster() as cluster, TemporaryDirectory() as folder:
        counts = run(cluster, Path(folder), **vars(parser.parse_args()))
    print("Every audit passed, and nothing that was shown is missing.")
    print(*(f"{count:6} {what}" for what, count in sorted(counts.items())), sep="\n")


if __name__ == "__main__":
    main()
