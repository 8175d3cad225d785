import pytest
from hypothesis import given
from hypothesis import strategies as st

from data.citations.locators import locators
from data.citations.numbering import Numbering, ids_between, number_of, parts_between


def read(text):
    return [found.citation_id + "".join(found.parts) for found in locators(text)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        pytest.param("제 55 조 제 1 항", ["제55조제1항"], id="spaces"),
        pytest.param("§19①", ["제19조제1항"], id="section sign and circle"),
        pytest.param("제５５조", ["제55조"], id="full-width digits"),
        pytest.param(
            "제63조, 제63조의2, 제4조제7항제3호의2",
            ["제63조", "제63조의2", "제4조제7항제3호의2"],
            id="three distinct targets",
        ),
        pytest.param("제178의2조", ["제178조의2"], id="branch before the unit"),
        pytest.param("제4-20조의2", ["제4-20조의2"], id="book and branch"),
        pytest.param("제68조제5항제2-2호", ["제68조제5항제2호의2"], id="KOFIA's hyphenated item"),
        pytest.param("제19조 제1항 제1호 (나)목", ["제19조제1항제1호나목"], id="a court's 목"),
        pytest.param("제46조의 7일", ["제46조"], id="possessive, not a branch"),
        pytest.param("제19조의 1항", ["제19조제1항"], id="possessive before a paragraph"),
        pytest.param("제17·18조", ["제17조", "제18조"], id="shared unit"),
        pytest.param("제1호 가목 및 나목", ["제1호가목", "나목"], id="list of letters"),
        pytest.param("① 제19조 ② 설명", ["제19조"], id="bullet, not a paragraph"),
        pytest.param("[별표 13의2]", ["별표13의2"], id="annex"),
        pytest.param("준칙 2.2.1에 따라", ["2.2.1"], id="section"),
        pytest.param("준칙 2024. 3. 1. 개정", [], id="a date is no section"),
        pytest.param("3조원, 2조 원, 12조 4천억, 3조 2교대", [], id="money and shifts"),
        pytest.param("제2조사국, 5항목, 2호선", [], id="other words"),
    ],
)
def test_locators(text, expected):
    assert read(text) == expected


@given(
    st.integers(1, 1200),
    st.sampled_from(["", "의2", "의17"]),
    st.integers(1, 20),
    st.sampled_from(["", " "]),
    st.booleans(),
)
def test_every_spelling_has_one_normal_form(main, branch, paragraph, gap, circled):
    part = chr(ord("①") + paragraph - 1) if circled else f"제{gap}{paragraph}{gap}항"
    text = f"제{gap}{main}{gap}조{branch}{gap}{part}에 따라"
    assert read(text) == [f"제{main}조{branch}제{paragraph}항"]


@pytest.mark.parametrize(
    ("citation_id", "is_a_gap"),
    [
        pytest.param("제1-2조", True, id="between its neighbours"),
        pytest.param("제1-3조의3", True, id="between two branches"),
        pytest.param("제1-1조의2", False, id="a branch need not exist"),
        pytest.param("제1-9조", False, id="past the end of a book"),
        pytest.param("제2-1조", True, id="a whole book is missing"),
        pytest.param("제9-1조", False, id="past the last book"),
        pytest.param("제2조", False, id="another style of number"),
        pytest.param("별표1", True, id="a copy with no annexes"),
    ],
)
def test_gaps(citation_id, is_a_gap):
    numbering = Numbering(["제1-1조", "제1-3조", "제1-3조의2", "제1-3조의4", "제3-1조"])
    assert numbering.lacks(number_of(citation_id)) is is_a_gap


def test_a_crawl_may_have_lost_the_end_of_a_book():
    ids, lost = ["제1-1조", "제2-1조"], number_of("제1-2조")
    assert Numbering(ids, crawled=True).lacks(lost)
    assert not Numbering(ids).lacks(lost)


def test_ranges():
    assert ids_between("제2조", "제4조의3") == ["제3조", "제4조", "제4조의2"]
    assert ids_between("제1조", "제9999조") == ids_between("제5조", "제2조") == []
    assert parts_between(("", "제1호", "가목", ""), ("", "제1호", "다목", "")) == ["제1호나목"]
