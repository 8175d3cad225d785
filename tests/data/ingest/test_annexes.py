"""A 별표 that comes as a file of its own joins its rule, and never replaces it."""

from datetime import date

import pytest

from data.citations.citer import Citer
from data.ingest.inputs import find_inputs
from data.korean.dates import today
from data.law.source import Edition
from data.parse.documents import Hints, parse_file
from tests.support.rulebooks import current, ingest_paths, rulebook, text_of
from tests.support.shared import SHARED, needs_shared

RULE = "가상증권윤리규정"
ANNEX = f"{RULE}||별표2"


@pytest.fixture
def home(tmp_path):
    return tmp_path / "home"


def annex(path, head="[별표 2] 선물의 기준", limit="3만원"):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"{head}\n1. 식사: {limit}\n2. 화환: 10만원", "utf-8")
    return path


def parsed(path, **hints):
    ((file, told),) = find_inputs([path], Hints(**hints))
    (document,) = parse_file(file.read_bytes(), file.name, told)
    return document


@pytest.mark.parametrize(
    ("path", "head", "hints"),
    [
        ("가상증권 윤리규정/별표2.txt", "[별표 2] 선물의 기준", {}),
        ("가상증권 윤리규정/별표/한도.txt", "선물의 기준\n<별표 2>", {}),
        ("규정/가상증권-윤리규정_별표-2-선물.txt", "선물의 기준", {}),
        ("규정/한도.txt", "■ 가상증권 윤리규정 [별표 2]", {}),
        ("규정/한도.txt", "가상증권 윤리규정\n【별표 제2호】", {}),
        ("다른규정/한도.txt", "[별표2] 선물의 기준", {"name": "가상증권 윤리규정"}),
    ],
    ids=["folder", "subfolder", "file name", "header", "title above", "--name"],
)
def test_how_a_file_names_its_rule(tmp_path, path, head, hints):
    document = parsed(annex(tmp_path / path, head), **hints)
    assert [provision.evidence_id for provision in document.provisions] == [ANNEX]


def test_a_rulebook_that_mentions_an_annex_in_its_name_is_no_annex(tmp_path):
    assert not parsed(rulebook(tmp_path, filename="가상증권 윤리규정(별표1 포함).txt")).is_annex


def test_an_annex_of_no_known_rule_says_so(tmp_path):
    assert "--name" in parsed(annex(tmp_path / "별표2.txt")).remarks[-1]


def test_it_joins_in_either_order_and_outlives_an_update(home, tmp_path):
    report = ingest_paths(home, annex(tmp_path / "가상증권 윤리규정/별표2.txt"))
    assert "is not loaded" in report.remarks[0].text
    ingest_paths(home, rulebook(tmp_path / "files"))
    ingest_paths(home, rulebook(tmp_path / "files", days=5))
    ingest_paths(home, annex(tmp_path / "가상증권 윤리규정/별표2.txt", limit="5만원"))
    library = current(home).library
    assert (len(library.ids(RULE)), len(library.sources[RULE].editions)) == (11, 1)
    assert "5만원" in text_of(home, ANNEX)
    (other,) = Citer(library).cite("가상증권 윤리규정 별표 3", today())
    assert other.status == "outside_corpus"  # it may be a file that nobody ingested


def test_it_follows_the_name_of_the_rules_file_and_keeps_its_history(home, tmp_path):
    files = rulebook(tmp_path / "files", filename="윤리규정.txt").parent
    annex(files / "윤리규정_별표2_새것.txt", "[별표 2] <개정 2024.3.1>", "5만원")
    annex(files / "윤리규정_별표2_옛것.txt", "[별표 2] <개정 2020.3.1>")
    ingest_paths(home, files)
    assert "3만원" in current(home).library.in_force(ANNEX, date(2023, 1, 1)).text
    assert "5만원" in text_of(home, ANNEX)
    assert [source.change for source in ingest_paths(home, files).sources] == ["unchanged"]


def test_the_rules_own_copy_yields_only_to_a_later_date(home, tmp_path):
    rule = rulebook(tmp_path / "files")
    rule.write_text(rule.read_text("utf-8") + "\n[별표 2] 선물의 기준\n1. 식사: 1만원", "utf-8")
    file = annex(tmp_path / "가상증권 윤리규정/별표2.txt")
    assert "not used" in ingest_paths(home, rule, file).remarks[0].text
    assert "1만원" in text_of(home, ANNEX)
    ingest_paths(home, file, hints=Hints(edition=Edition(effective=date(2025, 1, 1))))
    assert "3만원" in text_of(home, ANNEX)


@needs_shared
def test_real_annex_files_take_their_folders_rule_and_their_own_number():
    files = list((SHARED / "more/gosi").glob("*/별표*.md"))
    found = [[each.evidence_id for each in parsed(file).provisions] for file in files]
    assert found == [[f"{file.parent.name}||{file.stem}"] for file in files]
    assert len(found) == 76
