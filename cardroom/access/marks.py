"""Operators, bans, the whitelist and permissions: marks that are set on players.

A mark is set on a person's id. For a name that has never joined, it waits on the name until they do.
"""

from typing import Literal, NamedTuple

from cardroom.access.accounts import Accounts, as_uuid
from cardroom.api import Collection, Phrase, Scope
from cardroom.config.manifest import PermissionSpec
from cardroom.core.engine import Engine
from cardroom.core.player import Player
from cardroom.protocol.ports import Identity

OPERATOR = "op"
BANNED = "ban"
WHITELISTED = "whitelist"
EVERYONE = "*"  # marked WHITELISTED while the whitelist is on
GRANTED, DENIED = "granted", "denied"


class Mark(NamedTuple):
    name: str
    note: str = ""  # a ban's reason, or GRANTED or DENIED for a permission


MARKS = Collection[tuple[str, str], Mark]("marks", Scope.SHARED, tuple[str, str], Mark, lambda key, _: key)


def waiting_on(name: str) -> str:
    return f"name:{name.lower()}"


class Access:
    def __init__(self, engine: Engine, accounts: Accounts) -> None:
        self._accounts = accounts
        self._state = engine.state
        self.permissions: dict[str, PermissionSpec] = {}
        engine.state.keep(MARKS)

    def declare(self, permission: str, default: bool | Literal["op"]) -> None:
        self.permissions[permission] = PermissionSpec(default=default)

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
        if spelling := self._accounts.other_spelling(identity):
            return Phrase("kick.name_case", player=spelling)
        if self.whitelist_is_on and not (self._mark_on(identity, WHITELISTED) or self.is_operator(identity)):
            return Phrase("kick.not_whitelisted")
        return None

    @property
    def whitelist_is_on(self) -> bool:
        return self._state.get(MARKS, (EVERYONE, WHITELISTED)) is not None

    def is_operator(self, identity: Identity) -> bool:
        return self._mark_on(identity, OPERATOR) is not None

    def marked(self, kind: str) -> list[str]:
        marks = self._state.records(MARKS)
        return sorted({marks[key].name for key in self._state.find(MARKS, kind)} - {EVERYONE})

    def permission_marks(self) -> list[tuple[Mark, str]]:
        marks = self._state.records(MARKS)
        return sorted((mark, kind) for (_, kind), mark in marks.items() if kind in self.permissions)

    def mark(self, word: str, kind: str, note: str = "") -> None:
        """Set or clear a mark. `word` is a name, a UUID or EVERYONE."""
        holder = self._holder(word)
        self._state.put(MARKS, (waiting_on(word), kind), None)
        self._state.put(MARKS, (holder, kind), Mark(self._accounts.name_of(holder) or word, note))

    def unmark(self, word: str, kind: str) -> bool:
        marks, holders = self._state.records(MARKS), (self._holder(word), waiting_on(word))
        of_kind = self._state.find(MARKS, kind)
        keys = [key for key in of_kind if key[0] in holders]
        # A list may still show someone under a name that they lost before format 2.
        keys = keys or [key for key in of_kind if marks[key].name.lower() == word.lower()]
        for key in keys:
            self._state.put(MARKS, key, None)
        return bool(keys)

    def notice(self, identity: Identity) -> None:
        """Record a refused player's new name, and move a ban that was set on that name to their id."""
        player_id = self._accounts.id_for(identity)
        of_interest = self._accounts.name_of(player_id) or self._marks_for(identity, player_id)
        if of_interest and not self._accounts.other_spelling(identity):
            self.recognise(identity, player_id)

    def recognise(self, identity: Identity, player_id: str) -> None:
        """Record a player's name, and move the marks that were set on that name to their id."""
        marks = self._state.records(MARKS)
        former = self._accounts.id_of(identity.name)
        for key in self._state.find(MARKS, former) if former not in (None, player_id) else ():
            self._state.put(MARKS, key, marks[key]._replace(name=key[0]))  # now only a UUID finds them
        self._accounts.recognise(identity, player_id)
        for key in self._marks_for(identity, player_id):
            note = marks[key].note
            self._state.put(MARKS, key, None)
            self._state.put(MARKS, (player_id, key[1]), Mark(identity.name, note))

    def _holder(self, word: str) -> str:
        return word if word == EVERYONE else self._accounts.id_of(word) or as_uuid(word) or waiting_on(word)

    def _marks_for(self, identity: Identity, player_id: str) -> list[tuple[str, str]]:
        holders = dict.fromkeys((player_id, identity.uuid, waiting_on(identity.name)))
        return [key for holder in holders for key in self._state.find(MARKS, holder)]

    def _mark_on(self, identity: Identity, kind: str) -> Mark | None:
        keys = self._marks_for(identity, self._accounts.id_for(identity))
        return next((self._state.records(MARKS)[key] for key in keys if key[1] == kind), None)
