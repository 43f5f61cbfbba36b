# Values of the entries that minecraft-data lacks, by the release that added them.

"26.2":
  damage_type:
    sulfur_cube_hot:
      {message_id: sulfurCubeHot, exhaustion: 0.1, scaling: when_caused_by_living_non_player, effects: burning}
  jukebox_song:
    bounce:
      sound_event: minecraft:music_disc.bounce
      description: {translate: jukebox_song.minecraft.bounce}
      length_in_seconds: 234.0
      comparator_output: 8

# The client needs these entries to exist. We strip no logs and grow no plants, so each has one short rule.
"26.3":
  block_transformer:
    axe:
      - block_state_provider:
          type: minecraft:rule_based
          rules:
            - if_true: {type: minecraft:matching_blocks, blocks: minecraft:oak_wood}
              then: {id: minecraft:stripped_oak_wood}
    hoe:
      - block_state_provider:
          type: minecraft:rule_based
          rules:
            - if_true: {type: minecraft:matching_block_tag, tag: minecraft:turns_into_farmland}
              then: {id: minecraft:farmland}
    shovel:
      - block_state_provider:
          type: minecraft:rule_based
          rules:
            - if_true: {type: minecraft:matching_block_tag, tag: minecraft:turns_into_dirt_path}
              then: {id: minecraft:dirt_path}
  worldgen/block_state_provider:
    cave_vines_body: {type: minecraft:weighted, entries: [{weight: 1, data: minecraft:cave_vines_plant}]}
    cave_vines_head: {type: minecraft:weighted, entries: [{weight: 1, data: minecraft:cave_vines}]}
    flower_flower_forest: {type: minecraft:weighted, entries: [{weight: 1, data: minecraft:allium}]}
    flower_meadow: {type: minecraft:weighted, entries: [{weight: 1, data: minecraft:cornflower}]}
    flower_plain: {type: minecraft:weighted, entries: [{weight: 1, data: minecraft:dandelion}]}
    mangrove_propagule: {type: minecraft:weighted, entries: [{weight: 1, data: minecraft:mangrove_propagule}]}
    podzol_beneath_tree: {type: minecraft:weighted, entries: [{weight: 1, data: minecraft:podzol}]}
    soil_beneath_tree: {type: minecraft:weighted, entries: [{weight: 1, data: minecraft:dirt}]}
