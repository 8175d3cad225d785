from datetime import date

from data.law.source import Lane
from tests.support.sample_library import sample_library
from workflow.lookup.sources import list_sources


def summaries(day):
    return {source.key: source for source in list_sources(sample_library(), day).sources}


def test_counts_and_dates_are_those_of_the_day():
    before, after = (summaries(date(2026, 6, day))["예시투자자보호법"] for day in (3, 4))
    assert (before.deleted, before.pending, before.effective_date) == (0, 5, date(2020, 7, 8))
    assert (after.deleted, after.pending, after.effective_date) == (1, 1, date(2026, 6, 4))
    assert len(after.editions) == 2


def test_rules_come_first_and_an_undated_one_says_so():
    first, *_, last = summaries(date(2026, 6, 4)).values()
    assert (first.lane, last.lane) == (Lane.RULES, Lane.CASES)
    assert ("어느 날짜에나" in first.notices[0], last.notices) == (True, [])
