"""What changed in one source between two days, and which rules cite it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cached_property
from itertools import pairwise
from typing import Literal

from pydantic import BaseModel, Field

from data.korean.dates import today
from data.law.library import Entry, Library
from data.law.provision import Kind, Provision
from data.law.source import Edition, Lane, Source
from data.versions.differences import Operation, changed_lines, differences, lines_marked
from data.versions.links import official_url
from data.versions.marks import marked_days, rewritten_days, wording
from data.versions.notices import deletion, is_promulgated, name_of
from data.versions.successors import successors
from workflow.lookup.citing_rules import CitingRule, rules_citing

CHANGE_LABELS = {"added": "신설", "deleted": "삭제", "amended": "개정"}
_MOST_NAMED = 30


class Segment(BaseModel):
    operation: Operation
    text: str


class Change(BaseModel):
    evidence_id: str
    source_name: str
    citation_id: str
    title: str
    change: Literal["added", "deleted", "amended"]
    effective_date: date | None = Field(description="The day from which `after` applies")
    pending: bool = Field(description="Promulgated, and not in force on the period's last day")
    before: str | None
    after: str | None
    segments: list[Segment] = Field(description="Both texts, word by word, without editorial marks")
    lines: list[list[Segment]] = Field(description="Only the clauses that changed, abridged")
    successors: list[str]
    successor_names: list[str]
    cited_by: list[CitingRule]
    notices: list[str]
    url: str | None

    @property
    def heading(self) -> str:
        return f"{self.citation_id}({self.title})" if self.title else self.citation_id

    @property
    def name(self) -> str:
        return f"{self.source_name} {self.heading}"


@dataclass(frozen=True)
class History:
    """One source's changes from `start` to `end`, both included."""

    library: Library
    source: Source
    start: date
    end: date

    def changes(self) -> Iterator[Change]:
        eve = self.start - timedelta(days=self.start > date.min)
        for versions in self._versions:
            old, new = (self.library.entry(versions[0].evidence_id, d) for d in (eve, self.end))
            if new and new != old:
                # A provision that both began and changed in the period has two dates to tell.
                yield from self._steps([old, new] if old else [None, versions[0], new])

    def pending(self) -> Iterator[Change]:
        for versions in self._versions:
            coming = [
                entry
                for entry in versions
                if (entry.valid_from or date.min) > self.end
                and is_promulgated(self.library.load(entry), self.end)
            ]
            yield from self._steps([self.library.entry(versions[0].evidence_id, self.end), *coming])

    def doubts(self, told: Sequence[Change]) -> list[str]:
        """Provisions that may have changed in the period, though no stored text shows it."""
        known = {change.evidence_id for change in told if not change.pending}
        unsure = [
            versions[0].citation_id
            for versions in self._versions
            if versions[0].evidence_id not in known
            if any(
                doubt.start <= self.end and self.start < doubt.end
                for entry in versions
                if entry.doubtful
                for doubt in self.library.load(entry).doubts
            )
        ]
        more = f" 외 {len(unsure) - _MOST_NAMED}개" if unsure[_MOST_NAMED:] else ""
        notice = (
            f"{self.source.name} {', '.join(unsure[:_MOST_NAMED])}{more}: 이 기간에 바뀌었을 수 "
            "있으나 저장된 판으로는 확정할 수 없습니다. 원문 연혁을 확인하세요."
        )
        return [notice] if unsure else []

    @cached_property
    def first_day(self) -> date:
        days = (each.effective or each.promulgated or date.min for each in self.source.editions)
        return min(days, default=date.min)

    @cached_property
    def _versions(self) -> list[Sequence[Entry]]:
        every = map(self.library.versions, self.library.ids(self.source.key))
        return [versions for versions in every if versions[0].kind is not Kind.ADDENDUM]

    def _steps(self, entries: Sequence[Entry | None]) -> Iterator[Change]:
        for old, new in pairwise(entries):
            if new and new != old and (change := self._change(old, new)):
                yield change

    def _change(self, old: Entry | None, new: Entry) -> Change | None:
        library = self.library
        earlier, later = library.load(old) if old else None, library.load(new)
        before = earlier.text if earlier and not earlier.deleted else None
        after = None if later.deleted else later.text
        unknown_before = old is None and self._predates_storage(later)
        marked = self._own_mark(later) if unknown_before else None
        if unknown_before:
            # What was merely there in the first stored edition is no change.
            deferred = later.amended_on and not later.start_uncertain and not later.deleted
            if not (marked or (deferred and (later.valid_from or date.min) > self.first_day)):
                return None
        elif wording(before or "") == wording(after or ""):
            return None
        notices = [deletion(library, later)] if later.deleted else []
        if unknown_before and not later.deleted:
            notices.append("바뀌기 전의 문언은 저장되어 있지 않습니다. 새 조문일 수도 있습니다.")
        if later.start_uncertain:
            notices.append(f"정확한 시행일은 알 수 없고, 늦어도 {later.valid_from}부터입니다.")
        for provision, day in ((earlier, self.start), (later, self.end)):
            doubts = provision.doubts if provision else ()
            notices += [f"{day}: {each.notice}" for each in doubts if each.start <= day < each.end]
        segments = differences(before or "", after or "")
        lines = lines_marked(later, marked) if unknown_before else changed_lines(segments)
        heirs = successors(later) if later.deleted else []
        is_new = before is None and not unknown_before
        return Change(
            evidence_id=new.evidence_id,
            source_name=self.source.name,
            citation_id=later.citation_id,
            title=(earlier if later.deleted and earlier else later).title,
            change="deleted" if later.deleted else "added" if is_new else "amended",
            effective_date=later.valid_from,
            pending=(later.valid_from or date.min) > self.end,
            before=before,
            after=after,
            segments=[Segment(**part._asdict()) for part in segments],
            lines=[[Segment(**part._asdict()) for part in line] for line in lines if after],
            successors=heirs,
            successor_names=[name_of(library, heir) for heir in heirs],
            # It is today's rulebook that may need amending, whichever days are compared.
            cited_by=rules_citing(library, new.evidence_id, max(self.end, today())),
            notices=notices,
            url=official_url(self.source, later, new.covers(today())),
        )

    def _own_mark(self, provision: Provision) -> date | None:
        """The day of the amendment that brought this text, where the text itself shows it."""
        day = provision.amended_on or (provision.edition or Edition()).promulgated
        return day if day in marked_days(provision.text) else None

    def _predates_storage(self, provision: Provision) -> bool:
        """Whether a first stored text may have had an earlier wording."""
        if provision.kind is Kind.ANNEX:
            return provision.edition not in self._since_annexes
        if provision.edition != self.source.editions[0]:
            return False
        is_new = "[본조신설" in provision.text and rewritten_days(provision.text) == {
            self._own_mark(provision)
        }
        return not (is_new or self._begins_with_enactment)

    @cached_property
    def _since_annexes(self) -> Sequence[Edition]:
        """The editions after the first to carry annexes. Many formats carry none."""
        annexes = (versions[0] for versions in self._versions if versions[0].kind is Kind.ANNEX)
        carrying = {self.library.load(entry).edition for entry in annexes}
        editions = self.source.editions
        return next((editions[n + 1 :] for n, each in enumerate(editions) if each in carrying), ())

    @cached_property
    def _begins_with_enactment(self) -> bool:
        """A law whose first stored edition has its oldest 부칙, and no mark of any amendment."""
        first = self.source.editions[0]
        oldest = [self.library.versions(key)[0] for key in self.library.ids(self.source.key)]
        addenda = [entry.valid_from or date.min for entry in oldest if entry.kind is Kind.ADDENDUM]
        texts = (self.library.load(entry) for entry in oldest if entry.kind is Kind.ARTICLE)
        return (
            self.source.lane is Lane.LAWS
            and min(addenda, default=date.min) == first.promulgated
            and not any(marked_days(text.text) for text in texts if text.edition == first)
        )
