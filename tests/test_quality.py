"""Quality on the real corpus, with default settings, may not fall. docs/figures.md has the figures.

The floors sit two or three questions under them, since int8 arithmetic differs between CPUs.
"""

import asyncio
from contextlib import closing

import pytest

from app.cli.evaluate import score_files
from app.service import Service
from tests.support.models import RERANKER
from tests.support.serving import settings_for
from tests.support.shared import SHARED

AT_LEAST = {
    "inbox": {
        "right first": 0.84,
        "deciding words first": 0.77,
        "to the point": 0.85,
        "unanswerable declined": 0.74,
        "follow-up in first three": 0.85,
    },
    "desk": {"hit@5": 0.97, "deciding words quoted": 0.93},
    "fsc": {"hit@5": 0.92, "MRR": 0.80},
    "cases": {"hit@5": 0.94, "MRR": 0.89},
    "unanswerable": {"unanswerable declined": 0.9},
    "citations": {"exactly right": 1},
    "claims": {"verdict right": 0.75},
}
AT_MOST = {
    "answerable declined": 0.04,
    "bad citation called valid": 0,
    "wrongly match": 0.01,
    "true claim called mismatch": 0.03,
}


@pytest.fixture(scope="module")
def service(corpus_home):
    with closing(Service(settings_for(corpus_home, reranker_model=RERANKER))) as service:
        yield service


@pytest.mark.parametrize("name", AT_LEAST)
def test_quality_holds(service, name):
    (scored,) = asyncio.run(
        score_files(service, [SHARED / "eval" / f"{name}.jsonl"])
    ).files.values()
    values = {measure: figure.value for measure, figure in scored.figures.items()}
    assert not any(outcome.degraded for outcome in scored.outcomes)
    assert {m: values[m] for m, floor in AT_LEAST[name].items() if values[m] < floor} == {}
    assert {m: values[m] for m, ceiling in AT_MOST.items() if values.get(m, 0) > ceiling} == {}
