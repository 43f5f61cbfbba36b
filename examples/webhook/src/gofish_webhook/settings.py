"""`plugins/webhook.yml`."""

import re

from cardroom.api import OwnerError, Section

_ADDRESS = re.compile(
    r"(https://[\w.-]+|http://(127\.0\.0\.1|localhost|\[::1\]))(:\d{1,5})?/[!-~]*", re.ASCII
)


class WebhookSettings(Section, frozen=True):
    url: str = ""

    def address(self) -> str:
        """Checked here and not by the field's type, whose refusal would quote the secret."""
        url = self.url.strip()
        if url and not _ADDRESS.fullmatch(url):
            raise OwnerError(
                "`url` in plugins/webhook.yml must be the webhook's whole https:// address. "
                "Plain http:// is only for this machine."
            )
        return url
