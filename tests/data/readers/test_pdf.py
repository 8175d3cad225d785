import pytest

from data.errors import UnreadableFileError
from tests.support.office_files import pdf
from tests.support.parsing import document_of, provisions_in


def page(number, *lines):
    return [*lines, (50, 585, "별빛증권 사규집"), (180, 20, f"- {number} -")]


def test_an_article_runs_across_pages_without_their_furniture():
    found = provisions_in(
        pdf(
            page(1, "선물 규정", "제1조(신고) 임직원은 고객에게서 선물을 받으면 임직원"),
            page(
                2, "은 곧바로 신고하여야 하고 그 신고서의 보관에 관하여는,", "제2조(보관)를 따른다."
            ),
            page(3, "제2조(보관) 5년간 둔다."),
        )
    )
    assert [item.text for item in found.values()] == [
        "제1조(신고) 임직원은 고객에게서 선물을 받으면 임직원은 곧바로 신고하여야 하고"
        " 그 신고서의 보관에 관하여는, 제2조(보관)를 따른다.",
        "제2조(보관) 5년간 둔다.",
    ]
    assert found["제1조"].source == "선물규정"


def test_a_document_without_numbers_is_cited_by_page():
    document = document_of(pdf(["선물은 받지 않는다."], ["접대는 신고한다."]))
    assert [item.citation_id for item in document.provisions] == ["1쪽", "2쪽"]
    assert "cited by page" in document.remarks[0]


def test_a_page_that_is_a_picture_is_reported():
    document = document_of(pdf(["제1조(목적) 정한다."], ["제2조(끝) 끝난다."], None))
    assert "pages 3 are pictures" in document.remarks[0]


LOCK = f"/ID[<00><00>]/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{'1' * 64}>/U<{'2' * 64}>>>"


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        (pdf(None, None), "scanned"),
        (pdf(["표지"], None, None), "scanned"),
        (pdf(["비밀"], trailer=LOCK), "encrypted"),
        (pdf(["잘림"])[:200], "damaged"),
    ],
    ids=["scan", "scan behind a cover", "password", "cut short"],
)
def test_refusals(file, cause):
    with pytest.raises(UnreadableFileError, match=cause):
        document_of(file)


def test_two_columns_are_read_one_after_the_other():
    def column(x, number):
        lines = [
            f"제{number}조(신고) 임직원은 선물을",
            *["받으면 신고하고 또 선물을 또"] * 5,
            "적는다.",
        ]
        return [(x, 560 - 16 * row, line) for row, line in enumerate(lines)]

    found = provisions_in(pdf(column(20, 1) + column(210, 2)))
    assert list(found) == ["제1조", "제2조"]
    assert [len(item.clauses) for item in found.values()] == [1, 1]
    assert found["제1조"].text.count("받으면") == 5
