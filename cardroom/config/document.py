"""Reads a YAML file into a tree that remembers its lines.

Every scalar stays text, as it was typed. Only the setting that it lands in decides whether `no`, `010`
or `12:30` is anything else.
"""

import re
from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from pathlib import Path
from typing import NamedTuple

import yaml

from cardroom.api import OwnerError

MAX_BYTES = 256 * 1024
MAX_DEPTH = 16

_NULLS = ("", "~", "null", "Null", "NULL")
_LINE_BREAK = re.compile("\r\n|[\r\n\x85\u2028\u2029]")  # as libyaml counts them
# Text copied from the web may be indented with no-break spaces, which would put a key in the wrong section.
_NO_BREAK_SPACE = re.compile(r" *(?:-|[^\s:#]+:)?\xa0\s*\S")
_QUOTE_IT = "put the whole value in quotes"


class Node(NamedTuple):
    """Text, a list, a mapping as (key, node) pairs, or None if empty. Under a key, `line` is the key's."""

    value: "str | list[Node] | tuple[tuple[str, Node], ...] | None"
    path: Path
    line: int
    cut_at_hash: bool = False  # unquoted and followed by the likes of `#1`, which YAML drops as a comment

    def error(self, problem: str) -> OwnerError:
        return error_at(self.path, self.line, problem)


def error_at(path: Path, line: int, problem: str) -> OwnerError:
    return OwnerError(f"{path}, line {line}: {problem}")


def shown(text: str, *, quoted: bool = True) -> str:
    """`text` quoted for a message: one short line, and nothing that could hold a password."""
    if "://" in text or "@" in text or re.search(r"(?i)(password|secret|token)\s*[=:]", text):
        return "(hidden)"
    literal = repr(text if len(text) <= 60 else f"{text[:57]}...")
    return literal if quoted else literal[1:-1]


def suggest(word: str, choices: Iterable[str]) -> str:
    """The sentence that follows "unknown ...", with its leading space; empty if nothing would help."""
    known = sorted(choices)
    word = word[:100].lower()
    endings = [choice for choice in known if word.endswith(f"_{choice}")]  # Paper's server-port
    if close := get_close_matches(word, known, n=1, cutoff=0.8) or endings or get_close_matches(word, known):
        return f" Did you mean {close[0]!r}?"
    return f" Choose from: {', '.join(known)}." if 0 < len(known) <= 16 else ""


def read_bytes(path: Path, limit: int) -> bytes:
    try:
        with path.open("rb") as file:
            content = file.read(limit + 1)
    except OSError as error:
        raise OwnerError(f"{path}: cannot read it: {error.strerror}.") from None
    if len(content) > limit:
        raise OwnerError(f"{path}: larger than the limit of {limit // 1024} KiB.")
    return content


def read_text(path: Path) -> str:
    try:
        return read_bytes(path, MAX_BYTES).decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise error_at(path, line, "this is not UTF-8 text. Save the file with the UTF-8 encoding.") from None


def yaml_files(folder: Path) -> list[Path]:
    """The YAML files of a folder that need not exist, without editors' hidden files and backups."""
    try:
        paths = sorted(path for path in folder.iterdir() if not path.name.startswith("."))
    except FileNotFoundError:
        return []
    except OSError as error:
        raise OwnerError(f"{folder}: cannot read the folder: {error.strerror}.") from None
    for path in paths:
        if path.name.lower().endswith((".yml.txt", ".yaml.txt")) and path.with_suffix("") not in paths:
            raise OwnerError(f"{path}: the editor added .txt to its name. Rename it to {path.stem}.")
    return [path for path in paths if path.suffix.lower() in (".yml", ".yaml")]


def read_document(path: Path) -> Node:
    return parse_document(read_text(path), path)


def parse_document(text: str, path: Path) -> Node:
    return _Parser(text, path).document()


