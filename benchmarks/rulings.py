"""How often a published ruling is shown rightly, and wrongly.

python -m benchmarks.rulings    # with the real corpus in JUNBEOP_HOME
"""

import json
from pathlib import Path

from app.service import Service
from app.settings import Settings
from workflow.desk.matching import same_question

QUESTIONS = Path(__file__).with_name("questions")
HELD = Path(__file__).parents[1] / "data" / "vocabulary" / "examples" / "held"


def rows(path):
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()]


def main():
    searcher = Service(Settings(reranker_model="off")).searcher()
    groups = rows(QUESTIONS / "rulings.jsonl")
    ruled = [group["question"] for group in groups]

    def count(name, asked):
        """`asked` pairs each question with the place of the ruling that it should get, if any."""
        given = [(q, due, same_question(searcher, q, ruled)) for q, due in asked]
        shown = [each for each in given if each[2] is not None]
        wrong = [f"\n    {question} → {ruled[got]}" for question, due, got in shown if got != due]
        right = len(shown) - len(wrong)
        print(f"{name}: {len(asked)} asked, {right} shown rightly, {len(wrong)} not", *wrong)

    for part in ("fit", "test"):
        own = [(place, group) for place, group in enumerate(groups) if group["part"] == part]
        count(f"{part}, paraphrases", [(q, place) for place, group in own for q in group["same"]])
        count(f"{part}, near misses", [(q, None) for _, group in own for q in group["other"]])
    files = [QUESTIONS / "inbox.jsonl", *sorted(HELD.glob("*.jsonl"))]
    count("other messages", [(row["query"], None) for file in files for row in rows(file)])


if __name__ == "__main__":
    main()
