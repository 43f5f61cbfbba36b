"""The ids that a card room needs. Each row gives protocols 774, 775, 776 and 777.

Any other id is unknown to this client, even if Mojang's has it.
"""

from functools import cache
from itertools import product

RELEASES = {"1.21.11": 774, "26.1": 775, "26.1.1": 775, "26.1.2": 775, "26.2": 776, "26.3": 777}
VERSIONS = (774, 775, 776, 777)

_LOGIN_IN = ("login_disconnect", "hello", "login_finished", "login_compression", "custom_query")
_LOGIN_OUT = {"hello": 0, "key": 1, "custom_query_answer": 2, "login_acknowledged": 3}
_CONFIGURATION_OUT = {
    "client_information": 0, "custom_payload": 2, "finish_configuration": 3, "keep_alive": 4,
    "select_known_packs": 7,
}  # fmt: skip
_CONFIGURATION_IN = {
    "custom_payload": (0x01, 0x01, 0x01, 0x01), "disconnect": (0x02, 0x02, 0x02, 0x02),
    "finish_configuration": (0x03, 0x03, 0x03, 0x03), "keep_alive": (0x04, 0x04, 0x04, 0x04),
    "registry_data": (0x07, 0x07, 0x07, 0x07), "update_enabled_features": (0x0C, 0x0C, 0x0C, 0x0D),
    "update_tags": (0x0D, 0x0D, 0x0D, 0x0E), "select_known_packs": (0x0E, 0x0E, 0x0E, 0x0F),
}  # fmt: skip
_PLAY_IN = {
    "add_entity": (0x01, 0x01, 0x01, 0x01), "animate": (0x02, 0x02, 0x02, 0x02),
    "award_stats": (0x03, 0x03, 0x03, 0x03), "transfer": (0x7F, 0x81, 0x81, 0x84),
    "block_changed_ack": (0x04, 0x04, 0x04, 0x04), "block_update": (0x08, 0x08, 0x08, 0x08),
    "block_entity_data": (0x06, 0x06, 0x06, 0x06),
    "boss_event": (0x09, 0x09, 0x09, 0x09), "chunk_batch_finished": (0x0B, 0x0B, 0x0B, 0x0B),
    "chunk_batch_start": (0x0C, 0x0C, 0x0C, 0x0C), "command_suggestions": (0x0F, 0x0F, 0x0F, 0x0F),
    "commands": (0x10, 0x10, 0x10, 0x10), "container_close": (0x11, 0x11, 0x11, 0x11),
    "container_set_content": (0x12, 0x12, 0x12, 0x12), "container_set_slot": (0x14, 0x14, 0x14, 0x14),
    "custom_payload": (0x18, 0x18, 0x18, 0x18), "disconnect": (0x20, 0x20, 0x20, 0x20),
    "entity_position_sync": (0x23, 0x23, 0x23, 0x23), "forget_level_chunk": (0x25, 0x25, 0x25, 0x26),
    "game_event": (0x26, 0x26, 0x26, 0x27), "initialize_border": (0x2A, 0x2B, 0x2B, 0x2C),
    "keep_alive": (0x2B, 0x2C, 0x2C, 0x2D), "level_chunk_with_light": (0x2C, 0x2D, 0x2D, 0x2E),
    "login": (0x30, 0x31, 0x31, 0x32), "map_item_data": (0x31, 0x33, 0x33, 0x34),
    "move_entity_pos": (0x33, 0x35, 0x35, 0x36), "move_entity_pos_rot": (0x34, 0x36, 0x36, 0x37),
    "move_entity_rot": (0x36, 0x38, 0x38, 0x39), "open_screen": (0x39, 0x3B, 0x3B, 0x3C),
    "ping": (0x3B, 0x3D, 0x3D, 0x3E),
    "place_ghost_recipe": (0x3D, 0x3F, 0x3F, 0x40), "player_info_remove": (0x43, 0x45, 0x45, 0x46),
    "player_info_update": (0x44, 0x46, 0x46, 0x47), "player_position": (0x46, 0x48, 0x48, 0x49),
    "player_rotation": (0x47, 0x49, 0x49, 0x4A), "recipe_book_add": (0x48, 0x4A, 0x4A, 0x4B),
    "remove_entities": (0x4B, 0x4D, 0x4D, 0x4E), "rotate_head": (0x51, 0x53, 0x53, 0x55),
    "set_action_bar_text": (0x55, 0x57, 0x57, 0x59), "set_chunk_cache_center": (0x5C, 0x5E, 0x5E, 0x60),
    "set_cursor_item": (0x5E, 0x60, 0x60, 0x62), "set_default_spawn_position": (0x5F, 0x61, 0x61, 0x63),
    "set_entity_data": (0x61, 0x63, 0x63, 0x65), "set_equipment": (0x64, 0x66, 0x66, 0x68),
    "set_health": (0x66, 0x68, 0x68, 0x6A), "set_passengers": (0x69, 0x6B, 0x6B, 0x6D),
    "set_subtitle_text": (0x6E, 0x70, 0x70, 0x72), "set_time": (0x6F, 0x71, 0x71, 0x73),
    "set_title_text": (0x70, 0x72, 0x72, 0x74), "set_titles_animation": (0x71, 0x73, 0x73, 0x75),
    "sound": (0x73, 0x75, 0x75, 0x77), "swing_animation": (None, None, None, 0x7B),
    "system_chat": (0x77, 0x79, 0x79, 0x7C), "take_item_entity": (0x7A, 0x7C, 0x7C, 0x7F),
    "update_attributes": (0x81, 0x83, 0x83, 0x86),
}  # fmt: skip
_PLAY_OUT = {
    "accept_teleportation": (0x00, 0x00, 0x00, 0x00), "attack": (None, 0x01, 0x01, 0x01),
    "chat_command": (0x06, 0x07, 0x07, 0x07), "chat": (0x08, 0x09, 0x09, 0x09),
    "chat_session_update": (0x09, 0x0A, 0x0A, 0x0A), "chunk_batch_received": (0x0A, 0x0B, 0x0B, 0x0B),
    "client_command": (0x0B, 0x0C, 0x0C, 0x0C), "client_tick_end": (0x0C, 0x0D, 0x0D, 0x0D),
    "client_information": (0x0D, 0x0E, 0x0E, 0x0E), "command_suggestion": (0x0E, 0x0F, 0x0F, 0x0F),
    "container_click": (0x11, 0x12, 0x12, 0x12), "container_close": (0x12, 0x13, 0x13, 0x13),
    "custom_payload": (0x15, 0x16, 0x16, 0x16), "interact": (0x19, 0x1A, 0x1A, 0x1A),
    "keep_alive": (0x1B, 0x1C, 0x1C, 0x1C), "move_player_pos": (0x1D, 0x1E, 0x1E, 0x1E),
    "move_player_pos_rot": (0x1E, 0x1F, 0x1F, 0x1F), "move_player_rot": (0x1F, 0x20, 0x20, 0x20),
    "move_player_status_only": (0x20, 0x21, 0x21, 0x21), "pick_item_from_block": (0x23, 0x24, 0x24, 0x24),
    "pick_item_from_entity": (0x24, 0x25, 0x25, 0x25), "ping_request": (0x25, 0x26, 0x26, 0x26),
    "place_recipe": (0x26, 0x27, 0x27, 0x27), "player_action": (0x28, 0x29, 0x29, 0x29),
    "player_command": (0x29, 0x2A, 0x2A, 0x2A), "player_input": (0x2A, 0x2B, 0x2B, 0x2B),
    "player_loaded": (0x2B, 0x2C, 0x2C, 0x2C), "punch": (None, None, None, 0x2E),
    "pong": (0x2C, 0x2D, 0x2D, 0x2D),
    "recipe_book_change_settings": (0x2D, 0x2E, 0x2E, 0x2F),
    "recipe_book_seen_recipe": (0x2E, 0x2F, 0x2F, 0x30), "seen_advancements": (0x31, 0x32, 0x32, 0x33),
    "set_carried_item": (0x34, 0x35, 0x35, 0x36), "swing": (0x3C, 0x3F, 0x3F, None),
    "use_item_on": (0x3F, 0x42, 0x42, 0x42), "use_item": (0x40, 0x43, 0x43, 0x43),
}  # fmt: skip
_ENTITIES = {
    "armor_stand": (5, 5, 5, 5), "glow_item_frame": (60, 60, 60, 61), "item": (71, 71, 71, 72),
    "item_display": (72, 72, 72, 73), "text_display": (131, 131, 132, 135), "player": (155, 155, 156, 159),
}  # fmt: skip
_ATTRIBUTES = {
    "block_interaction_range": (6, 6, 8, 8), "entity_interaction_range": (10, 10, 13, 13),
    "max_health": (19, 19, 23, 23),
}  # fmt: skip
_COMPONENTS = {
    "max_stack_size": (1, 1, 1, 1), "custom_name": (6, 6, 6, 6), "item_name": (9, 9, 9, 9),
    "item_model": (10, 10, 10, 10), "lore": (11, 11, 11, 11), "map_id": (44, 46, 46, 48),
}  # fmt: skip
_SLOT_DISPLAYS = {
    "empty": (0, 0, 0, 0), "item": (2, 4, 4, 4), "item_stack": (3, 5, 5, 5), "composite": (7, 10, 10, 10),
}  # fmt: skip
_ITEMS = {
    "stone": (1, 1, 1, 1), "grass_block": (27, 27, 54, 54), "dirt": (28, 28, 55, 55),
    "cobblestone": (35, 35, 62, 62), "oak_planks": (36, 36, 63, 63), "spruce_planks": (37, 37, 64, 64),
    "birch_planks": (38, 38, 65, 65), "jungle_planks": (39, 39, 66, 66), "acacia_planks": (40, 40, 67, 67),
    "cherry_planks": (41, 41, 68, 68), "dark_oak_planks": (42, 42, 69, 69),
    "pale_oak_planks": (43, 43, 70, 70), "mangrove_planks": (44, 44, 71, 71),
    "bamboo_planks": (45, 45, 72, 73), "crimson_planks": (46, 46, 73, 74), "warped_planks": (47, 47, 74, 75),
    "oak_log": (134, 134, 161, 163), "spruce_log": (135, 135, 162, 164), "birch_log": (136, 136, 163, 165),
    "jungle_log": (137, 137, 164, 166), "acacia_log": (138, 138, 165, 167),
    "cherry_log": (139, 139, 166, 168), "pale_oak_log": (140, 140, 167, 169),
    "dark_oak_log": (141, 141, 168, 170), "mangrove_log": (142, 142, 169, 171),
    "crimson_stem": (145, 145, 172, 175), "warped_stem": (146, 146, 173, 176),
    "bamboo_block": (147, 147, 174, 177), "glass": (195, 195, 222, 231), "white_wool": (213, 213, 240, 250),
    "orange_wool": (214, 214, 241, 251), "magenta_wool": (215, 215, 242, 252),
    "light_blue_wool": (216, 216, 243, 253), "yellow_wool": (217, 217, 244, 254),
    "lime_wool": (218, 218, 245, 255), "pink_wool": (219, 219, 246, 256), "gray_wool": (220, 220, 247, 257),
    "light_gray_wool": (221, 221, 248, 258), "cyan_wool": (222, 222, 249, 259),
    "purple_wool": (223, 223, 250, 260), "blue_wool": (224, 224, 251, 261),
    "brown_wool": (225, 225, 252, 262), "green_wool": (226, 226, 253, 263), "red_wool": (227, 227, 254, 264),
    "black_wool": (228, 228, 255, 265), "bricks": (304, 305, 332, 376),
    "crafting_table": (332, 333, 360, 405), "stone_bricks": (375, 376, 403, 449),
    "lime_stained_glass_pane": (551, 552, 579, 626), "gray_stained_glass_pane": (553, 554, 581, 628),
    "red_stained_glass_pane": (560, 561, 588, 635), "diamond": (898, 899, 926, 1012),
    "emerald": (899, 900, 927, 1013), "iron_ingot": (904, 905, 932, 1018),
    "gold_ingot": (908, 909, 936, 1022), "stick": (946, 947, 974, 1060), "paper": (1028, 1029, 1057, 1145),
    "cod": (1057, 1058, 1086, 1190), "salmon": (1058, 1059, 1087, 1191),
    "filled_map": (1104, 1105, 1133, 1238),
    "ender_pearl": (1115, 1116, 1144, 1265), "iron_helmet": (966, 967, 994, 1080),
    "water_bucket": (1013, 1014, 1041, 1129), "bucket": (1012, 1013, 1040, 1128),
    "poplar_planks": (None, None, None, 72), "red_cushion": (None, None, None, 1184),
    "red_dye": (1080, 1081, 1109, 1213), "wheat": (952, 953, 980, 1066),
}  # fmt: skip
_BLOCK_ENTITIES = {  # by the one block of each type that is known here
    "chest": (1, 1, 1, 1), "oak_sign": (7, 7, 7, 7), "player_head": (16, 16, 16, 16),
    "white_banner": (20, 20, 20, 20), "barrel": (27, 27, 26, 26),
}  # fmt: skip
STACK_SIZES = {"ender_pearl": 16, "iron_helmet": 1, "water_bucket": 1, "bucket": 16, "red_cushion": 16}
_FIRST_STATES = {
    "chest": (3786, 3987, 3987, 5543), "oak_sign": (5134, 5335, 5335, 6891),
    "player_head": (10833, 11035, 11035, 12802), "white_banner": (12725, 12927, 12927, 14774),
    "air": (0, 0, 0, 0), "stone": (1, 1, 1, 1), "grass_block": (8, 8, 8, 8), "dirt": (10, 10, 10, 10),
    "cobblestone": (14, 14, 14, 14), "oak_planks": (15, 15, 15, 15), "spruce_planks": (16, 16, 16, 16),
    "birch_planks": (17, 17, 17, 17), "jungle_planks": (18, 18, 18, 18), "acacia_planks": (19, 19, 19, 19),
    "cherry_planks": (20, 20, 20, 20), "dark_oak_planks": (21, 21, 21, 21),
    "pale_oak_planks": (25, 25, 25, 25), "mangrove_planks": (26, 26, 26, 26),
    "bamboo_planks": (27, 27, 27, 28), "bedrock": (85, 85, 85, 88), "water": (86, 86, 86, 89),
    "sand": (118, 118, 118, 121), "oak_log": (136, 136, 136, 139), "spruce_log": (139, 139, 139, 142),
    "birch_log": (142, 142, 142, 145), "jungle_log": (145, 145, 145, 148),
    "acacia_log": (148, 148, 148, 151), "cherry_log": (151, 151, 151, 154),
    "dark_oak_log": (154, 154, 154, 157), "pale_oak_log": (157, 157, 157, 160),
    "mangrove_log": (160, 160, 160, 163), "bamboo_block": (168, 168, 168, 174),
    "oak_leaves": (252, 252, 252, 267), "cherry_leaves": (392, 392, 392, 407), "glass": (562, 562, 562, 661),
    "white_wool": (2093, 2293, 2293, 2409), "orange_wool": (2094, 2294, 2294, 2410),
    "magenta_wool": (2095, 2295, 2295, 2411), "light_blue_wool": (2096, 2296, 2296, 2412),
    "yellow_wool": (2097, 2297, 2297, 2413), "lime_wool": (2098, 2298, 2298, 2414),
    "pink_wool": (2099, 2299, 2299, 2415), "gray_wool": (2100, 2300, 2300, 2416),
    "light_gray_wool": (2101, 2301, 2301, 2417), "cyan_wool": (2102, 2302, 2302, 2418),
    "purple_wool": (2103, 2303, 2303, 2419), "blue_wool": (2104, 2304, 2304, 2420),
    "brown_wool": (2105, 2305, 2305, 2421), "green_wool": (2106, 2306, 2306, 2422),
    "red_wool": (2107, 2307, 2307, 2423), "black_wool": (2108, 2308, 2308, 2424),
    "dandelion": (2121, 2321, 2321, 3813), "poppy": (2123, 2324, 2324, 3816),
    "cornflower": (2132, 2333, 2333, 3825), "bricks": (2139, 2340, 2340, 3832),
    "oak_stairs": (3706, 3907, 3907, 5463), "crafting_table": (5109, 5310, 5310, 6866),
    "oak_fence": (6764, 6965, 6965, 8635), "stone_bricks": (7553, 7754, 7754, 9488),
    "lily_pad": (8719, 8920, 8920, 10654), "spruce_stairs": (9527, 9728, 9728, 11470),
    "birch_stairs": (9607, 9808, 9808, 11550), "jungle_stairs": (9687, 9888, 9888, 11630),
    "acacia_stairs": (11770, 11972, 11972, 13739), "cherry_stairs": (11850, 12052, 12052, 13819),
    "dark_oak_stairs": (11930, 12132, 12132, 13899), "pale_oak_stairs": (12010, 12212, 12212, 13979),
    "mangrove_stairs": (12090, 12292, 12292, 14059), "bamboo_stairs": (12170, 12372, 12372, 14219),
    "oak_slab": (13128, 13330, 13330, 15177), "spruce_slab": (13134, 13336, 13336, 15183),
    "birch_slab": (13140, 13342, 13342, 15189), "jungle_slab": (13146, 13348, 13348, 15195),
    "acacia_slab": (13152, 13354, 13354, 15201), "cherry_slab": (13158, 13360, 13360, 15207),
    "dark_oak_slab": (13164, 13366, 13366, 15213), "pale_oak_slab": (13170, 13372, 13372, 15219),
    "mangrove_slab": (13176, 13378, 13378, 15225), "bamboo_slab": (13182, 13384, 13384, 15237),
    "barrel": (20540, 20742, 20742, 24099), "lantern": (20635, 20837, 20837, 24194),
    "warped_stem": (20743, 20945, 20945, 24302), "crimson_stem": (20760, 20962, 20962, 24319),
    "crimson_planks": (20830, 21032, 21032, 24389), "warped_planks": (20831, 21033, 21033, 24390),
    "crimson_slab": (20832, 21034, 21034, 24391), "warped_slab": (20838, 21040, 21040, 24397),
    "crimson_stairs": (21104, 21306, 21306, 24663), "warped_stairs": (21184, 21386, 21386, 24743),
}  # fmt: skip
_SERIALIZERS = {0: "byte", 1: "varint", 3: "float", 5: "text", 6: "optional_text", 7: "stack", 8: "bool",
                12: "direction", 20: "pose"}  # fmt: skip
