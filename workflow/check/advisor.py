"""Plan and reflect with an LLM. When it fails, or its time is up, the answer is None."""

import logging
import time
from collections.abc import Mapping
from typing import TypeVar

from pydantic import BaseModel, Field

from data.errors import ModelError
from workflow.check.actions import (
    MOST_FETCHED,
    Action,
    Align,
    Calculate,
    Fetch,
    Finish,
    ReadAround,
    Replan,
    Search,
)
from workflow.check.dossier import Dossier
from workflow.check.executor import values_for
from workflow.check.replies import Plan, StepName
from workflow.models.guard import BadReplyError
from workflow.models.llm import LLM
from workflow.models.prompts import Prompts
from workflow.replies import Part
from workflow.tracing.spans import Span

log = logging.getLogger(__name__)
Reply = TypeVar("Reply", bound=BaseModel)

_CALL_SECONDS = 30.0
_MAX_TOKENS = 300
_RULES_SHOWN = 3


class Choice(BaseModel):
    action: StepName
    query: str = Field("", max_length=200)
    evidence_ids: list[str] = Field([], max_length=MOST_FETCHED)
    formula: str = Field("", max_length=100)
    claim_words: str = Field("", max_length=30)
    rule_words: str = Field("", max_length=30)


class Advisor:
    """One for each check. After `seconds`, or once the model is down, the rules go on alone."""

    def __init__(self, llm: LLM, prompts: Prompts, seconds: float, degraded: set[Part]) -> None:
        self._until = time.monotonic() + seconds
        self._degraded = degraded
        self._llm = llm
        self._prompts = prompts

    async def plan(self, dossier: Dossier, span: Span) -> Plan | None:
        searched = [action.query for action in dossier.taken if isinstance(action, Search)]
        data = {
            "claim": dossier.claim.body,
            "as_of": dossier.claim.as_of,
            "already_searched": searched,
        }
        return await self._ask("check_plan", data, Plan, span)

    async def reflect(self, dossier: Dossier, plan: Plan, span: Span) -> Action | None:
        values = {name: figure.quantity.text for name, (_, figure) in values_for(dossier).items()}
        data = {
            "claim": dossier.claim.body,
            "plan": plan.model_dump(mode="json"),
            "steps": [
                f"{step.action} {step.arguments} -> {step.outcome}"[:300] for step in dossier.steps
            ],
            "unread": [each for each in dossier.leads.found if each not in dossier.read][
                :MOST_FETCHED
            ],
            "evidence": [
                {"evidence_id": law.evidence_id, "words": law.rule.words.bare[:300]}
                for law in dossier.rules[:_RULES_SHOWN]
            ],
            "values": values,
        }
        choice = await self._ask("check_reflect", data, Choice, span)
        if choice is None:
            return None
        ids = tuple(sorted({each[:300] for each in choice.evidence_ids}))
        actions: dict[StepName, Action] = {
            "search": Search(" ".join(choice.query.split())),
            "fetch": Fetch(ids),
            "read_around": ReadAround(ids),
            "calculate": Calculate(choice.formula, tuple(values.items())),
            "align": Align(choice.claim_words.strip(), choice.rule_words.strip()),
            "replan": Replan(1 + sum(isinstance(action, Replan) for action in dossier.taken)),
            "finish": Finish(),
        }
        return actions[choice.action]

    async def _ask(
        self, prompt: str, data: Mapping[str, object], reply: type[Reply], span: Span
    ) -> Reply | None:
        seconds = min(_CALL_SECONDS, self._until - time.monotonic())
        if seconds > 0:
            try:
                return await self._llm.ask(
                    self._prompts.get(prompt),
                    data,
                    reply,
                    span=span,
                    max_tokens=_MAX_TOKENS,
                    seconds=seconds,
                )
            except ModelError as error:
                log.warning("%s", error)
                if not isinstance(error, BadReplyError):  # it is down: spare the other claims
                    self._until = 0
        self._degraded.add("llm")
        return None
