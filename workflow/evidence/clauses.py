"""Which clause of a provision answers the question."""

import math
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from data.cases.outline import QUOTABLE
from data.index.terms import Lexicon
from data.law.provision import Clause, Kind, Provision, Role
from data.law.quantities import Unit, quantities
from data.parse.marks import without_marks

Path = tuple[Clause, ...]

_PERIODS = {Unit.DAYS, Unit.BUSINESS_DAYS, Unit.TRADING_DAYS, Unit.MONTHS, Unit.MINUTES}
_SUMS = {Unit.WON, Unit.DOLLARS, Unit.PERCENT, Unit.MULTIPLE}
_ASKED_UNITS = [
    (
        re.compile(r"며칠|언제|기한|기간|마감|주기|몇\s?(?:일|년|달|개월|시간|영업일)|얼마[나만]"),
        _PERIODS,
    ),
    (re.compile(r"얼마(?![나만])|한도|금액|비율|상한|몇\s?(?:%|퍼|프로|배)"), _SUMS),
    (re.compile(r"몇\s?[살세]|나이"), {Unit.AGE}),
    (re.compile(r"몇\s?[명인]"), {Unit.PEOPLE}),
    (re.compile(r"몇\s?[번회]|자주|횟수"), {Unit.TIMES}),
]
_EMPTY = re.compile(r"^\S{0,6} ?(?:<?삭 ?제>?)?$|^☞|^※ ?회사참고사항\s?[\d-]*$")
_READ_WHOLE = 4000  # characters; of a longer text only the matching passages are read
_INHERITED = 0.6
_TYPICAL_LENGTH = 120


class Scored(NamedTuple):
    score: float
    path: Path


def asked_units(question: str) -> frozenset[Unit]:
    return frozenset(u for asks, units in _ASKED_UNITS if asks.search(question) for u in units)


def rank_clauses(
    provision: Provision,
    windows: Sequence[tuple[int, int]],
    weights: Mapping[int, float],
    units: frozenset[Unit],
    lexicon: Lexicon,
) -> list[Scored]:
    """The quotable clauses, best first. `windows` are the passages that search matched."""
    paths = [path for path in provision.paths() if _quotable(provision, path)]
    if len(provision.text) > _READ_WHOLE:
        near = [path for path in paths if _touches(path[-1], windows)]
        holdings = [path for path in paths if path[-1].role is Role.HOLDING]
        paths = list(dict.fromkeys([*near, *holdings])) or paths
    terms = {
        clause.start: weights.keys() & lexicon.terms(own_text(provision, clause)).counts.keys()
        for clause in {clause.start: clause for path in paths for clause in path}.values()
    }
    # A term that runs through the whole provision cannot tell one of its clauses from another.
    spread = Counter(term for found in terms.values() for term in found)
    worth = {term: weights[term] / count**0.3 for term, count in spread.items()}
    scored = []
    for path in paths:
        clause = path[-1]
        own = terms[clause.start]
        inherited = set().union(*(terms[above.start] for above in path[:-1])) - own
        bulk = 1 + 0.2 * math.log(max(1, (clause.end - clause.start) / _TYPICAL_LENGTH))
        score = sum(worth[t] for t in own) / bulk + _INHERITED * sum(worth[t] for t in inherited)
        if units and any(q.unit in units for q in quantities(own_text(provision, clause))):
            score = score * 1.6 + 1
        if clause.role is Role.HOLDING:
            score *= 1.5
        elif clause.role is Role.ORDER or any(above.label.startswith("※") for above in path):
            score *= 0.6
        scored.append(Scored(score, path))
    return sorted(scored, key=lambda item: -item.score)


def own_text(provision: Provision, clause: Clause) -> str:
    return without_marks(provision.text[clause.start : clause.end])


def _quotable(provision: Provision, path: Path) -> bool:
    clause = path[-1]
    if provision.kind is Kind.CASE:
        return clause.role in QUOTABLE and not clause.children and clause.end - clause.start > 12
    return clause.end - clause.start > 60 or not _EMPTY.search(own_text(provision, clause))


def _touches(clause: Clause, windows: Sequence[tuple[int, int]]) -> bool:
    return any(clause.start < end and start < clause.end for start, end in windows)
