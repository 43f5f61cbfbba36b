"""A player in a room without sockets. They send intents, and know only what they were sent."""

import math
from collections.abc import Hashable
from typing import Protocol
from uuid import NAMESPACE_OID, uuid5

from cardroom.api import TILE, Pos, Scene, Side
from cardroom.protocol import intents
from cardroom.protocol.ports import Identity
from cardroom.room import Room
from cardroom.screens.surface import Viewing, upright
from cardroom.testing.client import Client, name_of

UP = Pos(0, 1, 0)


def account_of(name: str) -> str:
    return str(uuid5(NAMESPACE_OID, name))


class Host(Protocol):
    door: Room
    now: float

    def settle(self) -> None: ...

    def console(self, line: str) -> str: ...


class Guest(Client):
    """Each action returns the chat lines that came of it, as one string."""

    address = "127.0.0.1"

    def __init__(self, room: Host, name: str, locale: str = "en_us", account: str | None = None) -> None:
        super().__init__()
        self.room = room
        self.name = name
        self.identity = Identity(account or account_of(name), name)
        self.preferences = intents.Preferences(locale)

    def stall(self) -> None:
        """They receive nothing until `catch_up`."""
        self.stalled = self.stalled or []

    def catch_up(self) -> None:
        held, self.stalled = self.stalled or [], None
        self.deliver(held)
        self.room.settle()

    def answer_pings(self) -> None:
        pings, self.pings = self.pings, []
        for number in pings:
            self.room.door.handle(self, intents.Pong(number))

    def do(self, *actions: intents.Intent) -> str:
        heard = len(self.chat)
        for intent in actions:
            if self.teleport is not None:
                self.room.door.handle(self, intents.ConfirmTeleport(self.teleport))
                self.teleport = None
            self.room.door.handle(self, intent)
            self.room.settle()
        return "\n".join(self.chat[heard:])

    def quit(self) -> None:
        self.room.door.leave(self)
        self.room.settle()

    def command(self, line: str) -> str:
        self.room.now += 0.05  # within the limit on commands
        return self.do(intents.RunCommand(line))

    def go_to(self, pos: Pos, facing: Side | None = None) -> None:
        self.room.console(f"tp {self.name} {pos.x} {pos.y} {pos.z}")
        if facing is not None:
            self.do(intents.Aim(facing.yaw, 0))

    def use(self, pos: Pos, face: Pos = UP) -> str:
        self.room.now += 0.35  # a new click, not a held button
        return self.do(intents.UseBlock(pos, face, True, 1))

    def place(self, item: str, pos: Pos) -> str:
        self.hold(item)
        return self.use(pos.offset(y=-1))

    def dig(self, pos: Pos) -> str:
        return self.do(intents.Dig(pos, False, 1), intents.Dig(pos, True, 2))

    def sit(self, chair: Pos) -> str:
        if self.vehicle or math.dist(self.position, chair) > 3:
            self.go_to(chair.offset(y=1))
        return self.use(chair)

    def shift(self) -> str:
        return self.do(intents.Keys(True), intents.Keys(False))

    def stand(self) -> None:
        self.shift()
        if self.vehicle:
            self.shift()

    def click(self, *clicks: intents.Click) -> str:
        heard = [
            self.do(intents.WindowClick(self.window, self.state, click, (), self.cursor)) for click in clicks
        ]
        return "\n".join(filter(None, heard))

    def craft(self, *items: str | None) -> str:
        """Put one of each in the open grid, row by row, and take the result. None leaves a cell empty."""
        for cell, item in enumerate(items, 1):
            if item:
                slot = self.slot_of(item)
                self.click(intents.Pick(slot, False), intents.Pick(cell, True), intents.Pick(slot, False))
        return self.click(intents.QuickMove(0))

    def close_window(self) -> str:
        return self.do(intents.WindowClosed(self.window))

    def storage(self) -> range:
        """The window's numbers for the 36 slots of the inventory, the hotbar last."""
        end = len(self.slots) - (self.window == 0)
        return range(end - 36, end)

    def slot_of(self, item: str) -> int:
        return next(slot for slot in self.storage() if (look := self.slots[slot]) and name_of(look) == item)

    def count(self, item: str) -> int:
        looks = filter(None, (self.slots[slot] for slot in self.storage()))
        return sum(look.amount for look in looks if name_of(look) == item)

    def hold(self, item: str | None) -> None:
        """None empties the hand."""
        empty = (slot for slot in self.storage() if not self.slots[slot])
        self.click(intents.Swap(self.slot_of(item) if item else next(empty), 8))
        self.do(intents.SelectSlot(8))

    def scene(self, screen: Pos) -> Scene:
        """What they were last sent of a screen that they stand near."""
        scene = self._viewing(screen).scene
        assert scene
        return scene

    def press(self, screen: Pos, target: Hashable) -> str:
        """Aim at the middle of a hotspot and left-click. They must be within reach."""
        viewing = self._viewing(screen)
        box = next(spot.box for spot in self.scene(screen).hotspots if spot.target == target)
        across, down = (box.x + box.width / 2) / TILE - 1.5, (box.y + box.height / 2) / TILE - 1.5
        x, z = upright(Side(-(viewing.side or 0) % 4), across, down)
        eye_x, eye_y, eye_z = viewing.player.eye
        east, south = screen.x + 0.5 + x - eye_x, screen.z + 0.5 + z - eye_z
        yaw, pitch = math.atan2(-east, south), math.atan2(eye_y - screen.y, math.hypot(east, south))
        self.room.now += 0.05
        frame = viewing.surface.frames[3 * (round(z) + 1) + round(x) + 1]
        return self.do(intents.Attack(frame), intents.Aim(math.degrees(yaw), math.degrees(pitch)))

    def _viewing(self, screen: Pos) -> Viewing:
        followers = self.room.door.features.screens.surfaces[screen].followers
        return next(viewing for player, viewing in followers.items() if player.client is self)
