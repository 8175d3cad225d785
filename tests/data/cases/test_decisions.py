from datetime import date

import pytest

from data.cases.decisions import decisions_in
from data.law.provision import Role
from data.readers.content import Content
from tests.support.cases import assert_covered, decision, role_of
from tests.support.hwp_files import hwp3
from tests.support.office_files import pdf
from tests.support.parsing import document_of


def read(text, filename="결정.hwp", in_case_lane=False):
    return decisions_in(Content(text.split("\n")), filename, in_case_lane)


BARE = decision().split("\n", 4)[4]
REASONS = "가. 사실관계\n{0} 매매하였다.\n나. 위원회의 판단\n{0} 배상하여야 한다.\n"


def test_a_decision():
    (case,) = read(decision()).provisions
    assert (case.evidence_id, case.title) == ("금융감독원분쟁조정||제2030-7호", "선물 임의매매")
    assert (case.case.decided, case.case.outcome) == (date(2030, 4, 5), "일부인용")
    assert case.case.compensation_ratio == "30%"
    assert [part.label for part in case.clauses] == ["", "당사자", "주문", "신청취지", "이유"]
    words = ("3,000,000원", "손해 전부", "주문 없이", "회사가 전부", "30%")
    roles = [Role.ORDER, Role.ARGUMENT, Role.FACTS, Role.ARGUMENT, Role.REASONING]
    assert [role_of(case, each) for each in words] == roles
    assert_covered(case)


@pytest.mark.parametrize(
    ("text", "filename", "number"),
    [
        (decision("제 99-46 호"), "a.hwp", "제99-46호"),
        (decision("제1999-046호"), "a.hwp", "제99-46호"),
        (decision("제2030 - 03호"), "2030-9.hwp", "제2030-3호"),
        (BARE.replace("임의매매", "임의매매(2030.1.10.결정 2029-90호)"), "a.hwp", "제2029-90호"),
        (BARE, "64140_2030-5.hwp", "제2030-5호"),
        (BARE, "임의매매(제2030-38호).hwp", "제2030-38호"),
    ],
)
def test_number(text, filename, number):
    (case,) = read(text, filename).provisions
    assert (case.citation_id, case.title) == (number, "선물 임의매매")


@pytest.mark.parametrize("filename", ["2030-361000802.hwp", "2030-03-25.hwp", "보고 2030-3.hwp"])
def test_no_number_is_guessed_from_a_file_name_or_a_cited_decision(filename):
    document = read(BARE, filename)
    assert document.provisions[0].citation_id == read(BARE).provisions[0].citation_id
    assert document.provisions[0].citation_id.startswith("조정사례-")
    assert "no 조정번호" in document.remarks[0]


COVER = "분쟁조정 사례집\n금융감독원\n목 차\n1. 임의매매 (제2030-1호)\n2. 과당매매 (제2030-2호)\n"
COLLECTIONS = {
    "whole decisions": COVER
    + decision("제2030-1호", subject="임의매매")
    + decision("제2030-2호", subject="과당매매"),
    "the number in the title": COVER
    + f"1. 임의매매 (제2030-1호)\n{REASONS.format('몰래')}"
    + f"2. 과당매매 (조정번호 제2030-2호)\n{REASONS.format('자주')}",
    "the number under the title": COVER
    + f"사례 1. 임의매매\n[조정번호 : 제2030-1호]\n{REASONS.format('몰래')}"
    + f"사례 2. 과당매매\n(2030. 5. 6. 결정 제2030-2호)\n{REASONS.format('자주')}",
}


@pytest.mark.parametrize("text", COLLECTIONS.values(), ids=COLLECTIONS)
@pytest.mark.parametrize("form", ["text", "hwp", "pdf"])
def test_a_collection_is_split(text, form):
    lines = text.splitlines()
    pages = [lines[start : start + 18] for start in range(0, len(lines), 18)]
    file = {"text": text, "hwp": hwp3(*lines), "pdf": pdf(*pages)}[form]
    first, second = document_of(file, "제2030-9호 사례집").provisions
    assert (first.citation_id, first.title) == ("제2030-1호", "임의매매")
    assert (second.citation_id, second.title) == ("제2030-2호", "과당매매")
    assert "과당매매" not in first.text


def test_a_collection_without_numbers():
    digest = (
        "{0} 여부\n[조정신청일 : '98.1.21 합의권고일 : '98.2.23 합의권고결과 : 권고안 수락]\n"
        "1. 분쟁 개요\n{0}를 다툰다.\n2. 본건에 대한 판단\n{0}로 보임.\n"
        "3. 조정 의견\n지급하여야 할 것임.\n"
    )
    first, second = read(digest.format("임의매매") + digest.format("과당매매")).provisions
    assert (first.title, second.title) == ("임의매매 여부", "과당매매 여부")
    assert first.citation_id != second.citation_id
    assert first.citation_id.startswith("합의권고-1998-02-23-")
    assert role_of(first, "지급하여야") is Role.ORDER


def test_an_annex_is_the_committees_only_in_the_case_lane():
    table = "배상비율 산정기준\n고령투자자 | 5%p"
    assert read(table) is None
    (annex,) = read(table, "1_별빛펀드 배상비율 산정기준(게시용).hwp", True).provisions
    assert annex.citation_id.startswith("배상비율산정기준-")
    assert (annex.title, annex.case.compensation_ratio) == ("별빛펀드 배상비율 산정기준", None)


def test_another_bodys_decision_is_not_filed_as_the_supervisors():
    document = read(decision().replace("금융분쟁조정위원회", "별빛거래소 분쟁조정위원회"))
    assert document.provisions[0].evidence_id == "별빛거래소분쟁조정위원회||제2030-7호"
    assert document.source.url is None


@pytest.mark.parametrize(
    "text",
    [
        "민원 처리 보고\n1. 사실관계\n고객이 항의하였다.\n2. 판단\n배상한다.",
        f"분쟁조정 규정\n제1조(목적) 금융분쟁조정위원회의 서식을 정한다.\n[별지]\n{decision()}",
        "주문 처리 지침 (제2030-3호)\n1. 주문\n녹취한다.\n2. 기타\n다툼은 분쟁조정으로 푼다.",
        "",
    ],
    ids=["a firm's memo", "a rulebook with a form", "a broker's orders", "nothing"],
)
def test_other_documents_are_left_alone(text):
    assert read(text, in_case_lane=True) is None
