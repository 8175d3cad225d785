"""Sentences, each readable without its brackets while every word keeps its place in the text."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import dataclass

from data.korean.marks import DELETION, MARK

_BRACKET = re.compile(r"[(\[{（]|(?P<close>[)\]}）])|(?P<line>\n)")
# A stop after a digit or a lone 가 belongs to a date or a list marker.
SENTENCE_BREAK = re.compile(
    r"(?<=[^\s(][다요함음임됨것까오죠자)”\"'’*])[.!?]+(?:[ \t]+|(?=[가-힣]))"
    r"|(?<=\s[것함됨임])\.[ \t]*|(?<=[가-힣]{2})\.[ \t]+|(?<=니다)[ \t]+(?!\()|[?!][ \t]+|\n"
)
_EDITORIAL = re.compile(f"{MARK.pattern}|{DELETION.pattern}")
_ONLY_BRACKETS = re.compile(r"[\s.]*")

Range = tuple[int, int]


@dataclass(frozen=True, slots=True)
class Span:
    """`start:end` of some text. `bare` is the same words without brackets and editor's marks."""

    start: int
    end: int
    text: str
    bare: str

    def __contains__(self, position: int) -> bool:
        return self.start <= position < self.end


class Sentence:
    """Patterns read `bare`, where 5일(공휴일은 뺀다) 이내 is 5일 이내. `span` leads back."""

    def __init__(self, text: str, start: int, end: int, hidden: list[Range]) -> None:
        self.text, self.start, self.end = text, start, end
        self._hidden = hidden
        runs = list(_between(start, end, hidden))
        self.bare = "".join(text[first:last] for first, last in runs)
        self._starts = [first for first, _ in runs]
        self._offsets = [0]
        for first, last in runs:
            self._offsets.append(self._offsets[-1] + last - first)

    def position(self, offset: int) -> int:
        """Where a character of `bare` stands in the text."""
        run = bisect_right(self._offsets, offset, hi=len(self._starts)) - 1
        return self._starts[run] + offset - self._offsets[run]

    def span(self, start: int = 0, end: int | None = None) -> Span:
        """A stretch of `bare`, trimmed."""
        words = self.bare[start:end]
        start += len(words) - len(words.lstrip(" ,\t"))
        words = words.strip(" ,\t")
        first = self.position(start)
        last = self.position(start + len(words) - 1) + 1 if words else first
        return Span(first, last, self.text[first:last], words)

    def asides(self, start: int = 0, end: int | None = None) -> list[tuple[int, Span]]:
        """What stands in brackets within or just after a stretch, each with its place in `bare`."""
        found = []
        for run, (first, last) in enumerate(self._hidden, 1):
            at = self._offsets[run]
            inside = (start < at or not start) and (end is None or at <= end)
            if inside and not _EDITORIAL.fullmatch(self.text, first, last):
                found.append((at, within(self.text, first + 1, last - 1).span()))
        return found


def sentences(text: str, start: int = 0, end: int | None = None) -> list[Sentence]:
    """A stop inside brackets ends nothing, and a bracket after the last stop stays with it."""
    end = len(text) if end is None else end
    hidden = _hidden(text, start, end)
    starts = [first for first, _ in hidden]
    found: list[Sentence] = []
    for first, last in _ranges(text, start, end, hidden):
        own = hidden[bisect_left(starts, first) : bisect_left(starts, last)]
        sentence = Sentence(text, first, last, own)
        if not _ONLY_BRACKETS.fullmatch(sentence.bare):
            found.append(sentence)
        elif found and own and "\n" not in text[found[-1].end : first]:
            found[-1] = within(text, found[-1].start, last)
    return found


def within(text: str, start: int, end: int) -> Sentence:
    """A stretch taken as one sentence."""
    return Sentence(text, start, end, _hidden(text, start, end))


def _ranges(text: str, start: int, end: int, hidden: list[Range]) -> Iterator[Range]:
    starts = [first for first, _ in hidden]
    for stop in SENTENCE_BREAK.finditer(text, start, end):
        before = bisect_right(starts, stop.start()) - 1
        if before < 0 or hidden[before][1] <= stop.start():
            yield start, stop.start() + len(stop[0].rstrip())
            start = stop.end()
    yield start, end


def _hidden(text: str, start: int, end: int) -> list[Range]:
    """The outermost brackets and the marks. A bracket left open on its line hides nothing."""
    found = [mark.span() for mark in _EDITORIAL.finditer(text, start, end)]
    opened: list[int] = []
    for bracket in _BRACKET.finditer(text, start, end):
        if bracket["line"]:
            opened.clear()
        elif not bracket["close"]:
            opened.append(bracket.start())
        elif opened:
            found.append((opened.pop(), bracket.end()))
    outermost: list[Range] = []
    for first, last in sorted(found, key=lambda each: (each[0], -each[1])):
        if not outermost or first >= outermost[-1][1]:
            outermost.append((first, last))
    return outermost


def _between(start: int, end: int, hidden: list[Range]) -> Iterator[Range]:
    for first, last in hidden:
        yield start, first
        start = last
    yield start, end
