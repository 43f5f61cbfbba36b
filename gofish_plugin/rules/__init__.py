"""The rules of Go Fish: pure, immutable, and built on the standard library alone."""

from gofish_plugin.rules.cards import Card, Rank, Suit, full_deck
from gofish_plugin.rules.game import Game, IllegalAsk
from gofish_plugin.rules.view import Ask, View

__all__ = ["Ask", "Card", "Game", "IllegalAsk", "Rank", "Suit", "View", "full_deck"]
