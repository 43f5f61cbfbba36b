"""The first bytes of a connection. With `proxy.protocol`, they name the player's real address."""

from ipaddress import ip_address, ip_network

from cardroom.api import Phrase
from cardroom.net.base_connection import BaseConnection
from cardroom.net.limits import Refused
from cardroom.net.pending_logins import source_of
from cardroom.protocol.wire import haproxy
from cardroom.protocol.wire.primitives import Malformed


class Relayed(BaseConnection):
    opening: bytes | None = b""  # what has arrived of the header; None once that is over

    def skip_header(self, data: bytes) -> bytes:
        """Returns the bytes that follow the header, if there is one."""
        if not self.factory.settings.proxy.protocol:
            self.opening = None
            if haproxy.looks_like_header(data):
                raise _refusal("it sent HAProxy's PROXY header. To accept that, set proxy.protocol: true")
            return data
        if not self.opening and not self._is_trusted():
            raise _refusal("proxy.protocol is on, and this address is not in proxy.trusted")
        data = self.opening = (self.opening or b"") + data
        try:
            header = haproxy.read_header(data)
        except Malformed as error:
            raise _refusal(f"proxy.protocol is on, and {error}") from None
        if header is None:
            return b""
        self.opening = None
        if header.address:
            self.address, self.source = header.address, source_of(header.address)
        return data[header.size :]

    def _is_trusted(self) -> bool:
        peer = ip_address(self.address)
        peer = getattr(peer, "ipv4_mapped", None) or peer
        return any(peer in ip_network(one, strict=False) for one in self.factory.settings.proxy.trusted)


def _refusal(cause: str) -> Refused:
    return Refused(Phrase("join.use_proxy"), cause)
