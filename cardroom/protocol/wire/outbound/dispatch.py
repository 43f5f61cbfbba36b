"""The table from a message's type to its encoder."""

from collections.abc import Callable
from typing import Any, TypeVar

from cardroom.protocol.messages import Message
from cardroom.protocol.wire.version import Version

M = TypeVar("M", bound=Message)
Encoder = Callable[[Version, M], list[bytes]]

ENCODERS: dict[type[Message], Encoder[Any]] = {}


def encodes(encoder: Encoder[M]) -> Encoder[M]:
    """Registers a function for the type of its `message` parameter."""
    ENCODERS[encoder.__annotations__["message"]] = encoder
    return encoder
