"""The rules against an independent implementation, move by move."""

import inspect
import sys
import types
from collections import Counter
from itertools import chain
from random import Random

import pyspiel
import pytest

from gofish_plugin.rules import Game
from gofish_plugin.rules.view import Asked, Booked, Drew, Fished, Passed
from tests.gofish_plugin.rules.games import shuffled

GAMES = 1000


class Disagreement(Exception):
    pass


def agree(what, ours, theirs):
    if ours != theirs:
        raise Disagreement(f"{what}: {ours} here, {theirs} in OpenSpiel")


def counts(cards):
    result = [0] * 13
    for card in cards:
        result[card.rank - 1] += 1
    return result


def action(ask):
    return ask.target * 13 + ask.rank - 1


def deal_without_a_book(rng, players):
    """A deck, and its cards in the order that OpenSpiel takes them. It would replace a dealt book."""
    dealt = players * (7 if players == 2 else 5)
    while True:
        deck = shuffled(rng)
        hands = [deck[seat:dealt:players] for seat in range(players)]
        if all(4 not in counts(hand) for hand in hands):
            return deck, chain(*hands, deck[dealt:])


def compare(rules, players, seed):
    """Play one game in both. OpenSpiel's cards come from the deck itself, never from our game."""
    rng = Random(seed)
    deck, cards = deal_without_a_book(rng, players)
    game = rules.deal(deck, players)
    state = pyspiel.load_game("go_fish", {"players": players}).new_initial_state()
    while True:
        while state.is_chance_node():
            state.apply_action(next(cards).rank - 1)
        agree("hands", [counts(hand) for hand in game.hands], state.player_cards())
        agree("pond", counts(game.pond), state.pool())
        agree("scores", list(game.scores), state.player_books())
        agree("over", game.over, state.is_terminal())
        if game.over:
            returns = state.returns()
            agree("winner", game.winner, returns.index(1) if 1 in returns else None)
            return game
        asks = game.legal_asks()
        agree("turn", game.turn, state.current_player())
        agree("legal asks", [action(ask) for ask in asks], state.legal_actions())
        ask = rng.choice(asks)
        game = game.play(ask)
        state.apply_action(action(ask))


@pytest.mark.parametrize("players", [2, 3, 4])
def test_every_move_agrees(players):
    met = Counter()
    for seed in range(GAMES):
        game = compare(Game, players, seed)
        met.update({type(event) for event in game.history})
        met["lucky catch"] += any(isinstance(event, Fished) and bool(event.lucky) for event in game.history)
        met["draw"] += game.winner is None
    # 13 books cannot be shared by two, and three or four players hardly ever all run out at once.
    expected = [Asked, Fished, Drew, Booked, "lucky catch", Passed if players == 2 else "draw"]
    assert [kind for kind in expected if not met[kind]] == []


FAULTS = {
    "a hit ends the turn": ("again = bool(given)", "again = False"),
    "a lucky catch ends the turn": ("again = self.pond[0].rank == rank", "again = False"),
    "only one card is handed over": ("move.receive(seat, given)", "move.receive(seat, given[:1])"),
    "play goes anticlockwise": ("else (seat + 1)", "else (seat - 1)"),
    "the pond is drawn from the bottom": ("self.pond[:1], self.pond[1:]", "self.pond[-1:], self.pond[:-1]"),
    "three make a book": ("len(others) == 4", "len(others) >= 3"),
    "a draw for an empty hand ends the turn": ("continue", "turn = (turn + 1) % len(hands); continue"),
    "the game ends with the pond": ("not pond and len(hands) - hands.count(()) < 2", "not pond"),
    "a shared top score wins": ("scores.count(best) == 1", "True"),
    "everyone is dealt seven": ("7 if players == 2 else 5", "7"),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_the_comparison_catches(fault, monkeypatch):
    right, wrong = FAULTS[fault]
    source = inspect.getsource(inspect.getmodule(Game))
    assert source.count(right) == 1
    module = types.ModuleType("faulty_rules")
    monkeypatch.setitem(sys.modules, module.__name__, module)
    exec(source.replace(right, wrong), vars(module))
    with pytest.raises(Disagreement):
        for seed in range(100):
            compare(module.Game, 3, seed)
