"""Append to the audit log, and read it."""

import json
import logging
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, date, datetime, time
from itertools import count
from pathlib import Path
from secrets import token_hex
from threading import Lock
from typing import Any

from sqlalchemy import ColumnElement, Connection, bindparam, func, or_, select
from sqlalchemy.exc import DBAPIError, SQLAlchemyError

from app.audit.abridging import abridged
from app.audit.database import engine_for, head, prepare, records, rehearsal
from app.audit.records import AuditError, Caller, Event, Kind, Record, canonical, seal
from data.korean.dates import SEOUL
from workflow.privacy import mask_all

logger = logging.getLogger(__name__)

_PAGE = 50
_REHEARSED_BYTES = 128 * 1024  # several answers' worth


def timestamp(moment: datetime) -> str:
    """Fixed width, so that order as text is order in time."""
    return moment.astimezone(UTC).isoformat(timespec="microseconds")


class AuditLog:
    """Safe to share between threads, processes and machines."""

    def __init__(
        self,
        address: str | Path,
        *,
        masked: bool = True,
        clock: Callable[[], datetime] = lambda: datetime.now(UTC),
    ) -> None:
        self._engine = engine_for(address)
        self.masked = mask_all if masked else lambda value: value
        self.clock = clock
        self._prepared = False
        # SQLite polls for its lock, and can starve a writer. Our own threads queue here instead.
        self._writing = Lock()

    def open(self) -> None:
        """Fail now, if at all, rather than once an answer has been worked out."""
        if not self._prepared:
            self.head()

    @contextmanager
    def transaction(self) -> Iterator[Connection]:
        try:
            if not self._prepared:
                prepare(self._engine)
                self._prepared = True
            with self._engine.begin() as connection:
                yield connection
        except (SQLAlchemyError, OSError) as error:
            cause = error.orig if isinstance(error, DBAPIError) else error
            raise AuditError(f"The audit log is unavailable: {cause}") from error

    def append(self, event: Event) -> Record:
        """Returns once the record is committed."""
        said = {
            k: self.masked(event.content[k]) for k in ("request", "reply") if k in event.content
        }
        content = abridged(event.content | said)
        # Masking would make one owner of all whose staff numbers look like account numbers.
        user_id = event.user_id if event.vouched else self.masked(event.user_id)
        event = event.model_copy(update={"user_id": user_id, "content": content})
        with self._writing, self.transaction() as connection:
            record = self.link(connection, event)
        # A witness outside the database, for `junbeop audit verify --anchor`.
        logger.info("audit anchor %s:%s", record.sequence, record.hash)
        return record

    def rehearse(self) -> None:
        """Write a record and take it back. A log that can be read may have no room to grow."""
        content = {"padding": token_hex(_REHEARSED_BYTES // 2)}
        event = Event(kind="answer", trace_id="", caller="", outcome="", content=content)
        with self._writing, self.transaction() as connection, rehearsal(connection):
            self.link(connection, event)

    def link(self, connection: Connection, event: Event) -> Record:
        """Add an event to the chain. The first statement locks the head until the commit."""
        advance = head.update().values(sequence=head.c.sequence + 1)
        sequence, previous = connection.execute(
            advance.returning(head.c.sequence, head.c.hash)
        ).one()
        row = event.model_dump() | {
            "content": canonical(event.content),
            "sequence": sequence,
            "recorded_at": timestamp(self.clock()),
            "previous_hash": previous,
        }
        row["hash"] = seal(row)
        connection.execute(records.insert(), row)
        connection.execute(head.update().values(hash=row["hash"]))
        return Record(**row | {"content": event.content})

    def head(self) -> tuple[int, str]:
        with self.transaction() as connection:
            sequence, last_hash = connection.execute(select(head.c.sequence, head.c.hash)).one()
        return sequence, last_hash

    def rows(
        self,
        *where: ColumnElement[bool],
        holding: Sequence[ColumnElement[bool]] = (),
        newest_first: bool = False,
    ) -> Iterator[Any]:
        """Stored rows, a page at a time, so that a long read never holds up the writers.

        Conditions on the content go in `holding`: a search for a rare word would otherwise read
        the whole log to fill one page.
        """
        order = records.c.sequence
        direction = order.desc() if newest_first else order
        listing = remaining = select(order).where(*where).order_by(direction)
        on_page = order.in_(bindparam("page", expanding=True))
        reading = select(records).where(on_page, *holding).order_by(direction)
        # The database may sort all that match for each listing, so there must be few of them.
        for most in (_PAGE * 4**n for n in count()):
            with self.transaction() as connection:
                listed = connection.scalars(remaining.limit(most)).all()
            for start in range(0, len(listed), _PAGE):
                with self.transaction() as connection:
                    found = connection.execute(reading, {"page": listed[start : start + _PAGE]})
                    page = found.mappings().all()
                yield from map(dict, page)
            if len(listed) < most:
                return
            remaining = listing.where(order < listed[-1] if newest_first else order > listed[-1])

    def find(
        self,
        *,
        trace_id: str | None = None,
        owner: Caller | None = None,
        caller: str | None = None,
        user_id: str | None = None,
        person: str | None = None,
        kinds: Sequence[Kind] = (),
        holding: Sequence[str] = (),
        since: date | None = None,
        until: date | None = None,
        after: int | None = None,
        before: int | None = None,
        gaps: bool = False,
        newest_first: bool = False,
    ) -> Iterator[Record]:
        """`since` and `until` are days in Seoul, both included; `after` and `before`, sequences.

        `person` is a key's name or a user. `holding` is text that the content must have somewhere.
        """
        equal = [("trace_id", trace_id), ("caller", caller)]
        equal += [("caller", owner.key), ("user_id", owner.user)] if owner else []
        given = {"trace_id": trace_id, "user_id": user_id or person or (owner and owner.user)}
        narrowest = next((name for name, value in given.items() if value), None)

        def column(name: str) -> ColumnElement[str]:
            # SQLite would as soon use the index of a key or a kind that nearly all records share.
            return records.c[name] if narrowest in (None, name) else records.c[name] + ""

        where = [column(name) == value for name, value in equal if value is not None]
        if user_id is not None:
            where.append(self._user_is(user_id))
        if person:
            where.append((records.c.caller == person) | self._user_is(person))
        if kinds:
            where.append(column("kind").in_(kinds))
        contents = []
        for text in holding:
            # Folding the case of every record is slow, and Hangul has none.
            cased, stored = text.lower() != text.upper(), records.c.content
            has = stored.icontains if cased else stored.contains
            contents.append(has(canonical(text)[1:-1], autoescape=True))
        if after is not None:
            where.append(records.c.sequence > after)
        if since and since > date.min:
            where.append(records.c.recorded_at >= _stamp(since, time.min))
        if until:
            where.append(records.c.recorded_at <= _stamp(until, time.max))
        if before is not None:
            where.append(records.c.sequence < before)
        if gaps:
            where.append(_declined_or_unhelpful())
        for row in self.rows(*where, holding=contents, newest_first=newest_first):
            try:
                record = Record(**row | {"content": json.loads(row["content"])})
            except ValueError:
                raise AuditError(f"Audit record {row['sequence']} is damaged.") from None
            if owner in (None, record.owner):
                yield record

    def extent(self, kinds: Sequence[Kind]) -> tuple[int, int]:
        """The first sequence that the log still has, and the last of these kinds."""
        first = select(func.min(records.c.sequence))
        last = select(func.max(records.c.sequence))
        ends = [first, *(last.where(records.c.kind == kind) for kind in kinds)]
        with self.transaction() as connection:
            found = connection.execute(select(*(end.scalar_subquery() for end in ends))).one()
        return found[0] or 0, max(each or 0 for each in found[1:])

    def _user_is(self, user_id: str) -> ColumnElement[bool]:
        return records.c.user_id.in_({user_id, self.masked(user_id)})

    def close(self) -> None:
        self._engine.dispose()


def _stamp(day: date, clock_time: time) -> str:
    return timestamp(datetime.combine(day, clock_time, SEOUL))


def _declined_or_unhelpful() -> ColumnElement[bool]:
    feedback = records.alias()
    last_word = (
        select(func.max(feedback.c.sequence))
        .where(feedback.c.kind == "feedback")
        .group_by(feedback.c.trace_id)
    )
    votes = records.alias()
    unhelpful = select(votes.c.trace_id).where(
        votes.c.sequence.in_(last_word), votes.c.outcome == "unhelpful"
    )
    return (records.c.kind == "answer") & or_(
        records.c.outcome == "no_grounds", records.c.trace_id.in_(unhelpful)
    )
