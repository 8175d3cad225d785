"""The export for an inspection: the records, and whether their chain held when they were taken."""

import json
from collections.abc import Iterator
from datetime import date
from shutil import copyfileobj
from tempfile import TemporaryFile
from typing import IO
from uuid import uuid4
from zipfile import ZIP_DEFLATED, ZipFile

from app.audit.chain import verify
from app.audit.log import AuditLog
from app.audit.records import Caller, Event, Record
from app.audit.spreadsheet import write_spreadsheet


def export(
    log: AuditLog,
    file: IO[bytes],
    caller: Caller,
    person: str | None,
    since: date | None,
    until: date | None,
) -> None:
    """The export is itself recorded, and holds nothing later than that record."""
    asked = {"person": person, "since": since and str(since), "until": until and str(until)}
    own = log.append(Event.by(caller, "export", uuid4().hex, "exported", {"request": asked}))
    with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as archive, TemporaryFile() as sheet:
        count = 0
        with archive.open("records.jsonl", "w", force_zip64=True) as lines:

            def copied() -> Iterator[Record]:
                nonlocal count
                for each in log.find(person=person, since=since, until=until, before=own.sequence):
                    lines.write(f"{each.model_dump_json()}\n".encode())
                    count += 1
                    yield each

            write_spreadsheet(sheet, copied())
        sheet.seek(0)
        with archive.open("records.csv", "w", force_zip64=True) as cells:
            copyfileobj(sheet, cells)
        report = verify(log).model_dump() | {
            "selection": asked,
            "exported": count,
            "exported_by": caller.name,
            "exported_at": own.recorded_at,
        }
        archive.writestr("verification.json", json.dumps(report, ensure_ascii=False, indent=2))
