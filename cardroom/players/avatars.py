"""A player's body as others see it, and the relay of its moves."""

import math
from collections import defaultdict
from collections.abc import Callable

from cardroom.blocks.streaming import Streaming
from cardroom.core.engine import Engine
from cardroom.core.player import Place, Player
from cardroom.core.sight import ChunkKey, Sight
from cardroom.core.state import collection_of
from cardroom.items.inventory import INVENTORIES, OFF_HAND, Inventory, hand_of, slot_of
from cardroom.protocol import intents, messages
from cardroom.protocol.messages import AllBut, Look, Message, Shared

_UNITS = 4096  # of a relative move, in a block
_LONGEST_STEP = 32767
_LOOKING_DOWN = 5  # degrees of pitch; from a chair, all of a table lies below this
_TABLE_TALK = 6  # how many blocks away a sitter is seen to turn their head or swing an arm


class Avatar:
    def __init__(self, player: Player, seat_entity: int) -> None:
        self.player = player
        self.seat_entity = seat_entity
        self.chunk: ChunkKey | None = None
        self.units = (0, 0, 0)  # where others believe it is
        self.angles = (0.0, 0.0)
        self.angles_when_put = self.angles
        self.holding: tuple[Look | None, Look | None] = (None, None)
        self.seat: list[Message] = []  # what shows it sitting
        self.shown_appearance = self.appearance
        self.swung = False

    @property
    def appearance(self) -> messages.Appearance:
        player = self.player
        crouching = player.sneaking and not self.seat
        preferences = player.preferences
        return messages.Appearance(player.entity, crouching, preferences.skin_parts, preferences.left_handed)

    def show(self, viewer: Player) -> None:
        player = self.player
        if viewer is player:
            return
        x, y, z = (part / _UNITS for part in self.units)
        viewer.send(
            messages.AddPlayer(player.entity, player.uuid, x, y, z, *self.angles), self.shown_appearance
        )
        if any(self.holding):
            viewer.send(messages.Hold(player.entity, *self.holding))
        viewer.send(*self.seat)

    def hide(self, viewer: Player) -> None:
        if viewer is not self.player:
            body = self.player.entity
            viewer.send(messages.Remove((body, self.seat_entity) if self.seat else (body,)))

    def catch_up(self) -> tuple[int, int, int]:
        """Note that others now know where it is, and return how far that is from before."""
        player, (x, y, z) = self.player, self.units
        self.units = units = round(player.x * _UNITS), round(player.y * _UNITS), round(player.z * _UNITS)
        self.angles = player.yaw, player.pitch
        return units[0] - x, units[1] - y, units[2] - z


