"""Carry out one action through the guarded tools, and note it in the dossier."""

from dataclasses import asdict
from typing import Literal, assert_never

from data.law.source import Lane
from workflow.check.agent.actions import (
    Action,
    Calculate,
    Fetch,
    Finish,
    ReadAround,
    Replan,
    Search,
)
from workflow.check.agent.dossier import Dossier
from workflow.check.agent.formulas import check_formula, outcome_of
from workflow.check.agent.policy import MOST_FETCHED, MOST_REPLANS
from workflow.check.replies import Step
from workflow.replies import Part
from workflow.search.searcher import Searcher
from workflow.tools.arguments import CalculateArguments, SearchArguments, validated
from workflow.tools.guards import real_id
from workflow.tools.rejections import RejectedError
from workflow.tools.toolbox import Toolbox


class Executor:
    def __init__(self, searcher: Searcher, toolbox: Toolbox, degraded: set[Part]) -> None:
        self._citer = searcher.citer
        self._toolbox = toolbox
        self._degraded = degraded

    def take(self, dossier: Dossier, action: Action, by: Literal["rules", "llm"]) -> Step:
        arguments = {name: value for name, value in asdict(action).items() if value is not None}
        if isinstance(action, Calculate):
            arguments["values"] = dict(action.values)
        refused = False
        try:
            with self._toolbox.guarding(action.name, arguments):
                if action in dossier.taken:
                    hint = "이미 한 행동입니다. 다른 행동을 고르거나 finish 하세요."
                    raise RejectedError("action.repeated", hint, ["finish"])
                if isinstance(action, Calculate) and by == "llm":
                    check_formula(dossier, action)
                outcome = self._run(dossier, action)
        except RejectedError as error:
            rejection, refused = error.rejection, True
            outcome = " ".join(
                [f"{rejection.verifier_error}:", rejection.hint, *rejection.suggested[:3]]
            )
        step = Step(
            action=action.name, arguments=arguments, outcome=outcome, refused=refused, by=by
        )
        dossier.taken.append(action)
        dossier.steps.append(step)
        if not refused and isinstance(action, Calculate) and by == "llm":
            dossier.proposed = outcome_of(dossier, action)
        if not refused and isinstance(action, Fetch | ReadAround | Calculate):
            dossier.reconsider()
        return step

    def _run(self, dossier: Dossier, action: Action) -> str:
        day = dossier.claim.day
        match action:
            case Search(query, source):
                lanes = None if source else [Lane.RULES, Lane.LAWS]
                asked = {"query": query, "source": source, "lanes": lanes, "top_k": MOST_FETCHED}
                reply = self._toolbox.search(
                    validated(SearchArguments, asked | {"as_of": day}), read=False
                )
                self._degraded.update(reply.degraded)
                for place, result in enumerate(reply.results):
                    dossier.found.setdefault(result.evidence_id, place)
                return _listed("찾은 조문", [result.evidence_id for result in reply.results])
            case Fetch(asked_ids, as_of):
                ids = [real_id(self._citer, each, as_of or day) for each in asked_ids]
                for evidence_id in ids:
                    dossier.add(evidence_id, as_of or day)
                return _listed("읽은 조문", ids)
            case ReadAround(asked_ids):
                ids = [real_id(self._citer, each, day) for each in asked_ids]
                ids = list(dict.fromkeys(near for each in ids for near in dossier.around(each)))
                for evidence_id in ids:
                    dossier.add(evidence_id, day)
                return _listed("이어 읽은 하위 규정ㆍ벌칙", ids)
            case Calculate(formula, values):
                sum_ = validated(CalculateArguments, {"formula": formula, "values": dict(values)})
                dossier.calculations[action] = self._toolbox.calculate(sum_)
                return dossier.calculations[action].result
            case Replan(attempt):
                if attempt > MOST_REPLANS:
                    hint = f"계획은 {MOST_REPLANS}번까지만 다시 세울 수 있습니다."
                    raise RejectedError("action.too_many_replans", hint, ["finish"])
                return "다른 검색어로 다시 찾습니다."
            case Finish():
                return dossier.finding.verdict
            case _:
                assert_never(action)


def _listed(label: str, ids: list[str]) -> str:
    return f"{label}: {', '.join(ids) or '없음'}"
