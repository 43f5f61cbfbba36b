"""The room as the network, the console and the clock drive it: `ports.Door`."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from gofish_plugin.api.events import Mirrored, Started
from gofish_plugin.api.props import Label
from gofish_plugin.api.text import Argument, Phrase, Span
from gofish_plugin.host import intents, messages
from gofish_plugin.host.ports import SHARED, Client, Identity, Journal, Row
from gofish_plugin.host.world import garden
from gofish_plugin.host.world.budgets import SETTINGS
from gofish_plugin.host.world.doorman import Doorman
from gofish_plugin.host.world.engine import Engine, attempt
from gofish_plugin.host.world.inventory import OFF_HAND, hand_of, slot_of
from gofish_plugin.host.world.operators import Operators
from gofish_plugin.host.world.parts import Parts
from gofish_plugin.host.world.player import Player

TICK_SECONDS = 0.05
_SAVE_PLACES_TICKS = 600
_CLICKS = (intents.UseEntity, intents.Attack, intents.UseBlock, intents.WindowClick, intents.RunCommand)


class Console:
    name = "Server"

    def __init__(self, engine: Engine, write: Callable[[str], None]) -> None:
        self._engine = engine
        self._write = write

    def tell(self, words: Argument, colour: str = "") -> None:
        line = "".join(map(self._plain, self._engine.languages.default.text(words)))
        self._engine.outbox.call(partial(self._write, line))

    @staticmethod
    def _plain(span: Span) -> str:
        return span.text.rpartition(".")[2] if span.translate else span.text


class Room:
    def __init__(
        self, engine: Engine, parts: Parts, write: Callable[[str], None], stop: Callable[[], None]
    ) -> None:
        self.engine = engine
        self.parts = parts
        self._console = Console(engine, write)
        self._doorman = doorman = Doorman(engine, parts)
        self._ticks = 0
        self._touching_up = False
        self.after_reading: Callable[[Callable[[], None]], object] = lambda action: action()
        self.observe_click: Callable[[float], None] | None = None
        Operators(
            engine,
            parts.commands,
            parts.accounts,
            parts.access,
            parts.inventory,
            parts.terrain,
            parts.seating,
            lambda player, reason: doorman.kick(player.client, reason),
            stop,
        )
        self._handlers: dict[type, Callable[[Player, Any], None]] = {
            intents.Preferences: self._on_preferences,
            intents.Latency: parts.roster.on_latency,
            intents.Pong: parts.receipts.on_pong,
            intents.ConfirmTeleport: parts.walking.on_confirm,
            intents.Move: self._on_move,
            intents.Aim: self._on_aim,
            intents.TickEnd: lambda player, _: parts.pointing.on_look(player),
            intents.Keys: parts.seating.on_keys,
            intents.SwingArm: lambda player, _: parts.avatars.swing(player),
            intents.Dig: parts.builder.on_dig,
            intents.UseBlock: parts.builder.on_use,
            intents.UseItem: lambda player, use: player.send(messages.AckBlocks(use.sequence)),
            intents.UseEntity: parts.pointing.on_use,
            intents.Attack: parts.pointing.on_attack,
            intents.DropHeld: self._on_drop,
            intents.SwapHands: self._on_swap,
            intents.SelectSlot: self._on_select,
            intents.WindowClick: parts.windows.on_click,
            intents.WindowClosed: parts.windows.on_closed,
            intents.FillRecipe: parts.windows.on_fill,
            intents.Say: parts.chat.on_say,
            intents.RunCommand: parts.chat.on_command,
            intents.Complete: parts.commands.on_complete,
        }

    def start(self, journal: Journal) -> None:
        """Call once the plugin has registered. Raises OwnerError if the settings do not suit the save."""
        engine = self.engine
        engine.journal = journal
        rows = engine.journal.start(self._mirror)
        changes = engine.state.load(rows)
        for check in self.parts.start_checks:
            check()
        engine.show(changes)
        engine.run(partial(self._open, new_world=all(row.holder == SHARED for row in rows)))
        engine.flush()

    def close(self, saved: Callable[[], None]) -> None:
        """Send everyone away, and call `saved` once all is on disk and they have been told."""
        self._doorman.close()
        self.engine.outbox.call(saved)
        self.flush()

    def abort(self) -> None:
        """Nothing more can be saved: tell everyone so, and show them nothing else."""
        self._doorman.abort()

    def tick(self) -> None:
        engine, parts = self.engine, self.parts
        self._ticks += 1
        for action in engine.timers.due(engine.clock()):
            attempt(action)
        attempt(parts.avatars.relay_gestures)
        attempt(parts.screens.hover)
        attempt(parts.avatars.relay_moves if self._ticks % 2 else parts.screens.animate)
        if self._ticks % 4 == 0:
            attempt(parts.avatars.relay_glances)
            attempt(parts.drops.collect)
        if self._ticks % 20 == 0:
            attempt(parts.drops.settle)
        if self._ticks % _SAVE_PLACES_TICKS == 0:
            engine.run(partial(parts.seating.remember_places, *engine.players.values()))
        if not self._touching_up:
            self._touch_up()
        engine.flush()

    def _touch_up(self) -> None:
        """In small helpings, with commits and reads in between, so that no click waits for an animation."""
        self._touching_up = self.parts.screens.touch_up()
        if self._touching_up:
            self.engine.outbox.call(partial(self.after_reading, self._touch_up))
        self.flush()

    def console(self, line: str) -> None:
        if line := line.strip().removeprefix("/"):
            self.engine.run(partial(self.parts.chat.run_command, line), self._console)
            self.flush()

    def census(self) -> tuple[int, list[str]]:
        players = self.engine.players.values()
        public = () if self.parts.access.whitelist_is_on else players
        return len(players), [player.name for player in public if player.preferences.in_server_list]

    def refusal(self, identity: Identity) -> Phrase | None:
        if refusal := self._doorman.refusal(identity):
            self.engine.observe_refusal(refusal.key)
        return refusal

    def prepare(self, client: Client, ready: Callable[[], None]) -> None:
        self._doorman.prepare(client, ready)

    def enter(self, client: Client) -> None:
        self._doorman.enter(client)

    def leave(self, client: Client) -> None:
        self._doorman.leave(client)

    def handle(self, client: Client, intent: intents.Intent) -> None:
        if player := self._doorman.players.get(client):
            if self.observe_click and isinstance(intent, _CLICKS):
                self.engine.outbox.call(partial(self._time_click, self.observe_click, self.engine.clock()))
            self._handlers[type(intent)](player, intent)

    def flush(self) -> None:
        self.engine.flush()

    def _time_click(self, observe: Callable[[float], None], began: float) -> None:
        observe(self.engine.clock() - began)

    def _open(self, new_world: bool) -> None:
        self.parts.accounts.remember_mode()
        if new_world:
            for pos, block in garden.garden().items():
                self.parts.terrain.set_block(pos, block)
        self.parts.tx.show("barrel", Label(garden.BARREL.offset(y=1), "barrel.label"))
        self.engine.publish(Started(new_world))

    def _mirror(self, rows: Sequence[Row]) -> None:
        changes = self.engine.state.load(rows)
        self.engine.show(changes)
        for change in changes:
            self.engine.run(partial(self.engine.publish, Mirrored(change.shelf, change.key)))
        self.flush()

    def _on_move(self, player: Player, move: intents.Move) -> None:
        self.parts.walking.on_move(player, move)
        if player.seat_y is None and self.parts.screens.is_in_the_way(player):
            self.engine.run(partial(self.parts.seating.step_down, player), player)
        if move.yaw is not None:
            self.parts.pointing.on_look(player)

    def _on_aim(self, player: Player, aim: intents.Aim) -> None:
        self.parts.walking.on_aim(player, aim)
        self.parts.pointing.on_look(player)

    def _on_select(self, player: Player, select: intents.SelectSlot) -> None:
        player.hotbar_slot = select.slot
        self.parts.avatars.touch(player)

    def _on_drop(self, player: Player, drop: intents.DropHeld) -> None:
        def throw() -> None:
            if stack := self.parts.inventory.take(hand_of(player), 64 if drop.whole_stack else 1):
                self.parts.drops.drop(player, stack)

        self.engine.act(throw, player)
        self.parts.windows.resend(player)

    def _on_swap(self, player: Player, _: intents.SwapHands) -> None:
        self.engine.act(
            partial(self.parts.inventory.swap, hand_of(player), slot_of(player.id, OFF_HAND)), player
        )

    def _on_preferences(self, player: Player, preferences: intents.Preferences) -> None:
        player.preferences = preferences
        self.parts.avatars.touch(player)
        player.send(self.parts.avatars.of[player].appearance)
        if (SETTINGS, player) not in self.engine.timers:
            self._apply_preferences(player)

    def _apply_preferences(self, player: Player) -> None:
        """Those that are costly to follow. Past their budget, the latest are applied a moment later."""
        engine, parts = self.engine, self.parts
        if engine.players.get(player.id) is not player:
            return
        if not engine.budgets.affords(player.id, SETTINGS):
            engine.timers.set(
                (SETTINGS, player), engine.clock() + 1, partial(self._apply_preferences, player)
            )
            return
        parts.roster.update(player)
        parts.terrain.follow_view_distance(player)
        language = engine.languages.pick(player.preferences.locale)
        if language is not player.language:
            player.language = language
            parts.windows.send_book(player)
            parts.windows.touch(player)
            parts.props.retranslate(player)
            parts.screens.repaint_for(player)
