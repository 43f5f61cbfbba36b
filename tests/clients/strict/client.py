"""What a player can do. Each action sends what Mojang's client would, in its order."""

import math
import os
import time

from .body import SNEAK
from .codec import pack, packed_vector, position, string, varint
from .ids import is_block
from .session import wait_until
from .view import View
from .window import HOTBAR, OFF_HAND, OUTSIDE, Mode

DOWN, UP, NORTH, SOUTH, WEST, EAST = range(6)
_NORMALS = ((0, -1, 0), (0, 1, 0), (0, 0, -1), (0, 0, 1), (-1, 0, 0), (1, 0, 0))
_MAIN_HAND, _OFF_HAND = b"\0", b"\1"
_BLOCK_REACH, _ENTITY_REACH = 4.5, 3.0
_WALK, _SPRINT = 0.215, 0.28  # blocks in a tick
_FORWARD, _SPRINTING = 0x01, 0x40
_ACTIONS = ("start", "changed_face", "cancel", "finish", "drop_stack", "drop_one", "release", "swap_hands")


class _Pace:
    """Ticks run ahead of the clock, but no further than a server must allow a lagging client."""

    def __init__(self, burst, per_second):
        self._burst, self._per_second = burst, per_second
        self._repaid_at = 0.0

    def spend(self, amount):
        self._repaid_at = max(self._repaid_at, time.monotonic()) + amount / self._per_second
        wait_until(lambda: (self._repaid_at - time.monotonic()) * self._per_second < self._burst)


