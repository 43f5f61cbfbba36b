"""Who is who: each person's id, their latest name, and the logins that lead to them.

A person's id is the UUID of their first login, and all that they own is saved under it. The other login
mode gives the same person another UUID, so converting a save only lets each name's next login claim its id.
"""

from collections import Counter
from uuid import UUID, uuid3

from cardroom.api import Collection, OwnerError, Scope, Started
from cardroom.core.engine import Engine
from cardroom.protocol.ports import Identity

NAMES = Collection[str, str]("names", Scope.SHARED, str, str, lambda _, name: (name.lower(),))  # by id
# The id behind each UUID that is not itself that id.
LOGINS = Collection[str, str]("logins", Scope.SHARED, str, str, lambda _, player_id: (player_id,))
UNCLAIMED = Collection[str, str]("unclaimed", Scope.SHARED, str, str)  # ids, by name in lower case
LOGIN_MODE = Collection[str, str]("login_mode", Scope.SHARED, str, str)  # one record, under ""

_MODE_BY_UUID_VERSION = {3: "offline", 4: "online"}
HOW_TO_START = {"offline": "with --offline", "online": "without --offline, and with online_mode: true"}


def _made_from_name(uuid: str) -> bool:
    return UUID(uuid).version == 3


class Accounts:
    def __init__(self, engine: Engine) -> None:
        self._state = engine.state
        self._settings = engine.settings
        self._mode = "online" if engine.settings.verifies_accounts else "offline"
        engine.state.keep(NAMES, LOGINS, UNCLAIMED, LOGIN_MODE)
        engine.hooks.start_checks.append(self._check_mode)
        engine.listen(Started, lambda _: self._state.put(LOGIN_MODE, "", self._mode))

    def id_of(self, word: str) -> str | None:
        """Find a person's id from their present name or a UUID."""
        if uuid := as_uuid(word):
            return self._state.get(LOGINS, uuid) or (uuid if self.name_of(uuid) else None)
        return next(iter(self._state.find(NAMES, word.lower())), None)

    def name_of(self, player_id: str) -> str | None:
        return self._state.get(NAMES, player_id)

    def id_for(self, identity: Identity) -> str:
        """The id of the person who logs in with this UUID and name."""
        uuid, name, _ = identity
        by_name, unclaimed = _made_from_name(uuid), self._state.get(UNCLAIMED, name.lower())
        if unclaimed and (by_name or not self.id_of(uuid)):
            return unclaimed
        if by_name and self.name_of(uuid) not in (None, name):
            uuid = str(uuid3(UUID(uuid), name))  # the first owner of this name has since taken another
        return self._state.get(LOGINS, identity.uuid) or uuid

    def other_spelling(self, identity: Identity) -> str | None:
        """A known offline name that differs only in letter case. Commands could not tell the two apart."""
        known = self.id_of(identity.name)
        if known and _made_from_name(identity.uuid) and (self._mode == "offline" or _made_from_name(known)):
            return None if self.name_of(known) == identity.name else self.name_of(known)
        return None

    def recognise(self, identity: Identity, player_id: str) -> None:
        """Record that this name and this UUID belong to this person."""
        for previous in self._state.find(NAMES, identity.name.lower()):
            self._state.put(NAMES, previous, None)
        self._state.put(NAMES, player_id, identity.name)
        self._state.put(UNCLAIMED, identity.name.lower(), None)
        if identity.uuid != player_id:
            self._state.put(LOGINS, identity.uuid, player_id)

    def _check_mode(self) -> None:
        saved = self._saved_mode()
        if saved != self._mode:
            raise OwnerError(
                f"The players in this save have {saved} accounts, and would lose their items, bans and "
                f"rights in {self._mode} mode: start it {HOW_TO_START[saved]}, or convert it with "
                f"`gofish accounts {self._mode}`."
            )

    @property
    def remembered_mode(self) -> str | None:
        return self._state.get(LOGIN_MODE, "")

    def convert(self, mode: str) -> None:
        state = self._state
        for name in list(state.records(UNCLAIMED)):
            state.put(UNCLAIMED, name, None)
        for uuid in list(filter(_made_from_name, state.records(LOGINS))) if mode == "offline" else ():
            state.put(LOGINS, uuid, None)  # names may have changed hands since
        for player_id, name in state.records(NAMES).items():
            # Someone whose real account is known needs no claim, which a later owner of the name could use.
            if mode == "offline" or all(map(_made_from_name, [player_id, *state.find(LOGINS, player_id)])):
                state.put(UNCLAIMED, name.lower(), player_id)
        state.put(LOGIN_MODE, "", mode)

    def _saved_mode(self) -> str:
        people = self._state.records(NAMES)
        if people and self.remembered_mode:
            return self.remembered_mode
        if self._settings.proxy.mode != "none":
            return self._mode  # a proxy may forward UUIDs of either kind
        # Format 1 did not save the mode, so it is judged from the kind of most players' UUIDs.
        votes = Counter(_MODE_BY_UUID_VERSION.get(UUID(one).version or 0) for one in people)
        return max((self._mode, *HOW_TO_START), key=votes.__getitem__)


def as_uuid(word: str) -> str | None:
    try:
        return str(UUID(word))
    except ValueError:
        return None
