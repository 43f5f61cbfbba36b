"""Plays a match twice with different hidden cards, and compares the bytes."""

import argparse
from collections import Counter
from itertools import pairwise
from random import Random
from typing import NamedTuple
from unittest.mock import patch

from cardroom.api import Side
from cardroom.net.encoder import encoder_for
from cardroom.protocol import intents
from cardroom.protocol.wire.codec import RELEASES
from cardroom.testing.client import unpacked
from gofish_plugin import bots
from gofish_plugin.controls import PickPlayer, PickRank
from gofish_plugin.rules import Ask, Rank
from gofish_plugin.state.furniture import board_place, chair_place
from tests.room.harness import LAWN, Guest, Room
from tests.safety.pointing import Sketchbook
from tests.safety.referee import Referee, rank_of, require

_SWAPS = 400  # tries at exchanging two cards without anyone noticing
_BOARD = board_place(LAWN)
_LEVELS = ("hard", "normal", "easy")


class Plan(NamedTuple):
    seed: int
    people: int
    bots: int
    viewer: int  # which of the people
    asks: int  # the stretch ends here, if the match has not

    @classmethod
    def of(cls, seed):
        """Any nine seeds in a row have every number of players, with and without bots."""
        random, players = Random(seed), 2 + seed % 3
        robots = random.randint(1, players - 1) if seed % 9 >= 6 else 0
        asks = random.choice((8, 14, 24, 300))
        return cls(seed, players - robots, robots, random.randrange(players - robots), asks)


class Listener(Guest):
    """Records each write as the connection would make it, before encryption."""

    def __init__(self, room, name, protocol):
        super().__init__(room, name)
        self.writes = []
        self.encoder = encoder_for(protocol)

    def deliver(self, outgoing):
        super().deliver(outgoing)
        self.writes.append((self.room.now, b"".join(map(self.encoder.message, unpacked(outgoing)))))


class Performance(Room):
    """Everything follows from the plan but the cards. `script` has the asks, and grows when it runs out."""

    def __init__(self, plan, deck, script):
        super().__init__(plan.seed, world={"view_distance": 2})
        self.plan, self.script = plan, script
        self.random.shuffle = lambda cards: cards.__setitem__(slice(None), deck)
        self.book = Sketchbook(self.door)
        self.tally = Counter()
        self.people = [self._admit(name, n == plan.viewer) for n, name in enumerate("ABCD"[: plan.people])]
        self.viewer, self.bystander = self.people[plan.viewer], self._admit("Zed", True)
        self._choose = bots.choose
        self._improvise = Random(plan.seed)  # only a first performance draws from it
        with patch.object(bots, "choose", self._next_ask):
            self._perform()

    def _admit(self, letter, listening):
        name = letter.ljust(3, "a")
        protocol = self.choices.choice(sorted(RELEASES))
        guest = self.guests[name] = Listener(self, name, protocol) if listening else Guest(self, name)
        self.door.prepare(guest, lambda: self.door.enter(guest))
        self.settle()
        return guest

    def _next_ask(self, level, view, _):
        """A bot's ask is public, so it too must be the same both times."""
        number = sum(hasattr(event, "target") for event in view.history)
        if number == len(self.script):
            self.script.append(self._choose(level, view, self._improvise))
        return self.script[number]

    def _perform(self):
        self._deal()
        self.opening = self.match(LAWN)
        pause_at = self.choices.randint(1, 6)
        while (match := self.match(LAWN)) and len(match.play.moves) < self.plan.asks:
            if len(match.play.moves) >= pause_at:
                pause_at += 40
                self._pause_and_resume()
            self._look_around()
            self._take_turn()
            self.wait(self.choices.choice((0.1, 0.1, 0.3, 1.2)), step=0.05)
        for guest in self.people if not self.plan.bots else ():
            if guest is not self.viewer and self.match(LAWN):
                guest.command("gofish resign confirm")
        self.tally["result"] += not self.match(LAWN)
        self._look_around()
        self.wait(1, step=0.05)

    def _deal(self):
        owner = self.people[0]
        self.build_table(owner)
        self.bystander.go_to(LAWN.offset(2, 0, 3))
        self.seat(LAWN, *self.people)
        for level in _LEVELS[: self.plan.bots]:
            owner.command(f"gofish bot add {level}")
        for guest in self.people if not self.plan.bots else ():
            guest.command("gofish stakes")
            guest.click(intents.QuickMove(guest.slot_of("emerald")))
        self.all_ready(*self.people)
        self.wait(1.2, step=0.05)

    def _look_around(self):
        for guest in self.viewer, self.bystander:
            pixel = self.choices.uniform(0, 384), self.choices.uniform(0, 384)
            guest.do(self.book.look(guest, _BOARD, pixel))
            line = self.choices.choice(("hand", "ask Baa 7 now", "stats", "stakes", "abandon none"))
            guest.do(intents.Complete(1, "/gofish ask "), intents.Complete(2, "/gofish ask Aaa "))
            guest.command(f"gofish {line}")

    def _take_turn(self):
        match = self.match(LAWN)
        if match is None:
            return
        game, way = match.game, self.choices.choice(("click", "click", "type", "type", "type", "time out"))
        guest = self.guests.get(match.seats[game.turn].name)
        if guest is None or (way == "time out" and self.plan.people > 1):
            self.tally["ask by a bot"] += 1
            self.wait(61 if guest else 1.6, step=61)
            return
        target, rank = self._next_ask("easy", game.view(game.turn), None)
        if way == "click":
            self._ask_by_clicks(guest, Ask(target, Rank(rank)))
        else:
            guest.command(f"gofish ask {match.seats[target].name} {rank.symbol}")
        require(self.match(LAWN) != match, "an ask was refused")

    def _ask_by_clicks(self, guest, ask):
        """Each looks at their own cards, so where an opponent aims depends on their hand."""
        guest.command("gofish hand")  # takes over from the stand-in, which would cost them a click
        for target in PickRank(ask.rank), PickPlayer(ask.target):
            pixel = self.book.targets(guest, _BOARD)[target]
            guest.do(*self.book.click(guest, _BOARD, pixel))
            self.wait(0.2, step=0.05)
        self.tally["ask by clicks"] += 1

    def _pause_and_resume(self):
        """The mat passes through the hands of both who are listening."""
        owner = self.people[0]
        owner.command("gofish pause confirm")
        for guest in self.people:
            guest.go_to(LAWN.offset(12 + 6 * self.people.index(guest), 0, 0))
        route = [owner, self.bystander, self.viewer, owner]
        for giver, taker in pairwise(route):
            if giver is not taker:
                self._hand_over_mat(giver, taker)
        owner.go_to(LAWN.towards(Side.SOUTH, 3))
        owner.hold("Go Fish Mat")
        owner.use(LAWN)
        self.bystander.go_to(LAWN.offset(-2, 0, 3))
        for guest, side in zip(self.people, self.choices.sample(list(Side), 4), strict=False):
            guest.sit(chair_place(LAWN, side))
        self.all_ready(*self.people)
        require(not self.match(LAWN).gathering, "the match did not resume")
        self.tally["pause"] += 1

    def _hand_over_mat(self, giver, taker):
        spot = LAWN.offset(0, 0, 8)
        giver.go_to(spot, Side.SOUTH)
        giver.hold("Go Fish Mat")
        giver.do(intents.DropHeld(True))
        giver.go_to(spot.offset(x=-5))
        taker.go_to(spot.offset(z=2))
        self.wait(0.5, step=0.05)
        require(taker.slots[taker.slot_of("Go Fish Mat")].lore[1:], "the mat does not tell of its match")
        taker.go_to(spot.offset(x=5))


