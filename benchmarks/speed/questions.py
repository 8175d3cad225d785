"""Questions that never repeat, so that no cache can answer one."""

import json
import random
from collections.abc import Iterator, Sequence
from itertools import count
from pathlib import Path

_OURS = Path(__file__).parents[1] / "questions"


def distinct_questions(extra_files: Sequence[Path]) -> Iterator[str]:
    """The same order on every call. Once all are used, they come again under a running number."""
    files = [*sorted(_OURS.glob("*.jsonl")), *extra_files]
    lines = (line for file in files for line in file.read_text("utf-8").split("\n"))
    rows = [json.loads(line) for line in lines if line.strip()]
    # Declining skips quoting and synthesis, which the references cannot skip.
    questions = sorted({row["query"] for row in rows if "query" in row and row.get("gold") != []})
    random.Random(0).shuffle(questions)
    yield from questions
    for number in count(2):
        yield from (f"{question} (문의 {number})" for question in questions)
