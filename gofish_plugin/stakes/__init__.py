"""Playing for items. Read in this order: `offers`, `consent`, `escrow`, `payout`."""

from cardroom.api import Server
from gofish_plugin.stakes import audit, consent, escrow, offers
from gofish_plugin.state.records import OFFERS


def register(server: Server) -> None:
    server.keep(OFFERS, escrow.POTS)
    server.audit_with(audit.check)
    server.on(consent.OffersDue, consent.on_offers_due)
    server.command("gofish stakes", offers.open_screen)
    server.command("gofish ready", consent.ready)
    server.command("gofish unready", consent.unready)
