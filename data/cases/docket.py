"""All the cases of one source, made into one list in which every id names one case."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from datetime import date

from msgspec.structs import replace

from data.cases.identity import court_name, decision_year, fingerprint
from data.cases.judgment_parts import rulings_under_appeal
from data.cases.outcomes import REVERSAL
from data.korean.dates import today
from data.law.provision import UNNUMBERED, Case, Document, Provision, Role
from data.law.source import COURT_CASES, Source
from data.law.text import squeeze

_UNKNOWN = Case(tribunal="")


def settle(documents: Sequence[Document]) -> tuple[Source, list[Provision]]:
    """Documents come in the order ingested; cases go out in the order decided."""
    namesakes: dict[str, list[list[Provision]]] = defaultdict(list)
    numbers = {
        case.url: case.citation_id
        for document in documents
        for case in document.provisions
        if case.url and not case.citation_id.startswith(UNNUMBERED)
    }
    for document in documents:
        for provision in document.provisions:
            if provision.citation_id.startswith(UNNUMBERED) and provision.url in numbers:
                continue  # a saved page of a reply that was also fetched, with its number
            cases = namesakes[provision.citation_id]
            if copies := next((copies for copies in cases if _same(copies[0], provision)), None):
                copies.append(provision)
            else:
                cases.append([provision])
    days = (_case(case).decided for document in documents for case in document.provisions)
    newest = max(filter(None, days), default=None)
    distinct = [
        replace(provision, valid_from=_case(provision).decided or _out_by(provision, newest))
        for cases in namesakes.values()
        for provision in _told_apart([_best(copies) for copies in cases])
    ]
    distinct.sort(key=lambda case: (case.valid_from or date.min, case.citation_id))
    return documents[-1].source, _with_reversals(_without_shadowed_aliases(distinct))


def _case(provision: Provision) -> Case:
    return provision.case or _UNKNOWN


def _out_by(undated: Provision, newest: date | None) -> date | None:
    """So that no earlier day cites it: the end of its number's year, else the newest case's day."""
    year = decision_year(undated.citation_id)
    day = date(year, 12, 31) if year else newest
    return day and min(day, today())


def _same(one: Provision, other: Provision) -> bool:
    first, second = _case(one), _case(other)
    if first.decided and second.decided and first.decided != second.decided:
        return False
    if one.source == COURT_CASES:
        return court_name(first.tribunal) == court_name(second.tribunal)
    sums, other_sums = _ordered_sums(one), _ordered_sums(other)
    if sums and other_sums and sums != other_sums:
        return False
    return squeeze(one.title) == squeeze(other.title) or _overlap(one.text, other.text) > 0.5


def _ordered_sums(provision: Provision) -> set[str]:
    orders = (clause for clause in provision.clauses if clause.role is Role.ORDER)
    words = squeeze("".join(provision.text[order.end : order.stop] for order in orders))
    return set(re.findall(r"\d[\d,]{3,15}(?=원)", words))


def _overlap(one: str, other: str) -> float:
    first, second = (
        {text[start : start + 10] for start in range(len(text))}
        for text in (squeeze(one), squeeze(other))
    )
    return len(first & second) / max(1, min(len(first), len(second)))


def _best(copies: Sequence[Provision]) -> Provision:
    """The latest copy that is not an abridgement, with what only the other copies know."""
    longest = max(len(copy.text) for copy in copies)
    best = next(copy for copy in reversed(copies) if len(copy.text) >= 0.9 * longest)
    decided = next(filter(None, (_case(copy).decided for copy in copies)), None)
    return replace(
        best,
        aliases=tuple(dict.fromkeys(alias for copy in (best, *copies) for alias in copy.aliases)),
        url=next(filter(None, (copy.url for copy in (best, *copies))), None),
        case=best.case and replace(best.case, decided=decided),
    )


def _told_apart(namesakes: Sequence[Provision]) -> Iterator[Provision]:
    """`@court` where courts share a number; the day, or else the words, where one court does."""
    if len(namesakes) == 1:
        yield from namesakes
        return
    courts = [court_name(_case(case).tribunal) for case in namesakes]
    days = [f"{_case(case).decided}" for case in namesakes]
    repeated_courts, repeated_days = Counter(courts), Counter(days)
    for case, court, day in zip(namesakes, courts, days, strict=True):
        if repeated_courts[court] == 1:
            suffix = court
        else:
            suffix = day if repeated_days[day] == 1 and day != "None" else fingerprint(case.text)
        number = case.citation_id
        yield replace(case, citation_id=f"{number}@{suffix}", aliases=(number, *case.aliases))


def _without_shadowed_aliases(cases: Sequence[Provision]) -> list[Provision]:
    """A joined number that was also decided on its own means that decision."""
    ids = {case.citation_id for case in cases}
    return [
        replace(case, aliases=tuple(alias for alias in case.aliases if alias not in ids))
        for case in cases
    ]


def _with_reversals(cases: Sequence[Provision]) -> list[Provision]:
    # Numbers repeat between courts, so the day must agree too.
    reversers: dict[tuple[date | None, str], str] = {}
    for case in cases:
        if REVERSAL.search(_case(case).outcome or ""):
            for part in case.clauses:
                lines = (case.text[line.start : line.end] for line in part.children)
                for ruling in rulings_under_appeal(part.label, lines):
                    reversers.setdefault(ruling, case.evidence_id)

    def marked(case: Provision) -> Provision:
        rulings = ((_case(case).decided, number) for number in (case.citation_id, *case.aliases))
        reverser = next(filter(None, map(reversers.get, rulings)), None)
        return replace(case, case=replace(case.case, reversed_by=reverser)) if case.case else case

    return [marked(case) for case in cases]
