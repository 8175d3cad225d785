"""Order candidates by a weighted sum of signals. Rules and statutes compete; cases stand apart."""

from collections.abc import Mapping, Sequence

from data.index.terms import TermKind, term_kind
from workflow.search.inquiry import Hit, Inquiry
from workflow.search.priors import Priors

Signals = dict[str, float]

_LEADERS = 12  # the candidates from which score flows along references
_UNSEEN = 0.8  # a candidate below a search's cut-off is taken to score this share of the cut-off
_KEYWORD_SEARCHES = ("whole", "passage", "plain")


def signals_of(hits: Sequence[Hit], inquiry: Inquiry, priors: Priors) -> list[Signals]:
    rows = _relative_matches(hits)
    strengths = [sum(row.get(name, 0) for name in _KEYWORD_SEARCHES) / 3 for row in rows]
    leaders = sorted(zip(strengths, hits, strict=True), key=lambda pair: pair[0])[-_LEADERS:]
    leading = {hit.evidence_id: strength**2 for strength, hit in leaders}
    from_below: dict[str, float] = {}
    cited_by: dict[str, float] = {}
    for strength, hit in leaders:  # weakest first, so that the strongest has the last word
        prior = priors.of(hit.entry)
        from_below.update(dict.fromkeys(prior.implements, strength**2))
        cited_by.update(dict.fromkeys(prior.cites - {hit.evidence_id}, strength**2))

    morphemes = {t: w for t, w in inquiry.weights.items() if term_kind(t) == TermKind.MORPHEME}
    title_scale = sum(sorted(morphemes.values())[-3:]) or 1
    kin = {key for lane in inquiry.names.lanes for key in priors.kin(inquiry.names.sources, lane)}
    best_passage = max((hit.matches.get('passage', 0) for hit in hits), default=0) or 1
    asks = _asks(inquiry.text)
    for hit, row in zip(hits, rows, strict=True):
        prior, evidence_id = priors.of(hit.entry), hit.entry.evidence_id
        row.update(prior.signals)
        if shared := morphemes.keys() & prior.title_terms:
            row["title"] = min(1.0, sum(map(morphemes.__getitem__, shared)) / title_scale)
            row["title_share"] = len(shared) / len(prior.title_terms)
        if evidence_id in from_below:
            row["from_below"] = from_below[evidence_id]
        if evidence_id in cited_by:
            row["cited_by_leader"] = cited_by[evidence_id]
        if above := leading.keys() & prior.implements:
            row["from_above"] = max(map(leading.__getitem__, above))
        if kin and hit.entry.source in kin:
            row["named_source"] = 1.0
        if len(hit.passages) > 1:
            row["second_passage"] = sorted(hit.passages.values())[-2] / best_passage
        if "penalty" in row and "penalty" in asks:
            row["penalty_asked"] = 1.0
        if "definitions" in row and "definitions" in asks:
            row["definitions_asked"] = 1.0
        if "long" in asks:
            row["cited_long"] = row.get("cited", 0)
            row["statute_long"] = row.get("statute", 0)
        if "figure" in asks:
            row["statute_figure"] = row.get("statute", 0)
        if len(inquiry.forums) == 1 and hit.lane == "사례":
            row["forum"] = float(("mediation" in row) == ("mediation" in inquiry.forums))
        if evidence_id in inquiry.names.provisions:
            row["named"] = 1.0
        elif not prior.implements.isdisjoint(inquiry.names.provisions):
            row["implements_named"] = 1.0
    return rows


def weighted(signals: Signals, weights: Mapping[str, float]) -> float:
    return sum([value * weights[name] for name, value in signals.items() if name in weights])


def _relative_matches(hits: Sequence[Hit]) -> list[Signals]:
    """Each search's scores as a share of its best, so that question length does not matter."""
    rows: list[Signals] = [{} for _ in hits]
    for name in {name for hit in hits for name in hit.matches}:
        scores = [hit.matches[name] for hit in hits if name in hit.matches]
        best, worst = max(scores), min(scores)
        floor = worst if name.endswith("dense") else 0  # cosines crowd together near the top
        span, unseen = best - floor or 1, (worst - floor) * _UNSEEN
        for hit, row in zip(hits, rows, strict=True):
            score = hit.matches.get(name)
            row[name] = (unseen if score is None else score - floor) / span
    return rows


import re
def _asks(text):
    cues = {"penalty": "처벌|벌금|과태료|과징금|형량|징역|제재|벌칙|감옥|형사", "definitions": "해당[하되]|해당 ?여부|포함[되하]|볼 수 있|보아야|뜻|정의|[이가] 뭐|무엇|인지 여부|범위", "figure": "얼마|며칠|몇 |기한|한도"}
    return {k for k, v in cues.items() if re.search(v, text)} | ({"long"} if re.search("여부|는지", text) else set())
