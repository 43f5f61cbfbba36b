"""What is known of a player only while they are connected. What is saved is in records."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from msgspec.structs import astuple

from cardroom.api import Argument, BlockUsed, Language, Pos
from cardroom.core.budgets import Allowance
from cardroom.core.outbox import Outbox
from cardroom.protocol.messages import ChangeBar, ChatLine, HideBar, Outgoing, Shared, ShowBar, Teleport
from cardroom.protocol.ports import Client

Point = tuple[float, float, float]

HOLD_SECONDS = 0.3  # a held button repeats every 0.2 s
SEAT_HEIGHT = 0.5
LIFTED_HEIGHT = 1.84
_EYE_ABOVE_FEET, _EYE_ABOVE_SEAT = 1.62, 1.02
_CROUCH = 0.35  # a rider crouches too


class Place(NamedTuple):
    x: float
    y: float
    z: float
    yaw: float = 0
    pitch: float = 0

    @property
    def block(self) -> Pos:
        return Pos(math.floor(self.x), math.floor(self.y), math.floor(self.z))


class Player:
    def __init__(
        self, client: Client, player_id: str, entity: int, outbox: Outbox, language: Language
    ) -> None:
        self.client = client
        self.id = player_id
        self.uuid, self.name, self.properties = client.identity
        self.entity = entity
        self.preferences = client.preferences
        self.language = language
        self.x = self.y = self.z = self.yaw = self.pitch = 0.0
        self.on_ground = True
        self.sneaking = False
        self.seat_y: float | None = None  # their vehicle's height, as they see it
        self.hotbar_slot = 0
        self.using_off_hand = False
        self.unused_click: BlockUsed | None = None  # a main-hand click that did nothing; the off hand is next
        self.teleports_sent = self.teleports_confirmed = 0
        self.jump_limit = math.inf  # the highest they can get from their last foothold
        self.fallen = 0.0  # how far since they last rose, which is how high they can bounce
        self.open_cell: tuple[int, int, int] | None = None  # where their waist last was, if that was air
        self.stride = Allowance(per_second=12, burst=120)  # blocks; a stalled client catches up at once
        self.latency = 0  # milliseconds
        self._last_use = -math.inf
        self._bar: ShowBar | None = None
        self._outbox = outbox

    def send(self, *messages: Outgoing) -> None:
        self._outbox.letters[self.client] += messages

    def tell(self, words: Argument, colour: str = "") -> None:
        if self.preferences.chat != "hidden":
            self.send(ChatLine(self.language.text(words, colour)))

    def send_to(self, place: Place) -> None:
        """Teleport them. Their moves are ignored until their client confirms it."""
        self.teleports_sent += 1
        self.send(Teleport(self.teleports_sent, *place))

    def show_bar(self, bar: ShowBar | None) -> None:
        old, self._bar = self._bar, bar
        if bar == old:
            return
        if bar and old:
            parts = zip(astuple(bar), astuple(old), strict=True)
            self.send(ChangeBar(*(None if new == before else new for new, before in parts)))
        else:
            self.send(bar or HideBar())

    def repeats_use(self, now: float) -> bool:
        """Note a right click, and say whether it follows the last as closely as a held button's would."""
        gap, self._last_use = now - self._last_use, now
        return gap < HOLD_SECONDS

    @property
    def place(self) -> Place:
        return Place(self.x, self.y, self.z, self.yaw, self.pitch)

    @property
    def pos(self) -> Pos:
        return Pos(math.floor(self.x), math.floor(self.y), math.floor(self.z))

    @property
    def eye(self) -> Point:
        upright = self.y + _EYE_ABOVE_FEET if self.seat_y is None else self.seat_y + _EYE_ABOVE_SEAT
        return self.x, upright - _CROUCH * self.sneaking, self.z

    @property
    def gaze(self) -> Point:
        yaw, pitch = math.radians(self.yaw), math.radians(self.pitch)
        level = math.cos(pitch)
        return -math.sin(yaw) * level, -math.sin(pitch), math.cos(yaw) * level


def tell(players: Iterable[Player], words: Argument, colour: str = "") -> None:
    """One chat line for many, encoded once for each language."""
    lines: dict[Language, Shared] = {}
    for player in players:
        if player.preferences.chat == "hidden":
            continue
        if player.language not in lines:
            lines[player.language] = Shared([ChatLine(player.language.text(words, colour))])
        player.send(lines[player.language])
