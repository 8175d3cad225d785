"""Carry out one action through the guarded tools, and note it in the dossier."""

from dataclasses import asdict
from typing import Literal, assert_never

from data.korean.figures import Figure, near_enough
from data.korean.modality import denied_words, stances
from data.korean.parties import mentions
from data.korean.quantities import quantities
from workflow.check.actions import (
    MOST_REPLANS,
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
from workflow.check.law import LawRule
from workflow.check.replies import Step
from workflow.check.shape import Method
from workflow.check.terms import terms_in
from workflow.check.verdict import Finding
from workflow.search.searcher import Searcher
from workflow.tools.arguments import CalculateArguments, SearchArguments, validated
from workflow.tools.calculator import Calculation, names_in, numbers_in
from workflow.tools.guards import real_id
from workflow.tools.rejections import RejectedError
from workflow.tools.toolbox import Toolbox

_MOST_VALUES = 6


class Executor:
    def __init__(self, searcher: Searcher, toolbox: Toolbox) -> None:
        self._citer = searcher.citer
        self._toolbox = toolbox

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
                outcome = self._run(dossier, action, by)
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
        return step

    def _run(self, dossier: Dossier, action: Action, by: str) -> str:
        day = dossier.claim.day
        match action:
            case Search(query, source):
                asked = validated(SearchArguments, {"query": query})
                found = dossier.leads.search(asked.query, (source,) if source else ())
                return _listed("찾은 조문", found)
            case Fetch(asked_ids):
                ids = [real_id(self._citer, each, day) for each in asked_ids]
                dossier.add(ids)
                return _listed("읽은 조문", ids)
            case ReadAround(asked_ids):
                ids = [real_id(self._citer, each, day) for each in asked_ids]
                ids = list(dict.fromkeys(near for each in ids for near in dossier.around(each)))
                dossier.add(ids)
                return _listed("이어 읽은 하위 규정ㆍ벌칙", ids)
            case Calculate(formula, values):
                if by == "llm":
                    _check_formula(dossier, formula)
                sum_ = validated(CalculateArguments, {"formula": formula, "values": dict(values)})
                calculation = self._toolbox.calculate(sum_)
                if by == "llm":
                    dossier.proposed = _confirmed(dossier, formula, calculation) or dossier.proposed
                return calculation.result
            case Align(ours, theirs):
                _check_spans(dossier, ours, theirs)
                return dossier.reworded(ours, theirs).explanation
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


def _check_spans(dossier: Dossier, ours: str, theirs: str) -> None:
    """Only plain words may be put for each other, never a part that code compares."""
    real = ours in dossier.claim.body and any(
        theirs in law.rule.words.bare for law in dossier.rules
    )
    for words in (ours, theirs):
        compared = quantities(words) or stances(words) or denied_words(words) or mentions(words)
        if compared or not (real and terms_in(words)):
            hint = "주장과 근거에 그대로 있고, 수치ㆍ주체ㆍ부정이 아닌 낱말만 맞출 수 있습니다."
            raise RejectedError("align.ungrounded", hint, ["finish"])


def values_for(dossier: Dossier) -> dict[str, tuple[LawRule | None, Figure]]:
    """What a model's formula may name. The claim's own result is left out, or any would fit."""
    shape = dossier.shape
    if shape.method is Method.PLAIN or shape.result is None:
        return {}
    found = {
        each[1].amount: each for each in dossier.aligner.overlap.figures(dossier.rules, None)[::-1]
    }
    given: dict[str, tuple[LawRule | None, Figure]] = {
        f"c{n}": (None, figure) for n, figure in enumerate(shape.given, 1)
    }
    return given | {
        f"e{n}": each for n, each in enumerate([*found.values()][::-1][:_MOST_VALUES], 1)
    }


def _check_formula(dossier: Dossier, formula: str) -> None:
    values = values_for(dossier)
    if not values:
        hint = "이 주장은 계산할 것이 없거나, 계산에 쓸 근거를 아직 읽지 않았습니다."
        raise RejectedError("calculate.not_needed", hint, ["fetch", "finish"])
    used = [values.get(name) for name in names_in(formula)]
    if numbers_in(formula) or None in used or not any(each and each[0] for each in used):
        hint = "식에는 숫자 대신 values의 이름만 쓰고, 근거에서 나온 값(e)을 하나 이상 넣으세요."
        raise RejectedError("calculate.ungrounded", hint, values)


def _confirmed(dossier: Dossier, formula: str, result: Calculation) -> Finding | None:
    """A result that differs proves nothing, since the formula itself may be what is wrong."""
    assert dossier.shape.result
    claimed, values = dossier.shape.result.quantity, values_for(dossier)
    close = near_enough(claimed.value, result.amount.value, approximate=claimed.approximate)
    if not close or claimed.unit is not result.unit:
        return None
    used = {name: values[name] for name in names_in(formula)}
    inputs = ", ".join(f"{name}={figure.quantity.text}" for name, (_, figure) in used.items())
    told = f"언어 모델이 세운 식 {formula} ({inputs})의 결과는 {result.result}입니다."
    return Finding(
        "match", told, claimed.text, result.result, tuple(law for law, _ in used.values() if law)
    )
