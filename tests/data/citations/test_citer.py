import unicodedata
from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from data.citations.citer import Citer
from data.errors import JunbeopError, NotFoundError
from data.law.library import Library
from data.law.provision import Case, Kind, Provision
from data.law.source import COURT_CASES, Authority, Lane, Source
from tests.support.cited_law import ACT, DAY, DECREE, NOTICE, RULE, fictional_library

OUTSIDE, UNRESOLVED, NONE = ((None, s) for s in ("outside_corpus", "unresolved", "no_such_article"))


def act(citation_id, status="valid"):
    return f"{ACT}||{citation_id}", status


def decree(citation_id):
    return f"{DECREE}||{citation_id}", "valid"


def checked(text, as_of=DAY, citer=None, within=None):
    citer = citer or Citer(fictional_library())
    return [(cited.evidence_id, cited.status) for cited in citer.cite(text, as_of, within)]


TEXTS = {
    "full name": ("「가상의 별빛 거래에 관한 법률」 제5조", [act("제5조")]),
    "no spaces": (
        "이에따라가상의별빛거래에관한법률제5조및동법시행령제3조",
        [act("제5조"), decree("제3조")],
    ),
    "a particle wrong": ("가상 별빛 거래에 관한 법 5조", [act("제5조")]),
    "line break in the name": ("별빛\n법 제5조", [act("제5조")]),
    "merely ends with a name": ("새벽별빛법 제5조", [OUTSIDE]),
    "a foreign Act": ("일본 별빛법 제5조", [OUTSIDE]),
    "a bill": ("별빛법 개정안 제5조", [OUTSIDE]),
    "another law's list": ("별빛법 제5조, 달빛법 제1조, 제2조", [act("제5조"), OUTSIDE, OUTSIDE]),
    "same Act's decree": ("별빛법 제2조 및 같은 법 시행령 제3조", [act("제2조"), decree("제3조")]),
    "same Act, after its decree": (
        "별빛법 시행령 제3조와 동법 제5조",
        [decree("제3조"), act("제5조")],
    ),
    "same Act, but none": ("같은 법 제5조", [UNRESOLVED]),
    "same Act, named bare": ("별빛법 제5조와 달빛법 및 같은 법 제2조", [act("제5조"), OUTSIDE]),
    "list around an aside": (
        "별빛법 제4조(현행 달빛법 제1조), 제5조",
        [act("제4조"), OUTSIDE, act("제5조")],
    ),
    "defined in the text": ('별빛법(이하 "법")과 달빛법 중 법 제5조', [act("제5조")]),
    "same article": (
        "별빛법 제2조제1항, 같은 조 제9항",
        [act("제2조"), act("제2조", "no_such_paragraph")],
    ),
    "later in the sentence": (
        "별빛법 제4조는 수수료를, 제5조는 보전 금지를 정한다",
        [act("제4조"), act("제5조")],
    ),
    "teams": ("별빛법 제4조 교육은 제1조와 제2조가 받습니다", [act("제4조")]),
    "talk has moved on": (
        "별빛법 제4조를 본다. 약관도 있다. 제5조에 따른다.",
        [act("제4조"), UNRESOLVED],
    ),
    "a pasted heading": ("별빛법 제4조 참조\n제5조(보고) 직원은 보고한다.", [act("제4조")]),
    "deleted": ("별빛법 제3조", [act("제3조", "deleted")]),
    "deleted paragraph": ("별빛법 제2조 제2항", [act("제2조", "deleted")]),
    "missing letter": ("별빛법 제2조제1항제2호다목", [act("제2조", "no_such_paragraph")]),
    "paragraph left out": ("별빛법 제2조 제2호의2", [act("제2조")]),
    "no paragraphs at all": ("별빛법 제5조 제1항", [act("제5조", "no_such_paragraph")]),
    "past the end": ("별빛법 제999조", [NONE]),
    "invented branch": ("별빛법 제4조의2", [NONE]),
    "gap in our copy": ("별빛법 제6조", [OUTSIDE]),
    "only a heading is left": ("별빛업규정 제1-4조", [(f"{NOTICE}||제1-4조", "outside_corpus")]),
    "annexes not loaded": ("별빛법 별표 1", [OUTSIDE]),
    "hyphen for a branch": ("별빛법 §2-2", [act("제2조의2")]),
    "another dot": ("별빛법 제2조의2(별빛의 수집·이용)", [act("제2조의2")]),
    "shortened title": ("별빛법 제5조(손실보전 금지)", [act("제5조")]),
    "stray letters of the title": ("별빛법 제5조(보금)", [act("제5조", "wrong_title")]),
    "title at the end of a longer word": (
        "별빛법 제2조(재설명의무)",
        [act("제2조", "wrong_title")],
    ),
    "title with a word before it": ("별빛법 제4조(판매 수수료의 한도)", [act("제4조")]),
    "reversed title": ("별빛법 제5조(손실보전의 허용)", [act("제5조", "wrong_title")]),
    "a remark": ("별빛법 제5조(첨부 참조)", [act("제5조")]),
    "title after a paragraph": ("별빛법 제4조 제1항(설명의무)", [act("제4조", "wrong_title")]),
    "addendum": ("별빛법 부칙 제2조", [act("부칙제100호")]),
    "not the main text's": ("별빛법 부칙(제100호) 제5조", [NONE]),
    "another addendum": ("별빛법 부칙(제7호) 제2조", [OUTSIDE]),
    "former text not stored": ("구 별빛법 제5조", [OUTSIDE]),
    "a letter that no list has": (
        "별빛법 제2조제1항제2호무목",
        [act("제2조", "no_such_paragraph")],
    ),
    "a word, not a letter": ("별빛법 제2조제1항제2호 항목", [act("제2조")]),
    "in Hanja": ("별빛법 第2條第1項과 第9999條", [act("제2조"), NONE]),
    "defined in 『』": ("별빛법(이하 『법』이라 한다)과 달빛법 중 법 제5조", [act("제5조")]),
    "a rulebook's own article": (
        "제1조(목적) 별빛법 제5조에 따라 정한다.\n"
        "제2조(보고)\n제1조제9항과 제3조에 따른다.\n제3조 삭제",
        [act("제5조")],
    ),
    "an article that the rulebook lacks": (
        "제1조(목적) 별빛법에 따라 정한다.\n제2조(보고) 제9조에 따라 보고한다.",
        [UNRESOLVED],
    ),
    "a rulebook's 법, after another's turn": (
        '제1조(목적) 별빛법에 따라 정한다.\n제2조(보고) 달빛법(이하 이 조에서 "법"이라 한다)과 '
        "법 제1조에 따른다.\n제3조(금지) 법 제5조와 법 제99조에 따른다.",
        [OUTSIDE, act("제5조"), NONE],
    ),
    "a rulebook's 부칙 cites the law of its day": (
        "제1조(목적) 정한다.\n제2조(보고) 보고한다.\n부 칙\n별빛법 제3조의 신고는 유효하다.",
        [OUTSIDE],
    ),
    "firm rule, without the firm": ("당사 별빛통제기준 제2조", [(f"{RULE}||제2조", "valid")]),
}


