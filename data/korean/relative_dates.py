"""Write relative dates out in full, against the day as of which a text is read."""

import re
from calendar import monthrange
from datetime import date, timedelta

from dateutil.relativedelta import relativedelta

from data.korean.dates import spelled

_DAYS = {"그저께": -2, "그제": -2, "어제": -1, "오늘": 0, "금일": 0, "내일": 1, "모레": 2}
_YEARS = {"재작년": -2, "작년": -1, "지난해": -1, "올해": 0, "금년": 0, "내년": 1}
_MONTHS = {"지난달": -1, "지난 달": -1, "이번 달": 0, "이달": 0, "다음 달": 1, "다음달": 1}
_RELATIVE = re.compile(
    rf"""(?<![가-힣\d])(?:
        (?P<day_word>{"|".join(_DAYS)})(?!날)
      | (?P<month_word>{"|".join(map(re.escape, _MONTHS))})\ ?(?P<its_day>\d\d?)일
      | (?:(?P<year>(?:19|20)\d\d)년|(?P<year_word>{"|".join(_YEARS)})|
           (?P<same>같은\ 해|그해|이듬해|다음\ 해))?
        \ ?(?:(?P<month>\d\d?)월\ ?(?:(?P<day>\d\d?)일|(?P<last>말일?)))(?!\ ?결산)
      | (?P<bare_year>{"|".join(_YEARS)})
    )""",
    re.VERBOSE,
)
_HALF_A_YEAR = 6
_CLOSING_MONTH = re.compile(r"(\d\d?)월 ?(?:말 ?)?결산")
_FULL = re.compile(r"\d{4}년 \d\d?월 \d\d?일")
_QUARTER = re.compile(r"((?:19|20)\d\d)년 ?(?:([1-4])(?=분기)|상?(?=반기))([분반]기)")
_BUSINESS_YEAR = re.compile(r"((?:19|20)\d\d)년? ?(?:사업|회계) ?연도")


def with_full_dates(text: str, as_of: date) -> str:
    """3월 10일 takes the year of the date before it, and 2025 사업연도 becomes its last day."""
    previous: date | None = None

    def written(match: re.Match[str]) -> str:
        nonlocal previous
        if match["month_word"] and not previous and text.startswith("까지", match.end()):
            return match[0]  # 다음 달 10일까지 is a rule for every month
        if match["bare_year"]:
            return f"{as_of.year + _YEARS[match['bare_year']]}년"
        try:
            previous = _day(match, previous, as_of)
        except (ValueError, OverflowError):
            return match[0]
        return f"{' ' * match[0].startswith(' ')}{spelled(previous)}"

    text = _RELATIVE.sub(written, text)
    closing, year = _CLOSING_MONTH.search(text), _BUSINESS_YEAR.search(text)
    if closing and year and 1 <= int(closing[1]) <= 12 and previous:
        last = _last_day(int(year[1]), int(closing[1]))
        if spelled(last) not in text:
            text = _BUSINESS_YEAR.sub(f"{spelled(last)} 사업연도", text, 1)
    elif previous and (closing is None or closing[1] == "12") and len(_FULL.findall(text)) == 1:
        text = _QUARTER.sub(_quarter_end, text, 1)
    return _CLOSING_MONTH.sub("", text)


def _quarter_end(match: re.Match[str]) -> str:
    return f"{spelled(_last_day(int(match[1]), 3 * int(match[2] or 2)))} {match[3]}"


def _day(match: re.Match[str], previous: date | None, as_of: date) -> date:
    if match["day_word"]:
        return as_of + timedelta(days=_DAYS[match["day_word"]])
    if match["month_word"]:
        month = as_of + relativedelta(months=_MONTHS[match["month_word"]])
        return month.replace(day=int(match["its_day"]))
    if match["year"]:
        year = int(match["year"])
    elif match["year_word"]:
        year = as_of.year + _YEARS[match["year_word"]]
    else:
        year = (previous or as_of).year + (match["same"] in ("이듬해", "다음 해"))
    number = int(match["month"])
    if not any(match.group("year", "year_word", "same")):
        # 12월 29일 … 1월 5일 crosses a new year, and in January 12월 29일 is the one just past.
        gap = number - (previous or as_of).month
        year += 1 if previous and gap < -_HALF_A_YEAR else -1 if not previous and gap > 9 else 0
    return _last_day(year, number) if match["last"] else date(year, number, int(match["day"]))


def _last_day(year: int, month: int) -> date:
    return date(year, month, monthrange(year, month)[1])
