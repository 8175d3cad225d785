"""Read the given files, and work out what the index should hold afterwards."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from data.errors import UnreadableFileError
from data.ingest.inputs import Input
from data.ingest.originals import Holding, Ledger, Original, Originals, holding_of, read_input
from data.ingest.report import Note, Report, Track
from data.law.provision import Kind
from data.law.text import squeeze

_SAME_DOCUMENT = 0.6  # share of article titles that two copies or revisions have in common


class _Offer(NamedTuple):
    path: Path
    holding: Holding


def take_in(
    inputs: Sequence[Input], ledger: Ledger, originals: Originals, report: Report, track: Track
) -> tuple[Ledger, set[str]]:
    """The ledger with these files in it, and the sources that they belong to."""
    held: dict[Original, list[Holding]] = defaultdict(list)
    for holding in ledger.holdings:
        held[holding.original].append(holding)
    rivals: dict[tuple[str, str], list[_Offer]] = defaultdict(list)
    for given in track(inputs, "Reading files"):
        try:
            original, content = read_input(given)
            holdings = held.get(original) or _parse(given, original, content, originals, report)
        except UnreadableFileError as error:
            report.failures.append(Note(str(given.path), str(error)))
            continue
        originals.keep(original, content)
        for holding in holdings:
            rivals[holding.source, holding.slot].append(_Offer(given.path, holding))
    chosen = [offer for offers in rivals.values() for offer in _choose(offers, originals, report)]
    report.files = len({offer.path for offer in chosen})

    offered = dict.fromkeys(offer.holding for offer in chosen)
    # The same bytes given again correct an earlier --name or --lane.
    digests = {holding.original.digest for holding in offered}
    kept = [
        holding
        for holding in ledger.holdings
        if holding in offered
        or ((holding.source, holding.slot) not in rivals and holding.original.digest not in digests)
    ]
    return Ledger(list(dict.fromkeys([*kept, *offered]))), {holding.source for holding in offered}


def _parse(
    given: Input, original: Original, content: bytes, originals: Originals, report: Report
) -> list[Holding]:
    documents = originals.parse(original, content)
    if not any(document.provisions for document in documents):
        raise UnreadableFileError("no text was found in it")
    report.remarks += [Note(str(given.path), text) for d in documents for text in d.remarks]
    return [holding_of(original, document) for document in documents]


def _choose(offers: list[_Offer], originals: Originals, report: Report) -> list[_Offer]:
    """Of several files that claim to be one edition of one source, use the last saved."""
    if len(offers) == 1 or offers[0].holding.cases:
        return offers
    *others, chosen = sorted(offers, key=lambda offer: offer.path.stat().st_mtime)
    outline = _outline(chosen.holding, originals)
    for other in others:
        theirs = _outline(other.holding, originals)
        claim = f"it has the same title and dates as {chosen.path}, which was saved last"
        if len(outline & theirs) >= _SAME_DOCUMENT * max(len(outline), len(theirs)):
            report.remarks.append(Note(str(other.path), f"not used: {claim}"))
        else:
            cause = f"{claim}, but other articles. Ingest it alone with --name to keep both"
            report.failures.append(Note(str(other.path), cause))
    return [chosen]


def _outline(holding: Holding, originals: Originals) -> set[tuple[str, str]]:
    return {
        (provision.citation_id, squeeze(provision.title))
        for document in originals.parse(holding.original)
        for provision in document.provisions
        if provision.kind not in (Kind.ANNEX, Kind.ADDENDUM)
    }
