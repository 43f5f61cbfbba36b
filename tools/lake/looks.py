"""How the picture draws each block: a colour of our own and a few boxes."""

from tools.lake.canvas import STEPS, parse, turned

Box = tuple[float, float, float, float, float, float]  # x0 y0 z0 x1 y1 z1, in sixteenths

# The first entry that is part of a block's name gives its colour.
_COLOURS = {
    "rose": 0xC8302C, "cherry_leaves": 0xF2A9C8, "spruce_leaves": 0x2F5B3E, "birch_leaves": 0x86A843,
    "azalea": 0x6B9438, "oak_leaves": 0x4C8A30, "cherry": 0x43262F, "birch_log": 0xDAD8CE, "birch": 0xCDB97F,
    "stripped_spruce": 0x7A5A36, "spruce_log": 0x45301B, "spruce": 0x78562F, "dark_oak": 0x4A3019,
    "oak_log": 0x69512F, "oak": 0xAE8A52, "mangrove": 0x8A3A32, "dark_prismarine": 0x35695C,
    "deepslate": 0x474A56, "mud_brick": 0x9A7858, "stone_brick": 0x8A8987, "sandstone": 0xE2D3A2,
    "brick": 0xA8553F, "cobblestone": 0x7B7B79, "andesite": 0x929290, "glowstone": 0xFFD98A,
    "stone": 0x868789, "bedrock": 0x444444, "calcite": 0xE8E6DE, "white_terracotta": 0xE0C3AE,
    "grass_block": 0x72A545, "moss": 0x62903A, "dirt_path": 0xB09358, "dirt": 0x80603F, "farmland": 0x553820,
    "sand": 0xE0D09E, "gravel": 0x8B8580, "clay": 0x9DA4B0, "seagrass": 0x3A7A3A, "lily_pad": 0x3C8238,
    "sugar_cane": 0x93BC5A, "grass": 0x6AA040, "fern": 0x528A3A, "bush": 0x5B7436, "carrots": 0x4E9A32,
    "wheat": 0xD2B048, "hay": 0xCBA62E, "poppy": 0xD8352A, "daisy": 0xF4F2E4, "cornflower": 0x5575E0,
    "dandelion": 0xF6D335, "allium": 0xB878E0, "bluet": 0xDDE5F0, "lantern": 0xFFB850, "froglight": 0xFFE9A8,
    "bulb": 0xE9A560, "campfire": 0xF08A30, "candle": 0xFFE0A0, "glass": 0xF0A848, "white": 0xF1F0EA,
    "cobweb": 0xD8D8D0, "red": 0xB8332B, "light_blue": 0x4AAEDA, "blue": 0x3A52A8, "green": 0x2A7048,
    "yellow": 0xEEC238, "cyan": 0x168590, "orange": 0xE87C20, "melon": 0x6E9A26, "pumpkin": 0xD47E1C,
    "kelp": 0x36422A, "stem": 0xDDD6C6, "rod": 0xC06C50, "smoker": 0x55504A, "water": 0xB4E4FF,
    "barrel": 0x80603A, "crafting": 0x96683C, "composter": 0x7A5228, "bookshelf": 0x8A6440,
    "ladder": 0x96763F, "tuff": 0x6E7068, "petals": 0xF2A9C8, "peony": 0xE6B4EA, "lilac": 0xBE8CC8,
    "cake": 0xF4E8DC,
}  # fmt: skip
_GLOWING = ("lantern", "froglight", "glowstone", "bulb", "campfire", "candle", "glass", "glass_pane")
_TUFTS = ("short_grass", "fern", "seagrass", "carrots", "firefly_bush", "candle")
_TALL = ("rose_bush", "peony", "lilac")
_FLOWERS = ("poppy", "oxeye_daisy", "cornflower", "dandelion", "allium", "azure_bluet", *_TALL)
FELT, HAND = "cyan_carpet", "cyan_carpet[cards=true]"  # a board, and its parts where cards lie
CUBE: Box = (0, 0, 0, 16, 16, 16)


def colour(block: str) -> tuple[float, ...]:
    """Red, green and blue as amounts of light."""
    name = parse(block)[0]
    rgb = next(rgb for part, rgb in _COLOURS.items() if part in name) if name != "air" else 0
    return tuple((part / 255) ** 2.2 for part in rgb.to_bytes(3))


def finish(block: str) -> str:
    name = parse(block)[0]
    if name.endswith(("_planks", "_slab", "_stairs", "bricks")):
        return "boards"
    return "cards" if block == HAND else "leafy" if "leaves" in name else "window" if "glass" in name else ""


def glows(block: str) -> bool:
    return parse(block)[0].endswith(_GLOWING)


def _towards(side: str, box: Box) -> Box:
    """A box that is drawn for the north, turned to another side."""
    x0, y0, z0, x1, y1, z1 = box
    for _ in range(list(STEPS).index(side)):
        x0, z0, x1, z1 = 16 - z1, x0, 16 - z0, x1
    return x0, y0, z0, x1, y1, z1


def _stairs(state: dict[str, str]) -> list[Box]:
    base, step = (8, 0) if state.get("half") == "top" else (0, 8)
    kind, _, hand = state.get("shape", "straight").partition("_")
    x0, x1 = (0, 8) if hand == "left" else (8, 16)
    steps = [(x0, step, 0, x1, step + 8, 8) if kind == "outer" else (0, step, 0, 16, step + 8, 8)]
    if kind == "inner":
        steps.append((x0, step, 8, x1, step + 8, 16))
    return [(0, base, 0, 16, base + 8, 16), *(_towards(state["facing"], box) for box in steps)]


def _post(half: float, low: float, high: float) -> Box:
    return 8 - half, low, 8 - half, 8 + half, high, 8 + half


def boxes(block: str) -> list[Box]:
    name, state = parse(block)
    arms = [side for side in STEPS if side in state]
    match name.rpartition("_")[2]:
        case "water" if state:  # falling; the picture draws still water as one plane
            return [CUBE]
        case "air" | "water":
            return []
        case "stairs":
            return _stairs(state)
        case "slab" | "bed" | "campfire":
            return [_post(8, 8, 16) if state.get("type") == "top" else _post(8, 0, 8)]
        case "fence":
            rails = [_towards(side, (7, y, 0, 9, y + 3, 8)) for side in arms for y in (6, 12)]
            return [_post(2, 0, 16), *rails]
        case "wall":
            return [_post(4, 0, 16), *(_towards(side, (5, 0, 0, 11, 14, 8)) for side in arms)]
        case "pane":
            return [_post(1, 0, 16), *(_towards(side, (7, 0, 0, 9, 16, 8)) for side in arms)]
        case "door" | "trapdoor" | "ladder" | "banner":
            return [_towards(turned(state["facing"], 2), (0, 0, 0, 16, 16, 3))]
        case "lantern":
            return [_post(3, 1, 9), _post(0.7, 9, 16 if state else 11)]
        case "rod":
            return [_post(1, 0, 16)]
        case "carpet" | "pad" | "petals":
            return [_post(8 if "carpet" in name else 6, 0, 1)]
        case "cane" | "wheat" | "cobweb":
            return [(x, 0, z, x + 2, 16, z + 2) for x, z in ((2, 3), (11, 2), (7, 8), (3, 12), (12, 11))]
    if name in _FLOWERS:
        return [_post(0.5, 0, 6), _post(2, 6, 9)]
    if name.endswith(_TUFTS):
        return [(x, 0, z, x + 1.5, y, z + 1.5) for x, y, z in ((3, 7, 4), (11, 9, 5), (7, 11, 8), (5, 6, 12))]
    return [CUBE]
