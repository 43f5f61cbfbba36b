# Machine-translated.
webhook.won: "Go Fish: gana **{player}**. Cuartetos: {scores}."
webhook.drawn: "Go Fish: empate. Cuartetos: {scores}."
webhook.called_off: "Go Fish: se ha cancelado una partida ({players})."
webhook.score: "{player} {books}"
