"""A case's result in a word or two, read from its 주문."""

import re

_BELOW = r"(?:원심|원|제?1심)의?(?:판결|결정|명령)"
_UNDONE = re.compile(rf"{_BELOW}.*?(파기|취소|변경)(?:한다|하고|하며|하여)")
_ONLY_IN_PART = re.compile(rf"{_BELOW}(?:의.{{0,80}}?)?(?:중|가운데)|나머지(?:상고|항소)")
_APPEAL_DISMISSED = re.compile(r"(재항고|상고|항소|항고)[^.]{0,200}?(기각|각하)")
_SENTENCED = re.compile("처한다|(?:징역|벌금).{1,200}?정한다|선고를(?:각)?유예|형을(?:각)?면제")
_GRANTED = re.compile(
    "하라|(?:지급|취소|확인|허가|이행|반환|배상|회복|정지|명)(?:한다|함|할것|하여야|해야)|(?:책임|의무)[이가]있(?!다고(?:볼|보기|할수없|하기))"
)
_REFUSED = re.compile("기각|각하|이유없|책임이없")

# The outcomes by which a judgment undoes the one under appeal, wholly or in part.
REVERSAL = re.compile("파기|원심 ?(?:일부)?(?:취소|변경)")


def outcome_of(order: str, *, appeal: bool, reduced: bool = False) -> str | None:
    """`reduced`: the reasons grant less than was claimed, which a decision's 주문 leaves unsaid."""
    order = "".join(order.split())[:5000]
    if appeal and (undone := _UNDONE.search(order)):
        return _reversal(order, undone)
    if appeal and "하라" not in order and (dismissed := _APPEAL_DISMISSED.search(order)):
        return dismissed[1] + dismissed[2]
    if verdict := _criminal_verdict(order):
        return verdict
    refused = _REFUSED.search(order)
    if _GRANTED.search(order):
        return "일부인용" if refused or reduced else "인용"
    if not refused:
        return None
    return "각하" if refused[0] == "각하" else "기각"


def _reversal(order: str, undone: re.Match[str]) -> str:
    partly = bool(_ONLY_IN_PART.search(order))
    if undone[1] == "변경":
        return "원심변경"
    if undone[1] == "취소":
        return "원심 일부취소" if partly else "원심취소"
    if "환송" in order or "이송" in order:
        return "일부 파기환송" if partly else "파기환송"
    verdict = _criminal_verdict(order[undone.end() :])
    return ("일부 파기자판" if partly else "파기자판") + (f"({verdict})" if verdict else "")


def _criminal_verdict(order: str) -> str | None:
    acquitted = "무죄" in order
    if _SENTENCED.search(order):
        return "일부유죄" if acquitted else "유죄"
    return "무죄" if acquitted else "면소" if "면소" in order else None
