from datetime import date

from data.law.source import Authority, Lane
from workflow.answer import wording
from workflow.replies import CaseSummary, Citation


def citation(**fields):
    return Citation(
        **{
            "evidence_id": "예시규정||제3조",
            "lane": Lane.RULES,
            "source_name": "예시 규정",
            "citation_id": "제3조",
            "pinpoint": "제1항",
            "title": "보고",
            "quote": "임직원은 보고하여야 한다.",
            "lead_in": None,
            "exceptions": [],
            "authority": Authority.FIRM_RULE,
            "authority_label": Authority.FIRM_RULE.label,
            "url": None,
            "effective_date": None,
            "version": "",
            "notices": [],
        }
        | fields
    )


def test_a_rule_is_quoted_with_its_lead_in_exception_and_notice():
    rule = citation(lead_in="앞말", exceptions=["다만, 뒷말"], notices=["곧 개정됩니다."])
    assert wording.answered(None, "첫머리", [rule]).splitlines()[3:] == [
        "[1] 예시 규정 제3조제1항(보고)",
        "앞말",
        "임직원은 보고하여야 한다.",
        "다만, 뒷말",
        "※ 곧 개정됩니다.",
    ]


def test_a_case_shows_its_court_date_outcome_and_ratio():
    case = CaseSummary(
        tribunal="예시법원", decided=date(2099, 1, 2), outcome="일부인용", compensation_ratio="40%"
    )
    text = wording.answered(None, "첫머리", [citation(citation_id="2099다1", case=case)])
    assert "[1] 예시법원 2099. 1. 2. 2099다1 · 일부인용 · 배상비율 40%" in text


def test_a_long_quote_keeps_the_verb_that_decides():
    text = wording.answered(
        None, "첫머리", [citation(quote="긴 말 " * 500 + "하여서는 아니 된다.")]
    )
    assert len(text) < 700
    assert "(중략)" in text
    assert text.endswith("하여서는 아니 된다.")
