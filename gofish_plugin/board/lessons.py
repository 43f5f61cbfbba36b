"""How to play: seven illustrated pages."""

from collections.abc import Callable
from functools import lru_cache

from gofish_plugin.api.picture import Box, Image, Picture, Scene, Sprite
from gofish_plugin.api.text import Language
from gofish_plugin.board import art, cards, effects, font, layout
from gofish_plugin.board import palette as p
from gofish_plugin.board.icons import icon
from gofish_plugin.board.model import Lesson, Show, Target
from gofish_plugin.board.widgets import GO, Button, buttons, centred, slab
from gofish_plugin.rules.cards import Rank, Suit

_STAGE = Box(20, 84, 344, 122)
_MIDDLE = 150  # the row on which the cards of an illustration are centred


def _card(rank: Rank, suit: Suit, x: int, count: int = 1, lit: bool = False, y: int = _MIDDLE) -> Sprite:
    return centred(cards.face(rank, suit, count, lit=lit), x, y)


def _arrow(x: int, leftwards: bool = False) -> Sprite:
    arrow = icon("arrow", 2, 3)
    return centred(Image(arrow.pixels[:, ::-1]) if leftwards else arrow, x, _MIDDLE)


def _caption(text: str, x: int, colour: int = p.WHITE, width: int = 110) -> Sprite:
    return font.label(text, Box(x - width // 2, 185, width, 17), colour, 17)


def _backs(x: int, count: int) -> Picture:
    return tuple(centred(cards.back(), x + 14 * index - 7 * (count - 1), _MIDDLE) for index in range(count))


def _pond(x: int, layers: int) -> Picture:
    left, top = x - layout.POND.width // 2, _MIDDLE - layout.POND.height // 2
    water = (art.pond(), *art.shoal()[:layers])
    moved = (Sprite(image, at_x - layout.POND.x + left, y - layout.POND.y + top) for image, at_x, y in water)
    return (*moved, centred(cards.pile(layers), x, _MIDDLE))


def _goal(language: Language) -> Picture:
    return (
        *(_card(Rank.SEVEN, suit, 56 + 34 * suit) for suit in Suit),
        _arrow(212),
        centred(icon("book", 4, 6), 296, _MIDDLE),
        centred(icon("spark", 2, 2), 262, 112),
        centred(icon("spark", 2, 2), 332, 122),
        _caption(language.plain("board.lesson.four"), 107, width=160),
        _caption(language.plain("board.lesson.book"), 296, p.GOLD, 124),
    )


def _ask(language: Language) -> Picture:
    return (
        _card(Rank.THREE, Suit.CLUBS, 58),
        _card(Rank.SEVEN, Suit.HEARTS, 92, lit=True, y=_MIDDLE - 8),
        _card(Rank.KING, Suit.SPADES, 126),
        Sprite(icon("pointer", 2, 2), 90, 156),
        *effects.bubble(language.plain("board.say.ask", rank=font.card(Rank.SEVEN)), 192, 104),
        _arrow(192),
        *_backs(290, 4),
        Sprite(icon("pointer", 2, 2), 296, 156),
        _caption(language.plain("board.lesson.step_card"), 92, width=140),
        _caption(language.plain("board.lesson.step_player"), 290, width=140),
    )


def _hit(language: Language) -> Picture:
    return (
        _card(Rank.SEVEN, Suit.HEARTS, 62),
        _arrow(108, leftwards=True),
        _card(Rank.SEVEN, Suit.CLUBS, 152, lit=True),
        _card(Rank.SEVEN, Suit.DIAMONDS, 186, lit=True),
        _arrow(232, leftwards=True),
        *_backs(300, 2),
        *effects.bubble(language.plain("board.say.here"), 296, 104),
        _caption(language.plain("board.lesson.you"), 62, width=76),
        _caption(language.plain("board.lesson.again"), 176, p.GOLD, 150),
    )


def _miss(language: Language) -> Picture:
    return (
        *_backs(72, 3),
        *effects.bubble(language.plain("board.say.go_fish"), 84, 104),
        *_pond(196, 3),
        _arrow(282),
        _card(Rank.JACK, Suit.DIAMONDS, 326),
        _caption(language.plain("board.lesson.pond"), 196),
        _caption(language.plain("board.lesson.you"), 326, width=70),
    )


def _books(language: Language) -> Picture:
    shelf = Box(262, _MIDDLE - 16, 76, 32)
    return (
        _card(Rank.QUEEN, Suit.HEARTS, 66, count=3),
        font.label("+", Box(88, _MIDDLE - 11, 24, 21), p.WHITE, 21, weight=font.WIDE),
        _card(Rank.QUEEN, Suit.SPADES, 134, lit=True),
        _arrow(202),
        slab(shelf, p.FELT_DARK),
        *cards.books((Rank.FOUR, Rank.NINE, Rank.QUEEN), layout.inset(shelf, 6), 21),
        centred(icon("spark", 2, 2), 316, 122),
        _caption(language.plain("board.lesson.your_books"), 296, p.GOLD, 124),
    )


def _empty_hand(language: Language) -> Picture:
    return (
        slab(Box(51, _MIDDLE - 27, cards.WIDTH, cards.HEIGHT), p.FELT, p.MIST, border=2),
        font.label("0", Box(51, _MIDDLE - 11, cards.WIDTH, 21), p.MIST, 21, weight=font.WIDE),
        *_pond(186, 2),
        _arrow(276),
        _card(Rank.FIVE, Suit.CLUBS, 324),
        _caption(language.plain("board.lesson.no_cards"), 74, width=100),
        _caption(language.plain("board.lesson.pond"), 186),
        _caption(language.plain("board.lesson.you"), 324, width=70),
    )


def _end(language: Language) -> Picture:
    ranks = tuple(Rank)
    sprites = [centred(icon("trophy", 3, 4), 62, 116)]
    for row, won in enumerate((ranks[::2][:6], ranks[1::2][:4], (ranks[9], *ranks[11:]))):
        y = 98 + 34 * row
        sprites.append(slab(Box(104, y, 244, 31), p.BARK if row == 0 else p.FELT_DEEP))
        name = language.plain("board.lesson.you") if row == 0 else ("Finn", "Coral")[row - 1]
        sprites.append(font.label(name, Box(112, y, 80, 31), p.GOLD if row == 0 else p.WHITE, 21, "left"))
        sprites.append(font.label(str(len(won)), Box(200, y, 20, 31), p.GOLD, 21))
        sprites += cards.books(won, Box(232, y, 110, 31), 21)
    return tuple(sprites)


_PAGES: dict[str, Callable[[Language], Picture]] = {
    "goal": _goal,
    "ask": _ask,
    "hit": _hit,
    "miss": _miss,
    "books": _books,
    "empty": _empty_hand,
    "end": _end,
}
PAGES = len(_PAGES)


@lru_cache(maxsize=128)
def lesson(page: int, hovered: Target | None, language: Language) -> Scene:
    page = min(max(page, 0), PAGES - 1)
    name, illustrate = list(_PAGES.items())[page]
    back, close, forward = (Box(x, 302, 84, 28) for x in (102, 192, 282))
    row = []
    if page:
        row.append(Button(language.plain("board.button.back"), back, Show(Lesson(page - 1))))
    if page < PAGES - 1:
        row.append(Button(language.plain("board.button.close"), close, Show(None)))
        row.append(Button(language.plain("board.button.next"), forward, Show(Lesson(page + 1)), GO))
    else:
        row.append(Button(language.plain("board.button.done"), forward, Show(None), GO))
    controls = buttons(row, hovered)
    picture = (
        slab(layout.SHEET, p.SAND, p.WOOD_DEEP, lip=2, border=2),
        font.label(
            language.plain(f"board.lesson.{name}.title"), Box(20, 50, 344, 28), p.NAVY, 28, weight=(3, 2)
        ),
        slab(_STAGE, p.FELT, p.FELT_DEEP, border=2),
        *illustrate(language),
        *font.paragraph(language.plain(f"board.lesson.{name}.text"), Box(22, 214, 340, 80), p.INK, 14, 21),
        font.label(f"{page + 1} / {PAGES}", Box(20, 302, 76, 28), p.WOOD_DEEP, 14),
        *controls.picture,
    )
    return Scene(picture, controls.hotspots)
