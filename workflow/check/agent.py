"""plan → (reflect → act)… → conclude, for one claim. The signatures are the graph."""

from asyncio import to_thread
from typing import Literal

from pydantic import InstanceOf
from workflows import Workflow, step
from workflows.events import Event, StartEvent, StopEvent

from workflow.check import policy
from workflow.check.actions import MOST_STEPS, Action, Finish, Replan, Search
from workflow.check.advisor import Advisor
from workflow.check.dossier import Dossier
from workflow.check.executor import Executor
from workflow.check.replies import CheckedClaim, Plan
from workflow.tracing.spans import Span


class Claimed(StartEvent):
    dossier: InstanceOf[Dossier]
    span: InstanceOf[Span]


class _Underway(Event):
    dossier: InstanceOf[Dossier]
    span: InstanceOf[Span]
    plan: Plan
    advised: bool  # whether the model has been asked for a plan


class Observed(_Underway):
    pass


class Replanning(_Underway):
    pass


class Chosen(_Underway):
    action: Action
    by: Literal["rules", "llm"]


class Finished(_Underway):
    pass


class Concluded(StopEvent):
    claim: CheckedClaim


class ClaimWorkflow(Workflow):
    """The rules go first. A model is asked only about a claim of law that they leave undecided."""

    def __init__(self, executor: Executor, advisor: Advisor | None) -> None:
        super().__init__(timeout=None)  # the steps are counted, and each model call has a deadline
        self._executor = executor
        self._advisor = advisor

    @step
    async def plan(self, ev: Claimed | Replanning) -> Observed | Finished:
        dossier, plan = ev.dossier, policy.plan_for(ev.dossier)
        advice, advised = None, isinstance(ev, Replanning)
        with ev.span.child("plan", dossier.claim.body) as span:
            if self._advisor and advised:
                advice = await self._advisor.plan(dossier, span)
            if advice:
                terms = [*filter(str.strip, advice.search_terms)]
                plan = advice.model_copy(update={"search_terms": terms})
            span.record(plan)
        event = Finished if advised and not advice else Observed
        return event(dossier=dossier, span=ev.span, plan=plan, advised=advised)

    @step
    async def reflect(self, ev: Observed) -> Chosen | Replanning | Finished:
        dossier, left = ev.dossier, MOST_STEPS - len(ev.dossier.steps)
        ruled = await to_thread(policy.next_action, dossier, ev.plan)
        # A search needs a step after it to read what it found, and the last step is to finish.
        if left > (2 if isinstance(ruled, Search) else 1) and not isinstance(ruled, Finish):
            return Chosen(**_carried(ev), action=ruled, by="rules")
        if (
            left <= 1
            or not self._advisor
            or dossier.foregone
            or dossier.finding.decided
            or dossier.is_business
        ):
            return Finished(**_carried(ev))
        if not ev.advised:
            return Replanning(**_carried(ev))
        advice = await self._advisor.reflect(dossier, ev.plan, ev.span)
        if advice is None or isinstance(advice, Finish):
            return Finished(**_carried(ev))
        return Chosen(**_carried(ev), action=advice, by="llm")

    @step
    async def act(self, ev: Chosen) -> Observed | Replanning:
        with ev.span.child(ev.action.name, ev.action, kind="tool") as span:
            taken = await to_thread(self._executor.take, ev.dossier, ev.action, ev.by)
            span.record(taken)
        if isinstance(ev.action, Replan) and not taken.refused:
            return Replanning(**_carried(ev))
        return Observed(**_carried(ev))

    @step
    async def conclude(self, ev: Finished) -> Concluded:
        await to_thread(self._executor.take, ev.dossier, Finish(), "rules")
        return Concluded(claim=await to_thread(ev.dossier.report, ev.plan))


def _carried(ev: _Underway) -> dict[str, object]:
    return {name: getattr(ev, name) for name in _Underway.model_fields}
