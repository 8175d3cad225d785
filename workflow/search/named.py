"""The sources, articles and cases that a question names. Code alone recognises them."""

import re
from dataclasses import dataclass, field
from datetime import date

from data.citations.citer import Citer
from data.law.source import Authority, Lane
from data.versions.standing import standing

_FORUMS = [
    (re.compile(r"판례|판결|법원|재판"), {Authority.COURT}),
    (re.compile(r"분쟁\s?조정|분조위|조정\s?(?:결정|례|사례)"), {Authority.MEDIATION}),
]
_ANY_CASE = re.compile(r"사례|선례|판례|판결|조정례|배상\s?비율|(?:했|됐|봤|았|었)(?:나요|는지|습니까)")


@dataclass(slots=True)
class Names:
    rest: str  # the question without its citations, whose words would match every citing text
    provisions: dict[str, str] = field(default_factory=dict)  # in force: evidence id -> pinpoint
    sources: list[str] = field(default_factory=list)
    lanes: list[Lane] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)
    dead_ends: int = 0  # citations that lead to nothing in force


def read_names(citer: Citer, question: str, as_of: date) -> Names:
    library = citer.library
    names = Names(question, sources=citer.sources_named(question))
    for cited in reversed(citer.cite(question, as_of)):
        evidence_id = cited.evidence_id
        entry = library.entry(evidence_id, as_of) if evidence_id else None
        wanted = {}
        if entry and entry.deleted:
            deleted = standing(library, entry.evidence_id, as_of)
            names.notices[:0] = deleted.notices[:1]
            wanted = {heir: "" for heir in deleted.successors if library.in_force(heir, as_of)}
        elif entry:
            wanted = {entry.evidence_id: cited.pinpoint}
        if cited.status not in ("valid", "deleted", "unresolved"):
            names.notices.insert(0, cited.message)
        names.provisions = wanted | names.provisions
        names.dead_ends += not wanted and cited.status != "unresolved"
        if wanted and not cited.text.endswith(")"):  # a title in brackets is worth searching
            names.rest = f"{names.rest[: cited.start]} {names.rest[cited.end :]}"
    owners = [evidence_id.partition("||")[0] for evidence_id in names.provisions]
    names.sources = list(dict.fromkeys([*names.sources, *owners]))
    names.lanes = list(dict.fromkeys(library.sources[key].lane for key in names.sources))
    names.notices = list(dict.fromkeys(names.notices))
    return names


def forums_asked(question: str) -> frozenset[Authority]:
    """Empty unless the question asks how some dispute was decided."""
    named = frozenset(forum for cue, forums in _FORUMS if cue.search(question) for forum in forums)
    both = frozenset({Authority.COURT, Authority.MEDIATION})
    return named or (both if _ANY_CASE.search(question) else frozenset())
