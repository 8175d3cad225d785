"""The corpus together with its perturbed copies, beside the corpus alone."""

from collections.abc import Iterator

from benchmarks.speed.copies import write_copy
from benchmarks.speed.rows.lookups import paths_for
from benchmarks.speed.table import Row, under, within
from benchmarks.speed.turns import median_seconds, read_by_turns
from benchmarks.speed.workbench import Junbeop, Workbench

_KEPT = 0.97  # of the copies' provisions; any fewer, and they were merged as duplicates


def scale(bench: Workbench) -> Iterator[Row]:
    times, count = bench.options.copies, 2 * bench.options.queries
    copies = [bench.folder / f"copy-{number}" for number in range(1, times)]
    for number, copy in enumerate(copies, 1):
        write_copy(bench.corpus, copy, number)
    larger = Junbeop(bench.folder / "larger-home", bench.options.models)
    small, large = bench.full_ingest, larger.ingest(bench.corpus, *copies, afresh=True)
    note = f"{large.provisions:,} provisions against {small.provisions:,}"
    work, growth = f"{times}× the corpus", large.provisions / small.provisions
    if growth < _KEPT * times:
        work = f"Only {growth:.1f}× the corpus"
    yield within(f"{work}: ingest", large.seconds, "1×", small.seconds, round(growth, 1), note)
    with larger.serving() as server, bench.ours.serving() as other:
        slow, quick = median_seconds(server, other, "/query", bench.questions(), count)
        memory, usual = server.resident_bytes() / 1e9, other.resident_bytes() / 1e9
        for name, path in paths_for(other).items():
            long, short = read_by_turns(server, other, path, bench.options.repeats)
            yield within(f"{work}: {name}", long, "1×", short, round(growth, 1))
    yield within(f"{work}: `POST /query`", slow, "1×", quick, 2, f"median of {count}")
    note = f"resident after those questions; {usual:.2f} GB at 1×"
    yield under(f"{work}: serving memory", memory, 3, "GB", note)
