"""Payout: the only code that empties a pot. `matches.endings.finish` calls it once for each match."""

from cardroom.api import Phrase, Player, Transaction
from gofish_plugin.stakes.escrow import POTS
from gofish_plugin.state.outcome import Outcome


def pay(tx: Transaction, outcome: Outcome, audience: list[Player]) -> None:
    """Give every stake to the winner, or back to its owner if there is none."""
    match, winner = outcome.match, outcome.winner
    if match.pot:
        key, name = "stakes.won" if winner else "stakes.returned", winner.name if winner else ""
        tx.tell(audience, Phrase(key, player=name, items=tx.describe(match.pot), match=match.id), "gold")
    for staker, recipient in outcome.payouts():
        pot = POTS.box((match.id, staker.id))
        items = ", ".join(f"{stack.amount} {stack.item}" for stack in tx.stacks(pot))
        tx.log(
            f"Match {match.id} ({outcome.ending}): {staker.name}'s stake of {items} goes to {recipient.name}"
        )
        tx.hand_over(pot, recipient.id)
