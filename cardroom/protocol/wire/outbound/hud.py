"""What a player reads and hears: chat and its commands, titles, the boss bar and sounds."""

from struct import pack

from cardroom.protocol import messages as m
from cardroom.protocol.wire.nbt import component
from cardroom.protocol.wire.outbound.dispatch import encodes
from cardroom.protocol.wire.primitives import FALSE, array, identifier, string, varint
from cardroom.protocol.wire.version import Version

_ROOT, _LITERAL, _ARGUMENT, _RUNNABLE, _SUGGESTS = 0, 1, 2, 0x04, 0x10
_STRING_KINDS = {"word": varint(0), "rest": varint(2)}

_BAR = pack(">15xB", 1)  # its UUID
_ADD_BAR, _REMOVE_BAR, _BAR_PROGRESS, _BAR_TEXT, _BAR_STYLE = map(varint, range(5))
_RED, _GREEN = 2, 3

_BY_NAME = varint(0)  # in place of a sound's id
_PLAYERS_VOLUME = varint(7)


@encodes
def chat_line(version: Version, message: m.ChatLine) -> list[bytes]:
    return [version.packet["system_chat"] + component(message.text) + FALSE]  # not in the action bar


@encodes
def command_tree(version: Version, message: m.CommandTree) -> list[bytes]:
    nodes: list[bytes] = []

    def add(children: tuple[m.CommandNode, ...], flags: int, rest: bytes) -> bytes:
        """Lists a node after its children, and returns its index."""
        indexes = array(add(child.children, *_node(version, child)) for child in children)
        nodes.append(bytes([flags]) + indexes + rest)
        return varint(len(nodes) - 1)

    root = add(message.commands, _ROOT, b"")
    return [version.packet["commands"] + array(nodes) + root]


def _node(version: Version, node: m.CommandNode) -> tuple[int, bytes]:
    runnable = _RUNNABLE if node.runnable else 0
    if node.kind == "literal":
        return _LITERAL | runnable, string(node.name)
    parser = version.id("command_argument_type", "string") + _STRING_KINDS[node.kind]
    return _ARGUMENT | _SUGGESTS | runnable, string(node.name) + parser + identifier("ask_server")


@encodes
def suggestions(version: Version, message: m.Suggestions) -> list[bytes]:
    span = varint(message.request) + varint(message.start) + varint(message.length)
    without_tooltips = array(string(match) + FALSE for match in message.matches)
    return [version.packet["command_suggestions"] + span + without_tooltips]


@encodes
def action_bar(version: Version, message: m.ActionBar) -> list[bytes]:
    return [version.packet["set_action_bar_text"] + component(message.text)]


@encodes
def title(version: Version, message: m.Title) -> list[bytes]:
    return [
        version.packet["set_titles_animation"] + pack(">3i", 4, 36, 8),  # ticks to fade in, stay, fade out
        version.packet["set_subtitle_text"] + component(message.subtitle),
        version.packet["set_title_text"] + component(message.title),
    ]


@encodes
def show_bar(version: Version, message: m.ShowBar) -> list[bytes]:
    no_effects = bytes(1)
    bar = component(message.text) + _progress(message.progress) + _style(message.urgent) + no_effects
    return [version.packet["boss_event"] + _BAR + _ADD_BAR + bar]


@encodes
def change_bar(version: Version, message: m.ChangeBar) -> list[bytes]:
    changes = []
    if message.text is not None:
        changes.append(_BAR_TEXT + component(message.text))
    if message.progress is not None:
        changes.append(_BAR_PROGRESS + _progress(message.progress))
    if message.urgent is not None:
        changes.append(_BAR_STYLE + _style(message.urgent))
    return [version.packet["boss_event"] + _BAR + change for change in changes]


def _progress(share: float) -> bytes:
    return pack(">f", min(max(share, 0), 1))


def _style(urgent: bool) -> bytes:
    return pack("Bx", _RED if urgent else _GREEN)  # the padding is no notches


@encodes
def hide_bar(version: Version, message: m.HideBar) -> list[bytes]:
    return [version.packet["boss_event"] + _BAR + _REMOVE_BAR]


@encodes
def sound(version: Version, message: m.Sound) -> list[bytes]:
    event = _BY_NAME + identifier(message.name) + FALSE  # no fixed range
    eighths = (int(coordinate * 8) for coordinate in (message.x, message.y, message.z))
    played = pack(">3i2f8x", *eighths, message.volume, message.pitch)  # the padding is the seed
    return [version.packet["sound"] + event + _PLAYERS_VOLUME + played]
