"""Read the given files, and work out what the index should hold afterwards."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import chain

from msgspec.structs import asdict, replace

from data.errors import UnreadableFileError
from data.ingest.admission import Admission, Offer, without_corrected
from data.ingest.annexes import beside_their_rules, say_what_is_unused
from data.ingest.inputs import Input, legible
from data.ingest.originals import Holding, Ledger, Original, Originals, holding_of, read_input
from data.ingest.report import Note, Report, Track
from data.parse.hints import Hints


def take_in(
    inputs: Sequence[Input],
    ledger: Ledger,
    originals: Originals,
    report: Report,
    track: Track,
    *,
    force: bool,
) -> tuple[Ledger, set[str]]:
    """The ledger with these files in it, and the sources that they belong to."""
    offers: dict[str, list[Offer]] = defaultdict(list)
    annexes: list[Offer] = []
    for offer in _read(inputs, ledger, originals, report, track):
        (annexes if offer.holding.is_annex else offers[offer.holding.source]).append(offer)
    shelves = Ledger([holding for holding in ledger.holdings if not holding.is_annex]).by_source()
    admission = Admission(originals, ledger, report, force)
    admitted: list[Offer] = []
    superseded = dict(ledger.superseded)
    for source, offered in offers.items():
        held = shelves.get(source, [])
        shelves[source], taken = admission.admit(offered, held)
        superseded[source] = admission.superseded(held, shelves[source]) if held else []
        admitted += taken
    rules = list(chain.from_iterable(shelves.values()))
    annexes = list(beside_their_rules(annexes, rules, originals))
    given = dict.fromkeys(offer.holding for offer in annexes)
    earlier = [holding for holding in ledger.holdings if holding.is_annex and holding not in given]
    admitted += annexes
    report.files = len({offer.path for offer in admitted})
    holdings = without_corrected([*rules, *earlier, *given], admitted)
    say_what_is_unused(annexes, holdings, originals, report)
    known = ledger.paths | {offer.holding.original.digest: offer.place for offer in admitted}
    paths = {digest: known[digest] for h in holdings if (digest := h.original.digest) in known}
    times = {offer.holding.original.digest: offer.saved for offer in admitted} | ledger.saved
    saved = {digest: times[digest] for digest in paths if digest in times}
    superseded = {source: texts for source, texts in superseded.items() if texts}
    trimmed = ledger.trimmed - {offer.holding.original.digest for offer in admitted}
    after = Ledger(holdings, paths=paths, saved=saved, superseded=superseded, trimmed=trimmed)
    return after, {offer.holding.source for offer in admitted}


def _read(
    inputs: Sequence[Input], ledger: Ledger, originals: Originals, report: Report, track: Track
) -> list[Offer]:
    held: dict[Original, list[Holding]] = defaultdict(list)
    for holding in ledger.holdings:
        held[holding.original].append(holding)
    told = {original.digest: original.hints for original in held}
    offers = []
    for given in track(inputs, "Reading files"):
        try:
            original, content = read_input(given)
            original = _as_told_before(original, told.get(original.digest, Hints()))
            whole = None if original.digest in ledger.trimmed else held.get(original)
            holdings = whole or _parse(given, original, content, originals, report)
        except UnreadableFileError as error:
            report.failures.append(Note(legible(given.path), str(error)))
            continue
        originals.keep(original, content)
        offers += [Offer(given.path, holding) for holding in holdings]
    return offers


def _as_told_before(original: Original, earlier: Hints) -> Original:
    """Ingesting a whole folder again must not undo the --name once given to one of its files."""
    given = {name: hint for name, hint in asdict(original.hints).items() if hint is not None}
    return replace(original, hints=replace(earlier, **given))


def _parse(
    given: Input, original: Original, content: bytes, originals: Originals, report: Report
) -> list[Holding]:
    documents = originals.parse(original, content)
    if not any(document.provisions for document in documents):
        raise UnreadableFileError("no text was found in it")
    report.remarks += [Note(legible(given.path), text) for d in documents for text in d.remarks]
    return [holding_of(original, document) for document in documents]
