"""Checked, private copies of a save. Each is one SQLite file, and appears whole or not at all."""

import hashlib
import logging
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import Connection, select

from cardroom.api import OwnerError
from cardroom.storage import folder, schema
from cardroom.storage.sqlite import files
from cardroom.storage.statements import copy_save

log = logging.getLogger(__name__)

_SCRATCH = ".gofish-partial-"


@contextmanager
def checked_copy(source: Connection, directory: Path, room: str = "") -> Iterator[Path]:
    """A hidden copy in `directory`, which is deleted unless it is renamed.

    A copy of a PostgreSQL save holds every room, and is labelled as `room`'s.
    """
    _clear_leftovers(directory)
    with TemporaryDirectory(prefix=_SCRATCH, dir=directory) as scratch, folder.locked(Path(scratch)):
        copy = Path(scratch, folder.SAVE).absolute()
        if source.dialect.name == "sqlite":
            folder.create_private(copy)
            source.exec_driver_sql("VACUUM INTO ?", (str(copy),))
        else:
            _export(source, copy, room)
        with files.inspected(copy):
            pass
        yield copy


def back_up_before_upgrade(source: Connection, data_dir: Path, room: str) -> None:
    """Copy the save into the data folder. The name has its hash, so a retry makes no second copy."""
    with (
        folder.explained(f"back up the save to {data_dir} before upgrading it"),
        checked_copy(source, data_dir, room) as copy,
    ):
        with copy.open("rb") as file:
            digest = hashlib.file_digest(file, "sha256").hexdigest()
        target = data_dir / f"before-upgrade-{time.strftime('%Y-%m-%d')}-{digest[:8]}.db"
        folder.rename_durably(copy, target)
    log.info("Upgrading the save. A backup of it as it was is in %s", target)


def _export(source: Connection, file: Path, room: str) -> None:
    """Copy a PostgreSQL save to a file. It keeps its format, so the release that wrote it can read it."""
    saved = source.execute(select(schema.save)).one()
    with files.new_save(file, room, saved.format) as target:
        target.execute(schema.save.update().values(id=saved.id))
        copy_save(source, target, files.STATEMENTS)


def _clear_leftovers(directory: Path) -> None:
    """Delete the scratch folders of interrupted copies. One that is still in use is locked, and stays."""
    for scratch in directory.glob(f"{_SCRATCH}*"):
        with suppress(OwnerError):
            with folder.locked(scratch):
                pass
            shutil.rmtree(scratch, ignore_errors=True)
