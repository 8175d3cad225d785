import random

import msgspec
import pytest

from data.law.provision import Provision
from tests.support.office_files import docx, hwpx, pdf
from tests.support.parsing import document_of, pinpoints, provisions_in

OPENING = ["별빛증권 경비 규정", "제1조(한도) 한도는 별표 1과 같다.", "[별표 1] 한도"]
# A cell is its text, or (text, rows, columns).
MERGED = [
    [("구 분", 2, 1), ("업 무", 2, 1), ("전결권자", 1, 2)],
    ["팀장", "본부장"],
    [("경비", 2, 1), "식 대", "○", ""],
    ["숙박비", "", "○"],
    ["", "교통비", ("협의", 1, 2)],
]
MERGED_LINES = [
    "구분 | 업무 | 전결권자 › 팀장 | 전결권자 › 본부장",
    "경비 | 식대 | ○ |",
    "경비 | 숙박비 | | ○",
    "경비 | 교통비 | 협의 | 협의",
]


def spans(cell):
    return (cell, 1, 1) if isinstance(cell, str) else cell


def as_html(rows):
    cell = '<td rowspan="{1}" colspan="{2}">{0}</td>'.format
    first, *rest = ("<tr>" + "".join(cell(*spans(c)) for c in row) + "</tr>" for row in rows)
    table = f"<table><tbody>{first}{''.join(rest)}</tbody></table>"
    return "<html>" + "".join(f"<p>{line}</p>" for line in OPENING) + table


def as_hwpx(rows):
    paragraph = "<hp:p><hp:run><hp:t>{}</hp:t></hp:run></hp:p>".format

    def cell(text, down, across):
        words = "".join(map(paragraph, text.split("\n")))
        return f'<hp:tc>{words}<hp:cellSpan rowSpan="{down}" colSpan="{across}"/></hp:tc>'

    table = "".join(f"<hp:tr>{''.join(cell(*spans(c)) for c in row)}</hp:tr>" for row in rows)
    return hwpx(f"{''.join(map(paragraph, OPENING))}<hp:tbl>{table}</hp:tbl>")


def as_docx(rows):
    paragraph = "<w:p><w:r><w:t>{}</w:t></w:r></w:p>".format
    table, owed = "", 0
    for row in rows:
        cells = "<w:tc><w:tcPr><w:vMerge/></w:tcPr></w:tc>" * owed
        owed = sum(spans(cell)[1] > 1 for cell in row)
        for text, _, across in map(spans, row):
            cells += (
                f'<w:tc><w:tcPr><w:gridSpan w:val="{across}"/></w:tcPr>{paragraph(text)}</w:tc>'
            )
        table += f"<w:tr>{cells}</w:tr>"
    return docx(f"{''.join(map(paragraph, OPENING))}<w:tbl>{table}</w:tbl>")


def typed(*lines):
    return provisions_in("\n".join([*OPENING, *lines]))["별표1"]


def rows_of(provision):
    return [cells for path in provision.paths() if (cells := provision.cells(path[-1]))]


@pytest.mark.parametrize("saved", [as_html, as_hwpx, as_docx])
def test_merged_and_blank_cells_stay_under_their_headings(saved):
    annex = provisions_in(saved(MERGED))["별표1"]
    assert annex.text.splitlines()[1:] == MERGED_LINES
    (mark,) = (cell for cell in rows_of(annex)[1] if cell.is_mark)
    assert (mark.heading, mark.row) == ("본부장", ("경비", "숙박비"))
    assert annex.text[mark.start : mark.end] == "○"
    assert msgspec.msgpack.decode(msgspec.msgpack.encode(annex), type=Provision) == annex


@pytest.mark.parametrize(
    ("row", "lines"),
    [
        pytest.param(
            ["지출", "1) 큰 돈의\n지출\n2) 작은 돈", "\n\n○", "○"],
            ["지출 | 1) 큰 돈의 지출 | | ○", "지출 | 2) 작은 돈 | ○ |"],
            id="an item of two lines",
        ),
        pytest.param(
            ["숙박", "서울\n지방", "90\n70", "120\n100"],
            ["숙박 | 서울 | 90 | 120", "숙박 | 지방 | 70 | 100"],
            id="figures",
        ),
        pytest.param(
            ["지출", "1) 가구\n2) 전산\n3) 차량", "○", "\n○"],
            ["지출 | 1) 가구 2) 전산 3) 차량 | ○ | ○"],
            id="marks that do not pair off are not guessed",
        ),
    ],
)
def test_stacked_items(row, lines):
    annex = provisions_in(as_hwpx([["업무", "세부", "팀장", "본부장"], row]))["별표1"]
    assert annex.text.splitlines()[2:] == lines


