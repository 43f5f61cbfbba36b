"""A crowd round one table, and the situations in which the busy player is put there.

Each case has a new player and table-mate, so that their pockets and every budget of theirs are full.
"""

from contextlib import contextmanager
from itertools import count, cycle

from benchmarks.busiest import packets as p
from benchmarks.busiest.players import PATIENCE, Player
from benchmarks.driver import Bot
from cardroom.api import GROUND, Pos, Settings

CHUNK_BORDER = 32
TABLE = Pos(CHUNK_BORDER - 3, GROUND, 8)
CHAIR, MATES_CHAIR = TABLE.offset(z=2), TABLE.offset(x=-2)
HOME = TABLE.offset(z=4)
SPOT = HOME.offset(z=2)  # where he builds, and where what he drops lands
FREE_SLOT = 6  # the first that the starter kit leaves, so what he is given lands there
_RING = [TABLE.offset(x, 0, z) for x in range(-3, 4) for z in range(-3, 2) if 3 in (abs(x), -z)]
_HEAP = _PARCELS = 100


class NotSetUp(Exception):
    pass


class Stage:
    def __init__(self, server, loop):
        self.server, self.loop = server, loop
        self._numbers = count()
        self.actor = self.mate = None
        self.crowd = [Bot(loop, server.port, f"c{number}") for number in range(Settings().max_players - 2)]
        loop.run(PATIENCE, until=lambda: all(bot.joined for bot in self.crowd))
        self.console(*(f"tp {bot.name} {pos}" for bot, pos in zip(self.crowd, cycle(_RING))))

    def console(self, *lines):
        """Returns once they have been carried out."""
        since = self.server.console("\n".join([*lines, "help list"]))
        self.server.wait_for_output("/list - ", since=since)

    def join(self, name, pos):
        player = Player(self.loop, self.server.port, name)
        player.wait(lambda: player.position)
        self.teleport(player, pos)
        player.wait(lambda: player.joined)
        return player

    def teleport(self, player, pos):
        self.console(f"tp {player.name} {pos}")
        player.do()

    def give(self, item, amount=1):
        self.console(f"give {self.actor.name} {item} {amount}")

    @contextmanager
    def set_for(self, situation):
        number = next(self._numbers)
        self.mate = self.join(f"Mate{number:03}", MATES_CHAIR.offset(x=-1))
        self.actor = self.join(f"Busy{number:03}", HOME)
        try:
            situation(self)
            self.mate.do()
            self.actor.do()
            self.mate.forget()
            self.actor.forget()
            yield
        finally:
            self._clear()

    def _clear(self):
        self.actor.quit()
        self.console(f"gofish admin remove {TABLE}")
        mate = self.mate
        if mate.gone:
            mate = self.join(mate.name, HOME)
        mate.do(p.close(mate.window))
        self.teleport(mate, HOME.offset(z=-1))
        mate.do(p.dig(SPOT))

        def litter():
            """Whatever lies behind his chair. Players appear there too, but he has left."""
            return [pos for pos in mate.entities.values() if pos.z > CHAIR.z and abs(pos.x - TABLE.x) < 5]

        while places := litter():
            self.teleport(mate, places[0])
            mate.wait(lambda: places[0] not in litter())
        mate.quit()
        self.console()

    def expect(self, player, sign):
        player.do()
        if not player.count(sign):
            raise NotSetUp(f"{player.name} was not sent {sign!r}, but {player.lines[-2:]}")


def standing(stage):
    """With planks in his hand, and two stacks of dirt."""
    stage.give("dirt", 128)
    stage.actor.do(p.look(0))


def beside_a_heap(stage):
    standing(stage)
    first, second = p.select(FREE_SLOT), p.select(FREE_SLOT + 1)
    stage.actor.do(first, *[p.DROP_ONE] * 64, second, *[p.DROP_ONE] * (_HEAP - 64), p.select(0))
    if SPOT not in stage.actor.entities.values():
        raise NotSetUp("nothing was dropped")


def with_parcels(stage):
    stage.give("dirt", 64 * (36 - FREE_SLOT))
    stage.console(*[f"give {stage.actor.name} diamond"] * _PARCELS)
    stage.expect(stage.actor, b"Your inventory is full")


def at_a_crafting_table(stage):
    stage.actor.do(p.select(2), p.use(SPOT.offset(y=-1)), p.use(SPOT))
    stage.expect(stage.actor, "open")


def beside_his_table(stage):
    actor = stage.actor
    actor.do(p.look(180), p.select(FREE_SLOT))
    for item, under in (
        ("oak_large_game_table", TABLE.offset(0, -1, 1)),
        ("oak_game_chair", CHAIR.offset(y=-1)),
        ("oak_game_chair", MATES_CHAIR.offset(y=-1)),
        ("go_fish_mat", TABLE),
    ):
        stage.give(item)
        actor.do(p.use(under))
    stage.expect(actor, b"The board is ready")


def seated_alone(stage):
    beside_his_table(stage)
    stage.actor.do(p.use(CHAIR))
    stage.expect(stage.actor, b"You have joined")


def in_a_lobby(stage):
    seated_alone(stage)
    stage.mate.do(p.use(MATES_CHAIR))
    stage.expect(stage.mate, b"You have joined")


def at_the_stakes(stage):
    in_a_lobby(stage)
    for player in stage.actor, stage.mate:
        player.do(p.select(0), p.command("gofish stakes"))
        stage.expect(player, "open")


def against_bots(stage):
    seated_alone(stage)
    stage.actor.do(p.command("gofish alone 3 hard"))
    stage.expect(stage.actor, b"Your hand")


def after_a_match(stage):
    against_bots(stage)
    stage.actor.do(p.command("gofish resign confirm"))
    stage.expect(stage.actor, b"Game over")


def against_his_mate(stage):
    in_a_lobby(stage)
    for player in stage.actor, stage.mate:
        player.do(p.command("gofish ready"))
    stage.expect(stage.actor, b"Your hand")
