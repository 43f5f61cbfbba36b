"""How often each account may act."""

import math
from collections import defaultdict
from collections.abc import Callable

from cardroom.api import Budget
from cardroom.api.settings import Chat

ANNOUNCEMENTS = Budget("announcements", per_second=2, burst=20)
CLICKS = Budget("clicks", per_second=20, burst=200)  # on boards and in windows, and the keys for items
BLOCK_CLICKS = Budget("block clicks", per_second=20, burst=100)
COMMANDS = Budget("commands", per_second=20, burst=40)
COMPLETIONS = Budget("completions", per_second=20, burst=100)
CORRECTIONS = Budget("corrections", per_second=20, burst=200)  # of a window that the client has wrong
DOORS = Budget("doors", per_second=5, burst=20)
JOINS = Budget("joins", per_second=0.2, burst=10)
SEARCHES = Budget("searches", per_second=2, burst=20)  # for a way out from among another player's blocks
SETTINGS = Budget("settings", per_second=1, burst=5)
STATISTICS = Budget("statistics", per_second=2, burst=10)
TRAVEL = Budget("travel", per_second=2, burst=30)  # teleports, and sitting down
WARNINGS = Budget("warnings", per_second=1, burst=1)  # that clicks are too fast

FULL_AFTER_SECONDS = 600  # by then an absent account's budgets have refilled, and can be forgotten


class Allowance:
    """A token bucket: `burst` at once, then `per_second`."""

    __slots__ = ("_at", "_burst", "_left", "_per_second")

    def __init__(self, per_second: float, burst: float) -> None:
        self._per_second = per_second
        self._burst = self._left = burst
        self._at = -math.inf

    def spend(self, now: float, amount: float = 1) -> bool:
        if now > self._at:  # a connection's clock moves once a second, so most calls skip this
            self._left = min(self._burst, self._left + (now - self._at) * self._per_second)
        self._at = now
        if amount > self._left:
            return False
        self._left -= amount
        return True


class Budgets:
    """`chat.commands_per_second` above its default raises every budget but chat's in proportion."""

    def __init__(self, settings: Chat, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._pace = settings.commands_per_second / COMMANDS.per_second
        self.chat = Budget("chat", settings.lines_per_minute / 60, max(8, settings.lines_per_minute / 5))
        self._accounts: defaultdict[str, dict[Budget, Allowance]] = defaultdict(dict)

    def affords(self, player_id: str, budget: Budget) -> bool:
        allowances = self._accounts[player_id]
        if budget not in allowances:
            pace = 1 if budget is self.chat else self._pace if budget is COMMANDS else max(1, self._pace)
            allowances[budget] = Allowance(pace * budget.per_second, pace * budget.burst)
        return allowances[budget].spend(self._clock())

    def forget(self, player_id: str) -> None:
        self._accounts.pop(player_id, None)
