"""The room's guest, taught to keep the blocks, bodies and maps that a client would."""

from collections import Counter

import numpy as np

from cardroom.api import TILE, Pos, Stack
from cardroom.items.inventory import CURSOR, slot_of
from cardroom.protocol import intents
from cardroom.protocol import messages as m
from cardroom.testing.client import name_of
from tests.room import harness
from tests.room.harness import LAWN, PUBLIC, Guest

__all__ = ["LAWN", "PUBLIC", "Room", "Visitor", "fail", "stack"]


def stack(words):
    """Reads "5 stick" or "stick"."""
    amount, _, item = words.rpartition(" ")
    return Stack(item, int(amount or 1))


def fail(*_):
    raise ZeroDivisionError


class Visitor(Guest):
    def __init__(self, *who, **options):
        super().__init__(*who, **options)
        self.chunks = {}
        self.bodies = {}
        self.maps = {}
        self.frames = {}

    def _take_in(self, message):
        super()._take_in(message)
        match message:
            case m.Chunk(x, z, column):
                assert (x, z) not in self.chunks
                self.chunks[x, z] = column, {}
            case m.ForgetChunk(x, z):
                del self.chunks[x, z]
            case m.SetBlock(pos, block):
                self.chunks[pos.chunk][1][pos] = block
            case m.AddPlayer() | m.AddSeat():
                self.bodies[message.id] = message.x, message.y, message.z
            case m.Reposition(entity, x, y, z):
                assert entity in self.entities
                self.bodies[entity] = x, y, z
            case m.Step(entity, dx, dy, dz):
                assert entity in self.entities
                x, y, z = self.bodies[entity]
                self.bodies[entity] = x + dx / 4096, y + dy / 4096, z + dz / 4096
            case m.Face() | m.Swing() | m.Hold() | m.Appearance():
                assert message.id in self.entities or message.id == self.entity
            case m.MapPatch(map_id, x, y, width, height, pixels):
                canvas = self.maps.setdefault(map_id, np.zeros((TILE, TILE), np.uint8))
                canvas[y : y + height, x : x + width] = np.frombuffer(pixels, np.uint8).reshape(height, width)
            case m.FrameMap(entity, map_id, rotation):
                assert map_id in self.maps, "pixels come before the frame"
                self.frames[self.entities[entity].pos] = map_id, rotation

    @property
    def player(self):
        """A look behind the scenes."""
        return self.room.door.engine.players[self.identity.uuid]

    def block(self, pos):
        column, updates = self.chunks[pos.chunk]
        y = pos.y - column.bottom
        place = column.cells[y, pos.z & 15, pos.x & 15] if 0 <= y < len(column.cells) else 0
        return updates.get(pos) or column.palette[place]

    def got(self, kind):
        return [message for message in self.received if isinstance(message, kind)]

    def give(self, *stacks):
        for item, amount, _ in map(stack, stacks):
            assert self.room.console(f"give {self.name} {item} {amount}").startswith("Gave")

    def lay_out(self, contents):
        """Makes stacks appear under the open window's slot numbers, or on the "cursor"."""
        engine, parts = self.room.door.engine, self.room.door.features
        slots = parts.windows._hands(self.player, self._menu()).slots
        slots = {**slots, "cursor": slot_of(self.identity.uuid, CURSOR)}

        def write():
            for number, words in contents.items():
                made = stack(words) if isinstance(words, str) else words
                engine.declare(made.item, made.amount, "give")
                parts.inventory.write(slots[number], made)

        self.room.act(lambda _: write(), self)

    def _menu(self):
        build = self.room.door.features.windows._open[self.player].build_menu
        return build and build()

    def window_contents(self):
        """In the form that `lay_out` takes."""
        looks = {**dict(enumerate(self.slots)), "cursor": self.cursor}
        return {
            number: f"{look.amount} {name_of(look)}".removeprefix("1 ")
            for number, look in looks.items()
            if look
        }

    def on_the_ground(self):
        totals = Counter()
        for item in self.seen(m.AddItem):
            totals[name_of(item.look)] += item.look.amount
        return totals

    def open_crafting_table(self):
        self.go_to(Pos(-2, 64, 5))
        self.use(Pos(-2, 64, 7))
        assert self.window

    def walk(self, points, seconds_each=0.05):
        """True if the server let every step stand."""
        teleports = len(self.got(m.Teleport))
        for point in points:
            self.room.now += seconds_each
            self.do(intents.Move(*point, True))
        return len(self.got(m.Teleport)) == teleports


class Room(harness.Room):
    guest_class = Visitor

    def act(self, action, guest=None):
        """Runs `action(tx)` as a plugin's handler is run."""
        self.door.engine.run(lambda: action(self.tx), guest and guest.player)
        self.settle()

    def set_blocks(self, block, *places):
        self.act(lambda tx: [tx.set_block(pos, block) for pos in places])

    def ticks(self, number=4):
        """Within four, everything that is done on a tick is done."""
        for _ in range(number):
            self.now += 0.05
            self.door.tick()
            self.settle()
