"""Exact arithmetic on figures with units. A formula is parsed and walked, never evaluated."""

import ast
import operator
from collections.abc import Callable, Mapping
from datetime import date
from fractions import Fraction
from typing import NamedTuple

from pydantic import BaseModel, Field

from data.korean.periods import PERIODS, next_open_day, shifted
from data.korean.quantities import Unit, quantities
from workflow.tools.rejections import RejectedError

_LARGEST = 10**24
_LONGEST_PERIOD = 40_000
_RATIOS = {Unit.PERCENT: Fraction(1, 100), Unit.MULTIPLE: Fraction(1), Unit.NONE: Fraction(1)}
_FUNCTIONS = ("min", "max", "abs", "percent")
_COMPARISONS: dict[type[ast.cmpop], Callable[[Fraction, Fraction], bool]] = {
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
}


class Amount(NamedTuple):
    value: Fraction
    unit: Unit

    def __str__(self) -> str:
        if self.unit is Unit.DATE:
            return date.fromordinal(int(self.value)).isoformat()
        if self.unit is Unit.CLOCK:
            return f"{int(self.value) // 60}시 {int(self.value) % 60}분"
        whole, part = divmod(abs(round(self.value * 10_000)), 10_000)
        number = f"{whole:,}.{part:04}".rstrip("0").rstrip(".")
        return f"{'-' if self.value < 0 else ''}{number}{self.unit}"


class Calculation(BaseModel):
    result: str = Field(description="As a person would write it; 참 or 거짓 for a comparison")
    exact: str = Field(description="A whole number or a fraction; a date's ordinal; 1 or 0")
    unit: Unit
    notices: list[str]

    @property
    def amount(self) -> Amount:
        return Amount(Fraction(self.exact), self.unit)


def calculate(formula: str, values: Mapping[str, str]) -> Calculation:
    amounts = {name: amount_of(name, text) for name, text in values.items()}
    tree = _parsed(formula)
    try:
        if isinstance(tree, ast.Compare):
            holds = _compared(tree, amounts)
            word = "참" if holds else "거짓"
            return Calculation(result=word, exact=str(int(holds)), unit=Unit.NONE, notices=[])
        amount = _walk(tree, amounts)
        notices = _rolled(amount)
    except ZeroDivisionError:
        raise RejectedError("formula.division_by_zero", "0으로 나눌 수 없습니다.") from None
    except (OverflowError, ValueError):
        hint = "결과가 계산할 수 있는 수나 날짜의 범위를 벗어납니다."
        raise RejectedError("formula.out_of_range", hint) from None
    return Calculation(
        result=str(amount), exact=str(amount.value), unit=amount.unit, notices=notices
    )


def names_in(formula: str) -> list[str]:
    nodes = ast.walk(_parsed(formula))
    return [node.id for node in nodes if isinstance(node, ast.Name) and node.id not in _FUNCTIONS]


def numbers_in(formula: str) -> list[object]:
    return [node.value for node in ast.walk(_parsed(formula)) if isinstance(node, ast.Constant)]


def amount_of(name: str, text: str) -> Amount:
    found = quantities(text)
    if len(found) != 1 or text[: found[0].start].strip() not in ("", "-", "만"):
        hint = f"{name}: 값 하나만 적어야 합니다."
        raise RejectedError("values.unreadable", hint, ["8억원", "50%", "3영업일", "2026-03-03"])
    sign = -1 if text.lstrip().startswith("-") else 1
    return Amount(sign * found[0].value, found[0].unit)


def _parsed(formula: str) -> ast.expr:
    try:
        return ast.parse(formula.strip(), mode="eval").body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        raise _unsupported() from None


def _unsupported() -> RejectedError:
    hint = "식에는 values의 이름, 숫자, + - * /, 괄호, 비교 하나와 다음 함수만 쓸 수 있습니다."
    return RejectedError("formula.unsupported", hint, _FUNCTIONS)


