"""The players round the table: a panel for each of three sides, and a strip for the near one."""

from functools import lru_cache
from typing import NamedTuple

from cardroom.api import Box, Image, Language, Picture, Sprite
from gofish_plugin.board.drawing import cards, font, layout
from gofish_plugin.board.drawing import palette as p
from gofish_plugin.board.drawing.icons import icon
from gofish_plugin.board.drawing.widgets import centred, flat, inlay, slab
from gofish_plugin.board.model import Sitter, TableView
from gofish_plugin.phases import Phase
from gofish_plugin.rules.cards import Rank

_TAGS = {
    "ready": (p.LEAF_LIGHT, p.INK),
    "not_ready": (p.FELT_DARK, p.SILVER),
    "away": (p.SILVER, p.INK),
    "resigned": (p.RED_DEEP, p.WHITE),
    "watching": (p.FELT_DARK, p.SILVER),
}
_FAR_PLATE, _NEAR_PLATE = Box(0, 0, 114, 28), Box(0, 0, 110, 25)


class Playing(NamedTuple):
    """All that is drawn of somebody who is in the match."""

    name: str
    bot: bool
    status: str  # a key of _TAGS, or empty
    cards: int
    books: tuple[Rank, ...]
    to_move: bool


def place(table: TableView, sitter: Sitter, box: Box, language: Language) -> Picture:
    """One player's place. `box` is one of the panels, or the strip."""
    name, _, seat, level, ready, away, resigned, offered = sitter
    game = table.game if table.phase is Phase.PLAYING else None
    status = "resigned" if resigned else "away" if away else ""
    if game and seat is not None:
        who = Playing(name, bool(level), status, game.hand_sizes[seat], game.books[seat], game.turn == seat)
        return _strip(who, language) if box is layout.STRIP else panel(who, box, language)
    status = status or ("watching" if game else "ready" if ready or level else "not_ready")
    return _waiting(box, name, level, status, offered, language)


@lru_cache(maxsize=4096)
def panel(who: Playing, box: Box, language: Language) -> Picture:
    name, bot, status, count, books, to_move = who
    return (
        inlay(box, p.FELT_DEEP),
        Sprite(_far_plate(name, bot, to_move), box.x + 2, box.y + 2),
        _hand(count, status, box, language),
        *_far_books(books, box, language),
    )


@lru_cache(maxsize=2048)
def _strip(who: Playing, language: Language) -> Picture:
    name, bot, status, _, books, to_move = who
    return *_near_books(books, language), _near_plate(name, bot, to_move, status, language)


@lru_cache(maxsize=1024)
def _waiting(box: Box, name: str, level: str, status: str, offered: int, language: Language) -> Picture:
    x, y, width, height = box
    note = language.plain("board.seat.offered", count=offered) if offered else ""
    note = language.plain(f"board.level.{level}") if level else note
    if box == layout.STRIP:
        return (
            inlay(box, p.FELT_DEEP),
            _near_plate(name, bool(level), False, "", language),
            *_tag(status, Box(x + 113, y + 3, 72, height - 6), 10, language),
            font.label(note, Box(x + 187, y, width - 189, height), p.SAND, 10),
        )
    return (
        inlay(box, p.FELT_DEEP),
        Sprite(_far_plate(name, bool(level), False), x + 2, y + 2),
        *_tag(status, Box(x + 5, y + (33 if note else 44), width - 10, 29), 21, language),
        font.label(note, Box(x + 4, y + 65, width - 8, 21), p.SAND, 17),
    )


