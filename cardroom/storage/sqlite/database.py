"""One room's save in one SQLite file."""

import logging
from collections.abc import Sequence
from pathlib import Path

from sqlalchemy import select

from cardroom.api import OwnerError, Settings
from cardroom.core.rows import SHARED, Row
from cardroom.storage import folder, save_location, schema
from cardroom.storage.requests import Outcome, Request
from cardroom.storage.sqlite import copies
from cardroom.storage.sqlite.file_guard import FileGuard
from cardroom.storage.sqlite.files import STATEMENTS, connect_alone, in_use, new_save
from cardroom.storage.statements import Leases, rename_room, rows_at_start
from cardroom.storage.timing import Timing
from cardroom.storage.upgrade import Kinds, Upgrade

log = logging.getLogger(__name__)


def _create(data_dir: Path, room: str) -> None:
    for leftover in data_dir / folder.LOG, data_dir / folder.RESTORING:
        if folder.has_content(leftover):
            raise OwnerError(
                f"{data_dir / folder.SAVE} is missing, but {leftover.name} is still there. "
                f"Put the save back, restore a backup, or delete {leftover.name} to start a new world."
            )
    # Made under another name, so that an empty or half-made save always means damage.
    draft = data_dir / f"{folder.SAVE}.new"
    with new_save(draft, room):
        pass
    folder.rename_durably(draft, data_dir / folder.SAVE)


class SqliteDatabase:
    def __init__(self, settings: Settings, data_dir: Path, kinds: Kinds, timing: Timing, alone: bool) -> None:
        path = data_dir / folder.SAVE
        self.place = str(path)
        self.patience = timing.disk_patience
        self._settings = settings
        self._data_dir = data_dir
        self._kinds = kinds
        self._alone = alone
        self._guard: FileGuard | None = None  # once it is loaded
        save_location.require_none(data_dir)
        if (rescued := data_dir / folder.RESCUED).exists():
            raise OwnerError(
                "The save was changed from outside while the server last ran. To go on from where it was, "
                f"`restore` {rescued}. To go on without that file, delete it."
            )
        if not path.exists() and not alone:
            _create(data_dir, settings.room)
        with in_use(path) as connection:
            saved_room: str = connection.execute(select(schema.save.c.room)).scalar_one()
            upgrade = Upgrade(connection, path, kinds)
            if upgrade.needed:
                upgrade.rehearse(schema.room_holder(saved_room), SHARED)
        self._connection = connect_alone(path, timing.readers)

    def load(self) -> list[Row]:
        connection, room = self._connection, self._settings.room
        with connection.begin():
            # Read again: another program may have changed the save while we waited for it.
            saved = connection.execute(select(schema.save)).one()
            if saved.moved_to:
                raise folder.moved_away(self._data_dir)
            upgrade = Upgrade(connection, self.place, self._kinds)
            if upgrade.needed:
                copies.back_up_before_upgrade(connection, self._data_dir, room)
            # A write, even with the name unchanged, so that a read-only save is refused now. It also
            # begins the transaction, which the driver would not do for the upgrade's CREATE TABLE.
            connection.execute(schema.save.update().values(room=room))
            upgrade.apply(STATEMENTS)
            if saved.room != room:
                log.info("The room %s is now called %s, and keeps its world", saved.room, room)
                rename_room(connection, saved.room, room)
            loaded = rows_at_start(connection, room, self._alone)
        self._guard = FileGuard(connection, self._data_dir)
        return loaded

    def run(self, group: Sequence[Request]) -> Outcome:
        assert self._guard, "it has not been loaded"
        if not group:
            self._guard.check()
            return Outcome(())
        with self._guard.writing(), self._connection.begin():
            return Outcome(STATEMENTS.run(self._connection, group, Leases()))

    def close(self) -> None:
        with self._connection:
            if self._guard and not self._connection.closed:
                self._guard.check()
