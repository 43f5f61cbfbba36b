"""Judges each change to the save, and all that players are shown. It shares no code with the product."""

import json
import re
from collections import Counter, defaultdict

from tests.safety import saves
from tests.safety.referee import SYMBOLS, require, spell
from tests.safety.saves import LIVE, MAT, NOBODY, materials, nonzero, totals

_NEWS = re.compile(
    r"\S+ asks \S+ for \w+(, and gets \d|\. Go fish)|\S+ catches one of the \w+|\S+ lays down a book of \w+"
    r"|The cards are dealt: [^.]+|\S+ has resigned|Game over: (\S+ wins|a draw)"
    r"|\S+ takes the pot|Every stake goes back"
)
_DRAWN = re.compile(r"You drew: .*")
_HAND = re.compile(r"Your hand: (?!empty)(.*)")
_RENAMED = re.compile(r"\b([A-Z][a-z]+)_\d+\b")
_LASTING = ("_door", "_planks", "stone", "_wool", "_slab", "_block")  # the scenery, but for its plants
_DAY = 86_400


def first_names(text):
    """The simulation renames Ann to Ann_1, Ann_2 and so on. They are all Ann to the checker."""
    return _RENAMED.sub(r"\1", text)


class Checker:
    """Starts from rows that it takes on trust. `seen` counts what it has had the chance to judge."""

    def __init__(self, rows, kit, ration, scenery=()):
        self.rows = defaultdict(dict)  # by kind, then key
        self.seen = Counter()
        self.news = []  # what the saves so far entitle players to be told
        self.gifts = []  # what an operator has asked to make
        self.refunds = set()  # the matches that an operator has asked to call off
        self.abandoners = defaultdict(set)  # by match: who has asked to abandon anything since its deal
        self.dug_by_operator = set()  # places
        self._scenery = dict(scenery)
        self._locked = {}  # by name: the stakes of their latest deal, until their consent has been checked
        self._supplies = {"kits": kit, "rations": ration}
        self._matches = {}  # by id: the latest record and its referee
        self._held = defaultdict(set)  # by name: each hand that was ever theirs, in three spellings
        for (kind, key), data in rows.items():
            self.rows[kind][key] = json.loads(data)

    @property
    def unfinished(self):
        return [match for kind in LIVE for match in self.rows[kind].values()]

    def saved(self, rows, ledger):
        """These rows and ledger amounts have reached the disk, and a crash could come next."""
        changes = []
        for (kind, key), data in rows.items():
            old, new = self.rows[kind].pop(key, None), data and json.loads(first_names(data))
            if new is not None:
                self.rows[kind][key] = new
            changes.append((kind, key, old, new))
        gains = self._count(changes, ledger)
        for kind, _, old, new in changes:
            if kind in LIVE and new:
                self._follow(new)
                self.seen["pause"] += kind == "paused" and not old
                self.seen["resume"] += bool(old and old.get("gathering") and not new.get("gathering"))
            elif kind == "outcomes":
                require(old is None, "a match ended twice")
                gains.subtract(self._settle(new))
            elif kind == "items/parcel":
                self.seen["parcel delivered" if old else "parcel"] += 1
        movers = {who for who, item in nonzero(gains) if who not in NOBODY and not ledger.get(item)}
        require(len(movers) < 2, f"items went to the wrong player: {nonzero(gains)}")
        self._check_pots()
        self.seen["save"] += 1

    def check_chat(self, name, lines, since):
        """`since` is how much news there was when this player's earlier lines were checked."""
        untold = self.news[since:]
        for line in map(first_names, lines):
            require("went wrong" not in line, f"{name} met an internal error")
            if news := _NEWS.match(line):
                require(news[0] in untold, f"{name} was shown what is not saved: {line}")
                untold.remove(news[0])
                self.seen["news shown"] += 1
            elif _DRAWN.match(line):
                require((name, line) in untold, f"{name} was shown a card that is not theirs: {line}")
                self.seen["draw shown"] += 1
            elif hand := _HAND.match(line):
                self.check_hand(name, hand[1], "hand in chat")

    def check_hand(self, name, hand, where):
        """`hand` is a tuple of cards, their ranks as in chat, or a frozenset of those ranks."""
        require(hand in self._held[name], f"{name} was shown cards that are not saved as theirs: {hand}")
        self.seen[where] += 1

    def check_consent(self, name, agreed):
        """`agreed` is each offer as their screen had shown it for two seconds when they clicked Ready."""
        if stakes := self._locked.pop(name, None):
            require(agreed == stakes, f"{name} was not shown the pot {stakes} that was locked, but {agreed}")
            self.seen["consent"] += 1

    def check_inventory(self, name, player_id, shown):
        """`shown` has a (name or title, amount) or None for each slot, by the save's numbers."""
        saved = dict(enumerate(self.rows["items/inventory"].get(f'"{player_id}"', ())))
        for slot, look in shown.items():
            stack = saved.get(slot)
            same = (look and (look[0].lower().replace(" ", "_"), look[1])) == (stack and tuple(stack[:2]))
            require(same, f"{name} was shown what is not saved: {look} in slot {slot}, which has {stack}")
        self.seen["inventory shown"] += 1

    def _count(self, changes, ledger):
        """Returns what each owner has gained, supplies apart."""
        gains, made, unexplained = Counter(), Counter(), Counter()
        for kind, key, old, new in changes:
            if kind.startswith("items/"):
                require(all(stack[1] > 0 for stack in new or () if stack), f"an empty stack is in {kind}")
                change = totals(new)
                change.subtract(totals(old))
                made.update(change)
                gains.update({(saves.owner(kind, key), item): n for item, n in nonzero(change).items()})
            elif kind in self._supplies:
                require(new and (old is None or (kind == "rations" and new >= old + _DAY)), f"extra {kind}")
                unexplained.subtract(self._supplies[kind])
            else:
                unexplained.update(saves.built_from(kind, key, new))
                unexplained.subtract(saves.built_from(kind, key, old))
        unexplained.update(self._count_blocks(changes, gains))
        made = nonzero(made)
        require(made == nonzero(ledger), f"items were lost or copied: {made}, against {nonzero(ledger)}")
        unexplained.update(made)
        if surplus := nonzero(materials(unexplained)):
            gift = next((gift for gift in self.gifts if materials(gift) == Counter(surplus)), None)
            require(gift, f"items were lost or copied, with the ledger's consent: {surplus}")
            self.gifts.remove(gift)
        for kind, key, _, _ in changes:
            gains.subtract({(json.loads(key), item): n for item, n in self._supplies.get(kind, {}).items()})
        return gains

    def _count_blocks(self, changes, gains):
        """Returns how many more items stand in the world as blocks."""
        before, more = {(kind, key): old for kind, key, old, _ in changes}, Counter()
        for key in {key for kind, key in before if kind in ("blocks", "placed")}:
            edit, placed = (self.rows[kind].get(key) for kind in ("blocks", "placed"))
            old_edit, old_placed = before.get(("blocks", key), edit), before.get(("placed", key), placed)
            more.update(saves.worth(key, edit, placed, self._scenery))
            more.subtract(saves.worth(key, old_edit, old_placed, self._scenery))
            old, new = (saves.block_at(key, one, self._scenery) for one in (old_edit, edit))
            if placed:
                owner, (item, amount, _) = placed
                matches = new.replace("wall_", "") == item and amount == 1 + ("double" in (edit or ""))
                require(matches, f"{edit} at {key} is recorded as {placed}")
            if placed and placed != old_placed:
                require(gains[owner, item] == -1, f"the block at {key} is not owned by whoever paid for it")
                require(not old_placed or old_placed[0] == owner, f"the block at {key} changed hands")
                self.seen["block placed"] += 1
            elif old_placed and not placed:
                owner, (item, amount, _) = old_placed
                require(gains[owner, item] == amount, f"the block at {key} did not go back to its owner")
                self.seen["block returned"] += 1
            elif not placed and old == saves.block_at(key, None, self._scenery) and old.endswith(_LASTING):
                self._follow_scenery(tuple(json.loads(key)), old == new)
        return more

    def _follow_scenery(self, pos, stays):
        x, y, z = pos
        dug = self.dug_by_operator & {(x, y + up, z) for up in (-1, 0, 1)}  # a door goes whole
        require(stays or dug, f"the scenery at {pos} was broken, and not by an operator")
        self.seen["door swung" if stays else "scenery broken"] += 1

    def _follow(self, match):
        """Play the match's new moves, and note what may now be told to whom."""
        if match["id"] in self._matches:
            before, referee = self._matches[match["id"]]
            played, gone = saves.moves(before), saves.resigned(before)
            require(before["play"]["deck"] == match["play"]["deck"], "a match's cards were changed")
            require(saves.stakes(before) == saves.stakes(match), "a locked pot was changed")
            require(before.get("settle_at") == match.get("settle_at"), "a promised date was moved")
            require(saves.moves(match)[: len(played)] == played, "a saved move was taken back")
            require(gone <= saves.resigned(match), "a resignation was taken back")
        else:
            referee, played, gone = saves.deal(match), [], set()
            self.seen["staked deal" if saves.stakes(match) else "deal"] += 1
            stakes = {one["name"]: totals(one["stake"]) for one in match["seats"] if one.get("stake")}
            self._locked |= {one["name"]: stakes for one in match["seats"]}
            self._note(referee, gone, pond=())
        for move in saves.moves(match)[len(played) :]:
            pond = set(referee.pond)
            referee.ask(*move)
            self._note(referee, gone, pond)
        for seat in saves.resigned(match) - gone:
            self.news.append(f"{referee.names[seat]} has resigned")
            self.seen["resignation"] += 1
        self._matches[match["id"]] = match, referee
        return referee

    def _note(self, referee, gone, pond):
        self.news += referee.news
        referee.news.clear()
        for seat, (name, hand) in enumerate(zip(referee.names, referee.hands, strict=True)):
            if seat not in gone:
                self._held[name] |= {tuple(hand), spell(hand), frozenset(SYMBOLS[card // 4] for card in hand)}
                if drawn := [card for card in hand if card in pond]:
                    self.news.append((name, f"You drew: {spell(drawn)}"))

    def _settle(self, outcome):
        """Returns what each player must gain or lose by this ending."""
        match, ending = outcome["match"], outcome["ending"]
        referee, stakes, winner = self._follow(match), saves.stakes(match), None
        del self._matches[match["id"]]
        if ending == "refunded":
            require(match["id"] in self.refunds, "a match was refunded, and no operator had asked")
        elif ending == "abandoned":
            contenders = {one["name"] for one in match["seats"] if "id" in one and not one.get("resigned")}
            agreed = contenders <= self.abandoners[match["id"]]
            require(agreed or not stakes, "a staked match was abandoned without everyone's consent")
        elif (seat := referee.winner(saves.resigned(match))) is not None:
            winner = match["seats"][seat]
            self.news += [f"Game over: {winner['name']} wins", f"{winner['name']} takes the pot"]
        else:
            self.news.append("Game over: a draw")
        if not winner:
            self.news.append("Every stake goes back")
        if stakes:
            self.seen[f"pot {ending}"] += 1
            self.seen["pot won" if winner else "pot returned"] += 1
        owed = Counter()
        for staker, stake in stakes.items() if winner else ():
            owed.update({(winner["id"], item): amount for item, amount in stake.items()})
            owed.subtract({(staker, item): amount for item, amount in stake.items()})
        return owed

    def _check_pots(self):
        unfinished = self.unfinished
        ids = sorted(match["id"] for match in unfinished)
        require(ids == sorted(self._matches), f"a match was lost or copied: {ids}, {sorted(self._matches)}")
        pots = {tuple(json.loads(key)): totals(stacks) for key, stacks in self.rows["items/pot"].items()}
        locked = {(one["id"], who): stake for one in unfinished for who, stake in saves.stakes(one).items()}
        require(pots == locked, f"the pots are {pots}, but the matches have staked {locked}")
        if paused := self.rows["paused"]:
            boxes = [
                box for kind, rows in self.rows.items() if kind.startswith("items/") for box in rows.values()
            ]
            tags = Counter(stack[2] for box in boxes for stack in box if stack and stack[0] == MAT)
            require(
                all(tags[match["id"]] == 1 for match in paused.values()), "a paused match has not one mat"
            )
