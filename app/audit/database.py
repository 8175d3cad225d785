"""The audit tables, in SQLite or PostgreSQL."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import (
    URL,
    BigInteger,
    Column,
    Connection,
    Engine,
    Index,
    Integer,
    MetaData,
    Table,
    Text,
    create_engine,
    func,
    inspect,
    make_url,
    select,
)
from sqlalchemy.exc import ArgumentError

from app.audit.records import GENESIS, AuditError

FORMAT = 1

_SCHEMA_LOCK = 0x6A756E62
_WAIT_SECONDS = 10

_tables = MetaData()

records = Table(
    "audit_records",
    _tables,
    Column("sequence", BigInteger, primary_key=True, autoincrement=False),
    Column("recorded_at", Text, nullable=False, index=True),
    Column("kind", Text, nullable=False),
    Column("trace_id", Text, nullable=False, index=True),
    Column("caller", Text, nullable=False, index=True),
    Column("user_id", Text),
    Column("outcome", Text, nullable=False),
    Column("content", Text, nullable=False),
    Column("previous_hash", Text, nullable=False),
    Column("hash", Text, nullable=False),
)

# Newer than format 1's tables, and no part of the format: a log that lacks one gains it.
_LOOKUPS = [Index(f"ix_audit_{c}", records.c[c], records.c.sequence) for c in ("kind", "user_id")]

# One row. Writers queue on it, and it shows when the newest records have been cut off.
head = Table(
    "audit_head",
    _tables,
    Column("format", Integer, primary_key=True, autoincrement=False),
    Column("sequence", BigInteger, nullable=False),
    Column("hash", Text, nullable=False),
)


def engine_for(address: str | Path) -> Engine:
    """`address` is a SQLite file, or a database URL. Nothing is connected to yet."""
    try:
        sqlite_file = URL.create("sqlite", database=str(address))
        url = sqlite_file if isinstance(address, Path) else make_url(address)
    except (ArgumentError, ValueError):
        raise AuditError("JUNBEOP_AUDIT_URL is not a database URL.") from None
    if url.get_backend_name() == "sqlite" and url.database not in (None, "", ":memory:"):
        return create_engine(url, connect_args={"timeout": _WAIT_SECONDS}, hide_parameters=True)
    if url.get_backend_name() in ("postgresql", "postgres"):
        waits = {
            "connect_timeout": str(_WAIT_SECONDS),
            "tcp_user_timeout": str(_WAIT_SECONDS * 1000),
            "options": f"-c lock_timeout={_WAIT_SECONDS}s",
        }
        return create_engine(
            url.set(drivername="postgresql+psycopg", query=waits | dict(url.query)),
            pool_pre_ping=True,
            hide_parameters=True,
        )
    raise AuditError("JUNBEOP_AUDIT_URL must be postgresql://… or sqlite:///FILE.")


def prepare(engine: Engine) -> None:
    """Create the tables once, however many replicas start together."""
    sqlite = engine.dialect.name == "sqlite"
    if sqlite and not (file := Path(str(engine.url.database))).exists():
        file.parent.mkdir(parents=True, exist_ok=True)
        file.touch(mode=0o600)
    with engine.begin() as connection:
        if sqlite:
            connection.exec_driver_sql("BEGIN IMMEDIATE")
        else:
            connection.execute(select(func.pg_advisory_xact_lock(_SCHEMA_LOCK)))
        # Only a new log gets a head: a missing one is damage, which must not be papered over.
        if not inspect(connection).has_table(records.name):
            _tables.create_all(connection)
            if connection.scalar(select(head.c.format)) is None:
                connection.execute(head.insert().values(format=FORMAT, sequence=0, hash=GENESIS))
        stored = connection.scalar(select(head.c.format))
        for index in _LOOKUPS if stored == FORMAT else ():
            index.create(connection, checkfirst=True)
    if stored != FORMAT:
        found = "no head row" if stored is None else f"format {stored}"
        raise AuditError(f"The audit log has {found}; this Junbeop needs format {FORMAT}.")


@contextmanager
def rehearsal(connection: Connection) -> Iterator[None]:
    """What is written inside reaches the disk, and is then rolled back."""
    sqlite = connection.dialect.name == "sqlite"
    if sqlite:  # it would hold the new pages in its cache until a commit
        usual = connection.exec_driver_sql("PRAGMA cache_size").scalar()
        connection.exec_driver_sql("PRAGMA cache_size = 1")
    try:
        yield
    finally:
        if sqlite:
            connection.exec_driver_sql(f"PRAGMA cache_size = {usual}")
    connection.rollback()
