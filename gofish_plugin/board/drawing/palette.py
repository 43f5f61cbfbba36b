"""Map colours. A map byte is 4 * base + shade."""

_BASES = bytes.fromhex(
    "000000 7fb238 f7e9a3 c7c7c7 ff0000 a0a0ff a7a7a7 007c00 ffffff a4a8b8 976d4d 707070 4040ff 8f7748"
    "fffcf5 d87f33 b24cd8 6699d8 e5e533 7fcc19 f27fa5 4c4c4c 999999 4c7f99 7f3fb2 334cb2 664c33 667f33"
    "993333 191919 faee4d 5cdbd5 4a80ff 00d93a 815631 700200 d1b1a1 9f5224 95576c 706c8a ba8524 677535"
    "a04d4e 392923 876b62 575c5c 7a4958 4c3e5c 4c3223 4c522a 8e3c2e 251610 bd3031 943f61 5c191d 167e86"
    "3a8e8c 562c3e 14b485 646464 d8af93 7fa796"
)
_SHADES = (180, 220, 255, 135)

# Red, green and blue for each map byte in turn, as the client shows them.
RGB = bytes(
    channel * shade // 255
    for start in range(0, len(_BASES), 3)
    for shade in _SHADES
    for channel in _BASES[start : start + 3]
)


def shades(base: int) -> tuple[int, int, int, int]:
    """The four bytes of a base colour, lightest first."""
    return 4 * base + 2, 4 * base + 1, 4 * base, 4 * base + 3


FELT_LIGHT, FELT, FELT_DARK, FELT_DEEP = shades(55)
WHITE, SILVER, GREY, STONE = shades(14)
SAND, SAND_DARK, _, _ = shades(2)
WOOD, WOOD_DARK, WOOD_DEEP, _ = shades(34)
RED, RED_DARK, RED_DEEP, _ = shades(52)
WATER_LIGHT, WATER, WATER_DARK, _ = shades(32)
LEAF_LIGHT, LEAF, LEAF_DARK, LEAF_DEEP = shades(19)
ORANGE, ORANGE_DARK, _, _ = shades(15)
AMBER = shades(40)[0]
GOLD, GOLD_DARK, _, _ = shades(30)
AQUA = shades(31)[0]
RUST = shades(37)[0]
WOOD_LIGHT = shades(10)[0]
BARK = shades(48)[0]
BARK_DARK = shades(51)[0]
NAVY = shades(25)[2]
PINK = shades(20)[0]
INK = shades(29)[0]
MIST = shades(61)[0]
