"""The lobby: who has joined between matches, their bots, and the deal. Ready is in `stakes/consent.py`."""

import math
from collections.abc import Mapping
from contextlib import nullcontext

from msgspec.structs import replace

from cardroom.api import Argument, Budget, Phrase, Player, Pos, Refusal, Side, Transaction
from gofish_plugin.bots import LEVELS
from gofish_plugin.events import MatchDealt
from gofish_plugin.matches import turns
from gofish_plugin.phases import Phase, Step
from gofish_plugin.settings import settings
from gofish_plugin.stakes import consent, escrow, offers, stalling
from gofish_plugin.state.lifecycle import transition, update_lobby
from gofish_plugin.state.match import Contender, Match
from gofish_plugin.state.queries import (
    has_match,
    joined,
    link,
    listeners,
    lobby_at,
    offered,
    own_table,
    phase_of,
    refuse_while_gathering,
)
from gofish_plugin.state.records import LOBBIES, OFFERS, Lobby
from gofish_plugin.tables import idling

# Mojang gives out no new name with a hyphen, so a bot is not mistaken for a player.
_BOT_NAMES = ("Bot-Finn", "Bot-Pearl", "Bot-Gill")
_ACROSS_FIRST = (2, 1, 3)  # where bots sit, in sides clockwise from the first player
_DEALS = Budget("deals", per_second=0.1, burst=10)  # each match is archived for good


def rematch(tx: Transaction) -> None:
    if phase_of(tx, own_table(tx)) is Phase.LOBBY:
        raise Refusal("lobby.no_rematch", ready=link("ready"))
    consent.ready(tx)


def play_alone_typed(tx: Transaction, bots: str = "1", level: str = "normal") -> None:
    """`/gofish alone`, whose two arguments may come in either order."""
    if bots.lower() in LEVELS:
        bots, level = level if level.isdecimal() else "1", bots
    play_alone(tx, int(bots) if bots in ("1", "2", "3") else 0, level)


def play_alone(tx: Transaction, bots: int, level: str) -> None:
    table, lobby = _lobby_for_bots(tx)
    if not bots:
        raise Refusal("bots.how_many")
    if len(lobby.joined) > 1:
        raise Refusal("bots.not_alone", add=link("bot add"))
    lobby = lobby._replace(bots=(), ready=(tx.player.id,))
    for _ in range(bots):
        lobby = _with_bot(lobby, level)
    update_lobby(tx, table, lobby)


def add_bot(tx: Transaction, level: str = "normal") -> None:
    table, lobby = _lobby_for_bots(tx)
    lobby = _with_bot(lobby, level)
    update_lobby(tx, table, lobby)
    bot = lobby.bots[-1]
    tx.tell(listeners(tx, table), Phrase("bots.added", player=bot.name, level=Phrase(f"level.{bot.level}")))


def remove_bot(tx: Transaction) -> None:
    table, lobby = _lobby_for_bots(tx)
    if not lobby.bots:
        raise Refusal("bots.none")
    update_lobby(tx, table, lobby._replace(bots=lobby.bots[:-1]))
    tx.tell(listeners(tx, table), Phrase("lobby.left", player=lobby.bots[-1].name))


def take_attendance(tx: Transaction, table: Pos) -> dict[Side, Player]:
    """Bring the lobby up to date with the chairs."""
    present, lobby = joined(tx, table), lobby_at(tx, table)
    ids = [player.id for player in present.values()]
    now_joined = tuple((side, player.id) for side, player in present.items())
    changed = now_joined != lobby.joined
    if changed and phase_of(tx, table) is not Phase.PLAYING:
        _greet(tx, table, present, lobby)
    # After a restart there are offers but no lobby.
    if (changed or not present) and tx.stocked(OFFERS, table):
        lobby = offers.reopen(tx, table, lobby, present)
    if changed:
        bots = _bots_around(lobby.bots, present)
        for name in sorted({bot.name for bot in lobby.bots} - {bot.name for bot in bots}):
            tx.tell(present.values(), Phrase("lobby.left", player=name))
        ready = tuple(one for one in lobby.ready if one in ids)
        lobby = lobby._replace(joined=now_joined, idle_from=None, bots=bots, ready=ready)
        if lobby.last and not any(one.id in ids for one in lobby.last.people):
            lobby = lobby._replace(last=None)
        clears_result = phase_of(tx, table) is Phase.OVER and lobby.last is None
        with transition(tx, table, Step.CLEAR_RESULT) if clears_result else nullcontext():
            tx.put(LOBBIES, table, lobby if present else None)
    return present


