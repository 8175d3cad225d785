"""What the editor's marks on a text say of its history."""

import re
import unicodedata
from datetime import date

from data.korean.dates import dates_in
from data.korean.marks import DELETION, MARK

_ARTICLE_WIDE = re.compile(
    r"\[(?:본조\s?신설|전문\s?개정|제[\d-]+조[^\[\]\n]{0,12}이동)[^\[\]]{0,200}\]"
)
_LATE_START = re.compile(r"\[시행일\s?:([^\[\]\n]{0,30})\]([^\n]*)")
_MOVED = re.compile(
    r"\[(?:종전의?\s?제[\d-]+조(?:의\d+)?[는은]\s?)?(제[\d-]+조(?:의\d+)?)으?로\s?이동"
)
_MARK = re.compile(rf"\[시행일\s?:[^\[\]\n]{{0,30}}\][^\n]*|{DELETION.pattern}|{MARK.pattern}")
_IMAGE = re.compile(r"</?img[^<>]{0,300}>")
_NOT_WORDING = re.compile(r"[^\w%+×÷=]|[_ㆍᆞ]")
_DECIMAL_POINT = re.compile(r"(?<=\d)\.(?=\d)")


def marked_days(text: str) -> set[date]:
    """The days of promulgation of the amendments that left a mark on this text."""
    marks = (mark for mark in _MARK.findall(text) if not mark.startswith("[시행일"))
    return {day for mark in marks for day in dates_in(mark)}


def rewritten_days(text: str) -> set[date]:
    """The days on which the article as a whole was added, rewritten or moved."""
    return {day for mark in _ARTICLE_WIDE.findall(text) for day in dates_in(mark)}


def late_starts(text: str) -> list[tuple[date, str]]:
    """Each `[시행일: 2026.6.1] 제42조의2제3호`, as its day and the words after it."""
    return [(day, part) for when, part in _LATE_START.findall(text) for day in dates_in(when)]


def moved_to(text: str) -> list[str]:
    """The new number in `[종전 제8조는 제12조로 이동]`."""
    return _MOVED.findall(text)


def unmarked(text: str) -> str:
    return _MARK.sub("", _IMAGE.sub("", text))


def wording(text: str) -> str:
    """Equal for two copies of a text, whatever their spacing, punctuation and marks."""
    plain = unicodedata.normalize("NFKC", unmarked(text))  # ㉑ is also written <21>
    return _NOT_WORDING.sub("", _DECIMAL_POINT.sub("점", plain))
