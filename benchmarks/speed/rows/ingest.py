"""A full ingest, and ingests in which little or nothing has changed."""

import random
from collections.abc import Iterator
from statistics import median

from benchmarks.speed.processes import MeasurementError
from benchmarks.speed.table import Row, faster, within
from benchmarks.speed.workbench import Workbench


def full(bench: Workbench) -> Iterator[Row]:
    ours = bench.full_ingest
    note = f"{ours.provisions:,} provisions; one run each, process start included"
    yield within("Full ingest", ours.seconds, "BM25", bench.bm25.ingest(), 1.3, note)
    if bench.options.stock_every == 1:
        yield faster("Full ingest", ours.seconds, "Stock", bench.stock.ingest(), 2)


def updates(bench: Workbench) -> Iterator[Row]:
    whole = bench.full_ingest.seconds
    rulebooks = sorted(bench.corpus.glob("rules/*.txt"), key=lambda file: file.stat().st_size)
    rulebook = rulebooks[len(rulebooks) // 2]
    original = rulebook.read_bytes()
    unchanged, amended = [], []
    try:
        for _ in range(bench.options.repeats):
            unchanged.append(_ingest(bench, changed_sources=0))
            # Unseeded: a word from an earlier run could already have its analysis stored.
            word = "".join(chr(random.randint(ord("가"), ord("힣"))) for _ in range(4))
            sentence = f" 회사는 {word}위원회에 보고하여야 한다.\n"
            rulebook.write_bytes(original.rstrip() + sentence.encode())
            amended.append(_ingest(bench, changed_sources=1))
    finally:
        rulebook.write_bytes(original)
        bench.ours.ingest(bench.corpus)
    note = f"the whole folder is given; median of {len(amended)}"
    yield within("Ingest, nothing changed", median(unchanged), "full ingest", whole, 0.03, note)
    note = "the rulebook of median size gains a sentence with a new word"
    yield within("Ingest, one rulebook changed", median(amended), "full ingest", whole, 0.08, note)


def _ingest(bench: Workbench, changed_sources: int) -> float:
    done = bench.ours.ingest(bench.corpus)
    if done.changed_sources != changed_sources:
        raise MeasurementError(f"{done.changed_sources} sources changed, not {changed_sources}")
    return done.seconds
