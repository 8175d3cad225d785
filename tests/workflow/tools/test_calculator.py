from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from data.korean.periods import is_open, shifted
from data.korean.quantities import Unit
from workflow.tools.calculator import calculate
from workflow.tools.rejections import RejectedError


@pytest.mark.parametrize(
    ("formula", "a", "b", "result"),
    [
        pytest.param("a * b", "8억원", "100분의 50", "400,000,000원", id="a share of a sum"),
        pytest.param("a * b", "3배", "1천만원", "30,000,000원", id="a multiple"),
        pytest.param("a + b", "0.1%", "0.2%", "0.3%", id="no binary rounding"),
        pytest.param("a - b", "5%", "100분의 3", "2%p", id="points"),
        pytest.param("percent((a - b) / b)", "30%", "20%", "50%", id="growth"),
        pytest.param("a - b", "1년", "3개월", "9개월", id="years are months"),
        pytest.param("min(a, b)", "20억원", "3천만원", "30,000,000원", id="min"),
        pytest.param("a / b >= 2 / 3", "4명", "6명", "참", id="an exact third"),
        pytest.param("a + b", "2026-03-03", "7일", "2026-03-10", id="the first day is free"),
        pytest.param("a + b", "2026-09-23", "3영업일", "2026-09-30", id="추석"),
        pytest.param("a + b", "2026-02-27", "1영업일", "2026-03-03", id="a substitute holiday"),
        pytest.param("a + b", "2026-12-30", "1거래일", "2027-01-04", id="the exchange's last day"),
        pytest.param("a + b", "2026-01-30", "1개월", "2026-02-28", id="no such day in February"),
        pytest.param("a + b", "2026-02-28", "1개월", "2026-03-31", id="from a month's last day"),
        pytest.param("a - b", "2026년 3월 10일", "2026. 3. 3.", "7일", id="days between"),
    ],
)
def test_results(formula, a, b, result):
    assert calculate(formula, {"a": a, "b": b}).result == result


def test_a_last_day_on_a_holiday_is_pointed_out():
    (notice,) = calculate("a + b", {"a": "2026-09-19", "b": "7일"}).notices
    assert "2026-09-28" in notice


@pytest.mark.parametrize(
    ("formula", "a", "code"),
    [
        ("__import__('os').getcwd()", "1원", "formula.unsupported"),
        ("a.real", "1원", "formula.unsupported"),
        ("9 ** 9 ** 9", "1원", "formula.unsupported"),
        ("(" * 290, "1원", "formula.unsupported"),
        ("a + c", "1원", "formula.unknown_name"),
        ("a + b", "3영업일", "formula.unlike_units"),
        ("b / 0", "1원", "formula.division_by_zero"),
        ("b * 1e300", "1원", "formula.out_of_range"),
        ("b * 1e999", "1원", "formula.out_of_range"),
        ("a + b * 10000", "2026-01-01", "formula.out_of_range"),
        ("a", "많이", "values.unreadable"),
        ("a", "3일과 5일", "values.unreadable"),
    ],
)
def test_rejections(formula, a, code):
    with pytest.raises(RejectedError) as raised:
        calculate(formula, {"a": a, "b": "7일"})
    assert raised.value.rejection.verifier_error == code


@given(st.text("ab01.+-*/()<=, minpercet", max_size=14))
def test_any_formula_is_worked_out_or_rejected(formula):
    try:
        assert calculate(formula, {"a": "2026-03-03", "b": "3영업일"}).result
    except RejectedError as error:
        assert error.rejection.verifier_error.startswith("formula.")


@given(st.dates(date(2015, 1, 1), date(2035, 1, 1)), st.integers(1, 40))
def test_business_days_are_counted_one_by_one(day, count):
    end = shifted(day, count, Unit.BUSINESS_DAYS)
    between = map(date.fromordinal, range(day.toordinal() + 1, end.toordinal() + 1))
    assert sum(is_open(each, Unit.BUSINESS_DAYS) for each in between) == count
    assert is_open(end, Unit.BUSINESS_DAYS)
