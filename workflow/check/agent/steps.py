"""plan → (reflect → act)… → conclude, for one claim. The signatures are the graph."""

from asyncio import to_thread
from typing import Literal

from pydantic import InstanceOf
from workflows import Workflow, step
from workflows.events import Event, StartEvent, StopEvent

from workflow.check.agent import policy
from workflow.check.agent.actions import Action, Fetch, Finish, ReadAround, Replan
from workflow.check.agent.advisor import Advisor
from workflow.check.agent.dossier import Dossier
from workflow.check.agent.report import report
from workflow.check.agent.run import Run
from workflow.check.replies import CheckedClaim, Plan
from workflow.tracing.spans import Span

_KEPT_FOR_THE_RULES = 5  # steps that the model cannot spend: search, fetch, read, calculate, finish


class Claimed(StartEvent):
    run: InstanceOf[Run]
    dossier: InstanceOf[Dossier]
    span: InstanceOf[Span]


class _Underway(Event):
    run: InstanceOf[Run]
    dossier: InstanceOf[Dossier]
    span: InstanceOf[Span]
    plan: Plan
    advised: bool  # whether the model still has a say on this claim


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
    """One instance serves every claim: what belongs to a claim travels in its events."""

    def __init__(self, advisor: Advisor | None) -> None:
        super().__init__(timeout=None)  # the steps are counted, and each model call has a deadline
        self._advisor = advisor

    @step
    async def plan(self, ev: Claimed | Replanning) -> Observed:
        dossier, plan = ev.dossier, policy.plan_for(ev.dossier)
        advised = ev.advised if isinstance(ev, Replanning) else not dossier.foregone
        with ev.span.child("plan", dossier.claim.body) as span:
            advice = None
            if self._advisor and advised:
                advice = await self._advisor.plan(ev.run, dossier, span)
            if advice:
                terms = [*filter(str.strip, advice.search_terms), *plan.search_terms][:3]
                plan = advice.model_copy(update={"search_terms": terms})
            span.record(plan)
        return Observed(run=ev.run, dossier=dossier, span=ev.span, plan=plan, advised=bool(advice))

    @step
    async def reflect(self, ev: Observed) -> Chosen | Finished:
        dossier, left = ev.dossier, policy.MOST_STEPS - len(ev.dossier.steps)
        if left <= 1 or policy.is_settled(dossier):
            return Finished(**_carried(ev))
        ruled = policy.next_action(dossier, ev.plan)
        # Not the model's to skip: what the claim cites, what the comparison waits for, and what
        # was found and might overturn a verdict.
        confirming = dossier.finding.decided or not dossier.taken
        required = ruled == dossier.needs or (confirming and isinstance(ruled, Fetch | ReadAround))
        advised = ev.advised and (left > _KEPT_FOR_THE_RULES or isinstance(ruled, Finish))
        if self._advisor and advised and not required:
            advice = await self._advisor.reflect(ev.run, dossier, ev.plan, ev.span)
            if advice and not isinstance(advice, Finish):
                return Chosen(**_carried(ev), action=advice, by="llm")
            ev.advised = False  # a model that gives up does not make a claim unverifiable
        if isinstance(ruled, Finish):
            return Finished(**_carried(ev))
        return Chosen(**_carried(ev), action=ruled, by="rules")

    @step
    async def act(self, ev: Chosen) -> Observed | Replanning:
        with ev.span.child(ev.action.name, ev.action, kind="tool") as span:
            taken = await to_thread(ev.run.executor.take, ev.dossier, ev.action, ev.by)
            span.record(taken)
        if isinstance(ev.action, Replan) and not taken.refused:
            return Replanning(**_carried(ev))
        return Observed(**_carried(ev))

    @step
    async def conclude(self, ev: Finished) -> Concluded:
        ev.run.executor.take(ev.dossier, Finish(), "rules")
        return Concluded(claim=report(ev.dossier, ev.plan))


def _carried(ev: _Underway) -> dict[str, object]:
    return {name: getattr(ev, name) for name in _Underway.model_fields}
