"""`gofish` with a keep-alive every second, which notes what each type of message was encoded as.

The first argument is the file of notes. Each line has a message's type, then its packets in hex.
"""

import sys
from pathlib import Path

from cardroom.net import limits
from cardroom.protocol.wire.outbound import ENCODERS
from gofish_plugin.cli import app


def noting(encoder, notes):
    def encode(version, message):
        packets = encoder(version, message)
        print(type(message).__name__, *(packet.hex() for packet in packets), file=notes)
        return packets

    return encode


if __name__ == "__main__":
    limits.KEEP_ALIVE_SECONDS = 1
    with Path(sys.argv.pop(1)).open("a", buffering=1) as notes:
        ENCODERS.update({kind: noting(encoder, notes) for kind, encoder in ENCODERS.items()})
        app()
