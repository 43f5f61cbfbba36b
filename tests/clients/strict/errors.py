class Rejected(AssertionError):
    """The server sent something that Mojang's client refuses, or that can only be a mistake."""


class Disconnected(Exception):
    """The connection has ended. `reason` is the server's text, or None if it gave none."""

    def __init__(self, player, phase, reason):
        super().__init__(f"{player} was disconnected in {phase}: {reason or 'no reason was given'}")
        self.phase = phase
        self.reason = reason


def demand(condition, fault):
    if not condition:
        raise Rejected(fault)
