"""Three strict clients who play for stakes at one private table, one step at a time.

They look at the save to choose each step. They predict nothing, so their inventories are the server's word.
"""

from functools import partial

from tests.clients.strict import Mode, routines
from tests.clients.strict.codec import pack, varint
from tests.safety import saves
from tests.safety.referee import SYMBOLS, require

NAMES = ("Ann", "Bo", "Cy")  # in the order of their seats; the first owns the table
# No bot ever moves, so nothing changes the save but the step in hand.
SETTINGS = {
    "chat": {"commands_per_second": 1000},
    "tables": {"turn_seconds": 3600, "bot_seconds": 3600},
    "world": {"view_distance": 2, "starter_kit": {}},
}
_TABLE = (40, routines.GROUND, 40)
# With 32 of 36 slots full, winnings often overflow. None is a block, whose placing a client would predict.
_PURSE = {"diamond": 11 * 64, "emerald": 11 * 64, "gold_ingot": 10 * 64}


def furnish(server, clients):
    owner = clients[0]
    server.console(f"op {owner.name}")
    for item, count in ("oak_large_game_table", 1), ("go_fish_mat", 1), ("oak_game_chair", len(NAMES)):
        routines.give(server, owner, item, count)
    routines.teleport(server, owner, *routines.beside(_TABLE, 0, 3))
    routines.build_table(owner, _TABLE, range(len(NAMES)))
    for side, client in enumerate(clients):
        routines.teleport(server, client, *routines.beside(_TABLE, side, 3))
        for item, count in _PURSE.items():
            routines.give(server, client, item, count)


def inventory_of(client):
    """By the save's slot numbers."""
    stacks = {slot % 36: client.inventory[slot] for slot in client.inventory.storage}
    return {slot: stack and (stack.name, stack.count) for slot, stack in stacks.items()}


def _click(client, slot, button, mode):
    nothing_changed, empty_cursor = varint(0), b"\0"
    window = varint(client.window.id) + varint(client.window.state)
    client.send("container_click", window, pack("hbb", slot, button, mode), nothing_changed, empty_cursor)
    client.tick()


class Gamblers:
    def __init__(self, clients, checker, random):
        self._clients = clients
        self._checker = checker
        self._random = random

    @property
    def _match(self):
        return next(iter(self._checker.unfinished), None)

    def steps(self, towards):
        """Endless (kind, action) pairs, which soon include the kind `towards`."""
        for side, client in enumerate(self._clients):
            yield "sit", partial(client.sit, *routines.beside(_TABLE, side))
        for _ in range(20):
            if self._checker.rows["paused"]:
                yield from self._fit_mat()
            if self._match is None:
                yield from self._stake_and_deal()
            elif self._match.get("gathering"):
                yield from self._all_type("gofish ready", self._clients, "vote")
            yield from self._resign() if saves.resigned(self._match) else self._play(towards)
        require(False, f"the players never came to: {towards}")

    def _contenders(self):
        gone = saves.resigned(self._match)
        return [client for seat, client in enumerate(self._clients) if seat not in gone]

    def _stake_and_deal(self):
        for client in self._clients:
            yield "open", partial(client.command, "gofish stakes")
            filled = [slot for slot in client.window.storage if client.window[slot]]
            stacks = self._random.randint(1, 2) + 3 * (len(filled) == 36)  # so that nobody stays full
            for slot in self._random.sample(filled, min(len(filled), stacks)):
                yield "offer", partial(_click, client, slot, 0, Mode.QUICK_MOVE)
        yield "look", partial(routines.look_at_pot, self._clients)
        yield from self._all_type("gofish ready", self._clients, "deal")

    def _all_type(self, line, clients, last_kind):
        for client in clients:
            yield last_kind if client is clients[-1] else "vote", partial(client.command, line)

    def _fit_mat(self):
        owner = self._clients[0]
        yield "hold", partial(_click, owner, owner.inventory.find("Go Fish Mat"), 0, Mode.SWAP)
        yield "resume", partial(owner.use_block, *_TABLE)

    def _play(self, towards):
        for _ in range(self._random.randint(1, 6)):
            if self._match:
                yield self._ask()
        if not self._match:
            return
        owner = self._clients[0]
        pausing = towards in ("pause", "resume") or (towards == "anything" and self._random.random() < 0.4)
        if pausing and not all(inventory_of(owner).values()):  # without room, the mat would wait in a parcel
            yield "pause", partial(owner.command, "gofish pause confirm")
        elif pausing:
            yield from self._resign()
        else:
            yield from self._random.choice((self._play_on, self._resign, self._abandon, self._refund))()

    def _ask(self):
        referee = saves.replay(self._match)
        client = self._clients[referee.turn]
        target, rank = self._random.choice(referee.legal_asks())
        referee.ask(target, rank)
        line = f"gofish ask {referee.names[target]} {SYMBOLS[rank - 1]}"
        return "payout" if referee.over else "ask", partial(client.command, line)

    def _play_on(self):
        while self._match:
            yield self._ask()

    def _resign(self):
        contenders = self._contenders()
        # An owner whose inventory is full goes first, which in time makes room.
        spared = self._random.choice(contenders[all(inventory_of(contenders[0]).values()) :])
        losers = [client for client in contenders if client is not spared]
        yield from self._all_type("gofish resign confirm", losers, "payout")

    def _abandon(self):
        self._checker.abandoners[self._match["id"]].update(NAMES)
        voters = [one for one in self._clients if str(one.uuid) not in self._match.get("abandoning", ())]
        yield from self._all_type("gofish abandon", voters, "payout")

    def _refund(self):
        self._checker.refunds.add(self._match["id"])
        yield "payout", partial(self._clients[0].command, f"gofish admin refund {self._match['id']}")
