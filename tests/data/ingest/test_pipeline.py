import os
import shutil
import unicodedata

import pytest
from filelock import FileLock

from data.errors import IndexUnavailableError, IngestError
from data.index.catalog import PART_BITS, Record
from data.index.location import Location
from data.index.store import Field, Probe
from data.index.terms import Lexicon
from data.ingest import pipeline, writer
from data.korean.dates import today
from data.law.source import Lane
from data.parse.documents import Hints
from data.vocabulary.matcher import shipped_matcher
from tests.support.rulebooks import current, ingest_paths, rulebook, text_of

ETHICS, FIRST = "가상증권윤리규정", "가상증권윤리규정||제1조"


@pytest.fixture
def home(tmp_path):
    return tmp_path / "home"


@pytest.fixture
def files(tmp_path):
    return tmp_path / "files"


def test_without_an_index_the_error_says_how_to_make_one(home):
    with pytest.raises(IndexUnavailableError, match="junbeop ingest"):
        current(home)


def test_an_unreadable_file_is_named_and_the_rest_go_on(home, files):
    rulebook(files)
    (files / "깨진.hwp").write_bytes(b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(100))
    (files / "빈.txt").touch()
    (files / ".DS_Store").write_bytes(b"\0")
    report = ingest_paths(home, files, files / "없는.txt")
    assert {os.path.basename(note.file) for note in report.failures} == {  # noqa: PTH119
        "깨진.hwp",
        "빈.txt",
        "없는.txt",
    }
    assert [(s.name, s.lane, s.provisions, s.change) for s in report.sources] == [
        ("가상증권 윤리규정", Lane.RULES, 10, "added")
    ]


def test_nothing_readable_publishes_nothing(home, files):
    report = ingest_paths(home, files / "없는.txt")
    assert (report.sources, report.generation) == ([], None)


@pytest.mark.parametrize(
    ("folder", "lane", "expected"),
    [
        ("laws", None, Lane.LAWS),
        (unicodedata.normalize("NFD", "법규"), None, Lane.LAWS),
        ("laws/rules", None, Lane.RULES),
        ("laws", Lane.RULES, Lane.RULES),
    ],
)
def test_the_lane_comes_from_the_option_or_the_nearest_folder(home, files, folder, lane, expected):
    rulebook(files / folder)
    assert ingest_paths(home, files, hints=Hints(lane=lane)).sources[0].lane is expected


def test_the_same_files_again_change_nothing(home, files):
    first = ingest_paths(home, rulebook(files))
    again = ingest_paths(home, files)
    assert (again.generation, again.sources[0].change) == (first.generation, "unchanged")


def test_an_update_replaces_its_source_and_leaves_the_rest(home, files):
    ingest_paths(home, rulebook(files), rulebook(files, "가상증권 보안규정"))
    shutil.rmtree(files)
    for days in (5, 3):  # and back again
        assert ingest_paths(home, rulebook(files, days=days)).sources[0].change == "updated"
        assert f"{days}일 이내" in text_of(home, FIRST)
    assert "3일 이내" in text_of(home, "가상증권보안규정||제1조")


def test_only_the_changed_provision_is_indexed_again(home, files, monkeypatch):
    ingest_paths(home, rulebook(files))
    indexed, body_of = [], writer.body_of
    monkeypatch.setattr(writer, "body_of", lambda p, w: indexed.append(p) or body_of(p, w))
    ingest_paths(home, rulebook(files, days=5))
    assert [provision.evidence_id for provision in indexed] == [FIRST]


def test_updates_end_in_the_same_index_as_one_full_ingest(home, files, tmp_path):
    ingest_paths(home, rulebook(files, articles=9), rulebook(files, "가상증권 보안규정"))
    ingest_paths(home, rulebook(files, days=5))
    pipeline.remove_source("가상증권보안규정", Location(home))
    ingest_paths(tmp_path / "fresh", rulebook(files, days=5))
    for record in (Record.CATALOG, Record.FREQUENCIES):
        assert current(home).record(record) == current(tmp_path / "fresh").record(record)


def test_an_update_that_drops_many_articles_needs_force(home, files):
    ingest_paths(home, rulebook(files))
    with pytest.raises(IngestError, match=r"drop 6 of the 10 .*--force"):
        ingest_paths(home, rulebook(files, articles=4))
    assert len(current(home).library.ids(ETHICS)) == 10
    ingest_paths(home, files, force=True)
    assert len(current(home).library.ids(ETHICS)) == 4


