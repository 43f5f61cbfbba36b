"""Placing and breaking tables and chairs, and guarding the ground around a table."""

from cardroom.api import (
    WOODS,
    BlockUsed,
    Breaking,
    Building,
    CustomItem,
    Importing,
    OwnerError,
    Phrase,
    Player,
    Pos,
    Refusal,
    Server,
    Side,
    Span,
    Stack,
    Transaction,
    World,
)
from gofish_plugin.settings import settings
from gofish_plugin.state.furniture import (
    CHAIR_SUFFIX,
    GROUNDS,
    TABLE_SUFFIX,
    Chair,
    Table,
    board_place,
    chair_places,
    distance,
    footprint,
    in_grounds,
    table_ahead,
)
from gofish_plugin.state.lifecycle import seats_changed, update
from gofish_plugin.state.queries import (
    has_board,
    owner_name,
    running_match,
    table_at,
    tables_beside,
    tables_near,
)
from gofish_plugin.state.records import CHAIRS, MATCHES, TABLES
from gofish_plugin.tables.mats import remove_mat

_FARTHEST_WALL = 28  # that can shut a table in

_FURNITURE = {wood + suffix for wood in WOODS for suffix in (TABLE_SUFFIX, CHAIR_SUFFIX)}


def add_items(server: Server) -> None:
    for wood in WOODS:
        name = Phrase(f"wood.{wood}")
        table = CustomItem(Phrase("item.table", wood=name), f"{wood}_slab")
        chair = CustomItem(Phrase("item.chair", wood=name), f"{wood}_stairs")
        server.add_item(wood + TABLE_SUFFIX, table, lambda *_: [Phrase("item.table_lore")])
        server.add_item(wood + CHAIR_SUFFIX, chair, lambda *_: [Phrase("item.chair_lore")])


def on_block_used(tx: Transaction, event: BlockUsed) -> bool:
    held = tx.held(event.player)
    if held is None or held.item not in _FURNITURE:
        return False
    tx.require("gofish.build")
    facing = Side.of_yaw(event.player.yaw)
    if held.item.endswith(TABLE_SUFFIX):
        _place_table(tx, event.beside.towards(facing), held.item.removesuffix(TABLE_SUFFIX))
    else:
        _place_chair(tx, event.beside, held.item.removesuffix(CHAIR_SUFFIX), facing)
    tx.use_up_held("place")
    tx.sound(tx.near(event.beside, 8), "block.wood.place", event.beside)
    return True


def on_building(tx: Transaction, event: Building) -> None:
    held = tx.held(event.player)
    brings_chair = held is not None and held.item in _FURNITURE and held.item.endswith(CHAIR_SUFFIX)
    for middle in _tables_around(tx, event.pos):
        # Anyone may bring a chair to a free side, at any time.
        if not (brings_chair and event.pos in chair_places(middle)):
            _check_may_change(tx, event.player, middle)
    if table_at(tx, event.pos.offset(y=-1)):
        raise Refusal("table.keep_top_clear")


def on_breaking(tx: Transaction, event: Breaking) -> bool:
    player, pos = event.player, event.pos
    chair = tx.get(CHAIRS, pos)
    for around in _tables_around(tx, pos):
        # Walls are not guarded, or a ring of tables could shut someone else's in for good.
        guarded_chair = chair and pos in chair_places(around) and not _is_own_stray_chair(tx, pos, around)
        if pos.y < around.y or pos in footprint(around) or guarded_chair:
            _check_may_change(tx, player, around)
    if middle := table_at(tx, pos):
        tx.check_breaking(pos)
        remove_table(tx, middle, tx.records(TABLES)[middle].owner or player.id)
        return True
    if chair:
        tx.check_breaking(pos)
        remove_chair(tx, pos, chair.owner or player.id)
        return True
    if table_at(tx, pos.offset(y=1)):
        raise Refusal("table.keep_floor")
    for own in tx.find(TABLES, player.id):
        corners = [own.offset(x, 0, z) for x in (-2, 2) for z in (-2, 2)]
        if distance(own, pos) <= _FARTHEST_WALL and tx.shuts_in(pos, corners):
            tx.check_breaking(pos)
            tx.return_block(pos)
            return True
    return False


def check_border(world: World) -> None:
    """Refuse to start if `world.radius` would leave a table, with its match and its pot, out of reach."""
    stranded = [
        middle
        for middle in sorted(world.records(TABLES))
        if not all(map(world.contains, _parts(world, middle)))
    ]
    if not stranded:
        return
    needed = max(max(pos.x + 1, -pos.x, pos.z + 1, -pos.z) for one in stranded for pos in _parts(world, one))
    tables = "; ".join(_describe(world, middle) for middle in stranded)
    raise OwnerError(
        f"server.yml: a world.radius of {world.settings.world.radius} would leave these tables outside the "
        f"world: {tables}. Set it to {needed} or more, or first take them away with /gofish admin remove."
    )


