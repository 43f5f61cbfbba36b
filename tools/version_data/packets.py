"""Packet ids. A packet's id is its place in a list, so a later version is a few edits to the lists."""

from typing import Any

Lists = dict[tuple[str, str], list[str]]

# The packets that we use, by Mojang's name. After a "=" comes minecraft-data's name, where that differs.
_USED = {
    ("configuration", "clientbound"): """
        custom_payload disconnect finish_configuration keep_alive registry_data select_known_packs
        update_enabled_features=feature_flags update_tags=tags
    """,
    ("configuration", "serverbound"): """
        client_information=settings finish_configuration keep_alive select_known_packs
    """,
    ("play", "clientbound"): """
        add_entity=spawn_entity animate=animation award_stats=statistics
        block_changed_ack=acknowledge_player_digging block_entity_data=tile_entity_data
        block_update=block_change boss_event=boss_bar chunk_batch_finished chunk_batch_start
        command_suggestions=tab_complete commands=declare_commands container_close=close_window
        container_set_content=window_items container_set_slot=set_slot custom_payload
        disconnect=kick_disconnect entity_position_sync=sync_entity_position forget_level_chunk=unload_chunk
        game_event=game_state_change initialize_border=initialize_world_border keep_alive
        level_chunk_with_light=map_chunk login map_item_data=map move_entity_pos=rel_entity_move
        move_entity_pos_rot=entity_move_look move_entity_rot=entity_look open_screen=open_window ping
        place_ghost_recipe=craft_recipe_response player_info_remove=player_remove
        player_info_update=player_info player_position=position player_rotation recipe_book_add
        remove_entities=entity_destroy rotate_head=entity_head_rotation set_action_bar_text=action_bar
        set_chunk_cache_center=update_view_position set_cursor_item set_default_spawn_position=spawn_position
        set_entity_data=entity_metadata set_equipment=entity_equipment set_health=update_health set_passengers
        set_subtitle_text=set_title_subtitle set_time=update_time set_title_text
        set_titles_animation=set_title_time sound=sound_effect swing_animation system_chat
        take_item_entity=collect transfer update_attributes=entity_update_attributes
    """,
    ("play", "serverbound"): """
        accept_teleportation=teleport_confirm attack chat=chat_message chat_command chat_command_signed
        chunk_batch_received
        client_command client_information=settings client_tick_end=tick_end command_suggestion=tab_complete
        container_click=window_click container_close=close_window interact=use_entity keep_alive
        move_player_pos=position move_player_pos_rot=position_look move_player_rot=look
        place_recipe=craft_recipe_request player_action=block_dig player_input pong punch
        set_carried_item=held_item_slot swing=arm_animation use_item use_item_on=block_place
    """,
}


def lists_of(schema: dict[str, Any]) -> Lists:
    """Every packet of one of minecraft-data's schemas, in order."""
    lists = {}
    for phase, direction in _USED:
        side = "toClient" if direction == "clientbound" else "toServer"
        names = schema[phase][side]["types"]["packet"][1][0]["type"][1]["mappings"]
        lists[phase, direction] = [names[f"0x{number:02x}"] for number in range(len(names))]
    return lists


def edited(
    lists: Lists, added: list[tuple[str, str, str, str]], removed: list[tuple[str, str, str]]
) -> Lists:
    """Each addition is (phase, direction, name, the packet that it follows)."""
    lists = {key: list(names) for key, names in lists.items()}
    for phase, direction, name, after in added:
        names = lists[phase, direction]
        names.insert(names.index(after) + 1, name)
    for phase, direction, name in removed:
        lists[phase, direction].remove(name)
    return lists


def used(lists: Lists, phase: str) -> dict[str, Any]:
    tables: dict[str, Any] = {}
    for direction in ("clientbound", "serverbound"):
        ours = {word.split("=")[-1]: word.split("=")[0] for word in _USED[phase, direction].split()}
        names = lists[phase, direction]
        tables[direction] = {ours[name]: number for number, name in enumerate(names) if name in ours}
    return tables | {"serverbound_count": len(lists[phase, "serverbound"])}
