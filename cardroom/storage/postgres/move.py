"""Moving a SQLite save into PostgreSQL.

The two cannot commit together. So the file is marked with its destination just before PostgreSQL commits:
from then on it never serves again and can go nowhere else, and running the move again finishes it.
"""

from pathlib import Path

from sqlalchemy import Connection, func, select

from cardroom.api import OwnerError
from cardroom.storage import folder, save_location, schema
from cardroom.storage.postgres import coordination
from cardroom.storage.postgres.server import STATEMENTS, Server
from cardroom.storage.schema import ledger, rows, save
from cardroom.storage.sqlite import files as sqlite_file
from cardroom.storage.statements import copy_save, rename_room
from cardroom.storage.timing import Timing


def move(path: Path, server: Server, room: str, timing: Timing) -> None:
    with sqlite_file.inspected(path):
        pass
    with sqlite_file.connect_alone(path, timing.readers) as source, server.connect() as target:
        coordination.set_up(target, server.place)
        target.execute(coordination.REQUIRE_FSYNC)
        target.execute(coordination.TURN)  # no room can start meanwhile
        origin, destination = source.execute(select(save)).one(), target.execute(select(save)).one()
        if origin.moved_to not in (None, destination.id):
            raise OwnerError(f"{path} has already been moved to another PostgreSQL database.")
        if not (origin.moved_to and destination.moved_from == origin.id):
            _require_empty(target, server.place)
            schema.raise_format(target, destination.format)
            copy_save(source, target, STATEMENTS)  # the first room to start upgrades the records
            rename_room(target, origin.room, room)
            target.execute(save.update().values(moved_from=origin.id))
            source.execute(save.update().values(moved_to=destination.id))
            source.commit()
            target.commit()
        source.exec_driver_sql("PRAGMA journal_mode = MEMORY")  # folds the log into the file
    save_location.SaveLocation(destination.id, server.place).write(path.parent)
    folder.rename_durably(path, path.with_name(folder.MOVED))


def _require_empty(target: Connection, place: str) -> None:
    for table in rows, ledger, coordination.rooms:
        if target.scalar(select(func.count()).select_from(table)):
            raise OwnerError(
                f"Cannot move the save: {place} is already in use by a card room. "
                "Move it to an empty database, before any room starts there."
            )