class Avatars:
    def __init__(
        self,
        engine: Engine,
        sight: Sight,
        streaming: Streaming,
        inventory: Inventory,
        on_arrival: Callable[[Player], None],
    ) -> None:
        self._engine = engine
        self._sight = sight
        self._streaming = streaming
        self._inventory = inventory
        self.of: dict[Player, Avatar] = {}
        self.moved: dict[Player, None] = {}
        self.turned_in_seat: dict[Player, None] = {}
        self.gestured: dict[Player, None] = {}  # their posture or hands may have changed
        self._on_arrival = on_arrival
        engine.watch(collection_of(INVENTORIES), lambda key, old, new: self.touch(engine.players[key]))
        hooks = engine.hooks
        hooks.intent(intents.SwingArm, self.on_swing)
        hooks.intent(intents.SelectSlot, self.on_select)
        hooks.every(1, self.relay_gestures)
        hooks.every(2, self.relay_moves, offset=1)
        hooks.every(4, self.relay_glances)
        hooks.left.append(self.remove)

    def add(self, player: Player, place: Place) -> None:
        avatar = self.of[player] = Avatar(player, next(self._engine.entity_ids))
        avatar.holding = self._hands(player)
        self.teleport(player, place)
        player.send(avatar.appearance)

    def remove(self, player: Player) -> None:
        for waiting in (self.moved, self.turned_in_seat, self.gestured):
            waiting.pop(player, None)
        self._sight.place(self.of.pop(player), None)
        self._sight.look_from(player, None)

    def tell_others(self, player: Player, *news: Message) -> None:
        if chunk := self.of[player].chunk:
            self._sight.broadcast(chunk, *news, but=player)

    def touch(self, player: Player) -> None:
        self.gestured[player] = None

    def on_select(self, player: Player, select: intents.SelectSlot) -> None:
        player.hotbar_slot = select.slot
        self.touch(player)

    def on_swing(self, player: Player, _: intents.SwingArm) -> None:
        self.of[player].swung = True
        self.touch(player)

    def teleport(self, player: Player, place: Place) -> None:
        self._streaming.teleport(player, place)
        self.put(player, place)

    def put(self, player: Player, place: Place) -> None:
        """Move the body at once, without telling its owner."""
        player.x, player.y, player.z, player.yaw, player.pitch = place
        avatar = self.of[player]
        avatar.catch_up()
        avatar.angles_when_put = avatar.angles
        self.moved.pop(player, None)
        self.turned_in_seat.pop(player, None)
        self.tell_others(player, messages.Reposition(player.entity, *place))
        self._refile(avatar)

    def relay_moves(self) -> None:
        """One bundle for each chunk, encoded once, goes to everyone who sees that chunk."""
        if not self.moved:
            return
        movers, self.moved = self.moved, {}
        for player in movers:
            self._refile(self.of[player])
        bundles: defaultdict[ChunkKey, dict[Player, Message]] = defaultdict(dict)
        for player in movers:
            avatar = self.of[player]
            if avatar.chunk and (move := self._move_of(avatar)):
                bundles[avatar.chunk][player] = move
        letters = self._engine.outbox.letters
        for chunk, moves in bundles.items():
            bundle = Shared(list(moves.values()))
            own = {player: AllBut(bundle, number) for number, player in enumerate(moves)}
            for viewer in self._sight.viewers(chunk):
                letters[viewer.client].append(own.get(viewer, bundle))

    def relay_glances(self) -> None:
        """Relay seated players' head turns, only to those near enough to notice them."""
        sitters, self.turned_in_seat = self.turned_in_seat, {}
        for player in sitters:
            avatar = self.of[player]
            # Exactly where they look on the table would tell the others which cards they hold.
            angles = avatar.angles_when_put if player.pitch > _LOOKING_DOWN else (player.yaw, player.pitch)
            if angles == avatar.angles:
                continue
            avatar.angles = angles
            self._tell_table(player, messages.Face(player.entity, *angles))

    def _tell_table(self, sitter: Player, news: Message) -> None:
        shared = Shared([news])
        for viewer in self._sight.near(sitter.x, sitter.z, _TABLE_TALK):
            if viewer is not sitter:
                viewer.send(shared)

    def relay_gestures(self) -> None:
        """Relay swings and crouches once a tick, so that a flood of them costs the others little."""
        players, self.gestured = self.gestured, {}
        for player in players:
            avatar, hands = self.of[player], self._hands(player)
            news: list[Message] = []
            if avatar.swung and avatar.seat:  # every click on a board is a swing
                self._tell_table(player, messages.Swing(player.entity))
            elif avatar.swung:
                news.append(messages.Swing(player.entity))
            if avatar.shown_appearance != avatar.appearance:
                news.append(avatar.appearance)
            if avatar.holding != hands:
                news.append(messages.Hold(player.entity, *hands))
            avatar.swung, avatar.shown_appearance, avatar.holding = False, avatar.appearance, hands
            if news:
                self.tell_others(player, *news)

    def _hands(self, player: Player) -> tuple[Look | None, Look | None]:
        language = self._engine.languages.default
        main, off = (
            stack and self._inventory.items.look(stack._replace(amount=1), language, with_lore=False)
            for stack in map(self._inventory.read, (hand_of(player), slot_of(player.id, OFF_HAND)))
        )
        return main, off

    def _move_of(self, avatar: Avatar) -> Message | None:
        player = avatar.player
        turned = avatar.angles != (player.yaw, player.pitch)
        dx, dy, dz = avatar.catch_up()
        if not (dx or dy or dz):
            return messages.Face(player.entity, player.yaw, player.pitch) if turned else None
        if max(abs(dx), abs(dy), abs(dz)) > _LONGEST_STEP:
            return messages.Reposition(player.entity, *player.place)
        yaw = player.yaw if turned else None
        return messages.Step(player.entity, dx, dy, dz, player.on_ground, yaw, player.pitch)

    def _refile(self, avatar: Avatar) -> None:
        player = avatar.player
        chunk = math.floor(player.x) >> 4, math.floor(player.z) >> 4
        if chunk != avatar.chunk:
            avatar.chunk = chunk
            self._streaming.follow(player, chunk)
            self._sight.look_from(player, chunk)
            self._sight.place(avatar, chunk)
        self._on_arrival(player)
