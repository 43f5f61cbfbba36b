"""The animation of a move. It lies over the finished picture, and uses only public events."""

from collections.abc import Iterator
from functools import lru_cache

from cardroom.api import Image, Language, Picture, Side, Sprite
from gofish_plugin.board.animation import effects
from gofish_plugin.board.animation.effects import Point
from gofish_plugin.board.drawing import cards, font, layout
from gofish_plugin.board.drawing.widgets import centred
from gofish_plugin.board.model import TableView
from gofish_plugin.phases import Phase
from gofish_plugin.rules.cards import Rank, Suit
from gofish_plugin.rules.view import Asked, Booked, Drew, Event, Fished

FRAMES_A_SECOND = 10
FRAMES = 10
_HALF = FRAMES // 2

_Positions = tuple[int, ...]  # by seat

_POND = layout.centre(layout.POND)
_HANDS = {
    layout.NEAR: (192, 262),
    **{position: (box.x + 48, box.y + 56) for position, box in layout.PANELS.items()},
}
_SHELVES = {
    layout.NEAR: (290, 292),
    **{position: (box.x + 30, box.y + 62) for position, box in layout.PANELS.items()},
}
# Each bubble leaves its speaker's name in view, and points at it.
_BUBBLES = {
    layout.NEAR: (182, 279, False),
    **{position: (box.x + box.width // 2, box.y + 47, True) for position, box in layout.PANELS.items()},
}


def frame_at(table: TableView, age: float) -> int | None:
    """The frame to show `age` seconds after the latest move, or None once the board is still."""
    moved = table.phase is Phase.PLAYING and (table.fresh or table.just_dealt)
    if age < FRAMES / FRAMES_A_SECOND and (moved or table.phase is Phase.OVER):
        return int(max(age, 0) * FRAMES_A_SECOND)
    return None


def overlay(table: TableView, side: Side, frame: int, language: Language) -> Picture:
    if table.phase is Phase.OVER:
        return effects.sparks(frame // 3) if table.winner is None else effects.confetti(frame)
    sides = {sitter.seat: (sitter.side - side) % 4 for sitter in table.sitters}
    positions = tuple([sides.get(seat, layout.FAR) for seat in range(len(table.names))])
    if table.just_dealt or table.game is None:
        return tuple(sprite for at in positions for sprite in _from_pond(at, frame % _HALF, _HALF))
    return _move(table.game.history[-table.fresh :], positions, frame, language)


@lru_cache(maxsize=256)
def _move(events: tuple[Event, ...], positions: _Positions, frame: int, language: Language) -> Picture:
    """One frame of a move. If it makes a book, the second half shows that."""
    book = next((event for event in events if isinstance(event, Booked)), None)
    if book and frame >= _HALF:
        return _book(book.rank, positions[book.seat], frame - _HALF)
    length = _HALF if book else FRAMES
    return tuple(sprite for event in events for sprite in _event(event, positions, frame, length, language))


def _event(
    event: Event, positions: _Positions, frame: int, length: int, language: Language
) -> Iterator[Sprite]:
    """One frame of one event: first the question, then the answer, then the cards."""
    actor = positions[event.seat]
    step = frame - (4 if length == FRAMES else 1)
    match event:
        case Asked(_, target, rank, given):
            yield from _speech("ask", rank, actor, language)
            if step >= -2:
                yield from _speech("here" if given else "go_fish", rank, positions[target], language)
            if given:
                yield from _flight(
                    cards.face(rank, None, given), _HANDS[positions[target]], _HANDS[actor], step
                )
        case Fished(_, None):
            yield from effects.ripple(step + 1)
            yield from _from_pond(actor, step)
        case Fished(_, rank) if rank:
            yield from effects.ripple(step + 2)
            yield from effects.leaping_fish(step + 2)
            yield from _flight(cards.face(rank, None, lit=True), _POND, _HANDS[actor], frame - length + 4)
        case Drew():
            yield from _from_pond(actor, frame - 6)


@lru_cache(maxsize=512)
def _speech(key: str, rank: Rank, position: int, language: Language) -> Picture:
    return effects.bubble(language.plain(f"board.say.{key}", rank=font.card(rank)), *_BUBBLES[position])


def _from_pond(position: int, step: int, steps: int = 4) -> Picture:
    return _flight(cards.back(22, 32), _POND, _HANDS[position], step, steps)


@lru_cache(maxsize=1024)
def _flight(image: Image, start: Point, end: Point, step: int, steps: int = 4) -> Picture:
    return (centred(image, *effects.along(start, end, (step + 1) / steps)),) if 0 <= step < steps else ()


def _book(rank: Rank, position: int, step: int) -> Picture:
    """A new book: its four cards are shown over the pond, then stack up and go to their owner."""
    if step < 3:
        x, y = _POND
        return *(centred(cards.face(rank, suit), x - 45 + 30 * suit, y) for suit in Suit), *effects.sparks(
            step
        )
    return _flight(cards.face(rank, Suit.SPADES, 4, lit=True), _POND, _SHELVES[position], step - 3, 2)
