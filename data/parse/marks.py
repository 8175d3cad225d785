"""Dates as documents write them, and the editor's marks that carry them: <개정 2020.3.24>."""

import re
from contextlib import suppress
from datetime import date

DATE = r"(?<!\d)((?:19|20)\d\d) ?[.년/-] ?(\d\d?) ?[.월/-][ .]{0,2}(\d\d?)(?!\d)"
_DATE = re.compile(rf"{DATE}|(?<!\d)((?:19|20)\d\d)(\d\d)(\d\d)(?!\d)")
_CHANGE = r"(?:본[조항호목장절] ?|(?:전문|전부|일부|제목|단서|타법) ?)?(?:개 ?정|신 ?설|변경|이동)"
_MARK = re.compile(
    rf"<(?: ?{_CHANGE}|\d{{4}} ?\.)[^<>]{{0,2000}}>"
    rf"|\[(?: ?{_CHANGE}|시행일|종전 ?제|제[^\[\]]{{1,30}}에서 ?이동|\d{{4}}\.)[^\[\]]{{0,600}}\]"
    rf"|\({_CHANGE} ?\d[\d., 개정]{{0,200}}\)"
    rf"|\(\d{{4}}\.[\d. ]{{3,9}}{_CHANGE}\)"
)


def dates_in(text: str) -> list[date]:
    found = []
    for match in _DATE.finditer(text):
        with suppress(ValueError):
            found.append(date(*(int(part) for part in match.groups() if part)))
    return found


def first_date(text: str) -> date | None:
    return next(iter(dates_in(text)), None)


def marks_in(text: str) -> list[str]:
    return _MARK.findall(text)


def without_marks(text: str) -> str:
    return _MARK.sub("", text).strip()


def is_editorial(line: str) -> bool:
    """A line about the provision's history rather than of the provision."""
    return line[:1] in "<[(" and (not without_marks(line) or line.startswith("[시행일"))
