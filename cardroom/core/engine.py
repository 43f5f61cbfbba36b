"""Runs each action as one transaction: all of it is saved and shown, or none of it."""

import logging
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import partial
from itertools import count
from operator import call
from random import Random
from typing import Any, Protocol

from cardroom.api import Argument, Budget, Collection, OwnerError, Phrase, Refusal, Scope, Settings
from cardroom.api.server import E
from cardroom.api.storage import K, V
from cardroom.api.text import Languages
from cardroom.core.budgets import CLICKS, WARNINGS, Budgets
from cardroom.core.hooks import Hooks
from cardroom.core.outbox import Outbox
from cardroom.core.player import Player
from cardroom.core.rows import STOCK_PREFIX, Entry, Journal, Row
from cardroom.core.state import AnyCollection, Change, State, key_text
from cardroom.core.timers import Action, Timers

log = logging.getLogger(__name__)

LEASE_RETRY_SECONDS = 0.25


class Actor(Protocol):
    """A player or the console."""

    name: str

    def tell(self, words: Argument, colour: str = "") -> None: ...


class _NotLeased(Exception):
    def __init__(self, lease: str) -> None:
        self.lease = lease


def attempt(step: Callable[..., object], *arguments: object) -> None:
    """Run work that is outside a transaction, and log its failure, so that other work goes on."""
    try:
        step(*arguments)
    except Exception:
        log.exception("Internal error outside a transaction")


def _if_hand_is_unchanged(action: Action, actor: Actor | None) -> Action:
    """Repeat a click that waited for a lease, unless the player now holds another item."""
    if not isinstance(actor, Player):
        return action
    slot = actor.hotbar_slot
    return lambda: actor.hotbar_slot == slot and action()


