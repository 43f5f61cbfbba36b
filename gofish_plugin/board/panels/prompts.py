"""The ribbon that tells a viewer what to do next."""

from functools import lru_cache

from cardroom.api import Box, Language, Picture
from gofish_plugin.board.drawing import font, layout
from gofish_plugin.board.drawing import palette as p
from gofish_plugin.board.drawing.widgets import inlay
from gofish_plugin.board.model import TableView, Tray, Viewer
from gofish_plugin.controls import PickPlayer
from gofish_plugin.phases import Phase
from gofish_plugin.rules.cards import Rank
from gofish_plugin.rules.view import View

_Words = tuple[str, str, Rank | None]  # the key, and the player and rank that it names

_NOTHING_TO_DO = {"full", "others", "waiting", "their_turn"}
_URGENT_SECONDS = 10


def suggested(table: TableView, viewer: Viewer) -> Tray | None:
    """The button that leads to a match."""
    if len(table.sitters) == 1 and Tray.PLAY_ALONE in viewer.tray:
        return Tray.PLAY_ALONE
    return Tray.REMATCH if Tray.REMATCH in viewer.tray else Tray.READY if Tray.READY in viewer.tray else None


def ribbon(table: TableView, viewer: Viewer, language: Language, box: Box = layout.PROMPT) -> Picture:
    if table.phase is Phase.PLAYING and table.game:
        return _ribbon(_in_play(table, table.game, viewer), box, language)
    if viewer.countdown:
        key = "still_there" if Tray.NOT_READY in viewer.tray else "hurry"
        return _countdown(key, viewer.countdown, box, language)
    if viewer.seated:
        button = suggested(table, viewer)
        key = button.value if button else "others"
    else:
        key = "full" if len(table.sitters) == 4 else "sit"
    return _ribbon((key, "", None), box, language)


def _in_play(table: TableView, game: View, viewer: Viewer) -> _Words:
    if table.waiting:
        return "waiting", "", None
    if game.turn != game.seat or any(s.resigned for s in table.sitters if s.seat == game.seat):
        return "their_turn", table.names[game.turn], None
    if viewer.overlay or not viewer.opened:
        return "your_turn", "", None
    if not any(card.rank == viewer.selected for card in game.hand):
        return "pick_rank", "", None
    for seat, name in enumerate(table.names):
        if viewer.hovered == PickPlayer(seat) and game.hand_sizes[seat]:
            return "ask", name, viewer.selected
    return "pick_player", "", viewer.selected


@lru_cache(maxsize=256)
def _countdown(key: str, seconds: int, box: Box, language: Language) -> Picture:
    text = language.plain(f"board.prompt.{key}", time=f"{seconds // 60}:{seconds % 60:02}")
    face, edge, ink = (p.RED, p.INK, p.WHITE) if seconds <= _URGENT_SECONDS else (p.GOLD, p.AMBER, p.INK)
    return inlay(box, face, edge, lip=1), font.label(text, layout.inset(box, 5), ink, 14)


@lru_cache(maxsize=1280)
def _ribbon(words: _Words, box: Box, language: Language) -> Picture:
    key, player, rank = words
    text = language.plain(f"board.prompt.{key}", player=player, rank=font.card(rank) if rank else "")
    face, edge, ink = (
        (p.FELT_DEEP, p.FELT_DEEP, p.WHITE) if key in _NOTHING_TO_DO else (p.GOLD, p.AMBER, p.INK)
    )
    return inlay(box, face, edge, lip=1), font.label(text, layout.inset(box, 5), ink, 14)
