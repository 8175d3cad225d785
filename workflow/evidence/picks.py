"""Order the quotes of the best hits, and say which of them the answer cannot do without."""

from collections.abc import Sequence
from dataclasses import dataclass

from data.law.modality import Modality, stances
from data.law.quantities import quantities
from data.law.source import Lane
from workflow.evidence.quotes import Quote
from workflow.evidence.reader import Reader
from workflow.evidence.sides import Side
from workflow.search.inquiry import Hit, Inquiry

# What a quote adds to its hit's search score, which is in log-odds.
_COVERS, _HAS_FIGURE, _BINDS = 4.0, 3.0, 1.5
_MODEL, _CONTRACT_FORM = -0.5, -1.0  # a KOFIA standard; a 약관, which binds only who signs it
_ALIKE = 0.75


@dataclass(frozen=True, slots=True, eq=False)
class Pick:
    hit: Hit
    quote: Quote
    value: float
    topics: set[int]
    terms: set[int]


def picks_of(reader: Reader, inquiry: Inquiry, hits: Sequence[Hit]) -> list[Pick]:
    """Best first, with no near-duplicates."""
    appraised = [_appraise(reader, inquiry, h, quote) for h in hits if (quote := reader.quote(h))]
    picks: list[Pick] = []
    for pick in sorted(appraised, key=lambda pick: -pick.value):
        named = pick.hit.evidence_id in inquiry.names.provisions
        if named or not any(_alike(pick, earlier) for earlier in picks):
            picks.append(pick)
    return picks


def essentials(inquiry: Inquiry, picks: Sequence[Pick], sides: Sequence[Side]) -> list[Pick]:
    """Whatever was asked for by name, one for each side of the question, and the best.

    A side is given to a rule where one speaks of it, since a rule brings the law behind it.
    """
    needed = [pick for pick in picks if pick.hit.evidence_id in inquiry.names.provisions]
    for topics, hits in sides:
        fitting = [p for p in picks if p.hit in hits and 2 * len(topics & p.topics) >= len(topics)]
        needed += sorted(fitting, key=lambda pick: pick.hit.lane is not Lane.RULES)[:1]
    return list(dict.fromkeys([*needed, *picks[:1]]))


def _appraise(reader: Reader, inquiry: Inquiry, hit: Hit, quote: Quote) -> Pick:
    words, intent = quote.words, inquiry.intent
    topics = inquiry.wording.covered(reader.terms(f"{hit.title} {words}"))
    value = hit.score + _COVERS * inquiry.wording.share(topics)
    value += _MODEL * reader.is_model(hit) + _CONTRACT_FORM * ("약관" in hit.entry.source)
    if intent.units and any(quantity.unit in intent.units for quantity in quantities(words)):
        value += _HAS_FIGURE
    binding = (Modality.FORBIDS, Modality.OBLIGES)
    if intent.leave and any(s.asserted and s.modality in binding for s in stances(words)):
        value += _BINDS
    return Pick(hit, quote, value, topics, reader.terms(quote.text(quote.span)))


def _alike(one: Pick, other: Pick) -> bool:
    return len(one.terms & other.terms) > _ALIKE * len(one.terms | other.terms)
