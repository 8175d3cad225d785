import json
from datetime import date
from pathlib import Path

import pytest

from data.citations.citer import Citer
from data.errors import NotFoundError
from tests.support.cited_law import ACT, DAY, RULE, fictional_library, real_library
from tests.support.sample_library import sample_library
from tests.support.shared import needs_shared
from workflow.lookup.citations import check_citations
from workflow.lookup.provisions import MOST_LINKS_OF_A_RELATION, show_provision


def test_a_provision_comes_whole_with_its_links():
    reply = show_provision(Citer(fictional_library()), "별빛법 5조", DAY)
    assert (reply.status, reply.authority_label) == ("in_force", "법률")
    assert reply.text == fictional_library().in_force(reply.evidence_id, DAY).text
    penalty = reply.referenced_by[0]
    assert (penalty.evidence_id, penalty.pinpoint) == (f"{ACT}||제7조", "제1호")
    assert penalty.label == "가상의 별빛 거래에 관한 법률 제7조제1호"
    assert (penalty.title, penalty.relation) == ("벌칙", "penalises")
    assert reply.referenced_by_total == len(reply.referenced_by) == 4


def test_links_say_what_cannot_be_opened():
    citer = Citer(fictional_library())
    assert not any(
        link.in_corpus for link in show_provision(citer, "별빛법 2조의2", DAY).references
    )
    links = show_provision(citer, f"{RULE}||제3조", DAY).references
    assert [link.citation_id for link in links if link.deleted] == ["제3조"]


@pytest.mark.parametrize(
    ("asked", "day", "status"),
    [
        ("별빛법 5조", date(2024, 12, 31), "in_force"),
        ("별빛법 5조", date(2025, 1, 1), "deleted"),
        ("별빛법 5조의2", date(2024, 12, 31), "pending"),
    ],
)
def test_status_on_a_day(asked, day, status):
    assert show_provision(Citer(fictional_library(amended=True)), asked, day).status == status


def test_a_day_before_the_first_version():
    with pytest.raises(NotFoundError) as raised:
        show_provision(Citer(fictional_library()), "별빛법 5조", date(2001, 1, 1))
    assert raised.value.suggestions == [f"{ACT}||제5조"]


def test_case_facts():
    reply = show_provision(Citer(sample_library()), "제2099-1호", DAY)
    assert reply.case.compensation_ratio == "60%"


def test_citations_reply():
    reply = check_citations(Citer(fictional_library()), "별빛법 제3조와 달빛법 제1조", DAY)
    assert [citation.text for citation in reply.wrong] == ["별빛법 제3조"]
    second = reply.model_dump(mode="json")["citations"][1]
    assert (second["start"], second["evidence_id"], second["status"]) == (9, None, "outside_corpus")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("별빛법 제2조제1항 및 제3항", [("제1항, 제3항", "valid")]),
        ("별빛법 제2조제1항 및 제9항", [("제1항, 제9항", "no_such_paragraph")]),
        ("별빛법 제2조제1항부터 제2항", [("제1항, 제2항", "deleted")]),
        ("별빛법 제2조제1항 및 같은 조 제3항", [("제1항", "valid"), ("제3항", "valid")]),
        ("별빛법 제2조제1항, 제4조제1항", [("제1항", "valid"), ("제1항", "valid")]),
    ],
)
def test_a_list_of_parts_is_one_citation(text, expected):
    found = check_citations(Citer(fictional_library()), text, DAY).citations
    assert [(citation.pinpoint, citation.status) for citation in found] == expected
    assert (found[0].start, found[-1].end) == (0, len(text))


@needs_shared
def test_benchmark_texts_come_out_as_labelled():
    citer = Citer(real_library())
    path = Path(__file__).parents[3] / "benchmarks" / "questions" / "citations.jsonl"
    rows = [json.loads(line) for line in path.read_text("utf-8").splitlines()]
    found = {
        row["text"]: [
            citation.model_dump(include={"evidence_id", "status"})
            for citation in check_citations(citer, row["text"], DAY).citations
        ]
        for row in rows
    }
    assert found == {row["text"]: row["citations"] for row in rows}


@needs_shared
def test_many_links_are_bounded():
    reply = show_provision(Citer(real_library()), "민법 750조", DAY)
    cases = [link for link in reply.referenced_by if link.relation == "applies"]
    assert len(cases) == MOST_LINKS_OF_A_RELATION < reply.referenced_by_total


@pytest.mark.parametrize(
    ("text", "status", "article", "through"),
    [
        ("별빛법 제2조부터 제4조", "valid", "제2조", "제4조"),
        ("별빛법 제2조제1항 내지 제4조제2항", "valid", "제2조", "제4조"),
        ("별빛법 제2조부터 제99조", "no_such_article", None, None),
        ("별빛법 제3조~제7조", "deleted", "제3조", "제7조"),
        ("별빛법 제1조부터 제3조", "deleted", "제3조", "제3조"),
        ("별빛법 제2조부터 제4조제9항", "no_such_paragraph", "제4조", "제4조"),
    ],
)
def test_a_range_is_one_citation_that_hides_no_faulty_end(text, status, article, through):
    [found] = check_citations(Citer(fictional_library()), text, DAY).citations
    ids = [each and f"{ACT}||{each}" for each in (article, through)]
    assert (found.text, found.status, found.evidence_id, found.through) == (text, status, *ids)


@needs_shared
def test_a_long_range_costs_no_more_than_a_short_one():
    citer = Citer(real_library())
    short, long = (
        check_citations(citer, f"민법 제1조부터 제{last}조까지, " * 50, DAY) for last in (20, 1000)
    )
    assert len(long.citations) == 50
    assert len(long.model_dump_json()) < 1.1 * len(short.model_dump_json())
