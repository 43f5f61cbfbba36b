"""Posts to one webhook, within the limits of https://discord.com/developers/docs/topics/rate-limits.

It blocks, so it is only for an observer. No log line has the address, or an error's text, which may quote it.
"""

import json
import logging
import ssl
from contextlib import suppress
from http.client import HTTPException
from time import monotonic, sleep
from urllib.error import URLError
from urllib.parse import parse_qsl, urlencode, urlsplit
from urllib.request import HTTPHandler, HTTPSHandler, OpenerDirector, Request

import certifi

log = logging.getLogger(__name__)

MOST_CHARACTERS = 2000
TRIES = 5
TIMEOUT_SECONDS = 10
_LONGEST_WAIT = 86_400  # seconds; an answer that asks for more is taken for nonsense
_MOST_ANSWER_BYTES = 65_536


class Channel:
    def __init__(self, address: str, version: str) -> None:
        parts = urlsplit(address)
        # Without `wait`, Discord reports no error for a message that it could not save.
        query = dict(parse_qsl(parts.query)) | {"wait": "true"}
        self._address = parts._replace(query=urlencode(query)).geturl()
        self._headers = {
            "Content-Type": "application/json",
            "User-Agent": f"DiscordBot (pkg:generic/gofish-webhook, {version})",
        }
        # With only these handlers it follows no redirect, and returns an answer of any status.
        self._opener = OpenerDirector()
        self._opener.add_handler(HTTPHandler())
        self._opener.add_handler(HTTPSHandler(context=ssl.create_default_context(cafile=certifi.where())))
        self._not_before = monotonic()
        self._refused = False

    def post(self, text: str) -> None:
        if self._refused:
            return
        body = json.dumps({"content": _shortened(text), "allowed_mentions": {"parse": []}}).encode()
        if problem := self._deliver(body):
            log.warning("A result was not posted to the webhook: %s.", problem)

    def _deliver(self, body: bytes) -> str:
        """Returns what went wrong, if anything."""
        for attempt in range(TRIES):
            if (wait := self._not_before - monotonic()) > 0:
                sleep(wait)
            try:
                status = self._send(body)
            except URLError as error:  # nothing has arrived, so it is safe to try again
                problem = f"it cannot be reached ({type(error.reason).__name__})"
            except (OSError, HTTPException, ValueError) as error:
                return f"it gave no proper answer ({type(error).__name__})"
            else:
                problem = f"it answered {status}"
                if status in (401, 403, 404):
                    self._refused = True
                    return f"{problem}, and gets no more. Correct `url` in plugins/webhook.yml, and restart"
                if status != 429 and status < 500:
                    return "" if 200 <= status < 300 else problem
            self._hold(2**attempt)
        return f"{problem} on the last of {TRIES} tries"

    def _send(self, body: bytes) -> int:
        """One request. Returns its status, and notes how long the answer says to wait."""
        request = Request(self._address, body, self._headers)
        with self._opener.open(request, timeout=TIMEOUT_SECONDS) as answer:
            if answer.headers["X-RateLimit-Remaining"] == "0":
                self._hold(answer.headers["X-RateLimit-Reset-After"])
            if answer.status == 429:
                self._hold(_retry_after(answer.read(_MOST_ANSWER_BYTES)) or answer.headers["Retry-After"])
            return int(answer.status)

    def _hold(self, seconds: object) -> None:
        """Send nothing for so long. A value that is no sensible number is ignored."""
        with suppress(ValueError):
            if 0 < (wait := float(str(seconds))) <= _LONGEST_WAIT:
                self._not_before = max(self._not_before, monotonic() + wait)


def _retry_after(body: bytes) -> object:
    """None if the body is not Discord's JSON: a proxy in front of it may answer with a web page."""
    try:
        return json.loads(body)["retry_after"]
    except (ValueError, KeyError, TypeError):
        return None


def _shortened(text: str) -> str:
    """Counts in UTF-16, where an emoji is two, so that it fits however characters are counted."""
    return text.encode("utf-16-le")[: 2 * MOST_CHARACTERS].decode("utf-16-le", "ignore")
