"""`cardroom.testing`, taught Go Fish."""

from random import Random

from cardroom import testing
from cardroom.api import GROUND, Pos, Side
from gofish_plugin.state.furniture import chair_place
from gofish_plugin.state.records import MATCHES

PUBLIC = Pos(-7, GROUND, 8)
LAWN = Pos(40, GROUND, 40)


class Guest(testing.Guest):
    def hand(self):
        line = self.command("gofish hand").splitlines()[0]
        assert line.startswith("Your hand: "), line
        return line.removeprefix("Your hand: ").removeprefix("empty").split()


class Room(testing.Room):
    guest_class = Guest

    def __init__(self, seed=1, disk=None, *, beside=(), **settings):
        self.choices = Random(seed)  # the test's own
        super().__init__("gofish_plugin", *beside, seed=seed, disk=disk, **settings)

    @property
    def tx(self):
        """Go Fish's own handle, for a look behind the scenes."""
        return self.door.plugins[0].tx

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
