from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from data.versions.addenda import Start, read_addendum
from data.versions.targets import targets


def on(day):
    return Start.on(date.fromisoformat(day))


STARTS = {
    "at once": ("2020.3.24", "이 법은 공포한 날부터 시행한다.", "2020-03-24"),
    "a year, not counting the first day": (
        "2020.3.24",
        "제1조(시행일) 이 법은 공포 후 1년이 경과한 날부터 시행한다. <단서 생략>",
        "2021-03-25",
    ),
    "years and months": (
        "2007.8.3",
        "이 법은 공포 후 1년 6개월이 경과한 날부터 시행한다.",
        "2009-02-04",
    ),
    "from a month's last day": (
        "2026.3.31",
        "이 법은 공포 후 6개월이 경과한 날부터 시행한다.",
        "2026-10-01",
    ),
    "into a short month": (
        "2025.8.30",
        "이 법은 공포 후 6개월이 경과한 날부터 시행한다.",
        "2026-03-01",
    ),
    "days, old wording": (
        "2001.1.1",
        "①(시행일) 이 영은 공포후 30일이 경과한 날부터 시행한다.",
        "2001-02-01",
    ),
    "a named day": ("2020. 1. 2.", "이 규정은 2020년 7월 1일부터 시행한다.", "2020-07-01"),
    "a 고시": ("2020. 1. 2.", "이 규정은 고시한 날부터 시행한다.", "2020-01-02"),
}


@pytest.mark.parametrize(("stamp", "clause", "start"), STARTS.values(), ids=STARTS)
def test_general_start(stamp, clause, start):
    amendment = read_addendum(f"부칙 <제1호,{stamp}>\n{clause}")
    assert (amendment.number, amendment.start) == ("1", on(start))


def stages(clause, heading="부칙 <제1호,2020.1.1>"):
    amendment = read_addendum(f"{heading}\n제1조(시행일) 이 법은 공포한 날부터 시행한다. {clause}")
    return {
        f"제{n}조": str(start.latest)
        for n in range(1, 10)
        for _, start in amendment.stages_of(f"제{n}조")
    }


STAGES = {
    "two provisos in one sentence": (
        "다만, 제2조제1항 단서의 개정규정은 공포 후 6개월이 경과한 날부터 시행하고, "
        "제3조의 개정규정은 2022년 1월 1일부터 시행한다.",
        {"제2조": "2020-07-02", "제3조": "2022-01-01"},
    ),
    "각 호 with their own days": (
        "다만, 다음 각 호의 개정규정은 해당 호에서 정하는 날부터 시행한다.\n"
        "1. 제2조부터 제4조까지(제9조에서 준용하는 경우를 포함한다)의 개정규정: 2021년 1월 1일\n"
        "2. 제6조의 개정규정: 이 법 공포 후 2년이 경과한 날",
        dict.fromkeys(["제2조", "제3조", "제4조"], "2021-01-01") | {"제6조": "2022-01-02"},
    ),
    "각 호 sharing one day": (
        "다만, 다음 각 호의 규정은 공포 후 1년이 경과한 날부터 시행한다.\n1. 제2조\n2. 제5조",
        {"제2조": "2021-01-02", "제5조": "2021-01-02"},
    ),
    "an article of the 부칙 itself": ("다만, 부칙 제3조ㆍ제5조는 2021년 1월 1일부터 시행한다.", {}),
    "a later article's dates": ("\n제2조(적용례) 제3조는 2021년 1월 1일부터 시행한다.", {}),
}


@pytest.mark.parametrize(("clause", "expected"), STAGES.values(), ids=STAGES)
def test_stages(clause, expected):
    assert stages(clause) == expected


def test_a_start_left_to_a_decree_is_a_span():
    amendment = read_addendum(
        "부칙 <제1호,2016.3.22>\n"
        "이 법은 공포 후 4년을 넘지 아니하는 범위에서 대통령령으로 정하는 날부터 시행한다."
    )
    assert amendment.start == (date(2016, 3, 22), date(2020, 3, 23))


def test_another_acts_addendum_defers_our_articles_only_through_its_own():
    amendment = read_addendum(
        "부칙(다른 법) <제7호,2020.1.1>\n"
        "제1조(시행일) 이 법은 공포한 날부터 시행한다. 다만, 제2조의 개정규정은 2025년 1월 1일부터 "
        "시행하고, 부칙 제3조는 2021년 1월 1일부터 시행한다.\n"
        "제2조 생략\n"
        "제3조(다른 법률의 개정) 예시법 일부를 다음과 같이 개정한다.\n"
        '제4조 중 "제8조"를 "제9조"로 한다.'
    )
    assert (amendment.start, amendment.stages) == (on("2021-01-01"), ())
    assert [n for n in range(1, 10) if amendment.edited(f"제{n}조")] == [4]


def test_paragraphs_carry_their_article():
    found = targets("제56조제1항ㆍ제5항부터 제7항까지, 같은 조 제9항제4호 및 별표 8의2")
    assert [(list(t.paragraphs or ()), t.partial) for t in found] == [
        ([1], False),
        ([5, 6, 7], False),
        ([9], True),
        ([], False),
    ]
    assert [t.names("제56조") for t in found] == [True, True, True, False]
    assert found[-1].names("별표8의2")


WORDS = "부칙|<제1호,2020.1.1>|<9999.12.31>|(|)|\n|제1조|제2항|부터|다만,|은|:|1.|시행한다|중|부분"
WORDS += "|공포 후|99년|이 경과한 날|을 넘지|2020년 2월 30일|별표 1|한정"


@given(st.lists(st.sampled_from(WORDS.split("|")), max_size=30))
def test_any_addendum_reads_to_ordered_spans_or_nothing(words):
    if amendment := read_addendum("부칙 <제1호,2020.1.1> " + " ".join(words)):
        starts = [amendment.start, *(start for _, start in amendment.stages)]
        assert all(start.earliest <= start.latest for start in starts if start)
