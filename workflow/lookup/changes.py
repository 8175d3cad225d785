"""What changed in one source between two days, and which rules cite it."""

from datetime import date
from typing import Literal

from pydantic import BaseModel, Field

from data.errors import JunbeopError, NotFoundError
from data.korean.dates import today
from data.law.library import Library
from data.law.provision import Kind, Provision
from data.law.source import Lane, Source
from data.versions.differences import Operation, differences
from data.versions.links import official_url
from data.versions.marks import wording
from data.versions.notices import deletion
from data.versions.successors import successors
from workflow.lookup.citing_rules import CitingRule, rules_citing

_MAIN_TEXT = {Kind.ARTICLE, Kind.SECTION, Kind.EXCERPT}


class Segment(BaseModel):
    operation: Operation
    text: str


class Change(BaseModel):
    evidence_id: str
    citation_id: str
    title: str
    change: Literal["added", "deleted", "amended"]
    effective_date: date | None = Field(description="The day from which `after` applies")
    before: str | None
    after: str | None
    segments: list[Segment] = Field(description="Both texts, word by word, without editorial marks")
    successors: list[str]
    cited_by: list[CitingRule]
    notices: list[str]
    url: str | None


class ChangesReply(BaseModel):
    source: str
    source_name: str
    start: date
    end: date
    notices: list[str]
    changes: list[Change]


def changes(library: Library, source_key: str, start: date, end: date) -> ChangesReply:
    """Compare the text in force on `start` with that in force on `end`."""
    source = library.sources.get(source_key)
    if source is None:
        raise NotFoundError(f"{source_key}: 저장된 자료에 없습니다.")
    if source.lane == Lane.CASES:
        raise JunbeopError(f"{source.name}: 사례에는 개정 이력이 없습니다.")
    if start > end:
        raise JunbeopError(f"시작일({start})이 종료일({end})보다 늦습니다.")
    # Before the first stored edition nothing is known, which is not to say that all is new.
    since = max(start, _first_day(source))
    ids = library.ids(source_key) if since < end else ()
    # Nor is an annex new just because the earlier files carried none.
    kinds = {entry.kind for key in ids if (entry := library.entry(key, since))}
    ids = [key for key in ids if library.versions(key)[0].kind in kinds | _MAIN_TEXT]
    found = (_change(library, source, evidence_id, since, end) for evidence_id in ids)
    return ChangesReply(
        source=source_key,
        source_name=source.name,
        start=start,
        end=end,
        notices=_limits(source, start, since),
        changes=[change for change in found if change],
    )


def _first_day(source: Source) -> date:
    days = (edition.effective or edition.promulgated or date.min for edition in source.editions)
    return min(days, default=date.min)


def _limits(source: Source, start: date, since: date) -> list[str]:
    notices = []
    if len(source.editions) < 2:
        notices.append("저장된 판이 하나뿐입니다. 개정 전후를 비교하려면 다른 판도 넣으세요.")
    if since > start:
        notices.append(f"저장된 가장 이른 판이 {since} 시행이어서, 그 전의 변경은 알 수 없습니다.")
    return notices


def _change(
    library: Library, source: Source, evidence_id: str, start: date, end: date
) -> Change | None:
    old, new = library.entry(evidence_id, start), library.entry(evidence_id, end)
    if new is None or new == old or new.kind == Kind.ADDENDUM:
        return None
    earlier, later = library.load(old) if old else None, library.load(new)
    before = earlier.text if earlier and not earlier.deleted else None
    after = None if later.deleted else later.text
    unknown_before = old is None and _predates_storage(library, source, later)
    if wording(before or "") == wording(after or "") and not unknown_before:
        return None
    notices = [deletion(library, later)] if later.deleted else []
    if unknown_before:
        notices.append("바뀌기 전의 문언은 저장되어 있지 않습니다. 새로 생긴 조문일 수도 있습니다.")
    if later.start_uncertain:
        notices.append(f"정확한 시행일은 알 수 없고, 늦어도 {later.valid_from}부터입니다.")
    for provision, day in ((earlier, start), (later, end)):
        doubts = provision.doubts if provision else ()
        notices += [f"{day}: {doubt.notice}" for doubt in doubts if doubt.start <= day < doubt.end]
    is_new = before is None and not unknown_before
    return Change(
        evidence_id=evidence_id,
        citation_id=later.citation_id,
        title=(earlier if later.deleted and earlier else later).title,
        change="deleted" if later.deleted else "added" if is_new else "amended",
        effective_date=later.valid_from,
        before=before,
        after=after,
        segments=[Segment(**part._asdict()) for part in differences(before or "", after or "")],
        successors=successors(later) if later.deleted else [],
        # It is today's rulebook that may need amending, whichever days are compared.
        cited_by=rules_citing(library, evidence_id, max(end, today())),
        notices=notices,
        url=official_url(source, later, new.covers(today())),
    )


def _predates_storage(library: Library, source: Source, provision: Provision) -> bool:
    """A change that was already pending in the first stored edition to carry its kind."""
    first = source.editions[0]
    if provision.kind is Kind.ANNEX:
        oldest = (library.versions(key)[0] for key in library.ids(source.key))
        carrying = {library.load(entry).edition for entry in oldest if entry.kind is Kind.ANNEX}
        first = next((edition for edition in source.editions if edition in carrying), first)
    return provision.edition == first and "[본조신설" not in provision.text
