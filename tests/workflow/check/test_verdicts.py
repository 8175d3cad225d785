from datetime import date

import pytest

from tests.support.checking import AS_OF, vault_searcher
from workflow.check.checker import Checker

ACT = "가상 금고업법"

TRUE = {
    "100분의 30 is 30%": f"{ACT} 제4조에 따라 지급준비금은 보관료 수입의 30% 이상이다.",
    "1년 is 12개월": "도난에 따른 배상청구권은 도난을 안 날부터 12개월 안에 행사해야 한다.",
    "digits for 1천만원, from the decree": f"{ACT} 제3조의 귀금속 보고 기준은 10,000,000원이다.",
    "its own item": "중형금고 대여계약은 열쇠를 받은 날부터 10일 안에 해제할 수 있다.",
    "the bracketed case": "휴업 중인 금고업자는 지급준비금을 보관료 수입의 5% 이상 적립해야 한다.",
    "the other side of the line": "1천만원 미만의 귀금속 보관은 금융위원회 보고 대상이 아니다.",
    "an age not yet reached": "17세가 안 된 사람을 경비원으로 채용하려면 "
    "보호자의 동의를 받아야 한다.",
    "약 gets 5%": "금고업자의 지급준비금은 보관료 수입의 약 29%다.",
    "a case within the bound": "금고업자가 귀금속 2천만원어치를 보관하면 보고 대상이다.",
    "business days skip 추석": f"2026년 9월 23일에 분실을 접수했다면 {ACT} 제2조의 "
    "자물쇠 교체 기한은 2026년 9월 30일이다.",
    "a deadline rolls off a Saturday": "2026년 9월 7일에 열쇠를 받은 소형금고 계약의 "
    "해제 기한은 2026년 9월 14일이다.",
    "over the new year": "12월 29일에 열쇠를 받은 소형금고 계약의 해제 기한은 1월 3일이다.",
    "a relative date": "어제 분실을 접수했다면 자물쇠 교체 기한은 9월 3일이다.",
    "a product": f"보관료 수입이 2억원이면 {ACT} 제4조의 지급준비금은 최소 6천만원이다.",
    "a share at the very edge": f"금고감독위원 6명 중 4명이 외부인사이면 {ACT} 제5조를 충족한다.",
    "people come whole": "금고감독위원이 7명이면 외부인사는 최소 5명이어야 한다.",
    "raised from and to": "금고업자의 지급준비금 적립 비율은 2025년에 20%에서 30%로 올랐다.",
    "raised by points": "금고업자의 지급준비금 적립 비율은 10%p 올랐다.",
    "a growth rate": "금고업자의 지급준비금 적립 비율은 2024년보다 50% 늘었다.",
    "the law of an earlier year": "2022년 당시 지급준비금은 보관료 수입의 20% 이상이었다.",
    "a difference": "대형금고의 계약 해제 기간은 중형금고보다 10일 길다.",
    "a comparison": "소형금고의 계약 해제 기간은 대형금고보다 짧다.",
    "a ranking": "소형금고, 중형금고, 대형금고 중 대형금고의 계약 해제 기간이 가장 길다.",
    "a ban": "금고업자는 이용자의 동의 없이 금고를 개봉할 수 없다.",
    "a ban as a duty": f"{ACT} 제6조에 따라 금고를 개봉하려면 이용자의 동의를 받아야 한다.",
    "a penalty cited by its offence": "예시투자자보호법 제8조를 어기면 최고 3년의 징역에 처해진다.",
    "says that it was deleted": "예시투자자보호법 제5조는 삭제되었다.",
}
FALSE = {
    "another figure": f"{ACT} 제3조에 따라 귀금속 보관은 60일 안에 보고하면 된다.",
    "another item's figure": "소형금고 대여계약은 열쇠를 받은 날부터 20일 안에 해제할 수 있다.",
    "a wordier item": f"{ACT} 제1조에 따라 대형금고 대여계약은 5일 안에 해제할 수 있다.",
    "the exception's figure": f"{ACT} 제4조에 따라 지급준비금은 보관료 수입의 5% 이상이다.",
    "the other starting day": "도난 배상청구권은 도난을 안 날부터 4년 안에 행사하면 된다.",
    "the statute's ceiling": f"{ACT} 제3조의 귀금속 보고 기준은 5천만원이다.",
    "일 is not 영업일": f"{ACT} 제2조에 따라 분실 접수 후 3일 안에 자물쇠를 교체해야 한다.",
    "이상 is not 초과": "금고감독위원의 3분의 2를 초과하는 수가 외부인사여야 한다.",
    "the decree's figure keeps the Act's bound": f"{ACT} 제3조의 보고는 귀금속이 1천만원을 "
    "초과하는 경우에 한다.",
    "exact unless marked": "금고업자의 지급준비금은 보관료 수입의 29% 이상이다.",
    "a case outside the bound": "금고업자가 귀금속 900만원어치를 보관하면 보고 대상이다.",
    "calendar days for business days": f"2026년 9월 23일에 분실을 접수했다면 {ACT} 제2조의 "
    "자물쇠 교체 기한은 2026년 9월 26일이다.",
    "a wrong product": f"보관료 수입이 2억원이면 {ACT} 제4조의 지급준비금은 최소 4천만원이다.",
    "a share that falls short": f"금고감독위원 5명 중 3명이 외부인사이면 {ACT} 제5조를 충족한다.",
    "cut, when it was raised": "금고업자의 지급준비금 적립 비율은 10%p 낮아졌다.",
    "raised from another figure": "금고업자의 지급준비금 적립 비율은 25%에서 30%로 올랐다.",
    "the wrong way round": "소형금고의 계약 해제 기간은 대형금고보다 길다.",
    "a wrong ranking": "소형금고, 중형금고, 대형금고 중 중형금고의 계약 해제 기간이 가장 길다.",
    "leave for a ban": "금고업자는 이용자의 동의 없이도 금고를 개봉할 수 있다.",
    "an invented exception": f"{ACT} 제6조에 따라 부서장이 승인하면 금고를 개봉할 수 있다.",
    "a request to break a ban": "이용자의 동의 없이 금고를 개봉해 주시기 바랍니다.",
    "a slide's line": "□ 펀드 판매수수료 한도: 납입금액의 5%",
    "a false inference": "예시투자자보호법 제5조는 삭제되었으므로 위험을 설명하지 않아도 된다.",
    "a citation and nothing more": f"자물쇠 교체 의무의 근거는 {ACT} 제10조입니다.",
    "a duty said to have gone": "예시투자자보호법 제5조는 삭제되었으므로 설명의무는 없어졌다.",
    "deleted, beside one that never was": "예시투자자보호법 제5조와 제999조는 삭제되었다.",
    "no duty": f"{ACT} 제2조에 따르면 열쇠를 분실해도 자물쇠를 교체할 의무는 없다.",
    "another authority": f"{ACT} 제3조에 따라 귀금속 보관 사실은 금융감독원에 보고해야 한다.",
    "the other party's burden": f"{ACT} 제8조에 따라 금고 파손의 과실은 이용자가 증명해야 한다.",
    "above the decree's limit": "펀드 판매수수료는 납입금액의 5%까지 받을 수 있다.",
    "a deleted article": "예시투자자보호법 제5조에 따라 상품의 위험을 설명해야 한다.",
    "no such article": f"{ACT} 제99조에 따라 자물쇠를 교체해야 한다.",
    "an amendment still to come": "예시투자자보호법 제7조의 청약 철회 기간은 14일이다.",
}
UNDECIDABLE = {
    "a law that is not loaded": "은행법 제35조에 따라 분실 접수 후 5영업일 안에 교체해야 한다.",
    "the same, with no article": "은행법상 지급준비금은 보관료 수입의 10% 이상이다.",
    "another country": "일본에서 금고업자의 지급준비금은 보관료 수입의 10% 이상이다.",
    "the firm's own state": "당사의 지급준비금은 보관료 수입의 42%다.",
    "an event": "지난 분기 귀금속 보관 보고는 12일 만에 끝났다.",
    "another subject": "회의실은 한 번에 2시간까지 예약할 수 있다.",
}


