"""Annexes that came as files of their own join their rule. They are no editions of it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import date
from typing import NamedTuple

from msgspec.structs import replace

from data.law.provision import Document, Provision
from data.law.source import Edition
from data.versions.addenda import Amendment
from data.versions.marks import marked_days, wording


class _Copy(NamedTuple):
    start: date
    provision: Provision


def with_annex_files(
    provisions: Sequence[Provision], files: Sequence[Document], amendments: Sequence[Amendment]
) -> list[Provision]:
    """`files` come in the order ingested. One with no date replaces those before it."""
    copies: dict[str, dict[date, _Copy]] = defaultdict(dict)
    for file in files:
        for provision in file.provisions:
            copy = _dated(provision, file.source.editions[0], amendments)
            if copy.start == date.min:
                copies[provision.citation_id].clear()
            copies[provision.citation_id][copy.start] = copy
    last_edition = max((amendment.promulgated for amendment in amendments), default=date.min)
    joined = [provision for provision in provisions if provision.citation_id not in copies]
    for citation_id in sorted(copies, key=_number):
        own = [
            _Copy(p.valid_from or date.min, p) for p in provisions if p.citation_id == citation_id
        ]
        # The rule's own copy is the better witness, up to the day of its last edition.
        since = max(last_edition, own[-1].start) if own else None
        later = (c for day, c in sorted(copies[citation_id].items()) if not since or day > since)
        joined += _in_succession([*own, *later])
    return joined


def _dated(provision: Provision, stated: Edition, amendments: Sequence[Amendment]) -> _Copy:
    """By its newest mark, and the start of that amendment where the rule tells of it."""
    marked = max(marked_days(provision.text), default=None)
    starts = (a.start.latest for a in amendments if a.promulgated == marked and a.start)
    effective = stated.effective or max(starts, default=None)
    start = effective or marked
    edition = Edition(promulgated=marked, effective=effective)
    dated = replace(provision, valid_from=start, edition=edition, amended_on=marked)
    return _Copy(start or date.min, dated)


def _in_succession(copies: Sequence[_Copy]) -> Iterator[Provision]:
    current = copies[0].provision
    for start, provision in copies[1:]:
        if wording(provision.text) != wording(current.text):
            yield replace(current, valid_until=start)
            current = provision
    yield current


def _number(citation_id: str) -> tuple[str, int, str]:
    """별표2, 별표2의2, 별표10."""
    stem = citation_id.partition("의")[0]
    return citation_id[:2], len(stem), citation_id
