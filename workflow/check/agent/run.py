"""What the claims of one check share."""

from dataclasses import dataclass, field
from datetime import date

from workflow.check.agent.executor import Executor
from workflow.check.evidence.shelf import Shelf
from workflow.replies import Part
from workflow.search.searcher import Searcher
from workflow.tracing.spans import Span


@dataclass
class Run:
    searcher: Searcher
    shelf: Shelf
    executor: Executor
    as_of: date
    span: Span
    llm_until: float  # on the monotonic clock; after it the rules go on alone
    degraded: set[Part] = field(default_factory=set)
