"""Two players who wander between rooms with a staked match, and remember all that they were shown."""

import re
from collections import Counter
from contextlib import ExitStack

from tests.clients.strict import Disconnected, wait_until
from tests.clients.strict.routines import ask_by_command, beside, give, is_due
from tests.network.errands import MAT, fit, free_plot, furnish, get_ready, offer, pause

PURSE = 640  # emeralds, with the starter kit's
_POT = re.compile(r"(?:(\w+) takes the pot|Every stake goes back): .* \(match (\w+)\)")


class InBothRooms(Exception):
    """Only a takeover can excuse this."""


class Pair:
    """`weather` has `turns`, which goes up as each fault begins and ends, and so is odd during one."""

    def __init__(self, number, rooms, weather, rng):
        self.owner, self.guest = self.names = f"Owner{number}", f"Guest{number}"
        self.counts = Counter()
        self.gifts_sent, self.gifts_confirmed, self.gold_shown = Counter(), Counter(), Counter()
        self.winners_shown = {}  # by match; None when the stakes went back
        self._rooms, self._weather, self._rng = rooms, weather, rng
        self._table = free_plot()
        self._clients = {}

    def settle_in(self):
        """Leaves the owner with a table in each room, and one mat."""
        for room in self._rooms:
            with room.join(self.owner) as owner:
                furnish(owner, self._table)
                pause(owner)
        for name in self.names:
            with room.join(name) as player:
                give(room, player, "emerald", PURSE - player.items["emerald"])
                room.say(f"op {name}", "Made")

    def travel(self, done):
        while not done.is_set():
            began = min([self._weather.turns, *(client.since for client in self._clients.values())])
            try:
                self._visit()
            except (Disconnected, ConnectionError, TimeoutError, InBothRooms):
                if began == self._weather.turns and began % 2 == 0:
                    raise
                self.counts["visits cut short"] += 1
                self._go_home()
                done.wait(0.3)
        self._go_home()

    def _visit(self):
        rng = self._rng
        owner = self._move(self.owner, rng.choice(self._rooms))
        guest = self._move(self.guest, owner.room if rng.random() < 0.75 else rng.choice(self._rooms))
        for giver, receiver in (owner, guest), (guest, owner):
            self.gifts_sent[receiver.name] += 1
            giver.command(f"give {receiver.name} gold_ingot")
        if guest.room is not owner.room:
            self._call_off(guest)
        if owner.items[MAT]:
            self._stand_at(owner, 0)
            self.counts["paused matches fitted"] += fit(owner, self._table)
        players = [player for player in (owner, guest) if player.room is owner.room]
        for side, player in enumerate(players):
            self._stand_at(player, side)
            player.sit(*beside(self._table, side))
        said = "\n".join(owner.command("gofish hand"))
        if "has no mat" in said:
            return
        if len(players) == 2 and "Your hand" not in said:
            self._begin(players)
        for _ in range(3):
            if len(players) == 2 and (due := next(filter(is_due, players), None)):
                ask_by_command(due, rng)
        if rng.random() < 0.4:
            rng.choice(players).command("gofish resign confirm")
        if rng.random() < 0.85:
            pause(owner)

    def _move(self, name, room):
        old, since = self._clients.get(name), self._weather.turns
        if old and old.room is room:
            return old
        if self._rng.random() < 0.2:
            self._leave(name)
            new = self._join_both(name)
        elif old:
            new = room.take(old)
            self._leave(name)
        else:
            new = room.join(name, self._rng.randint(774, 777))
        new.since = since
        self._clients[name] = new
        self.counts["switches"] += bool(old and old.room is not new.room)
        assert self.gold_shown[name] <= new.items["gold_ingot"] <= self.gifts_sent[name], name
        return new

    def _join_both(self, name):
        with ExitStack() as open_ones:
            both = [open_ones.enter_context(room.knock(name)) for room in self._rooms]
            wait_until(lambda: any(one.body.loaded or one.disconnected for one in both), "either login")
            first, second = sorted(both, key=lambda one: not one.body.loaded)
            first.wait_until_joined()
            first.idle(0.3)
            if second.body.loaded:
                raise InBothRooms(name)
            second.close()
            open_ones.pop_all()
        self.counts["logins to both"] += 1
        return first

    def _call_off(self, guest):
        """It does not wait, so it races the owner's fitting of the mat in the other room."""
        listed = "\n".join(guest.command("gofish admin pots"))
        if paused := re.search(rf"(\w+) \(paused\): .*{self.guest}", listed):
            guest.waits = False
            guest.command(f"gofish admin refund {paused[1]}")
            guest.waits = True

    def _stand_at(self, player, side):
        x, y, z = beside(self._table, side, 3)
        player.command(f"tp {x} {y} {z}")
        player.wait_until(lambda: player.block(*self._table) and player.block(x, y, z), "the table")

    def _begin(self, players):
        owner = players[0]
        if not any("before the deal" in line for line in owner.command("gofish stakes")):
            owner.close_window()
            for player in players:
                if player.items["emerald"]:
                    offer(player)
        since = len(owner.lines)
        get_ready(*players)
        owner.wait_for_line("Your hand", since=since)

    def _go_home(self):
        for name in self.names:
            self._leave(name)

    def _leave(self, name):
        if (client := self._clients.pop(name, None)) is None:
            return
        client.close()
        self.gold_shown[name] = client.items["gold_ingot"]
        for line in client.lines:
            if line.startswith("Gave"):
                self.gifts_confirmed[line.split()[-1]] += 1
            elif paid := _POT.match(line):
                assert self.winners_shown.setdefault(paid[2], paid[1]) == paid[1], line
            elif name == self.owner:
                self.counts["asks"] += bool(re.match(rf"({self.owner}|{self.guest}) asks", line))
                self.counts["deals"] += line.startswith("The cards are dealt")
