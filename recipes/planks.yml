# {log} is that wood's log, stem or block.
result: "{wood}_planks"
count: 4
count_for: {bamboo: 2}
ingredients:
  "{log}": 1
