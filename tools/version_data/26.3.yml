# The 26.3 ids that no pinned package has. docs/contributing/versions.md says where they come from.
state_count: 35723

entities: {armor_stand: 5, glow_item_frame: 61, item: 72, text_display: 135, player: 159}

items: {
  stone: 1, grass_block: 54, dirt: 55, cobblestone: 62, oak_planks: 63, spruce_planks: 64, birch_planks: 65,
  jungle_planks: 66, acacia_planks: 67, cherry_planks: 68, dark_oak_planks: 69, pale_oak_planks: 70,
  mangrove_planks: 71, bamboo_planks: 73, crimson_planks: 74, warped_planks: 75, oak_log: 163,
  spruce_log: 164, birch_log: 165, jungle_log: 166, acacia_log: 167, cherry_log: 168, pale_oak_log: 169,
  dark_oak_log: 170, mangrove_log: 171, crimson_stem: 175, warped_stem: 176, bamboo_block: 177, glass: 231,
  white_wool: 250, orange_wool: 251, magenta_wool: 252, light_blue_wool: 253, yellow_wool: 254,
  lime_wool: 255, pink_wool: 256, gray_wool: 257, light_gray_wool: 258, cyan_wool: 259, purple_wool: 260,
  blue_wool: 261, brown_wool: 262, green_wool: 263, red_wool: 264, black_wool: 265, bricks: 376,
  crafting_table: 405, stone_bricks: 449, lime_stained_glass_pane: 626, gray_stained_glass_pane: 628,
  red_stained_glass_pane: 635, diamond: 1012, emerald: 1013, iron_ingot: 1018, gold_ingot: 1022,
  stick: 1060, paper: 1145, cod: 1190, salmon: 1191, filled_map: 1238,
}

# The block's id and its first state. Its properties are those of 26.2.
blocks: {
  air: [0, 0], stone: [1, 1], grass_block: [8, 8], dirt: [9, 10], cobblestone: [12, 14],
  oak_planks: [13, 15], spruce_planks: [14, 16], birch_planks: [15, 17], jungle_planks: [16, 18],
  acacia_planks: [17, 19], cherry_planks: [18, 20], dark_oak_planks: [19, 21], pale_oak_planks: [21, 25],
  mangrove_planks: [22, 26], bamboo_planks: [24, 28], bedrock: [36, 88], water: [37, 89], sand: [39, 121],
  oak_log: [51, 139], spruce_log: [52, 142], birch_log: [53, 145], jungle_log: [54, 148],
  acacia_log: [55, 151], cherry_log: [56, 154], dark_oak_log: [57, 157], pale_oak_log: [58, 160],
  mangrove_log: [59, 163], bamboo_block: [63, 174], oak_leaves: [94, 267], cherry_leaves: [99, 407],
  glass: [110, 661], white_wool: [151, 2409], orange_wool: [152, 2410], magenta_wool: [153, 2411],
  light_blue_wool: [154, 2412], yellow_wool: [155, 2413], lime_wool: [156, 2414], pink_wool: [157, 2415],
  gray_wool: [158, 2416], light_gray_wool: [159, 2417], cyan_wool: [160, 2418], purple_wool: [161, 2419],
  blue_wool: [162, 2420], brown_wool: [163, 2421], green_wool: [164, 2422], red_wool: [165, 2423],
  black_wool: [166, 2424], dandelion: [200, 3813], poppy: [203, 3816], cornflower: [212, 3825],
  bricks: [219, 3832], oak_stairs: [244, 5463], crafting_table: [250, 6866], oak_fence: [333, 8635],
  stone_bricks: [376, 9488], lily_pad: [424, 10654], spruce_stairs: [455, 11470],
  birch_stairs: [456, 11550], jungle_stairs: [457, 11630], acacia_stairs: [569, 13739],
  cherry_stairs: [570, 13819], dark_oak_stairs: [571, 13899], pale_oak_stairs: [572, 13979],
  mangrove_stairs: [573, 14059], bamboo_stairs: [575, 14219], oak_slab: [653, 15177],
  spruce_slab: [654, 15183], birch_slab: [655, 15189], jungle_slab: [656, 15195], acacia_slab: [657, 15201],
  cherry_slab: [658, 15207], dark_oak_slab: [659, 15213], pale_oak_slab: [660, 15219],
  mangrove_slab: [661, 15225], bamboo_slab: [663, 15237], barrel: [929, 24099], lantern: [939, 24194],
  warped_stem: [952, 24302], crimson_stem: [961, 24319], crimson_planks: [973, 24389],
  warped_planks: [974, 24390], crimson_slab: [975, 24391], warped_slab: [976, 24397],
  crimson_stairs: [985, 24663], warped_stairs: [986, 24743],
}
