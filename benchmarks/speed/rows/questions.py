"""Questions and searches over HTTP, with no LLM."""

from collections.abc import Iterator

from benchmarks.speed.table import Row, faster, within
from benchmarks.speed.turns import median_seconds
from benchmarks.speed.workbench import Workbench

_SEARCHES_A_QUERY = 10  # a search is so quick that more of them cost nothing


def query(bench: Workbench) -> Iterator[Row]:
    count, reference = bench.options.queries, bench.stock.indexed()
    with bench.ours.serving() as server, reference.serving() as other:
        ours, stock = median_seconds(server, other, "/query", bench.questions(), count)
    yield faster("`POST /query`, defaults", ours, "Stock", stock, 15, f"median of {count}")


def search(bench: Workbench) -> Iterator[Row]:
    count, reference = bench.options.queries * _SEARCHES_A_QUERY, bench.bm25.indexed()
    with bench.ours.serving(JUNBEOP_RERANKER_MODEL="off") as server, reference.serving() as other:
        ours, bm25 = median_seconds(server, other, "/search", bench.questions(), count)
    yield within("`POST /search`, reranker off", ours, "BM25", bm25, 3, f"median of {count}")