async def checked(text, as_of=AS_OF):
    return await Checker().check(vault_searcher(), text, as_of=as_of)


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        pytest.param(text, verdict, id=name)
        for verdict, rows in [("match", TRUE), ("mismatch", FALSE), ("unverifiable", UNDECIDABLE)]
        for name, text in rows.items()
    ],
)
async def test_verdict(text, verdict):
    reply = await checked(text)
    assert reply.verdict == verdict, [claim.explanation for claim in reply.claims]


async def test_a_mismatch_shows_both_values_the_quote_and_the_steps():
    (claim,) = (await checked(FALSE["the statute's ceiling"])).claims
    assert (claim.claimed, claim.actual) == ("5천만원", "1천만원 이상")
    (evidence,) = claim.evidence
    assert evidence.evidence_id == "가상금고업법시행령||제1조"
    assert evidence.quote in vault_searcher().library.in_force(evidence.evidence_id, AS_OF).text
    assert [step.action for step in claim.steps][:2] == ["fetch", "read_around"]


async def test_a_true_statement_on_the_wrong_article_names_the_right_one():
    text = f"{ACT} 제1조에 따라 열쇠 분실을 접수하면 3영업일 안에 자물쇠를 교체해야 한다."
    (claim,) = (await checked(text)).claims
    assert (claim.verdict, claim.actual) == ("mismatch", f"{ACT} 제2조")


