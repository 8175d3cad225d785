import json

import pytest

from tests.support.serving import run_junbeop

pytestmark = pytest.mark.slow

TRUE, FALSE = (f"예시 투자자 보호법 제4조의 숙려기간: {n}영업일 이상" for n in (2, 5))
ROWS = [
    {"query": "임의매매 해도 되나요?", "gold": ["예시 투자자 보호법||제9조"], "key": ["주문"]},
    {"query": "손실을 보전해 줘도 되나요?", "gold": ["예시투자자보호법||제1조"]},
    {"query": "점심 뭐 먹을까요?", "gold": []},
    {
        "text": "예시 투자자 보호법 제99조",
        "citations": [{"evidence_id": None, "status": "no_such_article"}],
    },
    {"text": "우리 지점은 작년에 친절상을 받았다.", "verdict": "unverifiable"},
    {
        "text": f"지점 공지\n- {TRUE}\n- {FALSE}\n- 교육은 목요일에 했음",
        "claims": [{"span": TRUE, "truth": True}, {"span": FALSE, "truth": False}],
    },
]


def write(home, rows, encoding="utf-8"):
    lines = [json.dumps(row, ensure_ascii=False) for row in rows]
    (home / "mine.jsonl").write_bytes("\r\n".join([*lines, ""]).encode(encoding))


def test_figures_misses_and_a_comparison(tmp_path):
    write(tmp_path, ROWS, "cp949")
    saved = run_junbeop("eval", "--sample", "--json", "mine.jsonl", home=tmp_path).stdout
    figures = json.loads(saved)["files"]["mine.jsonl"]["figures"]
    assert figures["hit@5"] == pytest.approx(
        {"rows": 2, "value": 0.5, "low": 0.0945, "high": 0.9055}, abs=0.001
    )
    perfect = ["deciding words quoted", "unanswerable declined", "exactly right", "verdict right"]
    assert [figures[name]["value"] for name in perfect] == [1] * 4
    memos = ["errors caught", "errors endorsed", "true claims confirmed", "statements skipped"]
    assert [figures[name]["value"] for name in memos] == [1, 0, 1, 0]

    (tmp_path / "before.json").write_text(saved)
    write(tmp_path, [ROWS[0] | {"gold": ["예시투자자보호법||제1조"]}])
    options = ["--sample", "--misses", "--compare", "before.json", "mine.jsonl"]
    shown = run_junbeop("eval", *options, home=tmp_path, COLUMNS="200").stdout
    assert "0 rose, 1 fell" in shown
    assert "expected: 예시투자자보호법||제1조" in shown


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([ROWS[0], {"query": "?"}], "line 2"),
        ([{"text": "공지", "claims": [{"span": "없는 말", "truth": True}]}], "spans"),
        ([{"query": "?", "gold": ["없는법||제1조"]}], "없는법"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(tmp_path, rows, message):
    write(tmp_path, rows)
    done = run_junbeop("eval", "--sample", "mine.jsonl", home=tmp_path)
    assert (done.returncode, message in done.stderr, "Traceback" in done.stderr) == (1, True, False)
