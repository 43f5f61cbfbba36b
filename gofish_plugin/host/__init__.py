"""A Minecraft server just large enough for a card room. It knows nothing about Go Fish."""
