import json
import shutil
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager

import pytest

from app.audit.chain import verify
from app.audit.database import records
from app.http.limits import MAX_JSON_BYTES
from app.service import Service
from data.ingest.inputs import find_inputs
from data.ingest.pipeline import ingest
from data.parse.documents import Hints
from tests.support.model_server import Fault, ModelServer
from tests.support.serving import (
    indexed_home,
    sample_service,
    serving,
    settings_for,
    stream_events,
    wait_until,
)

QUESTION = {"query": "고객의 손실을 보전해 줘도 되나요?"}
JSON = {"Content-Type": "application/json"}
PATIENT = {"classify_timeout": 600, "request_timeout": 6000}


@pytest.fixture
def models():
    with ModelServer() as server:
        yield server


def with_llm(home, models, **settings):
    return sample_service(home, llm_model="scripted", llm_url=models.url, **settings)


@contextmanager
def open_request(client, path, withheld=0):
    """A POST whose connection closes with the block."""
    body = json.dumps(QUESTION).encode()
    head = (
        f"POST {path} HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\n"
        f"Content-Length: {len(body) + withheld}\r\n\r\n"
    )
    with socket.create_connection(("127.0.0.1", client.base_url.port), timeout=60) as connection:
        connection.sendall(head.encode() + body)
        yield connection


def add_rulebook(service, folder, number):
    file = folder / f"{number}.txt"
    text = f"보안지침\n\n제1조(비밀번호) 임직원은 비밀번호를 {number}일마다 바꾸어야 한다.\n"
    file.write_text(text, encoding="utf-8")
    ingest(find_inputs([file], Hints(name=f"보안지침{number}")), service.location)


def test_with_no_index_the_reply_is_503_until_one_is_made(tmp_path):
    service = Service(settings_for(tmp_path / "home"))
    with serving(service, ready=False) as client:
        for reply in (
            *(client.post(path, json=QUESTION) for path in ("/query", "/query/stream", "/search")),
            client.post("/citations", json={"text": "상법 제1조"}),
            client.get("/provisions/상법||제1조"),
            client.get("/sources"),
        ):
            assert (reply.status_code, reply.json()["code"]) == (503, "index_unavailable")
            assert "junbeop ingest" in reply.json()["detail"]
        wait_until(lambda: client.get("/readyz").json()["code"] == "index_unavailable")
        add_rulebook(service, tmp_path, 90)
        wait_until(lambda: client.get("/readyz").is_success)
        assert client.post("/search", json={"query": "비밀번호"}).json()["results"]


def test_an_index_that_goes_away_is_503_and_never_no_grounds(tmp_path):
    with serving(Service(settings_for(indexed_home(tmp_path)))) as client:
        shutil.rmtree(tmp_path / "index")
        assert client.post("/query", json=QUESTION).status_code == 503
        wait_until(lambda: client.get("/readyz").status_code == 503)
        assert client.get("/healthz").is_success


@pytest.mark.slow
def test_new_generations_are_picked_up_with_no_failed_or_mixed_up_reply(tmp_path):
    service = Service(settings_for(indexed_home(tmp_path / "home")))
    done = threading.Event()

    def keep_asking(article):
        count = 0
        while not done.is_set():
            reply = client.post("/query", json={"query": f"예시투자자보호법 {article}"})
            assert reply.raise_for_status().json()["cited_ids"][0].endswith(f"||{article}")
            assert client.get("/healthz").is_success
            count += 1
        return count

    with serving(service) as client, ThreadPoolExecutor(5) as pool:
        askers = [pool.submit(keep_asking, f"제{number}조") for number in (3, 4, 7, 8, 10)]
        try:
            for number in (30, 60, 90):
                add_rulebook(service, tmp_path, number)
                assert client.get(f"/provisions/보안지침{number}||제1조").is_success
        finally:
            done.set()
        asked = sum(asker.result() for asker in askers)
    verification = verify(service.audit)
    assert (verification.intact, verification.records) == (True, asked)


def test_an_answer_that_cannot_be_recorded_is_not_given(tmp_path):
    service = sample_service(tmp_path)
    with serving(service) as client:
        with service.audit.transaction() as connection:
            records.drop(connection)
        reply = client.post("/query", json=QUESTION)
        assert (reply.status_code, reply.json()["code"]) == (503, "audit_unavailable")
        events = dict(stream_events(client.post("/query/stream", json=QUESTION)))
        assert "answer" not in events
        assert events["error"]["code"] == "audit_unavailable"


