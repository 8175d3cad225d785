import pytest

from app.http.server import listen
from data.errors import JunbeopError
from tests.support.serving import sample_service, serving

DESK, LEGAL = {"Authorization": "Bearer desk-key"}, {"Authorization": "bearer legal:key"}


@pytest.fixture(scope="module")
def keyed(tmp_path_factory):
    service = sample_service(
        tmp_path_factory.mktemp("home"), api_keys="desk:desk-key,legal:legal:key"
    )
    with serving(service) as client:
        yield client


@pytest.fixture(scope="module")
def keyless(tmp_path_factory):
    with serving(sample_service(tmp_path_factory.mktemp("home"))) as client:
        yield client


def test_every_operation_but_the_probes_needs_a_key(keyed):
    paths = keyed.get("/openapi.json", headers=DESK).json()["paths"] | {"/openapi.json": ["get"]}
    calls = [(method, path) for path, methods in paths.items() for method in methods]
    open_paths = {path for method, path in calls if keyed.request(method, path).status_code != 401}
    assert open_paths == {"/healthz", "/readyz"}
    assert keyed.get("/").is_success
    assert keyed.get("/static/js/main.js").is_success


@pytest.mark.parametrize("header", [b"Bearer desk", b"Bearer", b"Basic desk-key", b"Bearer \xff"])
def test_a_wrong_key_gets_401(keyed, header):
    reply = keyed.get("/sources", headers={"Authorization": header})
    assert (reply.status_code, reply.headers["www-authenticate"]) == (401, "Bearer")


def test_the_page_folder_gives_out_nothing_above_it(keyed):
    assert keyed.get("/static/%2e%2e/settings.py").status_code == 404


def test_one_caller_can_neither_read_nor_rate_anothers_answers(keyed):
    body = {"query": "손실보전", "user_id": "legal"}
    trace_id = keyed.post("/query", json=body, headers=DESK).json()["trace_id"]
    assert keyed.get(f"/audit/{trace_id}", headers=DESK).json()["records"][0]["caller"] == "desk"
    foreign, unknown = (keyed.get(f"/audit/{name}", headers=LEGAL) for name in (trace_id, "x"))
    assert (foreign.status_code, foreign.content) == (404, unknown.content)
    assert keyed.get("/audit", headers=LEGAL).json()["records"] == []
    vote = {"trace_id": trace_id, "helpful": False}
    assert keyed.post("/feedback", json=vote, headers=LEGAL).status_code == 404


def test_with_keys_the_server_answers_under_any_name(keyed):
    assert keyed.get("/sources", headers=DESK | {"Host": "junbeop.example"}).is_success


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "localhost:8000", "Origin": "http://localhost:8000"}, 200),
        ({"Host": "[::1]:8000"}, 200),
        ({"Host": "other.example"}, 403),
        ({"Host": "127.0.0.1.other.example"}, 403),
        ({"Origin": "http://other.example"}, 403),
        ({"Origin": "null"}, 403),
        ({"Host": "localhost:8000", "Origin": "http://localhost:3000"}, 403),
    ],
)
def test_without_keys_only_this_machines_own_names_are_served(keyless, headers, status):
    assert keyless.get("/sources", headers=headers).status_code == status


@pytest.mark.parametrize("host", ["0.0.0.0", "::", ""])
def test_without_keys_the_server_will_not_listen_beyond_loopback(host):
    with pytest.raises(JunbeopError, match="JUNBEOP_API_KEYS"):
        listen(host, 0, has_keys=False)


def test_a_port_in_use_is_named(keyless):
    with pytest.raises(JunbeopError, match="--port"):
        listen("127.0.0.1", keyless.base_url.port, has_keys=False)


@pytest.mark.parametrize("path", ["/query", "/query/stream"])
def test_only_ones_own_answer_can_be_followed(keyed, path):
    first = keyed.post("/query", json={"query": "판매수수료 받아도 되나요"}, headers=DESK).json()
    body = {"query": "그럼 얼마까지요?", "follows": first["trace_id"]}
    assert "예시투자자보호법시행령||제4조" in keyed.post(path, json=body, headers=DESK).text
    foreign = keyed.post(path, json=body, headers=LEGAL)
    unknown = keyed.post(path, json=body | {"follows": "x"}, headers=DESK)
    assert (foreign.status_code, foreign.content) == (404, unknown.content)
