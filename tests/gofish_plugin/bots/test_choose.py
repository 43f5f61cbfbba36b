import subprocess
import sys
from collections import Counter
from itertools import combinations_with_replacement
from random import Random

import pytest

from benchmarks.bots import BOTS, UNSEEN, play, share_of_wins
from gofish_plugin.bots import LEVELS, choose
from gofish_plugin.rules import Ask, Rank
from gofish_plugin.rules.view import Asked
from tests.gofish_plugin.rules.games import dealt, positions

MIXES = [mix for players in (2, 3, 4) for mix in combinations_with_replacement(LEVELS, players)]


def choices(level, game):
    return Counter(choose(level, game.view(game.turn), Random(seed)) for seed in range(100))


@pytest.mark.parametrize("mix", MIXES, ids="-".join)
def test_bots_alone_finish_a_match_within_the_limit_of_300_asks(mix):
    for seed in range(6):
        rng = Random(seed)
        game = play([BOTS[level] for level in rng.sample(mix, len(mix))], rng)
        assert sum(game.scores) == 13
        assert sum(isinstance(event, Asked) for event in game.history) < 300


@pytest.mark.parametrize("level", ["normal", "hard"])
def test_a_miss_at_an_empty_pond_is_never_repeated(level):
    """Every other ask takes a card from the pond or merges two holdings, so a match cannot loop."""
    checked = 0
    for seed in range(20):
        missed = set()
        for game in positions(seed, 4):
            last = game.history[-1] if game.history else None
            if isinstance(last, Asked):
                missed.add(Ask(last.target, last.rank))
            if not game.pond and not game.over:
                assert choose(level, game.view(game.turn), Random(seed)) not in missed
                checked += bool(missed.intersection(game.legal_asks()))
            if game.pond:
                missed.clear()
    assert checked > 100


@pytest.mark.parametrize("level", LEVELS)
def test_the_ask_is_legal_and_depends_only_on_the_arguments(level):
    views = [game.view(game.turn) for players in (2, 3, 4) for game in positions(1, players) if not game.over]
    asks = [choose(level, view, Random(7)) for view in views]
    assert asks[::-1] == [choose(level, view, Random(7)) for view in reversed(views)]
    for view, ask in zip(views, asks, strict=True):
        assert ask in view.legal_asks()
        assert (type(ask.target), type(ask.rank)) == (int, Rank)


def test_easy_makes_any_legal_ask():
    game = dealt("2 2 2 5 5", "3 3 4 4 4", "6 7 8 9 10")
    assert set(choices("easy", game)) == set(game.legal_asks())


def test_normal_prefers_the_rank_it_holds_most_of_and_breaks_ties_at_random():
    game = dealt("2 2 5 5 K", "3 3 4 4 4", "6 7 8 9 10")
    assert set(choices("normal", game)) == {(1, 2), (1, 5), (2, 2), (2, 5)}


def test_normal_takes_a_sure_hit_first():
    game = dealt("2 2 2 5 K", "3 3 4 4 4", "6 7 8 9 K", pond="A", first=2).play(Ask(1, Rank.KING))
    assert set(choices("normal", game)) == {(2, Rank.KING)}


def test_normal_avoids_a_sure_miss_until_that_player_has_drawn():
    game = dealt("2 2 5 6 7", "2 3 3 4 4", "8 9 10 J Q", pond="A A A").play(Ask(1, Rank.TWO))
    assert set(choices("normal", game)) == {(2, Rank.TWO)}
    for ask in Ask(2, Rank.TWO), Ask(2, Rank.THREE), Ask(1, Rank.EIGHT):
        game = game.play(ask)
    assert set(choices("normal", game)) == {(1, Rank.TWO), (2, Rank.TWO)}


def test_hard_does_not_favour_one_of_several_equal_ranks():
    assert len(choices("hard", dealt("2 3 4 5 6 7 8", "9 9 10 10 J Q K"))) == 7


def test_hard_wins_far_more_than_its_quarter_against_three_normal_bots():
    assert share_of_wins(BOTS["hard"], BOTS["normal"], players=4, matches=120)["percent"] > 35


@pytest.mark.parametrize("style", UNSEEN)
def test_the_benchmarks_styles_finish_a_match(style):
    assert sum(play([BOTS["hard"], *[UNSEEN[style]] * 3], Random(0)).scores) == 13


@pytest.mark.parametrize("level", LEVELS)
def test_choosing_out_of_turn_is_refused(level):
    first, *_, last = positions(0, 2)
    for view, message in [
        (first.view(1), "seat 0's turn, but this is seat 1's view"),
        (first.view(None), "a bystander's view"),
        (last.view(last.turn), "over"),
    ]:
        with pytest.raises(ValueError, match=message):
            choose(level, view, Random(0))


def test_an_unknown_level_is_refused():
    with pytest.raises(ValueError, match="easy, normal, hard, not 'expert'"):
        choose("expert", next(positions(0, 2)).view(0), Random(0))


def test_importing_the_bots_does_not_load_numpy():
    code = "import sys, gofish_plugin.bots; print('numpy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"
