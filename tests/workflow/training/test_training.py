import json
from pathlib import Path

import numpy as np
import pytest

from data.law.source import Authority
from data.parse.documents import Hints
from data.vocabulary.matcher import EXAMPLES, unit
from tests.support.rulebooks import current, ingest_paths, rulebook
from tests.support.shared import SHARED
from workflow.evaluation.rows import letters, read_rows
from workflow.training.corpus import Corpus
from workflow.training.embedding import train_matcher
from workflow.training.networks import Choice, fit_choices

pytestmark = pytest.mark.slow

FIRM = "나래증권"
OURS = Path(__file__).parents[3] / "benchmarks" / "questions"


def asked(files):
    return {
        letters(json.loads(line)["query"]) for f in files for line in f.read_text().splitlines()
    }


def test_the_examples_are_many_and_none_is_a_test_question():
    examples = asked(EXAMPLES.rglob("*.jsonl"))
    tests = [OURS / "inbox.jsonl", OURS / "firm" / "questions.jsonl"]
    tests += [*SHARED.glob("eval/inbox.jsonl"), *SHARED.glob("eval/firm/questions.jsonl")]
    assert sum(bool(row.key) for f in EXAMPLES.glob("*.jsonl") for row in read_rows(f)) > 15_000
    # Two writers do sometimes send the same few words.
    assert len(examples & asked(tests)) < len(asked(tests)) / 50


def test_the_matcher_learns_its_examples_and_nothing_of_a_real_firm(tmp_path):
    paths = EXAMPLES / "firms" / FIRM, rulebook(tmp_path, "실제증권 윤리규정")
    ingest_paths(tmp_path / "home", *paths, hints=Hints(authority=Authority.FIRM_RULE))
    corpus = Corpus(current(tmp_path / "home"), [FIRM])
    examples = list(corpus.examples([EXAMPLES / f"firm-{FIRM}.jsonl"]))
    matcher = train_matcher(corpus, examples)
    clauses = unit(corpus.matrix(matcher.terms) @ matcher.vectors[:-1])
    right = [(clauses @ matcher.embed(e.terms)).argmax() in e.clauses for e in examples]
    assert len(right) > 350
    assert np.mean(right) > 0.8
    assert not any(entry.source.startswith("실제") for entry in corpus.entries)


def test_a_network_learns_both_to_choose_and_to_decline():
    lists = np.random.default_rng(0).normal(size=(300, 5, 2)).astype(np.float32)
    rights = [list((rows[:, 0] > 1) & (rows[:, 0] == rows[:, 0].max())) for rows in lists]
    network = fit_choices(list(map(Choice, lists, rights, rights)), [8], 300)
    low, high = network(np.array([[0, 0], [2, 0]], np.float32))
    assert low < 0 < high
