"""Verify the chain, and shorten it without breaking it."""

import json
from collections.abc import Sequence
from datetime import datetime
from uuid import uuid4

from pydantic import BaseModel, Field
from sqlalchemy import func, select

from app.audit.database import records
from app.audit.log import AuditLog, timestamp
from app.audit.records import GENESIS, AuditError, Event, Record, seal


class Verification(BaseModel):
    intact: bool
    records: int
    anchor: str = Field(description="`sequence:hash` of the last record, to be kept elsewhere")
    fault: str | None = None


def verify(log: AuditLog, anchor: str | None = None) -> Verification:
    """Whoever can write the database can rebuild a whole chain; only an anchor shows that."""
    sequence, last_hash = log.head()
    awaited = {f"{sequence}:{last_hash}": "The newest records are missing or were replaced."}
    if anchor:
        awaited[anchor] = "The anchor is not in the chain: it was rewritten, cut off or pruned."
    awaited.pop(f"0:{GENESIS}", None)
    starts = {(0, GENESIS)}
    first = last = (0, GENESIS)
    count = 0

    def result(fault: str | None) -> Verification:
        return Verification(
            intact=fault is None, records=count, anchor=f"{last[0]}:{last[1]}", fault=fault
        )

    for row in log.rows():
        follows = (row["sequence"] - 1, row["previous_hash"])
        if seal(row) != row["hash"]:
            return result(f"Record {row['sequence']} was altered.")
        if not count:
            first = follows
        elif follows != last:
            return result(f"Records are missing or were replaced before {row['sequence']}.")
        if row["kind"] == "prune":
            cut = json.loads(row["content"])
            starts.add((cut["through"], cut["hash"]))
        last, count = (row["sequence"], row["hash"]), count + 1
        awaited.pop(f"{last[0]}:{last[1]}", None)
    if first not in starts:
        return result(f"Records up to {first[0]} are missing, and no prune accounts for them.")
    if last[0] > log.head()[0]:
        return result(f"Record {last[0]} lies past the end of the chain.")
    return result(next(iter(awaited.values()), None))


def prune(
    log: AuditLog, years: int, caller: str, user_id: str | None, keep: Sequence[Record] = ()
) -> int:
    """Delete the records older than `years`, record that, and return how many went.

    Those in `keep` are still in use, and are recorded again if they are among them.
    """
    if fault := verify(log).fault:
        raise AuditError(f"Nothing was pruned, since that could hide the damage. {fault}")
    cutoff = timestamp(_years_before(log.clock(), years))
    with log.transaction() as connection:
        # Replicas' clocks differ, so stop at the first young record, whatever follows it.
        young = select(func.min(records.c.sequence)).where(records.c.recorded_at >= cutoff)
        old = select(records.c.sequence, records.c.hash).order_by(records.c.sequence.desc())
        if (first_kept := connection.scalar(young)) is not None:
            old = old.where(records.c.sequence < first_kept)
        old = old.where(records.c.recorded_at < cutoff)
        if (last := connection.execute(old.limit(1)).first()) is None:
            return 0
        event = Event(
            kind="prune",
            trace_id=uuid4().hex,
            caller=caller,
            user_id=user_id,
            outcome="pruned",
            content={"through": last.sequence, "hash": last.hash, "cutoff": cutoff},
        )
        for record in keep:
            if record.sequence <= last.sequence:
                content = {"first_sequence": record.sequence} | record.content
                log.link(connection, Event(**record.model_dump() | {"content": content}))
        log.link(connection, event)
        gone = records.delete().where(records.c.sequence <= last.sequence)
        return connection.execute(gone).rowcount


def _years_before(moment: datetime, years: int) -> datetime:
    day = 28 if (moment.month, moment.day) == (2, 29) else moment.day
    return moment.replace(year=max(moment.year - years, 2), day=day)
