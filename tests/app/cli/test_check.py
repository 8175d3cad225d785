import json

import pytest
from typer.testing import CliRunner

from app.cli.main import cli
from tests.support.serving import indexed_home

TRUE = "예시투자자보호법 제7조의 청약 철회 기간은 7일이다."
OPEN = "회의실은 한 번에 2시간까지 예약할 수 있다."


@pytest.fixture
def junbeop(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    settings = {"JUNBEOP_HOME": str(indexed_home(tmp_path)), "JUNBEOP_RERANKER_MODEL": "off"}
    return lambda *arguments, stdin=None: CliRunner(env=settings).invoke(cli, arguments, stdin)


@pytest.mark.parametrize(
    ("text", "options", "status"),
    [
        pytest.param(TRUE, [], 0, id="true"),
        pytest.param(TRUE.replace("7일", "9일"), [], 1, id="a mismatch"),
        pytest.param(f"# 예시투자자보호법 제5조\n{TRUE}", [], 1, id="a deleted citation"),
        pytest.param(OPEN, [], 0, id="unverifiable"),
        pytest.param(OPEN, ["--strict"], 1, id="unverifiable, strictly"),
    ],
)
def test_the_exit_status_gates_a_pipeline(junbeop, text, options, status):
    result = junbeop("check", "-", "--json", *options, stdin=text)
    assert (result.exit_code, json.loads(result.stdout)["text"]) == (status, text)


def test_a_file_is_reported_by_line_with_its_text_left_as_text(junbeop, tmp_path):
    (tmp_path / "memo.txt").write_bytes(f"안내\r\n\r\n{TRUE}\r\n[bold]{TRUE}".encode("cp949"))
    shown = junbeop("check", "memo.txt", "--steps").stdout
    assert "[일치] 3행 예시투자자보호법" in shown
    assert " 4행 [bold]예시투자자보호법" in shown
    assert "1. fetch" in shown
