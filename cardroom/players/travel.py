"""The commands that move a player."""

import math

from cardroom.api import Phrase, Refusal
from cardroom.blocks.ground import has_headroom, passable
from cardroom.blocks.terrain import Terrain
from cardroom.commands.dispatch import Commands
from cardroom.commands.selectors import Selectors
from cardroom.core.budgets import TRAVEL
from cardroom.core.engine import Engine
from cardroom.core.player import Place, Player
from cardroom.players.seating import Seating
from cardroom.protocol import messages


def _coordinate(word: str, here: float, centre: float) -> float:
    """As in vanilla: `~` is relative, and a whole number is the middle of its block."""
    try:
        number = float(word.removeprefix("~") or 0)
    except ValueError:
        number = math.nan
    if not math.isfinite(number):
        raise Refusal("command.bad_number", word=word)
    return number + (here if word.startswith("~") else 0 if "." in word else centre)


class Travel:
    def __init__(
        self, engine: Engine, commands: Commands, selectors: Selectors, terrain: Terrain, seating: Seating
    ) -> None:
        self._engine = engine
        self._selectors = selectors
        self._terrain = terrain
        self._seating = seating
        commands.add("spawn", self.spawn, "server.spawn", everyone=True)
        commands.add("hub", self.hub, "server.hub", everyone=True)
        commands.add("tp <player> [x] [y] [z]", self.teleport, "server.tp", alias="teleport")
        commands.add("setworldspawn [x] [y] [z] [yaw]", self.set_spawn, "server.setworldspawn")

    def spawn(self) -> None:
        self._engine.spend(TRAVEL)
        self._seating.teleport(self._engine.player, self._seating.at_spawn())

    def set_spawn(self, *words: str) -> None:
        if len(words) in (1, 2):
            raise Refusal("command.usage", usage="/setworldspawn [x y z] [yaw]")
        actor = self._engine.actor if words else self._engine.player
        here = actor.place if isinstance(actor, Player) else self._terrain.spawn
        place = Place(*map(_coordinate, words, here, (0.5, 0, 0.5, 0)), *here[len(words) :])
        pos = place.block._replace(y=math.floor(place.y + 0.5))  # above a slab or a path that they stand on
        if not has_headroom(self._terrain, pos) or passable(self._terrain, pos.offset(y=-1)):
            raise Refusal("command.bad_spawn", pos=str(pos))
        self._terrain.move_spawn(pos, place.yaw % 360)
        self._engine.reply(Phrase("command.spawn_set", pos=str(pos)))

    def hub(self) -> None:
        proxy = self._engine.settings.proxy
        way: messages.Message
        if proxy.transfer_to:
            way = messages.Transfer(*proxy.transfer_to)
        elif proxy.mode != "none" and proxy.hub:
            way = messages.SwitchServer(proxy.hub)
        else:
            raise Refusal("command.no_hub")
        self._engine.spend(TRAVEL)
        self._engine.after(self._engine.player.send, way)

    def teleport(self, *words: str) -> None:
        """TARGET, X Y Z, PLAYER TARGET or PLAYER X Y Z."""
        self._engine.spend(TRAVEL)
        players = self._selectors.online(words[0]) if len(words) in (2, 4) else [self._engine.player]
        for player in players:
            if len(words) <= 2:
                target = self._selectors.online(words[-1])[0]
                place = self._seating.ground_near(target.pos, target.yaw)
            else:
                x, y, z = map(_coordinate, words[-3:], player.place, (0.5, 0, 0.5))
                place = Place(x, y, z, player.yaw, player.pitch)
                if not self._terrain.contains(place.block):
                    raise Refusal("build.outside")
            self._seating.teleport(player, place)
            self._engine.reply(Phrase("command.teleported", player=player.name, pos=str(place.block)))
