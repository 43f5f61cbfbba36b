"""Writes straight to a connection's socket, and keeps a backlog only while the client is behind."""

from typing import Any

_WRITE_BYTES = 64 * 1024


class SendBuffer:
    """Bypasses `transport.write`, which costs two more system calls and a turn of the reactor.

    The transport gets only the backlog, which it pulls from here as from any Twisted producer.
    """

    def __init__(self, transport: Any) -> None:
        self._transport = transport
        self._send = transport.getHandle().send
        self._behind = False
        self.backlog = bytearray()

    def write(self, data: bytes) -> None:
        if self._behind:
            self.backlog += data
            return
        try:
            sent = self._send(data)
        except OSError:  # the socket is full, or broken, which the transport then finds and reports
            sent = 0
        if sent < len(data):
            self._behind = True
            self.backlog += data[sent:]
            self._transport.registerProducer(self, streaming=False)

    def finish(self) -> None:
        """Send what is left, then the end of the stream.

        Reading goes on: closing a socket that has unread input resets it, and the client may lose its kick.
        """
        self._transport.unregisterProducer()
        self._transport.write(bytes(self.backlog))
        self.backlog.clear()
        self._transport.loseWriteConnection()

    def resumeProducing(self) -> None:
        """Twisted calls this when the transport has sent all that it was given."""
        if self.backlog:
            self._transport.write(bytes(self.backlog[:_WRITE_BYTES]))
            del self.backlog[:_WRITE_BYTES]
        else:
            self._behind = False
            self._transport.unregisterProducer()

    def stopProducing(self) -> None:
        self.backlog.clear()
