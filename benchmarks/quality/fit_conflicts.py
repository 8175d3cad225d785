"""Fit the weights that choose the law on the same matter as a firm's rule.

    python benchmarks/quality/fit_conflicts.py HOME    # a home with the public sources

An article of firm_rules.jsonl teaches its relation, and not which provision decides it. The
fictional firms' rulebooks teach that a rule is rarely laxer. All are model-written and
model-labelled. The figures printed are from five folds.
"""

import json
import sys
from collections import Counter
from datetime import date
from pathlib import Path

import numpy as np
from scipy.optimize import minimize

from data.citations.citer import Citer
from data.index.generation import Index
from data.index.location import Location
from data.parse.documents import Hints, parse_file
from workflow.conflicts.candidates import Finder
from workflow.conflicts.pairing import WEIGHTS, choose
from workflow.conflicts.pairs import Relation

ROOT = Path(__file__).parents[2]
AS_OF = date(2027, 1, 2)
DECAY, FOLDS = 0.2, 5
LAWFUL = "lawful"
# What a pair earns for a lawful article, beside 1 for none: most are the office's own affair.
EARNS = {Relation.SAME: 0.6, Relation.STRICTER: 0.8, Relation.UNCLEAR: 0.6}


def articles():
    lines = (ROOT / "benchmarks/questions/firm_rules.jsonl").read_text("utf-8").splitlines()
    rows = list(map(json.loads, lines))
    text = "\n".join(f"제{n}조({row['title']}) {row['text']}" for n, row in enumerate(rows, 1))
    [labelled] = parse_file(f"가상증권 업무규정\n{text}".encode(), "규정.txt", Hints())
    yield from zip(labelled.provisions, (row["relation"] for row in rows), strict=True)
    for path in sorted((ROOT / "data/vocabulary/examples/firms").glob("*/*")):
        [rulebook] = parse_file(path.read_bytes(), path.name, Hints())
        yield from ((provision, LAWFUL) for provision in rulebook.provisions)


def cases(rules, label):
    """Groups of candidates, with what each earns, and last what choosing none does."""
    groups = [candidates for _, candidates in rules if candidates]
    if label == LAWFUL or (label == Relation.SAME and len(groups) > 1):
        none = 1.0 if label == LAWFUL else 0.2
        return [(g, [*(EARNS.get(c.relation, 0.0) for c in g), none]) for g in groups]
    telling = [g for g in groups if any(c.relation == label for c in g)]
    if not telling:
        return []
    group = max(telling, key=lambda g: max(c.signals["clause"] for c in g if c.relation == label))
    return [(group, [*(float(c.relation == label) for c in group), 0.0])]


def fit(examples):
    found = [case for _, rules, label in examples for case in cases(rules, label)]
    names = sorted({name for group, _ in found for each in group for name in each.signals})
    rows = [signals for group, _ in found for signals in [*(c.signals for c in group), {}]]
    matrix = np.array([[row.get(name, 0) for name in names] for row in rows], float)
    earns = np.array([each for _, earned in found for each in earned]) + 0.003  # labels err
    owner = np.repeat(range(len(found)), [len(earned) for _, earned in found])

    def loss(weights):
        odds = np.exp(np.clip(matrix @ weights, -60, 60))
        every, right = np.bincount(owner, odds), np.bincount(owner, odds * earns)
        slope = matrix.T @ (odds / every[owner] - odds * earns / right[owner])
        return np.log(every / right).sum() + DECAY * weights @ weights, slope + 2 * DECAY * weights

    weights = minimize(loss, np.zeros(len(names)), jac=True, method="L-BFGS-B").x
    return dict(zip(names, weights.round(3).tolist(), strict=True))


def relation_of(provision, rules, weights):
    found = {pair.relation for pair in choose(provision, rules, weights)}
    order = (Relation.LAXER, Relation.STRICTER, Relation.SAME, Relation.UNCLEAR)
    return next((each.value for each in order if each in found), "no pair")


def main(home):
    generation = Index(Location(Path(home))).current()
    finder = Finder(generation, Citer(generation.library))
    examples = [(each, finder.candidates(each, AS_OF), label) for each, label in articles()]
    counts = Counter()
    for fold in range(FOLDS):
        weights = fit([each for n, each in enumerate(examples) if n % FOLDS != fold])
        counts.update(
            (label, relation_of(provision, rules, weights))
            for provision, rules, label in examples[fold::FOLDS]
        )
    for (label, found), count in sorted(counts.items()):
        print(f"{label:>8} taken for {found:<8} {count:>4}")
    WEIGHTS.write_text(json.dumps(fit(examples), indent=1) + "\n", "utf-8")


if __name__ == "__main__":
    main(sys.argv[1])
