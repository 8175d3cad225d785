import stat
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, date, datetime
from unittest import mock

import pytest

from app.audit.chain import prune, verify
from app.audit.database import head, records
from app.audit.log import AuditLog
from app.audit.records import AuditError, Event, seal
from tests.support.postgres import postgres_server


@pytest.fixture(scope="module")
def postgres():
    with postgres_server() as server:
        yield server


@pytest.fixture(params=["sqlite", pytest.param("postgresql", marks=pytest.mark.slow)])
def address(request, tmp_path):
    if request.param == "sqlite":
        return tmp_path / "new folder?" / "audit.sqlite3"
    return request.getfixturevalue("postgres").new_database()


@pytest.fixture
def log(address):
    log = AuditLog(address)
    yield log
    log.close()


def event(trace_id="t", query="질문", **fields):
    defaults = {"kind": "answer", "caller": "desk", "outcome": "answered"}
    return Event(trace_id=trace_id, content={"request": {"query": query}}, **defaults | fields)


def fill(log, count=5):
    return [log.append(event(f"t{number}")) for number in range(count)]


def execute(log, *statements):
    with log.transaction() as connection:
        for statement in statements:
            connection.execute(statement)


def test_a_record_reads_back_as_written(log):
    written = log.append(event("abc", "널\x00문자와 😀, '따옴표'", user_id="u1"))
    assert list(log.find(trace_id="abc")) == [written]
    assert not list(log.find(trace_id="abc", caller="another"))
    assert verify(log).intact


def test_personal_numbers_are_masked_but_identifiers_are_not(log):
    trace_id = "9001011234567" + "a" * 19
    log.append(event(trace_id, "고객 900101-1234567", user_id="010-1234-5678"))
    [row] = log.rows()
    assert row["trace_id"] == trace_id
    assert "1234567" not in row["content"]
    assert "1234-5678" not in row["user_id"]
    assert list(log.find(user_id="010-1234-5678"))


def test_replicas_starting_and_writing_together_keep_one_chain(address, log):
    def replica(number):
        own = AuditLog(address)
        for turn in range(10):
            own.append(event(f"{number}-{turn}"))
        intact = verify(own).intact
        own.close()
        return intact

    with ThreadPoolExecutor(6) as pool:
        assert all(pool.map(replica, range(6)))
    assert [record.sequence for record in log.find()] == list(range(1, 61))


def nth(sequence):
    return records.c.sequence == sequence


TAMPERING = {
    "edited text": (records.update().where(nth(2)).values(content="{}"), "2 was altered"),
    "edited caller": (records.update().where(nth(3)).values(caller="x"), "3 was altered"),
    "edited last record": (records.update().where(nth(5)).values(user_id="x"), "5 was altered"),
    "a hole": (records.delete().where(nth(3)), "before 4"),
    "first record gone": (records.delete().where(nth(1)), "no prune"),
    "last record gone": (records.delete().where(nth(5)), "newest"),
    "emptied": (records.delete(), "newest"),
}


@pytest.mark.parametrize(("statement", "fault"), TAMPERING.values(), ids=TAMPERING)
def test_tampering_shows_and_later_records_do_not_hide_it(log, statement, fault):
    fill(log)
    execute(log, statement)
    assert fault in verify(log).fault
    log.append(event())
    assert not verify(log).intact
    with pytest.raises(AuditError, match="Nothing was pruned"):
        prune(log, 10, "(cli)", None)


def test_a_resealed_last_record_disagrees_with_the_head(log):
    fill(log)
    row = [*log.rows()][-1] | {"outcome": "no_grounds"}
    execute(log, records.update().where(nth(5)).values(row | {"hash": seal(row)}))
    assert "newest" in verify(log).fault


