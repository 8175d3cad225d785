from datetime import date

import pytest

from data.errors import JunbeopError
from tests.support.editions import edition, library_of
from tests.support.sample_library import sample_library
from workflow.lookup.changes import changes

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
    assert [c.citation_id for c in between("2026-06-04", "2099-01-01").changes] == ["제7조"]


def test_days_before_the_first_edition_are_unknown_rather_than_all_new():
    reply = between("2000-01-01", "2021-01-01")
    assert reply.changes == []
    assert "2020-07-08" in reply.notices[0]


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
