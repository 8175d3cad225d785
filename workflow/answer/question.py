"""A question as it was asked, and what search found for it."""

import time
from dataclasses import dataclass
from datetime import date

from data.law.source import Lane
from workflow.answer.progress import LanesOpened
from workflow.evidence.citations import Link
from workflow.replies import Part
from workflow.search.inquiry import Hit, Inquiry
from workflow.search.searcher import Searcher
from workflow.tracing.spans import Span


# Neither has a repr, since the runtime takes that of every event.
@dataclass(frozen=True, repr=False)
class Question:
    text: str
    earlier: str  # the messages that it follows
    as_of: date
    lanes: tuple[Lane, ...]  # the caller's, if any
    searcher: Searcher
    span: Span
    ends_at: float  # on the monotonic clock
    degraded: set[Part]

    def seconds(self, deadline: float, share: float) -> float:
        """A step's own deadline, or its share of the time left if that is less."""
        return min(deadline, share * max(0.0, self.ends_at - time.monotonic()))


@dataclass(frozen=True, repr=False)
class Findings:
    inquiry: Inquiry
    opened: LanesOpened
    ranked: list[Hit]
    links: list[Link]  # what code would cite; none where it declines

    @property
    def leading(self) -> list[Hit]:
        """The cases if they lead, or else the rules."""
        of_cases = bool(self.ranked) and self.ranked[0].lane is Lane.CASES
        return [hit for hit in self.ranked if (hit.lane is Lane.CASES) is of_cases]