class Client(View):
    """Returns once the player is in the world, unless `wait=False`. See `Session` for the other options.

    Each action returns when the server has answered it. Set `waits` to False to send without waiting.
    """

    def __init__(self, port, name, version=777, *, wait=True, **options):
        super().__init__(port, name, version, **options)
        self.waits = True
        self._blocks = _Pace(burst=30, per_second=10)
        self._packets = _Pace(burst=2000, per_second=450)
        if wait:
            self.wait_until_joined()

    def wait_until_joined(self):
        self.wait_until(lambda: self.body.loaded, "the world to load")
        self.sync()

    def sync(self):
        """Returns once the server has dealt with all that was sent, and its answers have been read."""
        # Twice, because windows and maps may follow the first acknowledgement in the same write.
        for _ in range(2):
            # Giving up a dig that is out of reach changes nothing, and is acknowledged in its turn.
            self._act("cancel", (0, 2000, 0), sequence=self.terrain.next_sequence())
            self.wait_until(lambda: self.terrain.acknowledged == self.terrain.sequence, "an acknowledgement")

    def send(self, packet, *fields):
        """Any play packet, by Mojang's name for it, from fields made with `codec`."""
        self.connection.send(packet, *fields)

    def _done(self):
        self.tick()
        sent, self.connection.sent = self.connection.sent, 0
        self._packets.spend(sent)
        if self.waits:
            self.sync()

    # Chat

    def command(self, line):
        """Returns the chat lines that arrived meanwhile."""
        since = len(self.lines)
        self.send("chat_command", string(line.removeprefix("/")))
        self._done()
        return self.lines[since:]

    def chat(self, text):
        unsigned, nothing_seen = b"\0", b"\0" + bytes(3) + b"\1"
        self.send(
            "chat", string(text), pack("q", time.time_ns() // 10**6), os.urandom(8), unsigned, nothing_seen
        )
        self._done()

    def suggest(self, line):
        """The server's suggestions for a line that starts with a slash."""
        request = self.commands.request(line)
        self.wait_until(lambda: request in self.commands.answers, f"suggestions for {line}")
        return self.commands.answers[request]

    # Moving

    def walk_to(self, x, z, *, sprint=True):
        """In a straight line and on the level, through whatever is in the way."""
        body, teleports = self.body, self.body.teleports
        assert not self.vehicle, f"{self.name} cannot walk while seated"
        body.look_at((x, body.eye[1], z))
        self._set_walking(_FORWARD | _SPRINTING * sprint, sprint)
        while distance := math.hypot(x - body.position[0], z - body.position[2]):
            step = min(distance, _SPRINT if sprint else _WALK)
            self._blocks.spend(step)
            assert body.teleports == teleports, f"{self.name} was moved to {body.position} while walking"
            from_x, y, from_z = body.position
            left = 1 - step / distance
            body.position = (x - (x - from_x) * left, y, z - (z - from_z) * left)
            self.tick()
        self._set_walking(0, sprint)
        self._done()
        assert body.teleports == teleports, f"{self.name} was moved to {body.position} after walking"

    def _set_walking(self, keys, sprint):
        self.body.keys = self.body.keys & SNEAK | keys
        if sprint:
            self.send("player_command", varint(self.entities.me.id), varint(1 if keys else 2), varint(0))

    def look_at(self, x, y, z):
        self.body.look_at((x, y, z))
        self._done()

    def sneak(self, down=None):
        """Presses and releases Shift. True holds it down, and False lets go."""
        for pressed in (True, False) if down is None else (down,):
            self.body.keys = self.body.keys & ~SNEAK | SNEAK * pressed
            self.tick()
        self._done()

    def sit(self, x, y, z):
        self.use_block(x, y, z)
        self.wait_until(lambda: self.vehicle, f"a seat at {x} {y} {z}")

    def stand(self):
        """The first Shift may only close the board."""
        for _ in range(2):
            if self.vehicle:
                self.sneak()
        self.wait_until(lambda: not self.vehicle, "the seat to go")

    # Hands

    def select(self, what):
        """A hotbar slot from 0 to 8, or an item by name, which is moved to the hotbar if need be."""
        if isinstance(what, str):
            slot = self.inventory.find(what)
            if slot < HOTBAR:
                self.click(slot, self.screens.selected, Mode.SWAP)
                self.close_window()
                return
            what = slot - HOTBAR
        if what != self.screens.selected:
            self.screens.selected = what
            self.send("set_carried_item", pack("h", what))
            self._done()

    def swing(self):
        self._swing()
        self._done()

    def drop(self, *, whole_stack=False):
        held = self.held
        self._act("drop_stack" if whole_stack else "drop_one")
        if held:
            self._keep_held(0 if whole_stack else held.count - 1)
            self._swing(attacking=False)
        self._done()

    def swap_hands(self):
        self._act("swap_hands")
        self._done()

    def use_item(self):
        """A right click at the sky, whose outcome the client shows at once."""
        slot = HOTBAR + self.screens.selected
        stack = self.inventory[slot]
        match stack and stack.item:
            case "iron_helmet":
                self.inventory[slot], self.inventory[5] = self.inventory[5], stack
            case "ender_pearl":
                self.inventory[slot] = stack.times(stack.count - 1)
            case "water_bucket":
                self.inventory[slot] = stack._replace(item="bucket")
        self._use_item(_MAIN_HAND)
        self._done()

    def use_block(self, x, y, z, face=UP):
        """A right click. A hand whose click does nothing on the client passes it on to the other."""
        cursor = self._aim_at_face((x, y, z), face)
        hands = {_MAIN_HAND: HOTBAR + self.screens.selected, _OFF_HAND: OFF_HAND}
        bypass = self.body.keys & SNEAK and any(self.inventory[slot] for slot in hands.values())
        opens = self.block(x, y, z) in ("crafting_table", "barrel") and not bypass
        for hand, slot in hands.items():
            stack, sequence = self.inventory[slot], varint(self.terrain.next_sequence())
            self.send(
                "use_item_on", hand, position(x, y, z), varint(face), pack("3f??", *cursor, 0, 0), sequence
            )
            if opens or (stack and is_block(stack.item)):
                if opens or self._predict_placing(slot, (x, y, z), face):
                    self._swing(hand, attacking=False)
                break
            if stack:
                self._use_item(hand)
        self._done()

    def dig(self, x, y, z, face=UP, *, finish=True):
        """Breaks a block at once. With `finish=False`, lets go before it breaks."""
        self._aim_at_face((x, y, z), face)
        self._act("start", (x, y, z), face, self.terrain.next_sequence())
        self._swing()
        self.tick()
        if self.version >= 777:
            self._act("changed_face", (x, y, z), face)
        if finish:
            self._act("finish", (x, y, z), face, self.terrain.next_sequence())
            self.terrain.predict((x, y, z), "air")
            self._swing()
        else:
            self._act("cancel", (x, y, z))
        self._done()

    def _aim_at_face(self, block, face):
        cursor = [0.5 + part / 2 for part in _NORMALS[face]]
        point = [corner + part for corner, part in zip(block, cursor, strict=True)]
        self._check_reach(point, "block_interaction_range", _BLOCK_REACH)
        self.body.look_at(point)
        self.tick()
        return cursor

    def _check_reach(self, point, attribute, default):
        distance, reach = math.dist(self.body.eye, point), self.entities.me.attributes.get(attribute, default)
        assert distance <= reach, f"{self.name} reaches {reach} blocks, and {point} is {distance:.2f} away"

    def _predict_placing(self, slot, block, face):
        x, y, z = target = tuple(a + b for a, b in zip(block, _NORMALS[face], strict=True))
        at_x, at_y, at_z = self.position
        in_the_way = abs(at_x - x - 0.5) < 0.8 and abs(at_z - z - 0.5) < 0.8 and -1.8 < at_y - y < 1
        if in_the_way or self.block(*target) not in ("air", "water"):
            return False
        stack = self.inventory[slot]
        self.terrain.predict(target, stack.item)
        self.inventory[slot] = stack.times(stack.count - 1)
        return True

    def _keep_held(self, count):
        self.inventory[HOTBAR + self.screens.selected] = self.held.times(count)

    def _act(self, action, block=(0, 0, 0), face=DOWN, sequence=0):
        actions = [name for name in _ACTIONS if name != "changed_face" or self.version >= 777]
        self.send(
            "player_action", varint(actions.index(action)), position(*block), bytes([face]), varint(sequence)
        )

    def _use_item(self, hand):
        look = pack("ff", self.body.yaw, self.body.pitch)
        self.send("use_item", hand, varint(self.terrain.next_sequence()), look)

    def _swing(self, hand=_MAIN_HAND, *, attacking=True):
        if self.version < 777:
            self.send("swing", hand)
        elif attacking:
            self.send("punch")

    # The board, by column and row of `board.pixels`

    def hover(self, column, row):
        self.look_at(*self.board.point(column, row))

    def right_click(self, column, row):
        frame, hit = self._aim_at_pixel(column, row)
        offset = [a - b for a, b in zip(hit, frame.position, strict=True)]
        target, sneaking = varint(frame.id), pack("?", self.body.keys & SNEAK)
        if self.version >= 775:
            self.send("interact", target, _MAIN_HAND, packed_vector(offset), sneaking)
        else:
            self.send("interact", target, varint(2), pack("3f", *offset), _MAIN_HAND, sneaking)
            self.send("interact", target, varint(0), _MAIN_HAND, sneaking)
        self._swing(attacking=False)
        self._done()

    def left_click(self, column, row):
        """The attack leaves before the look that says where it was aimed."""
        frame, _ = self._aim_at_pixel(column, row)
        if self.version >= 775:
            self.send("attack", varint(frame.id))
        else:
            self.send("interact", varint(frame.id), varint(1), pack("?", self.body.keys & SNEAK))
        self._swing()
        self._done()

    def _aim_at_pixel(self, column, row):
        board = self.board
        frame, hit = board.hit(column, row)
        self._check_reach(hit, "entity_interaction_range", _ENTITY_REACH)
        self.body.look_at(board.point(column, row))
        return frame, hit

    # Windows

    def click(self, slot, button=0, mode=Mode.PICK, *, state=None):
        self.screens.click(slot, button, mode, state)
        self._done()

    def drag(self, slots, *, one_each=False):
        for stage, slot in ((0, OUTSIDE), *((1, slot) for slot in slots), (2, OUTSIDE)):
            self.screens.click(slot, 4 * one_each + stage, Mode.DRAG)
        self._done()

    def close_window(self):
        self.screens.close()
        self._done()

    def refresh_window(self):
        """Has the server send the whole window, by an idle click with a stale state id."""
        self.click(-1, state=self.window.state ^ 0x4000)

    def craft(self, *rows, **key):
        """Lays out one craft by hand and takes it: `craft("P", "P", P="oak_planks")`."""
        window = self.window
        width = math.isqrt(len(window.grid))
        for letter, name in key.items():
            cells = [
                1 + y * width + x
                for y, row in enumerate(rows)
                for x, mark in enumerate(row)
                if mark == letter
            ]
            while cells:
                source = window.find(name)
                now, cells = cells[: window[source].count], cells[window[source].count :]
                self.click(source)
                for cell in now:
                    self.screens.click(cell, 1, Mode.PICK)
                self.click(source)
        return self.take_result()

    def fill_recipe(self, name, *, as_many_as_possible=False):
        """Clicks the recipe book's entry for an item or a custom title."""
        number = {recipe.result.name: number for number, recipe in self.screens.recipes.items()}[name]
        self.send("place_recipe", varint(self.window.id), varint(number), pack("?", as_many_as_possible))
        self._done()

    def take_result(self):
        result = self.wait_until(lambda: self.window[0], "a crafting result")
        self.click(0, mode=Mode.QUICK_MOVE)
        return result
