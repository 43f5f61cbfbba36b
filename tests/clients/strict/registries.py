"""What the client's own copy of `minecraft:core` holds, and what it demands of a server's registries."""

from . import values
from .errors import demand
from .text import read_nbt

_CLIMATES = "cold temperate warm"
_CORNERS = "bottom_left bottom_right top_left top_right"


def _each(pattern, words):
    return "".join(f" {pattern.format(word)} " for word in words.split())


# By the protocol that added them: the entries of each synchronised registry.
_PACK = {
    774: {
        "banner_pattern": """base border bricks circle creeper cross curly_border flow flower globe gradient
            gradient_up guster mojang piglin rhombus skull small_stripes straight_cross triangle_bottom
            triangle_top triangles_bottom triangles_top"""
        + _each("diagonal_{}", "left right up_left up_right")
        + _each("half_{}", "horizontal horizontal_bottom vertical vertical_right")
        + _each("square_{}", _CORNERS)
        + _each("stripe_{}", "bottom center downleft downright left middle right top"),
        "cat_variant": """all_black black british_shorthair calico jellie persian ragdoll red siamese tabby
            white""",
        "chat_type": "chat emote_command say_command"
        + _each("{0}_command_incoming {0}_command_outgoing", "msg team_msg"),
        "chicken_variant": _CLIMATES,
        "cow_variant": _CLIMATES,
        "damage_type": """arrow bad_respawn_point cactus campfire cramming dragon_breath drown dry_out
            ender_pearl explosion fall falling_anvil falling_block falling_stalactite fireball fireworks
            fly_into_wall freeze generic generic_kill hot_floor in_fire in_wall indirect_magic lava
            lightning_bolt mace_smash magic mob_attack mob_attack_no_aggro mob_projectile on_fire out_of_world
            outside_border player_attack player_explosion sonic_boom spear spit stalagmite starve sting
            sweet_berry_bush thorns thrown trident unattributed_fireball wind_charge wither wither_skull""",
        "dialog": "custom_options quick_actions server_links",
        "dimension_type": "overworld overworld_caves the_end the_nether",
        "enchantment": "",
        "frog_variant": _CLIMATES,
        "instrument": _each("{}_goat_horn", "admire call dream feel ponder seek sing yearn"),
        "jukebox_song": """11 13 5 blocks cat chirp creator creator_music_box far lava_chicken mall mellohi
            otherside pigstep precipice relic stal strad tears wait ward""",
        "painting_variant": """alban aztec aztec2 backyard baroque bomb bouquet burning_skull bust cavebird
            changing cotan courbet creebet dennis donkey_kong earth endboss fern fighters finding fire graham
            humble kebab lowmist match meditative orb owlemons passage pigscene plant pointer pond pool
            prairie_ride sea skeleton skull_and_roses stage sunflowers sunset tides unpacked void wanderer
            wasteland water wind wither""",
        "pig_variant": _CLIMATES,
        "test_environment": "default",
        "test_instance": "always_pass",
        "timeline": "day early_game moon villager_schedule",
        "trim_material": "amethyst copper diamond emerald gold iron lapis netherite quartz redstone resin",
        "trim_pattern": """bolt coast dune eye flow host raiser rib sentry shaper silence snout spire tide vex
            ward wayfinder wild""",
        "wolf_sound_variant": "angry big classic cute grumpy puglin sad",
        "wolf_variant": "ashen black chestnut pale rusty snowy spotted striped woods",
        "worldgen/biome": """badlands bamboo_jungle basalt_deltas beach cherry_grove deep_dark desert
            dripstone_caves end_barrens end_highlands end_midlands eroded_badlands forest frozen_peaks
            frozen_river grove ice_spikes jagged_peaks jungle lush_caves mangrove_swamp meadow mushroom_fields
            nether_wastes ocean pale_garden plains river savanna savanna_plateau small_end_islands
            soul_sand_valley sparse_jungle stony_peaks stony_shore sunflower_plains swamp taiga the_end
            the_void wooded_badlands"""
        + _each("{}_forest", "birch crimson dark flower warped")
        + _each("{}_ocean", "cold deep deep_cold deep_frozen deep_lukewarm frozen lukewarm warm")
        + _each("old_growth_{}", "birch_forest pine_taiga spruce_taiga")
        + _each("snowy_{}", "beach plains slopes taiga")
        + _each("windswept_{}", "forest gravelly_hills hills savanna"),
        "zombie_nautilus_variant": "temperate warm",
    },
    775: {
        "cat_sound_variant": "classic royal",
        "chicken_sound_variant": "classic picky",
        "cow_sound_variant": "classic moody",
        "pig_sound_variant": "big classic mini",
        "world_clock": "overworld the_end",
    },
    776: {
        "damage_type": "sulfur_cube_hot",
        "jukebox_song": "bounce",
        "sulfur_cube_archetype": "",
        "worldgen/biome": "sulfur_caves",
    },
    777: {
        "block_transformer": "axe hoe shovel",
        "decorated_pot_pattern": """angler archer arms_up blade brewer burn danger explorer flow friend guster
            heart heartbreak howl miner mourner plenty prize scrape sheaf shelter skull snort""",
        "worldgen/biome": "dappled_forest",
        "worldgen/block_state_provider": """cave_vines_body cave_vines_head flower_flower_forest flower_meadow
            flower_plain mangrove_propagule podzol_beneath_tree soil_beneath_tree""",
    },
}

