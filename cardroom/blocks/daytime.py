"""The time of day, which stands still."""

from typing import NamedTuple

from cardroom.api import Collection, Phrase, Refusal, Scope
from cardroom.blocks.layout import WORLD
from cardroom.commands.dispatch import Commands
from cardroom.core.engine import Engine
from cardroom.protocol.messages import SetTime, Shared

_TICKS = {"day": 1000, "noon": 6000, "dusk": 12_500, "night": 13_000, "midnight": 18_000}
_DAY = 24_000


class ChosenTime(NamedTuple):
    ticks: int
    setting: int  # `world.time` when it was chosen; a later change of that setting wins


TIMES = Collection[str, ChosenTime]("time", Scope.ROOM, str, ChosenTime)


class Daytime:
    def __init__(self, engine: Engine, commands: Commands) -> None:
        self._engine = engine
        setting = engine.settings.world.time
        self._setting = setting if isinstance(setting, int) else _TICKS[setting]
        engine.state.keep(TIMES)
        engine.watch(TIMES, self._show)
        commands.add("time set <time>", self.set, "server.time")
        commands.suggest("time", lambda _: _TICKS, "time")

    @property
    def ticks(self) -> int:
        chosen = self._engine.state.get(TIMES, WORLD)
        return chosen.ticks if chosen and chosen.setting == self._setting else self._setting

    def set(self, word: str) -> None:
        ticks = int(word) % _DAY if word.isdecimal() and len(word) < 10 else _TICKS.get(word.lower())
        if ticks is None:
            raise Refusal("command.bad_time", names=[*_TICKS])
        self._engine.state.put(TIMES, WORLD, ChosenTime(ticks, self._setting))
        self._engine.reply(Phrase("command.time_set", ticks=ticks))

    def _show(self, key: str, old: ChosenTime | None, new: ChosenTime | None) -> None:
        update = Shared([SetTime(self.ticks)])
        for player in self._engine.players.values():
            player.send(update)