class Engine:
    journal: Journal  # from when the room starts

    def __init__(
        self,
        settings: Settings,
        languages: Languages,
        clock: Callable[[], float],
        calendar: Callable[[], float],
        random: Random,
    ) -> None:
        self.settings = settings
        self.languages = languages
        self.observe_refusal: Callable[[str], None] = lambda reason: None
        self.clock = clock  # for durations: nobody can set it
        self.calendar = calendar  # the wall clock, for dates
        self.budgets = Budgets(settings.chat, clock)
        self.random = random
        self.state = State(settings.room)
        self.outbox = Outbox(attempt)
        self.timers = Timers()
        self.players: dict[str, Player] = {}
        self.entity_ids = count(1)
        self.actor: Actor | None = None
        self.now, self.date = clock(), calendar()  # they stand still during a transaction
        self.hooks = Hooks()
        self.starting = False  # while so, an action's OwnerError stops the start
        self.closing = False
        self.after_reading: Callable[[Action], object] = call  # runs it once sockets have had a turn
        self._listeners: defaultdict[type, list[Callable[[Any], bool | None]]] = defaultdict(list)
        self._observers: defaultdict[type, list[Callable[[Any], None]]] = defaultdict(list)
        self._watchers: defaultdict[AnyCollection, list[Callable[[Any, Any, Any], None]]] = defaultdict(list)
        self._steps: dict[Hashable, Action] = {}
        self._effects: list[Action] = []
        self._entries: list[Entry] = []
        self._bulk: Iterable[Row] = ()
        self._payer: Player | None = None
        self._lease = ""
        self._awaiting_lease: dict[str, list[tuple[Action, Actor | None]]] = {}

    def listen(self, event: type[E], handler: Callable[[E], bool | None]) -> None:
        self._listeners[event].append(handler)

    def observe(self, event: type[E], observer: Callable[[E], None]) -> None:
        """`observer` gets each such event once its transaction is saved. It must not block."""
        self._observers[event].append(observer)

    def publish(self, event: object) -> bool:
        """Call the event's listeners in order, until one returns True. Returns whether one did."""
        for observer in self._observers.get(type(event), ()):
            self.after(self.outbox.call, partial(observer, event))
        return any(handler(event) for handler in self._listeners[type(event)])

    def watch(self, collection: Collection[K, V], watcher: Callable[[K, V | None, V | None], None]) -> None:
        """`watcher` shows players each change, given its key, old value and new value."""
        self._watchers[collection].append(watcher)

    def at_end(self, key: Hashable, step: Action) -> None:
        self._steps.setdefault(key, step)

    def emit(self, event: Hashable) -> None:
        self.at_end(event, partial(self.publish, event))

    def after(self, effect: Callable[..., object], *arguments: object) -> None:
        """Do this if the transaction goes through."""
        self._effects.append(partial(effect, *arguments))

    def declare(self, item: str, amount: int, reason: str) -> None:
        self._entries.append(Entry(self.date, self.actor.name if self.actor else "", reason, item, amount))

    def save_too(self, bulk: Iterable[Row]) -> None:
        """Commit these rows, which are not records, together with the transaction's changes."""
        self._bulk = bulk

    def log(self, line: str) -> None:
        self.after(self.outbox.call, partial(log.info, "%s", line))

    def reply(self, words: Argument, colour: str = "") -> None:
        if self.actor:
            self.after(self.actor.tell, words, colour)

    @property
    def player(self) -> Player:
        if not isinstance(self.actor, Player):
            raise Refusal("command.players_only")
        return self.actor

    def affords(self, budget: Budget) -> bool:
        return self._payer is None or self.budgets.affords(self._payer.id, budget)

    def spend(self, budget: Budget) -> None:
        if not self.affords(budget):
            raise Refusal("limit.too_fast")

    def act(self, action: Action, player: Player, budget: Budget = CLICKS) -> None:
        """Run what a player has chosen to do, and charge it to their budgets."""
        if not self.budgets.affords(player.id, budget):
            self.observe_refusal("limit.too_fast")
            if self.budgets.affords(player.id, WARNINGS):
                player.tell(Phrase("limit.too_fast"), "red")
            return
        self._payer = player
        try:
            self.run(action, player)
        finally:
            self._payer = None

    def run(self, action: Action, actor: Actor | None = None) -> bool:
        """Run one transaction; False if it was undone. One that lacked a lease is run again later."""
        if isinstance(actor, Player) and self.players.get(actor.id) is not actor:
            return False  # they left while this waited for the database
        self.state.begin()
        self.actor, self.now, self.date = actor, self.clock(), self.calendar()
        self._steps, self._effects, self._entries, self._bulk = {}, [], [], ()
        try:
            action()
            while self._steps:
                self._steps.pop(next(iter(self._steps)))()
            changes = self.state.changes()
            rows = self._check(changes)
        except Exception as error:
            self.state.roll_back()
            self._discard(error, action, actor)
            return False
        self.state.commit()
        effects = self._effects
        if rows or self._entries or self._bulk:
            self.outbox.begin_commit()
            self.journal.commit(rows, self._entries, self.outbox.end_commit, self._bulk)
        self.show(changes)
        for effect in effects:
            attempt(effect)
        return True

    def run_or_stop(self, action: Action, failure: str) -> None:
        """Run a transaction while nobody is playing. Raises OwnerError: its own, or with `failure`."""
        self.starting = True
        if not self.run(action):
            raise OwnerError(f"{failure} The log has the error.")
        self.starting = False

    def show(self, changes: Sequence[Change]) -> None:
        for collection, key, old, new in changes:
            for watcher in self._watchers.get(collection, ()):
                attempt(watcher, key, old, new)

    def flush(self) -> None:
        for action in self.hooks.before_flush:
            action()
        self.outbox.flush()

    def _check(self, changes: list[Change]) -> list[Row]:
        surplus: Counter[str] = Counter()
        for entry in self._entries:
            surplus[entry.item] -= entry.amount
        for collection, key, old, new in changes:
            if collection.kind.startswith(STOCK_PREFIX):
                for slots, sign in ((old, -1), (new, 1)):
                    for stack in filter(None, slots or ()):
                        surplus[stack.item] += sign * stack.amount
            needs_lease = collection.scope is Scope.LEASED and old is not None
            if needs_lease and self._lease != (lease := f"{self.state.kind_of(collection)}/{key_text(key)}"):
                raise _NotLeased(lease)
            if collection.scope is Scope.PLAYER and key not in self.players:
                raise RuntimeError(f"{collection.kind} was written for a player who is not here")
        if any(surplus.values()):
            raise RuntimeError(f"items would not be conserved: {dict(surplus)}")
        return [self.state.row(change) for change in changes if change.collection.scope is not Scope.MEMORY]

    def _discard(self, error: Exception, action: Action, actor: Actor | None) -> None:
        if isinstance(error, _NotLeased) and not self._lease:
            waiting = self._awaiting_lease.setdefault(error.lease, [])
            waiting.append((_if_hand_is_unchanged(action, actor), actor))
            if len(waiting) == 1:
                self._claim(error.lease)
        elif isinstance(error, OwnerError) and self.starting:
            raise error
        elif isinstance(error, Refusal) and actor:
            self.observe_refusal(error.phrase.key)
            attempt(actor.tell, error.phrase, "red")
        else:
            log.error("An action failed and was undone", exc_info=error)
            if actor:
                actor.tell(Phrase("server.fault"), "red")

    def _claim(self, lease: str) -> None:
        """Take the lease, run again what needed it, and give it back."""

        def answered(rows: Sequence[Row] | None) -> None:
            if rows is None:
                self.timers.set(lease, self.clock() + LEASE_RETRY_SECONDS, partial(self._claim, lease))
                return
            self._lease = lease
            try:
                for action, actor in self._awaiting_lease.pop(lease):
                    self.run(action, actor)
            finally:
                self._lease = ""
                self.journal.release(lease)
            self.flush()

        self.journal.claim(lease, answered)
