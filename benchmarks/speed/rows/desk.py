"""The desk on an audit log, and on one with ten times the records, referrals and rulings."""

import json
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import cycle, islice
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from uuid import uuid4

from app.audit.log import AuditLog
from app.audit.records import Caller, Event, Record
from benchmarks.speed.processes import MeasurementError, Server
from benchmarks.speed.table import Row, under, within
from benchmarks.speed.turns import median_seconds, read_by_turns
from benchmarks.speed.workbench import Workbench

_ANSWERS, _STAFF = 200, 300
_REFERRED, _PUBLISHED = 20, 200  # one answer in so many
_READS = {
    "The officers' queue": "/referrals",
    "Record search, a common word": "/desk/records?words=고객",
    "Record search, an absent word": "/desk/records?words=없는낱말",
    "Record search, a person": "/desk/records?person=user7",
    "Subjects": "/desk/subjects",
    "Who was told, with nothing changed": "/desk/outdated",
}


def desk(bench: Workbench) -> Iterator[Row]:
    size, ours, name = bench.options.records, bench.ours, f"{bench.options.records:,} records"

    def row(work: str, seconds: tuple[float, float], times: float = 12.5) -> Row:
        """Linear unless it says otherwise, with a quarter more for noise."""
        return within(f"{work}, {10 * size:,} records", seconds[0], name, seconds[1], times)

    with TemporaryDirectory(dir=bench.folder) as folder:
        real = _real_records(bench, Path(folder, "real"))
        logs = [_filled(bench, Path(folder, str(n)), real, n) for n in (10 * size, size)]
        with ours.serving(**logs[0]) as large, ours.serving(**logs[1]) as small:
            questions, count = bench.questions(), bench.options.queries
            first = [each.post("/query", query=next(questions)).seconds for each in (large, small)]
            yield row("The first `POST /query`", (first[0], first[1]), 2)
            work = f"`POST /query` beside {10 * size // _PUBLISHED} rulings"
            yield row(work, median_seconds(large, small, "/query", questions, count), 1.5)
            for work, path in _READS.items():
                yield row(work, read_by_turns(large, small, path, bench.options.repeats))
            yield row("Export", read_by_turns(large, small, "/desk/export", 1))
            for work in ("Record search, an absent word", "Subjects"):
                yield _meanwhile(large, work, questions)
        runs = [ours.program.run("audit", "verify", "--json", **log) for log in logs]
        if json.loads(runs[0].stdout)["records"] < 10 * size:
            raise MeasurementError("Not every record was verified")
        yield row("`junbeop audit verify`", (runs[0].seconds, runs[1].seconds))


def _meanwhile(server: Server, work: str, questions: Iterator[str]) -> Row:
    waits: list[float] = []
    with ThreadPoolExecutor(1) as pool:
        reading = pool.submit(server.get, _READS[work])
        while not (waits and reading.done()):
            waits.append(server.post("/query", query=next(questions)).seconds)
        reading.result()
    note = f"of {len(waits)}; median {median(waits):.2f} s"
    return under(f"{work}: the slowest `POST /query` meanwhile", max(waits), 1, "s", note)


def _settings(file: Path) -> dict[str, str]:
    url = f"sqlite:///{file}"
    return {"JUNBEOP_AUDIT_URL": url, "JUNBEOP_OFFICERS": "(local)", "JUNBEOP_WORKERS": "1"}


def _real_records(bench: Workbench, file: Path) -> list[Record]:
    """Answers, and last a referral and its ruling."""
    with bench.ours.serving(**_settings(file)) as server:
        questions = islice(bench.questions(), _ANSWERS)
        answers = [server.post("/query", query=question).body for question in questions]
        answer = next(each for each in answers if each["citations"] and not each["notices"])
        referral = server.post("/referrals", trace_id=answer["trace_id"]).body["id"]
        ruling = {"question": "질문", "verdict": "prohibited", "text": "안 됩니다."}
        server.post(f"/referrals/{referral}/ruling", grounds=answer["cited_ids"][:1], **ruling)
    with closing(AuditLog(file)) as log:
        return list(log.find())


def _filled(bench: Workbench, file: Path, real: list[Record], size: int) -> dict[str, str]:
    """Those records again and again, each under a question of its own."""
    *answers, referral, ruling = real
    asked = zip(range(size), cycle(answers), bench.questions(), strict=False)
    with closing(AuditLog(file)) as log, log.transaction() as connection:
        for number, answer, question in asked:
            asker, trace_id = Caller("proxy", f"user{number % _STAFF}"), uuid4().hex
            made = [(answer, {"query": question})]
            if number % _REFERRED == 0:
                public = {"question": question, "publish": number % _PUBLISHED == 0}
                made += [(referral, {}), (ruling, public)]
            for record, request in made:
                content = record.content | {"request": record.content["request"] | request}
                event = Event.by(asker, record.kind, trace_id, record.outcome, content)
                log.link(connection, event)
    return _settings(file)
