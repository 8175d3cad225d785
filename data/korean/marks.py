"""An editor's marks, such as <개정 2020. 3. 24.> and [본조신설 2015.7.24]: dates, but not law."""

import re

_CHANGE = (
    r"(?:본[조항호목장절관편] ?|(?:전문|전부|일부|제목|단서|타법) ?)?(?:개 ?정|신 ?설|변경|이동)"
)
_DAYS = r" ?\d{4} ?[.년ㆍ·/-][\d\s.,년월일ㆍ·/개정신설삭제-]{0,2000}"
# <삭제 2020.3.24> is left out: it is all that is left of a clause, and says that it is gone.
MARK = re.compile(
    rf"<(?: ?{_CHANGE}|\d{{4}} ?\.)[^<>]{{0,2000}}>"
    rf"|\[(?: ?{_CHANGE}|시행일|종전의? ?제|제[^\[\]]{{1,30}}에서 ?이동"
    rf"|\d{{4}}\.)[^\[\]]{{0,600}}\]"
    rf"|[<＜〈\[] ?(?:{_CHANGE} ?:?)?{_DAYS}[>＞〉\]]"
    rf"|\( ?{_CHANGE}(?:{_DAYS}| ?\d[\d., 개정]{{0,200}})\)"
    rf"|\(\d{{4}}\.[\d. ]{{3,9}}{_CHANGE}\)"
)
DELETION = re.compile(
    rf"[<＜〈\[(] ?(?:본[조항호목] ?|단서 ?)?삭제 ?:?{_DAYS}[>＞〉\])]"
    rf"|\(\d{{4}}\.[\d. ]{{3,9}}삭제\)"
)


def marks_in(text: str) -> list[str]:
    return MARK.findall(text)


def without_marks(text: str) -> str:
    return MARK.sub("", text).strip()


def is_editorial(line: str) -> bool:
    """A line about the provision's history rather than of the provision."""
    return line[:1] in "<[(" and (not without_marks(line) or line.startswith("[시행일"))
