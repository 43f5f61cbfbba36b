"""A player can agree only to what their client is known to have shown them."""

from collections.abc import Iterable

from cardroom.api import Phrase, Player, Pos, Refusal, Transaction
from gofish_plugin.state.limits import OFFER_LINES
from gofish_plugin.state.queries import joined, lobby_at
from gofish_plugin.state.records import LOBBIES, OFFERS, OffersDue

# What a player may have yet to see.
POT, QUESTION, MATCH_NEWS = "pot", "question", "match news"

_LOOK_SECONDS = 2
_RETELL_SECONDS = 2


def show_pot(tx: Transaction, players: Iterable[Player]) -> None:
    """Their Ready will count once they have had time to look at the pot as it is now."""
    for player in players:
        tx.await_sight(player, POT, _LOOK_SECONDS)


def require_pot_seen(tx: Transaction, table: Pos) -> None:
    if lobby_at(tx, table).untold or not tx.has_seen(tx.player, POT):
        raise Refusal("stakes.look_first")


def require_news_seen(tx: Transaction) -> None:
    """Or a command that was meant for a match that has since ended could give up another."""
    if not tx.has_seen(tx.player, MATCH_NEWS):
        raise Refusal("match.look_first")


def tell_offer(tx: Transaction, table: Pos, offerer: Player, players: Iterable[Player]) -> None:
    items = tx.describe(tx.stacks(OFFERS.box((table, offerer.id))))
    tx.tell(players, Phrase("stakes.offered", player=offerer.name, items=items))


def announce_offer(tx: Transaction, table: Pos) -> bool:
    """Tell the table the acting player's offer. False if it must wait, because they keep changing it."""
    lobby, players = lobby_at(tx, table), joined(tx, table).values()
    show_pot(tx, players)
    if tx.player.id in lobby.untold:
        return False
    if tx.affords(OFFER_LINES):
        tell_offer(tx, table, tx.player, players)
        return True
    if not lobby.untold:
        tx.set_timer(OffersDue(table), tx.now + _RETELL_SECONDS)
    tx.put(LOBBIES, table, lobby._replace(untold=(*lobby.untold, tx.player.id)))
    return False


def on_offers_due(tx: Transaction, event: OffersDue) -> None:
    lobby, players = lobby_at(tx, event.table), joined(tx, event.table).values()
    if lobby.untold:
        for offerer in players:
            if offerer.id in lobby.untold:
                tell_offer(tx, event.table, offerer, players)
        show_pot(tx, players)
        tx.put(LOBBIES, event.table, lobby._replace(untold=()))
