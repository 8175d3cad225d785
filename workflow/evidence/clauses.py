"""The clauses of a provision that could be quoted, and the signs that one of them decides."""

import math
import re
from collections import Counter
from collections.abc import Mapping, Sequence

from data.cases.outline import QUOTABLE
from data.index.terms import Lexicon
from data.korean.marks import without_marks
from data.korean.modality import Modality, stances
from data.korean.quantities import quantities
from data.law.provision import Clause, Kind, Provision, Role
from workflow.search.intent import Intent
from workflow.search.ranking import Signals

Path = tuple[Clause, ...]
Span = tuple[int, int]

_EMPTY = re.compile(r"^\S{0,6} ?(?:<?삭 ?제>?)?$|^☞|^※ ?회사참고사항\s?[\d-]*$")
_FORMULA = re.compile(r"(?:필요한|세부적인|구체적인) ?사항은 .{2,20}(?:정|고시)한다|주문과 같이")
_READ_WHOLE = 6000  # characters; of a longer text only the matching passages are read
_TYPICAL_LENGTH = 120
_ENOUGH = 0.2


def candidates(provision: Provision, within: Path, windows: Sequence[Span]) -> list[Path]:
    """The quotable clauses under a path. `windows` are the passages that search matched."""
    inside = (within[-1].start, within[-1].stop) if within else (0, len(provision.text))
    paths = [path for path in provision.paths() if _touches(path[-1], [inside])]
    if inside[1] - inside[0] > _READ_WHOLE:
        near = (p for p in paths if p[-1].role is Role.HOLDING or _touches(p[-1], windows))
        if found := [path for path in near if _quotable(provision, path)]:
            return found
    return [path for path in paths if _quotable(provision, path)]


def clause_signals(
    provision: Provision,
    paths: Sequence[Path],
    askers: Mapping[str, Mapping[int, float]],
    intent: Intent,
    lexicon: Lexicon,
) -> list[Signals]:
    """`askers` are weighted terms by name: the question's, a plain line's, a draft's."""
    clauses = {clause.start: clause for path in paths for clause in path}
    texts = {start: _own_text(provision, clause) for start, clause in clauses.items()}
    terms = {start: lexicon.distinct(text) for start, text in texts.items()}
    rows = [_by_form(provision, path, texts, intent) for path in paths]
    for name, weights in askers.items():
        shared = {start: found & weights.keys() for start, found in terms.items()}
        # A term that runs through the whole provision cannot tell one clause from another.
        spread = Counter(term for found in shared.values() for term in found)
        worth = {term: weights[term] / count**0.4 for term, count in spread.items()}
        own = [shared[path[-1].start] for path in paths]
        above = [set().union(*(shared[clause.start] for clause in path)) for path in paths]
        # Where no clause says much of the question, the one that says most has earned little.
        enough = _ENOUGH * sum(weights.values()) or 1
        best = max([enough, *(sum(map(worth.__getitem__, found)) for found in above)])
        for row, mine, inherited in zip(rows, own, above, strict=True):
            row[name] = sum(map(worth.__getitem__, mine)) / best
            row[f"{name}_above"] = sum(map(worth.__getitem__, inherited - mine)) / best
    return rows


def _by_form(provision: Provision, path: Path, texts: dict[int, str], intent: Intent) -> Signals:
    clause, text = path[-1], texts[path[-1].start]
    signals: dict[str, float] = {
        "length": math.log(max(len(text), 20) / _TYPICAL_LENGTH),
        "formula": bool(_FORMULA.search(text)),
        "figure": bool(intent.units) and any(q.unit in intent.units for q in quantities(text)),
    }
    if provision.kind is Kind.CASE:
        return signals | {
            "holding": clause.role is Role.HOLDING,
            "order": clause.role is Role.ORDER,
        }
    top = texts[path[0].start]
    modalities = {stance.modality for stance in stances(top)} if intent.leave else set()
    return signals | {
        "first": path[0] is provision.clauses[0],
        "ban": Modality.FORBIDS in modalities,
        "item": len(path) > 1,
        "note": any(above.label.startswith("※") for above in path),
    }


def _own_text(provision: Provision, clause: Clause) -> str:
    return without_marks(provision.text[clause.start : clause.end])


def _quotable(provision: Provision, path: Path) -> bool:
    clause = path[-1]
    if provision.kind is Kind.CASE:
        return clause.role in QUOTABLE and not clause.children and clause.end - clause.start > 12
    return clause.end - clause.start > 60 or not _EMPTY.search(_own_text(provision, clause))


def _touches(clause: Clause, windows: Sequence[Span]) -> bool:
    return any(clause.start < end and start < clause.end for start, end in windows)
