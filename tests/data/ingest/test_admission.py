"""What replaces what, when several files carry one title."""

import os
from datetime import date

import pytest

from data.errors import IngestError
from data.index.location import Location
from data.ingest.pipeline import remove_source
from data.law.source import COURT_CASES, Authority, Edition
from data.parse.documents import Hints
from tests.support.rulebooks import current, ingest_paths, rulebook, text_of
from tests.support.sample_library import SAMPLE

ETHICS, FIRST = "가상증권윤리규정", "가상증권윤리규정||제1조"
MODEL = "표준투자권유준칙"


@pytest.fixture
def home(tmp_path):
    return tmp_path / "home"


@pytest.fixture
def files(tmp_path):
    return tmp_path / "files"


def dated(folder, *years, tail="", **options):
    path = rulebook(folder, **options)
    addenda = "".join(f"\n부칙\n이 규정은 {year}년 1월 1일부터 시행한다." for year in years)
    path.write_text(path.read_text("utf-8") + addenda + tail, "utf-8")
    return path


def on(home, year):
    return current(home).library.in_force(FIRST, date(year, 6, 1)).text


def only(notes):
    (note,) = notes
    return note.text


def test_a_rulebook_dated_only_in_its_addenda_is_updated_in_place(home, files):
    ingest_paths(home, dated(files, 2020, days=3))
    ingest_paths(home, dated(files, 2020, days=4))  # a typo, mended
    report = ingest_paths(home, dated(files, 2020, 2024, days=5))
    assert (report.sources[0].editions, report.remarks) == (2, [])
    assert ("4일" in on(home, 2023), "5일" in on(home, 2024)) == (True, True)


@pytest.mark.parametrize(("year", "remark"), [(2010, "a past edition"), (2099, "takes effect on")])
def test_a_file_that_is_not_todays_text_says_so(home, files, year, remark):
    ingest_paths(home, dated(files, 2020))
    assert remark in only(ingest_paths(home, dated(files, year, days=9)).remarks)
    assert "3일" in text_of(home, FIRST)


def test_an_undated_file_does_not_wipe_dated_editions(home, files):
    ingest_paths(home, dated(files, 2020))
    undated = rulebook(files, days=5)
    assert "--effective" in only(ingest_paths(home, undated).failures)
    assert "3일" in text_of(home, FIRST)

    report = ingest_paths(home, undated, hints=Hints(edition=Edition(effective=date(2024, 1, 1))))
    assert ("3일" in on(home, 2023), "5일" in on(home, 2024), report.remarks) == (True, True, [])
    assert ingest_paths(home, files).sources[0].change == "unchanged"


def test_an_undated_file_replaces_dated_editions_by_force(home, files):
    ingest_paths(home, dated(files, 2020))
    assert ingest_paths(home, rulebook(files, days=5), force=True).sources[0].editions == 1
    assert "5일" in on(home, 1990)


def test_a_dated_edition_outranks_an_undated_one_in_the_same_folder(home, files):
    dated(files, 2020, filename="가.txt")
    rulebook(files, days=5, filename="나.txt")
    assert "나.txt has no date" in only(ingest_paths(home, files).remarks)
    assert "3일" in text_of(home, FIRST)
    again = ingest_paths(home, files)
    assert (again.failures, again.sources[0].change) == ([], "unchanged")


@pytest.mark.parametrize("together", [True, False])
def test_a_copy_in_another_format_keeps_the_annexes_that_it_lacks(home, files, together):
    full = dated(files, 2020, tail="\n[별표 1] 한도\n선물은 3만원으로 한다.")
    os.utime(full, (1, 1))
    if not together:
        ingest_paths(home, full)
    copy = dated(files, 2020, days=5, filename="사본.md")
    ingest_paths(home, files if together else copy)
    assert "3만원" in text_of(home, f"{ETHICS}||별표1")
    assert "5일" in text_of(home, FIRST)
    assert ingest_paths(home, files).sources[0].change == "unchanged"


def test_of_copies_with_the_same_articles_the_format_that_keeps_tables_wins(home, files):
    os.utime(dated(files, 2020, tail="\n[별표 1]\n|선물|3만원|", filename="사본.md"), (1, 1))
    dated(files, 2020, tail="\n[별표 1]\n선물\n3만원")
    assert ingest_paths(home, files).remarks == []
    assert "선물 | 3만원" in text_of(home, f"{ETHICS}||별표1")


def test_a_file_still_held_for_its_annexes_wins_again_only_by_force(home, files):
    text, markdown = rulebook(files), rulebook(files, days=5, filename="사본.md")
    steps = [
        (text, False, "3일"),
        (markdown, False, "5일"),
        (text, False, "5일"),
        (text, True, "3일"),
    ]
    for path, force, days in steps:
        ingest_paths(home, path, force=force)
        assert days in text_of(home, FIRST)


