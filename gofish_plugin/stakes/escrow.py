"""Escrow: at the deal, the offers move into a pot that no player can reach."""

from cardroom.api import Phrase, Pos, Scope, Stock, Transaction
from gofish_plugin.state.match import Match
from gofish_plugin.state.queries import listeners
from gofish_plugin.state.records import OFFERS

# By match and player. A pot changes only together with its match, so the match's lease covers it.
POTS = Stock[tuple[str, str]]("pot", Scope.SHARED, tuple[str, str])


def lock(tx: Transaction, table: Pos, match: Match) -> None:
    for person in match.people:
        tx.move_all(OFFERS.box((table, person.id)), POTS.box((match.id, person.id)))
    if match.pot:
        tx.tell(listeners(tx, table), Phrase("stakes.locked", items=tx.describe(match.pot)), "gold")
