"""How much of a question each clause speaks of, in the same words or in near ones."""

from collections.abc import Sequence

import numpy as np

from data.index.terms import TermKind
from data.vocabulary.matcher import Floats, Matcher, TermIds
from workflow.search.wording import Wording

_MOST_TERMS = 40
_NO_TERMS = np.zeros(1, np.uint32)
_SAME = 0.999


def overlaps(
    wording: Wording, own: Sequence[TermIds], around: Sequence[list[TermIds]], matcher: Matcher
) -> Floats:
    """A row of signals for each clause, given its own terms and those of its title and lead-ins."""
    asked = np.array([0, *wording.matchable], np.uint32)
    shares = np.array([1e-6, *wording.matchable.values()], np.float32)
    learnt = shares * matcher.lengths[matcher.rows(asked)] * (asked & 3 != TermKind.CUE)
    rare = np.array([wording.keywords.get(term, 0) for term in asked.tolist()], np.float32)
    worth = np.stack([learnt, rare], axis=1)
    worth /= worth.sum(axis=0) + 1e-6
    kept = np.argsort(-worth.sum(axis=1), kind="stable")[:_MOST_TERMS]
    asked, worth = asked[kept], worth[kept]

    # Clauses share their titles and lead-ins, and each is compared once.
    parts = {part.tobytes(): part for group in (own, *around) for part in group}
    place = {key: number for number, key in enumerate(parts)}
    near = _nearest(asked, [part if part.size else _NO_TERMS for part in parts.values()], matcher)
    mine = near[[place[part.tobytes()] for part in own]]
    above = near[[place[part.tobytes()] for group in around for part in group]]
    starts = np.cumsum([0, *map(len, around[:-1])])
    every = np.maximum(mine, np.maximum.reduceat(above, starts))
    columns = [
        signal @ worth
        for scope in (mine, above[starts], every)
        for signal in (np.square(scope), scope > _SAME)
    ]
    missed = [((1 - every) * weights).max(axis=1, keepdims=True) for weights in worth.T]
    return np.hstack([*columns, *missed], dtype=np.float32)


def _nearest(asked: TermIds, parts: list[TermIds], matcher: Matcher) -> Floats:
    """For each part and each term asked, the cosine of the part's nearest term."""
    terms, places = np.unique(np.concatenate(parts), return_inverse=True)
    theirs, ours = matcher.rows(terms), matcher.rows(asked)
    cosines = matcher.vectors[theirs] @ matcher.vectors[ours].T
    cosines /= np.outer(matcher.lengths[theirs], matcher.lengths[ours]) + 1e-9
    cosines[terms[:, None] == asked] = 1  # a firm's own jargon matches, though never learnt
    starts = np.cumsum([0, *map(len, parts[:-1])])
    nearest: Floats = np.maximum.reduceat(cosines[places], starts).clip(0)
    return nearest
