"""The numbers, days and courts by which cases are told apart."""

import re
from contextlib import suppress
from datetime import date
from hashlib import blake2b

from data.law.text import squeeze

_BRACKETED = re.compile(r"\([^()]*\)")
_CASE_NUMBER = re.compile(r"((?:\d{4}|\d{2})[가-힣]{1,3})?(\d{1,7}(?:-\d{1,2})?)")
_DAY = re.compile(
    r"(?<!\d)(\d{4}|\d{2}) ?[.년-] ?(\d{1,2}) ?[.월-] ?(\d{1,2})(?!\d)|(?<!\d)(\d{4})(\d\d)(\d\d)$"
)


def case_numbers(published: str) -> list[str]:
    """`2011노1828,1819(병합)` is 2011노1828 and 2011노1819."""
    numbers, series = [], ""
    for piece in _BRACKETED.sub("", squeeze(published)).split(","):
        if (number := _CASE_NUMBER.match(piece)) and (series := number[1] or series):
            numbers.append(series + number[2])
    return list(dict.fromkeys(numbers))


def case_aliases(published: str) -> tuple[str, ...]:
    """The other ways to write a judgment's id."""
    numbers = case_numbers(published)
    spellings = [
        *numbers,
        *(number.partition("-")[0] for number in numbers),
        ",".join(numbers),
        _BRACKETED.sub("", squeeze(published)),
        squeeze(published),
    ]
    return tuple(spelling for spelling in dict.fromkeys(spellings) if spelling != numbers[0])


def decision_number(year: str, serial: str) -> str:
    """As the committee writes it: 제99-46호 until 1999, then 제2018-3호."""
    return f"제{year.removeprefix('19') if len(year) == 4 else year}-{int(serial)}호"


def decision_year(number: str) -> int | None:
    """A judgment's number tells only when it was filed, so it gives none."""
    found = re.match(r"제((?:19|20)?\d\d)-", number)
    return int(found[1]) + (1900 if len(found[1]) == 2 else 0) if found else None


def decision_aliases(number: str) -> tuple[str, ...]:
    return (f"제19{number[1:]}",) if re.fullmatch(r"제[89]\d-\d+호", number) else ()


def fingerprint(text: str) -> str:
    """Stands in for a number where a document has none: the same words give the same id."""
    return blake2b(re.sub("[^가-힣0-9]", "", text).encode(), digest_size=4).hexdigest()


def first_day(text: str) -> date | None:
    if found := _DAY.search(text):
        year, month, day = (int(group) for group in found.groups() if group)
        with suppress(ValueError):
            decided = date(year + (0 if year > 99 else 1900 if year > 50 else 2000), month, day)
            return decided if decided.year > 1900 else None  # DRF writes 00010101 for "unknown"
    return None


def court_name(published: str) -> str:
    """`의정부지법 남양주지원` and `의정부지방법원남양주지원` are one court."""
    return squeeze(published).replace("고법", "고등법원").replace("지법", "지방법원")
