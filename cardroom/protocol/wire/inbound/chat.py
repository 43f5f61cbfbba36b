"""Chat and commands. Signatures are skipped: every line goes out again as the server's own."""

import re

from cardroom.protocol.intents import Complete, RunCommand, Say
from cardroom.protocol.wire.primitives import Malformed, Reader

_TIME_AND_SALT = 16
_SIGNATURE = 256
_MOST_SIGNED_ARGUMENTS = 8
_UNTYPABLE = re.compile("[\x00-\x1f\x7f§]")  # vanilla disconnects for these too


def _typed(reader: Reader, limit: int) -> str:
    line = reader.string(limit)
    if _UNTYPABLE.search(line):
        raise Malformed("chat holds a character that cannot be typed")
    return line


def _skip_seen_messages(reader: Reader) -> None:
    reader.varint()
    reader.take(4)  # twenty bits and a checksum


def say(reader: Reader) -> Say:
    text = _typed(reader, 256)
    reader.take(_TIME_AND_SALT)
    if reader.flag():
        reader.take(_SIGNATURE)
    _skip_seen_messages(reader)
    return Say(text)


def command(reader: Reader) -> RunCommand:
    return RunCommand(_typed(reader, 32767))


def signed_command(reader: Reader) -> RunCommand:
    intent = command(reader)
    reader.take(_TIME_AND_SALT)
    for _ in range(reader.length(_MOST_SIGNED_ARGUMENTS)):
        reader.string(16)
        reader.take(_SIGNATURE)
    _skip_seen_messages(reader)
    return intent


def complete(reader: Reader) -> Complete:
    return Complete(reader.varint(), reader.string(32500))
