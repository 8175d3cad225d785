"""One provision in full, with its standing and its links both ways."""

from collections import Counter
from collections.abc import Iterable
from datetime import date

from pydantic import BaseModel, Field

from data.citations.citer import Citer
from data.citations.pinpoints import spans_of
from data.law.library import Library
from data.law.provision import ID_SEPARATOR, Kind
from data.law.reference import Reference, Relation
from data.law.source import Authority, Lane
from data.versions.standing import Status, standing
from workflow.replies import CaseSummary

MOST_LINKS_OF_A_RELATION = 30


class Link(BaseModel):
    """The provision at the other end of a reference."""

    evidence_id: str
    source_name: str
    citation_id: str
    label: str = Field(description="Source, number and part, ready to show")
    title: str
    relation: Relation = Field(description="What the citing provision does to the cited one")
    relation_label: str = Field(description="What the linked provision is to this one, in Korean")
    pinpoint: str = Field(description="The part of the linked provision")
    own_pinpoint: str = Field(description="The part of this provision")
    in_corpus: bool = Field(description="False: there is no text to open on this date")
    deleted: bool


class ProvisionReply(BaseModel):
    evidence_id: str
    lane: Lane
    kind: Kind
    source_name: str
    citation_id: str
    title: str
    headings: list[str]
    text: str
    spans: list[tuple[int, int]] = Field(description="Of the parts asked for, in code points")
    status: Status
    successors: list[str]
    authority: Authority
    authority_label: str
    as_of: date
    effective_date: date | None = Field(description="The day from which this text applies")
    valid_until: date | None = Field(description="The first day on which it no longer does")
    deleted_on: date | None
    version: str
    url: str | None
    notices: list[str]
    case: CaseSummary | None
    references: list[Link] = Field(description="What this provision cites")
    references_total: int
    referenced_by: list[Link] = Field(description="What cites it: decrees, penalties, cases, rules")
    referenced_by_total: int


_OUTGOING = {
    Relation.IMPLEMENTS: "위임ㆍ근거 조문",
    Relation.PENALISES: "제재 대상 조문",
    Relation.INTERPRETS: "해석한 조문",
    Relation.APPLIES: "적용 조문",
    Relation.CITES: "인용",
}
_INCOMING = {
    Relation.IMPLEMENTS: "하위 규정",
    Relation.PENALISES: "벌칙ㆍ과태료ㆍ과징금",
    Relation.INTERPRETS: "법령해석ㆍ비조치의견",
    Relation.APPLIES: "적용 사례",
    Relation.CITES: "이 조문을 인용",
}


def show_provision(
    citer: Citer, id_or_citation: str, as_of: date, parts: str = ""
) -> ProvisionReply:
    """Raises NotFoundError, with suggestions."""
    library = citer.library
    evidence_id = citer.locate(id_or_citation, as_of)
    found = standing(library, evidence_id, as_of)
    provision = found.provision
    source = library.sources[provision.source]
    outgoing = _distinct(library.references_from(evidence_id, as_of))
    incoming = _distinct(library.references_to(evidence_id, as_of))
    incoming.sort(key=lambda reference: _prominence(library, reference, as_of))
    return ProvisionReply(
        evidence_id=evidence_id,
        lane=source.lane,
        kind=provision.kind,
        source_name=source.name,
        citation_id=provision.citation_id,
        title=provision.title,
        headings=list(provision.headings),
        text=provision.text,
        spans=spans_of(provision, parts),
        status=found.status,
        successors=found.successors,
        authority=source.authority,
        authority_label=source.authority.label,
        as_of=as_of,
        effective_date=found.effective_date,
        valid_until=provision.valid_until,
        deleted_on=provision.deleted_on,
        version=found.version,
        url=found.url,
        notices=found.notices,
        case=provision.case and CaseSummary.model_validate(provision.case, from_attributes=True),
        references=[_link(library, r, as_of, outgoing=True) for r in _bounded(outgoing)],
        references_total=len(outgoing),
        referenced_by=[_link(library, r, as_of, outgoing=False) for r in _bounded(incoming)],
        referenced_by_total=len(incoming),
    )


def _distinct(references: Iterable[Reference]) -> list[Reference]:
    """One link for each pair of provisions, with the most telling relation first."""
    order = list(Relation)
    pairs: dict[tuple[str, str], Reference] = {}
    for reference in sorted(references, key=lambda reference: order.index(reference.relation)):
        pairs.setdefault((reference.origin, reference.target), reference)
    return list(pairs.values())


def _prominence(library: Library, reference: Reference, as_of: date) -> tuple[int, int, int]:
    """Higher instruments first, and the latest cases."""
    entry = library.entry(reference.origin, as_of)
    source = library.sources[reference.origin.partition(ID_SEPARATOR)[0]]
    decided = entry.valid_from if entry and entry.kind is Kind.CASE else None
    recency = -decided.toordinal() if decided else 0
    rank = 0 if source.lane is Lane.CASES else list(Authority).index(source.authority)
    return list(Relation).index(reference.relation), rank, recency


def _bounded(references: list[Reference]) -> Iterable[Reference]:
    seen: Counter[Relation] = Counter()
    for reference in references:
        seen[reference.relation] += 1
        if seen[reference.relation] <= MOST_LINKS_OF_A_RELATION:
            yield reference


def _link(library: Library, reference: Reference, as_of: date, *, outgoing: bool) -> Link:
    other = reference.target if outgoing else reference.origin
    pinpoints = (reference.target_pinpoint, reference.origin_pinpoint)
    key, _, citation_id = other.partition(ID_SEPARATOR)
    entry, source = library.entry(other, as_of), library.sources.get(key)
    name, part = source.name if source else key, pinpoints[not outgoing]
    joint = "" if part.startswith("제") else " "  # section 14 and its 6) must not read as 146)
    return Link(
        evidence_id=other,
        source_name=name,
        citation_id=citation_id,
        label=f"{name} {citation_id}{joint}{part}".rstrip(),
        title=entry.title if entry else "",
        relation=reference.relation,
        relation_label=(_OUTGOING if outgoing else _INCOMING)[reference.relation],
        pinpoint=part,
        own_pinpoint=pinpoints[outgoing],
        in_corpus=entry is not None,
        deleted=bool(entry and entry.deleted),
    )
