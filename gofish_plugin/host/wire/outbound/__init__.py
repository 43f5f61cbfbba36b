"""Messages to play packets. Importing a module registers its encoders."""

from gofish_plugin.host.wire.outbound import blocks, entities, hud, session, windows
from gofish_plugin.host.wire.outbound.dispatch import ENCODERS

__all__ = ["ENCODERS", "blocks", "entities", "hud", "session", "windows"]
