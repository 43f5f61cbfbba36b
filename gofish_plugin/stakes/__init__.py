"""Playing for items: offers, consent, escrow and payout."""
