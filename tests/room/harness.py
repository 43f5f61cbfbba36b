"""The real host and plugin, with a clock, a database and players that a test controls."""

import logging
from functools import cache
from pathlib import Path
from random import Random

import msgspec

from gofish_plugin.api.settings import Settings
from gofish_plugin.api.space import GROUND, Pos, Side
from gofish_plugin.config.load import load_config
from gofish_plugin.handlers.records import MATCHES
from gofish_plugin.host.assembly import assemble
from gofish_plugin.host.audit import audit
from gofish_plugin.table.furniture import chair_place
from tests.room.guest import Guest
from tests.room.memory import Disk, MemoryJournal

PUBLIC = Pos(-7, GROUND, 8)
LAWN = Pos(40, GROUND, 40)
NO_FILES = Path(__file__).with_name("no-such-folder")

_default_config = cache(lambda: load_config(NO_FILES, create=False))


class Faults(logging.Handler):
    """The server logs an action that failed, and goes on. A test must not."""

    def emit(self, record):
        if record.exc_info:
            raise record.exc_info[1]


class Room:
    """`settings` are as in server.yml. With `eager` off, nothing is saved until `journal.work()`."""

    guest_class = Guest

    def __init__(self, seed=1, disk=None, **settings):
        self.config = _default_config()._replace(settings=msgspec.convert(settings, Settings))
        self.random = Random(seed)
        self.choices = Random(seed)  # the test's own
        self.disk = disk or Disk()
        self.now = 1_800_000_000.0  # the true date: both clocks follow it
        self.clock_error = 0  # how far the machine's wall clock has been set ahead
        self.eager = True
        self.printed = []
        self.stopped = False
        self.guests = {}
        logging.getLogger("gofish_plugin.host.world.engine").handlers = [Faults()]
        self.restart()

    def restart(self):
        """A crash: whatever was not yet saved is lost."""
        self.guests.clear()
        self.journal = MemoryJournal(self.disk)
        self.door = assemble(
            self.config,
            NO_FILES,
            write=self.printed.append,
            stop=lambda: setattr(self, "stopped", True),
            clock=self.clock,
            calendar=self.calendar,
            random=self.random,
        )
        self.door.start(self.journal)
        self.journal.work()

    def settle(self):
        self.door.flush()
        if self.eager:
            self.journal.work()
        self.answer_pings()

    def answer_pings(self):
        for guest in self.guests.values():
            guest.answer_pings()

    def clock(self):
        return self.now - 1_799_000_000  # like a real steady clock, it is nowhere near the date

    def calendar(self):
        return self.now + self.clock_error

    def names(self):
        return [player.name for player in self.door.engine.players.values()]

    def join(self, *names, locale="en_us"):
        guests = [self.admit(self.guest_class(self, name, locale)) for name in names]
        return guests if len(guests) > 1 else guests[0]

    def join_as(self, name, account):
        return self.admit(self.guest_class(self, name, account=account))

    def admit(self, guest):
        self.guests[guest.name] = guest
        self.door.prepare(guest, lambda: self.door.enter(guest))
        self.settle()
        return guest

    def restart_with(self, **settings):
        self.config = self.config._replace(settings=msgspec.convert(settings, Settings))
        self.restart()

    def console(self, line):
        before = len(self.printed)
        self.door.console(line)
        self.settle()
        return "\n".join(self.printed[before:])

    def wait(self, seconds, step=0.5):
        end = self.now + seconds
        while self.now < end:
            self.now = min(end, self.now + step)
            self.door.tick()
            self.settle()

    def problems(self):
        return audit(self.door, self.disk.rows(), self.disk.ledger)[1]

    def match(self, table):
        """A look behind the scenes."""
        return self.door.engine.state.get(MATCHES, table)

    def build_table(self, owner, middle=LAWN, sides=tuple(Side), mat=True):
        for item in ("oak_large_game_table", f"oak_game_chair {len(sides)}", *["go_fish_mat"] * mat):
            self.console(f"give {owner.name} {item}")
        owner.go_to(middle.towards(Side.SOUTH, 3), Side.NORTH)
        owner.place("Oak Large Game Table", middle.towards(Side.SOUTH))
        for side in sides:
            owner.place("Oak Game Chair", chair_place(middle, side))
        if mat:
            owner.hold("Go Fish Mat")
            owner.use(middle)
        return middle

    def seat(self, table, *guests):
        for side, guest in zip(Side, guests, strict=False):
            guest.sit(chair_place(table, side))

    def deal(self, table, *guests):
        self.seat(table, *guests)
        self.all_ready(*guests)
        assert self.match(table)

    def all_ready(self, *guests):
        self.wait(2.001, step=3)  # in case an offer has just changed
        for guest in guests:
            guest.command("gofish ready")

    def move(self, table):
        """Whoever is on turn makes a random legal ask, by chat; a bot is waited for."""
        match = self.match(table)
        mover = match.seats[match.game.turn]
        if mover.id in match.player_ids:
            self.now += 0.95  # within the limit on asks
            target, rank = self.choices.choice(match.game.legal_asks())
            self.guests[mover.name].command(f"gofish ask {match.seats[target].name} {rank.symbol}")
        else:
            self.wait(self.config.settings.tables.bot_seconds + 0.01, step=10)
        assert self.match(table) != match

    def play_to_the_end(self, table):
        while self.match(table):
            self.move(table)
