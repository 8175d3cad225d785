import pytest

from data.korean.quantities import Unit
from data.law.source import Authority
from workflow.search.intent import intent_of


@pytest.mark.parametrize(
    ("question", "unit"),
    [
        ("며칠 안에 보고하나요", Unit.BUSINESS_DAYS),
        ("한도가 얼마죠", Unit.WON),
        ("몇 살부터", Unit.AGE),
    ],
)
def test_the_figure_asked_for(question, unit):
    assert unit in intent_of(question).units


@pytest.mark.parametrize("question", ["배상한 적이 있나요", "권한도 위임되나요"])
def test_a_cue_inside_another_word_asks_for_no_figure(question):
    assert not intent_of(question).units


@pytest.mark.parametrize(
    ("question", "cases", "forum"),
    [
        ("대법원 판례가 있나요?", True, Authority.COURT),
        ("분쟁조정에서 어떻게 봤나요?", True, Authority.MEDIATION),
        ("판례나 분쟁조정 사례", True, None),
        ("손실을 보전해도 되나요?", False, None),
    ],
)
def test_whether_and_whose_cases_are_asked_for(question, cases, forum):
    intent = intent_of(question)
    assert (intent.cases, intent.forum) == (cases, forum)
