import csv
import io
import json
from urllib.parse import quote

import pytest
from prometheus_client.parser import text_string_to_metric_families

from app.requests import MAX_MEMO_CHARS, MAX_QUESTION_CHARS
from app.sample import FICTIONAL
from tests.support.serving import sample_service, serving, stream_events

QUESTION = "고객의 손실을 보전해 줘도 되나요?"
LOSS_RULE = "예시투자자보호법||제8조"
QUERY = {"query": QUESTION}


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    with serving(sample_service(tmp_path_factory.mktemp("home"))) as client:
        yield client


def ask(client, **fields):
    return client.post("/query", json={"query": QUESTION} | fields).raise_for_status().json()


def test_each_quote_is_a_run_of_the_provision_that_its_id_opens(client):
    answer = ask(client)
    assert (answer["status"], answer["mode"], answer["verdict"]) == ("answered", "quoted", None)
    assert LOSS_RULE in answer["cited_ids"]
    for citation in answer["citations"]:
        provision = client.get(f"/provisions/{quote(citation['evidence_id'])}").json()
        assert citation["quote"] in provision["text"]


def test_the_sample_is_labelled_wherever_its_words_appear(client):
    answer = ask(client)
    assert FICTIONAL in answer["answer"]
    for reply in (
        answer,
        client.post("/search", json={"query": QUESTION}).json(),
        client.get(f"/provisions/{LOSS_RULE}").json(),
        client.get("/changes", params={"source": "예시투자자보호법", "from": "2021-01-01"}).json(),
        client.get("/info").json(),
    ):
        assert FICTIONAL in reply["notices"]


def test_the_stream_shows_lanes_then_evidence_then_the_recorded_answer(client):
    events = stream_events(client.post("/query/stream", json={"query": QUESTION}))
    assert [name for name, _ in events] == ["lanes", "lane", "lane", "lane", "evidence", "answer"]
    answer = events[-1][1]
    [record] = client.get(f"/audit/{answer['trace_id']}").json()["records"]
    assert record["content"]["reply"] == answer


def test_search_keeps_to_its_lanes_and_its_count(client):
    body = {"query": "손실보전", "lanes": ["법규", "법규"], "top_k": 2}
    results = client.post("/search", json=body).json()["results"]
    assert [result["lane"] for result in results] == ["법규", "법규"]
    assert results[0]["evidence_id"] == LOSS_RULE


def test_a_provision_is_read_as_of_a_day(client):
    path = "/provisions/예시 투자자 보호법 5조"
    assert client.get(path, params={"as_of": "2025-01-01"}).json()["status"] == "in_force"
    deleted = client.get(path).json()
    assert (deleted["status"], deleted["successors"]) == ("deleted", ["예시투자자보호법||제6조의2"])
    assert client.get(path, params={"as_of": "1999-01-01"}).status_code == 404


def test_an_unknown_id_gets_real_suggestions(client):
    reply = client.get("/provisions/예시투자자보호법||제99조")
    assert reply.status_code == 404
    assert client.get(f"/provisions/{reply.json()['suggestions'][0]}").is_success


@pytest.mark.parametrize(
    ("url", "tool", "arguments"),
    [
        (
            "/provisions/{evidence_id}",
            "read_provision",
            {"evidence_id": "예시투자자보호법||제99조"},
        ),
        ("/provisions/{evidence_id}", "read_provision", {"evidence_id": "아무 말"}),
        (
            "/provisions/{evidence_id}?as_of={as_of}",
            "read_provision",
            {"evidence_id": LOSS_RULE, "as_of": "1990-01-01"},
        ),
        ("/changes?source={source}&from=2021-01-01", "search", QUERY | {"source": "없는법"}),
        ("/sources?as_of={as_of}", "search", QUERY | {"as_of": "2026.3.1"}),
        ("/query", "search", QUERY | {"lanes": ["판례"]}),
    ],
    ids=["no such id", "not an id", "too early", "no such source", "dotted day", "no such lane"],
)
def test_a_refusal_gives_the_hint_of_the_guarded_tools(client, url, tool, arguments):
    reply = client.get(url.format(**arguments)) if "{" in url else client.post(url, json=arguments)
    problem = reply.json()
    assert problem["suggestions"]
    assert client.post(f"/tools/{tool}", json=arguments).json() == {
        "verifier_error": problem["verifier_error"],
        "hint": problem["detail"],
        "suggested": problem["suggestions"],
    }


def test_citation_spans_index_the_text_as_sent(client):
    text = "😀\r\n  예시투자자보호법 제5조"
    [cited] = client.post("/citations", json={"text": text}).json()["citations"]
    assert (text[cited["start"] : cited["end"]], cited["status"]) == (text[5:], "deleted")


