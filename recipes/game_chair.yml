# A pattern also works mirrored.
result: "{wood}_game_chair"
pattern:
  - "P  "
  - "PP "
  - "SS "
key:
  P: "{wood}_planks"
  S: stick
