import dataclasses

import pytest

from gofish_plugin.rules import Ask, Game, IllegalAsk, Rank, full_deck
from gofish_plugin.rules.view import Asked, Booked, Drew, Fished, Passed
from tests.gofish_plugin.rules.games import RANK, dealt, position, positions, shown

TWO, FIVE, KING = Rank.TWO, Rank.FIVE, Rank.KING


def test_ranks_run_from_ace_to_king():
    assert " ".join(RANK) == "A 2 3 4 5 6 7 8 9 10 J Q K"
    assert list(Rank) == list(range(1, 14))


def test_each_deck_is_new_and_whole():
    full_deck().clear()
    assert len(set(full_deck())) == 52


@pytest.mark.parametrize(("players", "size"), [(2, 7), (3, 5), (4, 5)])
def test_the_deal_goes_round_from_seat_0_whoever_starts(players, size):
    deck = full_deck()
    game = Game.deal(deck, players, first=1)
    assert game.hands == tuple(tuple(deck[seat : players * size : players]) for seat in range(players))
    assert game.pond == tuple(deck[players * size :])
    assert game.turn == 1


@pytest.mark.parametrize(
    ("deck", "players", "first", "message"),
    [
        (full_deck(), 1, 0, "2 to 4 players"),
        (full_deck(), 5, 0, "2 to 4 players"),
        (full_deck(), 2, 2, "first seat"),
        (full_deck(), 2, -1, "first seat"),
        (full_deck()[1:], 2, 0, "52 cards"),
        (full_deck()[:26] * 2, 2, 0, "52 cards"),
    ],
)
def test_a_bad_deal_is_refused(deck, players, first, message):
    with pytest.raises(ValueError, match=message):
        Game.deal(deck, players, first)


def test_a_book_in_the_deal_is_laid_down_and_not_replaced():
    game = dealt("2 3 4 5 6 7 8", "K K K K A 9 10")
    assert shown(game)[1] == "A 9 10"
    assert (game.scores, len(game.pond), game.turn) == ((0, 1), 38, 0)
    assert game.history == (Booked(1, KING),)


def test_a_hit_takes_every_card_of_the_rank_and_keeps_the_turn():
    game = position("2 5", "2 2 K", pond="9").play(Ask(1, TWO))
    assert (shown(game), game.turn, len(game.pond)) == (["2 2 2 5", "K"], 0, 1)
    assert game.history == (Asked(0, 1, TWO, 2),)


@pytest.mark.parametrize(("turn", "target", "next_turn"), [(0, 2, 1), (1, 0, 2), (2, 1, 0)])
def test_a_miss_passes_the_turn_clockwise_whoever_was_asked(turn, target, next_turn):
    game = position("A", "2", "3", pond="9 K", turn=turn).play(Ask(target, Rank(turn + 1)))
    assert (shown(game)[turn][-1], game.turn) == ("9", next_turn)
    assert game.history[-1] == Fished(turn, None)


def test_a_lucky_catch_is_shown_and_keeps_the_turn():
    game = position("2 5", "K", pond="2 9").play(Ask(1, TWO))
    assert (shown(game)[0], game.turn) == ("2 2 5", 0)
    assert game.history == (Asked(0, 1, TWO, 0), Fished(0, TWO))


def test_a_miss_at_an_empty_pond_passes_the_turn():
    game = position("2 2", "K K", "2 2 K K").play(Ask(1, TWO))
    assert (game.turn, game.history) == (1, (Asked(0, 1, TWO, 0),))


@pytest.mark.parametrize(("asked", "turn"), [(TWO, 0), (FIVE, 1)])
def test_a_fished_book_keeps_the_turn_only_for_the_asked_rank(asked, turn):
    game = position("2 2 2 5", "K", pond="2 9").play(Ask(1, asked))
    assert (game.books, game.turn) == (((TWO,), ()), turn)


def test_a_book_that_empties_your_hand_on_your_turn_draws_one_and_goes_on():
    game = position("2 2 2", "2 K", pond="9 5").play(Ask(1, TWO))
    assert (shown(game), game.turn) == (["9", "K"], 0)
    assert game.history == (Asked(0, 1, TWO, 1), Booked(0, TWO), Drew(0))


def test_an_emptied_hand_draws_only_when_its_turn_comes():
    game = position("2 5", "2", "K", pond="9 10 J").play(Ask(1, TWO))
    assert shown(game)[1] == ""
    game = game.play(Ask(2, FIVE))
    assert (shown(game)[1], game.turn, game.history[-1]) == ("10", 1, Drew(1))


def test_the_turn_passes_when_nobody_else_has_cards():
    game = position("2 5", "2", pond="9 10").play(Ask(1, TWO))
    assert (shown(game), game.turn) == (["2 2 5", "9"], 1)
    assert game.history[1:] == (Passed(0), Drew(1))


def test_an_empty_hand_at_an_empty_pond_is_skipped():
    assert position("2 2", "", "K K", "2 2 K K").play(Ask(2, TWO)).turn == 2


def test_the_top_scorer_wins_and_a_shared_top_score_is_a_draw():
    game = position("2 2", "2 2", "")
    assert game.winner is None
    assert game.play(Ask(1, TWO)).winner == 0
    drawn = dataclasses.replace(game, books=((), (), (KING,))).play(Ask(1, TWO))
    assert (drawn.over, drawn.scores, drawn.winner) == (True, (1, 0, 1), None)


def test_a_lead_is_not_a_win_before_the_end():
    assert dealt("2 3 4 5 6 7 8", "K K K K A 9 10").winner is None


@pytest.mark.parametrize(
    ("ask", "reason"),
    [
        (Ask(0, TWO), "yourself"),
        (Ask(1, KING), "rank_not_held"),
        (Ask(1, 14), "rank_not_held"),
        (Ask(2, TWO), "no_cards"),
        (Ask(3, TWO), "no_such_player"),
        (Ask(-2, TWO), "no_such_player"),
    ],
)
def test_an_illegal_ask_says_why(ask, reason):
    with pytest.raises(IllegalAsk) as refusal:
        position("2 5", "K", "", pond="9").play(ask)
    assert refusal.value.reason == reason


def test_nothing_can_be_asked_after_the_end():
    game = position("2 2", "2 2").play(Ask(1, TWO))
    assert game.legal_asks() == []
    with pytest.raises(IllegalAsk, match="over"):
        game.play(Ask(1, TWO))


def test_a_game_is_immutable():
    game = position("2 5", "2 K", pond="9")
    game.play(Ask(1, TWO))
    assert {game} == {position("2 5", "2 K", pond="9")}
    with pytest.raises(dataclasses.FrozenInstanceError):
        game.turn = 1


@pytest.mark.parametrize("players", [2, 3, 4])
def test_every_card_is_always_in_one_place_until_all_are_in_books(players):
    for seed in range(30):
        for game in positions(seed, players):
            booked = [card for books in game.books for card in full_deck() if card.rank in books]
            assert sorted([*sum(game.hands, game.pond), *booked]) == full_deck()
            assert game.over == (sum(game.scores) == 13) == (not game.legal_asks())
