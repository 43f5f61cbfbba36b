"""The tables and statements with which rooms share one PostgreSQL database.

A lease is one room's right to write a holder's rows, such as a player's. A fence is the number of one run of
a room: once its row in `rooms` is deleted, that run can commit nothing. The feed lists writes to shared rows.

A transaction that touches anything shared first takes a `TURN`, which locks the one row of `turns` until
it commits. So turns become visible in order, and rooms cannot deadlock.
"""

from sqlalchemy import (
    BigInteger,
    Column,
    Connection,
    DateTime,
    ForeignKey,
    MetaData,
    Table,
    Text,
    bindparam,
    func,
    select,
    text,
    tuple_,
)
from sqlalchemy.dialects.postgresql import insert

from cardroom.api import OwnerError
from cardroom.storage import schema

_SETUP_LOCK = int.from_bytes(b"gofish")

metadata = MetaData()

turns = Table("gofish_turns", metadata, Column("latest", BigInteger, nullable=False))

rooms = Table(
    "gofish_rooms",
    metadata,
    Column("fence", BigInteger, primary_key=True, autoincrement=False),  # the turn in which it started
    Column("name", Text, nullable=False, unique=True),
    Column("heartbeat", DateTime(timezone=True), nullable=False),  # for people to read; nothing depends on it
    Column("saved", BigInteger, nullable=False),  # how many of its transactions have committed
    Column("seen", BigInteger, nullable=False),  # how far it has read the feed
    Column("folder", Text, nullable=False),  # its `SaveLocation.signature`; since format 2
)

leases = Table(
    "gofish_leases",
    metadata,
    Column("name", Text, primary_key=True),
    Column("fence", ForeignKey(rooms.c.fence, ondelete="CASCADE"), nullable=False),
)

feed = Table(
    "gofish_feed",
    metadata,
    Column("turn", BigInteger, primary_key=True, autoincrement=False),
    Column("fence", BigInteger, nullable=False),
    Column("rows", Text, nullable=False),  # JSON
)

_now = func.clock_timestamp()
_mine = bindparam("mine", type_=BigInteger)
_lease = bindparam("lease", type_=Text)
_holder = select(leases.c.fence).where(leases.c.name == _lease)

TURN = turns.update().values(latest=turns.c.latest + 1).returning(turns.c.latest)

# Dismissing a room deletes its row, which stops its commits and frees its leases.
DISMISS_FORMER_SELF = rooms.delete().where(rooms.c.folder == bindparam("signature"))
DISMISS_SELF = rooms.delete().where(rooms.c.fence == _mine)
DISMISS_SILENT = rooms.delete().where(tuple_(rooms.c.fence, rooms.c.saved).in_(bindparam("silent")))
DISMISS_SILENT_HOLDER = DISMISS_SILENT.where(rooms.c.fence.in_(_holder))

HEARTBEATS = select(rooms.c.fence, rooms.c.name, rooms.c.saved)
ENROL = rooms.insert().values(
    fence=_mine, name=bindparam("room"), folder=bindparam("signature"), heartbeat=_now, saved=0, seen=_mine
)
CHECK_IN = (
    rooms.update()
    .where(rooms.c.fence == _mine, rooms.c.saved == bindparam("count"))
    .values(heartbeat=_now, saved=rooms.c.saved + 1, seen=bindparam("read"))
)
SAVED = select(rooms.c.saved).where(rooms.c.fence == _mine)

TAKE = insert(leases).values(name=_lease, fence=_mine).on_conflict_do_nothing().returning(leases.c.fence)
GIVE_BACK = leases.delete().where(leases.c.name == _lease, leases.c.fence == _mine)

PUBLISH = feed.insert()
NEWS = select(feed).where(feed.c.turn > bindparam("read")).order_by(feed.c.turn)
PRUNE = feed.delete().where(feed.c.turn <= select(func.min(rooms.c.seen)).scalar_subquery())

# The planner expects 100 records in any JSON array, and would read thousands of rows to delete one.
TUNE = text("""
    SELECT set_config('lock_timeout', :lock, false),
           set_config('idle_in_transaction_session_timeout', :idle, false),
           set_config('enable_seqscan', 'off', false),
           set_config('jit', 'off', false)
""")
REQUIRE_FSYNC = text("""
    SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off'
""")
# The upgrade takes another application name, so that waiting rooms do not end it as stalled.
TUNE_FOR_UPGRADE = text("""
    SELECT set_config('application_name', 'gofish upgrade', true),
           set_config('idle_in_transaction_session_timeout', :idle, true)
""")
# The idle timeout misses a room that froze while it was sending a statement or reading a result.
_WAITING_FOR_A_ROOM = """
    FROM pg_stat_activity
    WHERE datname = current_database() AND usename = current_user
      AND application_name = current_setting('application_name')
      AND backend_xid IS NOT NULL AND wait_event_type = 'Client'
"""
WAITING = text(f"SELECT backend_xid::text {_WAITING_FOR_A_ROOM}")
END_STALLED = text(
    f"SELECT pg_terminate_backend(pid) {_WAITING_FOR_A_ROOM} AND backend_xid::text = ANY(:ids)"
)


def set_up(connection: Connection, place: str) -> None:
    """Make the tables in an empty database, once however many rooms try, and check the format."""
    with connection.begin():
        if connection.scalar(select(func.current_setting("server_encoding"))) != "UTF8":
            raise OwnerError(
                f"Cannot use {place}: make it with `createdb --encoding=UTF8 --template=template0`."
            )
        connection.execute(select(func.pg_advisory_xact_lock(_SETUP_LOCK)))
        if not schema.exists(connection):
            schema.create(connection)
            metadata.create_all(connection, checkfirst=False)
            connection.execute(turns.insert().values(latest=0))
        schema.check_format(connection, place)
