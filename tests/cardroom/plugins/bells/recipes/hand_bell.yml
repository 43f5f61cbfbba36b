result: hand_bell
ingredients: {emerald: 1, stick: 1}