def test_of_two_copies_the_last_saved_is_used_and_the_other_named(home, files):
    new = rulebook(files, days=5, filename="가.txt")
    old = rulebook(files, days=3, filename="나.txt")
    os.utime(old, (1, 1))
    for _ in range(2):
        report = ingest_paths(home, new, old)
        assert "5일 이내" in text_of(home, FIRST)
        assert [note.file for note in report.remarks if "not used" in note.text] == [str(old)]


def test_two_different_rulebooks_with_one_title_are_not_merged(home, files):
    rulebook(files, filename="가.txt")
    other = files / "나.txt"
    other.write_text("가상증권 윤리규정\n\n제1조(복장) 단정히 입는다.\n제2조(인사) 서로 인사한다.")
    os.utime(other, (1, 1))
    (failure,) = ingest_paths(home, files).failures
    assert (failure.file, "--name" in failure.text) == (str(other), True)


def test_the_same_file_with_a_name_corrects_the_name(home, files):
    ingest_paths(home, rulebook(files))
    ingest_paths(home, files, hints=Hints(name="가상증권 행동강령"))
    assert list(current(home).library.sources) == ["가상증권행동강령"]


def test_a_new_source_is_linked_from_rules_that_named_it_before(home, files):
    files.mkdir()
    (files / "세칙.txt").write_text(
        "가상증권 선물지침\n\n제1조(목적) 가상증권 윤리규정 제1조에 따른 절차를 정한다.\n"
        "제2조(서식) 보고는 서면으로 한다."
    )
    ingest_paths(home, files)
    ingest_paths(home, rulebook(files))
    incoming = current(home).library.references_to(FIRST, today())
    assert [reference.origin for reference in incoming] == ["가상증권선물지침||제1조"]


@pytest.mark.parametrize("damage", ["deleted", "garbled"])
def test_a_lost_index_is_rebuilt_from_the_originals(home, files, damage):
    ingest_paths(home, rulebook(files))
    shutil.rmtree(files)
    (home / "memo.sqlite").unlink()
    if damage == "deleted":
        shutil.rmtree(home / "index")
    else:
        for file in (home / "index").rglob("*.json"):
            file.write_text("{")
        with pytest.raises(IndexUnavailableError, match="--rebuild"):
            current(home)
    ingest_paths(home, rebuild=True)
    assert "3일 이내" in text_of(home, FIRST)


def test_an_upgrade_that_indexes_differently_rebuilds_everything(home, files, monkeypatch):
    ingest_paths(home, rulebook(files))
    monkeypatch.setattr(pipeline, "_recipe", lambda _: "newer")
    ingest_paths(home, rulebook(files, "가상증권 보안규정"))
    generation = current(home)
    assert (generation.header.recipe, len(generation.library.sources)) == ("newer", 2)


def test_an_index_of_a_later_format_is_refused(home, files, monkeypatch):
    monkeypatch.setattr(writer, "FORMAT", 99)
    with pytest.raises(IndexUnavailableError, match="format 99"):
        ingest_paths(home, rulebook(files))
        current(home)


def test_a_second_ingest_says_who_holds_the_lock(home, files):
    ingest_paths(home, rulebook(files))
    with FileLock(home / "ingest.lock"), pytest.raises(IngestError, match=f"process {os.getpid()}"):
        ingest_paths(home, files)


def test_a_new_or_amended_clause_is_matched_with_no_further_step(home, files):
    def nearest():
        matcher, words = shipped_matcher(), Lexicon().matchable("선물을 5일 이내에 보고")
        vector = matcher.embed(dict.fromkeys(words, 1)).tolist()
        generation = current(home)
        (found,) = generation.store.nearest(
            [Probe(Field.CLAUSE, vector, "규정", today().toordinal(), 50)]
        )
        return len(found), generation.body(found[0][0] >> PART_BITS).provision.text

    ingest_paths(home, rulebook(files))
    ingest_paths(home, rulebook(files, days=5))
    assert nearest() == (10, text_of(home, FIRST))


def test_unattended_one_update_that_is_cut_short_holds_up_no_other(tmp_path):
    home, files = tmp_path / "home", tmp_path / "files"
    ingest_paths(home, rulebook(files))
    rulebook(files, articles=5, days=9)
    rulebook(files, "가상증권 출장규정")
    report = ingest_paths(home, files, unattended=True)
    assert ["cut short" in failure.text for failure in report.failures] == [True]
    assert len(current(home).library.ids("가상증권윤리규정")) == 10
    assert "가상증권출장규정" in current(home).library.sources
