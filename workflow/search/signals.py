"""The signs that a clause, or a case, decides a question. None of them is the message's style."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from data.index.store import Field
from data.law.source import Authority
from data.vocabulary.matcher import Floats, Matcher
from workflow.search.inquiry import Hit, Inquiry
from workflow.search.overlap import overlaps
from workflow.search.priors import Priors
from workflow.search.readings import Reading
from workflow.search.tuning import Sought

_CLAUSES_EACH = 8
_SHARPNESS = 12  # the matcher's cosines, times this, are logits


class Candidates(NamedTuple):
    """A row for each clause that is weighed. A hit's rows are together."""

    owners: list[int]  # its hit
    clauses: list[int]  # its place in that hit's reading
    signals: Floats


def rule_signals(
    inquiry: Inquiry,
    hits: Sequence[Hit],
    readings: Sequence[Reading],
    matcher: Matcher,
    priors: Priors,
) -> Candidates:
    cosines = [reading.vectors @ inquiry.vector for reading in readings]
    chosen = [np.argsort(-each, kind="stable")[:_CLAUSES_EACH] for each in cosines]
    owners = [number for number, places in enumerate(chosen) for _ in places]
    clauses: list[int] = np.concatenate(chosen).tolist()
    pairs = list(zip(owners, clauses, strict=True))

    cosine = np.concatenate([each[places] for each, places in zip(cosines, chosen, strict=True)])
    peak = np.array([each.max() for each in cosines])
    mass = np.array([np.logaddexp.reduce(_SHARPNESS * each) for each in cosines]) / _SHARPNESS
    # The cosines of sources that training never saw are lower, and compare only with each other.
    new = np.array([not reading.known for reading in readings])
    rival = np.where(new, peak.max(where=new, initial=0), peak.max(where=~new, initial=0))
    passage = np.array([hits[o].passages.get(readings[o].passages[c], 0) for o, c in pairs])
    of_hits = np.column_stack(
        [
            peak,
            mass - mass.max(),
            _keyword_signals(inquiry, hits, Field.WHOLE, Field.PASSAGE),
            _standing(inquiry, hits, priors),
            _support(hits, np.exp(_SHARPNESS * (mass - mass.max()))),
        ]
    )
    own = [readings[o].bags.own[c] for o, c in pairs]
    around = [readings[o].bags.around[c] for o, c in pairs]
    defining = np.array([readings[o].defining[c] for o, c in pairs])
    columns = [
        defining,
        defining * inquiry.seeks[Sought.DEFINITION],
        cosine,
        cosine - peak.max(),
        cosine - rival[owners],
        passage / (passage.max() or 1),
        of_hits[owners],
        np.concatenate([r.form[places] for r, places in zip(readings, chosen, strict=True)]),
        overlaps(inquiry.wording, own, around, matcher),
    ]
    return Candidates(owners, clauses, np.column_stack(columns).astype(np.float32))


def case_signals(inquiry: Inquiry, hits: Sequence[Hit], priors: Priors) -> Floats:
    best = max(hit.matches.get(Field.PASSAGE, 0) for hit in hits) or 1
    court = float(inquiry.seeks[Sought.JUDGMENT]) / (inquiry.seeks_disputes or 1)
    opinion = 1 if inquiry.wants_opinions else 1 - inquiry.seeks_disputes
    forums = {Authority.COURT: court, Authority.MEDIATION: 1 - court}
    own = [
        [
            sorted([0, 0, *hit.passages.values()])[-2] / best,
            priors.of(hit.entry).cited,
            forums.get(priors.of(hit.entry).authority, opinion),
        ]
        for hit in hits
    ]
    keywords = _keyword_signals(inquiry, hits, Field.WHOLE, Field.PASSAGE, Field.SUMMARY)
    return np.column_stack([keywords, own]).astype(np.float32)


def _keyword_signals(inquiry: Inquiry, hits: Sequence[Hit], *fields: Field) -> Floats:
    """Each search's score as a share of its best, and of all that the question could earn."""
    scores = np.array([[hit.matches.get(field, 0) for field in fields] for hit in hits], np.float32)
    # A hit below a search's cut-off is taken to be just below it.
    cut_off = np.where(scores > 0, scores, scores.max(axis=0)).min(axis=0)
    scores = np.where(scores > 0, scores, 0.8 * cut_off)
    possible = sum(inquiry.wording.keywords.values()) or 1
    shares = [scores / (scores.max(axis=0) + 1e-9), scores / possible, scores / math.sqrt(possible)]
    return np.hstack(shares, dtype=np.float32)


def _support(hits: Sequence[Hit], strengths: Floats) -> Floats:
    """How likely the other hits are that cite it, that it cites, and that share its source."""
    place = {hit.evidence_id: number for number, hit in enumerate(hits)}
    cites = np.zeros((len(hits), len(hits)), np.float32)
    for number, hit in enumerate(hits):
        cites[number, [place[r.target] for r in hit.entry.references if r.target in place]] = 1
    sources = np.array([hit.entry.source for hit in hits])
    others = 1 - np.eye(len(hits))
    ties = [cites, cites.T, sources[:, None] == sources]
    support: Floats = np.sqrt(np.column_stack([(tie * others) @ strengths for tie in ties]))
    return support


def _standing(inquiry: Inquiry, hits: Sequence[Hit], priors: Priors) -> list[list[float]]:
    names = inquiry.names
    kin = priors.family(names)
    return [
        [
            prior.cited,
            prior.cited * float(inquiry.seeks[Sought.DEFINITION]),
            prior.penalises,
            prior.penalises * float(inquiry.seeks[Sought.PENALTY]),
            hit.evidence_id in names.provisions,
            hit.entry.source in kin,
            bool(kin) and hit.entry.source not in kin,
            names.elsewhere,
        ]
        for hit in hits
        for prior in [priors.of(hit.entry)]
    ]
