"""Where each feature of the host registers what it does. Hooks run outside any transaction."""

from collections import defaultdict
from collections.abc import Callable
from typing import Any, TypeVar

from cardroom.core.player import Player
from cardroom.core.timers import Action
from cardroom.protocol.intents import Intent

I = TypeVar("I", bound=Intent)  # noqa: E741
PlayerHook = Callable[[Player], object]

TICK_SECONDS = 0.05


class Hooks:
    """Each list runs in the order in which the features were made. `left` runs backwards."""

    def __init__(self) -> None:
        self.intents: defaultdict[type[Intent], list[Callable[[Player, Any], object]]] = defaultdict(list)
        self.chores: list[tuple[Action, int, int]] = []  # as given to `every`
        self.start_checks: list[Action] = []  # the save is loaded but unchanged; they may raise OwnerError
        self.joined: list[PlayerHook] = []  # before the transaction that has the event `Joined`
        self.left: list[PlayerHook] = []  # after the one that has `Left`
        self.preferences_changed: list[PlayerHook] = []
        self.language_changed: list[PlayerHook] = []
        self.before_flush: list[Action] = []

    def intent(self, kind: type[I], handler: Callable[[Player, I], object]) -> None:
        self.intents[kind].append(handler)

    def every(self, ticks: int, action: Action, offset: int = 0) -> None:
        self.chores.append((action, ticks, offset))
