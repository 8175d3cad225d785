"""A model may supply a formula, but only over figures that code took from evidence or the claim."""

from typing import NamedTuple

from data.korean.figures import Figure, near_enough
from workflow.check.agent.actions import Calculate
from workflow.check.agent.dossier import Dossier
from workflow.check.evidence.fit import Fit
from workflow.check.judging.findings import Finding
from workflow.check.judging.thresholds import FIGURE_AGREES, OFF_THE_POINT
from workflow.check.reading.shape import Method
from workflow.tools.calculator import names_in, numbers_in
from workflow.tools.rejections import RejectedError

_MOST_VALUES = 6
_NO_ARITHMETIC = (Method.FIGURES, Method.WORDS)


class Value(NamedTuple):
    figure: Figure
    fit: Fit | None  # None: the claim supposes it


def values_of(dossier: Dossier) -> dict[str, Value]:
    """The figure that the claim concludes is left out, or any formula could arrive at it."""
    if dossier.shape.method in _NO_ARITHMETIC or dossier.shape.result is None:
        return {}
    found: dict[object, Value] = {}
    for fit in dossier.fits:
        if fit.rank < dossier.fits[0].rank - OFF_THE_POINT:
            break
        for slot in fit.rule.slots:
            if fit.coverage >= FIGURE_AGREES.found and not slot.ceiling:
                found.setdefault(slot.figure.amount, Value(slot.figure, fit))
    given = {f"c{n}": Value(figure, None) for n, figure in enumerate(dossier.shape.given, 1)}
    return given | {f"e{n}": v for n, v in enumerate(list(found.values())[:_MOST_VALUES], 1)}


def check_formula(dossier: Dossier, action: Calculate) -> None:
    values = values_of(dossier)
    if not values:
        hint = "이 주장은 계산할 것이 없거나, 계산에 쓸 근거를 아직 읽지 않았습니다."
        raise RejectedError("calculate.not_needed", hint, ["fetch", "finish"])
    used = [values.get(name) for name in names_in(action.formula)]
    if numbers_in(action.formula) or None in used or not any(v and v.fit for v in used):
        hint = "식에는 숫자 대신 values의 이름만 쓰고, 근거에서 나온 값(e)을 하나 이상 넣으세요."
        raise RejectedError("calculate.ungrounded", hint, values)


def outcome_of(dossier: Dossier, action: Calculate) -> Finding | None:
    """A result that differs proves nothing, since the formula itself may be what is wrong."""
    claimed, result, values = dossier.shape.result, dossier.calculations[action], values_of(dossier)
    if claimed is None or claimed.quantity.unit is not result.unit:
        return None
    quantity = claimed.quantity
    if not near_enough(quantity.value, result.amount.value, approximate=quantity.approximate):
        return None
    used = {name: values[name] for name in names_in(action.formula)}
    inputs = ", ".join(f"{name}={value.figure.quantity.text}" for name, value in used.items())
    fits = tuple(value.fit for value in used.values() if value.fit)
    explanation = f"언어 모델이 세운 식 {action.formula} ({inputs})의 결과는 {result.result}입니다."
    return Finding("match", explanation, quantity.text, result.result, fits)
