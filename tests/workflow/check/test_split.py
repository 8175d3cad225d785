import re
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from data.citations.citer import Citer
from data.errors import JunbeopError
from data.korean.relative_dates import with_full_dates
from tests.support.checking import AS_OF, vault_searcher
from tests.support.sample_library import sample_library
from workflow.check import split as splitting
from workflow.check.checker import Checker


def split(text):
    return splitting.split(text, Citer(sample_library()).cite(text, AS_OF))[0]


@pytest.mark.parametrize(
    ("text", "claims"),
    [
        pytest.param(
            "수신: 전 지점\n안녕하세요. 준법팀입니다.\n## 1. 개요\n참고 바랍니다. 감사합니다.",
            [],
            id="letterhead, greetings and a heading",
        ),
        pytest.param("[공지] 2027년 1분기 준법 유의사항", [], id="a quarter is not a minute"),
        pytest.param("철회 기간은 7일인가요?", [], id="a question"),
        pytest.param(
            "- 철회 기간: 7일\n2) 기록은 5년간 보관하여야 함",
            ["철회 기간: 7일", "기록은 5년간 보관하여야 함"],
            id="list items",
        ),
        pytest.param(
            "[ ] 신고처: 금융감독원 분쟁조정국\n사례 1. 기록을 금고에 보관\n2번 해설: 기한은 7일",
            ["신고처: 금융감독원 분쟁조정국", "기록을 금고에 보관", "기한은 7일"],
            id="a checklist and a quiz",
        ),
        pytest.param(
            "보고 | 30일 이내에 보고해야 함 | 적정",
            ["보고 | 30일 이내에 보고해야 함"],
            id="a finding",
        ),
        pytest.param("| 항목 | 기한 |\n|---|---|\n| 보고 | 30일 |", ["보고 | 30일"], id="a table"),
        pytest.param(
            "수수료는 최대 1.5%다. 2026. 3. 3. 받은 서류는 보관해야 한다.",
            ["수수료는 최대 1.5%다.", "2026. 3. 3. 받은 서류는 보관해야 한다."],
            id="stops that end no sentence",
        ),
        pytest.param(
            "회사(지점을 포함한다. 이하 같다)는 녹취해야 한다.",
            ["회사(지점을 포함한다. 이하 같다)는 녹취해야 한다."],
            id="a stop inside brackets",
        ),
        pytest.param(
            "회사는 녹취를 해야 하며, 직원은 손실을 보전할 수 없다.",
            ["회사는 녹취를 해야 하며,", "직원은 손실을 보전할 수 없다."],
            id="two rules in one sentence",
        ),
        pytest.param(
            "회사는 위험을 설명하고 확인을 받아야 한다.",
            ["회사는 위험을 설명하고 확인을 받아야 한다."],
            id="one rule with two verbs",
        ),
        pytest.param(
            "일반투자자는 계약서류를 받은 날부터 7일 이내에 그 계약의\n청약을 철회할 수 있다.",
            ["일반투자자는 계약서류를 받은 날부터 7일 이내에 그 계약의\n청약을 철회할 수 있다."],
            id="a hard-wrapped line",
        ),
    ],
)
def test_claims(text, claims):
    assert [claim.text for claim in split(text)] == claims


def test_a_citation_governs_what_follows_until_the_paragraph_ends():
    text = "예시투자자보호법 제7조는 철회권을 정한다. 그 기간은 7일이다.\n\n숙려는 2일 한다."
    _, following, apart = split(text)
    assert [cited.evidence_id for cited in following.governing] == ["예시투자자보호법||제7조"]
    assert (following.follows, apart.governing) == (True, ())


def test_a_heading_governs_its_whole_section():
    text = (
        "1. 청약 철회(예시투자자보호법 제7조)\n기간은 원칙적으로 7일이다.\n\n수수료는 받을 수 없다."
    )
    assert all(claim.governing for claim in split(text))


_PIECES = [
    "해야 한다. ",
    "하며, ",
    "7일 ",
    "제3조",
    "(",
    ")",
    "\n",
    "\n\n",
    "- ",
    "# ",
    "|",
    "회사는 ",
    "다.",
    "?",
]


@given(st.lists(st.sampled_from(_PIECES), max_size=30).map("".join))
def test_spans_are_in_order_and_never_overlap(text):
    position = 0
    for claim in split(text):
        assert position <= claim.start < claim.end
        assert text[claim.start : claim.end] == claim.text
        position = claim.end


@given(st.lists(st.sampled_from(_PIECES), max_size=30).map("".join))
def test_no_word_is_dropped_in_silence(text):
    claims, rest = splitting.split(text, Citer(sample_library()).cite(text, AS_OF))
    covered = {at for a, b in [*rest, *((c.start, c.end) for c in claims)] for at in range(a, b)}
    words = re.finditer("[가-힣]{2}", text)
    assert all(word.start() in covered for word in words)


async def test_spans_point_into_decomposed_text_with_crlf():
    sentence = unicodedata.normalize("NFD", "예시투자자보호법 제7조의 청약 철회 기간은 7일이다.")
    text = f"\ufeff😀\r\n\r\n{sentence}\r\n"
    reply = await Checker().check(vault_searcher(), text, as_of=AS_OF)
    ((claim,), (citation,)) = reply.claims, reply.citations
    assert (claim.verdict, text[claim.start : claim.end]) == ("match", sentence)
    assert text[citation.start : citation.end] == unicodedata.normalize(
        "NFD", "예시투자자보호법 제7조"
    )


@pytest.mark.parametrize(
    ("text", "full"),
    [
        ("어제 받았다", "2026년 8월 31일 받았다"),
        ("작년 12월 말", "2025년 12월 31일"),
        ("지난달 3일", "2026년 8월 3일"),
        ("2024년 12월 20일부터 이듬해 1월 9일", "2024년 12월 20일부터 2025년 1월 9일"),
        ("2026년 1분기 보고는 5월 15일", "2026년 3월 31일 분기 보고는 2026년 5월 15일"),
        ("12월 29일부터 1월 5일", "2026년 12월 29일부터 2027년 1월 5일"),
        ("2월 30일", "2월 30일"),
    ],
)
def test_relative_dates(text, full):
    assert with_full_dates(text, AS_OF) == full


async def test_too_many_claims_are_refused_before_any_is_checked():
    with pytest.raises(JunbeopError, match="5,000"):
        await Checker().check(vault_searcher(), "기한은 원칙적으로 7일이다.\n" * 5001, as_of=AS_OF)
