"""The console as someone who types commands and is answered."""

from collections.abc import Callable
from functools import partial

from cardroom.api import Argument, Span
from cardroom.core.engine import Engine


class Console:
    name = "Server"

    def __init__(self, engine: Engine, write: Callable[[str], None]) -> None:
        self._engine = engine
        self._write = write

    def tell(self, words: Argument, colour: str = "") -> None:
        line = "".join(map(self._plain, self._engine.languages.default.text(words)))
        self._engine.outbox.call(partial(self._write, line))

    @staticmethod
    def _plain(span: Span) -> str:
        return span.text.rpartition(".")[2] if span.translate else span.text
