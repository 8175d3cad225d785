from datetime import date
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from data.korean.quantities import Bound, Unit, quantities


@pytest.mark.parametrize(
    ("text", "value", "unit"),
    [
        ("100분의 5", 5, "%"),
        ("5퍼센트", 5, "%"),
        ("1천분의 5", "0.5", "%"),
        ("1만분의5", "0.05", "%"),
        ("백분의 오십", 50, "%"),
        ("100분의 0.5", "0.5", "%"),
        ("3분의 2", "200/3", "%"),
        ("2/3", "200/3", "%"),
        ("3할", 30, "%"),
        ("0.5%p", "0.5", "%p"),
        ("1천만원", 10_000_000, "원"),
        ("10,000,000원", 10_000_000, "원"),
        ("1,000만 원", 10_000_000, "원"),
        ("1억 4천만원어치", 140_000_000, "원"),
        ("1억5,000만원", 150_000_000, "원"),
        ("2조원", 2 * 10**12, "원"),
        ("1조 5천억원", 15 * 10**11, "원"),
        ("1.5억원", 150_000_000, "원"),
        ("오백만원을", 5_000_000, "원"),
        ("천만원", 10_000_000, "원"),
        ("１０만원", 100_000, "원"),
        ("미화 1만달러", 10_000, "달러"),
        ("1년", 12, "개월"),
        ("1년 6개월", 18, "개월"),
        ("3월 이내", 3, "개월"),
        ("3월에", 3, "월"),
        ("한 달", 1, "개월"),
        ("2026년", 2026, "연도"),
        ("2주 이내", 14, "일"),
        ("일주일", 7, "일"),
        ("100주", 100, "주"),
        ("삼십일 이내", 30, "일"),
        ("이틀", 2, "일"),
        ("7 영업일", 7, "영업일"),
        ("제3영업일", 3, "영업일"),
        ("24시간", 1440, "분"),
        ("오후 3시 30분", 930, "시"),
        ("만 65세", 65, "세"),
        ("50인", 50, "명"),
        ("1만명", 10_000, "명"),
        ("두 배", 2, "배"),
        ("3 회사", 3, ""),
    ],
)
def test_spellings(text, value, unit):
    assert [found.amount for found in quantities(text)] == [(Fraction(value), Unit(unit))]


@pytest.mark.parametrize(
    "text",
    [
        "제55조의2제1항제3호의2",
        "금소법 19조 1항 2호",
        "제4-20조, 별표 2의2",
        "대법원 2016다35352, 제2022-7호",
        "1. 손실을 보전하는 행위\n  2의2. 제3자\n2.2.1 권유",
        "<개정 2020. 3. 24.>",
        "만일 사원이 이사회에서 일일 사건을 구분한 이상",
    ],
)
def test_labels_and_look_alike_words_are_not_quantities(text):
    assert quantities(text) == []


@pytest.mark.parametrize(
    ("text", "bound"),
    [
        ("5억원 이상", Bound.AT_LEAST),
        ("최소 5억원", Bound.AT_LEAST),
        ("5억원을 초과하는", Bound.MORE_THAN),
        ("5억원이 넘으면", Bound.MORE_THAN),
        ("과반수의 찬성", Bound.MORE_THAN),
        ("5억원을 초과할 수 없다", Bound.AT_MOST),
        ("5억원을 초과하여서는 아니 된다", Bound.AT_MOST),
        ("5억원을 넘지 않는", Bound.AT_MOST),
        ("7일 이내", Bound.AT_MOST),
        ("5일(휴일은 산입하지 아니한다) 이내", Bound.AT_MOST),
        ("5억원까지", Bound.AT_MOST),
        ("100분의 5 미만", Bound.LESS_THAN),
        ("5억원의 과징금", None),
    ],
)
def test_bounds(text, bound):
    assert [found.bound for found in quantities(text)] == [bound]


@pytest.mark.parametrize("text", ["2026년 3월 10일", "2026. 3. 10.", "2026-03-10"])
def test_dates(text):
    assert [found.day for found in quantities(text)] == [date(2026, 3, 10)]


def test_both_ends_of_a_range_have_the_unit():
    assert [found.amount for found in quantities("3~5년")] == [(36, "개월"), (60, "개월")]


def test_only_a_marked_figure_is_approximate():
    found = quantities("약 3억원, 5억원가량, 계약 7억원")
    assert [quantity.approximate for quantity in found] == [True, True, False]


@given(st.integers(1, 9999), st.integers(1, 9999))
def test_korean_places_equal_plain_digits(large, small):
    (korean,) = quantities(f"{large:,}억 {small:,}만원")
    (plain,) = quantities(f"{large * 10**8 + small * 10**4:,}원")
    assert korean.amount == plain.amount


@given(st.text("0123456789,./~ 십백천만억조분의년월일원시제%오", max_size=30))
def test_any_text_gives_ordered_spans(text):
    end = 0
    for found in quantities(text):
        assert end <= found.start
        assert text[found.start : found.end] == found.text
        end = found.end
