"""Lookups and lists over HTTP."""

from collections.abc import Iterator
from statistics import median

from benchmarks.speed.table import Row, under
from benchmarks.speed.workbench import Workbench

LOOKUPS = {
    "A provision": "/provisions/자본시장법 제9조",
    "A source's contents": "/sources/contents?source=자본시장법",
    "Sources": "/sources",
    "Stale citations": "/sources/stale",
    "Cases, as CSV": "/cases?format=csv",
    "Changes since 2015": "/changes?from=2015-01-01",
}


def lookups(bench: Workbench) -> Iterator[Row]:
    with bench.ours.serving(JUNBEOP_WORKERS="1") as server:
        for work, path in LOOKUPS.items():
            first, *later = [server.get(path) for _ in range(1 + bench.options.repeats)]
            yield under(work, median(later), 1, "s", f"the first call took {first:.2f} s")
