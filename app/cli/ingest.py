"""`junbeop ingest`: the data maintainer's command, so it speaks English."""

import os
import re
from collections.abc import Sequence
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from app.cli.options import Json, day_option, open_service
from app.cli.progress import track
from app.cli.terminal import out, plain, print_json_text, table, tell
from data.errors import JunbeopError
from data.law.source import Authority, Edition, Lane

if TYPE_CHECKING:
    from app.service import Service
    from app.settings import Settings
    from data.ingest.report import Note, Report
    from data.scrapers.fetch import Harvest, Sites

_PARTICULARS = re.compile(r"\b[0-9a-f]{8}\b|[^A-Za-z]")
_MANY_ALIKE = 10


def ingest(
    paths: Annotated[
        list[Path] | None,
        typer.Argument(help="Files and folders. With none, fetch the manifest's public sources."),
    ] = None,
    lane: Annotated[Lane | None, typer.Option(help="Put the files in this lane.")] = None,
    name: Annotated[str | None, typer.Option(help="The source name of the one file.")] = None,
    authority: Annotated[Authority | None, typer.Option(help="Who issued the files.")] = None,
    effective: Annotated[
        date | None, day_option("--effective", help="The day on which the files took effect.")
    ] = None,
    current: Annotated[
        bool, typer.Option("--current", help="Record that the files are current as of today.")
    ] = False,
    strict: Annotated[bool, typer.Option("--strict", help="Exit 1 if any file fails.")] = False,
    force: Annotated[
        bool, typer.Option("--force", help="Accept an update that drops articles or history.")
    ] = False,
    refresh: Annotated[
        bool, typer.Option("--refresh", help="Fetch again what is already downloaded.")
    ] = False,
    rebuild: Annotated[
        bool, typer.Option("--rebuild", help="Index the stored originals again, from nothing.")
    ] = False,
    probe: Annotated[
        bool, typer.Option("--probe", help="Only test that each site answers and is understood.")
    ] = False,
    json: Json = False,
) -> None:
    """자료를 읽어 색인에 넣습니다. 경로가 없으면 공개 자료를 내려받습니다."""
    if probe:
        if paths or refresh or rebuild:
            raise typer.BadParameter("--probe takes no PATH, --refresh or --rebuild")
        _probe(json)
        return
    if hasattr(os, "nice"):
        os.nice(10)  # a server on the same machine comes first

    from data.ingest import pipeline
    from data.ingest.inputs import find_inputs
    from data.ingest.report import Report
    from data.korean.dates import today
    from data.parse.documents import Hints

    hints = Hints(
        lane=lane,
        name=name,
        authority=authority,
        confirmed=today() if current else None,
        edition=Edition(effective=effective) if effective else None,
    )
    inputs = find_inputs(paths or [], hints)
    if name is not None and (len(inputs) != 1 or not name.strip()):
        raise typer.BadParameter("--name gives one file a name")
    if paths and refresh:
        raise typer.BadParameter("--refresh takes no PATH")
    if not paths and hints != Hints():
        raise typer.BadParameter("--lane, --authority, --effective and --current need a PATH")
    fetching = not paths and (refresh or not rebuild)
    report, failures, remarks = Report(), [], []
    try:
        if paths and not inputs:
            raise JunbeopError(f"There are no files in {', '.join(map(str, paths))}.")
        with open_service() as service:
            if fetching:
                harvest = _fetch(service, refresh)
                inputs, failures, remarks = harvest.inputs, harvest.failures, harvest.remarks
                if not inputs:
                    raise JunbeopError("Nothing could be fetched.")
            report = pipeline.ingest(
                inputs,
                service.location,
                embedder=service.embedder,
                alias_file=service.settings.aliases,
                force=force,
                rebuild=rebuild,
                unattended=fetching,
                track=track,
            )
            if report.sources:
                report.laxer = service.pairs().keep(today(), track)
        if not report.sources:
            raise JunbeopError("Nothing was ingested.")
    except JunbeopError as error:
        report.error = str(error)
    report.failures[:0], report.remarks[:0] = failures, remarks
    _show(report, json)
    if report.error:
        raise JunbeopError(report.error)
    if strict and report.failures:
        raise typer.Exit(1)


def _sites(settings: "Settings") -> "Sites":
    from data.scrapers.fetch import Sites
    from data.scrapers.site import Manners

    usual = Sites()
    return Sites(
        drf=settings.drf_url or usual.drf,
        mirror=settings.mirror_url or usual.mirror,
        kofia=settings.kofia_url or usual.kofia,
        fss=settings.fss_url or usual.fss,
        fsc=settings.fsc_url or usual.fsc,
        drf_referer=settings.drf_referer or usual.drf_referer,
        manners=Manners(user_agent=settings.fetch_user_agent or usual.manners.user_agent),
    )


def _probe(json: bool) -> None:
    import msgspec

    from app.settings import Settings, revealed
    from data.scrapers.fetch import probe

    settings = Settings.load()
    key, sites = revealed(settings.drf_key), _sites(settings)
    results = probe(settings.home / "downloads", drf_key=key, sites=sites)
    if json:
        print_json_text(msgspec.json.format(msgspec.json.encode(results)).decode())
    else:
        for result in results:
            state = "reachable, " + ("understood" if result.understood else "NOT understood")
            line = (
                f"{result.site}: {state if result.reachable else 'NOT reachable'}. {result.detail}"
            )
            out.print(plain(line, "" if result.understood else "red"), soft_wrap=True)
    if not all(result.understood for result in results):
        raise typer.Exit(1)


def _fetch(service: "Service", refresh: bool) -> "Harvest":
    from app.settings import revealed
    from data.scrapers.fetch import fetch

    settings = service.settings
    return fetch(
        settings.manifest,
        settings.home / "downloads",
        drf_key=revealed(settings.drf_key),
        refresh=refresh,
        sites=_sites(settings),
        track=track,
    )


def _show_remarks(remarks: Sequence["Note"]) -> None:
    """A hundred old decisions with no 조정번호 must not bury the one remark that matters."""
    alike: dict[str, list[Note]] = {}
    for note in remarks:
        alike.setdefault(_PARTICULARS.sub("", note.text), []).append(note)
    for notes in alike.values():
        shown = notes if len(notes) <= _MANY_ALIKE else notes[:1]
        for note in shown:
            tell(f"Note: {note.file}: {note.text}", "yellow")
        if hidden := len(notes) - len(shown):
            tell(f"      and {hidden} more like it")


def _show(report: "Report", json: bool) -> None:
    import msgspec

    if json:
        print_json_text(msgspec.json.format(msgspec.json.encode(report)).decode())
        return
    grid = table("Source", "Lane", "Authority", "Editions", "Provisions", "Change")
    for source in sorted(report.sources, key=lambda source: (source.lane, source.name)):
        counts = (source.editions or "", f"{source.provisions:,}")
        cells = (source.name, source.lane, source.authority.label, *counts, source.change)
        grid.add_row(*map(plain, cells))
    _show_remarks(report.remarks)
    if report.sources:
        out.print(grid)
    for note in report.failures:
        tell(f"Not read: {note.file}: {note.text}", "red")
    if report.error:
        return
    provisions = sum(source.provisions for source in report.sources)
    out.print(
        f"Files read: {report.files:,}. Not read: {len(report.failures):,}. "
        f"Sources: {len(report.sources):,}. Provisions: {provisions:,}."
    )
    if report.laxer is not None:
        hint = " See `junbeop sources --conflicts`." if report.laxer else ""
        out.print(f"Firm articles laxer than the law: {report.laxer:,}.{hint}")
