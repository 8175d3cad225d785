from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from data.law.provision import Kind
from data.parse.heads import Number
from tests.support.parsing import RULEBOOK, document_of, provisions_in

BODY = "임직원은 이를 지켜야 한다."


def test_a_rulebook_has_articles_divisions_addenda_and_annexes():
    found = provisions_in(RULEBOOK)
    assert list(found) == ["제1조", "제2조", "제3조", "제3조의2", "부칙2024-05-07", "별표1"]
    assert found["제2조"].headings == ("제1장 총칙",)
    assert found["제3조의2"].headings == ("제2장 보칙",)
    assert found["제3조의2"].text == "제3조의2(보관) 신고서는 5년간 보관한다."
    assert found["별표1"].title == "선물의 종류"


@pytest.mark.parametrize(
    "head",
    [
        pytest.param("제{n}조(목적) ", id="usual"),
        pytest.param("제 {n} 조 (목적) ", id="spaced"),
        pytest.param("제{n}조( 목적 )\n", id="body below"),
        pytest.param("제{n}조(목적)", id="body glued on"),
        pytest.param("제{n}조【목적】 ", id="lenticular brackets"),
        pytest.param("제{n}조 [목적] ", id="square brackets"),
        pytest.param("제{n}조〔목적〕 ", id="tortoise shell brackets"),
        pytest.param("제{n}조 <목적> ", id="angle brackets"),
        pytest.param("제{n}조 목적\n", id="no brackets"),
        pytest.param("제{n}조. 목적\n", id="full stop"),
        pytest.param("제{n}조: 목적\n", id="colon"),
        pytest.param("제{n}조\n(목적) ", id="title on the next line"),
        pytest.param("제{wide}조（목적） ", id="full-width"),
        pytest.param("\u3000\t제{n}조(목적)\u00a0", id="odd spaces"),
        pytest.param("第{n}條(목적) ", id="hanja"),
        pytest.param("■ 제{n}조(목적) ", id="ornament"),
        pytest.param("제0{n}조(목적) ", id="leading zero"),
    ],
)
def test_every_way_to_write_a_heading_gives_the_same_article(head):
    lines = [head.format(n=n, wide=chr(0xFF10 + n)) + BODY for n in (1, 2)]
    found = provisions_in("\n".join(["시험 규정", *lines]))
    assert {key: (item.title, item.text) for key, item in found.items()} == {
        f"제{n}조": ("목적", f"제{n}조(목적) {BODY}") for n in (1, 2)
    }


@pytest.mark.parametrize(
    "line",
    [
        "제2조에 따라 신고한다.",
        "제2조(신고)에 따라 신고한다.",
        "제2조(신고) 및 제3조(보관)를 준용한다.",
        "제2조 제1항의 신고를 한다.",
        "제2조(신고) 제1항을 준용한다.",
        "제2조의 규정을 준용한다.",
        "제2조 내지 제4조를 준용한다.",
        "제55조(손실보전 등의 금지) 금융투자업자는 손실을 보전하여서는 아니 된다.",
        "제3장에 따른다.",
        "부칙 제2조에 따른다.",
        "[별표 1]에 따라 산정한다.",
        "별표 1과 같다.",
        "[별지 제1호] 서식으로 신고한다.",
    ],
)
def test_a_citation_at_the_start_of_a_line_opens_nothing(line):
    found = provisions_in(f"제1조(목적) {BODY}\n{line}\n제2조(신고) {BODY}")
    assert list(found) == ["제1조", "제2조"]
    assert line in found["제1조"].text


