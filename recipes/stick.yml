result: stick
count: 4
pattern:
  - "P"
  - "P"
key:
  P: "#planks"
