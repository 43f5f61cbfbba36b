"""Connects to PostgreSQL, and keeps the password out of every message."""

import re
from typing import Any

from sqlalchemy import Connection, NullPool, cast, create_engine, func
from sqlalchemy.dialects.postgresql import JSON, insert

from cardroom.api import OwnerError
from cardroom.storage.statements import Statements

try:
    import psycopg
    from psycopg.conninfo import conninfo_to_dict, make_conninfo
except ImportError:
    raise OwnerError(
        "server.yml names a PostgreSQL database, which needs the `postgres` extra. "
        "Start run.py once with GOFISH_EXTRAS=postgres set, or run: pip install 'psycopg[binary]'"
    ) from None

STATEMENTS = Statements(insert, lambda records: func.json_array_elements(cast(records, JSON)))

# A stray @ or / would turn part of a password into a host or a database name, which errors repeat.
_SHAPE = re.compile(r"postgres(?:ql)?(://(?:[^@/]*@)?[^@]*)", re.IGNORECASE)
_DEFAULTS: dict[str, Any] = {"connect_timeout": 5, "client_encoding": "utf8"}


class Server:
    def __init__(self, url: str, application: str) -> None:
        options = _parse(url)
        public = {name: value for name, value in options.items() if "password" not in name}
        self.address_without_password = make_conninfo(**public)
        self.place = (
            f"the PostgreSQL database {options.get('dbname', options.get('user', '(default)'))} "
            f"at {options.get('host', 'localhost')}:{options.get('port', 5432)}"
        )
        options = _DEFAULTS | options | {"application_name": application}
        self._engine = create_engine(
            "postgresql+psycopg://",
            creator=lambda: psycopg.connect(**options),
            poolclass=NullPool,
            isolation_level="READ COMMITTED",
            use_native_hstore=False,
        )

    def connect(self) -> Connection:
        return self._engine.connect()


def _parse(url: str) -> dict[str, Any]:
    if shape := _SHAPE.fullmatch(url.strip()):
        try:
            options = conninfo_to_dict(f"postgresql{shape[1]}")
        except (psycopg.ProgrammingError, UnicodeError):  # its message quotes the address
            pass
        else:
            if re.fullmatch(r"[\d,]*", str(options.get("port", ""))):
                return options
    raise OwnerError(
        "`database` in server.yml must be empty, or like postgresql://USER:PASSWORD@HOST:5432/NAME. "
        "In a password, write % as %25, @ as %40, / as %2F and a space as %20."
    )
