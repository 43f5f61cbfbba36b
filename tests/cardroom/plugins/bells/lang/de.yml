bells.count: "Schläge: {own} von {total}."
