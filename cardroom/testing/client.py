"""What a client would keep of the messages that it is sent."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, TypeVar

from msgspec.structs import replace

from cardroom.api import Text
from cardroom.protocol import messages as m

M = TypeVar("M", bound=m.Message)


def plain(text: Text) -> str:
    return "".join(span.text.rpartition(".")[2] if span.translate else span.text for span in text)


def name_of(look: m.Look) -> str:
    """A custom item goes by its title."""
    return plain(look.title) if look.title else look.item


def unpacked(outgoing: Iterable[m.Outgoing]) -> Iterator[m.Message]:
    for item in outgoing:
        if isinstance(item, m.Shared):
            yield from item.messages
        elif isinstance(item, m.AllBut):
            yield from (one for number, one in enumerate(item.shared.messages) if number != item.skip)
        else:
            yield item


class Client:
    def __init__(self) -> None:
        self.received: list[m.Message] = []
        self.chat: list[str] = []
        self.kicked: str | None = None
        self.bar: str | None = None
        self.entities: dict[int, Any] = {}
        self.entity: int | None = None
        self.vehicle: int | None = None
        self.position = 0.0, 0.0, 0.0
        self.teleport: int | None = None  # until it is confirmed
        self.pings: list[int] = []  # until they are answered
        self.window = self.state = 0
        self.slots: list[m.Look | None] = []
        self.cursor: m.Look | None = None
        self.stalled: list[m.Message] | None = None  # what a stalled link holds back

    def seen(self, kind: type[M]) -> list[M]:
        """The entities in sight that this kind of message added."""
        return [entity for entity in self.entities.values() if isinstance(entity, kind)]

    def size_of(self, shared: m.Shared) -> int:
        """There is no link to fill, so every chunk comes at once."""
        return 0

    def deliver(self, messages: Sequence[m.Outgoing]) -> None:
        if self.stalled is not None:
            self.stalled += unpacked(messages)
            return
        for message in unpacked(messages):
            if self.kicked is None:
                self.received.append(message)
                self._take_in(message)

    def _take_in(self, message: m.Message) -> None:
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
            case m.ShowBar(text):
                assert self.bar is None, "a second boss bar was added"
                self.bar = plain(text)
            case m.ChangeBar(tuple() as text):
                self.bar = plain(text)
            case m.HideBar():
                self.bar = None
            case m.WindowItems(window, state, slots, cursor):
                self.window, self.state, self.slots, self.cursor = window, state, list(slots), cursor
            case m.WindowSlot(window, state, slot, look):
                assert window == self.window
                self.state, self.slots[slot] = state, look
            case m.CursorItem(look):
                self.cursor = look