def advance(tx: Transaction, table: Pos, present: Mapping[Side, Player]) -> float:
    """Deal when all are Ready, and stand up those who keep them waiting. Returns when to look again."""
    lobby = lobby_at(tx, table)
    if benched := [player for player in present.values() if stalling.is_benched(tx, lobby, player.id)]:
        idling.stand_up(tx, benched, Phrase("seat.benched"))
        return math.inf
    enough = bool(lobby.ready) and len(lobby.ready) + len(lobby.bots) >= 2
    if enough and len(lobby.ready) == len(present):
        _deal(tx, table, present, lobby)
        return math.inf
    return idling.advance(tx, table, present, others_wait=enough)


def _lobby_for_bots(tx: Transaction) -> tuple[Pos, Lobby]:
    """The acting player's lobby, without their Ready. The others keep theirs, so nobody can hold them up."""
    table = own_table(tx)
    refuse_while_gathering(tx, table)
    if has_match(tx, table):
        raise Refusal("lobby.match_on")
    take_attendance(tx, table)  # they may have been allowed to play only this tick
    if offered(tx, table):
        raise Refusal("stakes.people_only")
    return table, lobby_at(tx, table).without_ready(tx.player.id)


def _with_bot(lobby: Lobby, level: str) -> Lobby:
    if level.lower() not in LEVELS:
        raise Refusal("bots.which_level")
    taken = [side for side, _ in lobby.joined] + [bot.side for bot in lobby.bots]
    free = [side for side in map(taken[0].turned, _ACROSS_FIRST) if side not in taken]
    if not free:
        raise Refusal("bots.table_full")
    name = next(name for name in _BOT_NAMES if all(bot.name != name for bot in lobby.bots))
    return lobby._replace(bots=(*lobby.bots, Contender(name, free[0], level=level.lower())))


def _bots_around(bots: tuple[Contender, ...], present: Mapping[Side, Player]) -> tuple[Contender, ...]:
    """A bot gives up its side to a person, and leaves if no other is free."""
    staying = [bot for bot in bots if bot.side not in present]
    free = [side for side in Side if side not in present and all(bot.side != side for bot in staying)]
    displaced = (bot for bot in bots if bot.side in present)
    return (*staying, *(replace(bot, side=side) for bot, side in zip(displaced, free, strict=False)))


def _greet(tx: Transaction, table: Pos, present: Mapping[Side, Player], before: Lobby) -> None:
    known = [player_id for _, player_id in before.joined]
    for player in present.values():
        if player.id not in known:
            others = [other for other in present.values() if other is not player]
            tx.tell(others, Phrase("lobby.joined", player=player.name))
            key = "lobby.welcome" if others or has_match(tx, table) else "lobby.welcome_alone"
            tx.tell([player], Phrase(key, ready=link("ready"), alone=link("alone")), "green")
    for gone in filter(None, map(tx.online, known)):
        if gone not in present.values():
            tx.tell(present.values(), Phrase("lobby.left", player=gone.name))


def _deal(tx: Transaction, table: Pos, present: Mapping[Side, Player], lobby: Lobby) -> None:
    tx.spend(_DEALS)
    people = [
        Contender(player.name, side, player.id, stake=tuple(tx.stacks(OFFERS.box((table, player.id)))))
        for side, player in present.items()
    ]
    contenders = [*people, *lobby.bots]
    last = lobby.last
    first = last.seats[last.play.first].side.turned(1) if last else tx.random.choice(contenders).side
    match = Match.deal(contenders, first, tx.date, settings(tx).stakes.settle_days, tx.random)
    names: list[Argument] = [contender.name for contender in match.seats]
    tx.tell(listeners(tx, table), Phrase("play.dealt", players=names), "green")
    escrow.lock(tx, table, match)
    turns.begin(tx, table, match, dealt=True)
    tx.emit(MatchDealt(match.id, match.participants))
