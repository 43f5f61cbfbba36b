# What a player is shown in place of a block or an item that their version lacks: one of the same shape and a
# near colour. The first pattern that matches the whole name is used, and again until the version has the result.
patterns:
  # 26.1
  (.*)golden_dandelion: \1dandelion
  # 26.2
  sulfur_spike: pointed_dripstone
  sulfur_cube_bucket: pufferfish_bucket
  sulfur_cube_spawn_egg: slime_spawn_egg
  music_disc_bounce: music_disc_cat
  (potent_)?sulfur: end_stone
  .*sulfur.*_(slab|stairs|wall): end_stone_brick_\1
  .*sulfur.*: end_stone_bricks
  cinnabar: red_terracotta
  .*cinnabar.*_(slab|stairs|wall): red_nether_brick_\1
  .*cinnabar.*: red_nether_bricks
  # 26.3
  .*_poplar_leaves: oak_leaves
  (.*)poplar(.*): \1birch\2
  red_shrub: dead_bush
  straw_bed: yellow_bed
  shelf_mushroom: cocoa
  cocoa: brown_mushroom  # the item
  (.*)_cushion: \1_dye
  .*_map: paper
  white_(wool|concrete)_(.*): smooth_quartz_\2
  orange_(wool|concrete)_(.*): smooth_red_sandstone_\2
  (magenta|purple)_(wool|concrete)_(.*): purpur_\3
  light_blue_(wool|concrete)_(.*): prismarine_brick_\2
  yellow_(wool|concrete)_(.*): bamboo_\2
  (lime|green)_(wool|concrete)_(.*): mossy_cobblestone_\3
  pink_(wool|concrete)_(.*): cherry_\2
  gray_(wool|concrete)_(.*): polished_deepslate_\2
  light_gray_(wool|concrete)_(.*): polished_andesite_\2
  (cyan|blue)_(wool|concrete)_(.*): warped_\3
  brown_(wool|concrete)_(.*): spruce_\2
  red_(wool|concrete)_(.*): mangrove_\2
  black_(wool|concrete)_(.*): polished_blackstone_\2
