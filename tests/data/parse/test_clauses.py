import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.parsing import document_of, pinpoints, provisions_in


def article(body):
    return provisions_in(f"제1조(시험) {body}")["제1조"]


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        pytest.param(
            "① 가\n1. 나\n가. 다\n2. 라\n② 마",
            "제1항 제1항제1호 제1항제1호가목 제1항제2호 제2항",
            id="three levels",
        ),
        pytest.param("다음과 같다.\n3. 가\n3의2. 나\n4. 다", "제3호 제3호의2 제4호", id="branch"),
        pytest.param(
            "⑮ 가\n<16> <16> 나\n㉑ ㉑ 다\n㊿ 라", "제15항 제16항 제21항 제50항", id="past fifteen"
        ),
        pytest.param(
            "1. 가\n가. 나\n1) 다\n가) 라\n(1) 마\n나. 바",
            "제1호 제1호가목 제1호가목1) 제1호가목1)가) 제1호가목1)가)(1) 제1호나목",
            id="deep",
        ),
        pytest.param("1) 가\n가. 나\n(1) 다\n2) 라", "1) 1)가목 1)가목(1) 2)", id="KOFIA order"),
        pytest.param("①가 한다. ②나 한다.③ 다", "제1항 제2항 제3항", id="run together"),
        pytest.param("① 가 또는 ② 나를 고른다.", "제1항", id="counting in a sentence"),
        pytest.param("① 가 한다.\n①항에 따른다.", "제1항", id="citation of a paragraph"),
        pytest.param("첫 항이다.\n1. 가\n② 나", "제1호 제2항", id="first paragraph unmarked"),
        pytest.param("1. 가\n2020. 1. 2. 부터\n1.5배로 한다.", "제1호", id="dates and decimals"),
        pytest.param(
            "1) 가\n※ 회사참고사항 1-1▶ 나\n가. 다",
            "1) 1)※회사참고사항1-1 1)가목",
            id="note adopts nothing",
        ),
        pytest.param("１．가\n２．나", "제1호 제2호", id="full-width"),
        pytest.param("➀ 가\n➁ 나", "제1항 제2항", id="dingbat circles"),
    ],
)
def test_pinpoints(body, expected):
    assert pinpoints(article(body)) == expected.split()


def test_a_lead_in_holds_its_items():
    provision = article("다음과 같다.\n1. 가\n2. 나\n[본조신설 2020. 1. 2.]")
    (lead_in,) = provision.clauses
    assert provision.text[lead_in.start : lead_in.end] == "다음과 같다."
    assert provision.text[lead_in.end : lead_in.stop] == "\n1. 가\n2. 나"
    assert provision.text.endswith("[본조신설 2020. 1. 2.]")


def test_notes_that_run_together_become_clauses_of_their_own():
    provision = article("1) 알려야 한다. ☞ 법 제3조\n※ 회사참고사항 1-1▶ 정할 수 있음- 보기▶ 둘째")
    assert provision.text.split("\n")[1:] == [
        "1) 알려야 한다.", "☞ 법 제3조", "※ 회사참고사항 1-1", "▶ 정할 수 있음", "- 보기", "▶ 둘째",
    ]  # fmt: skip
    assert [len(path) for path in provision.paths()] == [1, 2, 2, 3, 4, 3]


def test_a_proviso_on_its_own_line_stays_with_its_rule():
    assert article("① 금지한다.\n다만, 예외로 한다.").text.endswith(
        "① 금지한다. 다만, 예외로 한다."
    )


def test_missing_subitems_are_reported():
    (remark,) = document_of("제1조(시험) 같다.\n1. 다음 각 목의 것\n2. 그 밖의 것").remarks
    assert "다음 각 목" in remark
    assert "제1조" in remark


markers = st.sampled_from(
    ["①", "②", "⑤", "1.", "2.", "1의2.", "가.", "나.", "1)", "(1)", "(가)", "※", "-", ""]
)


@given(st.lists(markers, min_size=1, max_size=60))
def test_clauses_cover_every_line_once_and_in_order(chosen):
    lines = [f"{marker} 낱말{index}을 지킨다.".strip() for index, marker in enumerate(chosen)]
    provision = article("\n".join(lines))
    assert [provision.text[path[-1].start : path[-1].end] for path in provision.paths()] == lines


def test_a_list_inside_a_note_is_split_but_cited_as_the_note():
    provision = article(
        "① 알린다.\n▶ 대상 상품① 파생상품(장내)② 사채를 평가. 끝으로 한다. 다만 뺀다."
    )
    assert provision.text.split("\n")[2:] == [
        "▶ 대상 상품",
        "① 파생상품(장내)",
        "② 사채를 평가. 끝으로 한다. 다만 뺀다.",
    ]
    assert pinpoints(provision) == ["제1항"]
