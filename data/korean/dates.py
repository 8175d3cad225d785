"""Dates as documents write them, and the day in Seoul, where Korean law changes at midnight."""

import re
from contextlib import suppress
from datetime import date, datetime
from zoneinfo import ZoneInfo

SEOUL = ZoneInfo("Asia/Seoul")
DATE = r"(?<!\d)((?:19|20)\d\d) ?[.년/-] ?(\d\d?) ?[.월/-][ .]{0,2}(\d\d?)(?!\d)"
_DATE = re.compile(rf"{DATE}|(?<!\d)((?:19|20)\d\d)(\d\d)(\d\d)(?!\d)")


def today() -> date:
    return datetime.now(SEOUL).date()


def dates_in(text: str) -> list[date]:
    found = []
    for match in _DATE.finditer(text):
        with suppress(ValueError):
            found.append(date(*(int(part) for part in match.groups() if part)))
    return found


def first_date(text: str) -> date | None:
    return next(iter(dates_in(text)), None)


def spelled(day: date) -> str:
    return f"{day.year}년 {day.month}월 {day.day}일"
