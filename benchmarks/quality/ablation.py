"""What each part of search earns: `python -m benchmarks.quality.ablation FILE…`.

Prints hit@5 and MRR with one part taken away. The other weights are not refitted.
"""

import sys
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from statistics import fmean

from benchmarks.quality.bench import Bench, Case, retrieve
from workflow.evaluation.scoring import rank_of
from workflow.search.searcher import Searcher
from workflow.search.tuning import TUNING, Tuning


def without(*signals: str) -> Tuning:
    gone = dict.fromkeys(signals, 0.0)
    return replace(TUNING, rules=TUNING.rules | gone, cases=TUNING.cases | gone)


KEYWORD_VARIANTS = {
    "No reranker": TUNING,
    "… and no plain words in the score": without("plain"),
    "… and no glossary": replace(TUNING, glossary=0),
    "… and no bigrams": replace(TUNING, bigram=0),
    "… and no passages": without("passage", "second_passage"),
    "… and no whole provisions": without("whole"),
    "… and no citation prior": without("cited"),
    "… and no named sources or articles": without("named", "named_source"),
    "… and no reading of intent": without(
        "definitions_asked", "penalty_asked", "penalises_leader", "statute_for_figure", "forum"
    ),
}


def main(files: Sequence[Path]) -> None:
    bench = Bench(files)
    cases = [case for case in bench.cases if case.row.gold]
    names = list(dict.fromkeys(case.file for case in cases))
    print(f"| Variant | {' | '.join(names)} |\n|{'---|' * (len(names) + 1)}")

    def show(
        title: str, searcher: Searcher, draft: Callable[[Case], str | None] | None = None
    ) -> None:
        ranks = defaultdict(list)
        for case in cases:
            if draft is None or draft(case):
                hits = searcher.rerank(*retrieve(searcher, case, draft=draft and draft(case)))
                ranks[case.file].append(rank_of(case.row.gold, (h.evidence_id for h in hits[:10])))
        print(f"| {title} | {' | '.join(_figures(ranks[name]) for name in names)} |", flush=True)

    default = bench.searcher(TUNING)
    show("Default", default)
    show("With each question's `draft` as HyDE", default, lambda case: case.row.draft)
    show("With another question's draft", default, lambda case: case.wrong_draft)
    for title, tuning in KEYWORD_VARIANTS.items():
        show(title, bench.searcher(tuning, rerank=False))


def _figures(ranks: Sequence[int | None]) -> str:
    if not ranks:
        return ""
    top_five = fmean(rank is not None and rank <= 5 for rank in ranks)
    return f"{top_five:.0%}, {fmean(1 / rank if rank else 0 for rank in ranks):.2f}"


if __name__ == "__main__":
    main([Path(argument) for argument in sys.argv[1:]])
