"""The state of one question on its way through the Workflow."""

import time
from dataclasses import dataclass, field
from datetime import date

from data.law.source import Lane
from workflow.evidence.tables import cell_summary
from workflow.question import routing, wording
from workflow.question.progress import LanesOpened
from workflow.replies import Answer, Citation, Nearby, Part
from workflow.search.inquiry import Hit, Inquiry
from workflow.search.opinions import NONE_FOUND
from workflow.search.searcher import Searcher
from workflow.tracing.spans import Span
from workflow.verify.verifier import Review

_NEAREST = 3


@dataclass(repr=False)
class Run:
    """The runtime takes the repr of every event, so whatever is bulky is kept in here."""

    searcher: Searcher
    question: str
    earlier: str  # the messages that it follows
    as_of: date
    requested_lanes: list[Lane]
    standing_notices: list[str]
    span: Span
    ends_at: float  # on the monotonic clock
    degraded: set[Part] = field(default_factory=set)
    opened: LanesOpened = field(default_factory=routing.without_a_model)
    inquiry: Inquiry = field(init=False)  # once the question has been analysed
    searched: dict[Lane, list[Hit]] = field(default_factory=dict)
    drafts: dict[Lane, str] = field(default_factory=dict)  # the HyDE passages behind `searched`
    ranked: list[Hit] = field(default_factory=list)
    llm_reachable: bool | None = None  # settled by the first call, for the rest of the question

    def seconds(self, deadline: float, share: float) -> float:
        """A step's own deadline, or its share of the time left if that is less."""
        return min(deadline, share * max(0.0, self.ends_at - time.monotonic()))

    def answer(self, evidence: list[Citation], review: Review | None = None) -> Answer:
        verified = review.verified if review else None
        notices = [*self.standing_notices, *self.inquiry.notices]
        if (
            self.inquiry.wants_opinions
            and evidence
            and not any(c.authority.replies for c in evidence)
        ):
            notices.append(NONE_FOUND)
        nearest: list[Nearby] = []
        if verified:
            evidence = [
                citation.model_copy(update={"statement": verified.statements.get(rank)})
                for rank, citation in enumerate(evidence)
            ]
            summary, body = verified.conclusion, wording.generated(verified, evidence)
            notices += [wording.HAS_EXCEPTIONS] if verified.qualified else []
        elif evidence:
            summary = cell_summary(evidence) or wording.ONLY_QUOTED
            body = wording.quoted(evidence, summary)
        else:
            sources = self.searcher.library.sources.values()
            searched = sum(source.lane in self.opened.lanes for source in sources)
            summary = body = wording.no_grounds(self.opened.lanes, searched, self.as_of)
            nearest = [self._nearby(hit) for hit in self.ranked[:_NEAREST]]
            body += wording.not_an_answer(nearest)
        if review and not verified and not review.problems:
            notices.append(wording.UNDECIDED)
        if review and review.problems:
            self.degraded.add("llm")
        degraded = sorted(self.degraded)
        notices += [wording.DEGRADED[part] for part in degraded]
        return Answer(
            status="answered" if evidence else "no_grounds",
            mode="generated" if verified else "quoted",
            verdict=verified.verdict if verified else None,
            answer=wording.framed(body, notices),
            summary=summary,
            citations=evidence,
            cited_ids=list(dict.fromkeys(citation.evidence_id for citation in evidence)),
            nearest=nearest,
            agents_used=self.opened.lanes,
            routing_reasoning=self.opened.reasoning,
            notices=notices,
            degraded=degraded,
            usage=self.span.usage,
            as_of=self.as_of,
            trace_id=self.span.trace_id,
            prompt_versions=self.span.prompt_versions,
        )

    def _nearby(self, hit: Hit) -> Nearby:
        return Nearby(
            evidence_id=hit.evidence_id,
            source_name=self.searcher.library.sources[hit.entry.source].name,
            citation_id=hit.entry.citation_id,
            title=hit.title,
        )
