"""Offers: the stakes screen. An offer leaves its owner's inventory as soon as it is made."""

from collections.abc import Mapping
from functools import partial

from cardroom.api import (
    Argument,
    Button,
    Menu,
    Phrase,
    Player,
    Pos,
    Refusal,
    Side,
    Slot,
    Stack,
    Transaction,
    World,
)
from gofish_plugin.settings import settings
from gofish_plugin.stakes import consent, stalling
from gofish_plugin.state.focus import note_click
from gofish_plugin.state.lifecycle import update_lobby
from gofish_plugin.state.queries import has_match, joined, joined_table, lobby_at, own_table
from gofish_plugin.state.records import OFFERS, PAUSED, Lobby

_OFFER_SLOTS = 8
_ROWS = 5
_TERMS, _READY = 36, 44
_FILLER = Button("gray_stained_glass_pane", " ")


def open_screen(tx: Transaction) -> None:
    table = own_table(tx)
    if not settings(tx).stakes.enabled:
        raise Refusal("stakes.off")
    if has_match(tx, table):
        raise Refusal("stakes.too_late")
    if lobby_at(tx, table).bots:
        raise Refusal("stakes.people_only")
    note_click(tx)
    tx.open_menu(partial(_menu, table))


def _menu(table: Pos, world: World, viewer: Player) -> Menu | None:
    lobby = lobby_at(world, table)
    if joined_table(world, viewer) != table or has_match(world, table) or lobby.bots:
        return None
    cells: dict[int, Slot | Stack | Button] = dict.fromkeys(range(9 * _ROWS), _FILLER)
    for row, player in enumerate(sorted(joined(world, table).values(), key=lambda one: one is not viewer)):
        ready = player.id in lobby.ready
        title = Phrase("stakes.row_yours") if player is viewer else Phrase("stakes.row", player=player.name)
        state = Phrase("lobby.ready" if ready else "lobby.not_ready", player=player.name)
        cells[9 * row] = Button(_pane(ready), title, [state])
        offer = OFFERS.box((table, player.id))
        stacks = dict(enumerate(world.slots(offer)))
        for number in range(_OFFER_SLOTS):
            cell = Slot(offer, number) if player is viewer else stacks.get(number)
            cells[9 * row + 1 + number] = cell or Button("gray_stained_glass_pane", title)
    settle_days = settings(world).stakes.settle_days
    days = int(settle_days) if settle_days % 1 == 0 else f"{settle_days:g}"
    terms = [
        Phrase(f"stakes.terms_{topic}", count=days) for topic in ("win", "draw", "absence", "pause", "limit")
    ]
    cells[_TERMS] = Button("paper", Phrase("stakes.terms"), terms)
    if viewer.id in lobby.ready:
        cells[_READY] = Button(_pane(False), Phrase("stakes.unready"), press=consent.unready)
    else:
        cells[_READY] = Button(_pane(True), Phrase("stakes.ready"), press=consent.ready)
    return Menu(
        Phrase("stakes.title"), _ROWS, cells, partial(_on_offer_changed, table), Phrase("stakes.own_row")
    )


def _pane(green: bool) -> str:
    return "lime_stained_glass_pane" if green else "red_stained_glass_pane"


def _on_offer_changed(table: Pos, tx: Transaction) -> None:
    tx.require("gofish.stakes")
    player, limits = tx.player, settings(tx).stakes
    offer = tx.stacks(OFFERS.box((table, player.id)))
    for stack in offer:
        if stack.item in limits.barred:
            raise Refusal("stakes.barred", items=tx.describe([stack]))
        if tx.get(PAUSED, stack.tag):
            raise Refusal("stakes.mat_in_use")
    if sum(stack.amount for stack in offer) > limits.max_items:
        raise Refusal("stakes.too_many", count=limits.max_items)
    lobby, players = lobby_at(tx, table), joined(tx, table).values()
    update_lobby(tx, table, stalling.note_change(tx, table, lobby._replace(ready=()), player.id))
    told = consent.announce_offer(tx, table)
    tx.tell([one for one in players if one.id in lobby.ready], Phrase("stakes.ready_cleared"), "gold")
    names: list[Argument] = [one.name for one in players if not tx.stacks(OFFERS.box((table, one.id)))]
    if told and offer and names:
        tx.reply(Phrase("stakes.one_sided", players=names), "gold")


def reopen(tx: Transaction, table: Pos, lobby: Lobby, present: Mapping[Side, Player]) -> Lobby:
    """The players have changed: those who left get their offers back, and the rest must agree again."""
    ids = [player.id for player in present.values()]
    if lobby.ready:
        tx.tell(present.values(), Phrase("stakes.players_changed"), "gold")
    slow = tuple(one for _, one in lobby.joined if one not in ids and one not in lobby.ready)
    if slow and lobby.waiting_from is not None:
        # Otherwise they could sit straight down again, and so clear everyone's Ready for ever.
        lobby = stalling.bench(tx, lobby, *slow)
    for mover in sorted(set(ids) ^ {one for _, one in lobby.joined}):
        lobby = stalling.note_change(tx, table, lobby, mover)
    for key in tx.stocked(OFFERS, table):
        if key[1] not in ids:
            if player := tx.online(key[1]):
                items = tx.describe(tx.stacks(OFFERS.box(key)))
                tx.tell([player], Phrase("stakes.offer_back", items=items), "gray")
            tx.hand_over(OFFERS.box(key), key[1])
    known = dict(lobby.joined).values()
    newcomers = [player for player in present.values() if player.id not in known]
    for player in present.values():
        if tx.stacks(OFFERS.box((table, player.id))):
            consent.tell_offer(tx, table, player, newcomers)
    consent.show_pot(tx, present.values())
    return lobby._replace(ready=())
