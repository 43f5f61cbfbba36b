"""One plugin's registration with the room: `api.Server`, which documents each method."""

import pkgutil
import re
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any

from cardroom.api import (
    Argument,
    BlockUsed,
    Breaking,
    Collection,
    CustomItem,
    Importing,
    Language,
    Player,
    Section,
    Sneaked,
    Stack,
    Stock,
    Transaction,
    World,
)
from cardroom.api.server import E
from cardroom.api.world import S
from cardroom.config.manifest import Plugin, Unfit, clash, loading
from cardroom.core.engine import Engine
from cardroom.items.audit import Check
from cardroom.plugins.handle import Features, Handle
from cardroom.plugins.observers import Observers

# The events that a handler may end by returning True. Every handler hears of any other.
_CLAIMABLE = (BlockUsed, Breaking, Sneaked)


class Context:
    def __init__(
        self, engine: Engine, features: Features, plugin: Plugin, settings: Section, owners: dict[str, Plugin]
    ) -> None:
        """`owners` is shared by all plugins, and says which has each command, item and permission."""
        self._owners = owners
        self._plugin = plugin
        self._engine = engine
        self._features = features
        self._settings = settings
        self._handlers: dict[str, Callable[..., None]] = {}
        self.manifest = plugin.manifest
        self.version = plugin.manifest.version
        self.language: Language = engine.languages.default
        self.tx: Transaction = Handle(engine, features, settings, plugin.name)
        self.observers = Observers(plugin.name)
        self.audits: list[Check] = []
        self.gauges: dict[str, tuple[str, Callable[[], float]]] = {}

    def load(self) -> None:
        manifest, permissions = self.manifest, self._features.access.permissions
        with loading(manifest.name):
            for name in manifest.permissions:
                self._claim(f"the permission {name}", taken=name in permissions)
            for name, command in manifest.commands.items():
                for word in name, *command.aliases:
                    self._claim(f"the command /{word}", taken=self._features.commands.has(word))
            permissions |= manifest.permissions
            pkgutil.resolve_name(manifest.main)(self)
            self._features.commands.add_declared(manifest.commands, self._handlers)

    def _claim(self, what: str, *, taken: bool) -> None:
        if taken:
            raise clash(what, self._owners.get(what))
        self._owners[what] = self._plugin

    def plugin_settings(self, kind: type[S]) -> S:
        return self.tx.plugin_settings(kind)

    def keep(self, *kinds: Collection[Any, Any] | Stock[Any]) -> None:
        prefix = f"{self.manifest.name.lower()}:" if self.manifest.prefix_records else ""
        self._engine.state.keep(*kinds, prefix=prefix, settings=self._settings)

    def on(self, event: type[E], handler: Callable[[Transaction, E], bool | None]) -> None:
        claimable = event in _CLAIMABLE

        def listener(happened: E) -> bool | None:
            if self._engine.starting and event is not Importing:
                with loading(self.manifest.name):
                    return handler(self.tx, happened) and claimable
            return handler(self.tx, happened) and claimable

        self._engine.listen(event, listener)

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
        items = self._features.inventory.items
        self._claim(f"the item {name}", taken=name in items.stack_sizes)
        # Each of these faults would otherwise show only when the item is sent to a player.
        if not all(re.fullmatch("[a-z0-9_]+", word) for word in (name, item.model)):
            raise Unfit(f"the item {name} needs a name and a model of a to z, digits and underscores")
        if not 1 <= item.stack_size <= 64:
            raise Unfit(f"the item {name} needs a stack size from 1 to 64")
        try:
            self.language.text(item.title)
        except KeyError as error:
            raise Unfit(f"the title of the item {name} lacks the text or argument {error}") from None
        items.add(name, item, partial(lore, self.tx))

    def gauge(self, name: str, about: str, read: Callable[[World], float]) -> None:
        self.gauges[name] = about, partial(read, self.tx)

    def check_at_start(self, check: Callable[[World], None]) -> None:
        self._engine.hooks.start_checks.append(loading(self.manifest.name)(partial(check, self.tx)))

    def audit_with(self, check: Check) -> None:
        self.audits.append(check)
