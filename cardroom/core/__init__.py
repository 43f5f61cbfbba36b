"""Transactions, state, timers and the commit gate: what every feature stands on."""
