"""Whether a number with no name in front of it is a citation: 제1조 may be a team."""

import re

from data.citations.locators import Locator
from data.korean.sentences import SENTENCE_BREAK

_LEGAL_USE = re.compile(
    r" ?(?:에 ?(?:따[라른르]|의[하한해거]|근거|규정|해당|위[반배]|명시|저촉)|에서 ?(?:정|규정|금지)"
    r"|에도 불구|[을를]? ?(?:위반|적용|준용|근거)|의 ?(?:규정|적용|요건)|소정|참조|단서|각 ?호)"
)
_LEGAL_TALK = re.compile(
    "정[한하합해]|규정|금지|의무|위반|적용|다[루룬룹]|근거|조문|조항|처벌|벌칙|책임|원칙|과태료"
    "|과징금|삭제|개정|참[조고]|보세요|[정권]의|목적"
)
_TEAMS = re.compile(
    "개 ?조[로가를는씩 ]|조별|조장|조원[은이들]|조 ?편성|교대|근무조|분임"
    "|조로 ?(?:나[누눠뉘]|편성|배정)"
)
_NOT_A_CLAUSE = re.compile(r" ?(?:안건|의안|서식|펀드|조합|투자|법정|회의실)")
_MOST_TEAMS = 12


def is_formal(text: str, locator: Locator) -> bool:
    """제55조 and §55, as opposed to 55조."""
    return text[locator.start] in "제§별"


def is_used_as_law(text: str, locator: Locator) -> bool:
    return any(locator.parts) or bool(_LEGAL_USE.match(text, locator.end))


def in_one_sentence(text: str, start: int, end: int) -> bool:
    return end - start < 300 and not SENTENCE_BREAK.search(text, max(0, start - 1), end)


def continues_the_subject(text: str, since: int, locator: Locator) -> bool:
    """Whether a bare article belongs to the source that was last spoken of, up to `since`."""
    if locator.start - since > 300 or "\n\n" in text[since : locator.start]:
        return False
    if is_used_as_law(text, locator) or locator.title:
        return True
    if _TEAMS.search(text, max(0, locator.start - 20), locator.end + 30):
        return False
    stop = SENTENCE_BREAK.search(text, locator.end, locator.end + 100)
    talk = _LEGAL_TALK.search(text, locator.end, stop.end() if stop else locator.end + 100)
    if not is_formal(text, locator):  # 21조는 may be 21 trillion won
        return bool(talk) and text.startswith(("는", "도", "에서", "가 "), locator.end)
    number = locator.citation_id.removeprefix("제").removesuffix("조")
    could_be_a_team = number.isdecimal() and int(number) <= _MOST_TEAMS
    return bool(talk) or not could_be_a_team


def is_a_heading(text: str, locator: Locator) -> bool:
    """A pasted rulebook's own 제5조(목적) at the start of a line, followed by its text."""
    before = text[max(0, locator.start - 4) : locator.start].rstrip(" #*○□")
    if not locator.title or not (before.endswith(("\n", "다.")) or not before):
        return False
    if "【" in text[locator.start : locator.end]:
        return True
    line, _, following = text[locator.end : locator.end + 400].partition("\n")
    body = line.startswith(" ") and line.rstrip().endswith("다.") and not _LEGAL_USE.match(line)
    return body or text[locator.end - 1] == "①" or (not line.strip() and following[:1] == "①")


def numbers_something_else(text: str, locator: Locator) -> bool:
    """제2호 안건."""
    return bool(_NOT_A_CLAUSE.match(text, locator.end))
