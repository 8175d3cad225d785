"""Turn the files of one source into its distinct editions, in the order of their amendments."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property

import msgspec

from data.korean.dates import dates_in
from data.law.provision import Document, Kind, Provision
from data.law.source import Edition, Lane, Source
from data.versions.marks import marked_days, rewritten_days, wording

Order = tuple[date, tuple[int, ...]]

_TAIL = {Kind.ADDENDUM: 1, Kind.ANNEX: 2}
_BRANCH = re.compile(r"(제[\d-]{1,9}조)의(\d{1,3})")


def order(promulgated: date, number: str | None) -> Order:
    """Promulgations of one day follow their numbers."""
    return promulgated, tuple(int(part) for part in re.findall(r"\d{1,12}", number or ""))


@dataclass
class Printing:
    """One edition's provisions, from however many files of it were ingested."""

    source: Source
    edition: Edition
    provisions: dict[str, Provision] = field(default_factory=dict)
    rewrapped: bool = False

    @property
    def issued(self) -> date:
        return self.edition.promulgated or self.edition.effective or date.min

    @property
    def effective(self) -> date:
        return self.edition.effective or self.issued

    @property
    def order(self) -> Order:
        return order(self.issued, self.edition.number)

    @cached_property
    def kinds(self) -> set[Kind]:
        return {provision.kind for provision in self.provisions.values()}

    @cached_property
    def marks(self) -> set[date]:
        return {day for text in self._main_text() for day in marked_days(text)}

    @cached_property
    def marks_new_articles(self) -> bool:
        """The Markdown mirror drops [본조신설] and [전문개정]."""
        return any(rewritten_days(text) for text in self._main_text())

    def existed_by(self, citation_id: str) -> date:
        """A day by which an article was there. Added articles take 가지 numbers, in order."""
        found = _BRANCH.fullmatch(citation_id)
        if found is None:
            return date.min
        seen = self._branches_seen.get(found[1], {})
        return min((day for n, day in seen.items() if n >= int(found[2])), default=date.max)

    @cached_property
    def _branches_seen(self) -> dict[str, dict[int, date]]:
        """For each 가지 article, the last mark of the oldest article or 부칙 that names it."""
        seen: dict[str, dict[int, date]] = {}
        for provision in self.provisions.values():
            is_addendum = provision.kind == Kind.ADDENDUM
            days = (
                dates_in(provision.text[:200])[:1] if is_addendum else marked_days(provision.text)
            )
            if days:
                for stem, branch in _BRANCH.findall(provision.text):
                    branches = seen.setdefault(stem, {})
                    branches[int(branch)] = min(max(days), branches.get(int(branch), date.max))
        return seen

    def _main_text(self) -> list[str]:
        return [each.text for each in self.provisions.values() if each.kind != Kind.ADDENDUM]


def printings(documents: Sequence[Document]) -> list[Printing]:
    found: list[Printing] = []
    for document in (each for each in documents if not each.is_annex):
        edition = next(iter(document.source.editions), Edition())
        provisions = {provision.citation_id: provision for provision in document.provisions}
        new = Printing(document.source, edition, provisions, document.rewrapped)
        same = next((old for old in found if same_edition(old, new)), None)
        found = [*(old for old in found if old is not same), _merged(same, new) if same else new]
    # An undated copy of a statute cannot outrank, or stand in for, its dated editions.
    dated = [each for each in found if each.issued != date.min or each.source.lane != Lane.LAWS]
    ordered: list[Printing] = []
    for printing in sorted(dated or found, key=lambda each: (each.order, each.effective)):
        spot = len(ordered)
        while spot and _shows_later_state(ordered[spot - 1], printing):
            spot -= 1
        ordered.insert(spot, printing)
    return ordered


def same_edition(one: Printing, other: Printing) -> bool:
    """A file may omit any of the three facts. One promulgation can start in several stages."""
    facts = [
        (one.edition.promulgated, other.edition.promulgated),
        (one.edition.effective, other.edition.effective),
        (one.order[1], other.order[1]),
    ]
    shares_a_day = one.issued == other.issued or one.effective == other.effective
    return shares_a_day and all(a == b for a, b in facts if a and b)


def _merged(old: Printing, new: Printing) -> Printing:
    """The later file wins, but keeps what its format cannot carry: annexes, 부칙, marks, spaces."""
    provisions = dict(new.provisions)
    for citation_id, kept in old.provisions.items():
        given = provisions.get(citation_id)
        # A print may show only the last 부칙.
        if kept.kind is Kind.ADDENDUM or (
            kept.kind is Kind.ANNEX and (given or kept.kind not in new.kinds)
        ):
            provisions[citation_id] = provisions.pop(citation_id, kept)
        if given and wording(kept.text) == wording(given.text):
            ours, theirs = marked_days(kept.text), marked_days(given.text)
            if ours > theirs or (ours == theirs and new.rewrapped and not old.rewrapped):
                provisions[citation_id] = kept
    provisions = dict(sorted(provisions.items(), key=lambda item: _TAIL.get(item[1].kind, 0)))
    facts = msgspec.structs.asdict(old.edition)
    facts |= {name: fact for name, fact in msgspec.structs.asdict(new.edition).items() if fact}
    facts["confirmed"] = max(
        filter(None, [old.edition.confirmed, new.edition.confirmed]), default=None
    )
    return Printing(new.source, Edition(**facts), provisions, old.rewrapped and new.rewrapped)


def _shows_later_state(earlier: Printing, later: Printing) -> bool:
    """법제처's `eflaw` texts show the law on their effective day, not all that was promulgated.

    Such a text belongs after one that was promulgated later but started sooner. It gives itself
    away by carrying that one's marks, or by leaving none of its own there.
    """
    if earlier.effective <= later.effective or earlier.issued == later.issued:
        return False
    if later.issued in earlier.marks:
        return True
    # Its marks may also be gone because the later amendment rewrote those very articles.
    return earlier.issued not in later.marks and any(
        key not in later.provisions or later.issued not in marked_days(later.provisions[key].text)
        for key, provision in earlier.provisions.items()
        if provision.kind != Kind.ADDENDUM and earlier.issued in marked_days(provision.text)
    )
