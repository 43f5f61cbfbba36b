"""A player in a room without sockets: sends intents, and knows only what it was sent."""

import math
from uuid import NAMESPACE_OID, uuid5

from msgspec.structs import replace

from gofish_plugin.api.space import Pos
from gofish_plugin.host import intents
from gofish_plugin.host import messages as m
from gofish_plugin.host.ports import Identity

UP = Pos(0, 1, 0)


def account_of(name):
    return str(uuid5(NAMESPACE_OID, name))


def plain(text):
    return "".join(span.text.rpartition(".")[2] if span.translate else span.text for span in text)


def name_of(look):
    """A custom item goes by its title."""
    return plain(look.title) if look.title else look.item


def unpacked(outgoing):
    for item in outgoing:
        if isinstance(item, m.Shared):
            yield from item.messages
        elif isinstance(item, m.AllBut):
            yield from (one for number, one in enumerate(item.shared.messages) if number != item.skip)
        else:
            yield item


class Guest:
    address = "127.0.0.1"

    def __init__(self, room, name, locale="en_us", account=None):
        self.room = room
        self.name = name
        self.identity = Identity(account or account_of(name), name)
        self.preferences = intents.Preferences(locale)
        self.received = []
        self.chat = []
        self.kicked = None
        self.entities = {}
        self.bar = None
        self.entity = self.vehicle = self.position = self.teleport = self.cursor = None
        self.window = self.state = 0
        self.slots = []
        self.pings = []  # those not yet answered
        self.stalled = None  # a list, while their link holds back what they are sent

    def deliver(self, outgoing):
        if self.stalled is not None:
            self.stalled += unpacked(outgoing)
            return
        for message in unpacked(outgoing):
            if self.kicked is None:
                self.received.append(message)
                self._take_in(message)

    def stall(self):
        self.stalled = self.stalled or []

    def catch_up(self):
        held, self.stalled = self.stalled or [], None
        self.deliver(held)
        self.room.settle()

    def answer_pings(self):
        pings, self.pings = self.pings, []
        for number in pings:
            self.room.door.handle(self, intents.Pong(number))

    def _take_in(self, message):
        match message:
            case m.Ping(number):
                self.pings.append(number)
            case m.Reposition(entity, x, y, z) if isinstance(self.entities.get(entity), m.AddItem):
                self.entities[entity] = replace(self.entities[entity], x=x, y=y, z=z)
            case m.Join():
                self.entity = message.id
            case m.Kick(reason):
                self.kicked = plain(reason)
            case m.ChatLine(text):
                self.chat.append(plain(text))
            case m.Teleport(number, x, y, z):
                self.teleport, self.position = number, (x, y, z)
            case m.AddPlayer() | m.AddSeat() | m.AddFrame() | m.AddItem() | m.AddLabel():
                assert message.id not in self.entities, f"{message} was added twice"
                self.entities[message.id] = message
            case m.Remove(ids):
                for entity in ids:
                    del self.entities[entity]
            case m.Ride(vehicle, riders) if self.entity in riders or vehicle == self.vehicle:
                self.vehicle = vehicle if riders else None
            case m.ShowBar() | m.HideBar():
                self.bar = plain(message.text) if isinstance(message, m.ShowBar) else None
            case m.WindowItems(window, state, slots, cursor):
                self.window, self.state, self.slots, self.cursor = window, state, list(slots), cursor
            case m.WindowSlot(window, state, slot, look):
                assert window == self.window
                self.state, self.slots[slot] = state, look
            case m.CursorItem(look):
                self.cursor = look

    def do(self, *actions):
        """Returns the chat lines that came of it, as one string."""
        heard = len(self.chat)
        for intent in actions:
            if self.teleport is not None:
                self.room.door.handle(self, intents.ConfirmTeleport(self.teleport))
                self.teleport = None
            self.room.door.handle(self, intent)
            self.room.settle()
        return "\n".join(self.chat[heard:])

    def quit(self):
        self.room.door.leave(self)
        self.room.settle()

    def command(self, line):
        self.room.now += 0.05  # within the limit on commands
        return self.do(intents.RunCommand(line))

    def go_to(self, pos, facing=None):
        self.room.console(f"tp {self.name} {pos.x} {pos.y} {pos.z}")
        if facing is not None:
            self.do(intents.Aim(facing.yaw, 0))

    def use(self, pos, face=UP):
        self.room.now += 0.35  # a new click, not a held button
        return self.do(intents.UseBlock(pos, face, True, 1))

    def place(self, item, pos):
        self.hold(item)
        return self.use(pos.offset(y=-1))

    def dig(self, pos):
        return self.do(intents.Dig(pos, False, 1), intents.Dig(pos, True, 2))

    def sit(self, chair):
        if self.vehicle or math.dist(self.position, chair) > 3:
            self.go_to(chair.offset(y=1))
        return self.use(chair)

    def shift(self):
        return self.do(intents.Keys(True), intents.Keys(False))

    def stand(self):
        self.shift()
        if self.vehicle:
            self.shift()

    def click(self, *clicks):
        heard = [
            self.do(intents.WindowClick(self.window, self.state, click, (), self.cursor)) for click in clicks
        ]
        return "\n".join(filter(None, heard))

    def close_window(self):
        return self.do(intents.WindowClosed(self.window))

    def storage(self):
        """The window's numbers for the 36 slots of the inventory, the hotbar last."""
        end = len(self.slots) - (self.window == 0)
        return range(end - 36, end)

    def slot_of(self, item):
        return next(slot for slot in self.storage() if self.slots[slot] and name_of(self.slots[slot]) == item)

    def count(self, item):
        looks = filter(None, (self.slots[slot] for slot in self.storage()))
        return sum(look.amount for look in looks if name_of(look) == item)

    def hold(self, item):
        """None empties the hand."""
        empty = (slot for slot in self.storage() if not self.slots[slot])
        self.click(intents.Swap(self.slot_of(item) if item else next(empty), 8))
        self.do(intents.SelectSlot(8))

    def hand(self):
        line = self.command("gofish hand").splitlines()[0]
        assert line.startswith("Your hand: "), line
        return line.removeprefix("Your hand: ").removeprefix("empty").split()

    def seen(self, kind):
        return [entity for entity in self.entities.values() if isinstance(entity, kind)]
