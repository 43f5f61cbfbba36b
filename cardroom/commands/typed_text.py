"""What may be typed, in chat or as a command."""

import re

from cardroom.api import Refusal

# The section sign starts formatting on a client; the rest would break, reorder or corrupt a line.
_NOT_TEXT = re.compile("[\x00-\x1f\x7f-\x9f\xa7\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_LONGEST_LINE = 256


def check_typed(line: str) -> None:
    if len(line) > _LONGEST_LINE:
        raise Refusal("chat.too_long", count=_LONGEST_LINE)
    if _NOT_TEXT.search(line):
        raise Refusal("chat.not_text")
