import io
from datetime import date

import docx
import pytest

from data.errors import JunbeopError
from tests.support.editions import edition, library_of
from tests.support.sample_library import sample_library
from workflow.lookup.digest import changes
from workflow.lookup.report import to_docx
from workflow.lookup.spreadsheet import to_csv

ACT = "예시투자자보호법"


def between(start, end, source=ACT):
    return changes(sample_library(), source, date.fromisoformat(start), date.fromisoformat(end))


def test_added_deleted_and_amended_with_the_rules_that_cite_them():
    found = {change.citation_id: change for change in between("2026-06-03", "2026-06-04").changes}
    assert {key: change.change for key, change in found.items()} == {
        "제4조": "amended",
        "제5조": "deleted",
        "제6조의2": "added",
        "제14조": "amended",
    }
    edits = [
        (s.operation, s.text.strip()) for s in found["제4조"].segments if s.operation != "kept"
    ]
    assert edits == [("removed", "1영업일"), ("added", "2영업일")]
    assert [rule.name for rule in found["제4조"].cited_by] == [
        "예시증권 투자권유준칙 제3조 제2항제2호"
    ]
    assert (found["제5조"].title, found["제5조"].successors) == (
        "위험의 고지",
        [f"{ACT}||제6조의2"],
    )


def test_a_future_day_shows_what_is_pending():
    assert [c.citation_id for c in between("2026-06-05", "2099-01-01").changes] == ["제7조"]


def test_days_before_the_first_edition_are_unknown_rather_than_all_new():
    articles = {"제1조": "하나. <개정 2010.1.1>", "제2조": "① 둘.\n② 셋. <개정 2020.1.1>"}
    library = library_of(edition("2020-01-01", "2020-03-01", articles))
    reply = changes(library, "예시법", date(2000, 1, 1), date(2021, 1, 1))
    [change] = reply.changes
    assert (change.citation_id, change.change, shown(change)) == ("제2조", "amended", ["② 셋."])
    assert "2020-03-01" in reply.notices[1]


def shown(change):
    marks = {"kept": "{}", "removed": "-{}", "added": "+{}"}
    return ["".join(marks[s.operation].format(s.text) for s in ln).strip() for ln in change.lines]


def test_a_period_includes_its_first_day():
    assert len(between("2026-06-04", "2026-06-04").changes) == 4


def test_only_the_changed_clauses_are_shown():
    text = "① 첫째다.\n② 다음을 지킨다.\n1. 하나\n2. %s 이내\n③ 셋째다."
    library = library_of(
        edition("2020-01-01", "2020-01-01", {"제1조": text % "3일"}),
        edition("2024-01-01", "2024-01-01", {"제1조": text % "5일"}),
    )
    [change] = changes(library, "예시법", date(2023, 1, 1), date(2025, 1, 1)).changes
    assert shown(change) == ["② 다음을 지킨다.", "2. -3일 +5일 이내"]


def test_a_provision_that_began_and_changed_in_the_period_has_both_dates():
    reply = between("2000-01-01", "2026-12-31")
    assert [
        (c.change, str(c.effective_date)) for c in reply.changes if c.citation_id == "제4조"
    ] == [
        ("added", "2020-07-08"),
        ("amended", "2026-06-04"),
    ]


def test_the_digest_leads_with_the_firms_rules_and_ends_with_what_is_pending():
    reply = between("2026-06-01", "2026-06-30", None)
    assert "예시증권 투자권유준칙 제3조 제2항제2호" in [each.rule.name for each in reply.reviews]
    assert reply.changes[0].evidence_id in {each.law for each in reply.reviews}
    assert [c.citation_id for c in reply.changes if c.pending] == ["제7조"]
    assert reply.changes[-1].pending


def test_the_exports_use_names_and_mark_the_edits():
    reply = between("2026-06-01", "2026-06-30", None)
    paragraphs = docx.Document(io.BytesIO(to_docx(reply))).paragraphs
    assert "1영업일 " in [run.text for each in paragraphs for run in each.runs if run.font.strike]
    for text in ("\n".join(each.text for each in paragraphs), to_csv(reply).decode()):
        assert "예시 투자자 보호법 제6조의2" in text
        assert "예시증권 투자권유준칙 제3조" in text
        assert "||" not in text


def test_a_change_pending_in_the_only_edition_is_not_called_new():
    addenda = [
        "부칙 <제1호,2010.1.1>\n\n이 법은 공포한 날부터 시행한다.",
        "부칙 <제2호,2020.1.1>\n\n이 법은 공포한 날부터 시행한다. "
        "다만, 제1조의 개정규정은 2030년 1월 1일부터 시행한다.",
    ]
    library = library_of(edition("2020-01-01", "2020-01-01", {"제1조": "열흘."}, addenda, "2"))
    [change] = changes(library, "예시법", date(2025, 1, 1), date(2031, 1, 1)).changes
    assert (change.change, change.before) == ("amended", None)
    assert "저장되어 있지 않습니다" in change.notices[0]


@pytest.mark.parametrize(
    ("start", "source", "cause"),
    [
        ("2030-01-01", ACT, "늦습니다"),
        ("2020-01-01", "없는법", "없습니다"),
        ("2020-01-01", "법원판례", "사례"),
    ],
)
def test_refusals(start, source, cause):
    with pytest.raises(JunbeopError, match=cause):
        between(start, "2026-01-01", source)


def test_an_annex_is_not_new_because_earlier_files_carried_none():
    annexes = ["부칙 <제2호, 2024.1.1>", "2024년 6월 1일부터 시행한다.", "[별표 1]", "종류"]
    annexes += ["[별표 2] <개정 2024.1.1>", "한도"]
    library = library_of(
        edition("2020-01-01", "2020-01-01", {"제1조": "하나."}),
        edition("2024-01-01", "2024-06-01", {"제1조": "하나."}, annexes),
    )
    found = changes(library, "예시법", date(2024, 3, 1), date(2025, 1, 1)).changes
    assert [(each.citation_id, each.change) for each in found] == [("별표2", "amended")]