@lru_cache(maxsize=64)
def free_seat(box: Box, language: Language) -> Picture:
    x, y, width, _ = box
    return (
        slab(box, p.FELT, p.FELT_LIGHT, border=2),
        centred(icon("chair", 2, 3), x + width // 2, y + 29),
        font.label(language.plain("board.seat.free"), Box(x + 5, y + 54, width - 10, 21), p.SILVER, 21),
    )


def welcome(language: Language) -> Picture:
    """The invitation to sit, which replaces the strip when the near side is free."""
    box = layout.STRIP._replace(y=layout.STRIP.y + 6)
    return (font.label(language.plain("board.seat.welcome"), box, p.GOLD, 28, weight=font.HEAVY),)


@lru_cache(maxsize=2048)
def _far_plate(name: str, bot: bool, to_move: bool) -> Image:
    return flat(_plate(name, bot, to_move, _FAR_PLATE, 21), _FAR_PLATE, p.FELT_DEEP).image


@lru_cache(maxsize=2048)
def _near_plate(name: str, bot: bool, to_move: bool, status: str, language: Language) -> Sprite:
    x, y, width, height = box = _NEAR_PLATE._replace(x=layout.STRIP.x + 1, y=layout.STRIP.y + 1)
    if not status:
        return flat(_plate(name, bot, to_move, box, 14), box, p.FELT_DEEP)
    plate = _plate(name, bot, to_move, Box(x, y, width, 14), 10)
    return flat((*plate, *_tag(status, Box(x, y + 14, width, height - 14), 7, language)), box, p.FELT_DEEP)


def _plate(name: str, bot: bool, to_move: bool, box: Box, letters: int) -> Picture:
    """A name plate. That of the player to move is bright, with an arrow."""
    face, edge, ink = (p.GOLD, p.AMBER, p.INK) if to_move else (p.BARK, p.BARK_DARK, p.WHITE)
    sprites = [slab(box, face, edge)]
    room = layout.inset(box, 3)
    if bot:
        robot = icon("bot", 1, 2 if letters > 10 else 1)
        sprites.append(centred(robot, box.x + box.width - 10, box.y + box.height // 2))
        room = room._replace(width=room.width - 15)
    return *sprites, font.label(f"▶ {name}" if to_move else name, room, ink, letters)


@lru_cache(maxsize=512)
def _hand(count: int, status: str, panel: Box, language: Language) -> Sprite:
    x, y, _, height = box = Box(panel.x + 3, panel.y + 33, 78, 26)
    if status:
        held = _tag(status, Box(x, y, 56, height), 17, language)
    elif count:
        held = (Sprite(fan := cards.fan(count, 54), x + 56 - fan.width, y),)
    else:
        held = (slab(Box(x + 38, y, 18, height), p.FELT_DEEP, p.FELT_LIGHT, border=2),)
    return flat(
        (*held, font.label(str(count), Box(x + 59, y, 19, height), p.WHITE, 21, "left")), box, p.FELT_DEEP
    )


@lru_cache(maxsize=3072)
def _far_books(books: tuple[Rank, ...], panel: Box, language: Language) -> Picture:
    x, y, width, _ = panel
    return *_score(len(books), x + 85, y + 37, 21), *_collection(
        books, Box(x + 3, y + 61, width - 6, 25), language
    )


@lru_cache(maxsize=2048)
def _near_books(books: tuple[Rank, ...], language: Language) -> Picture:
    x, y, width, _ = layout.STRIP
    collection = _collection(books, Box(x + 144, y + 3, width - 145, 22), language)
    return inlay(layout.STRIP, p.FELT_DEEP), *_score(len(books), x + 113, y + 5, 14), *collection


def _score(score: int, x: int, y: int, digits: int) -> Picture:
    return Sprite(icon("book", 1, 2), x, y), font.label(
        str(score), Box(x + 13, y, 18, 18), p.GOLD, digits, "left"
    )


def _collection(books: tuple[Rank, ...], box: Box, language: Language) -> Picture:
    letters, room = box.height - 8, layout.inset(box, 1)
    if books:
        return cards.books(books, room, letters)
    return (font.label(language.plain("board.seat.no_books"), room, p.MIST, letters),)


def _tag(status: str, box: Box, letters: int, language: Language) -> Picture:
    face, ink = _TAGS[status]
    text = ("✓ " if status == "ready" else "") + language.plain(f"board.seat.{status}")
    return slab(box, face), font.label(text, layout.inset(box, 2), ink, letters)