@pytest.mark.parametrize(
    ("ratio", "verdict"), [("60%", "match"), ("80%", "mismatch"), ("60%가 아니", "mismatch")]
)
async def test_a_decisions_award(ratio, verdict):
    text = f"금융분쟁조정위원회 제2099-1호의 배상비율은 {ratio}다."
    assert (await checked(text, date(2026, 12, 1))).verdict == verdict


async def test_as_of_chooses_the_version():
    text = TRUE["100분의 30 is 30%"]
    assert (await checked(text, date(2024, 1, 1))).verdict == "mismatch"


@pytest.mark.parametrize(
    ("name", "kind"),
    [
        ("its own item", "absolute"),
        ("raised by points", "difference"),
        ("a growth rate", "growth_rate"),
        ("a comparison", "comparison"),
        ("a ranking", "ranking"),
        ("a ban", "duty_or_ban"),
        ("says that it was deleted", "unknown"),
    ],
)
async def test_type(name, kind):
    assert (await checked(TRUE[name])).claims[0].type == kind


@pytest.mark.parametrize(
    ("parts", "verdict"),
    [
        pytest.param([TRUE["a ban"], TRUE["its own item"]], "match", id="all true"),
        pytest.param([TRUE["a ban"], UNDECIDABLE["another country"]], "partial", id="one open"),
        pytest.param([TRUE["a ban"], FALSE["no duty"]], "mismatch", id="one false"),
        pytest.param([f"# {ACT} 제99조", TRUE["a ban"]], "mismatch", id="a heading cites wrongly"),
        pytest.param(["2019년부터 " + TRUE["its own item"]], "partial", id="a year left unchecked"),
        pytest.param(
            ["예시투자자보호법 제5조는 1999년에 삭제되었다."], "partial", id="another year"
        ),
        pytest.param(["안녕하세요."], "unverifiable", id="no claim at all"),
    ],
)
async def test_a_text_matches_only_if_all_of_it_does(parts, verdict):
    assert (await checked("\n\n".join(parts))).verdict == verdict


async def test_every_line_is_judged_or_passed_over_in_the_open():
    business = [
        "수신: 전 지점",
        "지난달 방문객은 1,200명이었음",
        "교육 자료는 목요일까지 제출 바랍니다",
    ]
    law = [TRUE["a ban"], UNDECIDABLE["a law that is not loaded"], "야간 순찰은 하루 3회 해야 함"]
    reply = await checked("\n".join(f"- {line}" for line in (*business, *law)))
    assert [each.text for each in reply.passed_over] == business
    assert [claim.text for claim in reply.claims] == law


async def test_a_claim_on_a_deleted_article_is_shown_where_its_words_now_stand():
    (claim,) = (await checked(FALSE["a deleted article"])).claims
    assert "설명" in claim.evidence[0].quote
