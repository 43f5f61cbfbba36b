result: crafting_table
pattern:
  - "PP"
  - "PP"
key:
  P: "#planks"
