"""Words on their way to a player. Arguments are never read as formatting."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from string import Formatter
from typing import NamedTuple, TypeAlias

PLURAL_FORMS = ("zero", "one", "two", "few", "many")  # Unicode's names; the bare key serves the rest


class Span(NamedTuple):
    """A run of text in one style."""

    text: str
    colour: str = ""  # one of Minecraft's colour names; empty for the default
    command: str = ""  # run when the span is clicked, such as "/help"
    translate: bool = False  # `text` is a key of the client's own language files


Text = tuple[Span, ...]


class Phrase:
    """A key of the language files with its arguments, not yet in any language. A list reads "a, b, c"."""

    __slots__ = ("arguments", "key")

    def __init__(self, key: str, /, **arguments: "Argument") -> None:
        self.key = key
        self.arguments = arguments


Argument: TypeAlias = str | int | Span | Phrase | list["Argument"]


class Refusal(Exception):
    """Raised by a handler to discard its transaction and tell the player why."""

    def __init__(self, key: str, /, **arguments: Argument) -> None:
        super().__init__(key)
        self.phrase = Phrase(key, **arguments)


class Language:
    """Templates by key. For a `count`, `KEY_one`, `KEY_few` and so on are used where they exist."""

    def __init__(self, code: str, templates: Mapping[str, str]) -> None:
        self.code = code
        self.templates = templates
        self.english = self  # until it is one of several `Languages`
        self._parts: dict[str, list[tuple[str, str | None]]] = {}

    def plain(self, key: str, /, **arguments: Argument) -> str:
        """One text, without its styles."""
        return "".join(span.text for span in self.text(Phrase(key, **arguments)))

    def text(self, words: Argument, colour: str = "") -> Text:
        """The words as styled spans."""
        spans: list[Span] = []
        self._write(words, colour, spans)
        return tuple(spans)

    def _write(self, words: Argument, colour: str, spans: list[Span]) -> None:
        if isinstance(words, Phrase):
            for literal, name in self._template(words):
                self._write(literal, colour, spans)
                if name:
                    self._write(words.arguments[name], colour, spans)
        elif isinstance(words, Span):
            spans.append(words if words.colour else words._replace(colour=colour))
        elif isinstance(words, list):
            for index, item in enumerate(words):
                self._write(", " if index else "", colour, spans)
                self._write(item, colour, spans)
        elif spans and spans[-1][1:] == (colour, "", False):
            spans[-1] = Span(f"{spans[-1].text}{words}", colour)
        elif words != "":
            spans.append(Span(str(words), colour))

    def _template(self, phrase: Phrase) -> list[tuple[str, str | None]]:
        key, count = phrase.key, phrase.arguments.get("count")
        if isinstance(count, int):
            key = self._for_count(key, count)
        if key not in self._parts:
            self._parts[key] = [part[:2] for part in Formatter().parse(self.templates[key])]
        return self._parts[key]

    def _for_count(self, key: str, count: int) -> str:
        if count == 1:
            return f"{key}_one" if f"{key}_one" in self.templates else key
        forms = [form for form in PLURAL_FORMS if f"{key}_{form}" in self.templates]
        # In Russian 21 takes the form of 1, but not a text that says "one" in place of its count.
        if "one" in forms and "{count}" not in self.templates[f"{key}_one"]:
            forms.remove("one")
        return f"{key}_{form}" if forms and (form := _plural_rule(self.code)(count)) in forms else key


@cache
def _plural_rule(code: str) -> Callable[[int], str]:
    from babel import Locale, localedata  # slow to import, and the built-in languages never need it

    language = code.partition("_")[0]
    return Locale(language if localedata.exists(language) else "en").plural_form


class Languages:
    def __init__(
        self, by_code: Mapping[str, Language], default: str = "en", warnings: Sequence[str] = ()
    ) -> None:
        self.warnings = warnings  # about lines of the owner's that are ignored
        self.by_code = by_code
        self.default = by_code[default]
        for language in by_code.values():
            language.english = by_code["en"]

    def pick(self, locale: str) -> Language:
        """The closest to a client's locale: for `de_at` that is `de_at`, then `de`, then the default."""
        code = locale.lower()
        return self.by_code.get(code) or self.by_code.get(code.partition("_")[0], self.default)
