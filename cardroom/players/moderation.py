"""The commands with which operators keep order."""

from collections.abc import Callable
from functools import partial

from cardroom.access.marks import BANNED, DENIED, EVERYONE, GRANTED, OPERATOR, WHITELISTED, Access
from cardroom.api import Argument, Phrase, Refusal
from cardroom.commands.dispatch import Commands
from cardroom.commands.selectors import Selectors, one_person
from cardroom.core.engine import Engine
from cardroom.players.sessions import Sessions


class Moderation:
    def __init__(
        self,
        engine: Engine,
        commands: Commands,
        selectors: Selectors,
        access: Access,
        sessions: Sessions,
        stop: Callable[[], None],
    ) -> None:
        self._engine = engine
        self._selectors = selectors
        self._access = access
        self._sessions = sessions
        commands.add("op <player>", partial(self.mark, OPERATOR), "server.op")
        commands.add("deop <player>", partial(self.unmark, OPERATOR), "server.op")
        commands.add("oplist", partial(self.list_marked, OPERATOR), "server.op")
        commands.add("kick <player> [reason...]", self.kick, "server.kick")
        commands.add("ban <player> [reason...]", partial(self.mark, BANNED), "server.ban")
        commands.add("pardon <banned>", partial(self.unmark, BANNED), "server.ban", alias="unban")
        commands.add("banlist", partial(self.list_marked, BANNED), "server.ban")
        commands.add("whitelist on", partial(self.switch_whitelist, True), "server.whitelist")
        commands.add("whitelist off", partial(self.switch_whitelist, False), "server.whitelist")
        commands.add("whitelist add <player>", partial(self.mark, WHITELISTED), "server.whitelist")
        commands.add("whitelist remove <player>", partial(self.unmark, WHITELISTED), "server.whitelist")
        commands.add("whitelist list", partial(self.list_marked, WHITELISTED), "server.whitelist")
        for word, verdict in ("grant", GRANTED), ("deny", DENIED), ("reset", "reset"):
            commands.add(
                f"permission {word} <player> <permission>", partial(self.permit, verdict), "server.op"
            )
        commands.add("permission list", self.list_permissions, "server.op")
        commands.add("stop", lambda: engine.after(engine.outbox.call, stop), "server.stop")
        commands.suggest("banned", lambda _: access.marked(BANNED))
        commands.suggest("permission", lambda _: access.permissions)

    def kick(self, name: str, reason: str = "") -> None:
        for player in self._selectors.online(name):
            words = Phrase("kick.kicked_for", reason=reason) if reason else Phrase("kick.kicked")
            self._engine.reply(Phrase("command.kicked", player=player.name))
            self._engine.after(self._sessions.kick, player.client, words)

    def mark(self, kind: str, name: str, note: str = "") -> None:
        self._access.mark(one_person(name), kind, note)
        self._engine.reply(Phrase(f"command.{kind}.added", player=name))

    def unmark(self, kind: str, name: str) -> None:
        if not self._access.unmark(one_person(name), kind):
            raise Refusal(f"command.{kind}.absent", player=name)
        self._engine.reply(Phrase(f"command.{kind}.removed", player=name))

    def list_marked(self, kind: str) -> None:
        names: list[Argument] = [*self._access.marked(kind)]
        self._engine.reply(Phrase(f"command.{kind}.list", count=len(names), players=names))

    def switch_whitelist(self, on: bool) -> None:
        (self._access.mark if on else self._access.unmark)(EVERYONE, WHITELISTED)
        self._engine.reply(Phrase("command.whitelist.is_on" if on else "command.whitelist.is_off"))

    def permit(self, verdict: str, name: str, permission: str) -> None:
        permission = permission.lower()
        if permission not in self._access.permissions:
            raise Refusal("command.no_such_permission", permission=permission)
        who = EVERYONE if name in (EVERYONE, "@a") else one_person(name)
        if verdict == "reset":
            self._access.unmark(who, permission)
        else:
            self._access.mark(who, permission, verdict)
        self._engine.reply(Phrase(f"command.permission.{verdict}", player=who, permission=permission))

    def list_permissions(self) -> None:
        marks = self._access.permission_marks()
        for mark, permission in marks:
            self._engine.reply(
                Phrase(f"command.permission.{mark.note}", player=mark.name, permission=permission)
            )
        if not marks:
            self._engine.reply(Phrase("command.permission.none"))
