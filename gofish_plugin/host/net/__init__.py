"""Sockets, login and limits."""
