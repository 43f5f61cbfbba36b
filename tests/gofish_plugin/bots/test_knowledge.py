"""What the bots work out from a view, checked against the real cards."""

import numpy as np
import pytest

from gofish_plugin.bots.facts import recall
from gofish_plugin.bots.features import POND, blank_inputs, count_unseen, describe, locate
from gofish_plugin.bots.hard import position_of
from gofish_plugin.bots.inference import study
from gofish_plugin.rules import Ask, Rank
from tests.gofish_plugin.rules.games import dealt, positions


@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_facts_are_true_of_every_hand(players):
    for seed in range(25):
        for game in positions(seed, players):
            for hand, facts in zip(game.hands, recall(game.view(None)), strict=True):
                assert facts.hidden + sum(facts.known) == len(hand)
                ranks = [card.rank for card in hand]
                for rank, known, maybe in zip(Rank, facts.known, facts.maybe, strict=True):
                    assert known <= ranks.count(rank) <= known + maybe <= known + facts.hidden


def test_a_new_card_that_shows_its_rank_cannot_be_another():
    game = dealt("2 3 4 5 6 7 8", "9 9 10 10 J Q K", pond="A 3 A A")
    for ask in Ask(1, Rank.TWO), Ask(0, Rank.NINE):
        game = game.play(ask)
    assert recall(game.view(None))[1].maybe[Rank.TWO - 1] == 1

    game = dealt("2 3 4 5 6 7 8", "9 9 10 10 J Q K", pond="A 2 A A")
    for ask in Ask(1, Rank.TWO), Ask(0, Rank.NINE), Ask(1, Rank.THREE), Ask(0, Rank.TWO):
        game = game.play(ask)
    facts = recall(game.view(None))[1]
    assert (facts.known[Rank.TWO - 1], facts.maybe[Rank.TWO - 1]) == (2, 0)


def test_passing_over_a_sure_hit_suggests_not_holding_the_rank_until_shown_otherwise():
    game = dealt("2 3 4 5 6", "7 7 8 8 9", "2 10 J Q K", pond="A A A")
    for ask in Ask(1, Rank.TWO), Ask(0, Rank.SEVEN), Ask(0, Rank.KING):
        game = game.play(ask)
    hand = study(game.view(None))[2]
    assert (hand.maybe[Rank.TWO - 1], hand.likely[Rank.TWO - 1], hand.lapses) == (5, 1, 0)
    assert hand.likely[Rank.QUEEN - 1] > 4


@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_networks_inputs_are_small_and_the_chances_add_up(players):
    for game in positions(3, players):
        if game.over:
            break
        position, inputs = position_of(game.view(game.turn)), blank_inputs()
        describe(position, inputs)
        assert all(np.abs(part).max() < 8 for part in inputs)
        unseen = np.array([count_unseen(position, rank) for rank in range(13)])
        cards = locate(position, unseen.tolist(), trust=0.0) * unseen
        assert cards.sum(0) == pytest.approx(unseen, abs=1e-3)
        assert cards[POND].sum() == pytest.approx(len(game.pond), abs=0.5)
