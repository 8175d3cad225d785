from datetime import date

import pytest

from data.errors import UnreadableFileError
from data.law.provision import Role
from tests.support.cases import assert_covered, judgment, role_of
from tests.support.parsing import document_of


@pytest.mark.parametrize(
    ("published", "citation_id", "alias"),
    [
        ("2099나1(본소), 2099나2(반소)", "2099나1", "2099나2"),
        ("2099노1828,1819(병합)", "2099노1828", "2099노1819"),
        ("2099다1, 2", "2099다1", "2099다1,2"),
        ("2099노54-1(분리)", "2099노54-1", "2099노54"),
        ("대법원-2099-두-31", "2099두31", None),
    ],
)
def test_id(published, citation_id, alias):
    (case,) = judgment(number=published).provisions
    assert case.evidence_id == f"법원판례||{citation_id}"
    assert alias in (case.aliases or (None,))


def test_a_judgment_without_a_number_is_refused():
    with pytest.raises(UnreadableFileError, match="사건번호"):
        judgment(number="미상")


@pytest.mark.parametrize(
    ("order", "appeal", "outcome"),
    [
        ("상고를 모두 기각한다.", True, "상고기각"),
        ("원심판결을 파기하고, 사건을 별빛고등법원에 환송한다.", True, "파기환송"),
        ("원심판결 중 피고 패소 부분을 파기하고 환송한다.", True, "일부 파기환송"),
        ("원심판결을 파기한다. 피고인은 무죄.", True, "파기자판(무죄)"),
        ("제1심판결을 다음과 같이 변경한다.", True, "원심변경"),
        ("피고는 1원을 지급하라. 원고의 나머지 청구를 기각한다.", False, "일부인용"),
        ("피고가 한 과징금 부과처분을 취소한다.", False, "인용"),
        ("원고의 청구를 기각한다.", False, "기각"),
        ("피고인을 징역 1년에 처한다. 사기의 점은 무죄.", False, "일부유죄"),
        ("별지와 같다.", False, None),
    ],
)
def test_outcome(order, appeal, outcome):
    document = judgment(order=order) if appeal else judgment(order=order, below="")
    assert document.provisions[0].case.outcome == outcome


@pytest.mark.parametrize(
    ("verdict", "order", "ratio"),
    [
        ("원심의 판단은 정당하다.", "상고를 기각한다.", "30%"),
        ("원심의 판단은 수긍하기 어렵다.", "원심판결을 파기하고 환송한다.", None),
    ],
)
def test_the_ratio_below_counts_only_if_upheld(verdict, order, ratio):
    reasons = f"원심은 피고의 책임을 30%로 제한하였다.\n{verdict}"
    assert judgment(reasons, order=order).provisions[0].case.compensation_ratio == ratio


def test_a_dissent_in_the_summary_is_not_the_holding():
    summary = "## 판결요지\n[1] [다수의견] 유효하다.\n[반대의견] 무효이다.\n"
    summary += "달리 볼 수 없다.\n[2] 배상한다."
    (case,) = judgment(summary=summary).provisions
    roles = [role_of(case, words) for words in ("유효", "무효", "달리 볼", "배상한다")]
    assert roles == [Role.HOLDING, Role.ARGUMENT, Role.ARGUMENT, Role.HOLDING]
    assert_covered(case)


def test_lines_broken_at_links_are_mended():
    (case,) = judgment(
        "원고는 \n        소외 1이 어겼다고 주장한다(\n        민법 제1조)."
    ).provisions
    assert role_of(case, "원고는 소외 1이 어겼다고 주장한다(민법 제1조).") is Role.ARGUMENT


def test_drf_xml():
    (case,) = document_of(
        "<PrecService><판례정보일련번호>77</판례정보일련번호><사건명>손해배상</사건명>"
        "<사건번호>2099다1</사건번호><선고일자>20300506</선고일자><법원명>대법원</법원명>"
        "<판결요지><![CDATA[<br/>[1] <표1>의 약정은 무효이다.<br/>]]></판결요지>"
        "<판례내용><![CDATA[【원심판결】 별빛고법 2029. 1. 2. 선고 2098나7, 8 판결<br/>"
        "【주    문】<br/>상고를 기각한다.<br/>【이    유】 살핀다.]]></판례내용></PrecService>"
    ).provisions
    assert role_of(case, "<표1>의 약정") is Role.HOLDING
    assert (case.case.decided, case.case.lower_cases) == (date(2030, 5, 6), ("2098나7", "2098나8"))
    assert case.url.endswith("precSeq=77")


@pytest.mark.parametrize(
    "opening",
    [
        "별빛지방법원 2030. 5. 6. 선고 2099가합1 판결 [손해배상]",
        "별 빛 지 방 법 원\n제 3 민 사 부\n판 결\n사 건 2099가합1 손해배상\n"
        "판 결 선 고 2030. 5. 6.",
    ],
)
def test_plain_text(opening):
    text = f"{opening}\n주 문\n원고의 청구를 기각한다.\n이 유\n약정은 유효하다."
    (case,) = document_of(text).provisions
    assert (case.evidence_id, case.title) == ("법원판례||2099가합1", "손해배상")
    assert (case.case.tribunal, case.case.decided) == ("별빛지방법원", date(2030, 5, 6))
    assert role_of(case, "유효") is Role.REASONING


def test_a_memo_that_begins_with_a_citation_is_no_judgment():
    memo = "대법원 2030. 5. 6. 선고 2099다1 판결\n이 판결에 따라 우리 절차를 고친다."
    assert document_of(memo, "메모.txt").source.key != "법원판례"
