import pytest

from tests.support.office_files import docx
from tests.support.serving import sample_service, serving

WRONG = "예시투자자보호법 제7조의 청약 철회 기간은 10일이다."


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    with serving(sample_service(tmp_path_factory.mktemp("home"))) as running:
        yield running


def test_a_check_is_recorded_before_it_is_sent(client):
    reply = client.post("/check", json={"text": WRONG, "user_id": "u1"}).json()
    assert (reply["verdict"], reply["claims"][0]["actual"]) == ("mismatch", "7일 이내")
    assert "가상의 예제" in reply["notices"][0]
    (record,) = client.get(f"/audit/{reply['trace_id']}").json()["records"]
    assert (record["kind"], record["outcome"], record["user_id"]) == ("check", "mismatch", "u1")


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("cp949.txt", WRONG.encode("cp949")),
        ("utf16.txt", WRONG.encode("utf-16")),
        ("memo.html", f"<html><body><p>{WRONG}</p></body></html>".encode()),
        ("memo.docx", docx(f"<w:p><w:r><w:t>{WRONG}</w:t></w:r></w:p>")),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_upload_comes_back_with_the_text_that_its_spans_index(client, name, content):
    files, form = {"file": (name, content)}, {"as_of": "2026-09-01"}
    reply = client.post("/check/file", files=files, data=form).json()
    (claim,) = reply["claims"]
    assert reply["text"][claim["start"] : claim["end"]] == WRONG
    assert (reply["verdict"], reply["as_of"]) == ("mismatch", "2026-09-01")


@pytest.mark.parametrize(
    ("content", "form", "cause"),
    [
        pytest.param(b"", {}, "내용이 없습니다", id="empty"),
        pytest.param(b"%PDF-1.4 cut short", {}, "파일을 읽을 수 없습니다", id="damaged"),
        pytest.param("가".encode() * 200_001, {}, "200,000자", id="too long"),
        pytest.param(WRONG.encode(), {"asof": "2020-01-01"}, "asof", id="a misspelt field"),
    ],
)
def test_a_bad_upload_is_refused_with_its_cause(client, content, form, cause):
    response = client.post("/check/file", files={"file": ("memo", content)}, data=form)
    assert (response.status_code, cause in response.json()["detail"]) == (422, True)


def test_every_listed_tool_can_be_called(client):
    arguments = {
        "search": {"query": "손실보전"},
        "read_provision": {"evidence_id": "예시투자자보호법 8조"},
        "trace_references": {"evidence_id": "예시투자자보호법||제8조", "direction": "downstream"},
        "check_citations": {"text": WRONG},
        "list_changes": {},
        "calculate": {"formula": "1 + 1"},
    }
    for tool in client.get("/tools").json()["tools"]:
        assert client.post(f"/tools/{tool['name']}", json=arguments[tool["name"]]).is_success
