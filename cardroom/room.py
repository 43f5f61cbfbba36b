"""The room as the network, the console and the clock drive it: `ports.Door`."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial

from cardroom.api import Mirrored, Phrase
from cardroom.blocks.presets import make_world, open_world
from cardroom.console.speaker import Console
from cardroom.core.engine import Engine, attempt
from cardroom.core.rows import SHARED, Journal, Row
from cardroom.items.audit import audit
from cardroom.items.crafting import Cookbook
from cardroom.players.sessions import Sessions
from cardroom.plugins.context import Context
from cardroom.plugins.handle import Features
from cardroom.protocol import intents
from cardroom.protocol.ports import Client, Identity

_CLICKS = (intents.UseEntity, intents.Attack, intents.UseBlock, intents.WindowClick, intents.RunCommand)


class Room:
    def __init__(
        self,
        engine: Engine,
        features: Features,
        sessions: Sessions,
        cookbook: Cookbook,
        plugins: Sequence[Context],
        console: Console,
    ) -> None:
        self.engine = engine
        self.features = features
        self.cookbook = cookbook
        self.plugins = plugins
        self._sessions = sessions
        self._console = console
        self._ticks = 0
        self.observe_click: Callable[[float], None] | None = None
        self.prepare, self.enter, self.leave = sessions.prepare, sessions.enter, sessions.leave
        self.abort = sessions.abort
        self.flush = engine.flush

    def start(self, journal: Journal) -> None:
        """Raises OwnerError if the settings do not suit the save, or a plugin cannot start."""
        engine = self.engine
        engine.journal = journal
        rows = journal.start(self._mirror)
        changes = engine.state.load(rows)
        for check in engine.hooks.start_checks:
            check()
        engine.show(changes)
        self.open(has_world=any(row.holder != SHARED for row in rows))

    def open(self, *, has_world: bool) -> None:
        engine, terrain = self.engine, self.features.terrain
        if not has_world:
            make_world(engine, terrain)
        engine.run_or_stop(partial(open_world, engine, terrain), "The room cannot start.")
        engine.flush()

    def close(self, saved: Callable[[], None]) -> None:
        """Send everyone away, and call `saved` once all is on disk and they have been told."""
        self._sessions.close()
        self.engine.outbox.call(saved)
        self.flush()

    def tick(self) -> None:
        engine = self.engine
        self._ticks += 1
        for action in engine.timers.due(engine.clock()):
            attempt(action)
        for action, every, offset in engine.hooks.chores:
            if self._ticks % every == offset:
                attempt(action)
        engine.flush()

    def console(self, line: str) -> None:
        if line := line.strip().removeprefix("/"):
            self.engine.run(partial(self.features.commands.run, line), self._console)
            self.flush()

    def audit(self, rows: Iterable[Row], ledger: Mapping[str, int]) -> tuple[int, list[str]]:
        return audit(self.engine.state, [check for one in self.plugins for check in one.audits], rows, ledger)

    def census(self) -> tuple[int, list[str]]:
        players = self.engine.players.values()
        public = () if self.features.access.whitelist_is_on else players
        return len(players), [player.name for player in public if player.preferences.in_server_list]

    def refusal(self, identity: Identity) -> Phrase | None:
        if refusal := self._sessions.refusal(identity):
            self.engine.observe_refusal(refusal.key)
        return refusal

    def handle(self, client: Client, intent: intents.Intent) -> None:
        if player := self._sessions.players.get(client):
            if self.observe_click and isinstance(intent, _CLICKS):
                self.engine.outbox.call(partial(self._time_click, self.observe_click, self.engine.clock()))
            for handler in self.engine.hooks.intents[type(intent)]:
                handler(player, intent)

    def _time_click(self, observe: Callable[[float], None], began: float) -> None:
        observe(self.engine.clock() - began)

    def _mirror(self, rows: Sequence[Row]) -> None:
        changes = self.engine.state.load(rows)
        self.engine.show(changes)
        for change in changes:
            self.engine.run(partial(self.engine.publish, Mirrored(change.collection, change.key)))
        self.flush()
