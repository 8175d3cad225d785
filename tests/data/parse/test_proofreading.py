import pytest

from data.law.flaws import Sign
from data.parse.documents import Hints, parse_file
from tests.support.parsing import RULEBOOK, document_of, provisions_in

BODY = "임직원은 이를 지킨다."


def articles(*numbers):
    return "\n".join(f"제{number}조(준수) {BODY}" for number in numbers)


@pytest.mark.parametrize(
    ("text", "found"),
    [
        (RULEBOOK, []),
        (articles(1, 2, 5), [(Sign.GAP, "제3조~제4조")]),
        (articles(1, 2, 2), [(Sign.REPEAT, "제2조(2)")]),
        (f"{articles(1)}\n제2조(보고) 임직원은 제7조에 따라 보고한다.", [(Sign.DANGLING, "제7조")]),
        (f"{articles(1)}\n제2조(보고) 임직원은 「상법」 제7조와 제9조에 따른다.", []),
        (f"{articles(1)}\n제2조(보고)\n{articles(3)}", [(Sign.EMPTY, "제2조")]),
    ],
)
def test_a_rulebook_is_checked_against_itself(text, found):
    document = document_of(f"별빛증권 규정\n{text}")
    assert [(flaw.sign, *flaw.places) for flaw in document.source.flaws] == found
    assert [flaw.remark for flaw in document.source.flaws] == list(document.remarks)


def test_damaged_contents_are_not_the_articles():
    contents = "제1조 준수\n제2조 준수\n제3 준수\n제4조 준수"
    found = provisions_in(f"별빛증권 규정\n{contents}\n{articles(1, 2, 3, 4)}")
    assert [each.text for each in found.values()] == articles(1, 2, 3, 4).split("\n")


def test_each_rulebook_of_a_bundle_is_a_source_with_its_own_date():
    first = f"별빛 기본약관\n{articles(1, 2)}\n부칙\n제1조(시행일) 2022년 5월 2일부터 시행한다."
    second = f"별빛 적립 특약\n{articles(1)}\n부칙\n이 특약은 2024년 9월 2일부터 시행한다."
    form = f"[별지 1]\n별빛 위탁 약관\n{articles(1, 2)}"
    documents = parse_file(f"{first}\n{second}\n{form}".encode(), "약관.txt", Hints())
    assert [
        (each.source.name, str(each.source.editions[0].effective), len(each.provisions))
        for each in documents
    ] == [("별빛 기본약관", "2022-05-02", 3), ("별빛 적립 특약", "2024-09-02", 3)]


def test_a_review_stamp_dates_nothing():
    cover = "2019. 4. 1 개정  준법감시인 심의필 제7호 (2024.03.22)\n별빛 약관"
    assert str(document_of(f"{cover}\n{articles(1)}").source.editions[0].effective) == "2019-04-01"