@pytest.mark.parametrize("edge", ["", "|"])
def test_rows_are_clauses_under_the_unit_and_headings(edge):
    rows = ["항목 | 사원 | 임원", "가. 숙 박 비 | 90 | 200", "나. 출장(일) | 3 | 〃"]
    annex = typed("(단위: 천원)", *(f"{edge} {row} {edge}" for row in rows), "※ 세금 포함")
    headings, *_ = annex.clauses
    assert annex.text[headings.start : headings.end] == "(단위: 천원)\n항목 | 사원 | 임원"
    assert pinpoints(annex) == ["가목", "나목"]
    assert [[cell.reading for cell in row] for row in rows_of(annex)] == [
        ["가. 숙박비", "90천원", "200천원"],
        ["나. 출장(일)", "3일", "200일"],
    ]
    assert [annex.text[start:end] for start, end in annex.tables[0].notes] == ["※ 세금 포함"]


def test_several_units_are_not_guessed_between():
    annex = typed("(단위: 천원, %)", "항목 | 한도 | 비율", "숙박 | 90 | 20")
    assert [cell.reading for cell in rows_of(annex)[0]] == ["숙박", "90", "20"]


def test_a_short_typed_row_is_kept_but_given_no_columns():
    annex = typed(
        "구분 | 상품 | 팀장 | 본부장", "채권 | 국채 | 5억원 | 9억원", "회사채 | 1억원 | 3억원"
    )
    assert annex.text.endswith("회사채 | 1억원 | 3억원")
    assert len(rows_of(annex)) == 1


def test_any_merging_keeps_every_word_and_a_cell_for_each_column():
    chance = random.Random(15)
    for _ in range(150):
        words = iter(f"낱말{number}호" for number in range(100))
        rows = [
            [
                (
                    chance.choice([next(words), next(words), "", "○"]),
                    *chance.choices([1, 1, 2], k=2),
                )
                for _ in range(chance.randint(1, 4))
            ]
            for _ in range(chance.randint(1, 5))
        ]
        annex = provisions_in(as_html(rows))["별표1"]
        assert all(text in annex.text for row in rows for text, _, _ in row), rows
        for row in rows_of(annex):
            assert all(annex.text[cell.start : cell.end] == cell.text for cell in row)


def test_a_row_with_no_mark_names_the_items_under_it():
    rows = ["1) 휴가 | |", "◦ 부서장 | | ○", "◦ 팀원 | ○ |", "2) 채용 | | ○"]
    annex = typed("구분 | 업무 | 팀장 | 대표", *(f"인사 | {row}" for row in rows))
    assert [row[1].text for row in rows_of(annex)][1:] == [
        "1) 휴가 › ◦ 부서장",
        "1) 휴가 › ◦ 팀원",
        "2) 채용",
    ]


def ruled(top, rows, sides=True):
    xs, ys = [50, 150, 250, 350], [top - 20 * row for row in range(len(rows) + 1)]
    return [
        *((x, ys[0], x, ys[-1]) for x in (xs if sides else xs[1:-1])),
        *((xs[0], y, xs[-1], y) for y in ys),
        *(
            (x + 5, y - 14, text)
            for y, row in zip(ys, rows, strict=False)
            for x, text in zip(xs, row, strict=False)
            if text
        ),
    ]


@pytest.mark.parametrize("sides", [True, False])
def test_a_ruled_table_runs_over_the_pages_of_a_pdf(sides):
    first = ruled(400, [["업무", "팀장", "본부장"], ["광고", "", "○"]], sides)
    second = [(50, 400, "비고: 끝"), *ruled(560, [["채용", "○", ""]], sides)]
    annex = provisions_in(pdf([*OPENING, *first], second))["별표1"]
    assert annex.text.splitlines()[1:] == [
        "업무 | 팀장 | 본부장",
        "광고 | | ○",
        "채용 | ○ |",
        "비고: 끝",
    ]


def test_a_pdf_table_without_rules_is_reported():
    rows = [(50, 400, "광고"), (200, 400, "○"), (50, 380, "채용"), (300, 380, "○")]
    (remark,) = document_of(pdf([*OPENING, *rows])).remarks
    assert remark.startswith("pages 1 have a table without rules")


@pytest.mark.parametrize("matrix", ["0 1 -1 0 600 0", "0 -1 1 0 0 600", "-1 0 0 -1 400 600"])
def test_a_table_printed_sideways_or_again_under_its_headings_is_one_table(matrix):
    headings = ["업무", "팀장", "본부장"]
    first, second = (ruled(400, [headings, [name, "", "○"]]) for name in ("광고", "채용"))
    annex = provisions_in(pdf([*OPENING, *first], second, matrix=matrix))["별표1"]
    assert annex.text.splitlines()[1:] == ["업무 | 팀장 | 본부장", "광고 | | ○", "채용 | | ○"]
