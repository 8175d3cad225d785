from datetime import date

import pytest

from data.law.source import Authority, Edition, Lane
from data.parse.documents import Hints, parse_file
from tests.support.parsing import RULEBOOK, by_id, document_of

ARTICLE = "제1조(목적) 이 규정은 절차를 정한다."


@pytest.mark.parametrize(
    ("cover", "name"),
    [
        pytest.param("선물 규정", "선물 규정", id="first line"),
        pytest.param(
            "대외비\n문서번호 C-12\n선물 규정\n2024. 5.\n준법감시부", "선물 규정", id="cover page"
        ),
        pytest.param("선 물 규 정", "선물규정", id="letter-spaced"),
        pytest.param("「선물 규정」", "선물 규정", id="quoted"),
        pytest.param("선물 규정(2024.5.7. 개정)", "선물 규정", id="dated"),
        pytest.param("선물 규정 [시행 2024. 6. 1.]", "선물 규정", id="with its start"),
        pytest.param(
            "선물 수수에 관한\n내부통제기준", "선물 수수에 관한 내부통제기준", id="two lines"
        ),
        pytest.param("선물 규정\n시행세칙", "선물 규정 시행세칙", id="its 시행세칙"),
        pytest.param("규정명 | 선물 규정\n소관 | 준법감시부", "선물 규정", id="in a table"),
        pytest.param("사내규정\n선물 수수 지침", "선물 수수 지침", id="under a category"),
        pytest.param("별빛증권 | 선물 규정 | 문서번호 | C-1", "선물 규정", id="beside the firm"),
        pytest.param("수신 : 전 부점장\n제목 : 한도 변경 통보", "한도 변경 통보", id="a circular"),
        pytest.param("3-2-15 선물 규정", "선물 규정", id="with its shelf mark"),
        pytest.param("제1장 총칙", "접대 지침", id="none, so the file's name"),
    ],
)
def test_title(cover, name):
    assert document_of(f"{cover}\n{ARTICLE}", "접대_지침(240507).txt").source.name == name


@pytest.mark.parametrize(
    ("cover", "addendum", "promulgated", "effective"),
    [
        ("", "", None, None),
        ("2020.3.2 제정, 2024.5.7 개정", "", date(2024, 5, 7), date(2024, 5, 7)),
        ("개정 2024. 5. 7. 시행 2024. 6. 1.", "", date(2024, 5, 7), date(2024, 6, 1)),
        ("2024. 5. 7. 개정 2024. 6. 1. 시행", "", date(2024, 5, 7), date(2024, 6, 1)),
        ("시행일: 2024-06-01", "", None, date(2024, 6, 1)),
        ("", "부칙\n이 규정은 2024년 6월 1일부터 시행한다.", None, date(2024, 6, 1)),
        (
            "",
            "부칙(2024.5.7)\n공포한 날부터 시행한다. 다만, 제1조는 2025년 1월 1일부터 시행한다.",
            date(2024, 5, 7),
            date(2024, 5, 7),
        ),
        (
            "개정 2024.5.7",
            "부칙\n이 규정은 2020년 4월 1일부터 시행한다.",
            date(2024, 5, 7),
            date(2024, 5, 7),
        ),
        ("개정 2020.3.2\n2024.5.7 내규 제52호", "", date(2024, 5, 7), date(2024, 5, 7)),
        ("개정이력\n2.1 | 2024-05-07 | 한도 변경", "", date(2024, 5, 7), date(2024, 5, 7)),
        ("제정 2020.3.2", "② 더한다.(2024.5.7 신설)", date(2024, 5, 7), date(2024, 5, 7)),
        ("", "② 더한다. <신설 2024.5.7>", None, None),
        ("", "부칙 : 본 기준은 '24. 6. 1.부터 시행한다.", None, date(2024, 6, 1)),
        ("", "부칙\n이 규정은 이사회 결의일(2024.6.1)부터 시행한다.", None, date(2024, 6, 1)),
        ("", "제2조(시행일) 이 규정은 2024. 6. 1.부터 시행한다.", None, date(2024, 6, 1)),
        ("", "부칙\n① 즉시 시행한다.\n② 제1조는 2099. 1. 1.부터 적용한다.", None, None),
        ("", "부칙\n2010년 1월 1일부터 시행한 지침은 폐지한다.", None, None),
        (
            "",
            "부칙\n1. 이 규정은 2018년 1월 1일 제정, 시행한다.\n2. 이 규정은 2021.3.2부터 시행한다."
            "\n3. 이 개정규정은 2024년 6월 1일부터 시행한다.",
            None,
            date(2024, 6, 1),
        ),
        ("개정 2024.5.7\n차기 개정 예정일 2027.5.7", "", date(2024, 5, 7), date(2024, 5, 7)),
    ],
)
def test_dates(cover, addendum, promulgated, effective):
    source = document_of(f"선물 규정\n{cover}\n{ARTICLE}\n{addendum}").source
    assert source.editions == (Edition(promulgated=promulgated, effective=effective),)


