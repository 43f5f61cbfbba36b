# What 26.3 adds or moves, which no pinned package has. docs/contributing/versions.md says where it comes from.
# An id is a place in a list. Each line is a name, then those that now follow it. {colour} is all sixteen in turn.
blocks:
  mangrove_planks: poplar_planks
  mangrove_propagule: poplar_sapling
  mangrove_log: poplar_log
  stripped_mangrove_log: stripped_poplar_log
  mangrove_wood: poplar_wood
  stripped_mangrove_wood: stripped_poplar_wood
  mangrove_leaves: red_poplar_leaves orange_poplar_leaves yellow_poplar_leaves
  black_bed: straw_bed
  bush: red_shrub
  black_wool: "{colour}_wool_stairs {colour}_wool_slab"
  pale_oak_shelf: poplar_shelf
  mangrove_sign: poplar_sign
  mangrove_wall_sign: poplar_wall_sign
  mangrove_hanging_sign: poplar_hanging_sign
  mangrove_wall_hanging_sign: poplar_wall_hanging_sign
  mangrove_pressure_plate: poplar_pressure_plate
  mangrove_trapdoor: poplar_trapdoor
  cocoa: shelf_mushroom
  potted_pale_oak_sapling: potted_poplar_sapling
  mangrove_button: poplar_button
  mangrove_stairs: poplar_stairs
  mangrove_slab: poplar_slab
  smooth_stone: smooth_stone_slab
  mangrove_fence_gate: poplar_fence_gate
  mangrove_fence: poplar_fence
  mangrove_door: poplar_door
  purpur_block: purpur_slab
  black_concrete: "{colour}_concrete_stairs {colour}_concrete_slab"

items:
  mangrove_planks: poplar_planks
  mangrove_propagule: poplar_sapling
  mangrove_log: poplar_log
  stripped_mangrove_log: stripped_poplar_log
  stripped_mangrove_wood: stripped_poplar_wood
  mangrove_wood: poplar_wood
  mangrove_leaves: red_poplar_leaves orange_poplar_leaves yellow_poplar_leaves
  bush: red_shrub
  black_wool: "{colour}_wool_stairs {colour}_wool_slab"
  red_mushroom: shelf_mushroom
  mangrove_slab: poplar_slab
  mangrove_shelf: poplar_shelf
  mangrove_fence: poplar_fence
  mangrove_stairs: poplar_stairs
  black_concrete: "{colour}_concrete_stairs {colour}_concrete_slab"
  mangrove_button: poplar_button
  mangrove_pressure_plate: poplar_pressure_plate
  mangrove_door: poplar_door
  mangrove_trapdoor: poplar_trapdoor
  mangrove_fence_gate: poplar_fence_gate
  mangrove_chest_boat: poplar_boat poplar_chest_boat
  mangrove_sign: poplar_sign
  mangrove_hanging_sign: poplar_hanging_sign
  black_bundle: "{colour}_cushion"
  black_bed: straw_bed
  filled_map: ocean_monument_map woodland_mansion_map buried_trial_chambers_map jungle_pyramid_map
    swamp_hut_map desert_village_map plains_village_map savanna_village_map snowy_village_map
    taiga_village_map buried_treasure_map buried_ancient_city_map buried_mineshaft_map desert_pyramid_map
    abandoned_camp_map warm_ocean_ruins_map

entities:
  creeper: cushion
  polar_bear: poplar_boat poplar_chest_boat

# A new block or item has the facts of its stand-in, but for these.
properties:
  shelf_mushroom: {age: ["0", "1"], facing: [north, south, west, east]}
stack_sizes: {"{colour}_cushion": 16, straw_bed: 16}
