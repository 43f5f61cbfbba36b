"""Bytes to intents and messages to bytes. Only this package knows that versions differ."""