@pytest.mark.parametrize(
    ("title", "purpose", "authority"),
    [
        (
            "표준투자권유준칙",
            "이 준칙은 회사의 임직원이 지킬 절차를 정한다.",
            Authority.ASSOCIATION_MODEL,
        ),
        ("분쟁조정에 관한 규정", "이 규정은 절차를 정한다.", Authority.ASSOCIATION_RULE),
        (
            "가상시장 운영규정",
            '이 규정은 한국금융투자협회(이하 "협회"라 한다)가 여는 시장의 운영을 정한다.',
            Authority.ASSOCIATION_RULE,
        ),
        (
            "금융투자회사의 가상업무 모범규준",
            "이 규준은 절차를 정한다.",
            Authority.ASSOCIATION_MODEL,
        ),
        (
            "투자권유준칙",
            '이 준칙은 한국금융투자협회(이하 "협회"라 한다)가 정한 표준을 따른다.',
            Authority.FIRM_RULE,
        ),
        (
            "광고 규정",
            '이 규정은 한국금융투자협회(이하 "협회"라 한다)의 규정에 따라 회사의 광고를 정한다.',
            Authority.FIRM_RULE,
        ),
        ("표준업무지침", "이 지침은 협회 규정에 따른 절차를 정한다.", Authority.FIRM_RULE),
        ("가상거래법", "이 법은 거래를 정한다.", Authority.STATUTE),
        ("가상거래법 시행령", "이 영은 위임된 사항을 정한다.", Authority.DECREE),
    ],
)
def test_authority(title, purpose, authority):
    assert document_of(f"{title}\n제1조(목적) {purpose}").source.authority is authority


@pytest.mark.parametrize(
    "text",
    [
        '제1조(목적) 별빛증권 주식회사(이하 "회사"라 한다)의 절차를 정한다.',
        "제1조(목적) 이 준칙은 별빛증권의 임직원이 지킬 절차를 정한다.",
        f"별빛증권㈜ 준법감시부\n{ARTICLE}",
    ],
)
def test_a_firms_version_under_the_associations_title_does_not_replace_the_model(text):
    source = document_of(f"표준투자권유준칙\n{text}").source
    assert (source.name, source.authority) == ("별빛증권 표준투자권유준칙", Authority.FIRM_RULE)


