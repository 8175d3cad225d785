"""How the articles of two fictional firms that nothing was fitted on are set beside the law.

python -m benchmarks.quality.laxer HOME    # a home with the public sources
"""

import sys
from collections import Counter
from pathlib import Path

from benchmarks.quality.examples import AS_OF, QUESTIONS, Bench, article_of, rows_of
from workflow.conflicts.pairs import Relation


def main(home: str) -> None:
    pairer, counts = Bench(Path(home)).pairer, Counter[tuple[str, str]]()
    for row in rows_of(QUESTIONS / "rulebooks-frozen.jsonl"):
        found = {pair.relation for pair in pairer.pair(article_of(row), AS_OF)}
        counts[row["relation"], next((each for each in Relation if each in found), "no pair")] += 1
    for (label, called), count in sorted(counts.items()):
        print(f"{label:9}called {called:9}{count:4}")


if __name__ == "__main__":
    main(*sys.argv[1:])
