"""The Korean text of an answer. All of it is code's, quoted, or verified."""

from collections.abc import Sequence
from datetime import date

from data.law.source import Lane
from workflow.question.routing import names
from workflow.replies import Citation, Nearby, Part, Verdict
from workflow.verify.norms import reading_order
from workflow.verify.verifier import Verified

NOT_AN_APPROVAL = "이 답변은 참고 자료이며 준법감시인의 승인이 아닙니다."
ONLY_QUOTED = "질문과 관련된 원문입니다. 허용 여부는 판단하지 않았습니다."
NOT_AN_ANSWER = "가장 가까운 자료 (이 질문의 답이 아닙니다)"
UNDECIDED = "찾은 근거만으로는 결론을 내리기 어려워 원문을 인용합니다."
HAS_EXCEPTIONS = "결론의 근거 조항에는 단서나 예외가 있으니 원문을 확인하세요."
DEGRADED: dict[Part, str] = {
    "llm": "언어 모델이 응답하지 않았거나 검증을 통과하지 못한 부분은 쓰지 않았습니다.",
    "embedder": "의미 검색을 쓸 수 없어 키워드로만 검색했습니다. 빠진 근거가 있을 수 있습니다.",
    "reranker": "재순위 모델을 쓸 수 없어 근거의 순서가 평소보다 부정확할 수 있습니다.",
}
_VERDICTS: dict[Verdict, str] = {
    "allowed": "허용",
    "conditional": "조건부",
    "prohibited": "금지",
    "informational": "안내",
}
_QUOTED_IN_FULL = 2  # the rest are named here, and quoted in `citations`
_LONGEST_RUN = 500


def quoted(citations: Sequence[Citation], summary: str = ONLY_QUOTED) -> str:
    blocks = [summary]
    for number, citation in enumerate(citations[:_QUOTED_IN_FULL], 1):
        blocks.append(_entry(number, citation))
    return _joined([*blocks, _further(list(enumerate(citations, 1))[_QUOTED_IN_FULL:])])


def generated(verified: Verified, citations: Sequence[Citation]) -> str:
    blocks = [f"[{_VERDICTS[verified.verdict]}] {verified.conclusion}"]
    rest = []
    for number, citation in enumerate(citations, 1):
        if citation.statement is None:
            rest.append((number, citation))
        else:
            repeated = citation.statement in verified.conclusion
            blocks.append(_entry(number, citation, "" if repeated else f"→ {citation.statement}"))
    return _joined([*blocks, _further(rest)])


def no_grounds(lanes: Sequence[Lane], source_count: int, as_of: date) -> str:
    return (
        f"{_day(as_of)} 기준으로 {names(lanes)} 분야의 자료 {source_count}종을 검색했으나 "
        "이 질문에 답할 근거를 찾지 못했습니다. 근거를 찾지 못한 것이 허용된다는 뜻은 아닙니다. "
        "준법감시 부서에 문의하세요."
    )


def not_an_answer(nearest: Sequence[Nearby]) -> str:
    lines = [f"- {each.source_name} {each.citation_id} {each.title}".rstrip() for each in nearest]
    return "\n".join(["\n", NOT_AN_ANSWER, *lines]) if lines else ""


def framed(body: str, notices: Sequence[str]) -> str:
    """Notices go first, so that a client that shows only `answer` still shows them."""
    return _joined(["\n".join(f"※ {notice}" for notice in notices), body, NOT_AN_APPROVAL])


def _label(citation: Citation) -> str:
    if case := citation.case:
        day = _day(case.decided) if case.decided else ""
        kind = citation.authority.label if citation.authority.replies else ""
        subject = f"({citation.title})" if kind else ""  # a 회답 may be no more than "가능합니다"
        return " ".join(filter(None, [case.tribunal, day, kind, citation.citation_id])) + subject
    gap = "" if citation.citation_id.startswith("제") else " "
    place = f"{citation.source_name} {citation.citation_id}{gap}{citation.pinpoint}".rstrip()
    return f"{place}({citation.title})" if citation.title else place


def _heading(number: int, citation: Citation) -> str:
    facts = []
    if case := citation.case:
        facts = [case.outcome, case.compensation_ratio and f"배상비율 {case.compensation_ratio}"]
    return " · ".join(filter(None, [f"[{number}] {_label(citation)}", *facts]))


def _entry(number: int, citation: Citation, statement: str = "") -> str:
    runs = map(_abridged, reading_order(citation))
    notices = [f"※ {notice}" for notice in citation.notices]
    return "\n".join(filter(None, [_heading(number, citation), statement, *runs, *notices]))


def _abridged(run: str) -> str:
    """The middle goes, because a Korean sentence keeps its "must not" for the end."""
    half = _LONGEST_RUN // 2
    if len(run) <= _LONGEST_RUN:
        return run
    return f"{run[:half].rpartition(' ')[0]} …(중략)… {run[-half:].partition(' ')[2]}"


def _further(numbered: Sequence[tuple[int, Citation]]) -> str:
    lines = [_heading(number, citation) for number, citation in numbered]
    return "\n".join(["함께 볼 근거", *lines]) if lines else ""


def _day(day: date) -> str:
    return f"{day.year}. {day.month}. {day.day}."


def _joined(blocks: Sequence[str]) -> str:
    return "\n\n".join(filter(None, blocks))
