bells.count: "Rings: {own} of {total}."
bells.cracked: "The bell is cracked."
bells.item: "Hand Bell"
bells.lore: "Ding"
