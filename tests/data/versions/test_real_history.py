"""자본시장법, its decree and 금소법, from every edition and format at hand."""

from datetime import date
from functools import cache

import pytest

from data.law.provision import Kind
from data.law.source import source_key
from data.parse.documents import Hints, parse_file
from data.versions.marks import wording
from data.versions.standing import standing
from data.versions.successors import table
from data.versions.timeline import timeline
from tests.support.editions import library_of, text_on
from tests.support.shared import SHARED, needs_shared
from workflow.lookup.digest import changes

pytestmark = needs_shared

CAPITAL, CONSUMER = "자본시장과금융투자업에관한법률", "금융소비자보호에관한법률"


@cache
def documents(key):
    folders = ("history", "corpus/laws", "formats/mirror")
    paths = [path for folder in folders for path in sorted((SHARED / folder).glob(f"{key}_*"))]
    return [d for path in paths for d in parse_file(path.read_bytes(), path.name, Hints())]


@cache
def library(key):
    return library_of(*documents(key))


DAYS = {
    "shown deleted, yet in force": (CAPITAL, "제47조", "2021-01-15", "in_force"),
    "its last day": (CAPITAL, "제47조", "2021-03-24", "in_force"),
    "deleted": (CAPITAL, "제47조", "2021-03-25", "deleted"),
    "deleted in a gap, the day before": (CAPITAL, "제24조", "2016-07-31", "in_force"),
    "deleted in a gap": (CAPITAL, "제24조", "2016-08-01", "deleted"),
    "added, in an edition that started sooner": (CAPITAL, "제229조의2", "2026-03-10", "pending"),
    "added": (CAPITAL, "제229조의2", "2026-03-17", "in_force"),
    "a new Act": (CONSUMER, "제19조", "2021-01-15", "pending"),
    "deferred for advisers only": (CONSUMER, "제19조", "2021-03-25", "in_force"),
    "deferred for all": (CONSUMER, "제28조", "2021-09-24", "pending"),
}


@pytest.mark.parametrize(("key", "article", "day", "status"), DAYS.values(), ids=DAYS)
def test_status(key, article, day, status):
    assert standing(library(key), f"{key}||{article}", date.fromisoformat(day)).status == status


def test_a_late_start_keeps_the_newer_amendment():
    before, amended, later = (
        text_on(library(CAPITAL), "제206조", day)
        for day in ("2026-03-05", "2026-03-06", "2026-03-17")
    )
    assert before != amended == later


def test_a_deferred_article_is_a_notice_until_it_starts():
    current = standing(library(CAPITAL), f"{CAPITAL}||제166조", date(2027, 2, 3))
    assert current.provision.text == text_on(library(CAPITAL), "제166조", "2025-01-01")
    assert any("2027-02-04" in notice for notice in current.notices)
    newest_alone = library_of(documents(CAPITAL)[-1])
    assert standing(newest_alone, f"{CAPITAL}||제166조", date(2027, 2, 3)).status == "pending"


@pytest.mark.parametrize(("key", "number"), [(CAPITAL, "21061"), (CONSUMER, "21065")])
def test_xml_and_markdown_of_one_promulgation_are_one_edition(key, number):
    pair = [d for d in documents(key) if d.source.editions[0].number == number]
    one, other = (
        {p.citation_id: wording(p.text) for p in d.provisions if p.kind == Kind.ARTICLE}
        for d in pair
    )
    assert one == other
    assert len(timeline(pair)[0].editions) == 1


def test_the_order_of_ingest_does_not_matter():
    def spans(given):
        return [(p.citation_id, p.valid_from, wording(p.text)) for p in timeline(given)[1]]

    assert spans(documents(CAPITAL)) == spans(documents(CAPITAL)[::-1])


@pytest.mark.parametrize("number", ["11845", "17112", "19566"])
def test_without_an_edition_its_text_is_recovered_or_doubted(number):
    full = library(CAPITAL)
    [day] = {e.effective for e in full.sources[CAPITAL].editions if e.number == number}
    rest = library_of(*(d for d in documents(CAPITAL) if d.source.editions[0].number != number))
    pairs = [(full.in_force(key, day), rest.in_force(key, day)) for key in full.ids(CAPITAL)]
    silently_wrong = [
        truth.citation_id
        for truth, guess in pairs
        if truth and guess and wording(truth.text) != wording(guess.text)
        if not any(d.start <= day < d.end for d in (*truth.doubts, *guess.doubts))
    ]
    assert silently_wrong == []


@pytest.mark.parametrize("move", table().moves, ids=lambda move: move.to)
def test_successors_agree_with_the_editions(move):
    origin, heir = source_key(move.origin), source_key(move.to)
    old, new = library(origin), library(heir)
    for article in move.articles:
        *_, last, deletion = old.versions(f"{origin}||{article.id}")
        assert (last.title, deletion.deleted) == (article.title, True)
        assert deletion.valid_from == move.effective
        for citation_id, title in article.now.items():
            assert new.versions(f"{heir}||{citation_id}")[-1].title == title
    deleted_that_day = {
        entry.citation_id
        for entry in old.entries
        if entry.deleted and entry.kind == Kind.ARTICLE and entry.valid_from == move.effective
    }
    assert deleted_that_day == {article.id for article in move.articles}


def test_repealed_acts_are_those_that_the_enactment_lists():
    [repeal] = table().repeals
    enactment = library(CAPITAL).in_force(f"{CAPITAL}||부칙제8635호", repeal.effective).text
    listed = wording(enactment.partition("폐지")[2].partition("제3조")[0])
    assert all(wording(act) in listed for act in repeal.acts)


def test_a_period_tells_what_began_on_its_first_day_and_what_it_cannot_settle():
    week = changes(library(CAPITAL), CAPITAL, date(2021, 3, 25), date(2021, 3, 31))
    assert ("제47조", "deleted") in {(each.citation_id, each.change) for each in week.changes}
    year = changes(library(CAPITAL), CAPITAL, date(2021, 1, 1), date(2021, 12, 31))
    assert "제249조의23" in year.notices[0]


def test_an_article_that_started_late_is_new_on_that_day():
    found = changes(library(CONSUMER), CONSUMER, date(2021, 1, 1), date(2024, 1, 1)).changes
    assert [(c.change, str(c.effective_date)) for c in found if c.citation_id == "제28조"] == [
        ("added", "2021-09-25"),
        ("amended", "2023-10-12"),
    ]
