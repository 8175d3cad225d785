"""Measure Junbeop beside Stock and BM25, through real commands and servers, and print a table.

    python -m benchmarks.speed CORPUS [--only NAME...] [--json FILE]

CORPUS has the folders laws/, rules/ and cases/. Run it on an idle machine, with `ollama` on PATH.
To try the runner itself: --every 30 --queries 2 --llm-queries 1 --repeats 1 --load-seconds 5
--copies 2 --records 200. It exits 1 if a row could not be measured; a missed target is only shown.
"""

import argparse
import json
import os
import platform
import sys
import time
import traceback
from collections.abc import Callable, Iterator
from dataclasses import asdict, fields
from pathlib import Path

from platformdirs import user_cache_path

from benchmarks.speed.copies import MARKS
from benchmarks.speed.rows import (
    commands,
    desk,
    ingest,
    llm,
    load,
    lookups,
    memos,
    questions,
    scale,
)
from benchmarks.speed.table import Row, markdown
from benchmarks.speed.workbench import Options, Workbench

# Ingest comes first, since the others use the indexes that it builds.
MEASUREMENTS: dict[str, Callable[[Workbench], Iterator[Row]]] = {
    "ingest": ingest.full,
    "update": ingest.updates,
    "query": questions.query,
    "search": questions.search,
    "commands": commands.light,
    "cold": commands.cold_query,
    "memos": memos.memos,
    "lookups": lookups.lookups,
    "desk": desk.desk,
    "load": load.load,
    "cores": load.cores,
    "llm": llm.query,
    "scale": scale.scale,
}


def _path(given: str) -> Path:
    return Path(given).resolve()


def _positive(given: str) -> int:
    if int(given) < 1:
        raise ValueError(given)
    return int(given)


def _arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        "python -m benchmarks.speed",
        description=__doc__,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    add = parser.add_argument
    add("corpus", type=_path)
    add("--only", nargs="+", choices=MEASUREMENTS, metavar="NAME", help=", ".join(MEASUREMENTS))
    add("--json", type=_path, metavar="FILE", help="also write the rows here, as they come")
    add("--work", type=_path, default=user_cache_path("junbeop-speed"), help="keeps the indexes")
    add("--models", type=_path, help="a folder of prepared models; by default WORK/models")
    files = 'more JSON lines with a "query"'
    add("--questions", dest="question_files", nargs="+", type=_path, default=[], help=files)
    for flag, default, meaning in (
        ("--every", 1, "use every Nth file of each folder"),
        ("--stock-every", 1, "give Stock only every Nth file, which is quick and favours it"),
        ("--records", 10_000, "answers in the smaller audit log; the larger has ten times as many"),
        ("--queries", 20, "questions beside Stock; twice as many at scale, ten times as searches"),
        ("--llm-queries", 3, "questions with the LLM"),
        ("--llm-cap", 96, "output tokens for each LLM call of either system"),
        ("--repeats", 3, "runs of each command, update and memo"),
        ("--load-seconds", 120, "how long the 16 clients go on"),
    ):
        add(flag, type=_positive, default=default, metavar="N", help=f"{meaning} ({default})")
    sizes = range(2, len(MARKS) + 2)
    add("--copies", type=int, choices=sizes, default=10, metavar="N", help="times the corpus (10)")
    arguments = parser.parse_args()
    if not all((arguments.corpus / name).is_dir() for name in ("laws", "rules", "cases")):
        parser.error("CORPUS must have the folders laws, rules and cases")
    arguments.models = arguments.models or arguments.work / "models"
    return arguments


def main() -> int:
    arguments = _arguments()
    options = Options(**{field.name: getattr(arguments, field.name) for field in fields(Options)})
    bench, failed = Workbench(options), False
    machine = f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}"
    rows: list[Row] = []
    for name, measure in MEASUREMENTS.items():
        if name not in (arguments.only or MEASUREMENTS):
            continue
        started = time.monotonic()
        try:
            for row in measure(bench):
                rows.append(row)
        except Exception as error:  # one failure must not cost the other rows of a long run
            traceback.print_exc()
            rows.append(Row(name, "", None, target="", met=False, note=f"failed: {error}"[:200]))
            failed = True
        print(f"{name}: {time.monotonic() - started:.0f} s", file=sys.stderr)
        if arguments.json:
            run = {"machine": machine, "options": asdict(options), "rows": list(map(asdict, rows))}
            text = json.dumps(run, ensure_ascii=False, indent=1, default=str)
            arguments.json.write_text(text, "utf-8")
    subset = f"; only one file in {options.every}" if options.every > 1 else ""
    if options.stock_every > 1:
        subset += f"; Stock held one file in {options.stock_every}"
    print(f"{markdown(rows)}\n\n{machine}{subset}.")
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