def _walk(node: ast.expr, amounts: Mapping[str, Amount]) -> Amount:
    match node:
        case ast.Constant(value=int() | float() as number) if not isinstance(number, bool):
            result = Amount(Fraction(str(number)), Unit.NONE)
        case ast.Name(id=name):
            if name not in amounts:
                raise RejectedError("formula.unknown_name", f"{name}: values에 없습니다.", amounts)
            result = amounts[name]
        case ast.UnaryOp(op=ast.USub(), operand=operand):
            result = _product(_walk(operand, amounts), Amount(Fraction(-1), Unit.NONE))
        case ast.BinOp(left=left, op=ast.Add() | ast.Sub() as sign, right=right):
            subtracts = isinstance(sign, ast.Sub)
            result = _sum(_walk(left, amounts), _walk(right, amounts), -1 if subtracts else 1)
        case ast.BinOp(left=left, op=ast.Mult(), right=right):
            result = _product(_walk(left, amounts), _walk(right, amounts))
        case ast.BinOp(left=left, op=ast.Div(), right=right):
            result = _quotient(_walk(left, amounts), _walk(right, amounts))
        case ast.Call(func=ast.Name(id=name), args=[_, *_] as operands, keywords=[]):
            result = _function(name, [_walk(operand, amounts) for operand in operands])
        case _:
            raise _unsupported()
    if max(abs(result.value.numerator), result.value.denominator) > _LARGEST:
        raise OverflowError
    return result


def _sum(left: Amount, right: Amount, sign: int) -> Amount:
    if right.unit is Unit.DATE and left.unit in PERIODS and sign > 0:
        left, right = right, left
    if left.unit is Unit.DATE and right.unit in PERIODS:
        if right.value.denominator != 1 or abs(right.value) > _LONGEST_PERIOD:
            raise OverflowError
        day = shifted(date.fromordinal(int(left.value)), sign * int(right.value), right.unit)
        return Amount(Fraction(day.toordinal()), Unit.DATE)
    if (left.unit, right.unit) == (Unit.PERCENT, Unit.POINTS):
        return Amount(left.value + sign * right.value, Unit.PERCENT)
    if left.unit is not right.unit or (left.unit is Unit.DATE and sign > 0):
        raise _unlike(left, right)
    differences = {Unit.DATE: Unit.DAYS, Unit.PERCENT: Unit.POINTS} if sign < 0 else {}
    return Amount(left.value + sign * right.value, differences.get(left.unit, left.unit))


def _product(left: Amount, right: Amount) -> Amount:
    if right.unit not in _RATIOS or left.unit is Unit.NONE:
        left, right = right, left
    if right.unit not in _RATIOS or left.unit is Unit.DATE:
        raise _unlike(left, right)
    return Amount(left.value * right.value * _RATIOS[right.unit], left.unit)


def _quotient(left: Amount, right: Amount) -> Amount:
    alike = left.unit is right.unit or (left.unit, right.unit) == (Unit.POINTS, Unit.PERCENT)
    if left.unit is Unit.DATE or not (alike or right.unit in _RATIOS):
        raise _unlike(left, right)
    if alike:
        return Amount(
            left.value / right.value, Unit.NONE if left.unit is Unit.NONE else Unit.MULTIPLE
        )
    return Amount(left.value / right.value / _RATIOS[right.unit], left.unit)


def _function(name: str, operands: list[Amount]) -> Amount:
    first = operands[0]
    if name in ("min", "max"):
        if other := next((each for each in operands if each.unit is not first.unit), None):
            raise _unlike(first, other)
        return min(operands) if name == "min" else max(operands)
    if name == "abs" and len(operands) == 1:
        return Amount(abs(first.value), first.unit)
    if name == "percent" and len(operands) == 1 and first.unit in _RATIOS:
        return Amount(100 * first.value * _RATIOS[first.unit], Unit.PERCENT)
    raise _unsupported()


def _compared(node: ast.Compare, amounts: Mapping[str, Amount]) -> bool:
    if len(node.ops) != 1 or type(node.ops[0]) not in _COMPARISONS:
        raise _unsupported()
    left, right = _walk(node.left, amounts), _walk(node.comparators[0], amounts)
    if left.unit is not right.unit and not (left.unit in _RATIOS and right.unit in _RATIOS):
        raise _unlike(left, right)
    return _COMPARISONS[type(node.ops[0])](
        left.value * _RATIOS.get(left.unit, 1), right.value * _RATIOS.get(right.unit, 1)
    )


def _unlike(left: Amount, right: Amount) -> RejectedError:
    return RejectedError("formula.unlike_units", f"단위가 맞지 않습니다: {left}, {right}.")


def _rolled(amount: Amount) -> list[str]:
    if amount.unit is not Unit.DATE:
        return []
    day = date.fromordinal(int(amount.value))
    if (last := next_open_day(day)) == day:
        return []
    return [
        f"{day}은 토요일 또는 공휴일이므로, 기간의 말일이라면 {last}에 만료합니다(민법 제161조)."
    ]
