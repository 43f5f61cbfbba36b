"""One plugin's registration with the room: `api.Server`, which documents each method."""

import pkgutil
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any

from cardroom.api import Argument, Collection, CustomItem, Player, Section, Stack, Stock, Transaction, World
from cardroom.api.server import E
from cardroom.api.world import S
from cardroom.config.manifest import Plugin
from cardroom.core.engine import Engine
from cardroom.items.audit import Check
from cardroom.plugins.handle import Features, Handle
from cardroom.plugins.observers import Observers


class Context:
    def __init__(self, engine: Engine, features: Features, plugin: Plugin, settings: Section) -> None:
        self._engine = engine
        self._features = features
        self._settings = settings
        self._handlers: dict[str, Callable[..., None]] = {}
        self.manifest = plugin.manifest
        self.tx: Transaction = Handle(engine, features, settings)
        self.observers = Observers(plugin.name)
        self.audits: list[Check] = []
        self.gauges: dict[str, tuple[str, Callable[[], float]]] = {}

    def load(self) -> None:
        permissions = self._features.access.permissions
        for name in sorted(self.manifest.permissions.keys() & permissions):
            raise ValueError(f"the permission {name} is taken")
        permissions |= self.manifest.permissions
        pkgutil.resolve_name(self.manifest.main)(self)
        self._features.commands.add_declared(self.manifest.commands, self._handlers)

    def plugin_settings(self, kind: type[S]) -> S:
        return self.tx.plugin_settings(kind)

    def keep(self, *kinds: Collection[Any, Any] | Stock[Any]) -> None:
        prefix = f"{self.manifest.name.lower()}:" if self.manifest.prefix_records else ""
        self._engine.state.keep(*kinds, prefix=prefix, settings=self._settings)

    def on(self, event: type[E], handler: Callable[[Transaction, E], bool | None]) -> None:
        self._engine.listen(event, partial(handler, self.tx))

    def observe(self, event: type[E], observer: Callable[[E], None]) -> None:
        self._engine.observe(event, partial(self.observers.notify, observer))

    def command(self, path: str, handler: Callable[..., None]) -> None:
        self._handlers[path] = partial(handler, self.tx)

    def suggest(self, argument: str, source: Callable[[World, Player], Iterable[str]]) -> None:
        for command in self.manifest.commands:
            self._features.commands.suggest(argument, partial(source, self.tx), command)

    def add_item(
        self, name: str, item: CustomItem, lore: Callable[[World, Stack], Sequence[Argument]]
    ) -> None:
        self._features.inventory.items.add(name, item, partial(lore, self.tx))

    def gauge(self, name: str, about: str, read: Callable[[World], float]) -> None:
        self.gauges[name] = about, partial(read, self.tx)

    def check_at_start(self, check: Callable[[World], None]) -> None:
        self._engine.hooks.start_checks.append(partial(check, self.tx))

    def audit_with(self, check: Check) -> None:
        self.audits.append(check)