# By the protocol that first demands them; "*" is every entry. From 775 the client builds each item's
# default components from the server's registries and tags.
_ENTRIES = {
    774: {"damage_type": "*", "dimension_type": "overworld", "timeline": "*", "worldgen/biome": "plains"},
    775: {
        "chicken_variant": "*",
        "instrument": "ponder_goat_horn",
        "jukebox_song": "*",
        "trim_material": "*",
        "world_clock": "overworld",
    },
    777: {"block_transformer": "*", "decorated_pot_pattern": "*", "worldgen/block_state_provider": "*"},
}
_TAGS = {
    775: {
        "banner_pattern": "no_item_required"
        + _each("pattern_item/{}", "bordure_indented creeper field_masoned flow flower globe guster mojang")
        + _each("pattern_item/{}", "piglin skull"),
        "damage_type": """avoids_guardian_thorns burn_from_stepping burns_armor_stands can_break_armor_stand
            damages_helmet ignites_armor_stands mace_smash no_anger no_impact no_knockback panic_causes
            panic_environmental_causes witch_resistant_to wither_immune_to"""
        + _each(
            "always_{}", "hurts_ender_dragons kills_armor_stands most_significant_fall triggers_silverfish"
        )
        + _each("bypasses_{}", "armor effects enchantments invulnerability resistance shield wolf_armor")
        + _each("is_{}", "drowning explosion fall fire freezing lightning player_attack projectile"),
    },
    776: {"damage_type": "sulfur_cube_with_block_immune_to"},
    777: {"damage_type": "bypasses_cooldown no_wolf_retaliation"},
}

# What the pack's own value for an entry names. A tag has "#" before it.
_OVERWORLD = ("timeline #in_overworld", "block #infiniburn_overworld", "world_clock overworld")
_NAMED_BY = {
    "block_transformer hoe": ("block #air", "block #turns_into_farmland"),
    "block_transformer shovel": ("block #air", "block #turns_into_dirt_path"),
    "dialog custom_options": ("dialog #pause_screen_additions",),
    "dialog quick_actions": ("dialog #quick_actions",),
    "dimension_type overworld": _OVERWORLD,
    "dimension_type overworld_caves": _OVERWORLD,
    "dimension_type the_end": ("timeline #in_end", "block #infiniburn_end", "world_clock the_end"),
    "dimension_type the_nether": ("timeline #in_nether", "block #infiniburn_nether"),
    "worldgen/block_state_provider podzol_beneath_tree": ("block #beneath_tree_podzol_replaceable",),
    "worldgen/block_state_provider soil_beneath_tree": ("block #cannot_replace_below_tree_trunk",),
}


def _up_to(table, version):
    merged = {}
    for since, registries in table.items():
        if since <= version:
            for registry, names in registries.items():
                merged.setdefault(registry, set()).update(names.split())
    return merged


class Registries:
    def __init__(self, ids):
        self.entries = {}  # registry: its names in id order
        self.tags = {}  # registry: {tag: ids}
        self.pack_claimed = False
        self._ids = ids
        self._shapes = values.shapes_of(ids.version)
        self._named = []  # (registry, name) for each entry or "#tag" that a value names
        self._pack = _up_to(_PACK, ids.version)

    def on_registry_data(self, reader):
        registry = reader.identifier()
        demand(registry in self._pack, f"{registry} is not a synchronised registry")
        names = self.entries.setdefault(registry, [])
        for name, value in reader.list(
            lambda: (reader.identifier(), reader.optional(lambda: read_nbt(reader)))
        ):
            demand(name not in names, f"{registry} lists {name} twice")
            known = self.pack_claimed and name in self._pack[registry]
            demand(known or value is not None, f"{registry} {name} has no value and is in no known pack")
            if value is None:
                self._named += [need.split() for need in _NAMED_BY.get(f"{registry} {name}", ())]
            else:
                demand(registry in self._shapes, f"this client cannot check a value of {registry}")
                self._named += values.check(value, self._shapes[registry], f"{registry} {name}")
            names.append(name)

    def on_update_tags(self, reader):
        def read_tag():
            return reader.identifier(), reader.list(reader.varint)

        self.tags.update(reader.list(lambda: (reader.identifier(), dict(reader.list(read_tag)))))

    def check(self):
        """What the client does when configuration finishes."""
        for registry in self._pack:
            if registry.endswith("_variant"):
                demand(self.entries.get(registry), f"registry {registry} is empty")
        for registry, names in _up_to(_ENTRIES, self._ids.version).items():
            for name in sorted(self._pack[registry] if "*" in names else names):
                self._need(registry, name)
        for registry, tags in _up_to(_TAGS, self._ids.version).items():
            for tag in sorted(tags):
                self._need(registry, f"#{tag}")
        for registry, name in self._named:
            self._need(registry, name)
        self._check_members()

    def _need(self, registry, name):
        if name.startswith("#"):
            demand(name[1:] in self.tags.get(registry, ()), f"tag {registry} {name} is missing")
        elif registry in self._pack:
            demand(name in self.entries.get(registry, ()), f"entry {registry} {name} is missing")

    def _check_members(self):
        sizes = self._ids.sizes | {registry: len(self.entries.get(registry, ())) for registry in self._pack}
        for registry, tags in self.tags.items():
            demand(registry in sizes, f"tags for the unknown registry {registry}")
            for tag, members in tags.items():
                demand(
                    all(0 <= n < sizes[registry] for n in members), f"tag {registry} #{tag} has an unknown id"
                )
