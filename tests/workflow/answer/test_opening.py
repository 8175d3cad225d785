"""The opening and the marks, with no model, on the indexed sample."""

import pytest

from data.law.source import Lane
from tests.support.asking import AS_OF, sample_searcher
from workflow.answer.asker import Asker


@pytest.fixture(scope="module")
def ask():
    searcher, asker = sample_searcher(), Asker()
    return lambda question, lane=Lane.LAWS: asker.ask(searcher, question, as_of=AS_OF, lanes=[lane])


OPENINGS = {
    "an item of a ban": (
        "예시 투자자 보호법 제8조제2호 손실 보전",
        [
            "투자회사와 그 임직원에게 적용되는 금지 규정입니다(예시 투자자 보호법 제8조",
            "“고객이 입은 손실의 전부 또는 일부를 나중에 보전하여 주는 행위”",
            "예외: 제14조에 따라 손해를 배상하는 경우",
        ],
    ),
    "a figure left to the decree": (
        "예시 투자자 보호법 제4조제1항",
        ["의무 규정입니다", "기준: 대통령령으로 정하는 나이 → 65세", "고객이 일반투자자인지"],
    ),
    "a leave with its period": ("예시 투자자 보호법 제7조", ["허용 규정입니다", "7일 이내"]),
    "a definition": ("예시 투자자 보호법 제2조제2호 투자권유 뜻", ["‘투자권유’의 정의입니다"]),
}


@pytest.mark.parametrize(("question", "expected"), OPENINGS.values(), ids=OPENINGS)
async def test_the_opening_gives_the_rule_and_no_verdict(ask, question, expected):
    answer = await ask(question)
    assert [words for words in expected if words not in answer.summary] == [], answer.summary
    assert answer.verdict is None
    assert answer.summary in answer.answer


async def test_the_acts_ceiling_is_not_given_as_the_figure(ask):
    answer = await ask("예시 투자자 보호법 제10조제2항 판매수수료 한도")
    (figure,) = [line for line in answer.summary.splitlines() if line.startswith("기준")]
    assert "100분의 2" in figure
    assert "100분의 3" not in figure


async def test_a_case_opens_with_its_tribunal(ask):
    answer = await ask("2099다1001 판결", Lane.CASES)
    assert answer.summary.startswith(answer.citations[0].case.tribunal)


@pytest.mark.parametrize(
    ("question", "kind", "words"),
    [
        ("예시 투자자 보호법 제7조", "figure", "7일"),
        ("예시 투자자 보호법 제8조제3호 이익 보장", "deciding", "일정한 이익을 보장하는 행위"),
        ("예시 투자자 보호법 제8조제3호 이익 보장", "deciding", "하여서는 아니 된다"),
    ],
)
async def test_marks_point_into_the_citation(ask, question, kind, words):
    citation = (await ask(question)).citations[0]
    marked = [getattr(citation, m.run)[m.start : m.end] for m in citation.marks if m.kind == kind]
    assert any(each.endswith(words) for each in marked), marked
