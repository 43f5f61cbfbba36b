"""The command tree and suggestions."""

from typing import NamedTuple

from .codec import java_length, string, varint
from .errors import demand
from .text import read_text

_ROOT, _LITERAL, _ARGUMENT = range(3)
_STRING_PARSER = 5
_REST_OF_LINE = 2
_UNQUOTED = frozenset("0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_-.+")


class Node(NamedTuple):
    kind: int
    name: str
    runnable: bool
    greedy: bool
    children: list


class Commands:
    def __init__(self, session):
        self.answers = {}  # request: suggestions
        self._connection = session.connection
        self._requests = []
        self._nodes = []
        self._root = None

    def accepts(self, line):
        """Whether the client parses a line as a whole command. If not, it shows the line in red."""
        node = self._root
        for word in line.removeprefix("/").split(" "):
            children = [self._nodes[index] for index in node.children]
            fitting = [child for child in children if child.kind == _LITERAL and child.name == word] or [
                child
                for child in children
                if child.kind == _ARGUMENT and (child.greedy or _UNQUOTED.issuperset(word))
            ]
            if not fitting:
                return False
            node = fitting[0]
            if node.greedy:
                break
        return node.runnable

    def request(self, line):
        self._requests.append(line)
        self._connection.send("command_suggestion", varint(len(self._requests) - 1), string(line))
        return len(self._requests) - 1

    def on_command_suggestions(self, reader):
        request = reader.up_to(len(self._requests) - 1, "suggestion request")
        typed = java_length(self._requests[request])
        reader.up_to(typed - reader.up_to(typed, "suggestion start"), "suggestion length")
        matches = reader.list(lambda: (reader.string(), reader.optional(lambda: read_text(reader))))
        self.answers[request] = [match for match, _tooltip in matches]

    def on_commands(self, reader):
        self._nodes = reader.list(lambda: _read_node(reader))
        root = reader.up_to(len(self._nodes) - 1, "root command node")
        self._root = self._nodes[root]
        demand(self._root.kind == _ROOT, "the command tree does not start at a root")
        demand(len(self._descend(root, ())) == len(self._nodes), "a command node cannot be reached")

    def _descend(self, index, above):
        demand(0 <= index < len(self._nodes), f"command node {index} does not exist")
        demand(index not in above, "the command tree has a loop")
        node = self._nodes[index]
        demand((node.kind == _ROOT) == (not above), "a root command node is a child")
        demand(node.children or node.runnable or not above, f"command node {node.name} leads nowhere")
        demand(not (node.greedy and node.children), f"nothing can follow {node.name}, the rest of the line")
        reached = {index}.union(*(self._descend(child, (*above, index)) for child in node.children))
        names = {self._nodes[child].name for child in node.children}
        demand(len(names) == len(node.children), f"two command nodes under {node.name!r} share a name")
        return reached


def _read_node(reader):
    flags = reader.byte()
    demand(not flags & ~0x17, f"unexpected command flags {flags:#x}")
    kind = reader.within(flags & 3, _ROOT, _ARGUMENT, "command node kind")
    children = reader.list(reader.varint)
    name = reader.string() if kind != _ROOT else ""
    demand(kind != _LITERAL or name.split() == [name], f"the command word {name!r} cannot be typed")
    greedy = False
    if kind == _ARGUMENT:
        reader.named({_STRING_PARSER: "string"}, "parser")
        greedy = reader.up_to(_REST_OF_LINE, "string kind") == _REST_OF_LINE
    if flags & 0x10:
        demand(kind == _ARGUMENT and reader.identifier() == "ask_server", "unknown source of suggestions")
    return Node(kind, name, bool(flags & 0x04), greedy, children)