_LATE_SERIALIZERS = {"vector": (35, 39, 39, 39), "quaternion": (36, 40, 40, 40), "arm": (38, 42, 42, 42)}
_SIZES = {
    "block": (1166, 1168, 1196, 1286), "item": (1505, 1506, 1537, 1658), "fluid": (5, 5, 5, 5),
    "entity_type": (157, 157, 158, 161), "block_state": (29671, 29873, 32366, 35723),
}  # fmt: skip

# By how a block's name ends. States count up through these values, the last property fastest.
_FLAG = ("true", "false")
_AXIS = {"axis": ("x", "y", "z")}
_PROPERTIES = {
    "_log": _AXIS,
    "_stem": _AXIS,
    "bamboo_block": _AXIS,
    "grass_block": {"snowy": _FLAG},
    "water": {"level": range(16)},
    "_slab": {"type": ("top", "bottom", "double"), "waterlogged": _FLAG},
    "_stairs": {
        "facing": ("north", "south", "west", "east"),
        "half": ("top", "bottom"),
        "shape": ("straight", "inner_left", "inner_right", "outer_left", "outer_right"),
        "waterlogged": _FLAG,
    },
    "_leaves": {"distance": range(1, 8), "persistent": _FLAG, "waterlogged": _FLAG},
    "_fence": dict.fromkeys(("east", "north", "south", "waterlogged", "west"), _FLAG),
    "barrel": {"facing": ("north", "east", "south", "west", "up", "down"), "open": _FLAG},
    "chest": {
        "facing": ("north", "south", "west", "east"),
        "type": ("single", "left", "right"),
        "waterlogged": _FLAG,
    },
    "_sign": {"rotation": range(16), "waterlogged": _FLAG},
    "_banner": {"rotation": range(16)},
    "_head": {"powered": _FLAG, "rotation": range(16)},
    "lantern": {"hanging": _FLAG, "waterlogged": _FLAG},
}


