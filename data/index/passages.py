"""Cut a provision into searchable passages along its clauses. Together they tile its text."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from data.korean.sentences import SENTENCE_BREAK
from data.law.provision import Kind, Path, Provision

_RULE_LENGTH = 320
_CASE_LENGTH = 600
_LEAD_IN_LENGTH = 140


class Passage(NamedTuple):
    start: int
    end: int
    lead_in: str  # the opening words of the clauses above it, which say what a bare item is for


def passages(provision: Provision) -> list[Passage]:
    text = provision.text
    length = _CASE_LENGTH if provision.kind is Kind.CASE else _RULE_LENGTH
    cuts = [*_cuts(provision, length), (len(text), ())]
    found = []
    start, path = 0, cuts[0][1]
    for (position, here), (following, _) in pairwise(cuts):
        # A new 항 is a new rule, so it begins a passage unless the one in hand is very short.
        new_rule = len(here) == 1 and position == here[0].start and position - start > length // 3
        if position - start > length // 4 and (new_rule or following - start > length):
            found.append(Passage(start, position, _lead_in(provision, path)))
            start, path = position, here
    found.append(Passage(start, len(text), _lead_in(provision, path)))
    return found


def _cuts(provision: Provision, length: int) -> Iterator[tuple[int, Path]]:
    """Where a passage may begin: at a clause or, inside a long one, at a sentence or a space."""
    text = provision.text
    starts: list[tuple[int, Path]] = [(0, ())]
    starts += [(path[-1].start, path) for path in provision.paths()]
    ends = [start for start, _ in starts[1:]] + [len(text)]
    for (start, path), end in zip(starts, ends, strict=True):
        yield start, path
        if end - start <= length:
            continue
        for stop in [
            *(match.end() for match in SENTENCE_BREAK.finditer(text, start, end - 1)),
            end,
        ]:
            while stop - start > length * 3 // 2:
                start = text.rfind(" ", start + length // 2, start + length) + 1 or start + length
                yield start, path
            if stop < end:
                yield (start := stop), path


def _lead_in(provision: Provision, path: Path) -> str:
    if provision.kind is Kind.CASE:
        return ""
    return " ".join(provision.text[c.start : c.end][:_LEAD_IN_LENGTH] for c in path[:-1])