@pytest.mark.parametrize("day", ["0001-01-01", "9999-12-31"])
def test_the_ends_of_the_calendar_break_nothing(client, day):
    for path in ("/query", "/search"):
        assert client.post(path, json={"query": QUESTION, "as_of": day}).is_success
    for path in ("/sources", "/sources/stale", "/sources/conflicts", f"/provisions/{LOSS_RULE}"):
        assert client.get(path, params={"as_of": day}).status_code in (200, 404)


@pytest.mark.parametrize(
    ("path", "parameters", "expected"),
    [
        ("/sources", {}, "예시증권 내부통제규정"),
        ("/sources/stale", {}, "예시증권 투자권유준칙"),
        ("/sources/conflicts", {}, "예시 투자자 보호법 제11조 제1호"),
        ("/changes", {"source": "예시투자자보호법", "from": "2021-01-01"}, "제6조의2"),
    ],
)
def test_lists_come_as_json_or_as_csv_for_excel(client, path, parameters, expected):
    assert expected in client.get(path, params=parameters).text
    sheet = client.get(path, params=parameters | {"format": "csv"})
    assert sheet.content.startswith(b"\xef\xbb\xbf")
    assert any(expected in row for row in csv.reader(io.StringIO(sheet.text)))


INVALID = {
    "blank": ("/query", {"query": " \u3000\u200b\n"}),
    "missing": ("/query", {}),
    "too long": ("/query", {"query": "가" * (MAX_QUESTION_CHARS + 1)}),
    "30 February": ("/query", {"query": "질문", "as_of": "2026-02-30"}),
    "a date as a number": ("/query", {"query": "질문", "as_of": 0}),
    "a misspelt as_of": ("/query", {"query": "질문", "asof": "2020-01-01"}),
    "an unknown lane": ("/search", {"query": "질문", "lanes": ["판례"]}),
    "no lane at all": ("/search", {"query": "질문", "lanes": []}),
    "top_k of nought": ("/search", {"query": "질문", "top_k": 0}),
    "half a surrogate pair": ("/query/stream", {"query": "\ud83d"}),
    "a key of half a pair": ("/query", {"query": "질문", "\ud83d": 1}),
    "a memo too long": ("/citations", {"text": "가" * (MAX_MEMO_CHARS + 1)}),
    "a list for a body": ("/citations", []),
}


@pytest.mark.parametrize(("path", "body"), INVALID.values(), ids=INVALID)
def test_invalid_input_gets_422_in_korean(client, path, body):
    headers = {"Content-Type": "application/json"}
    reply = client.post(path, content=json.dumps(body), headers=headers)
    assert (reply.status_code, reply.json()["code"]) == (422, "invalid")
    assert not reply.json()["detail"].isascii()


@pytest.mark.parametrize(
    "url",
    [
        f"/provisions/{LOSS_RULE}?as_of=2026-13-01",
        f"/provisions/{LOSS_RULE}?date=2020-01-01",
        "/changes?source=예시투자자보호법&from=2026-01-02&to=2026-01-01",
    ],
)
def test_invalid_parameters_get_422(client, url):
    assert client.get(url).status_code == 422


def test_a_record_says_who_asked_what_and_on_which_index(client):
    answer = ask(client, query=f"900101-1234567 {QUESTION}", user_id="desk-7")
    [record] = client.get("/audit", params={"user_id": "desk-7"}).json()["records"]
    assert (record["trace_id"], record["caller"]) == (answer["trace_id"], "(local)")
    assert record["content"]["request"]["query"] == f"[주민등록번호] {QUESTION}"
    assert record["content"]["provenance"]["generation"]


def test_unhelpful_answers_join_the_gaps(client):
    trace_id = ask(client)["trace_id"]
    for helpful in (False, True):
        reply = client.post("/feedback", json={"trace_id": trace_id, "helpful": helpful})
        assert reply.status_code == 204
        assert (trace_id in client.get("/audit", params={"gaps": True}).text) is not helpful
    assert client.post("/feedback", json={"trace_id": "x", "helpful": True}).status_code == 404


def test_metrics_count_by_route_and_never_by_what_was_typed(client):
    ask(client)
    client.get(f"/provisions/{LOSS_RULE}")
    client.get("/no-such-page")
    text = client.get("/metrics").text
    samples = [s for family in text_string_to_metric_families(text) for s in family.samples]
    labels = [(sample.name, sample.labels) for sample in samples if sample.value]
    assert ("junbeop_answers_total", {"status": "answered", "mode": "quoted"}) in labels
    route = {"route": "/provisions/{evidence_id}", "status": "200"}
    assert ("junbeop_requests_total", route) in labels
    assert "no-such-page" not in text


def test_no_page_may_load_from_outside(client):
    assert "default-src 'none'" in client.get("/").headers["content-security-policy"]
    assert {client.get(path).status_code for path in ("/docs", "/redoc")} == {404}
