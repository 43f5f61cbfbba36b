"""The pot: a small picture of each item, or else its name, with its amount."""

from functools import lru_cache

from cardroom.api import Box, Image, Language, Picture, Sprite
from gofish_plugin.board.drawing import font, layout, paint
from gofish_plugin.board.drawing import palette as p
from gofish_plugin.board.drawing.widgets import slab

# Each shape is drawn in the four shades of one base colour, 1 the lightest.
_SHAPES = {
    "planks": "111131111 222232222 444444444 113111111 223222222 444444444 111111311 222222322 444444444",
    "log": "444444444 411111114 413333314 413111314 413131314 413111314 413333314 411111114 444444444",
    "wool": ".1121121. 112112112 121121121 211211211 112112112 121121122 211211222 222222223 .3333333.",
    "cube": "111111112 122122223 122222323 123222223 122212223 122222223 121223223 122222223 233333333",
    "bricks": "111w1111w 222w2222w wwwwwwwww 1w1111w11 2w2222w22 wwwwwwwww 111w1111w 222w2222w wwwwwwwww",
    "glass": "111111111 1.......1 1..w....1 1.w.....1 1.......1 1.....w.1 1....w..1 1.......1 111111111",
    "grass": "ggggggggg ggggggggg g2gg2ggg2 222g22g22 212222232 222322222 222221222 232222232 333333333",
    "crafting": "444444444 411411414 411411414 444444444 411411414 411411414 444444444 411411414 444444444",
    "stick": ".......12 ......123 .....123. ....123.. ...123... ..123.... .123..... 123...... 23.......",
    "fish": "......... ....22... 1..1111.. 11111141. .11111111 22222222. 2..2222.. ....33... .........",
    "paper": ".11111... .111112.. .1333122. .1111111. .1333331. .1111111. .1333331. .1111111. .2222222.",
    "diamond": "......... ..w1111.. .w111122. w11111223 .1111223. ..11223.. ...123... ....3.... .........",
    "emerald": "...111... ..w1112.. .w111122. .11w1123. .1111123. .1111123. .1222233. ..23333.. ...333...",
    "ingot": "......... ......... ..wwww11. .w1111112 111111122 222222233 22222223. 3333333.. .........",
    "mat": "......... 444444444 411111114 41w11ww14 41wwwwww4 41w11ww14 411111114 444444444 .........",
    "chair": ".12...... .12...... .12...... .12...... .1111111. .2222223. .23...23. .23...23. .23...23.",
    "table": "......... 111111111 111111111 333333333 .23...23. .23...23. .23...23. .23...23. .........",
}
_WOODS = {
    "oak": 13, "spruce": 34, "birch": 2, "jungle": 10, "acacia": 15, "cherry": 36,
    "dark_oak": 26, "pale_oak": 14, "mangrove": 28, "bamboo": 18, "crimson": 53, "warped": 56,
}  # fmt: skip
_DYES = {
    "white": 8, "orange": 15, "magenta": 16, "light_blue": 17, "yellow": 18, "lime": 19, "pink": 20,
    "gray": 59, "light_gray": 22, "cyan": 23, "purple": 24, "blue": 25, "brown": 26, "green": 27,
    "red": 28, "black": 21,
}  # fmt: skip
_WOODEN = {
    "planks": "planks", "log": "log", "stem": "log", "block": "log",
    "game_chair": "chair", "large_game_table": "table",
}  # fmt: skip
LOOKS = {
    **{f"{wood}_{kind}": (shape, base) for wood, base in _WOODS.items() for kind, shape in _WOODEN.items()},
    **{f"{dye}_wool": ("wool", base) for dye, base in _DYES.items()},
    "crafting_table": ("crafting", 10),
    "dirt": ("cube", 10),
    "grass_block": ("grass", 10),
    "stone": ("cube", 22),
    "cobblestone": ("cube", 11),
    "stone_bricks": ("planks", 22),
    "bricks": ("bricks", 50),
    "glass": ("glass", 17),
    "stick": ("stick", 10),
    "cod": ("fish", 60),
    "salmon": ("fish", 52),
    "paper": ("paper", 14),
    "diamond": ("diamond", 31),
    "emerald": ("emerald", 33),
    "gold_ingot": ("ingot", 30),
    "iron_ingot": ("ingot", 3),
    "go_fish_mat": ("mat", 55),
}


@lru_cache(maxsize=256)
def item_icon(item: str) -> Image:
    shape, base = LOOKS[item]
    colours = dict(zip("1234", p.shades(base), strict=True)) | {"w": p.WHITE, "g": p.LEAF}
    return Image(paint.drawing(_SHAPES[shape], colours))


@lru_cache(maxsize=512)
def pot(items: tuple[tuple[str, int], ...], language: Language) -> Picture:
    if not items:
        return ()
    sprites = [
        slab(layout.POT, p.BARK_DARK, p.GOLD_DARK),
        font.small(language.plain("board.pot"), _cells(0, 0, 1), p.GOLD),
    ]
    boxes = _arrange(items, [3, 3, 3])
    if len(boxes) < len(items):
        boxes = _arrange(items, [3, 3, 2])
    for item, amount in items:
        if (box := boxes.get(item)) and item in LOOKS:
            sprites.append(Sprite(item_icon(item), box.x, box.y))
            sprites.append(font.small(str(amount), Box(box.x + 10, box.y, 23, 9), p.WHITE))
        elif box:
            sprites.append(font.small(_named(item, amount), box, p.WHITE))
    if rest := sum(amount for item, amount in items if item not in boxes):
        sprites.append(font.small(f"+{rest}", _cells(2, 2, 1), p.WHITE))
    return tuple(sprites)


def _arrange(items: tuple[tuple[str, int], ...], widths: list[int]) -> dict[str, Box]:
    """Where each item goes, of those that fit in rows of so many cells. A name takes two cells or three."""
    used, boxes = [1, 0, 0], {}
    for item, amount in items:
        is_short = font.fits(_named(item, amount), _cells(0, 0, 2).width, 7, font.NARROW)
        span = 1 if item in LOOKS else 2 if is_short else 3
        for row, width in enumerate(widths):
            if used[row] + span <= width:
                boxes[item] = _cells(row, used[row], span)
                used[row] += span
                break
    return boxes


def _cells(row: int, column: int, span: int) -> Box:
    return Box(layout.POT.x + 3 + 35 * column, layout.POT.y + 4 + 11 * row, 35 * span - 1, 9)


def _named(item: str, amount: int) -> str:
    return f"{amount} {item.replace('_', ' ')}"
