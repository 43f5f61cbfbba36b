"""What the simulation's players do. They peek behind the scenes to get somewhere; the checker never does.

No errand counts on success: a player's window may be out of date, and anything may be refused.
"""

import json

from cardroom.api import GROUND, Pos, Side
from cardroom.items.inventory import INVENTORIES
from cardroom.protocol import intents
from gofish_plugin.controls import PickPlayer, PickRank
from gofish_plugin.state import queries
from gofish_plugin.state.furniture import MAT, board_place, chair_place, table_ahead
from gofish_plugin.state.records import CHAIRS, MATCHES, PAUSED, TABLES
from tests.safety.checker import first_names
from tests.safety.shaky_room import OPERATOR, RANKS_REQUEST, RUIN, SCENERY

NAMES = ("Ann", "Bo", "Cy", "Di", "Ed", "Flo")
CLOCK_ERROR = 2 * 86_400  # the most by which the wall clock is wrong
_PLOTS = {name: Pos(-40 + 16 * number, GROUND, -30) for number, name in enumerate(NAMES)}
_CRAFTING_TABLE, _BARREL = Pos(-2, GROUND, 7), Pos(2, GROUND, 7)
_FACES = (Pos(0, 1, 0), Pos(0, 1, 0), Pos(0, -1, 0), Pos(1, 0, 0), Pos(-1, 0, 0), Pos(0, 0, 1), Pos(0, 0, -1))
_GIFTS = ("diamond", "emerald", "gold_ingot", "oak_planks", "birch_log", "stick", "cod", "cyan_wool", "stone")
_BLOCKS = (
    "oak_slab",
    "oak_slab",
    "brick_stairs",
    "oak_fence",
    "torch",
    "lantern",
    "red_carpet",
    "poppy",
    "stone",
    "tnt",
)
_COMMANDS = (
    "ready", "ready", "unready", "rematch", "stakes", "hand", "alone", "alone 3 easy", "alone 2 hard",
    "bot add", "bot remove", "pause", "resume", "resign", "abandon", "ask Ann 7", "ask Bo k", "ask Cy 1",
    "stats", "top", "admin pots", "admin tables", "", "ask", "pause now please",
)  # fmt: skip
_WAITS = {0.05: 600, 1.6: 300, 61: 50, 125: 10, 650: 5, 90_000: 2, 700_000: 1}


