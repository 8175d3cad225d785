"""Commands, each from the start of its process to its exit. The disk cache is warm."""

import json
from collections.abc import Iterator
from itertools import islice
from statistics import median

from benchmarks.speed.processes import MeasurementError
from benchmarks.speed.references.articles import articles_in
from benchmarks.speed.table import Row, faster, none_of, under
from benchmarks.speed.workbench import Workbench

_MODEL_PACKAGES = {
    "kiwipiepy",
    "llama_index",
    "onnxruntime",
    "openvino",
    "sentence_transformers",
    "tokenizers",
    "torch",
    "transformers",
}


def light(bench: Workbench) -> Iterator[Row]:
    program, repeats = bench.ours.program, bench.options.repeats
    source, article = next(articles_in(bench.corpus / "laws"))
    imported: set[str] = set()
    for arguments in (["--help"], ["show", f"{source.name} {article.citation_id}"], ["sources"]):
        profile = program.run(*arguments, PYTHONPROFILEIMPORTTIME="1").stderr.splitlines()
        imported |= {line.rpartition("|")[2].strip().partition(".")[0] for line in profile}
        seconds = median(program.run(*arguments).seconds for _ in range(repeats))
        yield under(f"`junbeop {arguments[0]}`", seconds, 1, "s", f"median of {repeats}")
    heavy = sorted(imported & _MODEL_PACKAGES)
    yield none_of("Model packages that those import", len(heavy), ", ".join(heavy))


def cold_query(bench: Workbench) -> Iterator[Row]:
    program, reference = bench.ours.program, bench.stock.indexed()
    questions = bench.questions()
    # What happens only once after an install, such as preparing the reranker, is not timed.
    program.run("query", first := next(questions))
    reference.program.run("query", reference.index, first)
    ours, stock = [], []
    for question in islice(questions, bench.options.repeats):
        done = program.run("query", "--json", question)
        if degraded := json.loads(done.stdout)["degraded"]:
            raise MeasurementError(f"junbeop query went without its {', '.join(degraded)}")
        ours.append(done.seconds)
        stock.append(reference.program.run("query", reference.index, question).seconds)
    note = f"median of {len(ours)}"
    yield faster("`junbeop query` from cold", median(ours), "Stock", median(stock), 2, note)
