import codecs
import csv
import io
from datetime import date

import pytest

from data.citations.citer import Citer
from tests.support.sample_library import sample_library
from workflow.lookup.digest import changes
from workflow.lookup.sources import list_sources
from workflow.lookup.spreadsheet import csv_bytes, to_csv
from workflow.lookup.stale import stale

DAY = date(2026, 12, 1)


def rows(content):
    assert content.startswith(codecs.BOM_UTF8)
    return list(csv.reader(io.StringIO(content.decode("utf-8-sig"), newline="")))


@pytest.mark.parametrize("cell", ["=1+1", "+1", "-1", "@A1", "\t=1", " =1", "＝1", "2.10", "2.2.1"])
def test_text_that_excel_would_interpret_stays_text(cell):
    assert rows(csv_bytes(["칸"], [[cell]]))[1] == [f"'{cell}"]


def test_ordinary_cells_survive():
    cells = ['쉼표, "따옴표"\n줄바꿈', -1, DAY, None]
    assert rows(csv_bytes(list("가나다라"), [cells]))[1] == [cells[0], "-1", "2026-12-01", ""]


def test_a_cell_is_cut_at_excels_limit_and_says_so():
    [cell] = rows(csv_bytes(["칸"], [["가" * 40_000]]))[1]
    assert (len(cell), cell.endswith("생략)")) == (32_767, True)


@pytest.mark.parametrize(
    ("reply", "expected"),
    [
        (
            lambda it: changes(it, "예시투자자보호법", date.min, DAY),
            "[삭제] 1영업일\n[추가] 2영업일",
        ),
        (lambda it: list_sources(it, DAY), "예시 투자자 보호법 시행령"),
        (lambda it: stale(Citer(it), DAY), "삭제된 조문"),
    ],
    ids=["changes", "sources", "stale"],
)
def test_every_reply_is_a_rectangular_sheet(reply, expected):
    sheet = rows(to_csv(reply(sample_library())))
    assert len({len(row) for row in sheet}) == 1
    assert any(expected in row for row in sheet)
