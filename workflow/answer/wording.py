"""The Korean text of an answer. All of it is code's, or quoted."""

import re
from collections.abc import Sequence
from datetime import date

from data.law.source import Lane
from workflow.answer.routing import names
from workflow.replies import Citation, Nearby, Part, Verdict

NOT_AN_APPROVAL = "이 답변은 참고 자료이며 준법감시인의 승인이 아닙니다."
NOT_JUDGED = "원문만 인용했으며, 허용 여부는 판단하지 않았습니다."
NOT_AN_ANSWER = "가장 가까운 자료 (이 질문의 답이 아닙니다)"
UNDECIDED = "찾은 근거만으로는 결론을 내리기 어려워 원문을 인용합니다."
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


def answered(verdict: Verdict | None, summary: str, citations: Sequence[Citation]) -> str:
    blocks = [f"[{_VERDICTS[verdict]}] {summary}" if verdict else f"{summary}\n{NOT_JUDGED}"]
    rest = []
    for number, citation in enumerate(citations, 1):
        if number <= _QUOTED_IN_FULL or citation.statement:
            blocks.append(_entry(number, citation))
        else:
            rest.append(_heading(number, citation))
    return _joined([*blocks, "\n".join(["함께 볼 근거", *rest]) if rest else ""])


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


def place_of(citation: Citation) -> str:
    if case := citation.case:
        day = _day(case.decided) if case.decided else ""
        kind = citation.authority.label if citation.authority.replies else ""
        subject = f"({citation.title})" if kind else ""  # a 회답 may be no more than "가능합니다"
        return " ".join(filter(None, [case.tribunal, day, kind, citation.citation_id])) + subject
    gap = "" if citation.citation_id.startswith("제") else " "
    return f"{citation.source_name} {citation.citation_id}{gap}{citation.pinpoint}".rstrip()


def case_facts(citation: Citation) -> list[str]:
    if not (case := citation.case):
        return []
    ratio = case.compensation_ratio and f"배상비율 {case.compensation_ratio}"
    return [fact for fact in (case.outcome, ratio) if fact]


def abridged(run: str, longest: int, gap: str = "…(중략)…") -> str:
    """The middle goes, because a Korean sentence keeps its "must not" for the end."""
    half = longest // 2
    if len(run) <= longest:
        return run
    return f"{run[:half].rpartition(' ')[0]} {gap} {run[-half:].partition(' ')[2]}"


def _heading(number: int, citation: Citation) -> str:
    title = f"({citation.title})" if citation.title and not citation.case else ""
    return " · ".join([f"[{number}] {place_of(citation)}{title}", *case_facts(citation)])


def _entry(number: int, citation: Citation) -> str:
    runs = (abridged(run, _LONGEST_RUN) for run in _reading_order(citation))
    notices = [f"※ {notice}" for notice in citation.notices]
    return "\n".join([_heading(number, citation), *runs, *notices])


def _reading_order(citation: Citation) -> list[str]:
    """The 호 above a quoted 목 comes among the exceptions, but is read before the 목."""
    numbers = re.findall(r"제(\d+)호(의\d+)?[가-하]목", citation.pinpoint)
    markers = tuple(f"{number}{branch}." for number, branch in numbers)
    above = [run for run in citation.exceptions if run.startswith(markers)]
    below = [run for run in citation.exceptions if run not in above]
    return [*filter(None, [citation.lead_in]), *above, citation.quote, *below]


def _day(day: date) -> str:
    return f"{day.year}. {day.month}. {day.day}."


def _joined(blocks: Sequence[str]) -> str:
    return "\n\n".join(filter(None, blocks))
