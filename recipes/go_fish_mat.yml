# With `ingredients`, any arrangement works. "#planks" is any mix of woods; the quotes are needed.
result: go_fish_mat
ingredients:
  cod: 1
  "#planks": 7
  cyan_wool: 1
