"""No request, and no run of ingests, takes more than its share."""

import asyncio
import gc
import re
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from pathlib import Path

import psutil
import pytest
from starlette.exceptions import HTTPException

from app.http.admission import Queue
from app.service import Service
from tests.support.office_files import docx
from tests.support.rulebooks import ingest_paths, rulebook
from tests.support.serving import indexed_home, sample_service, serving, settings_for, wait_until

pytestmark = pytest.mark.slow

QUESTION = {"query": "고객의 손실을 보전해 줘도 되나요?"}
MEMO = {"text": "예시투자자보호법 제7조의 청약 철회 기간은 10일이다."}


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    with serving(sample_service(tmp_path_factory.mktemp("home"))) as running:
        yield running


@pytest.fixture(scope="module")
def huge_table():
    row = "<w:tr>" + "<w:tc><w:p><w:r><w:t>가</w:t></w:r></w:p></w:tc>" * 6 + "</w:tr>"
    return {"file": ("memo.docx", docx(f"<w:tbl>{row * 170_000}</w:tbl>"))}


def readers():
    return [child for child in psutil.Process().children() if "confined" in str(command(child))]


def command(process):
    try:
        return process.cmdline()
    except psutil.NoSuchProcess:
        return []


@pytest.mark.parametrize(
    ("limit", "value", "cause"),
    [("MAX_MEMORY_BYTES", 128 * 2**20, "메모리 128 MB"), ("MAX_SECONDS", 0.05, "0.05초")],
)
def test_a_costly_upload_is_refused_by_name(client, huge_table, monkeypatch, limit, value, cause):
    monkeypatch.setattr("data.parse.confined.MAX_SECONDS", 600)
    monkeypatch.setattr(f"data.parse.confined.{limit}", value)
    reply = client.post("/check/file", files=huge_table)
    assert (reply.status_code, cause in reply.json()["detail"]) == (422, True)
    assert not readers()


def test_a_client_that_leaves_ends_the_reading(client, huge_table, monkeypatch):
    monkeypatch.setattr("data.parse.confined.MAX_SECONDS", 600)
    monkeypatch.setattr("data.parse.confined.MAX_MEMORY_BYTES", 2**40)
    request = client.build_request("POST", "/check/file", files=huge_table)
    connection = HTTPConnection("127.0.0.1", client.base_url.port)
    connection.request("POST", "/check/file", request.read(), dict(request.headers))
    wait_until(readers)
    [reader] = readers()
    reader.suspend()  # so that it cannot end by itself
    connection.close()
    wait_until(lambda: not reader.is_running(), 20)


def held(monkeypatch, method):
    """Calls of a Service's method wait for the event. Also returns the calls begun."""
    release, begun, usual = threading.Event(), [], getattr(Service, method)

    def waiting(*arguments):
        begun.append(method)
        release.wait(60)
        return usual(*arguments)

    monkeypatch.setattr(Service, method, waiting)
    return release, begun


def test_those_who_would_wait_too_long_get_429_and_the_rest_an_answer(tmp_path, monkeypatch):
    service = sample_service(tmp_path)
    monkeypatch.setattr("app.http.admission._PATIENCE", 0.001)
    with serving(service) as client, ThreadPoolExecutor(12) as pool:
        release, _ = held(monkeypatch, "search")
        asked = [pool.submit(client.post, "/search", json=QUESTION) for _ in range(12)]
        wait_until(lambda: sum(each.done() for each in asked) == 8)
        release.set()
        replies = [each.result() for each in asked]
        assert sorted(reply.status_code for reply in replies) == [200] * 4 + [429] * 8
        assert all("retry-after" in reply.headers for reply in replies if reply.is_error)
        assert client.post("/query", json=QUESTION).is_success


async def test_a_wait_that_is_foreseen_is_refused_at_once(monkeypatch):
    clock = iter(range(0, 10_000, 100))  # each turn takes 100 seconds
    monkeypatch.setattr("app.http.admission.monotonic", lambda: next(clock))
    queue = Queue(at_once=1, patience=150)

    async def served():
        async with queue.turn():
            await asyncio.sleep(0)

    for _ in range(3):
        await served()
    ends = await asyncio.gather(*(served() for _ in range(5)), return_exceptions=True)
    assert [isinstance(end, HTTPException) for end in ends] == [False] * 3 + [True] * 2


def test_memos_take_neither_the_places_nor_the_threads_of_questions(tmp_path, monkeypatch):
    service = sample_service(tmp_path, max_in_flight=16, request_timeout=6000)
    with serving(service) as client, ThreadPoolExecutor(20) as pool:
        release, begun = held(monkeypatch, "ready_to_check")
        checks = [pool.submit(client.post, "/check", json=MEMO) for _ in range(20)]
        wait_until(lambda: sum(each.done() for each in checks) == 12)
        assert client.post("/query", json=QUESTION).is_success
        assert len(begun) == 1
        release.set()
        assert sorted(each.result().status_code for each in checks) == [200] * 8 + [429] * 12


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_replaced_generations_are_unmapped(tmp_path):
    home = indexed_home(tmp_path / "home")
    thresholds = gc.get_threshold()
    gc.set_threshold(0)  # the command collects seldom
    try:
        with serving(Service(settings_for(home))) as client:
            for days in range(3, 7):
                ingest_paths(home, rulebook(tmp_path, days=days))
                client.post("/query", json=QUESTION).raise_for_status()
                client.post("/check", json=MEMO).raise_for_status()
            maps = Path("/proc/self/maps").read_text("utf-8")
    finally:
        gc.set_threshold(*thresholds)
    assert len(set(re.findall(rf"{home}/index/([^/]+)", maps))) == 1
