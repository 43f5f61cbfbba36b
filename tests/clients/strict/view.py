"""What a player sees, gathered from the parts of a session."""

from collections import Counter

from .board import Board
from .session import Session
from .window import HOTBAR, OFF_HAND


class View(Session):
    @property
    def lines(self):
        """Chat so far, as plain text."""
        return self.hud.chat

    @property
    def action_bar(self):
        return self.hud.action_bars[-1] if self.hud.action_bars else ""

    @property
    def boss_bar(self):
        return next(iter(self.hud.boss_bars.values()), None)

    @property
    def position(self):
        return self.body.position

    @property
    def vehicle(self):
        return self.body.vehicle

    @property
    def inventory(self):
        return self.screens.inventory

    @property
    def window(self):
        """The open window, or else the inventory."""
        return self.screens.window

    @property
    def held(self):
        return self.inventory[HOTBAR + self.screens.selected]

    @property
    def items(self):
        """A `Counter` of the inventory and off hand, by item or custom title."""
        stacks = filter(None, (self.inventory[slot] for slot in (*self.inventory.storage, OFF_HAND)))
        return sum((Counter({stack.name: stack.count}) for stack in stacks), Counter())

    @property
    def board(self):
        return Board(self.entities, self.body.eye)

    def block(self, x, y, z):
        """Its name alone. `terrain.block` gives its properties too."""
        state = self.terrain.block(x, y, z)
        return state and state.partition("[")[0]

    def player(self, name):
        """Another player's entity, or None while they are out of sight."""
        profiles = self.entities.profiles
        seen = (entity for entity in self.entities.of_kind("player") if entity.uuid in profiles)
        return next((entity for entity in seen if profiles[entity.uuid].name == name), None)

    def wait_for_line(self, text, *, since=0):
        """Returns the first chat line of `lines[since:]` that contains the text."""
        return self.wait_until(
            lambda: next((line for line in self.lines[since:] if text in line), None), text
        )
