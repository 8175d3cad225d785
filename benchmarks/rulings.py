"""How often a published ruling is shown rightly, and wrongly.

python -m benchmarks.rulings    # with the real corpus in JUNBEOP_HOME
"""

from pathlib import Path

from app.service import Service
from app.settings import Settings
from benchmarks.quality.examples import QUESTIONS, rows_of
from workflow.desk.matching import same_question

HELD = Path(__file__).parents[1] / "data" / "vocabulary" / "examples" / "held"


def tally(searcher, ruled, asked):
    """Rulings shown rightly, and not. Each question comes with the place that is due, if any."""
    given = [(due, same_question(searcher, question, ruled)) for question, due in asked]
    right = [got == due for due, got in given if got is not None]
    return right.count(True), right.count(False)


def main():
    searcher = Service(Settings(reranker_model="off")).searcher()
    files = [QUESTIONS / "inbox.jsonl", *sorted(HELD.glob("*.jsonl"))]
    for name in ("rulings.jsonl", "rulings-frozen.jsonl"):
        groups = rows_of(QUESTIONS / name)
        for kind, asked in {
            "paraphrases": [(q, n) for n, group in enumerate(groups) for q in group["same"]],
            "near misses": [(q, None) for group in groups for q in group["other"]],
            "other messages": [(row["query"], None) for file in files for row in rows_of(file)],
        }.items():
            right, wrong = tally(searcher, [group["question"] for group in groups], asked)
            print(f"{name}, {kind}: {len(asked)} asked, {right} shown rightly, {wrong} not")


if __name__ == "__main__":
    main()
