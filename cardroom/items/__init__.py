"""Inventories, windows, crafting and supplies."""
