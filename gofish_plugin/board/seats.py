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


class Playing(NamedTuple):
    """All that is drawn of somebody who is in the match."""

    name: str
    bot: bool
    status: str  # a key of _TAGS, or empty
    cards: int
    books: tuple[Rank, ...]
    to_move: bool


def place(table: TableView, sitter: Sitter, position: int, language: Language) -> Picture:
    name, _, seat, level, ready, away, resigned, offered = sitter
    game = table.game if table.phase is Phase.PLAYING else None
    if game and seat is not None:
        status = "resigned" if resigned else "away" if away else ""
        who = Playing(name, bool(level), status, game.hand_sizes[seat], game.books[seat], game.turn == seat)
        return (
            strip(who, language) if position == layout.NEAR else panel(who, layout.PANELS[position], language)
        )
    status = "watching" if game else "away" if away else "ready" if ready or level else "not_ready"
    return _waiting(position, name, level, status, offered, language)


@lru_cache(maxsize=4096)
def panel(who: Playing, box: Box, language: Language) -> Picture:
    x, y, width, _ = box
    return (
        slab(box, p.FELT_DEEP),
        *_name_plate(who.name, who.bot, who.to_move, Box(x, y, width, 29), 21),
        *_hand(who.cards, who.status, x, y + 32, language),
        *_shelf(who.books, x + 85, y + 36, 21, Box(x + 3, y + 61, width - 6, 25), language),
    )


@lru_cache(maxsize=2048)
def strip(who: Playing, language: Language) -> Picture:
    x, y, width, height = layout.STRIP
    if who.status:
        plate = _name_plate(who.name, who.bot, who.to_move, Box(x, y, 110, 16), 10)
        plate += _tag(who.status, Box(x, y + 16, 110, 11), 7, language)
    else:
        plate = _name_plate(who.name, who.bot, who.to_move, Box(x, y, 110, height), 14)
    shelf = Box(x + 147, y + 3, width - 149, 22)
    return slab(layout.STRIP, p.FELT_DEEP), *plate, *_shelf(who.books, x + 114, y + 4, 14, shelf, language)


@lru_cache(maxsize=1024)
def _waiting(position: int, name: str, level: str, status: str, offered: int, language: Language) -> Picture:
    note = language.plain("board.seat.offered", count=offered) if offered else ""
    note = language.plain(f"board.level.{level}") if level else note
    if position == layout.NEAR:
        x, y, width, height = box = layout.STRIP
        return (
            slab(box, p.FELT_DEEP),
            *_name_plate(name, bool(level), False, Box(x, y, 110, height), 14),
            *_tag(status, Box(x + 113, y + 3, 88, height - 6), 10, language),
            font.label(note, Box(x + 204, y, width - 207, height), p.SAND, 10),
        )
    x, y, width, _ = box = layout.PANELS[position]
    return (
        slab(box, p.FELT_DEEP),
        *_name_plate(name, bool(level), False, Box(x, y, width, 29), 21),
        *_tag(status, Box(x + 5, y + (32 if note else 43), width - 10, 29), 21, language),
        font.label(note, Box(x + 4, y + 64, width - 8, 21), p.SAND, 17),
    )


@lru_cache(maxsize=64)
def free_seat(position: int, language: Language) -> Picture:
    x, y, width, _ = box = layout.PANELS[position]
    return (
        slab(box, p.FELT, p.FELT_LIGHT, border=2),
        centred(icon("chair", 2, 3), x + width // 2, y + 29),
        font.label(language.plain("board.seat.free"), Box(x + 5, y + 54, width - 10, 21), p.MIST, 21),
    )


@lru_cache(maxsize=4096)
def _name_plate(name: str, bot: bool, to_move: bool, box: Box, letters: int) -> Picture:
    """Whoever is to move has dark letters on a bright plate, behind an arrow."""
    face, edge, ink = (p.GOLD, p.AMBER, p.INK) if to_move else (p.BARK, p.BARK_DARK, p.WHITE)
    sprites = [slab(box, face, edge, lip=1)]
    room = layout.inset(box, 3)
    if bot:
        robot = icon("bot", 1, 2 if letters > 10 else 1)
        sprites.append(centred(robot, box.x + box.width - 10, box.y + box.height // 2))
        room = room._replace(width=room.width - 15)
    return *sprites, font.label(f"▶ {name}" if to_move else name, room, ink, letters)


@lru_cache(maxsize=512)
def _hand(count: int, status: str, x: int, y: int, language: Language) -> Picture:
    number = font.label(str(count), Box(x + 62, y, 18, 26), p.WHITE, 21, "left")
    if status:
        return *_tag(status, Box(x + 3, y, 56, 26), 17, language), number
    if not count:
        return slab(Box(x + 41, y, 18, 26), p.FELT_DEEP, p.FELT_LIGHT, border=2), number
    fan = cards.fan(count, 54)
    return Sprite(fan, x + 59 - fan.width, y), number


@lru_cache(maxsize=4096)
def _shelf(books: tuple[Rank, ...], x: int, y: int, digits: int, box: Box, language: Language) -> Picture:
    """The score at x and y, and the books in `box`."""
    letters, room = box.height - 8, layout.inset(box, 1)
    empty = font.label(language.plain("board.seat.no_books"), room, p.FELT_LIGHT, letters)
    return (
        Sprite(icon("book", 1, 2), x, y),
        font.label(str(len(books)), Box(x + 14, y, 17, 18), p.GOLD, digits, "left"),
        slab(box, p.FELT_DARK) if books else empty,
        *cards.books(books, room, letters),
    )


def _tag(status: str, box: Box, letters: int, language: Language) -> Picture:
    face, ink = _TAGS[status]
    text = ("✓ " if status == "ready" else "") + language.plain(f"board.seat.{status}")
    return slab(box, face), font.label(text, layout.inset(box, 2), ink, letters)