@pytest.mark.parametrize(("text", "expected"), TEXTS.values(), ids=TEXTS)
def test_texts(text, expected):
    assert checked(text) == expected


def test_a_wrong_title_names_its_owner():
    [cited] = Citer(fictional_library()).cite("별빛법 제5조(설명의무)", DAY)
    assert cited.suggestions == (f"{ACT}||제2조",)
    assert "손실보전 등의 금지" in cited.message
    assert cited.status.is_wrong


def test_a_missing_part_says_how_far_the_parts_go():
    [cited] = Citer(fictional_library()).cite("별빛법 제4조제1항제9호가목", DAY)
    assert cited.message.endswith("제1항에는 제2호까지 있습니다.")


def test_a_range_lists_what_is_inside():
    first, last = Citer(fictional_library()).cite("별빛법 제2조부터 제4조까지", DAY)
    assert (first.between, last.between) == ((), (f"{ACT}||제2조의2", f"{ACT}||제3조"))


def test_spans_refer_to_the_text_as_typed():
    citation = unicodedata.normalize("NFD", "별빛\u200b법 제5조")
    text = unicodedata.normalize("NFD", "\ufeff안내\r\n근거는 ") + citation + " 입니다"
    [cited] = Citer(fictional_library()).cite(text, DAY)
    assert (cited.status, cited.text, text[cited.start : cited.end]) == ("valid", *[citation] * 2)