def test_a_truncated_copy_beside_the_whole_is_named_and_not_used(home, files):
    os.utime(rulebook(files), (1, 1))
    rulebook(files, articles=7, filename="받다 만.txt")
    report = ingest_paths(home, files)
    assert "7 of the 10" in only(report.failures)
    assert report.sources[0].provisions == 10


@pytest.mark.parametrize("year", [2010, 2020, 2022, 2026], ids=["oldest", "same", "middle", "new"])
def test_a_truncated_edition_is_stopped_wherever_it_falls(home, files, year):
    ingest_paths(home, dated(files, 2020), dated(files, 2024, filename="새것.txt"))
    before = current(home).name
    cut = rulebook(files, f"가상증권 윤리규정\n시행 {year}. 1. 1.", articles=5, filename="끊긴.txt")
    with pytest.raises(IngestError, match=rf"drop 5 of the 10 .* {year}-01-01.*--force"):
        ingest_paths(home, cut)
    assert current(home).name == before


def test_growth_and_repeal_are_no_loss(home, files):
    ingest_paths(home, dated(files, 2020))
    ingest_paths(home, dated(files, 2010, articles=5))
    repeal = rulebook(files, "가상증권 윤리규정\n시행 2024. 1. 1.", articles=5, filename="새것.txt")
    stubs = "".join(f"\n제{number}조 삭제" for number in range(6, 11))
    repeal.write_text(repeal.read_text("utf-8") + stubs, "utf-8")
    assert ingest_paths(home, repeal).sources[0].editions == 3


def test_a_loss_once_forced_is_not_raised_again(home, files):
    ingest_paths(home, dated(files, 2020))
    ingest_paths(home, dated(files, 2022, articles=5), force=True)
    assert ingest_paths(home, dated(files, 2024, articles=5)).sources[0].editions == 3


def test_another_rulebook_with_the_same_title_does_not_replace_the_first(home, files):
    ingest_paths(home, rulebook(files))
    other = files / "계열사.txt"
    lines = (
        f"제{n}조({word}장비) 장비를 점검한다." for n, word in enumerate("가나다라마바사아자차", 1)
    )
    other.write_text("\n".join(["가상증권 윤리규정", *lines]), "utf-8")
    assert "--name" in only(ingest_paths(home, other).failures)
    assert "선물" in text_of(home, FIRST)


def test_a_rulebook_cannot_take_the_name_of_the_cases(home, files):
    report = ingest_paths(home, rulebook(files, COURT_CASES), SAMPLE / "cases")
    assert "--name" in only(report.failures)
    assert current(home).library.sources[COURT_CASES].authority is Authority.COURT


def test_a_name_once_given_outlasts_an_ingest_of_the_folder(home, files):
    ingest_paths(home, rulebook(files), hints=Hints(name="가상증권 행동강령"))
    (source,) = ingest_paths(home, files).sources
    assert (source.name, source.change) == ("가상증권 행동강령", "unchanged")


def test_a_firms_copy_that_names_no_firm_does_not_replace_the_associations_model(home, files):
    ingest_paths(home, rulebook(files / "협회", MODEL))
    ours = rulebook(files, MODEL, days=1)
    assert "--authority firm_rule" in only(ingest_paths(home, ours).failures)
    ingest_paths(home, ours, hints=Hints(authority=Authority.FIRM_RULE))
    assert ingest_paths(home, files).failures == []
    assert "3일" in text_of(home, f"{MODEL}||제1조")
    assert "1일" in text_of(home, f"사내{MODEL}||제1조")


def test_the_models_own_file_can_be_updated_in_place(home, files):
    ingest_paths(home, rulebook(files, MODEL))
    report = ingest_paths(home, rulebook(files, MODEL, days=5))
    assert report.failures == []
    assert "5일" in text_of(home, f"{MODEL}||제1조")


FRAME = [
    ("목적", "이 지침은 {} 업무의 처리에 필요한 사항을 정함을 목적으로 한다."),
    ("적용범위", "이 지침은 {}의 모든 임직원에게 적용한다."),
    ("용어의 정의", "이 지침에서 쓰는 용어의 뜻은 관계 법령에서 정하는 바에 따른다."),
    ("보칙", "이 지침에 정하지 아니한 사항은 {}장이 따로 정한다."),
]
SALES = [
    ("주문의 접수", "고객의 주문은 녹취되는 전화로 받아야 한다."),
    ("경품", "고객 한 사람에게 주는 경품은 3만원을 넘을 수 없다."),
    ("방문판매", "방문하기 전에 고객의 동의를 받아 기록하여야 한다."),
]
IT = [
    ("서버 점검", "운영 서버는 매월 한 번 취약점을 살펴야 한다."),
    ("비밀번호", "관리자 비밀번호는 분기마다 바꾼다."),
    ("백업", "원장 자료의 사본은 원격지에 소산하여 둔다."),
]


