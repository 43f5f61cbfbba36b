"""The commands that vanilla has, and a few of the host's own. `commands.yml` declares them."""

import math
from collections.abc import Callable
from functools import partial

from gofish_plugin.api.items import Stack
from gofish_plugin.api.text import Argument, Phrase, Refusal
from gofish_plugin.host import messages
from gofish_plugin.host.ports import is_name
from gofish_plugin.host.world.access import (
    BANNED,
    DENIED,
    EVERYONE,
    GRANTED,
    OPERATOR,
    WHITELISTED,
    Access,
)
from gofish_plugin.host.world.accounts import Accounts, as_uuid
from gofish_plugin.host.world.budgets import ANNOUNCEMENTS, TRAVEL
from gofish_plugin.host.world.chat import talk
from gofish_plugin.host.world.commands import Commands
from gofish_plugin.host.world.engine import Engine
from gofish_plugin.host.world.garden import SPAWN
from gofish_plugin.host.world.inventory import Inventory
from gofish_plugin.host.world.player import Place, Player
from gofish_plugin.host.world.seating import Seating
from gofish_plugin.host.world.terrain import Terrain

_MOST_STACKS = 100
_SELECTORS = ("@a", "@e", "@n", "@p", "@r", "@s")


def _valid(word: str) -> str:
    """Any name that can join, or a UUID. `*` and selectors mean other things."""
    if not (is_name(word) or as_uuid(word)) or word == EVERYONE or word in _SELECTORS:
        raise Refusal("command.bad_name", player=word)
    return word


def _coordinate(word: str, here: float, centre: float) -> float:
    """As in vanilla: `~` is relative, and a whole number is the middle of its block."""
    try:
        number = float(word.removeprefix("~") or 0)
    except ValueError:
        number = math.nan
    if not math.isfinite(number):
        raise Refusal("command.bad_number", word=word)
    return number + (here if word.startswith("~") else 0 if "." in word else centre)


class Operators:
    def __init__(
        self,
        engine: Engine,
        commands: Commands,
        accounts: Accounts,
        access: Access,
        inventory: Inventory,
        terrain: Terrain,
        seating: Seating,
        kick: Callable[[Player, Argument], None],
        stop: Callable[[], None],
    ) -> None:
        self._engine = engine
        self._accounts = accounts
        self._access = access
        self._inventory = inventory
        self._terrain = terrain
        self._seating = seating
        self._kick = kick
        commands.handlers |= {
            "help": commands.show_help,
            "list": self.list_players,
            "spawn": self.spawn,
            "hub": self.hub,
            "say": self.say,
            "give": self.give,
            "tp": self.teleport,
            "op": partial(self.mark, OPERATOR),
            "deop": partial(self.unmark, OPERATOR),
            "oplist": partial(self.list_marked, OPERATOR),
            "kick": self.kick,
            "ban": partial(self.mark, BANNED),
            "pardon": partial(self.unmark, BANNED),
            "banlist": partial(self.list_marked, BANNED),
            "whitelist on": partial(self.switch_whitelist, True),
            "whitelist off": partial(self.switch_whitelist, False),
            "whitelist add": partial(self.mark, WHITELISTED),
            "whitelist remove": partial(self.unmark, WHITELISTED),
            "whitelist list": partial(self.list_marked, WHITELISTED),
            "permission grant": partial(self.permit, GRANTED),
            "permission deny": partial(self.permit, DENIED),
            "permission reset": partial(self.permit, "reset"),
            "permission list": self.list_permissions,
            "stop": lambda: engine.after(engine.outbox.call, stop),
        }
        commands.sources |= {
            "player": lambda _: sorted(player.name for player in engine.players.values()),
            "command": commands.names,
            "item": lambda _: inventory.items.stack_sizes,
            "banned": lambda _: access.marked(BANNED),
            "permission": lambda _: access.permissions,
        }

    def list_players(self) -> None:
        names: list[Argument] = [*sorted(player.name for player in self._engine.players.values())]
        most = self._engine.settings.max_players
        self._engine.reply(Phrase("command.list", count=len(names), most=most, players=names))

    def spawn(self) -> None:
        self._engine.spend(TRAVEL)
        self._seating.teleport(self._engine.player, self._seating.ground_near(SPAWN))

    def hub(self) -> None:
        proxy = self._engine.settings.proxy
        if proxy.mode == "none" or not proxy.hub:
            raise Refusal("command.no_hub")
        self._engine.after(self._engine.player.send, messages.SwitchServer(proxy.hub))

    def say(self, text: str) -> None:
        self._engine.spend(ANNOUNCEMENTS)
        speaker = self._engine.actor.name if self._engine.actor else ""
        self._engine.after(talk, self._engine.players.values(), Phrase("chat.say", player=speaker, text=text))

    def give(self, name: str, item: str, amount: str = "1") -> None:
        sizes = self._inventory.items.stack_sizes
        item = item.lower().rpartition(":")[2]
        if item not in sizes:
            raise Refusal("command.no_such_item", item=item)
        most = _MOST_STACKS * sizes[item]
        if not (amount.isdecimal() and 1 <= int(amount) <= most):
            raise Refusal("command.bad_amount", most=most)
        stacks = [Stack(item, int(amount))]
        known = None if name in _SELECTORS else self._accounts.id_of(name)
        if not known and name not in _SELECTORS:
            raise Refusal("command.never_joined", player=name)
        recipients = {known: name} if known else {player.id: player.name for player in self._select(name)}
        for player_id in recipients:
            self._inventory.grant(player_id, stacks, "give")
        items = self._inventory.items.describe(stacks)
        self._engine.reply(Phrase("command.gave", items=items, player=[*recipients.values()]))

    def teleport(self, *words: str) -> None:
        """TARGET, X Y Z, PLAYER TARGET or PLAYER X Y Z."""
        self._engine.spend(TRAVEL)
        players = self._select(words[0]) if len(words) in (2, 4) else [self._engine.player]
        for player in players:
            if len(words) <= 2:
                target = self._select(words[-1])[0]
                place = self._seating.ground_near(target.pos, target.yaw)
            else:
                x, y, z = map(_coordinate, words[-3:], player.place, (0.5, 0, 0.5))
                place = Place(x, y, z, player.yaw, player.pitch)
                if not self._terrain.contains(place.block):
                    raise Refusal("build.outside")
            self._seating.teleport(player, place)
            self._engine.reply(Phrase("command.teleported", player=player.name, pos=str(place.block)))

    def kick(self, name: str, reason: str = "") -> None:
        for player in self._select(name):
            words = Phrase("kick.kicked_for", reason=reason) if reason else Phrase("kick.kicked")
            self._engine.reply(Phrase("command.kicked", player=player.name))
            self._engine.after(self._kick, player, words)

    def mark(self, kind: str, name: str, note: str = "") -> None:
        self._access.mark(_valid(name), kind, note)
        self._engine.reply(Phrase(f"command.{kind}.added", player=name))

    def unmark(self, kind: str, name: str) -> None:
        if not self._access.unmark(_valid(name), kind):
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
        who = EVERYONE if name in (EVERYONE, "@a") else _valid(name)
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

    def _select(self, word: str) -> list[Player]:
        if word in ("@s", "@p"):
            return [self._engine.player]
        wanted = self._accounts.id_of(word)
        players = [one for one in self._engine.players.values() if word == "@a" or one.id == wanted]
        if not players:
            raise Refusal("command.no_such_player", player=word)
        return players