@pytest.mark.parametrize(
    ("text", "day", "expected"),
    [
        ("별빛법 제5조", "2019-06-01", OUTSIDE),
        ("별빛법 제5조", "2024-12-31", act("제5조")),
        ("별빛법 제5조", "2025-01-01", act("제5조", "deleted")),
        ("별빛법 제5조의2", "2024-12-31", NONE),
        ("별빛법 제5조의2", "2025-01-01", act("제5조의2")),
        ("구 별빛법 제5조", "2026-01-01", act("제5조", "deleted")),
        ("구 별빛법(2024. 6. 1. 법률 제2호로 개정되기 전의 것) 제5조", "2026-01-01", act("제5조")),
    ],
)
def test_dates(text, day, expected):
    citer = Citer(fictional_library(amended=True))
    assert checked(text, date.fromisoformat(day), citer) == [expected]


def test_within_a_provision():
    within = fictional_library().in_force(f"{NOTICE}||제1-2조", DAY)
    assert checked("법 제5조, 영 제3조 및 제1-1조", within=within) == [
        act("제5조"),
        decree("제3조"),
        (f"{NOTICE}||제1-1조", "valid"),
    ]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp949", "utf-16"])
def test_a_firm_adds_aliases(tmp_path, encoding):
    aliases = tmp_path / "aliases.tsv"
    aliases.write_bytes("# 우리 회사에서 쓰는 이름\r\n별빛법\t반짝법\t자통법\r\n".encode(encoding))
    citer = Citer(fictional_library(), aliases)
    assert checked("반짝법 시행령 제3조와 자통법 제5조", citer=citer) == [
        decree("제3조"),
        act("제5조"),
    ]


def test_a_bad_alias_file_is_named(tmp_path):
    aliases = tmp_path / "aliases.tsv"
    with pytest.raises(JunbeopError, match="Cannot read"):
        Citer(fictional_library(), aliases)
    aliases.write_text("별빛법,반짝법", "utf-8")
    with pytest.raises(JunbeopError, match="line 1"):
        Citer(fictional_library(), aliases)


def test_sources_named():
    citer = Citer(fictional_library())
    assert citer.sources_named("별빛법 시행령과 별빛업규정은? 새벽별빛법 말고") == [DECREE, NOTICE]
    assert citer.sources_named("별빛법상 의무와 같은 법 시행령") == [ACT, DECREE]


def test_source():
    citer = Citer(fictional_library())
    assert citer.source("별빛법 시행령") == DECREE
    with pytest.raises(NotFoundError) as raised:
        citer.source("별빛업 귀정")
    assert raised.value.suggestions[0] == NOTICE


@pytest.mark.parametrize(
    "asked",
    ["별빛법 5조", "가상의 별빛 거래에 관한 법률 || 제 5 조", "별빛법||5조", "별빛법 5조 9항"],
)
def test_locate(asked):
    assert Citer(fictional_library()).locate(asked, DAY) == f"{ACT}||제5조"


@pytest.mark.parametrize(
    ("asked", "nearest"),
    [
        ("별빛법 99조", "제7조"),
        (f"{ACT}||제4조의2", "제4조"),
        ("별빗법 제5조", "제5조"),
        ("별빗법||제5조", "제5조"),
        ("별빛법 손실보전", "제5조"),
        ("별빛법", "제1조"),
    ],
)
def test_locate_suggests_three_real_ids(asked, nearest):
    with pytest.raises(NotFoundError) as raised:
        Citer(fictional_library()).locate(asked, DAY)
    assert raised.value.suggestions[0] == f"{ACT}||{nearest}"
    assert [i in fictional_library() for i in raised.value.suggestions] == [True] * 3


