"""The real host and plugins, in the test's own thread."""

import logging
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from random import Random
from typing import Any

import msgspec

from cardroom.api import World
from cardroom.api.text import Languages
from cardroom.assembly import assemble
from cardroom.config.languages import load_languages
from cardroom.config.load import Config, enabled
from cardroom.config.settings import load_plugin_settings, settings_class
from cardroom.plugins.discovery import find
from cardroom.testing.guest import Guest
from cardroom.testing.memory import Disk, MemoryJournal

NO_FILES = Path(__file__).with_name("no-such-folder")
_OBSERVER_PATIENCE = 30  # seconds; only a failing test waits this long


class Faults(logging.Handler):
    """A server logs an action that failed, and goes on. A test must not."""

    def emit(self, record: logging.LogRecord) -> None:
        if record.exc_info and record.exc_info[1]:
            raise record.exc_info[1]


_find = cache(find)
_languages: dict[tuple[object, ...], Languages] = {}  # reading them is most of a room's cost


def configure(packages: tuple[str, ...], settings: Mapping[str, Any], own: Mapping[str, Any]) -> Config:
    installed = _find(packages)
    for name in own.keys() - {plugin.name for plugin in installed}:
        raise ValueError(f"there are settings for {name}, but no plugin has this name")
    settings = {**settings, "world": {"preset": "lawn", "view_distance": 4, **settings.get("world", {})}}
    values = msgspec.convert(settings, settings_class(installed))
    running = enabled(installed, values, NO_FILES)
    key = values.language, *(plugin.package for plugin in running)
    if key not in _languages:
        _languages[key] = load_languages(None, values.language, running)
    plugins = [
        (one, msgspec.convert(own[one.name], one.settings))
        if one.name in own
        else (one, load_plugin_settings(one, values, NO_FILES, create=False))
        for one in running
    ]
    return Config(values, plugins, _languages[key], None, None)


class Room:
    """Runs the plugins in these packages. `settings` are as in server.yml, and `plugins` has, by name,
    what each one's own file would hold. With `eager` off, nothing is saved until `journal.work()`.
    The world is the lawn, unless `world.preset` is given.
    """

    guest_class = Guest

    def __init__(
        self,
        *packages: str,
        seed: int = 1,
        disk: Disk | None = None,
        plugins: Mapping[str, Any] | None = None,
        **settings: Any,
    ) -> None:
        self._packages, self._plugin_settings = packages, plugins or {}
        self.config = configure(packages, settings, self._plugin_settings)
        self.random = Random(seed)
        self.disk = disk or Disk()
        self.now = 1_800_000_000.0  # the true date: both clocks follow it
        self.clock_error = 0.0  # how far the machine's wall clock has been set ahead
        self.eager = True
        self.printed: list[str] = []
        self.stopped = False
        self.guests: dict[str, Guest] = {}
        logging.getLogger("cardroom.core.engine").handlers = [Faults()]
        self.restart()

    def restart(self) -> None:
        """A crash: whatever was not yet saved is lost."""
        self.guests.clear()
        self.journal = MemoryJournal(self.disk, self.config.settings.room)
        self.door = assemble(
            self.config,
            NO_FILES,
            write=self.printed.append,
            stop=lambda: setattr(self, "stopped", True),
            clock=self.clock,
            calendar=self.calendar,
            random=self.random,
        )
        self.disk.upgrade(self.door.engine.state.kinds)
        self.door.start(self.journal)
        self.journal.work()

    def settle(self) -> None:
        self.door.flush()
        if self.eager:
            self.journal.work()
        self.answer_pings()

    def answer_pings(self) -> None:
        for guest in self.guests.values():
            guest.answer_pings()

    def clock(self) -> float:
        return self.now - 1_799_000_000  # like a real steady clock, it is nowhere near the date

    def calendar(self) -> float:
        return self.now + self.clock_error

    def names(self) -> list[str]:
        return [player.name for player in self.door.engine.players.values()]

    def join(self, *names: str, locale: str = "en_us") -> Any:
        """One guest for one name, or else a list."""
        guests = [self.admit(self.guest_class(self, name, locale)) for name in names]
        return guests if len(guests) > 1 else guests[0]

    def join_as(self, name: str, account: str) -> Guest:
        return self.admit(self.guest_class(self, name, account=account))

    def admit(self, guest: Guest) -> Guest:
        self.guests[guest.name] = guest
        self.door.prepare(guest, lambda: self.door.enter(guest))
        self.settle()
        return guest

    def restart_with(self, **settings: Any) -> None:
        self.config = configure(self._packages, settings, self._plugin_settings)
        self.restart()

    def console(self, line: str) -> str:
        """Type a line, and return the answer."""
        before = len(self.printed)
        self.door.console(line)
        self.settle()
        return "\n".join(self.printed[before:])

    def wait(self, seconds: float, step: float = 0.5) -> None:
        """Let time pass, with one tick for each step."""
        end = self.now + seconds
        while self.now < end:
            self.now = min(end, self.now + step)
            self.door.tick()
            self.settle()

    def world(self, plugin: str) -> World:
        """What the plugin of this name can read now."""
        return {one.manifest.name: one.tx for one in self.door.plugins}[plugin]

    def problems(self) -> list[str]:
        """What `gofish audit` would find."""
        return self.door.audit(self.disk.rows(), self.disk.ledger)[1]

    def wait_for_observers(self) -> None:
        """Returns once every observer has dealt with all that has been saved. Raises what one raised."""
        for plugin in self.door.plugins:
            observers = plugin.observers
            assert observers.drain(_OBSERVER_PATIENCE), f"An observer of {plugin.manifest.name} is stuck"
            failure, observers.failure = observers.failure, None
            if failure:
                raise failure
