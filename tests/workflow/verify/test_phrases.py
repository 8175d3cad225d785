"""Deletions that leave a rule's words in their order, and make another rule of them."""

import pytest

from tests.workflow.verify.test_verifier import CHURN, problems_of, review, rule

# Its oddity: the rule, a faithful abridgement, and the edit that makes that one wrong.
CASES = {
    "a cap's period": (
        "회사는 월별 거래규모를 자산의 100분의 20 이하로 유지하여야 한다.",
        "월별 거래규모를 자산의 100분의 20 이하로 유지하여야 합니다.",
        ("월별 ", ""),
    ),
    "a class of firm": (
        "외국 운용회사는 펀드를 협회에 등록하여야 한다.",
        "외국 운용회사는 펀드를 등록하여야 합니다.",
        ("외국 ", ""),
    ),
    "a numbered class": (
        "1종 투자회사는 채무보증을 취급하여서는 아니 된다.",
        "1종 투자회사는 채무보증을 취급할 수 없습니다.",
        ("1종 ", ""),
    ),
    "a class of customer": (
        "회사는 일반투자자에게 위험을 설명하여야 한다.",
        "일반투자자에게 위험을 설명하여야 합니다.",
        ("일반", ""),
    ),
    "a negated modifier": (
        "방송으로 개별성 없는 조언을 하는 경우에는 자문업으로 보지 아니한다.",
        "개별성 없는 조언을 하는 경우에는 자문업으로 보지 아니합니다.",
        ("개별성 없는 ", ""),
    ),
    "those that a regulator names": (
        "회사는 감독원장이 정하는 사고가 발생한 경우에는 즉시 보고하여야 한다.",
        "감독원장이 정하는 사고가 발생한 경우에는 보고하여야 합니다.",
        ("감독원장이 정하는 ", ""),
    ),
    "a part for the whole": (
        "대주주는 보유주식 중 위반분에 대하여 의결권을 행사하여서는 아니 된다.",
        "대주주는 보유주식 중 위반분에 대하여 의결권을 행사할 수 없습니다.",
        ("중 위반분에 대하여 ", ""),
    ),
    "the day before": (
        "회사는 청약일 전일까지 신고서를 제출하여야 한다.",
        "청약일 전일까지 신고서를 제출하여야 합니다.",
        (" 전일", ""),
    ),
    "in advance": (
        "회사는 서면자료를 미리 고객에게 교부하여야 한다.",
        "서면자료를 미리 교부하여야 합니다.",
        ("미리 ", ""),
    ),
    "an unless whose noun recurs": (
        "공개매수자는 주식을 공개매수에 의하지 아니하고는 매수하지 못한다.",
        "공개매수자는 주식을 공개매수에 의하지 아니하고는 매수할 수 없습니다.",
        ("공개매수에 의하지 아니하고는 ", ""),
    ),
    "the fine without the prison": (
        "명의를 대여한 자는 3년 이하의 징역 또는 1억원 이하의 벌금에 처한다.",
        "명의를 대여한 자는 3년 이하의 징역 또는 1억원 이하의 벌금에 처합니다.",
        ("3년 이하의 징역 또는 ", ""),
    ),
    "a ceiling as the term": (
        "명의를 대여한 자는 3년 이하의 징역에 처한다.",
        "명의를 대여한 자는 3년 이하의 징역에 처합니다.",
        (" 이하", ""),
    ),
    "one of two papers": (
        "회사는 주주에게 위임장 및 참고서류를 교부하여야 한다.",
        "위임장 및 참고서류를 교부하여야 합니다.",
        ("위임장 및 ", ""),
    ),
    "one of the means, and 안 as 'knew'": (
        "회사는 오류를 안 날부터 2주 이내에 원인을 문서, 전화 또는 전자우편으로 알려야 한다.",
        "오류를 안 날부터 2주 이내에 원인을 알려야 합니다.",
        ("원인을", "원인을 문서로"),
    ),
    "the other branch": (
        "회사는 고유재산으로 참여하는 경우에는 자기자본을, "
        "위탁재산으로 참여하는 경우에는 순이익을 확인한다.",
        "고유재산으로 참여하는 경우에는 자기자본을 확인합니다.",
        ("자기자본", "순이익"),
    ),
    "the other subject": (
        "자기자본은 분기말 금액으로 하고, 위탁재산은 평가액으로 한다.",
        "위탁재산은 평가액으로 합니다.",
        ("위탁재산", "자기자본"),
    ),
    "the other clause's duty": (
        "회사는 고객이 채권을 매매하는 경우 서명을 확인하여야 하며, "
        "고객이 선물을 매매하는 경우에는 위험을 고지하여야 한다.",
        "고객이 선물을 매매하는 경우에는 위험을 고지하여야 합니다.",
        ("선물", "채권"),
    ),
    "the other duty's deadline": (
        "회사는 오류를 즉시 조사하며, 2주 이내에 결과를 통지하여야 한다.",
        "오류를 조사하며, 2주 이내에 결과를 통지하여야 합니다.",
        ("조사하며, 2주 이내에 결과를", "2주 이내에 조사하고 결과를"),
    ),
    "the firm for its shareholder": (
        "투자회사의 대주주는 투자회사의 경영에 영향력을 행사하여서는 아니 된다.",
        "대주주는 투자회사의 경영에 영향력을 행사할 수 없습니다.",
        ("대주주는", "투자회사는"),
    ),
    "another's mistake": (
        "임직원의 착오로 투자자 주문이 잘못 체결된 경우에는 정정하여야 한다.",
        "임직원의 착오로 주문이 잘못 체결된 경우에는 정정하여야 합니다.",
        ("임직원의", "투자자의"),
    ),
    "a discretion as a certainty": (
        "위반한 자가 자수한 경우에는 그 형을 감경 또는 면제할 수 있다.",
        "위반한 자가 자수한 경우에는 형을 감경 또는 면제할 수 있습니다.",
        ("면제할 수 있습니다", "면제합니다"),
    ),
    "영위하여 states no purpose": (
        "누구든지 등록을 하지 아니하고는 자문업을 영위하여서는 아니 된다.",
        "등록을 하지 아니하고는 자문업을 영위할 수 없습니다.",
        ("등록을 하지 아니하고는 ", ""),
    ),
}


@pytest.mark.parametrize(("quote", "faithful", "edit"), CASES.values(), ids=CASES)
def test_a_phrase_is_kept_whole(quote, faithful, edit):
    assert problems_of(rule(quote), faithful) == []
    assert problems_of(rule(quote), faithful.replace(*edit))


def test_a_ban_is_not_informational_when_leave_is_asked():
    ban = "고객의 주문 없이 고객의 재산으로 매매할 수 없습니다."
    reply = ([CHURN], [("E1", ban)], "informational", ban)
    assert review(*reply, "임의매매를 해도 되나요?").verified is None
    assert review(*reply, "임의매매 규정은 무엇인가요?").verified
