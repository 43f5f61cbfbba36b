"""The receiver's own arrival, place and departure, and the player list."""

from struct import pack

from cardroom.api import GROUND
from cardroom.protocol import messages as m
from cardroom.protocol.wire.nbt import component
from cardroom.protocol.wire.outbound.dispatch import encodes
from cardroom.protocol.wire.primitives import (
    FALSE,
    TRUE,
    array,
    flag,
    identifier,
    position,
    string,
    uuid_bytes,
    varint,
)
from cardroom.protocol.wire.version import Version

_WORLD = identifier("overworld")
_OVERWORLD = varint(0)  # the first dimension type and the first world clock that we list
_SURVIVAL = varint(0)
_WAIT_FOR_CHUNKS = 13
_WORLD_EDGE = 29_999_984
_ADD_PLAYER, _GAME_MODE, _LISTED, _LATENCY, _HAT = 0x01, 0x04, 0x08, 0x10, 0x80
_LONGEST_NAME = 16  # a longer one disconnects the receiver


@encodes
def join(version: Version, message: m.Join) -> list[bytes]:
    packet = version.packet
    return [
        packet["login"] + _login(version, message),
        packet["initialize_border"] + _border(message.radius),
        *set_time(version, m.SetTime(message.time)),
        packet["set_default_spawn_position"] + _WORLD + position(message.spawn) + pack(">ff", 0, 0),
        packet["set_health"] + pack(">fBf", 20, 20, 5),  # health, food, saturation
        packet["game_event"] + pack(">Bf", _WAIT_FOR_CHUNKS, 0),
    ]


def _login(version: Version, message: m.Join) -> bytes:
    fields = (
        pack(">i", message.id),
        FALSE,  # hardcore
        array([_WORLD]),
        varint(message.max_players),
        varint(message.view_distance),
        varint(message.view_distance),  # simulation distance
        FALSE,  # reduced debug screen
        TRUE,  # respawn screen
        FALSE,  # only unlocked recipes craft
        _OVERWORLD,
        _WORLD,
        bytes(8),  # seed
        _SURVIVAL,
        b"\x00" if version.varint_game_modes else b"\xff",  # no previous game mode
        FALSE,  # debug world
        TRUE,  # flat world
        FALSE,  # place of death
        varint(0),  # portal cooldown
        varint(GROUND - 1),  # sea level
        flag(message.online_mode) if version.login_has_online_mode else b"",
        TRUE,  # secure chat: without it the client warns of unverified chat, though we send only system chat
    )
    return b"".join(fields)


def _border(radius: int) -> bytes:
    resize_time = warning_blocks = warning_time = varint(0)
    centre_and_sizes = pack(">4d", 0, 0, 2 * radius, 2 * radius)
    return centre_and_sizes + resize_time + varint(_WORLD_EDGE) + warning_blocks + warning_time


@encodes
def set_time(version: Version, message: m.SetTime) -> list[bytes]:
    start = version.packet["set_time"] + bytes(8)  # the world's age
    if version.world_clocks:
        standing_still = pack(">ff", 0, 0)  # the part of a tick, and the rate
        return [start + array([_OVERWORLD + varint(message.ticks) + standing_still])]
    return [start + pack(">q?", message.ticks, False)]  # whether it runs


@encodes
def kick(version: Version, message: m.Kick) -> list[bytes]:
    return [version.packet["disconnect"] + component(message.reason)]


@encodes
def ping(version: Version, message: m.Ping) -> list[bytes]:
    return [version.packet["ping"] + pack(">i", message.number)]


@encodes
def switch_server(version: Version, message: m.SwitchServer) -> list[bytes]:
    words = (b"Connect", message.server.encode())
    request = b"".join(pack(">H", len(word)) + word for word in words)
    return [version.packet["custom_payload"] + string("bungeecord:main") + request]


@encodes
def transfer(version: Version, message: m.Transfer) -> list[bytes]:
    return [version.packet["transfer"] + string(message.host) + varint(message.port)]


@encodes
def statistics(version: Version, message: m.Statistics) -> list[bytes]:
    return [version.packet["award_stats"] + array([])]


@encodes
def list_player(version: Version, message: m.ListPlayer) -> list[bytes]:
    actions = bytes([_ADD_PLAYER | _GAME_MODE | _LISTED | _LATENCY | _HAT])
    profile = string(message.name[:_LONGEST_NAME]) + array(map(_property, message.properties))
    entry = uuid_bytes(message.uuid) + profile + _SURVIVAL + flag(message.listed) + _status(message)
    return [version.packet["player_info_update"] + actions + array([entry])]


@encodes
def relist_player(version: Version, message: m.RelistPlayer) -> list[bytes]:
    entry = uuid_bytes(message.uuid) + _status(message)
    return [version.packet["player_info_update"] + bytes([_LATENCY | _HAT]) + array([entry])]


def _status(message: m.ListPlayer | m.RelistPlayer) -> bytes:
    return varint(message.latency) + flag(message.hat)


def _property(part: m.Property) -> bytes:
    signature = FALSE if part.signature is None else TRUE + string(part.signature)
    return string(part.name) + string(part.value) + signature


@encodes
def unlist_player(version: Version, message: m.UnlistPlayer) -> list[bytes]:
    return [version.packet["player_info_remove"] + array([uuid_bytes(message.uuid)])]


@encodes
def teleport(version: Version, message: m.Teleport) -> list[bytes]:
    # The padding is no velocity, and no relative flags.
    place = pack(">3d24x2f4x", message.x, message.y, message.z, message.yaw, message.pitch)
    return [version.packet["player_position"] + varint(message.number) + place]


@encodes
def turn(version: Version, message: m.Turn) -> list[bytes]:
    return [version.packet["player_rotation"] + pack(">f?f?", message.yaw, False, message.pitch, False)]
