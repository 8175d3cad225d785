"""The accuracy targets, on the real corpus."""

import json
from datetime import date
from pathlib import Path

import pytest

from data.citations.citer import Citer
from data.index.generation import Index
from data.index.location import Location
from tests.support.shared import SHARED
from workflow.check.checker import Checker
from workflow.search.searcher import Searcher

OURS = Path(__file__).parents[3] / "benchmarks" / "questions" / "claims.jsonl"


@pytest.mark.parametrize("path", [SHARED / "eval" / "claims.jsonl", OURS], ids=["shared", "ours"])
async def test_targets(corpus_home, path):
    generation = Index(Location(corpus_home)).current()
    searcher, checker = Searcher(generation, Citer(generation.library)), Checker()
    rows = [json.loads(line) for line in path.read_text("utf-8").splitlines()]
    pairs = [
        (
            row["verdict"],
            (await checker.check(searcher, row["text"], as_of=date(2027, 1, 2))).verdict,
        )
        for row in rows
    ]
    true = [ours for gold, ours in pairs if gold == "match"]
    assert sum(gold == ours for gold, ours in pairs) >= 0.7 * len(pairs)
    assert sum(ours == "match" != gold for gold, ours in pairs) <= 0.01 * len(pairs)
    assert true.count("mismatch") <= 0.03 * len(true)
