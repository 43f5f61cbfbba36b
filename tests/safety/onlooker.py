"""The offers at a table as one player's screen has them. It knows only their chat, and when that arrived."""

import re
from collections import Counter

from tests.safety.checker import first_names

LOOK_SECONDS = 2
_OFFER = re.compile(r"(\S+) now offers: (.*)\.")
_MOVED = re.compile(r"(\S+) has (?:left|joined) the table")


class Onlooker:
    def __init__(self):
        self._offers = {}
        self._since = 0

    def agreed(self, now):
        """What a click at this moment can fairly be taken to agree to."""
        return dict(self._offers) if now - self._since >= LOOK_SECONDS else "a pot that had just changed"

    def read(self, line, now):
        offers, line = dict(self._offers), first_names(line)
        if offer := _OFFER.fullmatch(line):
            offers[offer[1]] = Counter(
                {
                    item.lower().replace(" ", "_"): int(amount)
                    for amount, item in re.findall(r"(\d+) x ([^,]+)", offer[2])
                }
            )
        elif moved := _MOVED.match(line):
            offers.pop(moved[1], None)
        elif line.startswith(("The cards are dealt", "You have joined the table", "A match is being played")):
            offers.clear()
        if (offers := {name: items for name, items in offers.items() if items}) != self._offers:
            self._offers, self._since = offers, now
