"""Messages to play packets. Importing a module registers its encoders."""

from cardroom.protocol.wire.outbound import blocks, entities, hud, session, windows
from cardroom.protocol.wire.outbound.dispatch import ENCODERS

__all__ = ["ENCODERS", "blocks", "entities", "hud", "session", "windows"]
