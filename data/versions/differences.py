"""Word-level differences between two texts of a provision."""

import re
from collections.abc import Iterator, Sequence
from datetime import date
from difflib import SequenceMatcher
from itertools import groupby
from textwrap import shorten
from typing import Literal, NamedTuple

from data.law.provision import Provision
from data.versions.marks import marked_days, unmarked, wording

Operation = Literal["kept", "removed", "added"]

# SequenceMatcher is quadratic. A changed passage longer than this is shown as replaced whole.
_MOST_WORDS_ALIGNED = 1500
_PARAGRAPH = re.compile(r"[①-⑳㉑-㉟㊱-㊿]|<\d+>")
_CONTEXT, _LINE = 40, 120  # characters
_END_WORDS, _MOST_LINES = 5, 10


class Segment(NamedTuple):
    operation: Operation
    text: str


def differences(before: str, after: str) -> list[Segment]:
    """Marks, spacing and punctuation are no difference. Kept words are spelt as in `after`."""
    old, new = _lines(before), _lines(after)
    segments: list[Segment] = []
    for same, old_lines, new_lines in _aligned(old, new):
        if same:
            segments.append(Segment("kept", "".join(new_lines)))
        else:
            segments += _by_word(_words(old_lines), _words(new_lines))
    runs = groupby((s for s in segments if s.text), key=lambda segment: segment.operation)
    return [Segment(operation, "".join(s.text for s in run)) for operation, run in runs]


def _by_word(old: Sequence[str], new: Sequence[str]) -> Iterator[Segment]:
    too_long = min(len(old), len(new)) > _MOST_WORDS_ALIGNED
    for same, removed, added in [(False, old, new)] if too_long else _aligned(old, new):
        if same or wording("".join(removed)) == wording("".join(added)):
            yield Segment("kept", "".join(added))
        else:
            yield Segment("removed", "".join(removed))
            yield Segment("added", "".join(added))


def _aligned(
    old: Sequence[str], new: Sequence[str]
) -> list[tuple[bool, Sequence[str], Sequence[str]]]:
    matcher = SequenceMatcher(None, [*map(wording, old)], [*map(wording, new)])
    return [(tag == "equal", old[a:b], new[c:d]) for tag, a, b, c, d in matcher.get_opcodes()]


def _lines(text: str) -> list[str]:
    return [" ".join(line.split()) + "\n" for line in unmarked(text).splitlines() if line.strip()]


def _words(lines: Sequence[str]) -> list[str]:
    return [word if word.endswith("\n") else f"{word} " for ln in lines for word in ln.split(" ")]


def changed_lines(segments: Sequence[Segment]) -> list[list[Segment]]:
    """The clauses with an edit, each 호 or 목 under the opening words of its 항."""
    lines: list[list[Segment]] = [[]]
    for operation, text in segments:
        for piece in text.splitlines(keepends=True):
            lines[-1].append(Segment(operation, piece.replace("\n", " ")))
            if piece.endswith("\n"):
                lines.append([])
    shown: list[list[Segment]] = []
    lead_in: list[list[Segment]] = []
    for line in filter(None, lines):
        opens = _PARAGRAPH.match(line[0].text)
        if any(part.operation != "kept" for part in line):
            shown += [*([] if opens else lead_in), _abridged(line)]
            lead_in = []
        elif opens:
            lead_in = [[Segment("kept", shorten(line[0].text, _CONTEXT, placeholder=" …"))]]
    return _first_of(shown)


def lines_marked(provision: Provision, day: date | None) -> list[list[Segment]]:
    """With no earlier text to compare: the clauses that carry an amendment's mark."""
    clauses = (provision.text[path[-1].start : path[-1].end] for path in provision.paths())
    lines = _lines("\n".join(words for words in clauses if day in marked_days(words)))
    return _first_of([[Segment("kept", shorten(line, _LINE, placeholder=" …"))] for line in lines])


def _abridged(line: Sequence[Segment]) -> list[Segment]:
    """A long run of kept words keeps its ends."""
    parts = []
    for operation, text in line:
        words = text.split(" ")
        if operation == "kept" and len(words) > 2 * _END_WORDS + 3:
            text = " ".join([*words[:_END_WORDS], "…", *words[-_END_WORDS:]])
        parts.append(Segment(operation, text))
    return parts


def _first_of(lines: list[list[Segment]]) -> list[list[Segment]]:
    more = len(lines) - _MOST_LINES
    return [*lines[:_MOST_LINES], [Segment("kept", f"… 외 {more}줄")]] if more > 1 else lines
