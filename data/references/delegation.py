"""From "대통령령으로 정하는" to the paragraph that does."""

import re
from collections.abc import Iterator
from datetime import date

from data.citations.names import spelling
from data.citations.pinpoints import parts_of
from data.law.library import Library
from data.law.provision import ID_SEPARATOR, Clause, Provision, pinpoint
from data.law.reference import Reference, Relation
from data.law.source import Authority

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
_MOST = 4


def delegated(
    library: Library, provision: Provision, clause_path: ClausePath, as_of: date
) -> list[tuple[Provision, ClausePath]]:
    """The lower paragraphs that fill what a clause, or any item under it, delegates. Best first.

    An empty path stands for the whole provision.
    """
    start, stop = (clause_path[-1].start, clause_path[-1].stop) if clause_path else (0, None)
    words = provision.text[start:stop]
    delegates = {authority for authority, phrase in _DELEGATES.items() if phrase.search(words)}
    if not delegates:
        return []
    wanted = parts_of(pinpoint(clause_path))
    found: dict[tuple[str, int], tuple[tuple[float, ...], Provision, ClausePath]] = {}
    for reference in library.references_to(provision.evidence_id, as_of):
        lower = library.sources[reference.origin.partition(ID_SEPARATOR)[0]]
        named = parts_of(reference.target_pinpoint)
        if reference.relation is not Relation.IMPLEMENTS or lower.authority not in delegates:
            continue
        if named[: len(wanted)] != wanted[: len(named)]:
            continue
        for origin, path in _origins(library, reference, as_of):
            fit = _fit(origin.text[path[-1].start : path[-1].end], words, len(named) - len(wanted))
            key = (origin.evidence_id, path[-1].start)
            if fit and (key not in found or fit > found[key][0]):
                found[key] = (fit, origin, path)
    ranked = sorted(found.values(), key=lambda candidate: candidate[0], reverse=True)
    # A paragraph that names only the 항 above is a last resort.
    if ranked and any(ranked[0][0][:2]):
        ranked = [candidate for candidate in ranked if any(candidate[0][:2])]
    return [(origin, path) for _, origin, path in ranked[:_MOST]]


def _origins(
    library: Library, reference: Reference, as_of: date
) -> Iterator[tuple[Provision, ClausePath]]:
    if origin := library.in_force(reference.origin, as_of):
        paths = (path for path in origin.paths() if pinpoint(path) == reference.origin_pinpoint)
        if path := next(paths, None):
            yield origin, path


def _fit(lower: str, upper: str, depth: int) -> tuple[float, ...] | None:
    """(quotes the clause, names the clause or an item of it, names exactly it, shared wording)."""
    spelled, bare = spelling(upper), spelling(_ASIDE.sub("", upper))
    phrases = [spelling(_ASIDE.sub("", phrase)) for phrase in _QUOTED.findall(lower)]
    quotes = any(phrase in spelled or phrase in bare for phrase in phrases)
    if phrases and not quotes and depth < 0:  # it defines another item's phrase
        return None
    pairs = {spelled[i : i + 2] for i in range(len(spelled) - 1)}
    other = spelling(lower)
    shared = sum(pair in other for pair in pairs) / max(1, len(pairs))
    return quotes and depth >= -1, depth >= 0, depth == 0, shared
