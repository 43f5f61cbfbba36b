"""A finished match in words, as Discord's Markdown."""

import re

from cardroom.api import Argument, Language, Phrase
from gofish_plugin.events import MatchFinished


def describe(match: MatchFinished, language: Language) -> str:
    if match.ending in ("abandoned", "refunded"):
        return language.plain("webhook.called_off", players=[_escaped(one.name) for one in match.players])
    scores: list[Argument] = [
        Phrase("webhook.score", player=_escaped(one.name), books=one.books) for one in match.players
    ]
    if match.winner:
        return language.plain("webhook.won", player=_escaped(match.winner.name), scores=scores)
    return language.plain("webhook.drawn", scores=scores)


def _escaped(name: str) -> str:
    """A backslash goes before all ASCII punctuation, or `_Ann_` would be Ann in italics."""
    return re.sub(r"[!-/:-@\[-`{-~]", r"\\\g<0>", name)
