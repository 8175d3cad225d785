"""From "대통령령으로 정하는" to the paragraph that does."""

import re
from collections.abc import Iterator
from datetime import date
from enum import IntEnum, auto
from functools import cache
from typing import NamedTuple

from msgspec.structs import replace

from data.citations.names import spelling
from data.citations.pinpoints import parts_of
from data.law.library import Library
from data.law.provision import ID_SEPARATOR, Clause, Provision, pinpoint
from data.law.reference import Relation
from data.law.source import Authority
from data.references.relations import EXPLAINS_WORDS

ClausePath = tuple[Clause, ...]

_DELEGATES = {
    Authority.DECREE: re.compile("대통령령(?:으로|이|에서|에) ?(?:정|위임)"),
    Authority.ORDINANCE: re.compile("(?:총리|부)령(?:으로|이|에서) ?정"),
    Authority.NOTICE: re.compile(
        "(?:위원회|원장|장관)[가이] ?(?:따로 |별도로 )?(?:정|고시|인정)|정하여 ?고시|고시로 ?정"
    ),
    Authority.ASSOCIATION_RULE: re.compile(
        "(?:협회|협회장|회장)(?:가|이|에서) ?(?:따로 |별도로 )?정|세칙(?:으로|에서|이) ?정"
    ),
}
_QUOTED = re.compile("[\"“‘']([^\"“”‘’']{0,200}?(?:정하|정한|고시)[^\"“”‘’']{0,200})[\"”’']")
_ASIDE = re.compile(r"\([^()]*\)")
_CATCH_ALL = re.compile(r"[은는] (?:\S+령으로 정|\S+ 정하여 고시)한다")
_MOST, _MOST_GUESSED = 4, 2


class _Fit(IntEnum):
    """How a lower paragraph points at a clause, from the least telling to the most."""

    SIBLING = auto()  # names another 항 of the article, for "필요한 사항은 대통령령으로 정한다"
    ABOVE = auto()  # names the 항 that the clause is in
    RENUMBERED = auto()  # quotes words that only the clause has, under a stale number
    QUOTES_ABOVE = auto()
    NAMES = auto()  # names the clause, or an item under it
    QUOTES = auto()


class _Candidate(NamedTuple):
    fit: _Fit
    exact: bool
    shared_wording: float
    provision: Provision
    path: ClausePath


def delegated(
    library: Library, provision: Provision, clause_path: ClausePath, as_of: date
) -> list[tuple[Provision, ClausePath]]:
    """The lower paragraphs that fill what a clause, or any item under it, delegates. Best first.

    An empty path stands for the whole provision.
    """
    candidates = _candidates(library, provision, clause_path, as_of)
    ranked = sorted(candidates, key=lambda candidate: candidate[:3], reverse=True)
    if not ranked:
        return []
    best = ranked[0].fit
    least = min(best, _Fit.NAMES if best is _Fit.QUOTES else _Fit.RENUMBERED)
    kept = {(c.provision.evidence_id, c.path): c for c in ranked if c.fit >= least}
    most = _MOST if best > _Fit.ABOVE else _MOST_GUESSED
    return [(candidate.provision, candidate.path) for candidate in kept.values()][:most]


def delegated_above(
    library: Library, provision: Provision, clause_path: ClausePath, as_of: date
) -> list[tuple[Provision, ClausePath]]:
    """The same for the nearest lead-in above an item, leaving out that lead-in's other items."""
    for depth in range(len(clause_path) - 1, 0, -1):
        lead_in = replace(clause_path[depth - 1], children=())
        candidates = _candidates(library, provision, (*clause_path[: depth - 1], lead_in), as_of)
        if exact := [(c.provision, c.path) for c in candidates if c.exact and c.fit is _Fit.QUOTES]:
            return exact[:_MOST]
    return []


def _candidates(
    library: Library, provision: Provision, clause_path: ClausePath, as_of: date
) -> Iterator[_Candidate]:
    words = _words(provision, clause_path)
    delegates = {authority for authority, phrase in _DELEGATES.items() if phrase.search(words)}
    if not delegates:
        return
    wanted = parts_of(pinpoint(clause_path))
    spelled, whole = _spelled(words), _spelled(provision.text)
    pairs = {spelled[i : i + 2] for i in range(len(spelled) - 1)}
    load = cache(library.in_force)
    for reference in library.references_to(provision.evidence_id, as_of):
        lower = library.sources[reference.origin.partition(ID_SEPARATOR)[0]]
        if reference.relation is not Relation.IMPLEMENTS or lower.authority not in delegates:
            continue
        origin = load(reference.origin, as_of)
        paths = origin.paths() if origin else ()
        path = next((p for p in paths if pinpoint(p) == reference.origin_pinpoint), None)
        if origin is None or path is None or spelling(origin.title) == "목적":
            continue
        text = origin.text[path[-1].start : path[-1].end]
        phrases = [spelling(_ASIDE.sub("", phrase)) for phrase in _QUOTED.findall(text)]
        quoted = [phrase for phrase in phrases if phrase in spelled]
        explains = phrases or EXPLAINS_WORDS.search(text)
        named = parts_of(reference.target_pinpoint)
        if named[: len(wanted)] == wanted:
            fit = _Fit.QUOTES if quoted else _Fit.NAMES
        elif named == wanted[: len(named)] and quoted:
            fit = _Fit.QUOTES_ABOVE
        elif named == wanted[: len(named)] and (named or len(wanted) < 3) and not explains:
            fit = _Fit.ABOVE
        elif any(whole.count(phrase) == 1 for phrase in quoted) and len(phrases) == 1:
            fit = _Fit.RENUMBERED
        elif not phrases and len(wanted) < 2 and _CATCH_ALL.search(words):
            fit = _Fit.SIBLING
        else:
            continue
        other = spelling(text)
        shared = sum(pair in other for pair in pairs) / max(1, len(pairs))
        yield _Candidate(fit, named == wanted, shared, origin, path)


def _words(provision: Provision, path: ClausePath) -> str:
    return provision.text[path[-1].start : path[-1].stop] if path else provision.text


def _spelled(text: str) -> str:
    """A decree quotes a phrase without the brackets that interrupt it, so those go last."""
    bare = _ASIDE.sub("", text)
    return spelling(bare) + "".join(spelling(aside) for aside in _ASIDE.findall(text))
