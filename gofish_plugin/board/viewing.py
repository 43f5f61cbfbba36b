"""What each viewer's board is told. This is the one place where a game becomes a picture's input."""

import math
from collections.abc import Hashable, Iterable
from typing import cast

from cardroom.api import (
    Figure,
    Language,
    Painter,
    Picture,
    Player,
    Pos,
    Scene,
    Screen,
    Side,
    Stack,
    Transaction,
    World,
    totals,
)
from gofish_plugin.board.model import Sitter, TableView, Tray, Viewer
from gofish_plugin.board.scene import draw
from gofish_plugin.controls import PickPlayer, PickRank, Target
from gofish_plugin.phases import Phase
from gofish_plugin.settings import settings
from gofish_plugin.state.focus import FOCUSES, Focus, focus_on, is_open, set_focus
from gofish_plugin.state.furniture import board_place, chair_place, table_under
from gofish_plugin.state.match import Match
from gofish_plugin.state.queries import has_board, joined_table, lobby_at, offered, phase_of
from gofish_plugin.state.records import CHAIRS, CLOCKS, MATCHES, MOTIONS, OFFERS, TABLES, Lobby, Motion
from gofish_plugin.tables.idling import seconds_left

_STILL = Motion(0, 0)


def show_table(tx: Transaction, table: Pos, painter: Painter) -> None:
    """Show or hide a table's board, and seat a figure for each of its bots."""
    board = board_place(table)
    if has_board(tx, table):
        tx.show(board, Screen(board, painter))
        tx.repaint(board)
    else:
        tx.show(board, None)
        for player in tx.near(table, 8):
            if (focus := tx.get(FOCUSES, player.id)) and focus.table == table:
                set_focus(tx, player, Focus(table))
            tx.refresh(player)
    match = tx.get(MATCHES, table)
    bots = {one.side: one for one in (match.seats if match else lobby_at(tx, table).bots) if one.level}
    for side in Side:
        figure = None
        if bot := bots.get(side):
            place = chair_place(table, side)
            figure = Figure(place, bot.name, side.opposite.yaw, seated=tx.get(CHAIRS, place) is not None)
        tx.show((table, side), figure)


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
    """The table for one viewer. `viewer` is None for anyone not seated here, who is shown no hand."""
    shown, phase = match or lobby.last, phase_of(world, table)
    if match:
        clock = world.get(CLOCKS, table)
        waiting = clock is None or clock.turn_began is None
        view = TableView(phase, _in_match(match, lobby, phase), pot=_totals(match.pot), waiting=waiting)
    else:
        pot, winner = _totals(offered(world, table)), shown.winner if shown else None
        view = TableView(phase, _in_lobby(world, table, lobby), pot=pot, winner=winner)
    if shown is None:
        return view
    seat = None if viewer is None else shown.seat_of(viewer)
    return view._replace(game=shown.game.view(seat), names=tuple(one.name for one in shown.seats))


def _in_match(match: Match, lobby: Lobby, phase: Phase) -> tuple[Sitter, ...]:
    return tuple(
        Sitter(
            one.name,
            one.side,
            seat,
            one.level,
            ready=phase is Phase.GATHERING and (one.id in lobby.ready or not one.id),
            away=bool(one.id) and not one.resigned and (one.side, one.id) not in lobby.joined,
            resigned=one.resigned,
            offered=sum(stack.amount for stack in one.stake),
        )
        for seat, one in enumerate(match.seats)
    )


def _in_lobby(world: World, table: Pos, lobby: Lobby) -> tuple[Sitter, ...]:
    last_seats = {one.id or one.name: seat for seat, one in enumerate(lobby.last.seats if lobby.last else ())}
    sitters = [
        Sitter(bot.name, bot.side, last_seats.get(bot.name), bot.level, ready=True) for bot in lobby.bots
    ]
    for side, player_id in lobby.joined:
        if player := world.online(player_id):
            amount = sum(stack.amount for stack in world.stacks(OFFERS.box((table, player_id))))
            ready = player_id in lobby.ready
            sitters.append(Sitter(player.name, side, last_seats.get(player_id), ready=ready, offered=amount))
    return tuple(sitters)


def _tray(
    world: World, table: Pos, match: Match | None, lobby: Lobby, player: Player, seated: bool
) -> tuple[Tray, ...]:
    contending = seated and match is not None and match.seat_of(player.id) is not None
    choosing = seated and match is None
    may_ready = choosing or (contending and phase_of(world, table) is Phase.GATHERING)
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
