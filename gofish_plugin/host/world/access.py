"""Operators, bans, the whitelist and permissions: marks that are set on players.

A mark is set on a UUID. For a name that has never joined, it waits on the name until they do.
"""

from collections.abc import Mapping
from typing import NamedTuple
from uuid import UUID

from gofish_plugin.api.manifest import PermissionSpec
from gofish_plugin.api.storage import Scope, Shelf
from gofish_plugin.api.text import Phrase
from gofish_plugin.host.ports import Identity
from gofish_plugin.host.world.engine import Engine
from gofish_plugin.host.world.player import Player

OPERATOR = "op"
BANNED = "ban"
WHITELISTED = "whitelist"
EVERYONE = "*"  # marked WHITELISTED while the whitelist is on
GRANTED, DENIED = "granted", "denied"


class Mark(NamedTuple):
    name: str
    note: str = ""  # a ban's reason, or GRANTED or DENIED for a permission


MARKS = Shelf[tuple[str, str], Mark]("marks", Scope.SHARED, tuple[str, str], Mark, lambda key, _: key)
NAMES = Shelf[str, str]("names", Scope.SHARED, str, str, lambda _, name: (name.lower(),))  # by UUID


def waiting_on(name: str) -> str:
    return name if name == EVERYONE else f"name:{name.lower()}"


def _unchecked(player_id: str) -> bool:
    """Whether this UUID was made from a name alone."""
    return UUID(player_id).version == 3


class Access:
    def __init__(self, engine: Engine, permissions: Mapping[str, PermissionSpec]) -> None:
        self._engine = engine
        self._state = engine.state
        self.permissions = permissions
        engine.state.keep(MARKS, NAMES)

    def can(self, player: Player, permission: str) -> bool:
        """A player's own mark decides, then one on everyone (which spares operators), then the default."""
        spec = self.permissions.get(permission)
        if spec is None:
            return False
        operator = self._state.get(MARKS, (player.id, OPERATOR)) is not None
        mark = self._state.get(MARKS, (player.id, permission))
        if not mark and (general := self._state.get(MARKS, (EVERYONE, permission))):
            mark = None if operator and general.note == DENIED else general
        if mark:
            return mark.note == GRANTED
        return spec.default is True or (spec.default == "op" and operator)

    def ban(self, identity: Identity) -> Phrase | None:
        ban = self._mark_on(identity, BANNED)
        return ban and (Phrase("kick.banned_for", reason=ban.note) if ban.note else Phrase("kick.banned"))

    def refusal(self, identity: Identity) -> Phrase | None:
        if ban := self.ban(identity):
            return ban
        known = self.id_of(identity.name)
        if known and known != identity.uuid and _unchecked(known) and _unchecked(identity.uuid):
            # These would be two players, whom commands could not tell apart, as they ignore case.
            return Phrase("kick.name_case", player=self._state.records(NAMES)[known])
        closed = self._state.get(MARKS, (EVERYONE, WHITELISTED))
        if closed and not (self._mark_on(identity, WHITELISTED) or self.is_operator(identity)):
            return Phrase("kick.not_whitelisted")
        return None

    def is_operator(self, identity: Identity) -> bool:
        return self._mark_on(identity, OPERATOR) is not None

    def id_of(self, name: str) -> str | None:
        return next(iter(self._state.find(NAMES, name.lower())), None)

    def marked(self, kind: str) -> list[str]:
        marks = self._state.records(MARKS)
        return sorted({marks[key].name for key in self._state.find(MARKS, kind)} - {EVERYONE})

    def permission_marks(self) -> list[tuple[Mark, str]]:
        marks = self._state.records(MARKS)
        return sorted((mark, kind) for (_, kind), mark in marks.items() if kind in self.permissions)

    def mark(self, name: str, kind: str, note: str = "") -> None:
        known = self.id_of(name)
        holder = known if known and self._still_theirs(known) else waiting_on(name)
        self._state.put(MARKS, (holder, kind), Mark(self._state.records(NAMES).get(holder, name), note))

    def unmark(self, name: str, kind: str) -> bool:
        marks = self._state.records(MARKS)
        holders = self.id_of(name), waiting_on(name)
        keys = [
            key
            for key in self._state.find(MARKS, kind)
            if key[0] in holders or marks[key].name.lower() == name.lower()
        ]
        for key in keys:
            self._state.put(MARKS, key, None)
        return bool(keys)

    def recognise(self, player: Player) -> None:
        """Tie this name, and the marks that waited on it, to their UUID."""
        for previous in self._state.find(NAMES, player.name.lower()):
            self._state.put(NAMES, previous, None)
        self._state.put(NAMES, player.id, player.name)
        for key in self._state.find(MARKS, player.id) + self._state.find(MARKS, waiting_on(player.name)):
            note = self._state.records(MARKS)[key].note
            self._state.put(MARKS, key, None)
            self._state.put(MARKS, (player.id, key[1]), Mark(player.name, note))

    def _still_theirs(self, player_id: str) -> bool:
        """Turning the account check on or off gives every name another UUID."""
        checked = not _unchecked(player_id)
        return player_id in self._engine.players or checked == self._engine.settings.verifies_accounts

    def _mark_on(self, identity: Identity, kind: str) -> Mark | None:
        marks = self._state.records(MARKS)
        return marks.get((identity.uuid, kind)) or marks.get((waiting_on(identity.name), kind))