@pytest.mark.parametrize(
    "fault", [Fault(status=500), Fault(hang=True), "{{nonsense"], ids=["down", "slow", "nonsense"]
)
def test_a_failing_llm_degrades_the_answer(tmp_path, models, fault):
    models.script("*", fault)
    timeouts = dict.fromkeys(("classify_timeout", "draft_timeout", "synthesize_timeout"), 0.5)
    with serving(with_llm(tmp_path, models, **timeouts)) as client:
        answer = client.post("/query", json=QUESTION).json()
        assert (answer["status"], answer["mode"]) == ("answered", "quoted")
        assert answer["degraded"] == ["llm"]
        assert 'junbeop_degraded_total{part="llm"} 1' in client.get("/metrics").text
        assert client.get("/readyz").is_success


def test_a_failing_embedder_degrades_the_search(tmp_path, models):
    service = sample_service(tmp_path, embedder_model="scripted", embedder_url=models.url)
    with serving(service) as client:
        assert client.post("/search", json=QUESTION).json()["degraded"] == []
        models.script("embed", Fault(status=500))
        reply = client.post("/search", json=QUESTION).json()
        assert reply["results"]
        assert reply["degraded"] == ["embedder"]


@pytest.mark.parametrize("path", ["/query", "/search"])
def test_a_hung_embedder_is_given_up_inside_the_searchs_deadline(tmp_path, models, path):
    embedder = {"embedder_model": "scripted", "embedder_url": models.url}
    with serving(
        sample_service(tmp_path, search_timeout=6, request_timeout=9, **embedder)
    ) as client:
        models.script("embed", Fault(hang=True))
        assert client.post(path, json=QUESTION).json()["degraded"] == ["embedder"]


def test_a_search_past_its_deadline_is_503(tmp_path, monkeypatch):
    with serving(sample_service(tmp_path, request_timeout=0.2)) as client:
        replied = threading.Event()
        monkeypatch.setattr(Service, "search", lambda *_: replied.wait(60))
        reply = client.post("/search", json=QUESTION)
        replied.set()
        assert (reply.status_code, reply.json()["code"]) == (503, "index_unavailable")


def test_the_record_names_the_model_and_the_prompts(tmp_path, models):
    with serving(with_llm(tmp_path, models)) as client:
        trace_id = client.post("/query", json=QUESTION).json()["trace_id"]
        [record] = client.get(f"/audit/{trace_id}").json()["records"]
    assert record["content"]["provenance"]["llm"] == "scripted"
    assert {"classify", "synthesize"} <= record["content"]["provenance"]["prompts"].keys()


@pytest.mark.parametrize("path", ["/query", "/query/stream"])
def test_a_client_that_leaves_cancels_its_model_call(tmp_path, models, path, caplog):
    models.script("classify", Fault(hang=True))
    with serving(with_llm(tmp_path, models, max_in_flight=1, **PATIENT)) as client:
        with open_request(client, path):
            call = models.wait_for("classify")
        assert call.abandoned.wait(20)
        wait_until(lambda: client.get("/audit").json().get("records") == [])
    assert len(models.requests) == 1
    assert not [record for record in caplog.records if record.levelname == "ERROR"]


def test_a_full_server_says_429_and_still_answers_its_probes(tmp_path, models):
    models.script("classify", Fault(hang=True))
    with serving(with_llm(tmp_path, models, max_in_flight=2, **PATIENT)) as client:
        with ExitStack() as held:
            for _ in range(2):
                held.enter_context(open_request(client, "/query"))
            models.wait_for("classify", 2)
            refused = client.post("/search", json=QUESTION)
            assert (refused.status_code, refused.headers["retry-after"]) == (429, "2")
            assert all(client.get(path).is_success for path in ("/healthz", "/readyz", "/metrics"))
        wait_until(lambda: client.post("/search", json=QUESTION).is_success)


def test_bodies_are_limited_in_size_and_in_time(tmp_path, monkeypatch):
    with serving(sample_service(tmp_path)) as client:
        declared = b" " * (MAX_JSON_BYTES + 1)
        chunked = (b" " * 65536 for _ in range(MAX_JSON_BYTES // 65536 + 1))
        for body in (declared, chunked):
            reply = client.post("/citations", content=body, headers=JSON)
            assert (reply.status_code, reply.json()["code"]) == (413, "too_large")
        monkeypatch.setattr("app.http.limits.BODY_SECONDS", 0.1)
        with open_request(client, "/query", withheld=1) as connection:
            assert connection.recv(100).startswith(b"HTTP/1.1 408")


def test_a_body_in_cp949_is_refused_by_name(tmp_path):
    with serving(sample_service(tmp_path)) as client:
        body = json.dumps(QUESTION, ensure_ascii=False).encode("cp949")
        assert "UTF-8" in client.post("/query", content=body, headers=JSON).json()["detail"]
