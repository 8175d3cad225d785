"""`junbeop ingest`: the data maintainer's command, so it speaks English."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from app.cli.options import Json, open_service
from app.cli.progress import track
from app.cli.terminal import out, plain, print_bytes, table, tell
from data.errors import JunbeopError
from data.law.source import Authority, Lane

if TYPE_CHECKING:
    from app.service import Service
    from data.ingest.report import Report
    from data.law.provision import Provision
    from data.scrapers.fetch import Harvest


def ingest(
    paths: Annotated[
        list[Path] | None,
        typer.Argument(help="Files and folders. With none, fetch the manifest's public sources."),
    ] = None,
    lane: Annotated[Lane | None, typer.Option(help="Put the files in this lane.")] = None,
    name: Annotated[str | None, typer.Option(help="The source name of the one file.")] = None,
    authority: Annotated[Authority | None, typer.Option(help="Who issued the files.")] = None,
    current: Annotated[
        bool, typer.Option("--current", help="Record that the files are current as of today.")
    ] = False,
    strict: Annotated[bool, typer.Option("--strict", help="Exit 1 if any file fails.")] = False,
    force: Annotated[
        bool, typer.Option("--force", help="Accept an update that drops many articles.")
    ] = False,
    refresh: Annotated[
        bool, typer.Option("--refresh", help="Fetch again what is already downloaded.")
    ] = False,
    rebuild: Annotated[
        bool, typer.Option("--rebuild", help="Index the stored originals again, from nothing.")
    ] = False,
    plain_words: Annotated[
        bool, typer.Option("--plain-words", help="Have the LLM add search words to firm rules.")
    ] = False,
    json: Json = False,
) -> None:
    """자료를 읽어 색인에 넣습니다. 경로가 없으면 공개 자료를 내려받습니다."""
    import msgspec

    from data.ingest import pipeline
    from data.ingest.inputs import find_inputs
    from data.ingest.report import Report
    from data.law.dates import today
    from data.parse.documents import Hints

    hints = Hints(lane=lane, name=name, authority=authority, confirmed=today() if current else None)
    inputs = find_inputs(paths or [], hints)
    if name is not None and (len(inputs) != 1 or not name.strip()):
        raise typer.BadParameter("--name gives one file a name")
    if refresh if paths else (lane or authority or current):
        raise typer.BadParameter("--refresh takes no PATH; --lane, --authority, --current need one")
    if paths and not inputs:
        raise JunbeopError(f"There are no files in {', '.join(map(str, paths))}.")
    with open_service() as service:
        harvest = (
            None
            if paths or (not refresh and (rebuild or plain_words))
            else _fetch(service, refresh)
        )
        if harvest and not (inputs := harvest.inputs):
            _show(Report(failures=harvest.failures, remarks=harvest.remarks))
            raise JunbeopError("Nothing could be fetched.")
        report = pipeline.ingest(
            inputs,
            service.location,
            embedder=service.embedder,
            alias_file=service.settings.aliases,
            force=force,
            rebuild=rebuild,
            describe=_describer(service) if plain_words else None,
            track=track,
        )
    if harvest:
        report.failures[:0] = harvest.failures
        report.remarks[:0] = harvest.remarks
    if json:
        print_bytes(msgspec.json.format(msgspec.json.encode(report)) + b"\n")
    else:
        _show(report)
    if not report.sources:
        raise JunbeopError("Nothing was ingested.")
    if strict and report.failures:
        raise typer.Exit(1)


def _fetch(service: "Service", refresh: bool) -> "Harvest":
    from app.settings import revealed
    from data.scrapers.fetch import Sites, fetch
    from data.scrapers.site import Manners

    settings, usual = service.settings, Sites()
    sites = Sites(
        drf=settings.drf_url or usual.drf,
        mirror=settings.mirror_url or usual.mirror,
        kofia=settings.kofia_url or usual.kofia,
        fss=settings.fss_url or usual.fss,
        drf_referer=settings.drf_referer or usual.drf_referer,
        manners=Manners(user_agent=settings.fetch_user_agent or usual.manners.user_agent),
    )
    return fetch(
        settings.manifest,
        settings.home / "downloads",
        drf_key=revealed(settings.drf_key),
        refresh=refresh,
        sites=sites,
        track=track,
    )


def _describer(service: "Service") -> Callable[["Provision"], str]:
    import asyncio

    from workflow.models.plain_words import plain_words

    llm, runner = service.llm, asyncio.Runner()  # one loop, which the client's connections need
    if llm is None:
        raise JunbeopError("--plain-words needs an LLM. Set JUNBEOP_LLM_MODEL.")
    prompt = service.prompts.get("plain_words")

    def describe(provision: "Provision") -> str:
        with service.tracer.trace("plain_words", provision.evidence_id) as span:
            return runner.run(plain_words(llm, prompt, provision, span))

    return describe


def _show(report: "Report") -> None:
    grid = table("Source", "Lane", "Authority", "Editions", "Provisions", "Change")
    for source in sorted(report.sources, key=lambda source: (source.lane, source.name)):
        counts = (source.editions or "", f"{source.provisions:,}")
        cells = (source.name, source.lane, source.authority.label, *counts, source.change)
        grid.add_row(*map(plain, cells))
    for note in report.remarks:
        tell(f"Note: {note.file}: {note.text}", "yellow")
    if report.sources:
        out.print(grid)
    for note in report.failures:
        tell(f"Not read: {note.file}: {note.text}", "red")
    provisions = sum(source.provisions for source in report.sources)
    out.print(
        f"Files read: {report.files:,}. Not read: {len(report.failures):,}. "
        f"Sources: {len(report.sources):,}. Provisions: {provisions:,}."
    )
