"""The near player's cards: face up and stacked by rank for their owner, face down for anyone else."""

from functools import cache, lru_cache

from cardroom.api import Box, Hotspot, Image, Picture, Scene, Sprite
from gofish_plugin.board.drawing import art, cards, font, layout, paint
from gofish_plugin.board.drawing import palette as p
from gofish_plugin.controls import PickRank
from gofish_plugin.rules.cards import Card, Rank, Suit

_TOP = layout.HAND.y + layout.HAND.height - cards.HEIGHT - 2
_SELECTED_LIFT, _HOVERED_LIFT = 12, 4
_PICKS = {rank: PickRank(rank) for rank in Rank}


def _pitch(count: int, last: int, widest: int) -> int:
    """How far apart to lay cards, when the last needs `last` columns."""
    return min(widest, (layout.HAND.width - last) // max(count - 1, 1))


@lru_cache(maxsize=1280)
def own(
    hand: tuple[Card, ...], selected: Rank | None, hovered: Rank | None, drawn: Rank | None = None
) -> Scene:
    """The viewer's own cards. A fish marks the rank that came from the pond, until a card is picked."""
    stacks: dict[Rank, list[Card]] = {}
    for card in hand:
        stacks.setdefault(card.rank, []).append(card)
    pitch = _pitch(len(stacks), cards.WIDTH, cards.WIDTH + 2)
    sprites, hotspots = [], []
    for index, (rank, stack) in enumerate(stacks.items()):
        x = layout.HAND.x + pitch * index
        shown = cards.WIDTH if index == len(stacks) - 1 else min(pitch, cards.WIDTH)
        lift = _SELECTED_LIFT if rank == selected else _HOVERED_LIFT if rank == hovered else 0
        image = cards.face(rank, stack[rank % len(stack)].suit, len(stack), shown, rank == selected)
        y = _TOP + cards.HEIGHT - image.height - lift
        sprites.append(Sprite(image, x, y))
        if rank == drawn and not selected:
            sprites.append(Sprite(_catch(), x + (shown - _catch().width) // 2, y - _catch().height + 2))
        # The target stays put when its card lifts, or hovering near an edge would flicker.
        width = min(max(shown, pitch), layout.HAND.x + layout.HAND.width - x)
        hotspots.append(Hotspot(Box(x, layout.HAND.y, width, layout.HAND.height), _PICKS[rank]))
    return Scene(tuple(sprites), tuple(hotspots))


@cache
def _catch() -> Image:
    return Image(paint.outlined(art.fish(), p.INK))


@lru_cache(maxsize=64)
def face_down(count: int) -> Picture:
    pitch = _pitch(count, cards.WIDTH + 21, 12)
    left = layout.centre(layout.HAND)[0] - (pitch * (count - 1) + cards.WIDTH + 21) // 2
    backs = (Sprite(cards.back(), left + pitch * index, _TOP - 14) for index in range(count))
    number = Box(left + pitch * (count - 1) + cards.WIDTH + 3, _TOP - 14, 18, cards.HEIGHT)
    return (*backs, font.label(str(count), number, p.WHITE, 17, "left"))


@cache
def display() -> Picture:
    """A row of cards as decoration, while there is no hand to show."""
    images = (cards.back(), *(cards.face(Rank.ACE, suit) for suit in Suit), cards.back())
    left, pitch = layout.HAND.x + 23, cards.WIDTH + 4
    drops = (20, 11, 6, 6, 11, 20)
    return tuple(Sprite(image, left + pitch * i, layout.HAND.y + drops[i]) for i, image in enumerate(images))
