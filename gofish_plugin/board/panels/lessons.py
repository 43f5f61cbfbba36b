"""How to play: seven pages, illustrated with the board's own pieces."""

from collections.abc import Callable
from functools import lru_cache

from cardroom.api import Box, Image, Language, Picture, Scene, Sprite
from gofish_plugin.board.animation import effects
from gofish_plugin.board.drawing import cards, font, layout
from gofish_plugin.board.drawing import palette as p
from gofish_plugin.board.drawing.icons import icon
from gofish_plugin.board.drawing.widgets import GO, Button, buttons, centred, shifted, slab
from gofish_plugin.board.panels import pond, seats
from gofish_plugin.controls import Lesson, Show, Target
from gofish_plugin.rules.cards import Rank, Suit

_STAGE = Box(18, 54, 348, 152)
_MIDDLE = 136  # the row on which an illustration is centred
_FRIENDS = ("Finn", "Coral")


def _card(rank: Rank, suit: Suit, x: int, count: int = 1, lit: bool = False) -> Sprite:
    return centred(cards.face(rank, suit, count, lit=lit), x, _MIDDLE)


def _arrow(x: int, leftwards: bool = False) -> Sprite:
    arrow = icon("arrow", 2, 3)
    return centred(Image(arrow.pixels[:, ::-1]) if leftwards else arrow, x, _MIDDLE)


def _caption(language: Language, key: str, x: int, width: int, colour: int = p.WHITE) -> Sprite:
    return font.label(language.plain(f"board.lesson.{key}"), Box(x - width // 2, 184, width, 17), colour, 17)


def _friend(x: int, held: int, language: Language) -> Picture:
    who = seats.Playing(_FRIENDS[0], False, "", held, (Rank.TWO,), False)
    return seats.panel(who, layout.PANELS[layout.FAR]._replace(x=x, y=91), language)


def _pond(x: int, size: int) -> Picture:
    from_x, from_y = layout.centre(layout.POND)
    return shifted(pond.stocked(size), x - from_x, _MIDDLE - from_y)


def _goal(language: Language) -> Picture:
    return (
        *(_card(Rank.SEVEN, suit, 56 + 34 * suit) for suit in Suit),
        _arrow(212),
        centred(icon("book", 4, 6), 280, _MIDDLE),
        *cards.books((Rank.SEVEN,), Box(312, _MIDDLE - 14, 18, 28), 21),
        centred(icon("spark", 2, 3), 248, 96),
        centred(icon("spark", 2, 3), 334, 100),
        _caption(language, "four", 107, 160),
        _caption(language, "book", 296, 130, p.GOLD),
    )


def _ask(language: Language) -> Picture:
    return (
        _card(Rank.THREE, Suit.CLUBS, 60),
        _card(Rank.SEVEN, Suit.HEARTS, 94, lit=True)._replace(y=_MIDDLE - 37),
        _card(Rank.KING, Suit.SPADES, 128),
        Sprite(icon("pointer", 2, 2), 92, 148),
        *effects.bubble(language.plain("board.say.ask", rank=font.card(Rank.SEVEN)), 96, 73),
        _arrow(190),
        *_friend(234, 5, language),
        Sprite(icon("pointer", 2, 2), 280, 148),
        _caption(language, "step_card", 94, 140),
        _caption(language, "step_player", 293, 136),
    )


def _hit(language: Language) -> Picture:
    return (
        _card(Rank.SEVEN, Suit.HEARTS, 52),
        _arrow(92, leftwards=True),
        _card(Rank.SEVEN, Suit.CLUBS, 132, lit=True),
        _card(Rank.SEVEN, Suit.DIAMONDS, 166, lit=True),
        _arrow(208, leftwards=True),
        *_friend(234, 3, language),
        *effects.bubble(language.plain("board.say.here"), 293, 72),
        _caption(language, "you", 52, 56),
        _caption(language, "again", 156, 140, p.GOLD),
    )


def _miss(language: Language) -> Picture:
    return (
        _card(Rank.JACK, Suit.DIAMONDS, 46),
        _arrow(86, leftwards=True),
        *_pond(166, 24),
        *_friend(234, 5, language),
        *effects.bubble(language.plain("board.say.go_fish"), 293, 72),
        _caption(language, "you", 48, 52),
        _caption(language, "pond", 166, 130),
    )


def _books(language: Language) -> Picture:
    return (
        _card(Rank.QUEEN, Suit.HEARTS, 62, count=3),
        font.label("+", Box(84, _MIDDLE - 11, 24, 21), p.WHITE, 21, weight=font.HEAVY),
        _card(Rank.QUEEN, Suit.SPADES, 130, lit=True),
        _arrow(190),
        slab(Box(234, _MIDDLE - 22, 118, 44), p.FELT_DEEP),
        centred(icon("book", 2, 3), 254, _MIDDLE),
        font.label("2", Box(270, _MIDDLE - 22, 14, 44), p.GOLD, 21, weight=font.WIDE),
        *cards.books((Rank.FOUR, Rank.QUEEN), Box(300, _MIDDLE - 22, 40, 44), 21),
        centred(icon("spark", 2, 3), 340, _MIDDLE - 26),
        _caption(language, "four", 96, 144),
        _caption(language, "your_books", 293, 136, p.GOLD),
    )


def _empty_hand(language: Language) -> Picture:
    gap = Box(55, _MIDDLE - cards.HEIGHT // 2, cards.WIDTH, cards.HEIGHT)
    return (
        slab(gap, p.FELT, p.MIST, border=2),
        font.label("0", gap, p.MIST, 21, weight=font.WIDE),
        _arrow(116, leftwards=True),
        _card(Rank.FIVE, Suit.CLUBS, 162, lit=True),
        _arrow(206, leftwards=True),
        *_pond(292, 12),
        _caption(language, "no_cards", 74, 104),
        _caption(language, "pond", 292, 130),
    )


def _end(language: Language) -> Picture:
    ranks = tuple(Rank)
    names = (language.plain("board.lesson.you"), *_FRIENDS)
    sprites = [centred(icon("trophy", 3, 4), 58, 90)]
    for row, won in enumerate((ranks[:12:2], ranks[1:8:2], (ranks[9], *ranks[11:]))):
        y = 72 + 41 * row
        sprites += (
            slab(Box(96, y, 256, 36), p.FELT_DEEP if row else p.BARK),
            font.label(names[row], Box(106, y, 84, 36), p.WHITE if row else p.GOLD, 21, "left"),
            font.label(str(len(won)), Box(200, y, 20, 36), p.GOLD, 21, weight=font.WIDE),
            *cards.books(won, Box(234, y, 110, 36), 21),
        )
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
    title, text = (language.plain(f"board.lesson.{name}.{part}") for part in ("title", "text"))
    picture = (
        slab(layout.SHEET, p.SAND, p.WOOD_DEEP, lip=2, border=2),
        font.label(title, Box(20, 20, 344, 28), p.NAVY, 28, weight=font.HEAVY),
        slab(_STAGE, p.FELT, p.FELT_DEEP, border=2),
        *illustrate(language),
        *font.paragraph(text, Box(18, 215, 348, 80), p.INK, 14, 21),
        font.label(f"{page + 1} / {PAGES}", Box(20, 302, 76, 28), p.WOOD_DEEP, 14),
        *controls.picture,
    )
    return Scene(picture, controls.hotspots)
