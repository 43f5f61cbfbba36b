"""Asks Mojang's session server whether a player is who they say they are."""

import logging
import os
import ssl
from functools import cache, lru_cache
from http import HTTPStatus
from typing import Any

import certifi
from treq import collect
from treq.client import HTTPClient
from twisted.internet.defer import Deferred
from twisted.internet.ssl import Certificate, trustRootFromCertificates
from twisted.web.client import Agent, BrowserLikePolicyForHTTPS

from cardroom import VERSION
from cardroom.api import Phrase
from cardroom.core.budgets import Allowance
from cardroom.net import limits
from cardroom.net.limits import Refused
from cardroom.protocol.ports import Identity
from cardroom.protocol.wire.login import read_profile
from cardroom.protocol.wire.primitives import Malformed

_ADDRESSES_REMEMBERED = 10_000
_HEADERS: dict[bytes | str, bytes | str] = {"User-Agent": f"cardroom/{VERSION}"}
_REFUSALS: dict[int, str] = {
    HTTPStatus.NO_CONTENT: "join.unverified",
    HTTPStatus.FORBIDDEN: "join.forbidden",
    HTTPStatus.TOO_MANY_REQUESTS: "join.busy",
}


class Accounts:
    def __init__(self, reactor: Any, session_server: str) -> None:
        self._reactor = reactor
        self._url = f"{session_server.rstrip('/')}/session/minecraft/hasJoined"
        self._http = HTTPClient(Agent(reactor, _tls_policy()))  # type: ignore[no-untyped-call, arg-type]
        # Each address has its own allowance, so that one cannot use up what Mojang allows this server.
        rate = limits.UNVERIFIED_PER_MINUTE
        self._allowance_of = lru_cache(_ADDRESSES_REMEMBERED)(lambda source: Allowance(rate, rate))

    async def verify(self, name: str, digest: str, source: str) -> Identity:
        """The verified profile, or `Refused`. The player's address is not sent."""
        allowance, minute = self._allowance_of(source), self._reactor.seconds() // 60
        if not allowance.spend(minute):  # timed in whole minutes, so it refills as each one begins
            raise Refused(Phrase("join.busy"), "too many account checks from this address have failed")
        try:
            asking = Deferred.fromCoroutine(self._ask(name, digest))
            identity = await asking.addTimeout(limits.ACCOUNT_SECONDS, self._reactor, _too_slow)
        except Refused:
            raise
        except Exception as error:  # Twisted's network errors have no common base
            raise Refused(Phrase("join.service_down"), f"the account check failed: {error!r}") from None
        if minute == self._reactor.seconds() // 60:
            allowance.spend(minute, -1)  # a check that succeeds is refunded
        return identity

    async def _ask(self, name: str, digest: str) -> Identity:
        query = {"username": name, "serverId": digest}
        response = await self._http.get(
            self._url, params=query, headers=_HEADERS, allow_redirects=False, unbuffered=True
        )
        body = bytearray()

        def keep(data: bytes) -> None:
            body.extend(data)
            if len(body) > limits.ACCOUNT_BYTES:
                raise Malformed(f"the answer is over {limits.ACCOUNT_BYTES} bytes")

        await collect(response, keep)
        if response.code != HTTPStatus.OK:
            level = logging.INFO if response.code == HTTPStatus.NO_CONTENT else logging.WARNING
            phrase = Phrase(_REFUSALS.get(response.code, "join.service_down"))
            raise Refused(phrase, f"the account service answered {response.code}", level)
        return read_profile(bytes(body))


def _tls_policy() -> Any:
    # On Windows, macOS and slim containers, OpenSSL finds no certificate authorities by itself.
    file = os.environ.get("SSL_CERT_FILE") or certifi.where()
    try:
        trusted = ssl.create_default_context(cafile=file).get_ca_certs(binary_form=True)
    except OSError as error:
        cause = f"cannot read the authorities in {file}: {error}"
        raise Refused(Phrase("join.service_down"), cause) from None
    roots = trustRootFromCertificates(map(Certificate.load, trusted))  # type: ignore[no-untyped-call]
    policy: Any = BrowserLikePolicyForHTTPS(roots)  # type: ignore[no-untyped-call]
    policy.creatorForNetloc = cache(policy.creatorForNetloc)  # saves reloading them at each login
    return policy


def _too_slow(_: object, seconds: float) -> Identity:
    raise Refused(Phrase("join.service_down"), f"the account service did not answer in {seconds} s")
