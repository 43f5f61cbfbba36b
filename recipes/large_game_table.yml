# {wood} makes one recipe for each wood.
result: "{wood}_large_game_table"
pattern:
  - "PPP"
  - "PPP"
  - "S S"
key:
  P: "{wood}_planks"
  S: stick