@pytest.mark.parametrize(
    ("body", "ids"),
    [
        pytest.param("제1조 {0}\n제2조 {0}", "제1조 제2조", id="untitled"),
        pytest.param(
            "제1조(가) {0}\n제2조 {0}\n제3조(다) {0}", "제1조 제2조 제3조", id="one untitled"
        ),
        pytest.param("제2-5조(가) {0}\n제2-5조의 2(나) {0}", "제2-5조 제2-5조의2", id="hyphens"),
        pytest.param(
            "제1조(가) {0}\n제1조의2(나) {0}\n제1-3조(다) {0}",
            "제1조 제1조의2 제1-3조",
            id="hyphen as branch",
        ),
        pytest.param(
            "제1조(가) {0}\n제9조(나) {0}\n제20조(다) {0}", "제1조 제9조 제20조", id="gaps"
        ),
        pytest.param("제1조(가) {0}\n제1조(나) {0}", "제1조 제1조(2)", id="number used twice"),
        pytest.param(
            "제1조(가) {0}제2조(나) {0} 제3조(다) {0}", "제1조 제2조 제3조", id="one line"
        ),
        pytest.param(
            "제1장 총칙제1조(가) {0}제2장 보칙제2조(나) {0}",
            "제1조 제2조",
            id="one line with divisions",
        ),
        pytest.param(
            "제1조(가) {0}\n부    칙\n제1조(시행일) {0}\n부칙\n{0}",
            "제1조 부칙 부칙(2)",
            id="addenda",
        ),
        pytest.param(
            "제1조(가) {0}\n부칙 이 규정은 곧 시행한다.", "제1조 부칙", id="addendum on one line"
        ),
        pytest.param(
            "제1조(가) {0}\n[부칙] <제3호, 2020.1.2>\n{0}",
            "제1조 부칙제3호",
            id="numbered addendum",
        ),
        pytest.param(
            "제1조(가) {0}\n- 부 칙 -\n제1조(시행일) {0}", "제1조 부칙", id="decorated addendum"
        ),
        pytest.param(
            "제1조(가) 신고할 것\n부칙\n제1조(시행일) 즉시", "제1조 부칙", id="no sentences"
        ),
        pytest.param(
            "제1조(가) {0}\n<별표 2의2>\n가\n【별지 제3호 서식】\n제1조(계약) {0}\n제2조(값) {0}",
            "제1조 별표2의2 별지3",
            id="a form with articles",
        ),
        pytest.param(
            "제1조(가) {0}\n[별표 1]\n가\n제2조(나) {0}",
            "제1조 별표1 제2조",
            id="annex between articles",
        ),
        pytest.param(
            "제1조(가) {0}\n부칙\n다른 규정의 별표 1을 다음과 같이 한다.\n"
            "[별표 1]\n가\n부칙\n{0}\n[별표 1]\n나",
            "제1조 부칙 부칙(2) 별표1",
            id="annex of another rule",
        ),
        pytest.param("우리는 고객을 먼저 생각한다.\n제1조(가) {0}", "머리말 제1조", id="preamble"),
        pytest.param(
            "1. 목적\n{0}\n2. 정의\n{0}\n2의2. 범위\n{0}\n4. 보관\n{0}", "1 2 2의2 4", id="sections"
        ),
        pytest.param(
            "1. 총칙\n1.1 {0}\n1.1.1. {0}\n1.2 {0}\n2. 보칙\n{0}",
            "1 1.1 1.1.1 1.2 2",
            id="decimal sections",
        ),
        pytest.param(
            "1. 목적\n{0}\n1. 하나\n2. 둘\n3. 셋\n2. 정의\n{0}", "1 2", id="list inside a section"
        ),
        pytest.param(
            "1. 목적\n{0}\n2024. 1. 1. 시행\n2. 정의\n{0}\n부칙\n제1조(시행일) {0}",
            "1 2 부칙",
            id="date and addendum among sections",
        ),
        pytest.param(
            "1. 목적\n{0}\n제55조(금지) {0}\n2. 정의\n{0}", "1 2", id="article quoted in a section"
        ),
        pytest.param("Ⅰ. 총칙\n1. 목적\n{0}\nⅡ. 판매\n2. 권유\n{0}", "1 2", id="roman divisions"),
        pytest.param(
            "Ⅰ. 총칙\n1. 목적\n{0}\nⅡ. 판매\n1. 권유\n{0}", "Ⅰ.1 Ⅱ.1", id="numbers restart"
        ),
        pytest.param("Ⅰ. 총칙\n{0}\nⅡ. 판매\n{0}", "Ⅰ Ⅱ", id="roman sections"),
    ],
)
def test_ids(body, ids):
    assert list(provisions_in("시험 규정\n" + body.format(BODY))) == ids.split()


@pytest.mark.parametrize(
    "contents",
    [
        pytest.param("제1장 총칙\n제2장 보칙\n부칙\n[별표 1]", id="divisions only"),
        pytest.param(
            "제1장 총칙\n제1조(목적)\n제2조(한도)\n제2장 보칙\n제3조 삭제\n부칙", id="articles"
        ),
        pytest.param(
            "제1장 총칙 ........ 1\n제1조(목적) ······ 1\n제2조(한도) ……… 2", id="leaders"
        ),
        pytest.param("제1조(목적)\t1\n제2조(한도)\t2\n[별표 1] 선물의 종류\t9", id="page numbers"),
        pytest.param("제1조 목적 | 1\n제2조 한도 | 2", id="table"),
        pytest.param("1. 총칙\n2. 보칙\n3. 부칙", id="numbered differently"),
        pytest.param("제2조(한도)\n제3조의2(보관)", id="not from the first"),
    ],
)
def test_a_table_of_contents_changes_nothing(contents):
    text = RULEBOOK.replace("제1장 총칙", f"목 차\n{contents}\n\n제1장 총칙")
    assert document_of(text) == document_of(RULEBOOK)


def test_the_contents_of_sections_are_skipped():
    found = provisions_in(f"판매 지침\n목차\n1. 목적\n2. 정의\n1. 목적\n{BODY}\n2. 정의\n{BODY}")
    assert [item.text for item in found.values()] == [f"1. 목적\n{BODY}", f"2. 정의\n{BODY}"]


