"""Go Fish, as a plugin for `cardroom`. `rules` and `bots` are libraries that need no server."""