@pytest.mark.parametrize(
    ("text", "ids"),
    [
        pytest.param("1조 (목적) 정한다.\n2조 (한도) 둔다.", "제1조 제2조", id="no 제"),
        pytest.param(
            "제1.1조 (목적) 정한다.\n제2.1조 (한도) 둔다.", "제1-1조 제2-1조", id="dotted"
        ),
        pytest.param("1-1 목적\n정한다.\n2-1 한도\n둔다.", "1-1 2-1", id="dashed"),
        pytest.param("제1조(목적) 정한다.\n제1조2 (한도) 둔다.", "제1조 제1조의2", id="no 의"),
        pytest.param("(목적)\n제1조 정한다.\n(한도)\n제2조 둔다.", "제1조 제2조", id="title above"),
        pytest.param("제1조 | 목적 | 정한다.\n제2조 | 한도 | 둔다.", "제1조 제2조", id="rows"),
        pytest.param(
            "제1\n조\n(목적)\n정한다.\n제\n2\n조\n(한도)\n둔다.", "제1조 제2조", id="narrow"
        ),
        pytest.param(
            "1.0 2020-01-02 제정\n2.0 2024-05-07 개정\n목차\n1 목적 3\n1.1 범위 3\n2.1 기타 4\n"
            "1 목적\n1.1 범위\n정한다.\n2 한도\n둔다.",
            "1 1.1 2",
            id="chapters with no dot, after a history and contents",
        ),
    ],
)
def test_house_styles(text, ids):
    provisions = document_of(f"선물 규정\n{text}").provisions
    assert [provision.citation_id for provision in provisions] == ids.split()
    assert (provisions[0].title, provisions[-1].title) == ("목적", "한도")
    assert provisions[-1].text.endswith("둔다.")


@pytest.mark.parametrize("words", ["【삭제】<2024. 5. 7.>", "(한도) 〈삭 제〉", "[삭제]"])
def test_a_deletion_in_any_brackets(words):
    assert by_id(document_of(f"선물 규정\n{ARTICLE}\n제2조{words}"))["제2조"].deleted


def test_a_numbering_that_is_not_understood_is_reported_and_the_addendum_is_not_taken_for_it():
    text = "선물 규정\n첫째, 정한다.\n둘째, 둔다.\n셋째, 본다.\n부칙\n제1조(시행일) 곧 시행한다."
    assert "no articles found" in document_of(text).remarks[0]


def test_hints_beat_the_document_and_fill_its_edition():
    document = document_of(
        RULEBOOK,
        name="새 이름",
        lane=Lane.LAWS,
        url="https://law.kofia.or.kr/rule",
        confirmed=date(2025, 1, 1),
        edition=Edition(serial="7"),
    )
    assert {item.source for item in document.provisions} == {"새이름"}
    assert (document.source.lane, document.source.url) == (
        Lane.LAWS,
        "https://law.kofia.or.kr/rule",
    )
    assert document.source.editions == (
        Edition(
            promulgated=date(2024, 5, 7),
            effective=date(2024, 6, 1),
            serial="7",
            confirmed=date(2025, 1, 1),
        ),
    )


PRINTED = """\
가상거래법 ( 약칭: 가거법 )
[시행 2025. 1. 1.] [법률 제99999호, 2024. 12. 3., 일부개정]
제1조(한도) 한도는 10만원으로 한다.
제1조(한도) 한도는 20만원으로 한다.
[시행일: 2026. 1. 1.] 제1조
제2조(신고) 신고하여야 한다.
[시행일: 2026. 1. 1.] 제2조
"""


def test_a_printed_statute_is_known_by_its_header_whatever_its_folder():
    source = parse_file(PRINTED.encode(), "a.txt", Hints(folder_lane=Lane.RULES))[0].source
    assert (source.name, source.short_names) == ("가상거래법", ("가거법",))
    assert (source.lane, source.authority) == (Lane.LAWS, Authority.STATUTE)
    assert source.editions[0].number == "99999"


def test_text_printed_ahead_of_its_day_is_a_later_edition():
    now, later = parse_file(PRINTED.encode(), "a.txt", Hints())
    assert "10만원" in by_id(now)["제1조"].text
    assert "20만원" in by_id(later)["제1조"].text
    assert later.source.editions[0].effective == date(2026, 1, 1)
    assert by_id(now)["제2조"].valid_from == date(2026, 1, 1)
