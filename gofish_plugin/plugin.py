"""The `main` of plugin.yml. Each feature registers its own records, listeners and commands."""

from cardroom.api import Server
from gofish_plugin import admin, matches, stakes, tables, welcome
from gofish_plugin.board import input as board_input


class GoFish:
    def __init__(self, server: Server) -> None:
        # Listeners run in this order: a new world gets its tables first, and a board is drawn last.
        for feature in welcome, tables, matches, stakes, admin, board_input:
            feature.register(server)
