"""Chat lines and typed commands: what may be typed, how often, and who hears it."""

import re
from collections.abc import Iterable
from functools import partial

from gofish_plugin.api.text import Argument, Language, Phrase, Refusal
from gofish_plugin.host import intents
from gofish_plugin.host.messages import ChatLine, Shared
from gofish_plugin.host.world.access import Access
from gofish_plugin.host.world.budgets import COMMANDS
from gofish_plugin.host.world.commands import Commands
from gofish_plugin.host.world.engine import Engine
from gofish_plugin.host.world.player import Player

# The section sign starts formatting on a client; the rest would break, reorder or corrupt a line.
_NOT_TEXT = re.compile("[\x00-\x1f\x7f-\x9f\xa7\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_LONGEST_LINE = 256


def tell(players: Iterable[Player], words: Argument, colour: str = "") -> None:
    lines: dict[Language, Shared] = {}
    for player in players:
        if player.preferences.chat == "hidden":
            continue
        if player.language not in lines:
            lines[player.language] = Shared([ChatLine(player.language.text(words, colour))])
        player.send(lines[player.language])


def talk(players: Iterable[Player], words: Argument) -> None:
    """A person's own words. They travel as the server's, so a client cannot hold them back itself."""
    tell((player for player in players if player.preferences.chat == "shown"), words)


def _check(line: str) -> None:
    if len(line) > _LONGEST_LINE:
        raise Refusal("chat.too_long", count=_LONGEST_LINE)
    if _NOT_TEXT.search(line):
        raise Refusal("chat.not_text")


class Chat:
    def __init__(self, engine: Engine, access: Access, commands: Commands) -> None:
        self._engine = engine
        self._access = access
        self._commands = commands

    def on_say(self, player: Player, say: intents.Say) -> None:
        self._engine.act(partial(self._say, player, say.text), player)

    def on_command(self, player: Player, command: intents.RunCommand) -> None:
        self._engine.act(partial(self.run_command, command.line), player, COMMANDS)

    def run_command(self, line: str) -> None:
        _check(line)
        self._commands.run(line)

    def _say(self, player: Player, text: str) -> None:
        _check(text)
        if not self._access.can(player, "server.chat"):
            raise Refusal("chat.muted")
        if not self._engine.affords(self._engine.budgets.chat):
            raise Refusal("chat.too_fast")
        if text.strip():
            self._engine.log(f"<{player.name}> {text}")
            line = Phrase("chat.line", player=player.name, text=text)
            self._engine.after(talk, self._engine.players.values(), line)