def judgments():
    def judgment(citation_id, court, *aliases):
        case = Case(tribunal=court, decided=date(2020, 5, 1))
        fields = {"source": COURT_CASES, "kind": Kind.CASE, "title": "가상", "text": "가상"}
        return Provision(
            citation_id=citation_id, aliases=aliases, case=case, valid_from=case.decided, **fields
        )

    return Library.in_memory(
        [Source(name=COURT_CASES, lane=Lane.CASES, authority=Authority.COURT)],
        [
            judgment("2099다1001", "대법원", "2099다1002"),
            judgment("2099나500@서울고등법원", "서울고등법원", "2099나500"),
            judgment("2099나500@부산고등법원", "부산고등법원", "2099나500"),
        ],
    )


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("2099다1001, 1002 판결", [("법원판례||2099다1001", "valid")]),
        ("2099다1001(본소), 2099다1002(반소)", [("법원판례||2099다1001", "valid")]),
        ("2099다1001, 1003 판결", [("법원판례||2099다1001", "valid"), OUTSIDE]),
        ("대법원 2021. 1. 1. 선고 2099다1002", [("법원판례||2099다1001", "wrong_title")]),
        ("2099나500", [UNRESOLVED]),
        ("부산고법 2099나500", [("법원판례||2099나500@부산고등법원", "valid")]),
        ("대구고법 2099나500", [OUTSIDE]),
    ],
)
def test_cases(text, expected):
    assert checked(text, citer=Citer(judgments())) == expected


def test_locating_cases():
    citer = Citer(judgments())
    assert citer.locate("법원판례||2099다1002", DAY) == "법원판례||2099다1001"
    assert citer.locate("2099나500@부산고등법원", DAY).endswith("@부산고등법원")
    with pytest.raises(NotFoundError) as raised:
        citer.locate("법원판례||2099나500", DAY)
    assert [i.partition("@")[2] for i in raised.value.suggestions] == [
        "서울고등법원",
        "부산고등법원",
    ]
    assert checked("2099다1001", date(2019, 1, 1), citer) == [OUTSIDE]


PIECES = [
    *[
        "별빛법",
        "달빛법",
        "같은 ",
        "법",
        "시행령",
        "부칙",
        "구 ",
        "별빛업규정",
        "통제기준",
        "이하 ",
    ],
    *["제", "조", "항", "호", "가목", "의", "별표", "부터", "및", "2099다", "분쟁조정", "||", "@"],
    *["제2조", "제1항", "2", "5", "0", "²", "٣", "-", "§", "①", "㉑", ".", ",", " ", "\n", "\r\n"],
    *["(", ")", "「", "」", '"', "\u200b", "\u1100\u1161", "\ud800", "0000. 0. 0. 전의 것"],
]


@settings(max_examples=1500)
@given(st.lists(st.sampled_from(PIECES), max_size=16).map("".join))
def test_any_text_gives_true_spans_and_real_ids(text):
    library = fictional_library()
    citer = Citer(library)
    for within in (None, library.in_force(f"{DECREE}||제3조", DAY)):
        for cited in citer.cite(text, DAY, within):
            assert cited.text == text[cited.start : cited.end] != ""
            assert all(i in library for i in filter(None, [cited.evidence_id, *cited.suggestions]))
            assert cited.status != "valid" or library.in_force(cited.evidence_id, DAY)
    try:
        assert citer.locate(text, DAY) in library
    except NotFoundError as error:
        assert all(i in library for i in error.suggestions)


def test_an_empty_library():
    citer = Citer(Library.in_memory([], []))
    assert checked("자본시장법 제55조, 2016다35352", citer=citer) == [OUTSIDE, OUTSIDE]
    with pytest.raises(NotFoundError):
        citer.locate("금소법 19조", DAY)
