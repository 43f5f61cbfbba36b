"""Play packets to intents."""

from functools import partial

from cardroom.protocol import intents
from cardroom.protocol.wire.inbound import actions, chat, movement, windows
from cardroom.protocol.wire.inbound.common import (
    Decoder,
    KeepAlive,
    chunks_received,
    client_command,
    keep_alive,
    pong,
    preferences,
    table,
    whole,
)
from cardroom.protocol.wire.version import Version


def play_decoders(version: Version) -> list[Decoder[intents.Intent | KeepAlive]]:
    """The decoder for each first byte of a packet."""
    items = {number: name for name, number in version.data.ids["item"].items()}
    confirmation = movement.echoed_teleport if version.teleport_echo else movement.confirmed_teleport
    decoders: dict[str, Decoder[intents.Intent | KeepAlive]] = {
        "client_tick_end": movement.tick_end,
        "move_player_pos": movement.move,
        "move_player_pos_rot": movement.move_and_aim,
        "move_player_rot": movement.aim,
        "accept_teleportation": whole(confirmation),
        "player_input": whole(movement.keys),
        "attack": whole(actions.attack),
        "interact": whole(actions.packed_interact if version.packed_interact else actions.interact_or_attack),
        "player_action": whole(partial(actions.player_action, version)),
        "punch": whole(actions.punch),
        "swing": whole(actions.swing),
        "use_item": whole(actions.use_item),
        "use_item_on": whole(actions.use_block),
        "container_click": whole(partial(windows.window_click, items)),
        "container_close": whole(windows.window_closed),
        "place_recipe": whole(windows.fill_recipe),
        "set_carried_item": whole(windows.select_slot),
        "chat": whole(chat.say),
        "chat_command": whole(chat.command),
        "chat_command_signed": whole(chat.signed_command),
        "command_suggestion": whole(chat.complete),
        "chunk_batch_received": whole(chunks_received),
        "client_command": whole(client_command),
        "client_information": whole(preferences),
        "keep_alive": whole(keep_alive),
        "pong": whole(pong),
    }
    return table(version.data.play, decoders)