def guideline(folder, department, articles, tail=""):
    lines = [
        f"제{number}조({title}) {text.format(department)}"
        for number, (title, text) in enumerate([*FRAME[:3], *articles, FRAME[3]], 1)
    ]
    path = folder / department / "업무처리지침.txt"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("\n".join(["업무처리지침", "", *lines, tail]), "utf-8")
    return path


@pytest.mark.parametrize(
    ("articles", "options"),
    [
        pytest.param(IT, {}, id="own articles"),
        pytest.param(IT[:1], {}, id="nearly all frame"),
        pytest.param([SALES[0], *IT[1:]], {}, id="one article in common"),
        pytest.param([(a[0], b[1]) for a, b in zip(SALES, IT, strict=True)], {}, id="same titles"),
        pytest.param(IT, {"authority": Authority.FIRM_RULE}, id="--authority"),
        pytest.param(IT, {"edition": Edition(effective=date(2024, 1, 1))}, id="dated"),
    ],
)
def test_another_departments_guideline_does_not_replace_the_first(home, files, articles, options):
    ingest_paths(home, guideline(files, "영업부", SALES))
    other = guideline(files, "IT부", articles)
    assert "--name" in only(ingest_paths(home, other, hints=Hints(**options)).failures)
    assert "녹취" in text_of(home, "업무처리지침||제4조")
    ingest_paths(home, other, hints=Hints(name="IT부 업무처리지침"))
    assert len(current(home).library.sources) == 2


def test_two_departments_guidelines_in_one_run_are_not_taken_for_copies(home, files):
    guideline(files, "영업부", SALES[:1])
    guideline(files, "IT부", IT[:1])
    assert "--name" in only(ingest_paths(home, files).failures)


def test_an_amendment_that_renames_and_renumbers_is_the_same_rulebook(home, files):
    ingest_paths(home, guideline(files, "영업부", SALES))
    renamed = [(f"{title} 등", text.replace("3만원", "5만원")) for title, text in SALES]
    report = ingest_paths(home, guideline(files / "개정", "영업부", [IT[0], *renamed]))
    assert report.failures == []
    assert "replaces the text of 업무처리지침.txt" in only(report.remarks)
    assert "5만원" in text_of(home, "업무처리지침||제6조")


@pytest.mark.parametrize("filename", ["사본.txt", "사본.md"])
def test_a_text_once_replaced_comes_back_only_by_force(home, files, filename):
    ingest_paths(home, rulebook(files))
    ingest_paths(home, rulebook(files, days=5))
    ingest_paths(home, rebuild=True)
    old = rulebook(files, filename=filename)
    assert "제1조" in only(ingest_paths(home, old).failures)
    ingest_paths(home, files)
    assert "5일" in text_of(home, FIRST)
    ingest_paths(home, old, force=True)
    assert ingest_paths(home, old).failures == []
    assert "3일" in text_of(home, FIRST)


def test_a_file_edited_back_to_an_earlier_text_says_so(home, files):
    for days in (3, 5, 3):
        report = ingest_paths(home, rulebook(files, days=days))
    assert "제1조, going back" in only(report.remarks)


def test_a_copy_saved_before_the_held_one_does_not_undo_it(home, files):
    ingest_paths(home, rulebook(files, days=5))
    os.utime(old := rulebook(files, filename="옛것.txt"), (1, 1))
    assert "saved before" in only(ingest_paths(home, old).failures)
    assert "5일" in text_of(home, FIRST)


def test_a_copy_that_lacks_a_marked_amendment_does_not_undo_it(home, files):
    amended = [SALES[0], ("경품", "경품은 5만원을 넘을 수 없다. <개정 2024. 3. 1.>"), SALES[2]]
    ingest_paths(home, guideline(files, "영업부", amended))
    report = ingest_paths(home, guideline(files / "받은 편지", "영업부", SALES))
    assert "2024-03-01" in only(report.failures)
    assert "5만원" in text_of(home, "업무처리지침||제5조")


def test_an_amendment_of_an_annex_alone_is_not_undone(home, files):
    for folder, limit in (("가", 3), ("나", 5), ("다", 3)):
        annex = f"[별표 1] 한도\n선물은 {limit}만원으로 한다."
        report = ingest_paths(home, guideline(files / folder, "영업부", SALES, annex))
    assert "별표1" in only(report.failures)
    assert "5만원" in text_of(home, "업무처리지침||별표1")


def test_a_removed_source_leaves_no_objection_behind(home, files):
    ingest_paths(home, rulebook(files), guideline(files, "영업부", SALES))
    ingest_paths(home, rulebook(files, days=5))
    remove_source(ETHICS, Location(home))
    for days in (7, 3):
        assert ingest_paths(home, rulebook(files, days=days, filename=f"{days}.txt")).failures == []
