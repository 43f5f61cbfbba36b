"""Players coming and going. Their items belong to this room from `prepare` until `leave`."""

import logging
from collections.abc import Callable, Sequence
from functools import partial

from cardroom.access.accounts import Accounts
from cardroom.access.marks import EVERYONE, MARKS, Access, Mark, waiting_on
from cardroom.api import Argument, Collection, Joined, Left, OwnerError, Phrase, RightsChanged, Scope
from cardroom.blocks.daytime import Daytime
from cardroom.blocks.terrain import Terrain
from cardroom.commands.dispatch import Commands
from cardroom.core.budgets import FULL_AFTER_SECONDS, JOINS
from cardroom.core.engine import LEASE_RETRY_SECONDS, Engine, attempt
from cardroom.core.player import Player
from cardroom.core.rows import Row
from cardroom.core.state import player_lease
from cardroom.protocol import messages
from cardroom.protocol.ports import Client, Identity

log = logging.getLogger(__name__)

FIRST_JOINS = Collection[str, float]("kits", Scope.PLAYER, str, float)  # dates; a first join brings the kit

_LEASE_PATIENCE = 15  # seconds: longer than a dead room keeps its leases


class Sessions:
    def __init__(
        self,
        engine: Engine,
        accounts: Accounts,
        access: Access,
        commands: Commands,
        terrain: Terrain,
        daytime: Daytime,
    ) -> None:
        self._terrain = terrain
        self._daytime = daytime
        self._engine = engine
        self._accounts = accounts
        self._access = access
        self._commands = commands
        self._clients: dict[str, Client] = {}  # each player's one connection, by their id
        self._ids: dict[Client, str] = {}
        self.players: dict[Client, Player] = {}
        engine.state.keep(FIRST_JOINS)
        engine.watch(MARKS, self._apply_mark)

    def refusal(self, identity: Identity) -> Phrase | None:
        access = self._access
        if self._engine.closing:
            return Phrase("kick.stopping")
        if refusal := access.refusal(identity):
            self._engine.run(partial(access.notice, identity))
            return refusal
        if self._accounts.id_for(identity) in self._clients:
            return None
        if any(other.identity.name.lower() == identity.name.lower() for other in self._clients.values()):
            return Phrase("kick.name_in_use")
        full = len(self._clients) >= self._engine.settings.max_players
        return Phrase("kick.full") if full and not access.is_operator(identity) else None

    def prepare(self, client: Client, ready: Callable[[], None]) -> None:
        player_id = self._accounts.id_for(client.identity)
        if refusal := self.refusal(client.identity):  # others may have come in since the login
            self._turn_away(client, refusal)
        else:
            if older := self._clients.get(player_id):
                self.kick(older, Phrase("kick.replaced"))
            self._clients[player_id], self._ids[client] = client, player_id
            self._engine.timers.cancel((JOINS, player_id))
            self._wait_for_turn(client, ready)
        self._engine.flush()

    def enter(self, client: Client) -> None:
        engine, settings = self._engine, self._engine.settings
        if not self._is_current(client):
            return
        if refusal := self._access.refusal(client.identity):
            self._turn_away(client, refusal)
            return
        language = engine.languages.pick(client.preferences.locale)
        player = Player(client, self._ids[client], next(engine.entity_ids), engine.outbox, language)
        world, verified = settings.world, settings.verifies_accounts
        player.send(
            messages.Join(
                player.entity,
                settings.max_players,
                world.view_distance,
                verified,
                self._terrain.layout.spawn,
                self._terrain.radius,
                self._daytime.ticks,
            )
        )
        engine.players[player.id] = self.players[client] = player
        log.info("%s joined the game (UUID %s, from %s)", player.name, player.uuid, client.address)
        for hook in engine.hooks.joined:
            hook(player)
        engine.run(partial(self._access.recognise, client.identity, player.id))
        engine.run(partial(self._welcome, player), player)

    def leave(self, client: Client) -> None:
        if not self._is_current(client):
            return
        engine, player_id = self._engine, self._ids[client]
        if player := self.players.get(client):
            engine.run(partial(engine.publish, Left(player)), player)
            for hook in reversed(engine.hooks.left):
                attempt(hook, player)
            del engine.players[player_id], self.players[client]
            log.info("%s left the game", player.name)
        del self._clients[player_id], self._ids[client]
        engine.state.unload(player_id)
        engine.journal.release(player_lease(player_id))
        forget = partial(engine.budgets.forget, player_id)
        engine.timers.set((JOINS, player_id), engine.clock() + FULL_AFTER_SECONDS, forget)

    def kick(self, client: Client, reason: Argument) -> None:
        self._engine.outbox.letters[client].append(self._farewell(client, reason))
        self.leave(client)

    def close(self) -> None:
        self._engine.closing = True
        for client in list(self._clients.values()):
            self.kick(client, Phrase("kick.stopping"))

    def abort(self) -> None:
        """Nothing more can be saved: tell everyone so, and show them nothing else."""
        self._engine.closing = True
        for client in self._clients.values():  # past the outbox, which will never open again
            client.deliver([self._farewell(client, Phrase("kick.cannot_save"))])

    def _turn_away(self, client: Client, refusal: Phrase) -> None:
        self._engine.observe_refusal(refusal.key)
        self.kick(client, refusal)

    def _farewell(self, client: Client, reason: Argument) -> messages.Kick:
        return messages.Kick(self._engine.languages.pick(client.preferences.locale).text(reason))

    def _is_current(self, client: Client) -> bool:
        return client in self._ids

    def _wait_for_turn(self, client: Client, ready: Callable[[], None]) -> None:
        """Delay the join of someone who keeps rejoining. A refusal would let them retry at once."""
        engine = self._engine
        if not self._is_current(client):
            return
        if engine.budgets.affords(self._ids[client], JOINS):
            self._fetch(client, ready, engine.clock() + _LEASE_PATIENCE)
        else:
            retry = partial(self._wait_for_turn, client, ready)
            engine.timers.set(retry, engine.clock() + 1, retry)

    def _fetch(self, client: Client, ready: Callable[[], None], deadline: float) -> None:
        engine = self._engine

        def answered(rows: Sequence[Row] | None) -> None:
            if not self._is_current(client):
                return
            if rows is not None:
                self._admit(client, rows, ready)
            elif engine.clock() < deadline:
                retry = partial(self._fetch, client, ready, deadline)
                engine.timers.set(retry, engine.clock() + LEASE_RETRY_SECONDS, retry)
            else:
                self._turn_away(client, Phrase("kick.elsewhere"))
            engine.flush()

        if self._is_current(client):
            engine.journal.claim(player_lease(self._ids[client]), answered)

    def _admit(self, client: Client, rows: Sequence[Row], ready: Callable[[], None]) -> None:
        try:
            self._engine.state.load(rows)
        except OwnerError as error:
            log.error("%s cannot join. %s", client.identity.name, error)
            self.kick(client, Phrase("server.fault"))
        else:
            ready()

    def _welcome(self, player: Player) -> None:
        engine = self._engine
        first_time = engine.state.get(FIRST_JOINS, player.id) is None
        if first_time:
            engine.state.put(FIRST_JOINS, player.id, engine.date)
        engine.publish(Joined(player, first_time))

    def _apply_mark(self, key: tuple[str, str], old: Mark | None, new: Mark | None) -> None:
        """Show a change of rights at once. The rest waits a tick, so that its own action ends first."""
        who, _ = key
        for player in self._engine.players.values():
            if who in (player.id, waiting_on(player.name), EVERYONE):
                self._commands.send_tree(player)
                self._engine.timers.set(player, 0, partial(self._enforce, player))

    def _enforce(self, player: Player) -> None:
        if player.client in self.players and (ban := self._access.ban(player.client.identity)):
            self.kick(player.client, ban)
        else:
            self._engine.run(partial(self._engine.publish, RightsChanged(player)), player)
