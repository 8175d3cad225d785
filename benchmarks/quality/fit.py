"""Refit workflow/search/weights.json: `python -m benchmarks.quality.fit FILE…`."""

import json
import sys
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from statistics import fmean

import numpy as np

from benchmarks.quality.bench import Bench, Case, retrieve
from benchmarks.quality.softmax import Choice, fit, held_out_scores
from data.law.source import Lane
from workflow.evaluation.scoring import quotes_any
from workflow.evidence.grounds import by_kind, grounds_signals
from workflow.evidence.reader import Reader
from workflow.search import tuning as tuning_module
from workflow.search.searcher import Searcher
from workflow.search.tuning import TUNING, Weights

DECAY = 0.002
DECLINED_SHARE = 0.035  # of answerable questions, before cases and rules rescue each other

# No labelled question says anything about these, so they are set by judgment.
DENSE = {"dense": 2.0, "draft_dense": 1.0}
RULES_UNFITTED = {"firm": 2.0}
CASES_UNFITTED = {"named": 12.0}
CLAUSES_UNFITTED = {"holding": 1.0, "order": -1.5, "formula": -2.5}
DRAFT_SIGNALS = ["draft_whole", "draft_passage", "draft_trusted", "draft_agreed"]


def main(files: Sequence[Path]) -> None:
    bench = Bench(files)
    answerable = [case for case in bench.cases if case.row.gold]
    of_rules = [case for case in answerable if Lane.CASES not in case.lanes]
    of_cases = [case for case in answerable if case.lanes == [Lane.CASES]]
    drafted = [case for case in of_rules if case.row.draft]

    plain = bench.searcher(TUNING, rerank=False)
    rules = fitted(
        "keywords", [candidates(plain, case) for case in of_rules], DENSE | RULES_UNFITTED
    )
    cases = fitted("cases", [candidates(plain, c) for c in of_cases], DENSE | CASES_UNFITTED)
    right = [candidates(plain, case, case.row.draft) for case in drafted]
    wrong = [candidates(plain, case, case.wrong_draft, " wrong draft") for case in drafted]
    rules = fitted("drafts", right + wrong, rules, DRAFT_SIGNALS)
    cases |= {name: rules[name] for name in DRAFT_SIGNALS}
    tuning = replace(TUNING, rules=rules | {"relevance": 0}, cases=cases | {"relevance": 0})

    searcher = bench.searcher(tuning)
    rules |= relevance(searcher, of_rules)
    cases |= relevance(searcher, of_cases)
    tuning = replace(tuning, rules=rules, cases=cases)

    searcher = bench.searcher(tuning)
    clauses = fitted("clauses", list(clause_choices(searcher, drafted)), CLAUSES_UNFITTED)
    replayed = list(clause_choices(searcher, drafted, replay=True))
    clauses = fitted("clauses with drafts", replayed, clauses, ["draft"])
    weights = {
        "rules": rules,
        "cases": cases,
        "clauses": clauses,
        "grounds": grounds(searcher, bench.cases),
        "grounds_unread": grounds(bench.searcher(tuning, rerank=False), bench.cases),
    }
    target = Path(tuning_module.__file__).with_name("weights.json")
    target.write_text(json.dumps(weights, indent=1, sort_keys=True) + "\n")


def fitted(
    title: str, choices: Sequence[Choice], fixed: Weights, names: Sequence[str] = ()
) -> Weights:
    names = names or signal_names(choices, fixed)
    ranks = defaultdict(list)
    for choice, scores in zip(choices, held_out_scores(choices, names, fixed, DECAY), strict=True):
        in_order = [choice.right[place] for place in np.argsort(scores)[::-1]]
        ranks[choice.file].append(in_order.index(True) + 1 if any(in_order) else np.inf)
    for file, found in ranks.items():
        first, five = (fmean(rank <= most for rank in found) for most in (1, 5))
        print(f"{title}, cross-validated on {file}: first {first:.1%}, top five {five:.1%}")
    return fit(choices, names, fixed, DECAY)


def signal_names(choices: Sequence[Choice], fixed: Weights) -> list[str]:
    return sorted({name for choice in choices for row in choice.signals for name in row} - {*fixed})


def candidates(searcher: Searcher, case: Case, draft: str | None = None, tag: str = "") -> Choice:
    inquiry, hits = retrieve(searcher, case, draft=draft)
    right = [case.is_gold(hit) for hit in hits]
    return Choice(case.file + tag, case.row.query, searcher.signals(inquiry, hits), right)


def relevance(searcher: Searcher, cases: Sequence[Case]) -> Weights:
    """The cross-encoder's weight, relative to the score that it is added to."""
    choices = []
    for case in cases:
        ranked = searcher.rerank(*retrieve(searcher, case))
        rows = [{"score": h.score, "logit": h.relevance} for h in ranked if h.relevance is not None]
        right = [case.is_gold(hit) for hit in ranked[: len(rows)]]
        choices.append(Choice(case.file, case.row.query, rows, right))
    weights = fitted("reranked", choices, {})
    return {"relevance": round(weights["logit"] / weights["score"], 2)}


def clause_choices(
    searcher: Searcher, cases: Sequence[Case], *, replay: bool = False
) -> Iterator[Choice]:
    for case in cases:
        for draft in (case.row.draft, case.wrong_draft) if replay else (None,):
            inquiry, hits = retrieve(searcher, case, draft=draft)
            reader = Reader(searcher, inquiry)
            for hit in filter(case.is_gold, searcher.rerank(inquiry, hits, read=False)[:4]):
                provision, paths, signals = reader.weigh(hit)
                texts = (provision.text[path[-1].start : path[-1].end] for path in paths)
                if any(right := [quotes_any(case.row.key, [text]) for text in texts]):
                    yield Choice(case.file, case.row.query, signals, right)


def grounds(searcher: Searcher, cases: Sequence[Case]) -> Weights:
    """Answering against declining is a choice between two candidates, one with no signals."""
    choices = []
    for case in cases:
        inquiry, hits = retrieve(searcher, case, list(Lane))
        if hits and not inquiry.names.provisions:
            main, _ = by_kind(searcher.rerank(inquiry, hits))
            signals = [grounds_signals(searcher, inquiry, main), {}]
            right = [bool(case.row.gold), not case.row.gold]
            choices.append(Choice(case.file, case.row.query, signals, right))
    names, decay = signal_names(choices, {}), DECAY / 20
    odds = [scores[0] for scores in held_out_scores(choices, names, {}, decay)]
    answerable = [one for one, choice in zip(odds, choices, strict=True) if choice.right[0]]
    line = float(np.quantile(answerable, DECLINED_SHARE))
    for file in dict.fromkeys(choice.file for choice in choices):
        own = [one for one, choice in zip(odds, choices, strict=True) if choice.file == file]
        print(f"grounds, cross-validated on {file}: {fmean(o < line for o in own):.1%} declined")
    weights = fit(choices, names, {}, decay)
    return weights | {"bias": round(weights["bias"] - line, 2)}


if __name__ == "__main__":
    main([Path(argument) for argument in sys.argv[1:]])
