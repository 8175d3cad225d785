"""From a decision to the Answer."""

from collections.abc import Sequence

from workflow.answer import routing, wording
from workflow.answer.decision import Decision
from workflow.answer.grounds import Grounds, read_grounds
from workflow.answer.opening import opening, statement
from workflow.answer.question import Findings, Question
from workflow.evidence.citations import citation_of
from workflow.evidence.reader import Reader
from workflow.replies import Answer, Citation, Nearby
from workflow.search.opinions import NONE_FOUND

_NEAREST = 3


def compose(
    question: Question, findings: Findings, decision: Decision, standing_notices: Sequence[str]
) -> Answer:
    library, as_of = question.searcher.library, question.as_of
    worth = Reader(question.searcher, findings.inquiry).worth
    grounds = [
        read_grounds(link, citation_of(library, link, as_of), worth) for link in decision.links
    ]
    citations = [_with_statement(each, decision) for each in grounds]
    opened = routing.widened(findings.opened, question.lanes, citations)
    nearest: list[Nearby] = []
    if citations:
        summary = opening(grounds, decision.conditions)
        body = wording.answered(decision.verdict, summary, citations)
    else:
        searched = sum(source.lane in opened.lanes for source in library.sources.values())
        nearest = [
            Nearby(
                evidence_id=hit.evidence_id,
                source_name=library.sources[hit.entry.source].name,
                citation_id=hit.entry.citation_id,
                title=hit.title,
            )
            for hit in findings.ranked[:_NEAREST]
        ]
        summary = wording.no_grounds(opened.lanes, searched, as_of)
        body = summary + wording.not_an_answer(nearest)
    if decision.objection:
        question.degraded.add("llm")
    degraded = sorted(question.degraded)
    no_opinion = bool(citations) and not any(each.authority.replies for each in citations)
    notices = [
        *standing_notices,
        *findings.inquiry.notices,
        *([NONE_FOUND] if findings.inquiry.wants_opinions and no_opinion else []),
        *([wording.UNDECIDED] if decision.undecided and citations else []),
        *(wording.DEGRADED[part] for part in degraded),
    ]
    return Answer(
        status="answered" if citations else "no_grounds",
        mode="generated" if decision.verdict else "quoted",
        verdict=decision.verdict,
        answer=wording.framed(body, notices),
        summary=summary,
        citations=citations,
        cited_ids=list(dict.fromkeys(citation.evidence_id for citation in citations)),
        nearest=nearest,
        agents_used=opened.lanes,
        routing_reasoning=opened.reasoning,
        notices=notices,
        degraded=degraded,
        usage=question.span.usage,
        as_of=as_of,
        trace_id=question.span.trace_id,
        prompt_versions=question.span.prompt_versions,
    )


def _with_statement(grounds: Grounds, decision: Decision) -> Citation:
    citation, focus = grounds.citation, grounds.link.quote.focus
    if not any(
        option.provision.evidence_id == citation.evidence_id and option.path == focus
        for option in decision.chosen
    ):
        return citation
    words = statement(grounds.deciding) if grounds.deciding else citation.quote
    return citation.model_copy(update={"statement": words})