def on_importing(tx: Transaction, event: Importing) -> None:
    def covered(parts: list[Pos]) -> bool:
        return any(event.changes(pos) or event.changes(pos.offset(y=1)) for pos in parts)

    for middle in tx.records(TABLES):
        if event.markers.get(middle) == "gofish":  # a new version of the build that made this table
            for pos in _parts(tx, middle):
                event.keep(pos)
                if tx.block(board_place(pos)) == "air":
                    event.keep(board_place(pos))
    if tables := [
        _describe(tx, middle) for middle in sorted(tx.records(TABLES)) if covered(_parts(tx, middle))
    ]:
        raise OwnerError(
            f"The build would cover these tables: {'; '.join(tables)}. Nothing has been changed. Give "
            "another --at or a new --data folder, or first take them away with /gofish admin remove."
        )
    for pos in [pos for pos in tx.records(CHAIRS) if event.changes(pos)]:  # chairs with no table
        chair = tx.records(CHAIRS)[pos]
        tx.put(CHAIRS, pos, None)
        if chair.owner:
            tx.grant(chair.owner, Stack(chair.wood + CHAIR_SUFFIX), "break")


def _parts(world: World, middle: Pos) -> list[Pos]:
    return [*footprint(middle), *(place for place in chair_places(middle) if world.get(CHAIRS, place))]


def _describe(world: World, middle: Pos) -> str:
    match, owner = world.get(MATCHES, middle), owner_name(world, world.records(TABLES)[middle])
    return f"{middle.x},{middle.y},{middle.z} ({owner or 'public'}{f', match {match.id}' if match else ''})"


def build_table(tx: Transaction, middle: Pos, table: Table) -> None:
    tx.put(TABLES, middle, table)
    for pos, block in table.blocks(middle).items():
        tx.set_block(pos, block)


def build_chair(tx: Transaction, pos: Pos, chair: Chair) -> None:
    tx.put(CHAIRS, pos, chair)
    tx.set_block(pos, chair.block)


def remove_table(tx: Transaction, middle: Pos, recipient: str) -> None:
    if not tx.records(TABLES)[middle].owner:
        tx.reply(Phrase("table.was_public", command=Span("/gofish admin public", "aqua")), "gold")
    if has_board(tx, middle):
        remove_mat(tx, middle, recipient)
    tx.grant(recipient, Stack(tx.records(TABLES)[middle].wood + TABLE_SUFFIX), "break")
    update(tx, TABLES, middle, None)
    for pos in footprint(middle):
        tx.set_block(pos, "air")


def remove_chair(tx: Transaction, pos: Pos, recipient: str) -> None:
    if sitter := tx.sitter(pos):
        tx.stand(sitter)
    tx.grant(recipient, Stack(tx.records(CHAIRS)[pos].wood + CHAIR_SUFFIX), "break")
    tx.put(CHAIRS, pos, None)
    tx.set_block(pos, "air")
    seats_changed(tx, *tables_beside(tx, pos).values())


def _tables_around(tx: Transaction, pos: Pos) -> list[Pos]:
    return [middle for middle in tables_near(tx, pos, GROUNDS) if in_grounds(middle, pos)]


def _is_own_stray_chair(tx: Transaction, pos: Pos, middle: Pos) -> bool:
    """Whether the acting player placed this chair and it cannot join this table. They may take it back."""
    chair = tx.records(CHAIRS)[pos]
    fits = chair.wood == tx.records(TABLES)[middle].wood and table_ahead(pos, chair.facing) == middle
    return chair.owner == tx.player.id and not fits


def _check_may_change(tx: Transaction, player: Player, middle: Pos) -> None:
    table = tx.records(TABLES)[middle]
    if table.owner != player.id and not tx.can(player, "gofish.admin"):
        raise (
            Refusal("table.not_yours", owner=owner_name(tx, table))
            if table.owner
            else Refusal("table.public")
        )
    if running_match(tx, middle):
        raise Refusal("table.match_on")


def _place_table(tx: Transaction, middle: Pos, wood: str) -> None:
    player, most = tx.player, settings(tx).tables.per_player
    if len(tx.find(TABLES, player.id)) >= most and not tx.can(player, "gofish.admin"):
        raise Refusal("table.too_many", count=most)
    for pos in *footprint(middle), *footprint(board_place(middle)):
        tx.check_building(pos)
    for other in tables_near(tx, middle, 2 * GROUNDS):
        # Grounds must not overlap, or each owner could meddle with the other's chairs.
        if tx.records(TABLES)[other].owner != player.id and abs(other.y - middle.y) <= 2 * GROUNDS:
            raise Refusal("table.too_close", count=2 * GROUNDS + 1 - distance(other, middle))
    build_table(tx, middle, Table(wood, player.id, player.name))
    tx.reply(Phrase("table.placed", wood=Phrase(f"wood.{wood}")), "green")


def _place_chair(tx: Transaction, pos: Pos, wood: str, looking: Side) -> None:
    tx.check_building(pos)
    tables = tables_beside(tx, pos)
    facing = min(
        tables,
        key=lambda side: (tx.records(TABLES)[tables[side]].wood != wood, side != looking),
        default=looking,
    )
    build_chair(tx, pos, Chair(wood, facing, tx.player.id))
    if tables and (table_wood := tx.records(TABLES)[tables[facing]].wood) != wood:
        tx.reply(Phrase("chair.other_wood", wood=Phrase(f"wood.{table_wood}")), "gold")
    elif not tables and _tables_around(tx, pos):
        tx.reply(Phrase("chair.off_middle"), "gold")
    seats_changed(tx, *tables_beside(tx, pos).values())
