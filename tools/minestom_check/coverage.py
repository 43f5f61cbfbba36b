"""What the server can send and a tour did not meet. The lists are the server's own, so they grow with it."""

from cardroom.protocol.wire.login import TO_CLIENT
from cardroom.protocol.wire.outbound import ENCODERS
from cardroom.protocol.wire.version import version_of

from .readings import READINGS
from .tour import PROTOCOL


def sendable():
    """Each packet's name, by phase and id."""
    data = version_of(PROTOCOL).data
    ids = {phase: {name: number for number, name in enumerate(names)} for phase, names in TO_CLIENT.items()}
    ids |= {"configuration": data.configuration.clientbound, "play": data.play.clientbound}
    return {(phase, number): name for phase in ids for name, number in ids[phase].items()}


def gaps(recording):
    """One line for each. A message counts as well as a packet, since several share one packet's id."""
    packets = [packet for connection in recording.connections for packet in connection]
    kinds, received = {(each.phase, each.id) for each in packets}, {each.data for each in packets}
    for (phase, number), name in sendable().items():
        if (phase, number) not in kinds:
            yield f"The tour never met the {phase} packet {name}. Add a step to tour.py."
    for message in sorted(kind.__name__ for kind in ENCODERS):
        if not any(received.issuperset(encoding) for encoding in recording.encodings.get(message, ())):
            yield f"The tour never met the message {message}. Add a step to tour.py."
    for name in sorted({each.name for each in packets} - READINGS.keys()):
        yield f"readings.py does not say what Minestom should make of {name}."
