import json
import re
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from importlib.util import find_spec

import httpx
import pytest

from app.audit.records import CLI_CALLER
from app.cli.options import open_service
from app.cli.terminal import show_link
from app.requests import FeedbackRequest
from app.sample import FICTIONAL
from tests.support.serving import (
    clean_environment,
    indexed_home,
    run_junbeop,
    sample_service,
    wait_until,
)

QUESTION = "고객의 손실을 보전해 줘도 되나요?"


@pytest.fixture
def junbeop(command, tmp_path, monkeypatch):
    """Runs the command in this process, on an index that holds the sample's documents."""
    monkeypatch.setenv("JUNBEOP_HOME", str(indexed_home(tmp_path / "home")))
    return command


def words(text):
    return "".join(text.replace("│", "").split())


def test_the_first_run_answers_from_the_sample_and_says_it_is_fictional(tmp_path):
    result = run_junbeop("query", "--sample", QUESTION, home=tmp_path)
    assert result.returncode == 0, result.stderr
    for expected in (
        FICTIONAL,
        "예시 투자자 보호법 제8조",
        "찾은 분야",
        "준법감시인의 승인이 아닙니다",
    ):
        assert words(expected) in words(result.stdout)


@pytest.mark.skipif(not find_spec("triton"), reason="triton comes with the CUDA build of torch")
def test_a_command_that_loaded_triton_ends_without_leak_warnings():
    code = "import triton; from app.cli.main import main; main(['--help'])"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True).stderr == b""


@pytest.mark.parametrize("arguments", ["--help", "sources", "show 예시투자자보호법 8조"])
def test_quick_commands_import_nothing_heavy(tmp_path, arguments):
    options = ["-X", "importtime"]
    result = run_junbeop(*arguments.split(), home=indexed_home(tmp_path), python_options=options)
    assert result.returncode == 0
    imported = set(re.findall(r"\| +(\w+)$", result.stderr, re.MULTILINE))
    assert "typer" in imported
    heavy = "torch kiwipiepy llama_index fastapi sqlalchemy qdrant_client onnxruntime langfuse"
    assert not imported & set(heavy.split())


@pytest.mark.parametrize(
    ("arguments", "field", "printed"),
    [
        ("search 손실보전 --lane 법규 -k 1", "results", "손실보전 등의 금지"),
        ("show 예시투자자보호법 10조", "referenced_by", "하위 규정"),
        ("show 예시투자자보호법 5조", "successors", "[삭제됨]"),
        ("show 예시투자자보호법 5조 --as-of 2025-01-01", "text", "[시행 중]"),
        ("sources", "sources", "예시증권 내부통제규정"),
        ("sources --stale", "citations", "예시증권 투자권유준칙 제5조"),
        ("changes 예시투자자보호법 --from 2021-01-01", "changes", "[-1영업일-] [+2영업일+]"),
        ("citations --text 예시투자자보호법제8조", "citations", "확인됨"),
    ],
)
def test_a_result_prints_for_people_or_as_json(junbeop, arguments, field, printed):
    result = junbeop(*arguments.split())
    assert result.code == 0
    assert words(printed) in words(result.out)
    assert json.loads(junbeop(*arguments.split(), "--json").out)[field]


@pytest.mark.parametrize("arguments", ["sources", "changes 예시투자자보호법 --from 2021-01-01"])
def test_csv_begins_with_the_mark_that_excel_needs(junbeop, arguments):
    assert junbeop(*arguments.split(), "--csv").out.startswith("\ufeff")


@pytest.mark.parametrize("arguments", ["query 질문", "search 질문", "show 상법 1조", "sources"])
def test_with_no_index_a_command_says_how_to_make_one(junbeop, monkeypatch, tmp_path, arguments):
    monkeypatch.setenv("JUNBEOP_HOME", str(tmp_path / "empty"))
    result = junbeop(*arguments.split())
    assert (result.code, result.out) == (1, "")
    assert "junbeop ingest" in result.err


@pytest.mark.parametrize(
    "arguments",
    [
        ["query", " "],
        ["query", "질문", "--as-of", "2026-02-30"],
        ["search", "질문", "--lane", "판례"],
        ["sources", "--json", "--csv"],
        ["sources", "--sample", "remove", "예시투자자보호법"],
        ["citations"],
        ["citations", "no-such-file.txt"],
    ],
    ids=" ".join,
)
def test_a_wrong_command_line_exits_with_2(junbeop, arguments):
    assert junbeop(*arguments)[:2] == (2, "")


def test_an_unknown_article_comes_with_real_ones(junbeop):
    result = junbeop("show", "예시투자자보호법 99조")
    assert result.code == 1
    assert "예시투자자보호법||제16조" in result.err


@pytest.mark.parametrize(
    ("arguments", "hint"),
    [
        ("search 손실 --lane 판례", "규정, 법규, 사례 중 하나 이상"),
        ("sources --as-of 2026.3.1", "2026-03-01"),
        ("show 예시투자자보호법 8조 --as-of 1990-01-01", "--as-of에 쓸 수 있는 날짜"),
        ("changes 예시보호법률 --from 2021-01-01", "예시투자자보호법"),
    ],
)
def test_a_refusal_says_what_would_do(junbeop, arguments, hint):
    assert words(hint) in words(junbeop(*arguments.split()).err)


