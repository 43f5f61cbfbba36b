"""The rules and the result, worked out again from a saved shuffle. It shares no code with the product."""

SYMBOLS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
_PLURALS = ("Aces", *(f"{number}s" for number in range(2, 11)), "Jacks", "Queens", "Kings")


class Violation(AssertionError):
    """A promise was broken."""


def require(holds, problem):
    if not holds:
        raise Violation(problem)


def rank_of(card):
    """A card is its place in a sorted deck."""
    return card // 4 + 1


def spell(cards):
    return " ".join(SYMBOLS[card // 4] for card in sorted(cards))


class Referee:
    """`news` is all that is public, in the words with which English chat starts each line."""

    def __init__(self, deck, names, first):
        players = len(names)
        dealt = players * (7 if players == 2 else 5)
        self.names = names
        self.hands = [[] for _ in names]
        self.scores = [0] * players
        self.pond = list(deck[dealt:])
        self.turn = first
        self.news = [f"The cards are dealt: {', '.join(names)}"]
        for seat in range(players):
            self._receive(seat, deck[seat:dealt:players])
        self._find_asker()

    @property
    def over(self):
        return not self.pond and sum(map(bool, self.hands)) < 2

    def legal_asks(self):
        ranks = sorted(set(map(rank_of, self.hands[self.turn])))
        targets = [seat for seat, hand in enumerate(self.hands) if hand and seat != self.turn]
        return [(target, rank) for target in targets for rank in ranks]

    def ask(self, target, rank):
        require((target, rank) in self.legal_asks(), "an illegal ask was played")
        seat, name, ranks = self.turn, self.names[self.turn], _PLURALS[rank - 1]
        given = [card for card in self.hands[target] if rank_of(card) == rank]
        answer = f", and gets {len(given)}" if given else ". Go fish"
        self.news.append(f"{name} asks {self.names[target]} for {ranks}{answer}")
        if given:
            self.hands[target] = [card for card in self.hands[target] if card not in given]
        elif self.pond and rank_of(self.pond[0]) == rank:
            self.news.append(f"{name} catches one of the {ranks}")
        else:
            self.turn = (seat + 1) % len(self.names)
        self._receive(seat, given or self._draw())
        self._find_asker()

    def winner(self, resigned):
        """A seat, or None for a draw."""
        left = [seat for seat in range(len(self.names)) if seat not in resigned]
        require(self.over or len(left) == 1, "a match was scored before its end")
        best = [seat for seat in left if self.scores[seat] == max(self.scores[other] for other in left)]
        return best[0] if len(best) == 1 else None

    def _draw(self):
        return [self.pond.pop(0)] if self.pond else []

    def _receive(self, seat, cards):
        hand = sorted([*self.hands[seat], *cards])
        for rank in sorted(set(map(rank_of, cards))):
            if sum(rank_of(card) == rank for card in hand) == 4:
                hand = [card for card in hand if rank_of(card) != rank]
                self.scores[seat] += 1
                self.news.append(f"{self.names[seat]} lays down a book of {_PLURALS[rank - 1]}")
        self.hands[seat] = hand

    def _find_asker(self):
        while not self.over and not self.legal_asks():
            if self.pond and not self.hands[self.turn]:
                self._receive(self.turn, self._draw())
            else:
                self.turn = (self.turn + 1) % len(self.names)
