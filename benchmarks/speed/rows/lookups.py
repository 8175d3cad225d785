"""Lookups and lists over HTTP."""

from collections.abc import Iterator
from statistics import median

from benchmarks.speed.processes import Server
from benchmarks.speed.table import Row, under
from benchmarks.speed.workbench import Workbench


def paths_for(server: Server) -> dict[str, str]:
    laws = [s for s in server.client.get("/sources").json()["sources"] if s["lane"] == "법규"]
    law = max(laws, key=lambda source: source["provisions"])["key"]
    contents = f"/sources/contents?source={law}"
    provision = server.client.get(contents).json()["provisions"][1]["evidence_id"]
    return {
        "A provision": f"/provisions/{provision}",
        "A source's contents": contents,
        "Sources": "/sources",
        "Stale citations": "/sources/stale",
        "Cases, as CSV": "/cases?format=csv",
        "Changes since 2015": "/changes?from=2015-01-01",
    }


def lookups(bench: Workbench) -> Iterator[Row]:
    with bench.ours.serving(JUNBEOP_WORKERS="1") as server:
        for work, path in paths_for(server).items():
            first, *later = [server.get(path) for _ in range(1 + bench.options.repeats)]
            yield under(work, median(later), 1, "s", f"the first call took {first:.2f} s")