def _course(deck, opening, script, seat):
    """What the seat may know after each ask, and every hand; None if the script does not fit this deck."""
    referee = Referee(deck, [one.name for one in opening.seats], opening.play.first)
    known, hands = [], []
    for ask in (*script, None):
        known.append((len(referee.news), referee.hands[seat], [*map(len, referee.hands)], referee.turn))
        hands.append([[*map(rank_of, hand)] for hand in referee.hands])
        if ask and tuple(ask) not in referee.legal_asks():
            return None, None
        if ask:
            referee.ask(*ask)
    return (known, referee.news), hands


def _twin(deck, opening, script, seat, random):
    """Another deck that the seat cannot tell from this one, and after how many asks other ranks are held."""
    known, hands = _course(deck, opening, script, seat)
    twin, twin_hands = deck, hands
    for _ in range(_SWAPS):
        tried, (one, other) = list(twin), random.sample(range(52), 2)
        tried[one], tried[other] = tried[other], tried[one]
        tried_known, tried_hands = _course(tried, opening, script, seat)
        if tried_known == known:
            twin, twin_hands = tried, tried_hands
    return twin, sum(one != other for one, other in zip(hands, twin_hands, strict=True))


def compare(seed):
    """Raises if anything leaks. Returns how often each thing happened."""
    plan, random, script = Plan.of(seed), Random(f"deck {seed}"), []
    deck = random.sample(range(52), 52)
    first = Performance(plan, deck, script)
    seat = first.opening.seat_of(first.viewer.identity.uuid)
    twin, differing = _twin(deck, first.opening, script, seat, random)
    second = Performance(plan, twin, script)
    require(second.opening.play.deck == bytes(twin), "the other deck was not dealt")
    tally = first.tally + Counter({"pair of deals": 1, "ask": len(script), "other ranks hidden": differing})
    for one, other in (first.viewer, second.viewer), (first.bystander, second.bystander):
        if one.writes != other.writes:
            pairs = zip(one.received, other.received, strict=False)
            encode = one.encoder.message
            leak = next((pair for pair in pairs if encode(pair[0]) != encode(pair[1])), "timing or length")
            require(False, f"{one.name} can tell the deals apart: {leak!s:.600}")
        tally["byte"] += sum(len(data) for _, data in one.writes)
        tally.update(f"message: {type(message).__name__}" for message in one.received)
    return tally


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=90)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    happened = Counter()
    for seed in range(options.seed, options.seed + options.deals):
        try:
            happened += compare(seed)
        except Exception as error:
            error.add_note(f"Replay it: python -m tests.safety.secrecy --seed {seed} --deals 1")
            raise
    for what, times in sorted(happened.items()):
        print(f"{times:9} {what}")
    print("No leak found.")


if __name__ == "__main__":
    main()
