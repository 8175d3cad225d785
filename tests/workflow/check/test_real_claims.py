"""The accuracy targets, on the real corpus and on sets that the weights were not fitted on."""

import json
from collections import Counter
from datetime import date

import pytest

from data.citations.citer import Citer
from data.index.generation import Index
from data.index.location import Location
from tests.support.shared import SHARED
from workflow.check.checker import Checker
from workflow.evaluation.memos import score_memo
from workflow.evaluation.rows import read_rows
from workflow.search.searcher import Searcher

AS_OF = date(2027, 1, 2)


@pytest.fixture(scope="module")
def check(corpus_home):
    generation = Index(Location(corpus_home)).current()
    searcher, checker = Searcher(generation, Citer(generation.library)), Checker()
    return lambda text, _=None: checker.check(searcher, text, as_of=AS_OF)


async def test_claims(check):
    lines = (SHARED / "eval" / "claims.jsonl").read_text("utf-8").splitlines()
    rows = [json.loads(line) for line in lines]
    pairs = [(row["verdict"], (await check(row["text"])).verdict) for row in rows]
    assert sum(gold == ours for gold, ours in pairs) >= 0.82 * len(pairs)
    assert sum(ours == "match" != gold for gold, ours in pairs) <= 1
    assert pairs.count(("match", "mismatch")) <= 2


async def test_memos(check):
    memos = read_rows(SHARED / "eval" / "memos.jsonl")
    outcomes = [outcome for memo in memos for outcome in await score_memo(memo, check)]
    counts = Counter((*outcome.expected, *outcome.got) for outcome in outcomes)
    labels = Counter(outcome.expected[0] for outcome in outcomes)
    assert counts["mismatch", "mismatch"] >= 0.7 * labels["mismatch"]
    assert counts["match", "match"] >= 0.6 * labels["match"]
    assert counts["mismatch", "match"] <= 1
    assert counts["match", "mismatch"] <= 2
    assert counts["match", "skipped"] + counts["mismatch", "skipped"] <= 2
