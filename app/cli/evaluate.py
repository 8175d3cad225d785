"""`junbeop eval`: score the index and settings in use on labelled files."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from app.cli.options import Json, Sample, open_service
from app.cli.progress import track
from app.cli.terminal import out, plain, print_json, table, tell
from data.errors import JunbeopError

if TYPE_CHECKING:
    from app.service import Service
    from workflow.check.replies import CheckReply
    from workflow.evaluation.runs import Change, Figure, Run, ScoredFile
    from workflow.replies import Answer


def evaluate(
    files: Annotated[list[Path], typer.Argument(help="JSON Lines files of labelled rows.")],
    misses: Annotated[bool, typer.Option("--misses", help="List the rows that missed.")] = False,
    compare: Annotated[
        Path | None, typer.Option(help="An earlier run, saved with --json, to compare with.")
    ] = None,
    json: Json = False,
    sample: Sample = False,
) -> None:
    """정답을 붙인 질문ㆍ인용ㆍ주장으로 정확도를 잽니다."""
    import asyncio

    earlier = _load(compare) if compare else None
    with open_service(sample) as service:
        run = asyncio.run(score_files(service, files))
    if earlier:
        shared = [name for name in run.files if name in earlier.files]
        run.changes = {name: run.files[name].since(earlier.files[name]) for name in shared}
        if not shared:
            tell(f"{compare} has no file of the same name to compare with.", "yellow")
    if json:
        print_json(run)
        return
    for name, scored in run.files.items():
        _show(name, scored, run.changes.get(name, {}), misses=misses)


async def score_files(service: "Service", files: list[Path]) -> "Run":
    """Nobody receives these answers, so they stay out of the audit log."""
    from datetime import date

    from workflow.evaluation.memos import score_memo
    from workflow.evaluation.rows import Memo, read_rows
    from workflow.evaluation.runs import Run, ScoredFile
    from workflow.evaluation.scoring import Subject, score_rows

    names = [path.name for path in files]
    rows = {p.name if names.count(p.name) == 1 else str(p): read_rows(p) for p in files}
    searcher = service.searcher()

    async def checked(text: str, as_of: date) -> "CheckReply":
        return await service.checker.check(searcher, text, as_of=as_of)

    async def check(text: str, as_of: date) -> str:
        return (await checked(text, as_of)).verdict

    async def ask(query: str, as_of: date, earlier: str) -> "Answer":
        return await service.asker.ask(searcher, query, as_of=as_of, earlier=earlier)

    subject = Subject(searcher, ask, check)
    scored = {}
    for name, file in rows.items():
        others = [row for row in file if not isinstance(row, Memo)]
        outcomes = await score_rows(others, name, subject, track) if others else []
        memos = [row for row in file if isinstance(row, Memo)]
        for memo in track(memos, name) if memos else ():
            outcomes += await score_memo(memo, checked)
        scored[name] = ScoredFile(outcomes=outcomes)
    return Run(generation=searcher.generation.name, files=scored)


def _load(path: Path) -> "Run":
    from pydantic import ValidationError

    from data.readers.text import decode
    from workflow.evaluation.runs import Run

    try:
        return Run.model_validate_json(decode(path.read_bytes()))
    except ValidationError as error:
        raise JunbeopError(f"{path} is not the output of `junbeop eval --json`.") from error


def _show(name: str, scored: "ScoredFile", changes: dict[str, "Change"], *, misses: bool) -> None:
    out.print(plain(f"\n{name}", "bold"))
    grid = table("Measure", "Rows", "Value (95% interval)", *(["Change"] if changes else []))
    for measure, figure in scored.figures.items():
        cells = [measure, figure.rows, _figure(measure, figure)]
        if change := changes.get(measure):
            moved = f"{len(change.rose)} rose, {len(change.fell)} fell"
            cells.append(f"{_figure(measure, change.difference, '+')}; {moved}")
        grid.add_row(*map(plain, cells))
    for call, latency in scored.latency.items():
        grid.add_row(f"{call} latency", "", f"{latency.median_ms:.0f} ms, p95 {latency.p95_ms:.0f}")
    out.print(grid)
    if degraded := sorted({part for outcome in scored.outcomes for part in outcome.degraded}):
        tell(f"Some rows ran without the {' and '.join(degraded)}.", "yellow")
    missed = [outcome for outcome in scored.outcomes if outcome.missed]
    if not misses:
        out.print(f"{len(missed)} missed" + ("; --misses lists them." if missed else "."))
        return
    for outcome in missed:
        out.print(plain(f"\n{' '.join(outcome.text.split())}"))
        out.print(plain(f"  expected: {', '.join(outcome.expected)}", "green"))
        out.print(plain(f"  got:      {', '.join(outcome.got)}", "red"))
        if outcome.scores.get("deciding words quoted") == 0:
            out.print(plain("  the deciding words were not quoted", "red"))


def _figure(measure: str, figure: "Figure", sign: str = "") -> str:
    form = f"{sign}.3f" if measure == "MRR" else f"{sign}.1%"
    return f"{figure.value:{form}} ({figure.low:{form}} to {figure.high:{form}})"
