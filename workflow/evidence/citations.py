"""A quote as a citation, with its authority, version, link and notices."""

from dataclasses import dataclass
from datetime import date

from data.law.library import Library
from data.law.provision import pinpoint
from data.versions.standing import standing
from workflow.evidence.quotes import Quote
from workflow.evidence.tables import quoted_table
from workflow.replies import CaseSummary, Citation


@dataclass(slots=True)
class Link:
    quote: Quote
    fills: Quote | None = None  # the quote whose delegation this one fills
    warnings: tuple[str, ...] = ()  # of a firm's rule that differs from the law
    laxer_than: tuple[str, ...] = ()


def citation_of(library: Library, link: Link, as_of: date) -> Citation:
    quote, provision = link.quote, link.quote.provision
    source = library.sources[provision.source]
    stands = standing(library, provision.evidence_id, as_of)
    case = provision.case
    return Citation(
        evidence_id=provision.evidence_id,
        lane=source.lane,
        source_name=source.name,
        citation_id=provision.citation_id,
        pinpoint=pinpoint(quote.path),
        title=provision.title,
        quote=quote.text(quote.span),
        lead_in=quote.text(quote.lead_in) if quote.lead_in else None,
        exceptions=[quote.text(span) for span in quote.exceptions],
        passages=quote.passages,
        table=quoted_table(quote),
        authority=source.authority,
        authority_label=source.authority.label,
        url=stands.url,
        effective_date=stands.effective_date,
        version=stands.version,
        notices=[*link.warnings, *stands.notices],
        case=CaseSummary.model_validate(case, from_attributes=True) if case else None,
        supplements=link.fills.provision.evidence_id if link.fills else None,
        laxer_than=list(link.laxer_than),
    )
