"""Tab completion for the arguments named in plugin.yml."""

from collections.abc import Callable, Iterable

from cardroom.api import Player, World
from gofish_plugin.admin import table_name, unfinished
from gofish_plugin.bots import LEVELS
from gofish_plugin.matches.endings import abandonable
from gofish_plugin.state.queries import joined_table
from gofish_plugin.state.records import MATCHES, TABLES


def _opponents(world: World, player: Player) -> Iterable[str]:
    table = joined_table(world, player)
    match = world.get(MATCHES, table) if table else None
    return [one.name for one in match.seats if one.id != player.id] if match else ()


def _ranks(world: World, player: Player) -> Iterable[str]:
    table = joined_table(world, player)
    match = world.get(MATCHES, table) if table else None
    hand = match.game.view(match.seat_of(player.id)).hand if match else ()
    return dict.fromkeys(card.rank.symbol for card in hand)


def _matches(world: World, player: Player) -> Iterable[str]:
    if world.can(player, "gofish.admin"):
        return [match.id for match, _ in unfinished(world)]
    return abandonable(world, player.id, world.carried(player))


SOURCES: dict[str, Callable[[World, Player], Iterable[str]]] = {
    "opponent": _opponents,
    "rank": _ranks,
    "match": _matches,
    "table": lambda world, _: map(table_name, world.records(TABLES)),
    "bots": lambda *_: "123",
    "level": lambda *_: LEVELS,
    "confirm": lambda *_: ["confirm"],
}
