"""What people say, and who hears it."""

from functools import partial

from cardroom.access.marks import Access
from cardroom.api import Phrase, Refusal
from cardroom.commands.dispatch import Commands
from cardroom.commands.typed_text import check_typed
from cardroom.core.budgets import ANNOUNCEMENTS
from cardroom.core.engine import Engine
from cardroom.core.player import tell
from cardroom.protocol import intents


class Chat:
    def __init__(self, engine: Engine, access: Access, commands: Commands) -> None:
        self._engine = engine
        self._access = access
        access.declare("server.chat", True)
        engine.hooks.intent(intents.Say, lambda player, say: engine.act(partial(self._say, say.text), player))
        commands.add("say <message...>", self._announce, "server.say")

    def _say(self, text: str) -> None:
        engine, player = self._engine, self._engine.player
        check_typed(text)
        if not self._access.can(player, "server.chat"):
            raise Refusal("chat.muted")
        if not engine.affords(engine.budgets.chat):
            raise Refusal("chat.too_fast")
        if text.strip():
            engine.log(f"<{player.name}> {text}")
            self._relay(Phrase("chat.line", player=player.name, text=text))

    def _announce(self, text: str) -> None:
        self._engine.spend(ANNOUNCEMENTS)
        self._relay(
            Phrase("chat.say", player=self._engine.actor.name if self._engine.actor else "", text=text)
        )

    def _relay(self, line: Phrase) -> None:
        """Send a line to those who want chat. It is a system line, which a client cannot hide itself."""
        listeners = [player for player in self._engine.players.values() if player.preferences.chat == "shown"]
        self._engine.after(tell, listeners, line)
