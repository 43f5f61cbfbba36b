"""A file that says which PostgreSQL save a data folder uses, so that a wrong `database` is refused."""

import hashlib
import socket
from pathlib import Path
from uuid import uuid4

import msgspec
from sqlalchemy import Connection, select

from cardroom.api import OwnerError
from cardroom.storage import folder, schema


class SaveLocation(msgspec.Struct, frozen=True):
    save: str  # its id; a dump keeps that, so the save may be restored at any address
    place: str
    ticket: str = msgspec.field(default_factory=lambda: uuid4().hex)  # new at each start

    def signature(self, data_dir: Path) -> str:
        """Identifies one start from one folder. A copy of the folder gives a different signature."""
        status = data_dir.stat()
        facts = f"{self.ticket} {socket.gethostname()} {status.st_dev} {status.st_ino}"
        return hashlib.sha256(facts.encode()).hexdigest()

    def write(self, data_dir: Path) -> None:
        draft = data_dir / f"{folder.SAVE_LOCATION}.new"
        folder.create_private(draft)
        draft.write_bytes(msgspec.json.encode(self))
        folder.rename_durably(draft, data_dir / folder.SAVE_LOCATION)


def read(data_dir: Path) -> SaveLocation | None:
    path = data_dir / folder.SAVE_LOCATION
    try:
        return msgspec.json.decode(path.read_bytes(), type=SaveLocation)
    except FileNotFoundError:
        return None
    except (msgspec.DecodeError, UnicodeError):
        raise OwnerError(f"{path} is damaged. Check `database` in server.yml, then delete it.") from None


def require_none(data_dir: Path) -> None:
    """Refuse to use SQLite in a folder whose save is in PostgreSQL."""
    if (data_dir / folder.MOVED).exists() and not (data_dir / folder.SAVE).exists():
        raise folder.moved_away(data_dir)
    if location := read(data_dir):
        raise _elsewhere(data_dir, location, "server.yml has no `database`")


def require_same(data_dir: Path, connection: Connection, place: str) -> None:
    """Refuse a PostgreSQL database that does not hold this folder's save."""
    if location := read(data_dir):
        ids = select(schema.save.c.id, schema.save.c.moved_from)
        if not schema.exists(connection) or location.save not in (connection.execute(ids).first() or ()):
            raise _elsewhere(data_dir, location, f"{place} does not hold that save")


def _elsewhere(data_dir: Path, location: SaveLocation, but: str) -> OwnerError:
    return OwnerError(
        f"The save of {data_dir} was last in {location.place}, but {but}. Set `database` to where the save "
        f"is, or delete {data_dir / folder.SAVE_LOCATION} to switch on purpose, without its items and bans."
    )
