"""Find the clause that 제1항제2호가목 points at."""

import re

from data.law.provision import Clause, Provision
from data.law.provision import pinpoint as label_of

_PART = re.compile(r"제\d+[조항호](?:의\d+(?![\d)]))?|[가-힣]목|\d+\)")
_DELETED = re.compile(r"\S{1,6}\s*[<(\[]?\s*삭\s*제\s*(?:[<(\[>)\]\d]|$)")
_ANY_LEVEL = ("항", "호", "목")


def parts_of(pinpoint: str) -> tuple[str, ...]:
    return tuple(_PART.findall(pinpoint))


def clause_at(provision: Provision, pinpoint: str) -> tuple[Clause, ...] | None:
    """The path to a clause, or None. A writer may leave out the 항 above a 호."""
    wanted = parts_of(pinpoint)
    loose = None
    for path in provision.paths():
        if not wanted or path[-1].label != wanted[-1]:
            continue
        labels = tuple(clause.label for clause in path if clause.label)
        if labels == wanted:
            return path
        if labels[-len(wanted) :] == wanted and (loose is None or is_deleted(provision, loose)):
            loose = path
    if loose is None and len(wanted) > 1 and not any(level in wanted[-1] for level in _ANY_LEVEL):
        return _run_in(provision, wanted)
    return loose


def spans_of(provision: Provision, pinpoints: str) -> list[tuple[int, int]]:
    """Where each of `제1항, 제3항제2호` lies in the text, its items included."""
    labelled = {label_of(path): path for path in reversed(list(provision.paths()))}
    wanted = filter(None, map(str.strip, pinpoints.split(",")))
    paths = (labelled.get(each) or clause_at(provision, each) for each in wanted)
    return [(path[-1].start, path[-1].stop) for path in paths if path]


def is_deleted(provision: Provision, path: tuple[Clause, ...]) -> bool:
    """③ 삭제 <2020. 3. 24.>"""
    return any(_DELETED.match(provision.text, clause.start, clause.end) for clause in path)


def extent(provision: Provision, pinpoint: str) -> str:
    """For a pinpoint that is not there, in Korean: how far its level does go."""
    wanted = parts_of(pinpoint)
    while len(wanted) > 1 and not clause_at(provision, "".join(wanted[:-1])):
        wanted = wanted[:-1]
    above = "".join(wanted[:-1])
    unit = next((level for level in _ANY_LEVEL if level in wanted[-1]), None)
    labels = [
        path[-1].label
        for path in provision.paths()
        if unit and unit in path[-1].label and "".join(c.label for c in path[:-1]) == above
    ]
    return f" {above or '이 조문'}에는 {labels[-1]}까지 있습니다." if labels else ""


def _run_in(provision: Provision, wanted: tuple[str, ...]) -> tuple[Clause, ...] | None:
    """Publishers often leave 1) and 2) inside the line of their 목."""
    above = clause_at(provision, "".join(wanted[:-1]))
    return (
        above if above and wanted[-1] in provision.text[above[-1].start : above[-1].stop] else None
    )
