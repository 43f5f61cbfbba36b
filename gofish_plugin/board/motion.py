"""What moves after a move. It is laid over the finished picture and made from public events alone."""

from collections.abc import Iterator
from functools import lru_cache

from gofish_plugin.api.picture import Image, Picture, Sprite
from gofish_plugin.api.text import Language
from gofish_plugin.board import cards, effects, font, layout
from gofish_plugin.board.effects import Point
from gofish_plugin.board.widgets import centred
from gofish_plugin.rules.cards import Suit
from gofish_plugin.rules.view import Asked, Booked, Drew, Event, Fished

FRAMES_A_SECOND = 10
FRAMES = 10

Positions = tuple[int | None, ...]  # by seat; None for a player who is on no side

_POND = layout.centre(layout.POND)
_HANDS = {
    layout.NEAR: (212, 262),
    **{position: (box.x + 44, box.y + 52) for position, box in layout.PANELS.items()},
}
_MOUTHS = {
    layout.NEAR: (212, 280),
    **{position: (box.x + box.width // 2, box.y + 72) for position, box in layout.PANELS.items()},
}
_SHELVES = {layout.NEAR: (280, 300), **{position: _MOUTHS[position] for position in layout.PANELS}}


@lru_cache(maxsize=1024)
def move(events: tuple[Event, ...], positions: Positions, frame: int, language: Language) -> Picture:
    """A move that ends in a book spends its second half on that."""
    book = next((event for event in events if isinstance(event, Booked)), None)
    sprites: list[Sprite] = []
    if book and frame >= 5:
        sprites += _book(book, positions[book.seat], frame - 5)
    else:
        for event in events:
            sprites += _event(event, positions, frame, hurried=book is not None, language=language)
    return tuple(sprites)


def _event(
    event: Event, positions: Positions, frame: int, hurried: bool, language: Language
) -> Iterator[Sprite]:
    actor = positions[event.seat]
    if actor is None:
        return
    start = 0 if hurried else 2
    match event:
        case Asked(_, target, rank, given) if (asked := positions[target]) is not None:
            yield from _speech(language.plain("board.say.ask", rank=font.card(rank)), actor)
            if frame >= start:
                yield from _speech(language.plain("board.say.here" if given else "board.say.go_fish"), asked)
            if given:
                yield from _flight(cards.face(rank, None, given), _HANDS[asked], _HANDS[actor], frame - start)
        case Fished(_, None):
            if frame == start:
                yield from effects.ripple(1)
            yield from _flight(cards.back(22, 32), _POND, _HANDS[actor], frame - start - 1, 4)
        case Fished(_, rank) if rank is not None:
            steps = 5 if hurried else FRAMES
            if frame < 3:
                yield from effects.ripple(frame)
            yield from effects.leaping_fish(frame, steps)
            yield from _flight(cards.face(rank, None, lit=True), _POND, _HANDS[actor], frame - steps + 5)
        case Drew():
            yield from _flight(cards.back(22, 32), _POND, _HANDS[actor], frame - 6, 4)


def _speech(text: str, position: int) -> Picture:
    return effects.bubble(text, *_MOUTHS[position])


def _flight(image: Image, start: Point, end: Point, step: int, steps: int = 5) -> Picture:
    return (centred(image, *effects.along(start, end, step / (steps - 1))),) if 0 <= step < steps else ()


def _book(book: Booked, position: int | None, step: int) -> Picture:
    """All four are shown over the pond, then close up and go to their shelf."""
    x, y = _POND
    if step < 3:
        spread = (centred(cards.face(book.rank, suit), x - 36 + 24 * suit, y) for suit in Suit)
        return (*spread, *effects.sparks(x, y, step))
    if position is None:
        return ()
    return _flight(cards.face(book.rank, Suit.SPADES, 4, lit=True), _POND, _SHELVES[position], step - 2, 3)


@lru_cache(maxsize=256)
def deal(positions: Positions, frame: int) -> Picture:
    """Two rounds of cards leave the pond, one after the other."""
    hands = [_HANDS[position] for position in positions if position is not None]
    return tuple(sprite for hand in hands for sprite in _flight(cards.back(22, 32), _POND, hand, frame % 5))