def is_block(name):
    return name in _FIRST_STATES or name.endswith(("_glass_pane", "_planks"))


def knows_item(name):
    return name in _ITEMS


class Ids:
    """One version's column of every table: names by id for reading, ids by name for writing."""

    def __init__(self, version):
        def ids(table):
            return {name: row[version - 774] for name, row in table.items() if row[version - 774] is not None}

        def names(table):
            return {number: name for name, number in ids(table).items()}

        self.version = version
        self.incoming = {
            "login": dict(enumerate(_LOGIN_IN)),
            "configuration": names(_CONFIGURATION_IN),
            "play": names(_PLAY_IN),
        }
        self.outgoing = {
            "handshake": {"intention": 0},
            "login": _LOGIN_OUT,
            "configuration": _CONFIGURATION_OUT,
            "play": ids(_PLAY_OUT),
        }
        self.entities = names(_ENTITIES)
        self.attributes = names(_ATTRIBUTES)
        self.components = names(_COMPONENTS)
        self.slot_displays = names(_SLOT_DISPLAYS)
        self.serializers = _SERIALIZERS | names(_LATE_SERIALIZERS)
        self.block_entities = ids(_BLOCK_ENTITIES)
        self.sizes = ids(_SIZES)
        # Any other item but air goes by its number, as "item#7".
        self.items = {number: f"item#{number}" for number in range(1, self.sizes["item"])} | names(_ITEMS)
        self.item_ids = {name: number for number, name in self.items.items()}
        self.states = {
            number: state
            for name, first in ids(_FIRST_STATES).items()
            for number, state in enumerate(_states(name), first)
        }


ids_of = cache(Ids)


def _states(block):
    """Each state as commands write it, with every property: `oak_slab[type=top,waterlogged=false]`."""
    for ending, properties in _PROPERTIES.items():
        if block.endswith(ending):
            choices = [[f"{name}={value}" for value in values] for name, values in properties.items()]
            return [f"{block}[{','.join(choice)}]" for choice in product(*choices)]
    return [block]