class _Parser:
    """Builds the tree from PyYAML's events, since its own composer has no limit on nesting."""

    def __init__(self, text: str, path: Path) -> None:
        self.text = text
        self.path = path
        self.lines = [*_LINE_BREAK.split(text), ""]
        self.events: Iterator[yaml.Event] = yaml.parse(text, yaml.CBaseLoader)

    def document(self) -> Node:
        for number, line in enumerate(self.lines, 1):
            if _NO_BREAK_SPACE.match(line):
                raise error_at(self.path, number, "this line has a no-break space. Type its spaces again.")
        root = Node(None, self.path, 1)
        try:
            for event in self.events:
                if isinstance(event, yaml.NodeEvent):
                    node = self._node(event, 0)
                    if root.value is None:
                        root = node
                    elif node.value is not None:
                        raise node.error("a second document starts here. Remove the `---` line above it.")
        except yaml.MarkedYAMLError as error:
            raise self._syntax_error(error) from None
        except yaml.reader.ReaderError as error:
            line = self.text.encode().count(b"\n", 0, error.position) + 1
            raise error_at(self.path, line, "remove the invisible control character.") from None
        return root

    def _node(self, event: yaml.Event, depth: int) -> Node:
        assert isinstance(event, yaml.NodeEvent) and event.start_mark and event.end_mark
        line = event.start_mark.line + 1
        if event.anchor or getattr(event, "tag", None):
            problem = f"anchors, aliases and tags are not supported. If &, * or ! starts a text, {_QUOTE_IT}."
            raise error_at(self.path, line, problem)
        if isinstance(event, yaml.ScalarEvent):
            if event.style:
                return Node(event.value, self.path, line)
            rest = self.lines[event.end_mark.line][event.end_mark.column :].lstrip()
            cut = rest.startswith("#") and bool(rest[1:2].strip())
            return Node(None if event.value in _NULLS else event.value, self.path, line, cut)
        if depth >= MAX_DEPTH:
            raise error_at(self.path, line, f"nested more than {MAX_DEPTH} levels deep.")
        children = []
        while not isinstance(child := next(self.events), yaml.CollectionEndEvent):
            children.append(self._node(child, depth + 1))
        if isinstance(event, yaml.SequenceStartEvent):
            return Node(children, self.path, line)
        return Node(tuple(map(_entry, children[::2], children[1::2])), self.path, line)

    def _syntax_error(self, error: yaml.MarkedYAMLError) -> OwnerError:
        """PyYAML's error with advice on the fix. It never quotes the line, which may hold a password."""
        problem, context = error.problem or "", error.context or ""
        unfinished = "quoted scalar" in context or "simple key" in context or "flow" in context
        mark = error.context_mark if unfinished else error.problem_mark
        number = mark.line if mark else 0
        line = self.lines[number]
        if re.match(r" *\t", line):
            fix = "Indent with spaces, not tabs."
        elif line.startswith("```"):
            fix = "Remove the lines of backticks around it."
        elif "escape" in problem or "hexdecimal" in problem:
            fix = "Inside double quotes, write a backslash twice, or use single quotes."
        elif "quoted scalar" in context:
            fix = "Close the quote that opens on this line."
        elif "simple key" in context:
            fix = "Write `key: value`, with a colon and a space."
        elif "flow" in context:
            fix = f"Close the bracket, or {_QUOTE_IT}."
        elif re.search(r":\s+([{\[\"'%@`|>*&!-]|.*:(\s|$))", line):
            fix = f'Check the indentation and {_QUOTE_IT}; inside double quotes, a quote is written \\".'
        else:
            fix = "Check the indentation, and that this line and the one above read `key: value`."
        return error_at(self.path, number + 1, f"this is not valid YAML ({problem}). {fix}")


def _entry(key: Node, value: Node) -> tuple[str, Node]:
    if not isinstance(key.value, str):
        raise key.error(f"expected a name before the colon. If this is a text, {_QUOTE_IT}.")
    return key.value, value._replace(line=key.line)
