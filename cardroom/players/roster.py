"""The player list that Tab shows, and the lines that announce comings and goings."""

from cardroom.api import Argument, Phrase
from cardroom.commands.dispatch import Commands
from cardroom.core.engine import Engine
from cardroom.core.player import Player, tell
from cardroom.protocol import intents
from cardroom.protocol.messages import ListPlayer, RelistPlayer, Shared, UnlistPlayer

_ANNOUNCE_UP_TO = 50  # with more players than this, comings and goings would drown the game's own lines
_HAT = 0x40  # among the skin's parts


def _status(player: Player) -> RelistPlayer:
    return RelistPlayer(player.uuid, bool(player.preferences.skin_parts & _HAT), player.latency)


class Roster:
    def __init__(self, engine: Engine, commands: Commands) -> None:
        self._engine = engine
        self._listings: dict[Player, Shared] = {}
        self._shown: dict[Player, RelistPlayer] = {}
        engine.hooks.intent(intents.Latency, self.on_latency)
        engine.hooks.joined.append(self.add)
        engine.hooks.left.append(self.remove)
        engine.hooks.preferences_changed.append(self.update)
        commands.add("list", self.list_players, "server.list", everyone=True)
        commands.suggest("player", lambda _: sorted(player.name for player in self._listings))

    def list_players(self) -> None:
        names: list[Argument] = [*sorted(player.name for player in self._listings)]
        most = self._engine.settings.max_players
        self._engine.reply(Phrase("command.list", count=len(names), most=most, players=names))

    def add(self, player: Player) -> None:
        player.send(*self._listings.values())
        self._list(player)
        self._announce(self._listings[player], Phrase("chat.joined", player=player.name))

    def remove(self, player: Player) -> None:
        del self._listings[player], self._shown[player]
        if not self._engine.closing:
            self._announce(Shared([UnlistPlayer(player.uuid)]), Phrase("chat.left", player=player.name))

    def on_latency(self, player: Player, latency: intents.Latency) -> None:
        player.latency = latency.milliseconds
        self.update(player)

    def update(self, player: Player) -> None:
        if _status(player) != self._shown[player]:
            self._list(player)
            self._tell_all(Shared([self._shown[player]]))

    def _list(self, player: Player) -> None:
        status = self._shown[player] = _status(player)
        listing = ListPlayer(
            player.uuid, player.name, player.properties, hat=status.hat, latency=status.latency
        )
        self._listings[player] = Shared([listing])

    def _tell_all(self, news: Shared) -> None:
        for player in self._listings:
            player.send(news)

    def _announce(self, listing: Shared, line: Phrase) -> None:
        self._tell_all(listing)
        if len(self._listings) <= _ANNOUNCE_UP_TO:
            tell(self._listings, line, "yellow")
