webhook.won: "Go Fish: **{player}** wins. Books: {scores}."
webhook.drawn: "Go Fish: a draw. Books: {scores}."
webhook.called_off: "Go Fish: a match was called off ({players})."
webhook.score: "{player} {books}"
