import pytest
from hypothesis import given
from hypothesis import strategies as st

from data.cases.voices import attribute
from data.law.provision import Role
from tests.support.cases import judgment, role_of

NOT_THE_COURTS = {
    "under a heading": "1. 원고의 주장\n약정은 무효이다.\n2. 판단\n약정은 유효하다.",
    "a topic inside the argument": "1. 당사자들의 주장\n가. 설명의무 위반 여부\n약정은 무효이다.\n"
    "2. 약정의 효력\n약정은 유효하다.",
    "a heading on the same line": "가. 피고의 주장 약정은 무효이다.\n나. 판단 약정은 유효하다.",
    "a heading with a gloss": "1. 항소이유의 요지 : 법리오해\n약정은 무효이다.\n2. 당심의 판단\n"
    "약정은 유효하다.",
    "reported in a sentence": "원고는 약정은 무효라고 주장한다. 살피건대, 약정은 유효하다.",
    "half a sentence": "원고는 약정은 무효라고 주장하나, 약정은 유효하다.",
    "over two sentences": "원고는, 약정은 무효이다. 돌려달라고 주장한다.\n약정은 유효하다.",
    "announced": "가. 원고는 다음과 같이 주장한다.\n(1) 약정은 무효이다.\n나. 약정은 유효하다.",
    "taken back": "원고의 주장은 다음과 같다.\n약정은 무효이다.\n살피건대 약정은 유효하다.",
    "the grounds of appeal": "상고이유의 요지는 약정은 무효라는 것이다. 그러나 약정은 유효하다.",
    "the indictment": "1. 공소사실의 요지\n약정은 무효이다.\n2. 판단\n약정은 유효하다.",
    "reversed": "원심은 약정은 무효라고 판단하였다.\n그러나 원심의 판단은 수긍하기 어렵다. "
    "약정은 유효하다.",
    "a reversed ruling's list": "1. 원심은 청구를 배척하였다.\n(1) 약정은 무효이다.\n"
    "2. 그러나 원심의 판단은 수긍할 수 없다. 약정은 유효하다.",
    "a ruling upheld on other grounds": "원심은 약정은 무효라고 판단하였다.\n약정은 유효하다. "
    "원심의 이유 설시는 부적절하나 결론은 정당하다.",
    "no verdict": "1. 원심의 판단\n약정은 무효이다.\n2. 당심의 판단\n약정은 유효하다.",
    "a dissent": "1. 약정은 유효하다.\n2. 대법관 갑의 반대의견은 다음과 같다.\n"
    "가. 판단\n약정은 무효이다.",
}


@pytest.mark.parametrize("reasons", NOT_THE_COURTS.values(), ids=NOT_THE_COURTS)
def test_only_the_courts_own_words_are_reasoning(reasons):
    (case,) = judgment(reasons).provisions
    assert role_of(case, "약정은 무효") is Role.ARGUMENT
    assert role_of(case, "약정은 유효") is Role.REASONING


def test_each_ruling_below_takes_its_own_verdict():
    (case,) = judgment(
        "1. 원심은 설명의무를 어겼다고 판단하였다.\n원심의 판단은 정당하다.\n"
        "2. 원심은 시효가 지났다고 판단하였다.\n원심판결에는 법리를 오해한 잘못이 있다."
    ).provisions
    assert role_of(case, "설명의무") is Role.REASONING
    assert role_of(case, "시효") is Role.ARGUMENT


@pytest.mark.parametrize(
    ("reasons", "role"),
    [
        ("1. 기초사실\n가. 계좌를 열었다.", Role.FACTS),
        ("1. 기록에 의하면 다음 사실을 알 수 있다.\n가. 계좌를 열었다.", Role.FACTS),
        ("【증거의 요지】1. 계좌 개설 신청서", Role.FORMALITY),
        ("주1) 계좌는 둘이다.", Role.FACTS),
        ("가. 계좌 개설의 효력", Role.ISSUE),
        ("원심으로서는 계좌를 더 심리하여 판단하였어야 한다.", Role.REASONING),
        ("원고가 주장하는 바와 같은 계좌는 없다.", Role.REASONING),
    ],
)
def test_other_roles(reasons, role):
    assert role_of(judgment(reasons).provisions[0], "계좌") is role


WORDS = [
    "1.",
    "가.",
    "(1)",
    "①",
    "판단",
    "원고의 주장",
    "원심은",
    "주장하나,",
    "같다.",
    "정당하다.",
]


@given(st.lists(st.lists(st.sampled_from(WORDS), min_size=1, max_size=8).map(" ".join)))
def test_no_word_is_lost_or_moved(lines):
    paragraphs = attribute(lines, appeal=True)
    assert [" ".join(span.text for span in paragraph) for paragraph in paragraphs] == lines
