"""Games for tests: shuffled from a seed, or written out."""

from random import Random

from gofish_plugin.rules import Card, Game, Rank, Suit, full_deck

RANK = {rank.symbol: rank for rank in Rank}


def shuffled(rng):
    deck = full_deck()
    rng.shuffle(deck)
    return deck


def positions(seed, players):
    """Every position of a game of random asks, the last included."""
    rng = Random(seed)
    game = Game.deal(shuffled(rng), players, first=seed % players)
    yield game
    while not game.over:
        game = game.play(rng.choice(game.legal_asks()))
        yield game


def piles(*texts):
    """Cards from texts like "2 2 K", never the same card twice."""
    suits = {symbol: iter(Suit) for symbol in RANK}
    return [tuple(Card(RANK[symbol], next(suits[symbol])) for symbol in text.split()) for text in texts]


def position(*hands, pond="", turn=0):
    *held, rest = piles(*hands, pond)
    return Game(tuple(tuple(sorted(hand)) for hand in held), rest, ((),) * len(hands), turn)


def dealt(*hands, pond="", first=0):
    """A real deal that gives these hands, with these cards on top of the pond."""
    *held, top = piles(*hands, pond)
    deck = [card for one_each in zip(*held, strict=True) for card in one_each] + list(top)
    return Game.deal(deck + [card for card in full_deck() if card not in deck], len(hands), first)


def shown(game):
    return [" ".join(card.rank.symbol for card in hand) for hand in game.hands]
