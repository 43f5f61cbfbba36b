"""Follows a client's own settings, and answers its statistics screen."""

from functools import partial

from cardroom.core.budgets import SETTINGS, STATISTICS
from cardroom.core.engine import Engine
from cardroom.core.player import Player
from cardroom.players.avatars import Avatars
from cardroom.protocol import intents, messages


class Preferences:
    def __init__(self, engine: Engine, avatars: Avatars) -> None:
        self._engine = engine
        self._avatars = avatars
        engine.hooks.intent(intents.Preferences, self._on_change)
        engine.hooks.intent(intents.AskStatistics, self._answer_statistics)
        engine.hooks.left.append(lambda player: engine.timers.cancel((SETTINGS, player)))

    def _answer_statistics(self, player: Player, _: intents.AskStatistics) -> None:
        if self._engine.budgets.affords(player.id, STATISTICS):
            player.send(messages.Statistics())

    def _on_change(self, player: Player, preferences: intents.Preferences) -> None:
        player.preferences = preferences
        self._avatars.touch(player)
        player.send(self._avatars.of[player].appearance)
        if (SETTINGS, player) not in self._engine.timers:
            self._apply(player)

    def _apply(self, player: Player) -> None:
        """Apply the settings that are costly to change. Past the budget, that waits a moment."""
        engine = self._engine
        if not engine.budgets.affords(player.id, SETTINGS):
            engine.timers.set((SETTINGS, player), engine.clock() + 1, partial(self._apply, player))
            return
        for hook in engine.hooks.preferences_changed:
            hook(player)
        if (language := engine.languages.pick(player.preferences.locale)) is not player.language:
            player.language = language
            for hook in engine.hooks.language_changed:
                hook(player)
