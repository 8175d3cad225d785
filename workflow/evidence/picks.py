"""Order the quotes of the best hits, and say which of them the answer cannot do without."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from data.korean.modality import Modality, stances
from data.korean.quantities import quantities
from data.law.source import Authority, Lane
from workflow.evidence.quotes import Quote
from workflow.evidence.reader import Reader
from workflow.evidence.sides import Side
from workflow.search.inquiry import Hit, Inquiry

# What a quote adds to its hit's search score, which is in log-odds.
_COVERS, _HAS_FIGURE, _BINDS = 4.0, 3.0, 1.5
_MODEL, _CONTRACT_FORM = -0.5, -2.0  # a KOFIA standard; a 약관, which binds only who signs it
_RELEVANCE, _UNREAD = 0.3, -6.0  # the cross-encoder judges words better than whole articles
_OWN_RULE_GAP = 5.0
_ALIKE = 0.75


@dataclass(frozen=True, slots=True, eq=False)
class Pick:
    hit: Hit
    quote: Quote
    value: float
    topics: set[int]
    terms: set[int]
    own: bool  # a rule of the firm itself


def picks_of(reader: Reader, inquiry: Inquiry, hits: Sequence[Hit]) -> list[Pick]:
    """Best first, with no near-duplicates."""
    appraised = [_appraise(reader, inquiry, h, quote) for h in hits if (quote := reader.quote(h))]
    picks: list[Pick] = []
    appraised.sort(key=lambda pick: -pick.value)
    for pick in _with_fitting_penalties(reader, inquiry, appraised):
        named = pick.hit.evidence_id in inquiry.names.provisions
        twin = next((earlier for earlier in picks if _alike(pick, earlier)), None)
        if named or twin is None:
            picks.append(pick)
        elif pick.own and twin.hit.lane is Lane.RULES and not twin.own:
            picks[picks.index(twin)] = pick  # the firm's copy of a standard is the one that binds
    return picks


def essentials(inquiry: Inquiry, picks: Sequence[Pick], sides: Sequence[Side]) -> list[Pick]:
    """Whatever was asked for by name, one for each side, the best, and the firm's best.

    A side is given to a rule where one speaks of it, since a rule brings the law behind it.
    """
    needed = [pick for pick in picks if pick.hit.evidence_id in inquiry.names.provisions]
    for topics, hits in sides:
        fitting = [p for p in picks if p.hit in hits and 2 * len(topics & p.topics) >= len(topics)]
        needed += sorted(fitting, key=lambda pick: pick.hit.lane is not Lane.RULES)[:1]
    own = [pick for pick in picks if pick.own and pick.value >= picks[0].value - _OWN_RULE_GAP]
    return list(dict.fromkeys([*needed, *picks[:1], *own[:1]]))


def _appraise(reader: Reader, inquiry: Inquiry, hit: Hit, quote: Quote) -> Pick:
    words, intent = quote.words, inquiry.intent
    topics = inquiry.wording.covered(reader.terms(f"{hit.title} {words}"))
    value = hit.score + _COVERS * inquiry.wording.share(topics)
    value += _RELEVANCE * (_UNREAD if hit.relevance is None else hit.relevance)
    authority = reader.authority(hit)
    if authority is Authority.ASSOCIATION_MODEL:
        value += _MODEL + _CONTRACT_FORM * ("약관" in hit.entry.source)
    if intent.units and any(quantity.unit in intent.units for quantity in quantities(words)):
        value += _HAS_FIGURE
    binding = (Modality.FORBIDS, Modality.OBLIGES)
    if intent.leave and any(s.asserted and s.modality in binding for s in stances(words)):
        value += _BINDS
    if intent.leave and not intent.meaning and "정의" in hit.title:
        value -= _BINDS  # a definition does not say what one may do
    return Pick(
        hit,
        quote,
        value,
        topics,
        reader.terms(quote.text(quote.span)),
        authority is Authority.FIRM_RULE,
    )


def _with_fitting_penalties(reader: Reader, inquiry: Inquiry, picks: list[Pick]) -> Iterator[Pick]:
    """A 벌칙 beside a rule that it does not punish would read as that rule's penalty."""
    rule = next((p for p in picks if p.hit.lane is Lane.LAWS and not reader.punishes(p.hit)), None)
    items = reader.penalties(rule.quote) if rule and inquiry.intent.penalty else ()
    fitting = {item.provision.evidence_id: item for item in items}
    for pick in picks:
        evidence_id = pick.hit.evidence_id
        if evidence_id in fitting:
            yield replace(pick, quote=fitting[evidence_id])
        elif (
            pick is picks[0]
            or evidence_id in inquiry.names.provisions
            or not reader.punishes(pick.hit)
        ):
            yield pick


def _alike(one: Pick, other: Pick) -> bool:
    return len(one.terms & other.terms) > _ALIKE * len(one.terms | other.terms)
