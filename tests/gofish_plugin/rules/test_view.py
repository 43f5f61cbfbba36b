"""A view depends on nothing that its seat cannot see."""

from random import Random

import pytest

from gofish_plugin.rules import Ask, Game, Rank
from gofish_plugin.rules.view import Asked, Fished, View
from tests.gofish_plugin.rules.games import dealt, shuffled


def spectacle(game, ask):
    """What the table sees of one ask, worked out from the cards and not from the game's own record."""
    after = game.play(ask)
    given = sum(card.rank == ask.rank for card in game.hands[ask.target])
    lucky = not given and bool(game.pond) and game.pond[0].rank == ask.rank
    return after, (given, lucky, after.books, [len(hand) for hand in after.hands], len(after.pond))


@pytest.mark.parametrize("players", [2, 3, 4])
def test_decks_that_look_the_same_from_a_seat_give_it_the_same_view(players):
    """Swap two cards in the deck and make the same asks, for as long as nothing gives the swap away."""
    secrets_kept = 0
    for seed in range(200):
        rng = Random(seed)
        deck = shuffled(rng)
        swapped, (i, j) = deck.copy(), rng.sample(range(52), 2)
        swapped[i], swapped[j] = deck[j], deck[i]
        game, twin = Game.deal(deck, players), Game.deal(swapped, players)
        seats, same = set(range(players)), game.books == twin.books
        while same and not game.over:
            seats = {seat for seat in seats if game.hands[seat] == twin.hands[seat]}
            for seat in (*seats, None):
                assert game.view(seat) == twin.view(seat)
            secrets_kept += bool(seats) and game.hands != twin.hands
            ask = rng.choice(game.legal_asks())
            if ask not in twin.legal_asks():
                break
            (game, seen), (twin, twin_seen) = spectacle(game, ask), spectacle(twin, ask)
            same = seen == twin_seen
    assert secrets_kept > 1000


def test_a_view_holds_the_public_facts_and_one_hand():
    game = dealt("2 3 4 5 6 7 8", "K K K K A 9 10", pond="Q").play(Ask(1, Rank.TWO))
    history = (game.history[0], Asked(0, 1, Rank.TWO, 0), Fished(0, None))
    public = ((8, 3), ((), (Rank.KING,)), 37, 1, False, history)
    assert game.view(0) == View(0, game.hands[0], *public)
    assert game.view(None) == View(None, (), *public)
    assert game.view(None).scores == (0, 1)


def test_only_the_seat_to_move_has_legal_asks():
    game = dealt("2 2 2 5 5", "3 3 4 4 4", "6 7 8 9 10", first=1)
    assert game.view(1).legal_asks() == [Ask(0, 3), Ask(0, 4), Ask(2, 3), Ask(2, 4)]
    assert game.view(0).legal_asks() == game.view(None).legal_asks() == []


@pytest.mark.parametrize("seat", [-1, 2])
def test_there_is_no_view_from_a_missing_seat(seat):
    with pytest.raises(ValueError, match="no seat"):
        Game.deal(shuffled(Random(0)), 2).view(seat)