class Errands:
    def __init__(self, room, random):
        self.room = room
        self.random = random
        self.checker = room.checker
        self._weights = {
            self.get_on: 330, self.click_window: 200, self.wait: 100, self.click_board: 40, self.command: 50,
            self.use_hands: 40, self.meddle: 40, self.wander: 12, self.craft: 10, self.be_given: 8,
            self.tidy: 8, self.complete: 15, self.stand: 6, self.reconnect: 5, self.pause: 8, self.resign: 5,
            self.abandon: 3, self.administer: 2, self.change_pace: 30,
            self.stall: 25, self.set_clock: 4, self.rename: 3, self.build_at_the_ruin: 10,
        }  # fmt: skip

    @property
    def world(self):
        return self.room.tx

    def run_one(self):
        guest = self.room.guests.get(name := self.random.choice(NAMES))
        if guest is None or guest.kicked:
            if self._chance(0.3):
                self.room.join(name)
        elif guest.slots and self._player(guest):
            self.random.choices(list(self._weights), self._weights.values())[0](guest)
        else:
            self.room.tick(0.05)

    # Towards staked matches

    def get_on(self, guest):
        """The next sensible step."""
        world, player = self.world, self._player(guest)
        at = queries.joined_table(world, player)
        running = queries.running_table(world, player.id)
        expected = running or next(iter(world.find(MATCHES, player.id)), None)
        mats = [stack for stack in world.carried(player) if world.get(PAUSED, stack.tag)]
        if expected and at != expected:
            self.sit(guest, expected)
        elif running:
            self.take_turn(running)
        elif expected:
            guest.command("gofish ready")
        elif mats or (not at and self._chance(0.15)):
            self._furnish(guest, mats[0].tag if mats else "")
        elif not at or queries.has_match(world, at) or self._chance(0.2 * (len(self._company(at)) < 2)):
            self._find_company(guest)
        elif queries.lobby_at(world, at).bots and self._chance(0.7):
            guest.command("gofish bot remove")
        elif self._chance(0.3 if queries.offered(world, at) else 0.9):
            self._offer(guest)
        else:
            self.room.tick(2.1)
            for other in self._company(at):
                if self._chance(0.9):
                    other.command("gofish ready")

    def sit(self, guest, table):
        chairs = [chair for side in Side if self.world.get(CHAIRS, chair := chair_place(table, side))]
        if free := [chair for chair in chairs if not self.world.sitter(chair)]:
            chair = self.random.choice(free)
            guest.go_to(chair.offset(y=1))
            guest.use(chair)

    def take_turn(self, table):
        match = self.world.get(MATCHES, table)
        mover = match.seats[match.game.turn]
        guest = next((one for one in self._company(table) if one.identity.uuid == mover.id), None)
        if guest is None or mover.resigned:
            self.room.tick(self.random.choice((1.6, 1.6, 31)))
            return
        target, rank = self.random.choice(match.game.legal_asks())
        if self._chance(0.8):
            guest.command(f"gofish ask {match.seats[target].name} {rank.symbol}")
            return
        for wanted in PickRank(rank), PickPlayer(target):
            self._click_pixel(guest, table, self.room.book.targets(guest, board_place(table)).get(wanted))
        self.room.tally["ask by clicks"] += self.world.get(MATCHES, table) != match

    def _find_company(self, guest):
        world = self.world
        free = [
            t
            for t in world.records(TABLES)
            if queries.has_board(world, t) and not queries.has_match(world, t)
        ]
        appeal = [(1 + 4 * bool(world.get(TABLES, t).owner)) * (1 + 6 * len(self._company(t))) for t in free]
        if free:
            self.sit(guest, self.random.choices(free, appeal)[0])
        else:
            self._furnish(guest, "")

    def _offer(self, guest):
        guest.command("gofish stakes")
        if (table := queries.joined_table(self.world, self._player(guest))) and self._chance(0.1):
            self.stall(self.random.choice(self._company(table)))  # just when it matters
        filled = [slot for slot in guest.storage() if guest.slots[slot]]
        for slot in self.random.sample(filled, min(len(filled), self.random.randint(1, 4))):
            guest.click(intents.QuickMove(slot))

    def _furnish(self, guest, tag):
        """One more piece of a table of their own, or this mat into it."""
        world, middle = self.world, _PLOTS[guest.person]
        missing = [chair for side in Side if not world.get(CHAIRS, chair := chair_place(middle, side))]
        guest.go_to(middle.offset(2, 0, 3), Side.NORTH)
        if not world.get(TABLES, middle):
            self._place(guest, "oak_large_game_table", middle.towards(Side.SOUTH))
        for chair in missing:
            self._place(guest, "oak_game_chair", chair)
        if tag and queries.has_board(world, middle):
            guest.command("gofish pause confirm")
        if not queries.has_board(world, middle):
            self._hold(guest, MAT, tag)
            guest.use(middle.towards(Side.SOUTH))

    def _place(self, guest, item, pos):
        if self.world.block(pos) != "air":
            guest.dig(pos)
        self._hold(guest, item)
        guest.use(pos.offset(y=-1))

    def _hold(self, guest, item, tag=""):
        def find():
            slots = enumerate(self.world.slots(INVENTORIES.box(guest.identity.uuid))[:36])
            return next((n for n, stack in slots if stack and (stack.item, stack.tag) == (item, tag)), None)

        if find() is None and not tag:
            self._give(guest, item, 1)
        if (number := find()) is not None:
            guest.click(intents.Swap(guest.storage()[(number - 9) % 36], 8))
            guest.do(intents.SelectSlot(8))

    # Ways out of a match

    def pause(self, guest):
        table = self._table_near(guest)
        owner = self.room.guests.get(first_names(self.world.get(TABLES, table).owner_name))
        (owner or guest).command("gofish pause confirm")

    def resign(self, guest):
        guest.command("gofish resign confirm")

    def abandon(self, guest):
        if match := self._any_match():
            for person in match["seats"]:
                if (other := self.room.guests.get(person["name"])) and self._chance(0.8):
                    self.type(other, f"gofish abandon {match['id']}")

    def administer(self, guest):
        table = ",".join(map(str, self.random.choice(list(_PLOTS.values()))))
        match = self._any_match() or {"id": "none"}
        self.type(guest, self.random.choice((f"gofish admin remove {table}", f"gofish admin goto {table}")))
        typist = self.room.guests.get(OPERATOR) if self._chance(0.6) else guest
        self.type(typist or guest, f"gofish admin refund {match['id']}")
        self.room.console(f"gofish admin record {guest.name}")

    def stand(self, guest):
        guest.shift()

    def reconnect(self, guest):
        match self.random.randrange(4):
            case 0:
                self.room.join(guest.person)
            case 1:
                self.room.console(f"kick {guest.name}")
            case _:
                self.room.quit(guest.person)
        self.room.tally["lost connection"] += 1

    def rename(self, guest):
        self.room.quit(guest.person)
        self.room.renamed[guest.person] = f"{guest.person}_{self.random.randint(1, 99)}"
        self.room.tally["rename"] += 1
        self.room.join(guest.person)

    def stall(self, guest):
        guest.stalled_until = self.room.now + self.random.choice((0.5, 3, 3, 10))
        self.room.tally["stalled link"] += 1

    def set_clock(self, guest):
        self.room.clock_error = self.random.choice((0, 0, 3600, -3600, CLOCK_ERROR, -CLOCK_ERROR))
        self.room.note("wall clock", self.room.clock_error)
        self.room.tally["clock step"] += 1

    # Noise

    def click_window(self, guest):
        random = self.random

        def slot():
            filled = [number for number, look in enumerate(guest.slots) if look] or [0]
            return random.choice((random.choice(filled), random.randrange(10), random.randint(-2, 91)))

        for _ in range(random.randint(1, 4)):
            flag = self._chance(0.5)
            drag = [intents.DragStart(flag), *(intents.DragOver(slot()) for _ in range(3)), intents.DragEnd()]
            clicks = random.choice((
                *[[intents.Pick(slot(), flag)]] * 4, *[[intents.QuickMove(slot())]] * 2,
                [intents.Swap(slot(), random.choice((None, *range(9))))], [intents.Throw(slot(), flag)],
                [intents.DropCursor(flag)], [intents.Gather(slot())], [intents.Idle()], drag, drag[flag:-1:2],
            ))  # fmt: skip
            self.room.tally[f"click: {type(clicks[0]).__name__}"] += 1
            if self._chance(0.95):
                guest.click(*clicks)
            else:
                window = random.choice((guest.window, 0, random.randint(-1, 101)))
                guest.do(intents.WindowClick(window, random.randrange(9), clicks[0], (), intents.UNKNOWN))
        if self._chance(0.3):
            guest.close_window()

    def click_board(self, guest):
        table = self._table_near(guest)
        targets = list(self.room.book.targets(guest, board_place(table)).values())
        self._click_pixel(guest, table, self.random.choice([*targets, None]))

    def command(self, guest):
        self.type(guest, f"gofish {self.random.choice(_COMMANDS)}")

    def complete(self, guest):
        guest.do(intents.Complete(RANKS_REQUEST, "/gofish ask Ann "), intents.Complete(1, "/gofish abandon "))
        guest.do(intents.AskStatistics())

    def use_hands(self, guest):
        select = intents.SelectSlot(self.random.randrange(9))
        drop = intents.DropHeld(self._chance(0.5))
        guest.do(self.random.choice((select, select, drop, intents.SwapHands(), intents.Say("gg"))))

    def meddle(self, guest):
        """Dig or build nearby, which is mostly at somebody's table."""
        random = self.random
        pos = self._player(guest).pos.offset(
            random.randint(-3, 3), random.randint(-1, 0), random.randint(-3, 3)
        )
        if self._chance(0.4):
            guest.dig(pos)
            return
        sneak = not guest.vehicle and self._chance(0.3)
        guest.do(intents.Keys(sneak))
        guest.use(pos, random.choice(_FACES))
        guest.do(intents.Keys(False))

    def build_at_the_ruin(self, guest):
        """Among scenery, doors and other players' blocks."""
        random = self.random
        if queries.running_table(self.world, guest.identity.uuid):
            return
        guest.go_to(RUIN.offset(1, 3, 1))
        self._hold(guest, random.choice(_BLOCKS))
        for _ in range(10):
            placed = [Pos(*json.loads(key)) for key in self.checker.rows["placed"]]
            pos = random.choice([*SCENERY, *placed[-3:] * 3, RUIN.offset(1, -1, 3)])
            if self._chance(0.5):
                guest.dig(pos)
            else:
                guest.do(intents.UseBlock(pos, random.choice(_FACES), True, 1, random.random()))

    def wander(self, guest):
        if self._chance(0.15):
            guest.command(self.random.choice(("spawn", "gofish resume")))
        elif self._chance(0.15):
            guest.go_to(_BARREL.offset(z=-1))
            guest.use(_BARREL)
        else:
            drops = list(self.checker.rows["drops"].values())
            guest.go_to(Pos(*self.random.choice(drops)[0]) if drops else _PLOTS[guest.person].offset(z=4))
            for _ in range(4):
                self.room.tick(0.6)

    def craft(self, guest):
        if not guest.vehicle:
            guest.go_to(_CRAFTING_TABLE.offset(z=-1))
            guest.use(_CRAFTING_TABLE)
        recipes = self.room.door.cookbook.recipes
        wanted = ("oak_game_chair", "oak_large_game_table", MAT, "stick", "birch_planks", "crafting_table")
        number = self.random.choice([n for n, recipe in enumerate(recipes) if recipe.result.item in wanted])
        guest.do(intents.FillRecipe(guest.window, number, self._chance(0.1)))
        guest.click(
            self.random.choice((intents.QuickMove(0), intents.Pick(0, False), intents.Throw(0, True)))
        )

    def be_given(self, guest):
        """Enough to fill inventories, but not to bury them for good."""
        free = 36 - len(self.world.carried(self._player(guest)))
        most = 64 * free if free > 0 and self._chance(0.25) else self.random.randint(1, 40)
        if free > 0 or self._chance(0.1):
            self._give(guest, self.random.choice(_GIFTS), most)

    def tidy(self, guest):
        slot = self.random.choice(guest.storage())
        guest.click(intents.Pick(slot, False), intents.Gather(slot), intents.Pick(slot, False))

    def wait(self, guest):
        self.room.tick(self.random.choices(list(_WAITS), _WAITS.values())[0])

    def change_pace(self, guest):
        self.room.eager = self._chance(0.6)

    def type(self, guest, line):
        """A command, of which the checker is told if it could entitle someone to a refund."""
        if line.startswith("gofish abandon"):
            for match in (*self.world.records(MATCHES).values(), *self.world.records(PAUSED).values()):
                if line in ("gofish abandon", f"gofish abandon {match.id}"):
                    self.checker.abandoners[match.id].add(guest.person)
        elif line.startswith("gofish admin refund") and guest.person == OPERATOR:
            self.checker.refunds.add(line.split()[-1])
        guest.command(line)

    def _give(self, guest, item, amount):
        self.checker.gifts.append({item: amount})
        self.room.console(f"give {guest.name} {item} {amount}")

    def _click_pixel(self, guest, table, pixel):
        pixel = pixel or (self.random.uniform(0, 384), self.random.uniform(0, 384))
        self.room.now += self.random.choice((0.1, 0.35, 0.35))
        if self._player(guest):
            guest.do(*self.room.book.click(guest, board_place(table), pixel, right=self._chance(0.5)))

    def _any_match(self):
        return self.random.choice(self.checker.unfinished or [None])

    def _table_near(self, guest):
        if seat := self.world.seat(guest.identity.uuid):
            table = table_ahead(seat.chair, seat.facing)
            if self.world.get(TABLES, table):
                return table
        x, _, z = self._player(guest).pos
        return min(self.world.records(TABLES), key=lambda table: abs(table.x - x) + abs(table.z - z))

    def _company(self, table):
        return [player.client for player in queries.joined(self.world, table).values()]

    def _player(self, guest):
        player = self.world.online(guest.identity.uuid)
        return player if player and player.client is guest else None

    def _chance(self, probability):
        return self.random.random() < probability
