"""Ask a question, and get its answer at once or with word of each step."""

import asyncio
import time
from collections.abc import AsyncGenerator, Sequence
from contextlib import aclosing
from datetime import date

from data.korean.dates import today
from data.law.source import Lane
from data.law.text import clean
from workflow.answer.deadlines import Deadlines
from workflow.answer.events import Asked, Progressed
from workflow.answer.progress import Progress
from workflow.answer.question import Question
from workflow.answer.steps import AnswerWorkflow
from workflow.models.llm import LLM
from workflow.models.prompts import Prompts
from workflow.replies import Answer
from workflow.search.searcher import Searcher
from workflow.tracing.tracer import Tracer


class Asker:
    def __init__(
        self,
        llm: LLM | None = None,
        prompts: Prompts | None = None,
        tracer: Tracer | None = None,
        deadlines: Deadlines | None = None,
        *,
        notices: Sequence[str] = (),
    ) -> None:
        """`notices` are added to every answer, such as the label of a fictional corpus."""
        self._tracer = tracer or Tracer()
        self._deadlines = deadlines or Deadlines()
        self._workflow = AnswerWorkflow(llm, prompts or Prompts(), self._deadlines, notices)

    async def ask(
        self,
        searcher: Searcher,
        question: str,
        *,
        as_of: date | None = None,
        lanes: Sequence[Lane] | None = None,
        user_id: str | None = None,
        earlier: str = "",
    ) -> Answer:
        stream = self.stream(
            searcher, question, as_of=as_of, lanes=lanes, user_id=user_id, earlier=earlier
        )
        async with aclosing(stream):
            (answer,) = [event async for event in stream if isinstance(event, Answer)]
        return answer

    async def stream(
        self,
        searcher: Searcher,
        question: str,
        *,
        as_of: date | None = None,
        lanes: Sequence[Lane] | None = None,
        user_id: str | None = None,
        earlier: str = "",
    ) -> AsyncGenerator[Progress | Answer]:
        """Progress, then the answer. Closing it cancels the work and its LLM calls."""
        question, as_of = clean(question), as_of or today()
        asked = {"query": question, "as_of": as_of, "lanes": lanes, "follows": earlier or None}
        with self._tracer.trace("question", asked, user_id=user_id) as span:
            ends_at = time.monotonic() + self._deadlines.request
            start = Question(
                question, earlier, as_of, tuple(lanes or ()), searcher, span, ends_at, set()
            )
            handler = self._workflow.run(start_event=Asked(question=start))
            try:
                async for event in handler.stream_events():
                    if isinstance(event, Progressed):
                        yield event.progress
                answer: Answer = (await handler.stop_event_result()).answer
            finally:
                if not handler.is_done():
                    # Shielded, since under anyio every await of a cancelled task is cancelled too.
                    await asyncio.shield(handler.cancel_run())
            span.explain(lambda: answer.model_dump(exclude={"citations"}))
        yield answer
