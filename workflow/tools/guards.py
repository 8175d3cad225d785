"""Checks that need the corpus: an id, a source and a date must each name something real."""

from collections.abc import Sequence
from datetime import date

from data.citations.citer import Citer
from data.errors import NotFoundError
from data.law.provision import ID_SEPARATOR
from data.law.source import Lane
from data.versions.standing import standing
from workflow.tools.rejections import RejectedError

_SEARCH_FIRST = "먼저 search로 evidence_id를 찾으세요."
_MOST_SOURCES = 200


def real_id(citer: Citer, asked: str, as_of: date) -> str:
    """The id of a provision that has a stored text, or a deletion, on the day."""
    try:
        evidence_id = citer.locate(asked, as_of)
    except NotFoundError as error:
        source, _, citation_id = asked.partition(ID_SEPARATOR)
        if (source.strip() and citation_id.strip()) or citer.cite(asked, as_of):
            code, hint = "not_found", str(error)
        else:
            code, hint = "malformed", "evidence_id는 ‘법령명||제N조’ 꼴이어야 합니다."
        raise RejectedError(
            f"evidence_id.{code}", f"{hint} {_SEARCH_FIRST}", error.suggestions[:3]
        ) from None
    if citer.library.entry(evidence_id, as_of) is None:
        try:
            standing(citer.library, evidence_id, as_of)
        except NotFoundError as error:
            starts = [entry.valid_from for entry in citer.library.versions(evidence_id)]
            days = [start.isoformat() for start in starts if start]
            raise RejectedError("date.before_first_version", str(error), days) from None
    return evidence_id


def real_source(citer: Citer, name: str, lanes: Sequence[Lane] | None) -> str:
    sources = citer.library.sources
    try:
        key = citer.source(name)
    except NotFoundError as error:
        keys = list(dict.fromkeys([*error.suggestions, *sorted(sources)]))[:_MOST_SOURCES]
        hint = f"{error} 쓸 수 있는 이름을 비슷한 것부터 적었습니다."
        raise RejectedError("source.unknown", hint, keys) from None
    lane = sources[key].lane
    if lanes and lane not in lanes:
        hint = f"{sources[key].name}: {lane} 분야의 자료입니다. lanes를 고치거나 생략하세요."
        raise RejectedError("lane.excludes_source", hint, [lane.value])
    return key
