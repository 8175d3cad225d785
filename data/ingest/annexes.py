"""Which rule an annex file joins, and what the maintainer must know about that."""

from collections.abc import Iterator, Sequence
from pathlib import PurePath

from msgspec.structs import replace

from data.ingest.admission import Offer
from data.ingest.inputs import legible
from data.ingest.originals import Holding, Originals, holding_of
from data.ingest.report import Note, Report
from data.law.source import source_key
from data.versions.marks import wording
from data.versions.timeline import timeline


def beside_their_rules(
    annexes: Sequence[Offer], rules: Sequence[Holding], originals: Originals
) -> Iterator[Offer]:
    """위임전결규정_별표1.hwp joins 위임전결규정.hwp, whose title may be 가람증권 위임전결규정."""
    titles = {rule.source for rule in rules}
    by_file = {source_key(PurePath(rule.original.filename).stem): rule for rule in rules}
    for offer in sorted(annexes, key=lambda offer: offer.saved):
        original, named = offer.holding.original, offer.holding.source
        if named not in titles and (rule := by_file.get(named)):
            hints = replace(original.hints, name=originals.document(rule).source.name)
            original = replace(original, hints=hints)
        yield offer._replace(holding=holding_of(original, originals.documents(original)[0]))


def say_what_is_unused(
    annexes: Sequence[Offer], holdings: Sequence[Holding], originals: Originals, report: Report
) -> None:
    for source in dict.fromkeys(offer.holding.source for offer in annexes):
        shelf = [holding for holding in holdings if holding.source == source]
        offers = [offer for offer in annexes if offer.holding.source == source]
        if all(holding.is_annex for holding in shelf):
            remark = f"its rule, {source}, is not loaded; ingest that too, or name it with --name"
            report.remarks.append(Note(legible(offers[0].path), remark))
            continue
        documents = originals.documents_of(shelf)
        carried = {p.citation_id for d in documents if not d.is_annex for p in d.provisions}
        rivals = [
            (offer, annex)
            for offer in offers
            for annex in originals.document(offer.holding).provisions
            if annex.citation_id in carried
        ]
        used = {wording(p.text) for p in timeline(documents)[1]} if rivals else set()
        for offer, annex in rivals:
            if wording(annex.text) not in used:
                remark = (
                    f"not used: {source} carries its own {annex.citation_id}. If this one is "
                    "newer, ingest it alone with --effective YYYY-MM-DD"
                )
                report.remarks.append(Note(legible(offer.path), remark))
