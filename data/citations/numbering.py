"""The order of article numbers, and what a missing number means."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from data.citations.locators import ITEM_LETTERS

_ID = re.compile(r"(제|별표|별지)(?:(\d+)-)?(\d+)조?(?:의(\d+))?")
_LONGEST_RANGE = 60
_LOST_AT_AN_END = 2


class Number(NamedTuple):
    series: str
    book: int  # the 4 of 제4-20조의2, or 0
    main: int
    branch: int

    def __str__(self) -> str:
        book = f"{self.book}-" if self.book else ""
        unit = "조" if self.series == "제" else ""
        return f"{self.series}{book}{self.main}{unit}" + (f"의{self.branch}" if self.branch else "")


def number_of(citation_id: str) -> Number | None:
    match = _ID.fullmatch(citation_id)
    if match is None:
        return None
    series, book, main, branch = match.groups("0")
    return Number(series, int(book), int(main), int(branch))


def ids_between(first: str, last: str) -> list[str]:
    """The numbers strictly inside a range, as far as its two ends reveal them."""
    low, high = number_of(first), number_of(last)
    if low is None or high is None or low[:2] != high[:2] or low >= high:
        return []
    if high.main - low.main > _LONGEST_RANGE or high.branch > _LONGEST_RANGE:
        return []
    mains = [Number(*low[:2], main, 0) for main in range(low.main, high.main + 1)]
    branches = [high._replace(branch=branch) for branch in range(2, high.branch)]
    return [str(number) for number in (*mains, *branches) if low < number < high]


def parts_between(first: Sequence[str], last: Sequence[str]) -> list[str]:
    """제1항제2호 and 제1항제3호, for the range from 제1항제1호 to 제1항제4호."""
    for level, (low, high) in enumerate(zip(first, last, strict=True)):
        if low == high or not (low and high):
            continue
        above = "".join(last[:level])
        if low.endswith("목"):
            if not {low[0], high[0]} <= set(ITEM_LETTERS):
                return []
            letters = ITEM_LETTERS[ITEM_LETTERS.index(low[0]) + 1 : ITEM_LETTERS.index(high[0])]
            return [f"{above}{letter}목" for letter in letters]
        unit = "호" if "호" in low else "항"
        inside = ids_between(low.replace(unit, "조"), high.replace(unit, "조"))
        return [above + label.replace("조", unit) for label in inside]
    return []


class Numbering:
    """The numbers that our copy of one source has."""

    def __init__(self, citation_ids: Iterable[str], *, crawled: bool = False) -> None:
        """`crawled`: the copy may also have lost the last articles of a 편."""
        self._crawled = crawled
        self._numbers = sorted(filter(None, map(number_of, citation_ids)))

    def lacks(self, number: Number) -> bool:
        """Whether the source must have a number that our copy does not.

        Korean drafting never skips a number: a repealed article stays as 삭제. So 제3조 is missing
        from our copy if 제4조 is there, while 제3조의2 need never have existed.
        """
        series = [other for other in self._numbers if other.series == number.series]
        if not series:
            return True
        if number.branch == 1 or number.main == 0 or bool(number.book) != bool(series[-1].book):
            return False
        later = series[bisect_left(series, number) :]
        if number.branch:
            whole = number._replace(branch=0)
            if whole not in series:
                return self.lacks(whole)
            return bool(later) and later[0][:3] == number[:3]
        if later and later[0].book != number.book:
            book = [other.main for other in series if other.book == number.book]
            return not book or (self._crawled and number.main <= book[-1] + _LOST_AT_AN_END)
        return bool(later)

    def between(self, low: Number, high: Number, most: int) -> list[str]:
        start, end = bisect_right(self._numbers, low), bisect_left(self._numbers, high)
        return [str(number) for number in self._numbers[start : min(end, start + most)]]

    def nearest(self, number: Number) -> list[str]:
        place = bisect_left(self._numbers, number)
        nearby = self._numbers[max(0, place - 6) : place + 6]
        nearby.sort(
            key=lambda other: (
                other.series != number.series,
                *(abs(a - b) for a, b in zip(other[1:], number[1:], strict=True)),
            )
        )
        return [str(other) for other in nearby]
