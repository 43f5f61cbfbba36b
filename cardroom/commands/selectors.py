"""The players whom an argument names: by name, by UUID or by one of vanilla's selectors."""

from cardroom.access.accounts import Accounts, as_uuid
from cardroom.access.marks import EVERYONE
from cardroom.api import Refusal
from cardroom.core.engine import Engine
from cardroom.core.player import Player
from cardroom.protocol.ports import is_name

_SELECTORS = ("@a", "@e", "@n", "@p", "@r", "@s")


def one_person(word: str) -> str:
    """Check that a word is a valid name or a UUID. That person need never have joined."""
    if not (is_name(word) or as_uuid(word)) or word == EVERYONE or word in _SELECTORS:
        raise Refusal("command.bad_name", player=word)
    return word


class Selectors:
    def __init__(self, engine: Engine, accounts: Accounts) -> None:
        self._engine = engine
        self._accounts = accounts

    def online(self, word: str) -> list[Player]:
        if word in ("@s", "@p"):
            return [self._engine.player]
        wanted = self._accounts.id_of(word)
        players = [one for one in self._engine.players.values() if word == "@a" or one.id == wanted]
        if not players:
            raise Refusal("command.no_such_player", player=word)
        return players

    def known(self, word: str) -> dict[str, str]:
        """The names, by id, of the known players whom a word selects. They may be offline."""
        if word in _SELECTORS:
            return {player.id: player.name for player in self.online(word)}
        if player_id := self._accounts.id_of(word):
            return {player_id: word}
        raise Refusal("command.never_joined", player=word)
