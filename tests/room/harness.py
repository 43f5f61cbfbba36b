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

    def __init__(self, seed=1, disk=None, **settings):
        self.config = _default_config()._replace(settings=msgspec.convert(settings, Settings))
        self.random = Random(seed)
        self.choices = Random(seed)  # the test's own
        self.disk = disk or Disk()
        self.now = 1_800_000_000.0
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
            clock=lambda: self.now,
            random=self.random,
        )
        self.door.start(self.journal)
        self.journal.work()

    def settle(self):
        self.door.flush()
        if self.eager:
            self.journal.work()

    def join(self, *names, locale="en_us"):
        guests = [Guest(self, name, locale) for name in names]
        for guest in guests:
            self.guests[guest.name] = guest
            self.door.prepare(guest, lambda guest=guest: self.door.enter(guest))
            self.settle()
        return guests if len(guests) > 1 else guests[0]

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
        self.now += 2  # in case an offer has just changed
        for guest in guests:
            guest.command("gofish ready")

    def move(self, table):
        """Whoever is on turn makes a random legal ask, by chat; a bot is waited for."""
        match = self.match(table)
        mover = match.seats[match.game.turn]
        if mover.id in match.player_ids:
            target, rank = self.choices.choice(match.game.legal_asks())
            self.guests[mover.name].command(f"gofish ask {match.seats[target].name} {rank.symbol}")
        else:
            self.wait(self.config.settings.tables.bot_seconds + 0.01, step=10)
        assert self.match(table) != match

    def play_to_the_end(self, table):
        while self.match(table):
            self.move(table)