def test_only_an_anchor_shows_a_cut_that_moved_the_head_too(log):
    fourth = fill(log)[3]
    anchor = verify(log).anchor
    assert verify(log, anchor).intact
    execute(log, records.delete().where(nth(5)), head.update().values(sequence=4, hash=fourth.hash))
    assert verify(log).intact
    assert "anchor" in verify(log, anchor).fault


def test_pruning_keeps_young_records_and_a_whole_chain(log):
    for year in (2010, 2011, 2020, 2012):  # the last: a replica with a wrong clock
        log.clock = lambda year=year: datetime(year, 6, 1, tzinfo=UTC)
        log.append(event(str(year)))
    log.clock = lambda: datetime(2028, 2, 29, tzinfo=UTC)
    assert prune(log, 10, "(cli)", "operator") == 2
    assert prune(log, 10, "(cli)", "operator") == 0
    assert [record.kind for record in log.find()] == ["answer", "answer", "prune"]
    assert verify(log).intact
    execute(log, records.delete().where(nth(3)))
    assert "no prune" in verify(log).fault


def test_gaps_are_the_declined_and_those_last_called_unhelpful(log):
    log.append(event("declined", outcome="no_grounds"))
    for trace_id, votes in {"fine": [], "bad": ["un"], "forgiven": ["un", ""]}.items():
        log.append(event(trace_id))
        for vote in votes:
            log.append(event(trace_id, kind="feedback", outcome=f"{vote}helpful"))
    assert [record.trace_id for record in log.find(gaps=True)] == ["declined", "bad"]


def test_days_are_days_in_seoul(log):
    log.clock = lambda: datetime(2026, 3, 1, 15, 30, tzinfo=UTC)
    log.append(event())
    assert list(log.find(since=date(2026, 3, 2), until=date(2026, 3, 2)))
    assert list(log.find(since=date.min, until=date.max))
    assert not list(log.find(until=date(2026, 3, 1)))


def test_reading_crosses_pages(log, monkeypatch):
    monkeypatch.setattr("app.audit.log._PAGE", 2)
    fill(log)
    assert [record.sequence for record in log.find(newest_first=True, before=5)] == [4, 3, 2, 1]
    assert verify(log).records == 5


def test_a_search_for_a_rare_word_lets_writers_in_between_its_pages(log, monkeypatch):
    monkeypatch.setattr("app.audit.log._PAGE", 2)
    log.append(event("rare", "드문말"))
    fill(log, 12)
    with mock.patch.object(log, "transaction", wraps=log.transaction) as transaction:
        assert [r.trace_id for r in log.find(holding=["드문말"], newest_first=True)] == ["rare"]
    assert transaction.call_count > 13 / 2


def test_a_newer_format_is_refused(address, log):
    execute(log, head.update().values(format=2))
    with pytest.raises(AuditError, match="format 2"):
        AuditLog(address).append(event())


def test_the_log_fails_while_postgres_is_down_and_resumes(postgres):
    log = AuditLog(postgres.new_database())
    log.append(event())
    postgres.stop()
    try:
        with pytest.raises(AuditError, match="unavailable"):
            log.append(event())
    finally:
        postgres.start()
    assert log.append(event()).sequence == 2
    log.close()


def test_the_sqlite_file_is_private(tmp_path):
    AuditLog(tmp_path / "audit.sqlite3").append(event())
    assert stat.S_IMODE((tmp_path / "audit.sqlite3").stat().st_mode) == 0o600


@pytest.mark.parametrize("url", ["mysql://u:secret@127.0.0.1/a", "sqlite://", "secret"])
def test_an_unusable_url_is_refused_without_echoing_it(url):
    with pytest.raises(AuditError, match="JUNBEOP_AUDIT_URL") as refusal:
        AuditLog(url)
    assert "secret" not in str(refusal.value)


def test_a_rehearsal_leaves_nothing_behind(log):
    log.rehearse()
    fill(log, 2)
    log.rehearse()
    assert log.append(event()).sequence == 3
    assert (verify(log).intact, verify(log).records) == (True, 3)
