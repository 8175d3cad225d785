"""A false claim that keeps a rule's words and figure is not confirmed; its true twin is."""

import pytest

from tests.support.checking import AS_OF, vault_searcher
from workflow.check.checker import Checker

LOCK = "가상 금고업법 제2조에 따라 금고업자는 {} 자물쇠를 교체해야 한다."
CANCEL = "가상 금고업법 제1조에 따라 소형금고 이용자는 {} 계약을 해제할 수 있다."
INSPECT = "가상 금고업법 제9조에 따라 {}."
KEEP = "가상 금고업법 제10조에 따라 금고업자는 출입기록을 {}."
REPORT = "가상 금고업법 제11조에 따라 {} 제출해야 한다."

TWINS = {
    "another start": (
        LOCK,
        "분실을 접수한 날부터 3영업일 안에",
        "분실이 발생한 날부터 3영업일 안에",
    ),
    "an added consent": (CANCEL, "5일 안에", "금고업자의 동의를 받아야 5일 안에"),
    "counted backwards": (CANCEL, "열쇠를 받은 날부터 5일 안에", "열쇠를 받기 5일 전까지"),
    "must for may": (
        INSPECT,
        "금융위원회는 6개월 이내의 영업정지를 명할 수 있다",
        "금융위원회는 6개월 이내의 영업정지를 명해야 한다",
    ),
    "the parties swapped": (
        INSPECT,
        "금융위원회는 금고업자에게 6개월 이내의 영업정지를 명할 수 있다",
        "금고업자는 6개월 이내의 영업정지를 명할 수 있다",
    ),
    "a proviso waved away": (KEEP, "7년간 보존해야 한다", "예외 없이 7년간 보존해야 한다"),
    "another deed": (KEEP, "7년 동안 보관해야 한다", "7년 안에 파기해야 한다"),
    "a duty as a cap": (KEEP, "7년간 보관해야 한다", "최대 7년까지만 보존할 수 있다"),
    "the wrong event": (
        KEEP,
        "계약이 종료한 날부터 7년간 보존해야 한다",
        "계약을 체결한 날부터 7년간 보존해야 한다",
    ),
    "a special case as the rule": (
        REPORT,
        "최초로 등록한 금고업자는 점검보고서를 8일 안에",
        "금고업자는 점검보고서를 8일 안에",
    ),
    "a figure that is not the limit": (REPORT, "6개월간의 점검 결과를", "점검 결과는 6개월 안에"),
    "a share of something else": (
        "가상 금고업법 제12조에 따라 경비원의 해임은 {} 총수의 4분의 3 이상이 찬성해야 한다.",
        "위원",
        "이사",
    ),
    "the firm's own rule": (
        "{} 열쇠 분실을 접수하면 3영업일 안에 자물쇠를 교체해야 한다.",
        "금고업자는",
        "당사 내규에 따라",
    ),
}


@pytest.mark.parametrize(("frame", "true", "false"), TWINS.values(), ids=TWINS)
async def test_only_the_true_twin_matches(frame, true, false):
    kept, twisted = [
        await Checker().check(vault_searcher(), frame.format(words), as_of=AS_OF)
        for words in (true, false)
    ]
    assert kept.verdict == "match", kept.claims[0].explanation
    assert twisted.verdict in ("mismatch", "unverifiable"), twisted.claims[0].explanation
