import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from data.law.text import squeeze
from data.parse.reflow import reflow
from data.readers.content import Content
from tests.support.parsing import provisions_in


def joined(*lines):
    return reflow(Content(list(lines), wrapped=frozenset(range(len(lines))))).lines


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        pytest.param(
            ["투자자를 보호하며 투자", "자를 돕는다."],
            "투자자를 보호하며 투자자를 돕는다.",
            id="inside a word",
        ),
        pytest.param(
            ["회사는 알리고 회사는", "알린다."], "회사는 알리고 회사는 알린다.", id="between words"
        ),
        pytest.param(["기록", "을 남긴다."], "기록을 남긴다.", id="before a particle"),
        pytest.param(
            ["나. 알려야 한다는 것을 알려야 한", "다. 또 적는다."],
            "나. 알려야 한다는 것을 알려야 한다. 또 적는다.",
            id="다 is no 목",
        ),
        pytest.param(
            ["한다. <개정 2020. 1.", "2.>"], "한다. <개정 2020. 1. 2.>", id="inside a mark"
        ),
        pytest.param(
            ["회사는 법,", "제3조에 따른다."], "회사는 법, 제3조에 따른다.", id="before a citation"
        ),
    ],
)
def test_wrapped_lines_are_joined(lines, expected):
    assert joined(*lines) == [expected]


@pytest.mark.parametrize(
    "line", ["② 둘째", "2. 둘째", "다. 셋째", "제2조(정의) 같다.", "제2장 보칙", "부칙"]
)
def test_a_full_line_does_not_swallow_the_next_clause(line):
    assert joined("나. 그 밖의 경우", line) == ["나. 그 밖의 경우", line]


@given(st.integers(24, 60))
def test_text_wrapped_at_any_width_keeps_its_articles(columns):
    sentence = "회사는 고객에게 위험을 미리 알리고 그 사실을 기록하여 오래도록 보관하여야 하며 "
    articles = [f"제{n}조(설명) {sentence * 6}법 제{n + 1}조에 따라야 한다." for n in (1, 2, 3)]
    found = provisions_in("\n".join(textwrap.fill(text, columns) for text in articles))
    assert [squeeze(item.text) for item in found.values()] == list(map(squeeze, articles))


def test_a_drawn_table_becomes_rows_with_its_cells_rejoined():
    table = """\
┌────────┬───────┐
│위반행위        │과태료        │
│                ├───┬───┤
│                │법인  │개인  │
├────────┼───┼───┤
│가. 기록을 남기 │1,000 │500   │
│지 않은 경우    │      │      │
│나. 늦은 경우   │300   │100   │
└────────┴───┴───┘"""
    assert reflow(Content([table])).lines == [
        "위반행위 | 과태료 › 법인 | 과태료 › 개인",
        "가. 기록을 남기지 않은 경우 | 1,000 | 500",
        "나. 늦은 경우 | 300 | 100",
    ]


def test_an_empty_cell_keeps_a_figure_in_its_column():
    assert reflow(Content(["│늦은 경우 │      │100   │"])).lines == ["늦은 경우 | | 100"]