def test_a_link_prints_in_hangul_and_keeps_its_other_escapes(capsys):
    show_link("https://example.test/%EB%B2%95%EB%A0%B9/a%20b%1B%E2%80%AE")
    assert capsys.readouterr().out == "https://example.test/법령/a%20b%1B%E2%80%AE\n"


def test_the_gaps_show_why_an_answer_did_not_help(junbeop):
    trace_id = json.loads(junbeop("query", QUESTION, "--json").out)["trace_id"]
    with open_service() as service:
        vote = FeedbackRequest(trace_id=trace_id, helpful=False, comment="벌칙누락")
        service.feedback(vote, CLI_CALLER)
    assert "벌칙누락" in junbeop("audit", "gaps").out


def test_an_exported_check_holds_its_findings(junbeop):
    junbeop("check", "--text", "예시 투자자 보호법 제5조에 따라 위험을 알려야 한다.")
    assert "삭제된 조문" in junbeop("audit", "export", "--csv").out


def test_a_bad_citation_in_a_cp949_file_fails_the_command(junbeop, tmp_path):
    memo = tmp_path / "memo.txt"
    memo.write_bytes("예시 투자자 보호법 제5조에 따라 위험을 알려야 합니다.".encode("cp949"))
    result = junbeop("citations", memo)
    assert result.code == 1
    assert "삭제된 조문" in result.out


def test_a_source_can_be_removed(junbeop):
    assert junbeop("sources", "remove", "예시증권 내부통제규정").code == 0
    assert "내부통제규정" not in junbeop("sources").out
    assert junbeop("sources", "remove", "예시증권 내부통제규정").code == 1


def test_typed_text_is_never_markup(junbeop):
    typed = "[red]손실보전[/bold] :smile:"
    assert junbeop("query", typed, "--user", "[/x]\x9b2J").code == 0
    listing = junbeop("audit", "list").out
    assert all(piece in words(listing) for piece in ("[red]", ":smile:", "[/x]2J"))


def test_no_view_of_the_audit_log_lets_a_user_drive_the_terminal(junbeop):
    typed = "\x9b2J\u202e\u2067"
    asked = junbeop("query", QUESTION + typed, "--user", f"u{typed}", "--json").out
    show = ("show", json.loads(asked)["trace_id"])
    for view in (show, (*show, "--json"), ("list", "--json"), ("export",), ("export", "--csv")):
        printed = junbeop("audit", *view).out
        assert "\\u009b2J\\u202e" in printed
        assert set("\x9b\u202e\u2067").isdisjoint(printed + asked)
    assert json.loads(junbeop("audit", "export").out)["user_id"] == f"u{typed}"


def test_an_answer_is_recorded_found_exported_and_verified(junbeop, tmp_path):
    trace_id = json.loads(junbeop("query", QUESTION, "--user", "u7", "--json").out)["trace_id"]
    [record] = json.loads(junbeop("audit", "show", trace_id, "--json").out)["records"]
    assert (record["caller"], record["user_id"]) == ("(cli)", "u7")
    assert json.loads(junbeop("audit", "export").out) == record
    assert QUESTION in junbeop("audit", "export", "--csv").out
    assert junbeop("audit", "export", "--user", "another").out == ""
    assert junbeop("audit", "prune", "--yes").out.startswith("0건")
    assert junbeop("audit", "verify", "--anchor", f"1:{record['hash']}").code == 0
    with closing(sqlite3.connect(tmp_path / "home" / "audit.sqlite3")) as database, database:
        database.execute("UPDATE audit_records SET outcome = 'no_grounds'")
    assert trace_id in junbeop("audit", "gaps").out
    assert junbeop("audit", "verify").code == 1


def test_prompts_are_not_pushed_without_a_host(junbeop):
    result = junbeop("prompts", "push")
    assert result.code == 1
    assert "LANGFUSE" in result.err


@pytest.mark.slow
def test_serve_answers_on_the_port_it_prints_and_stops_on_sigterm(tmp_path):
    sample_service(tmp_path)
    with subprocess.Popen(
        [sys.executable, "-m", "app.cli.main", "serve", "--sample", "--port", "0"],
        env=clean_environment(JUNBEOP_HOME=str(tmp_path), JUNBEOP_RERANKER_MODEL="off"),
        cwd=tmp_path,
        stderr=subprocess.PIPE,
        encoding="utf-8",
    ) as server:
        try:
            url = next(line.split()[0] for line in server.stderr if line.startswith("http://"))
            with httpx.Client(base_url=url, timeout=120, trust_env=False) as client:
                assert client.post("/query", json={"query": QUESTION}).json()["cited_ids"]
                wait_until(lambda: client.get("/readyz").is_success)
        finally:
            server.terminate()
        assert "Traceback" not in server.stderr.read()
    assert server.returncode in (0, -signal.SIGTERM)
