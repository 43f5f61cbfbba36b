# Machine-translated.
webhook.won: "Go Fish: **{player}** gewinnt. Quartette: {scores}."
webhook.drawn: "Go Fish: unentschieden. Quartette: {scores}."
webhook.called_off: "Go Fish: Eine Partie wurde abgebrochen ({players})."
webhook.score: "{player} {books}"
