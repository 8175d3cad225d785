"""Whether a question asks for an official reply: a 법령해석 or a 비조치의견서."""

import re

_NAME = (
    r"(?:(?:금융위(?:원회)?|금감원|금융감독원|금융당국|당국)의? ?)?"
    r"(?:(?:법령|유권) ?해석례?|해석례|비조치 ?(?:의견서?|사례)|비조치|노 ?액션(?: ?레터)?"
    r"|질의 ?회신|회신 ?사례)|(?:금융위(?:원회)?|금감원|당국)의? ?(?:해석|회신)"
)
# How to request one, and what it is worth, are questions about the rules.
_ABOUT_PROCEDURE = (
    r"[^.?!]{0,12}(?:신청|요청|효력|구속력|절차|처리 ?기[간한]|받[으고]|받은 [뒤후]|면책)"
)
_ASKED = re.compile(rf"(?>{_NAME})(?!{_ABOUT_PROCEDURE})")
_DISPUTES = re.compile(r"판례|판결|분쟁 ?조정|조정례|분조위")

NONE_LOADED = "법령해석ㆍ비조치의견서는 저장된 자료에 없어 검색하지 못했습니다."
NONE_FOUND = "이 질문에 맞는 법령해석ㆍ비조치의견서는 찾지 못해, 다른 근거를 보입니다."


def asks_for_opinions(question: str) -> bool:
    return bool(_ASKED.search(question))


def asks_for_disputes(question: str) -> bool:
    return bool(_DISPUTES.search(question))


def without_the_asking(question: str) -> str:
    """These words would match every reply alike."""
    return _ASKED.sub(" ", question)
