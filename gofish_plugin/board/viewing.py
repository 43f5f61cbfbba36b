"""What each viewer's board is told. This is the one place where a game becomes a picture's input."""

import math
from collections.abc import Hashable, Iterable
from typing import cast

from cardroom.api import Language, Picture, Player, Pos, Scene, Side, Stack, Transaction, World, totals
from gofish_plugin.board.model import (
    Phase,
    PickPlayer,
    PickRank,
    Question,
    Sitter,
    TableView,
    Target,
    Tray,
    Viewer,
)
from gofish_plugin.board.scene import draw
from gofish_plugin.settings import settings
from gofish_plugin.stakes.consent import QUESTION
from gofish_plugin.state.furniture import board_place, table_under
from gofish_plugin.state.match import Match
from gofish_plugin.state.queries import focus_on, joined_table, lobby_at, offers
from gofish_plugin.state.records import FOCUSES, MATCHES, MOTIONS, OFFERS, PACES, TABLES, Focus, Lobby, Motion
from gofish_plugin.tables.idling import seconds_left

_STILL = Motion(0, 0)


def set_focus(tx: Transaction, player: Player, focus: Focus) -> None:
    """Opening the board raises their view, and closing it lowers them again."""
    if isinstance(focus.overlay, Question) and focus != tx.get(FOCUSES, player.id):
        tx.await_sight(player, QUESTION)
    tx.put(FOCUSES, player.id, focus)
    seat = tx.seat(player.id)
    lifted = focus.opened and settings(tx).tables.raised_view
    if seat and seat.lifted != lifted:
        tx.sit(player, seat._replace(lifted=lifted))
    tx.repaint(board_place(focus.table), player)


def is_open(world: World, focus: Focus) -> bool:
    return focus.opened or not settings(world).tables.raised_view


class BoardPainter:
    def paint(self, world: World, screen: Pos, player: Player, side: Side, hovered: Hashable) -> Scene:
        table = table_under(screen)
        seated = joined_table(world, player) == table
        match, lobby = world.get(MATCHES, table), lobby_at(world, table)
        motion = world.get(MOTIONS, table) or _STILL
        view = _table_view(world, table, match, lobby, player.id if seated else None)
        view = view._replace(fresh=motion.events, just_dealt=motion.dealt) if view.game else view
        focus = focus_on(world, player, table)
        held = view.game and any(card.rank == focus.selected for card in view.game.hand)
        if isinstance(hovered, PickRank | PickPlayer) and view.game and view.game.turn != view.game.seat:
            hovered = None  # a click on it would be refused
        viewer = Viewer(
            side,
            seated,
            opened=not seated or is_open(world, focus),
            tray=_tray(world, table, match, lobby, player, seated),
            selected=focus.selected if held else None,
            hovered=cast(Target | None, hovered),
            overlay=focus.overlay,
            drawn=focus.drawn,
            countdown=seconds_left(world, table, player.id) if seated and not match else None,
        )
        return draw(view, viewer, player.language, world.now - motion.time if world.animates else math.inf)

    def is_bystander(self, world: World, screen: Pos, player: Player) -> bool:
        involved = world.seat(player.id) or world.get(FOCUSES, player.id)
        return not involved and world.records(TABLES)[table_under(screen)].owner != player.id

    def from_afar(self, language: Language) -> Picture:
        return draw(TableView(Phase.LOBBY, ()), Viewer(Side.SOUTH), language, 60).picture


def _totals(stacks: Iterable[Stack]) -> tuple[tuple[str, int], ...]:
    return tuple(totals(stacks).most_common())


def _table_view(world: World, table: Pos, match: Match | None, lobby: Lobby, viewer: str | None) -> TableView:
    """`viewer` is None for anyone who is not seated here, even if a hand at this table is theirs."""
    shown = match or lobby.last
    if match:
        pace = world.get(PACES, table)
        phase = Phase.GATHERING if match.gathering else Phase.PLAYING
        waiting = pace is None or pace.turn_began is None
        view = TableView(phase, _contenders(match, lobby), pot=_totals(match.pot), waiting=waiting)
    else:
        phase = Phase.OVER if shown else Phase.LOBBY
        pot, winner = _totals(offers(world, table)), shown.winner if shown else None
        view = TableView(phase, _hopefuls(world, table, lobby), pot=pot, winner=winner)
    if shown is None:
        return view
    seat = None if viewer is None else shown.seat_of(viewer)
    return view._replace(game=shown.game.view(seat), names=tuple(one.name for one in shown.seats))


def _contenders(match: Match, lobby: Lobby) -> tuple[Sitter, ...]:
    return tuple(
        Sitter(
            one.name,
            one.side,
            seat,
            one.level,
            ready=match.gathering and (one.id in lobby.ready or not one.id),
            away=bool(one.id) and not one.resigned and (one.side, one.id) not in lobby.joined,
            resigned=one.resigned,
            offered=sum(stack.amount for stack in one.stake),
        )
        for seat, one in enumerate(match.seats)
    )


def _hopefuls(world: World, table: Pos, lobby: Lobby) -> tuple[Sitter, ...]:
    last_seats = {one.id or one.name: seat for seat, one in enumerate(lobby.last.seats if lobby.last else ())}
    sitters = [
        Sitter(bot.name, bot.side, last_seats.get(bot.name), bot.level, ready=True) for bot in lobby.bots
    ]
    for side, player_id in lobby.joined:
        if player := world.online(player_id):
            offered = sum(stack.amount for stack in world.stacks(OFFERS.box((table, player_id))))
            ready = player_id in lobby.ready
            sitters.append(Sitter(player.name, side, last_seats.get(player_id), ready=ready, offered=offered))
    return tuple(sitters)


def _tray(
    world: World, table: Pos, match: Match | None, lobby: Lobby, player: Player, seated: bool
) -> tuple[Tray, ...]:
    contending = seated and match is not None and match.seat_of(player.id) is not None
    choosing = seated and match is None
    may_ready = choosing or (contending and match is not None and match.gathering)
    ready = player.id in lobby.ready
    played_last = lobby.last is not None and any(one.id == player.id for one in lobby.last.people)
    staking = choosing and bool(world.stocked(OFFERS, table))
    with_bots = choosing and not staking and world.can(player, "gofish.bots")
    may_stake = (
        choosing and not lobby.bots and settings(world).stakes.enabled and world.can(player, "gofish.stakes")
    )
    applies = {
        Tray.HOW_TO_PLAY: True,
        Tray.REMATCH if played_last else Tray.READY: may_ready and not ready,
        Tray.NOT_READY: may_ready and ready,
        # Above the bots' buttons, which go when someone else makes an offer, so that it stays put.
        Tray.STAKES: may_stake and (staking or len(lobby.joined) > 1),
        Tray.PLAY_ALONE: with_bots and len(lobby.joined) == 1 and not lobby.bots,
        Tray.ADD_BOT: with_bots and len(lobby.joined) + len(lobby.bots) < 4,
        Tray.REMOVE_BOT: with_bots and bool(lobby.bots),
        Tray.RESIGN: contending and not may_ready,
        Tray.PAUSE if match else Tray.TAKE_MAT: world.records(TABLES)[table].owner == player.id,
    }
    return tuple(button for button, shown in applies.items() if shown)
