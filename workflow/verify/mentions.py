"""Every law, article and case that the prose names is its evidence, or is named by it."""

import re
from collections.abc import Sequence
from datetime import date

from data.citations.citer import Citer
from data.korean.quantities import quantities
from data.law.provision import ID_SEPARATOR
from data.law.text import squeeze
from workflow.verify.grounds import Grounds, UnverifiedError

_LABEL = re.compile(
    r"\d+(?:[-.]\d+)*(?:[가-힣]{1,2}\d{2,}(?![조항호\d])|[조항호](?:의\d+)?)?|[①-⑳]"
)


def without_mentions(prose: str, grounds: Sequence[Grounds], citer: Citer, as_of: date) -> str:
    """Check the names, and return the prose that is left for the other checks."""
    _check_labels(prose, grounds)
    sources = {item.citation.evidence_id.partition(ID_SEPARATOR)[0] for item in grounds}
    sources.update(*(citer.sources_named(item.text) for item in grounds))
    if strangers := set(citer.sources_named(prose)) - sources:
        raise UnverifiedError(f"names {min(strangers)}, which is not its evidence")
    spans = set()
    unmatched = {(cited.start, cited.end): cited.text for cited in citer.cite(prose, as_of)}
    for item in grounds:
        spans |= _vouched_for(prose, item, citer, as_of)
    for (start, end), text in unmatched.items():
        if not any(first < end and start < last for first, last in spans):
            raise UnverifiedError(f"cites {text}, which is not its evidence")
    for start, end in spans:
        prose = prose[:start] + " " * (end - start) + prose[end:]
    return " ".join(word for word in prose.split() if not citer.sources_named(word))


def _vouched_for(prose: str, item: Grounds, citer: Citer, as_of: date) -> set[tuple[int, int]]:
    citation = item.citation
    provision = citer.library.in_force(citation.evidence_id, as_of)
    named = {cited.evidence_id for cited in citer.cite(item.text, as_of, provision)} - {None}
    return {
        (cited.start, cited.end)
        for cited in citer.cite(prose, as_of, provision)
        if squeeze(cited.text) in squeeze(item.text)
        or (cited.status == "valid" and cited.evidence_id in {citation.evidence_id, *named})
    }


def _check_labels(prose: str, grounds: Sequence[Grounds]) -> None:
    """Digits that are no quantity label something: 제2항 and 55조 count, with or without a law."""
    known = {
        label
        for item in grounds
        for label in _LABEL.findall(
            f"{item.citation.citation_id} {item.citation.pinpoint} {item.text}"
        )
    }
    figures = [range(figure.start, figure.end) for figure in quantities(prose)]
    for label in _LABEL.finditer(prose):
        if label[0] not in known and not any(label.start() in figure for figure in figures):
            raise UnverifiedError(f"cites {label[0]}, which is not its evidence")
