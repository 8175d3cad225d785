"""The one registry. The check agent, HTTP, the command line and MCP all call through it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from pydantic import BaseModel

from data.citations.citer import Citer
from data.errors import JunbeopError
from data.korean.dates import today
from workflow.conflicts.listing import warnings
from workflow.conflicts.pairs import Pairs
from workflow.lookup.citations import CitationsReply, check_citations
from workflow.lookup.digest import ChangesReply, changes
from workflow.lookup.provisions import ProvisionReply, show_provision
from workflow.replies import SearchReply
from workflow.tools.arguments import (
    CalculateArguments,
    ChangesArguments,
    CitationsArguments,
    ReadArguments,
    SearchArguments,
    TraceArguments,
    validated,
)
from workflow.tools.calculator import Calculation, calculate
from workflow.tools.guards import real_id, real_source
from workflow.tools.rejections import RejectedError, RejectionLog
from workflow.tools.trace import TraceReply, trace

if TYPE_CHECKING:
    from workflow.search.searcher import Searcher


class Toolbox:
    """Blocking and thread-safe. Reading a provision loads no model, so the parts come lazily."""

    def __init__(
        self,
        citer: Callable[[], Citer],
        searcher: Callable[[], Searcher],
        pairs: Callable[[], Pairs],
        rejections: RejectionLog,
        caller: str,
        notices: Sequence[str] = (),
    ) -> None:
        self._citer = citer
        self._searcher = searcher
        self._pairs = pairs
        self._rejections = rejections
        self._caller = caller
        self._notices = notices

    @classmethod
    def over(cls, searcher: Searcher, rejections: RejectionLog, caller: str) -> Toolbox:
        return cls(
            lambda: searcher.citer, lambda: searcher, lambda: searcher.pairs, rejections, caller
        )

    def call(self, name: str, arguments: object) -> BaseModel:
        """Raises RejectedError, once it has been logged."""
        with self.guarding(name, arguments):
            if (tool := TOOLS.get(name)) is None:
                raise unknown_tool(TOOLS)
            reply = tool.run(self, validated(tool.arguments, arguments))
        if isinstance(reply, SearchReply | ProvisionReply | ChangesReply):
            reply.notices[:0] = self._notices
        return reply

    @contextmanager
    def guarding(self, name: str, arguments: object) -> Iterator[None]:
        try:
            yield
        except RejectedError as error:
            self._rejections.append(name, arguments, error.rejection, self._caller)
            raise

    def search(self, asked: SearchArguments) -> SearchReply:
        """Find provisions and cases in force, best first. Call this first, to get ids."""
        searcher, lanes, source = self._searcher(), asked.lanes, None
        if asked.source is not None:
            source = real_source(searcher.citer, asked.source, lanes)
            lanes = [searcher.library.sources[source].lane]
        as_of = asked.as_of or today()
        return searcher.search(asked.query, as_of, lanes, asked.top_k, source=source)

    def read_provision(self, asked: ReadArguments) -> ProvisionReply:
        """Read one whole provision or case, with its status, version and references."""
        citer, as_of = self._citer(), asked.as_of or today()
        reply = show_provision(citer, real_id(citer, asked.evidence_id, as_of), as_of)
        reply.notices[:0] = warnings(self._pairs(), reply.evidence_id, as_of)
        return reply

    def trace_references(self, asked: TraceArguments) -> TraceReply:
        """Follow references from a provision: up to its statute, or down to decrees and cases."""
        citer, as_of = self._citer(), asked.as_of or today()
        start = real_id(citer, asked.evidence_id, as_of)
        return trace(citer.library, start, asked.direction, asked.max_depth, as_of)

    def check_citations(self, asked: CitationsArguments) -> CitationsReply:
        """Find every citation in a text, and say whether it exists and is in force."""
        return check_citations(self._citer(), asked.text, asked.as_of or today())

    def list_changes(self, asked: ChangesArguments) -> ChangesReply:
        """What was amended since a day or is about to be, and the firm's rules to review."""
        citer = self._citer()
        source = None if asked.source is None else real_source(citer, asked.source, None)
        try:
            return changes(citer.library, source, asked.since, asked.as_of, self._pairs())
        except JunbeopError as error:
            raise RejectedError("changes.invalid", str(error)) from None

    def calculate(self, asked: CalculateArguments) -> Calculation:
        """Exact arithmetic on money, ratios, periods and dates, with Korean business days."""
        return calculate(asked.formula, asked.values)


def unknown_tool(names: Iterable[str]) -> RejectedError:
    return RejectedError("tool.unknown", "그런 이름의 도구가 없습니다.", names)


@dataclass(frozen=True)
class Tool:
    run: Callable[[Toolbox, Any], BaseModel]
    arguments: type[BaseModel]
    reply: type[BaseModel]

    @property
    def description(self) -> str:
        return self.run.__doc__ or ""


TOOLS = {
    "search": Tool(Toolbox.search, SearchArguments, SearchReply),
    "read_provision": Tool(Toolbox.read_provision, ReadArguments, ProvisionReply),
    "trace_references": Tool(Toolbox.trace_references, TraceArguments, TraceReply),
    "check_citations": Tool(Toolbox.check_citations, CitationsArguments, CitationsReply),
    "list_changes": Tool(Toolbox.list_changes, ChangesArguments, ChangesReply),
    "calculate": Tool(Toolbox.calculate, CalculateArguments, Calculation),
}
