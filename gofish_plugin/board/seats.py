"""The players round the table: a panel for each of three sides, and a strip for the near one."""

from functools import lru_cache
from typing import NamedTuple

from gofish_plugin.api.picture import Box, Picture, Sprite
from gofish_plugin.api.text import Language
from gofish_plugin.board import cards, font, layout
from gofish_plugin.board import palette as p
from gofish_plugin.board.icons import icon
from gofish_plugin.board.model import Phase, Sitter, TableView
from gofish_plugin.board.widgets import centred, slab
from gofish_plugin.rules.cards import Rank

_TAGS = {
    "ready": (p.LEAF_LIGHT, p.INK),
    "not_ready": (p.FELT_DARK, p.SILVER),
    "away": (p.SILVER, p.INK),
    "resigned": (p.RED_DEEP, p.WHITE),
    "watching": (p.FELT_DARK, p.SILVER),
}


class Player(NamedTuple):
    """All that is drawn of one sitter."""

    name: str
    level: str
    status: str  # a key of _TAGS, or empty
    offered: int = 0
    cards: int | None = None  # None unless they are playing now
    books: tuple[Rank, ...] = ()
    to_move: bool = False


def player(table: TableView, sitter: Sitter) -> Player:
    game, seat = table.game, sitter.seat
    if table.phase is not Phase.PLAYING or game is None:
        status = "away" if sitter.away else "ready" if sitter.ready or sitter.level else "not_ready"
        return Player(sitter.name, sitter.level, status, sitter.offered)
    if seat is None:
        return Player(sitter.name, sitter.level, "watching")
    status = "resigned" if sitter.resigned else "away" if sitter.away else ""
    return Player(
        sitter.name, sitter.level, status, 0, game.hand_sizes[seat], game.books[seat], game.turn == seat
    )


@lru_cache(maxsize=4096)
def place(position: int, who: Player, language: Language) -> Picture:
    if position == layout.NEAR:
        return _strip(who, language)
    box = layout.PANELS[position]
    x, y, width, _ = box
    sprites = [slab(box, p.FELT_DEEP), *_name_plate(who, Box(x, y, width, 29), 21)]
    if who.cards is None:
        sprites += _tag(who.status, Box(x + 5, y + 32, width - 10, 27), 21, language)
        sprites.append(font.label(_note(who, language), Box(x + 4, y + 63, width - 8, 21), p.SAND, 17))
        return tuple(sprites)
    if who.status:
        sprites += _tag(who.status, Box(x + 3, y + 32, 55, 26), 17, language)
    elif who.cards:
        fan = cards.fan(who.cards, 54)
        sprites.append(Sprite(fan, x + 58 - fan.width, y + 32))
    else:
        sprites.append(slab(Box(x + 40, y + 32, 18, 26), p.FELT_DEEP, p.FELT_LIGHT, border=2))
    return (
        *sprites,
        font.label(str(who.cards), Box(x + 61, y + 32, 18, 26), p.WHITE, 21, "left"),
        Sprite(icon("book", 1, 2), x + 85, y + 36),
        font.label(str(len(who.books)), Box(x + 98, y + 32, 17, 26), p.GOLD, 21, "left"),
        slab(Box(x + 3, y + 61, width - 6, 25), p.FELT_DARK),
        *cards.books(who.books, Box(x + 4, y + 61, width - 8, 25), 17),
    )


@lru_cache(maxsize=64)
def free_seat(position: int, language: Language) -> Picture:
    box = layout.PANELS[position]
    return (
        slab(box, p.FELT, p.FELT_LIGHT, border=2),
        centred(icon("chair", 2, 3), box.x + box.width // 2, box.y + 28),
        font.label(
            language.plain("board.seat.free"), Box(box.x + 5, box.y + 54, box.width - 10, 21), p.MIST, 21
        ),
    )


def _strip(who: Player, language: Language) -> Picture:
    x, y, width, height = layout.STRIP
    sprites = [slab(layout.STRIP, p.FELT_DEEP), *_name_plate(who, Box(x, y, 104, height), 14)]
    if who.cards is None:
        sprites += _tag(who.status, Box(x + 108, y + 3, 84, 20), 10, language)
        sprites.append(font.label(_note(who, language), Box(x + 195, y, width - 198, height), p.SAND, 10))
        return tuple(sprites)
    if who.status:
        sprites += _tag(who.status, Box(x, y - 17, 104, 16), 10, language)
    return (
        *sprites,
        Sprite(icon("book", 1, 2), x + 109, y + 4),
        font.label(str(len(who.books)), Box(x + 123, y, 17, height), p.GOLD, 14, "left"),
        slab(Box(x + 141, y + 2, width - 143, height - 4), p.FELT_DARK),
        *cards.books(who.books, Box(x + 143, y, width - 147, height), 14),
    )


def _name_plate(who: Player, box: Box, letters: int) -> Picture:
    """Whoever is to move has dark letters on a bright plate, behind an arrow."""
    face, edge, ink = (p.GOLD, p.AMBER, p.INK) if who.to_move else (p.BARK, p.BARK_DARK, p.WHITE)
    sprites = [slab(box, face, edge, lip=1)]
    room = layout.inset(box, 3)
    if who.level:
        sprites.append(centred(icon("bot", 1, 2), box.x + box.width - 9, box.y + box.height // 2))
        room = room._replace(width=room.width - 12)
    text = f"▶ {who.name}" if who.to_move else who.name
    return (*sprites, font.label(text, room, ink, letters))


def _tag(status: str, box: Box, letters: int, language: Language) -> Picture:
    face, ink = _TAGS[status]
    text = language.plain(f"board.seat.{status}")
    return slab(box, face), font.label(
        f"✓ {text}" if status == "ready" else text, layout.inset(box, 2), ink, letters
    )


def _note(who: Player, language: Language) -> str:
    if who.level:
        return language.plain(f"board.level.{who.level}")
    return language.plain("board.seat.offered", count=who.offered) if who.offered else ""
