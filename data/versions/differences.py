"""Word-level differences between two texts of a provision."""

from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import groupby
from typing import Literal, NamedTuple

from data.versions.marks import unmarked, wording

Operation = Literal["kept", "removed", "added"]

# SequenceMatcher is quadratic. A changed passage longer than this is shown as replaced whole.
_MOST_WORDS_ALIGNED = 1500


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
