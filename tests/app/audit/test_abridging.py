import asyncio

import pytest

from app.audit.abridging import size_of
from app.audit.chain import verify
from app.audit.records import AuditError, Caller, Event
from app.requests import CheckRequest
from tests.support.serving import run_junbeop, sample_service

RIGHT = "예시투자자보호법 제7조의 청약 철회 기간은 7일이다.\n"
WRONG = "예시투자자보호법 제7조의 청약 철회 기간은 10일이다.\n"


@pytest.mark.parametrize(("limit", "whole"), [(30_000, True), (8_000, False)])
@pytest.mark.slow
def test_a_long_check_is_recorded_within_the_limit(tmp_path, monkeypatch, limit, whole):
    monkeypatch.setattr("app.audit.abridging.MAX_CONTENT_BYTES", limit)
    service, text = sample_service(tmp_path), RIGHT * 29 + WRONG
    reply = asyncio.run(service.check(CheckRequest(text=text), Caller("desk")))
    [record] = service.records(reply.trace_id, Caller("desk"))
    claims = record.content["reply"]["claims"]
    assert size_of(record.content) <= limit
    assert (record.asked, claims[-1]["verdict"]) == (text, "mismatch")
    assert len(claims) + record.content["abridged"]["claims"] == len(reply.claims) == 30
    assert (len(claims) == 30) is whole
    assert verify(service.audit).intact
    assert "7일" in run_junbeop("audit", "export", "--csv", "--sample", home=tmp_path).stdout


def test_a_record_that_cannot_be_abridged_is_refused(tmp_path):
    content = {"request": {"text": "가" * 2_000_000}}
    event = Event(kind="check", trace_id="t", caller="desk", outcome="match", content=content)
    with pytest.raises(AuditError, match="4 MiB"):
        sample_service(tmp_path).audit.append(event)