@pytest.mark.parametrize(
    ("line", "ids", "day"),
    [
        ("제2조 삭제 <2020.3.24>", "제2조", date(2020, 3, 24)),
        ("제2조(한도) <삭제 2020. 3. 24.>", "제2조", date(2020, 3, 24)),
        ("제2조(한도)\n＜삭 제＞", "제2조", None),
        ("제2조(삭제)", "제2조", None),
        ("제2조", "제2조", None),
        ("제2조 (삭제 2020.3.24)", "제2조", date(2020, 3, 24)),
        ("제2조 <삭제> (2020. 3. 24)", "제2조", date(2020, 3, 24)),
        ("제2조 삭제 <2020.3.24> [시행일: 2021. 3. 25.] 제2조", "제2조", date(2020, 3, 24)),
        ("제2조~제4조 <삭제, 별표 1로 이관 2020.3.24>", "제2조 제3조 제4조", date(2020, 3, 24)),
        ("제2조부터 제3조까지 삭제", "제2조 제3조", None),
        ("제1조의2 내지 제1조의3 삭제", "제1조의2 제1조의3", None),
        ("제2조(삭제) 삭제된 정보는 되살리지 아니한다.", "", None),
        ("제2조(한도) ① 삭제\n② 남은 항이다.", "", None),
    ],
)
def test_deleted_articles(line, ids, day):
    found = provisions_in(f"제1조(목적) {BODY}\n{line}\n제5조(끝) {BODY}")
    deleted = {key: item.deleted_on for key, item in found.items() if item.deleted}
    assert deleted == dict.fromkeys(ids.split(), day)


def test_a_repeated_number_is_reported():
    document = document_of(f"제1조(가) {BODY}\n제1조(나) {BODY}")
    assert "제1조(2)" in document.remarks[0]


def test_a_document_without_numbers_is_cited_by_heading():
    document = document_of(f"선물 안내\n받을 때\n{BODY}\n줄 때\n{BODY}")
    assert [item.citation_id for item in document.provisions][-2:] == ["받을때", "줄때"]
    assert {item.kind for item in document.provisions} == {Kind.EXCERPT}
    assert "cited by heading" in document.remarks[0]


numbers = st.builds(Number, st.just(0), st.integers(1, 400), st.sampled_from([0, 0, 2, 11]))
sentences = st.lists(
    st.sampled_from(["회사는", "고객의", "3영업일", "법 제5조에", "「시험법」"]), min_size=1
)


@given(st.dictionaries(numbers, sentences, min_size=1), st.sampled_from([" ", "\n", "\r\n\r\n"]))
def test_any_ascending_articles_come_back_whole(articles, gap):
    expected = {str(n): f"{n}(제목) {' '.join(articles[n])} 따른다." for n in sorted(articles)}
    text = "\n".join(line.replace(") ", f"){gap}", 1) for line in expected.values())
    assert {key: item.text for key, item in provisions_in(text).items()} == expected


FRAGMENTS = [
    *["제1조(목적)", "제2조", "제2조의2(가)", "제3조~제5조 삭제", "제9-1조[나]", "제2장 보칙"],
    *["부칙", "[별표 1]", "①", "②", "<16>", "1.", "2.", "2.1", "가.", "1)", "(1)", "Ⅱ.", "※"],
    *["☞", "▶", "다만,", "삭제", "<개정", "2020.1.2>", "│", "├──┤", "(", "|", "....... 3"],
]


@given(
    st.lists(st.tuples(st.sampled_from(FRAGMENTS), st.sampled_from(["", " ", "\n"]), st.booleans()))
)
def test_no_sentence_is_lost_and_no_id_repeats_whatever_the_markers(pieces):
    text = f"시험 규정\n제1조(목적) {BODY}\n"
    for index, (fragment, gap, speaks) in enumerate(pieces):
        text += fragment + gap + (f"낱말{index}번을 지킨다.\n" if speaks else "")
    provisions = document_of(text).provisions
    whole = "".join(item.text for item in provisions).replace(" ", "")
    assert all(f"낱말{index}번" in whole for index, piece in enumerate(pieces) if piece[2])
    assert len({item.citation_id for item in provisions}) == len(provisions)


def test_sections_go_on_after_an_annex_between_them():
    text = f"1. 목적\n{BODY}\n2. 한도\n{BODY}\n[별표 1]\n1. 선물\n"
    text += f"3. 보관\n{BODY}\n[별표 2]\n1. 가\n2. 나"
    assert list(provisions_in(text)) == ["1", "2", "별표1", "3", "별표2"]


@pytest.mark.parametrize(
    ("middle", "remark"),
    [
        ("제55조(금지) 금한다.", "out of order"),
        ("부칙\n시행한다.\n제1조(목적) 정한다.", "another rulebook"),
    ],
)
def test_a_heading_that_was_passed_over_is_reported(middle, remark):
    document = document_of(f"제1조(가) {BODY}\n{middle}\n제2조(나) {BODY}")
    assert remark in document.remarks[0]
