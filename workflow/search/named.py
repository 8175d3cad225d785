"""The sources, articles and cases that a question names. Code alone recognises them."""

from dataclasses import dataclass, field
from datetime import date

from data.citations.citer import Citer
from data.law.provision import ID_SEPARATOR
from data.law.source import Lane
from data.versions.standing import standing


@dataclass(slots=True)
class Names:
    citations: list[str] = field(default_factory=list)  # as typed
    provisions: dict[str, str] = field(default_factory=dict)  # in force: evidence id -> pinpoint
    sources: list[str] = field(default_factory=list)
    lanes: list[Lane] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)
    elsewhere: bool = False  # it names some law, and none that is loaded
    dead_ends: int = 0  # citations that lead to nothing in force


def read_names(citer: Citer, question: str, as_of: date) -> Names:
    library = citer.library
    laws = citer.laws_named(question)
    names = Names(sources=[key for key in laws if key in library.sources])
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
        if cited.status != "unresolved" and not cited.text.endswith(")"):  # keep a title
            names.citations.append(question[cited.start : cited.end])
    owners = [evidence_id.partition(ID_SEPARATOR)[0] for evidence_id in names.provisions]
    names.sources = list(dict.fromkeys([*names.sources, *owners]))
    names.elsewhere = bool(laws or names.dead_ends) and not names.sources
    if names.elsewhere and not names.dead_ends:
        names.notices.append(f"{', '.join(laws[:3])}: 저장된 자료에 없어 검색하지 못했습니다.")
    names.lanes = list(dict.fromkeys(library.sources[key].lane for key in names.sources))
    names.notices = list(dict.fromkeys(names.notices))
    return names


def without_citations(text: str, names: Names) -> str:
    """A citation's words would match every text that cites the same."""
    for citation in sorted(names.citations, key=len, reverse=True):
        text = text.replace(citation, " ")
    return text
