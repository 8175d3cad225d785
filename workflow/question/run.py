"""The state of one question on its way through the Workflow."""

import time
from dataclasses import dataclass, field
from datetime import date

from data.law.source import Lane
from workflow.question import routing, wording
from workflow.question.progress import LanesOpened
from workflow.replies import Answer, Citation, Part
from workflow.search.inquiry import Hit
from workflow.search.searcher import Searcher
from workflow.tracing.spans import Span
from workflow.verify.verifier import Review


@dataclass
class Run:
    searcher: Searcher
    question: str
    as_of: date
    requested_lanes: list[Lane]
    standing_notices: list[str]
    span: Span
    ends_at: float  # on the monotonic clock
    degraded: set[Part] = field(default_factory=set)
    opened: LanesOpened = field(default_factory=routing.without_a_model)
    searched: dict[Lane, list[Hit]] = field(default_factory=dict)
    drafted: bool = False  # whether a HyDE passage had a part in `searched`
    search_notices: list[str] = field(default_factory=list)
    llm_reachable: bool | None = None  # settled by the first call, for the rest of the question

    def seconds(self, deadline: float, share: float) -> float:
        """A step's own deadline, or its share of the time left if that is less."""
        return min(deadline, share * max(0.0, self.ends_at - time.monotonic()))

    def answer(self, evidence: list[Citation], review: Review | None = None) -> Answer:
        verified = review.verified if review else None
        notices = [*self.standing_notices, *self.search_notices]
        if verified:
            evidence = [
                citation.model_copy(update={"statement": verified.statements.get(rank)})
                for rank, citation in enumerate(evidence)
            ]
            body = wording.generated(verified, evidence)
        elif evidence:
            body = wording.quoted(evidence)
        else:
            sources = self.searcher.library.sources.values()
            searched = sum(source.lane in self.opened.lanes for source in sources)
            body = wording.no_grounds(self.opened.lanes, searched, self.as_of)
        if review and not verified and not review.problems:
            notices.append(wording.UNDECIDED)
        degraded = sorted(self.degraded | ({"llm"} if review and review.problems else set()))
        notices += [wording.DEGRADED[part] for part in degraded]
        return Answer(
            status="answered" if evidence else "no_grounds",
            mode="generated" if verified else "quoted",
            verdict=verified.verdict if verified else None,
            answer=wording.framed(body, notices),
            citations=evidence,
            cited_ids=list(dict.fromkeys(citation.evidence_id for citation in evidence)),
            agents_used=self.opened.lanes,
            routing_reasoning=self.opened.reasoning,
            notices=notices,
            degraded=degraded,
            usage=self.span.usage,
            as_of=self.as_of,
            trace_id=self.span.trace_id,
            prompt_versions=self.span.prompt_versions,
        )
