import pytest

from data.law.rule import read
from workflow.check.compare import compare
from workflow.check.parts import Outcome, Part
from workflow.check.read import one_rule

SAME, LOOSE, OPEN, LAXER, STRICTER, OTHER = Outcome
REPORT = "회사는 사고를 안 날부터 10일 이내에 금융위원회에 보고하여야 한다."
KEEP = "회사는 기록을 5년간 보존하여야 한다. 다만, 폐업한 경우에는 그러하지 아니하다."
WAIT = "회사는 자료를 공표한 후 24시간이 경과하기 전까지 그 종목을 매매하여서는 아니 된다."
GIFT = "회사는 20만원을 초과하는 선물을 제공하여서는 아니 된다."
CASH = "회사는 1천만원 이상의 현금을 지급한 경우 보고하여야 한다."
COVER = "회사는 고객의 손실을 보전하여서는 아니 된다."
SHARE = "회사는 고객의 동의 없이 정보를 제공하여서는 아니 된다."
NOTIFY = "임직원은 매매명세를 분기별(조사분석인력의 경우에는 월별로 한다)로 통지하여야 한다."
OWNER = "회사는 100분의 25 이상의 주식을 소유하는 자를 확인하여야 한다."
PLEDGE = "회사는 융자금의 140% 이상(신용거래대주의 경우에는 105% 이상)의 담보를 받아야 한다."
MONTHLY = "회사는 거래내역을 다음 달 20일까지 통지하여야 한다."
RETAIL = "회사는 일반투자자에게 위험을 설명하여야 한다."
APPLY = "대금은 비용, 연체이자, 이자, 원금의 순서로 충당한다."
CANCEL = "고객은 7일 이내에 청약을 철회할 수 있다."


@pytest.mark.parametrize(
    ("theirs", "ours", "outcome", "part"),
    [
        (REPORT, "사고를 안 날부터 10일 안에 금융위에 보고해야 함", SAME, None),
        (REPORT, "회사는 20일 이내에 보고하여야 한다.", LAXER, Part.FIGURE),
        (REPORT, "회사는 10영업일 이내에 보고하여야 한다.", LAXER, Part.FIGURE),
        (REPORT, "회사는 지체 없이 보고하여야 한다.", STRICTER, Part.FIGURE),
        (REPORT, "조사를 마친 날부터 10일 이내에 보고해야 한다.", OTHER, Part.START),
        (REPORT, "10일 이내에 금융감독원에 보고해야 한다.", OTHER, Part.PARTY),
        (REPORT, "사고는 보고하지 않아도 된다.", LAXER, Part.FORCE),
        (REPORT, "고객이 요청한 경우에만 보고하면 된다.", LAXER, Part.CONDITION),
        (REPORT, "1억원 이상의 사고는 10일 이내에 보고해야 한다.", OPEN, None),
        (KEEP, "기록은 3년간 보관한다.", LAXER, Part.FIGURE),
        (KEEP, "기록은 10년간 보관한다.", STRICTER, Part.FIGURE),
        (KEEP, "기록은 예외 없이 5년간 보존해야 한다.", STRICTER, Part.EXCEPTION),
        (WAIT, "공표 후 12시간이 지나기 전에는 매매할 수 없다.", LAXER, Part.FIGURE),
        (WAIT, "공표 후 12시간이 지나면 매매할 수 있다.", LAXER, Part.FIGURE),
        (WAIT, "공표 후 24시간이 지나면 매매할 수 있다.", SAME, None),
        (GIFT, "선물은 30만원 이하로 제공할 수 있다.", LAXER, Part.FIGURE),
        (GIFT, "10만원을 초과하는 선물은 제공할 수 없다.", STRICTER, Part.FIGURE),
        (CASH, "2천만원 이상의 현금 지급은 보고해야 한다.", LAXER, Part.FIGURE),
        (CASH, "1천만원 미만의 현금 지급은 보고 대상이 아니다.", SAME, None),
        (COVER, "회사는 고객의 손실을 보전하지 아니한다.", SAME, None),
        (COVER, "부서장이 승인하면 손실을 보전할 수 있다.", LAXER, Part.FORCE),
        (COVER, "부서장의 승인 없이 손실을 보전할 수 없다.", LAXER, Part.CONDITION),
        (SHARE, "고객의 동의를 받으면 정보를 제공할 수 있다.", SAME, None),
        (SHARE, "부서장이 동의하면 정보를 제공할 수 있다.", LAXER, Part.FORCE),
        (SHARE, "고객의 동의 없이도 정보를 제공할 수 있다.", LAXER, Part.FORCE),
        (NOTIFY, "매매명세는 분기별로 통지하면 됨", SAME, None),
        (NOTIFY, "애널리스트의 매매명세는 분기별로 통지하면 됨", LAXER, Part.FIGURE),
        (REPORT, "보고 기한 10일은 조사를 마친 날부터 기산한다.", OTHER, Part.START),
        (REPORT, "회사는 20일 이내에 보고하고, 늦을 때에는 사유를 적는다.", LAXER, Part.FIGURE),
        (OWNER, "주식을 10% 이상 가진 주주를 확인하여야 한다.", STRICTER, Part.FIGURE),
        (PLEDGE, "신용거래융자의 담보는 140% 이상 받아야 한다.", SAME, None),
        (PLEDGE, "담보는 120% 이상 받아야 한다.", LAXER, Part.FIGURE),
        (PLEDGE, "대주의 담보는 105% 이상 받아야 한다.", SAME, None),
        (MONTHLY, "거래내역은 다음 달 말일까지 통지해야 한다.", LAXER, Part.FIGURE),
        (CANCEL, "고객은 다음 달 7일까지 청약을 철회할 수 있다.", OPEN, None),
        (RETAIL, "전문투자자에게는 위험을 설명하지 않아도 된다.", SAME, None),
        (APPLY, "대금은 원금, 이자, 연체이자, 비용 순으로 충당한다.", OTHER, Part.WORD),
        (CANCEL, "고객은 3일 이내에 청약을 철회할 수 있다.", LAXER, Part.FIGURE),
    ],
)
def test_the_part_that_differs_and_its_direction(theirs, ours, outcome, part):
    comparison = compare(one_rule(ours), read(theirs)[0])
    assert comparison.outcome is outcome, comparison
    assert [each.part for each in comparison.differences][:1] == ([part] if part else [])
