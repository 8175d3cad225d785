"""Order candidates by a weighted sum of signals. Rules and statutes compete; cases stand apart."""

from collections.abc import Mapping, Sequence

from data.law.source import Authority
from workflow.search.inquiry import Hit, Inquiry
from workflow.search.priors import Priors

Signals = dict[str, float]

_LEADERS = 12  # the candidates whose penalties are worth finding
_UNSEEN = 0.8  # a candidate below a search's cut-off is taken to score this share of the cut-off
_KEYWORD_SEARCHES = ("whole", "passage", "plain")


def signals_of(hits: Sequence[Hit], inquiry: Inquiry, priors: Priors) -> list[Signals]:
    rows = _relative_matches(hits)
    strengths = [sum([row.get(name, 0) for name in _KEYWORD_SEARCHES]) / 3 for row in rows]
    leading = _leading(hits, strengths) if inquiry.intent.penalty else {}
    _weigh_drafts(rows, strengths)
    names, intent = inquiry.names, inquiry.intent
    kin = {key for lane in names.lanes for key in priors.kin(names.sources, lane)}
    best_passage = max([hit.matches.get("passage", 0) for hit in hits], default=0) or 1
    for hit, row in zip(hits, rows, strict=True):
        prior, evidence_id = priors.of(hit.entry), hit.entry.evidence_id
        row.update(prior.signals)
        if len(hit.passages) > 1:
            row["second_passage"] = sorted(hit.passages.values())[-2] / best_passage
        if evidence_id in names.provisions:
            row["named"] = 1.0
        if kin and hit.entry.source in kin:
            row["named_source"] = 1.0
        if intent.penalty and prior.penalty:
            row["penalty_asked"] = 1.0
            punished = leading.keys() & prior.penalises
            row["penalises_leader"] = max(map(leading.__getitem__, punished), default=0)
        if intent.meaning and "definitions" in row:
            row["definitions_asked"] = 1.0
        if intent.units and prior.authority is Authority.STATUTE:
            row["statute_for_figure"] = 1.0
        if prior.authority is intent.forum:
            row["forum"] = 1.0
    return rows


def weighted(signals: Signals, weights: Mapping[str, float]) -> float:
    return sum([value * weights[name] for name, value in signals.items() if name in weights])


def _leading(hits: Sequence[Hit], strengths: Sequence[float]) -> dict[str, float]:
    leaders = sorted(zip(strengths, hits, strict=True), key=lambda pair: pair[0])[-_LEADERS:]
    return {hit.evidence_id: strength**2 for strength, hit in leaders}


def _weigh_drafts(rows: list[Signals], strengths: list[float]) -> None:
    """A draft is believed as far as it finds what the question found, so a wild one is harmless."""
    drafts = [(row.get("draft_whole", 0) + row.get("draft_passage", 0)) / 2 for row in rows]
    if not any(drafts):
        return
    trust = max(draft * strength for draft, strength in zip(drafts, strengths, strict=True))
    trust = max(0.0, 2 * trust - 1)
    for row, draft, strength in zip(rows, drafts, strengths, strict=True):
        row["draft_trusted"] = draft * trust
        row["draft_agreed"] = draft * strength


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
