"""Fetch everything in a manifest: the sites side by side, each at its own polite pace."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from pathlib import Path

from data.errors import FetchError
from data.ingest.inputs import Input
from data.ingest.report import Note, Track, untracked
from data.scrapers import drf_api, fss, kofia, mirror
from data.scrapers.cache import Cache
from data.scrapers.drf import Drf
from data.scrapers.jobs import Job
from data.scrapers.manifest import Manifest, read_manifest
from data.scrapers.secrecy import keep_key_out_of_logs
from data.scrapers.site import Manners, Site

_BY_HAND = "You can also run `junbeop ingest PATH` on saved files, or try `--sample`."
_NAMES_SHOWN = 3


@dataclass(frozen=True, kw_only=True)
class Sites:
    """Where each site is reached. Links shown to readers always name the official site."""

    drf: str = drf_api.OFFICIAL_URL
    mirror: str = mirror.BASE_URL
    kofia: str = kofia.OFFICIAL_URL
    fss: str = fss.OFFICIAL_URL
    drf_referer: str = f"{drf_api.OFFICIAL_URL}/"
    manners: Manners = field(default_factory=Manners)


@dataclass(frozen=True)
class Harvest:
    inputs: list[Input]
    failures: list[Note]
    remarks: list[Note]


def fetch(
    manifest: Path | None,
    cache: Path,
    *,
    drf_key: str | None = None,
    refresh: bool = False,
    sites: Sites | None = None,
    track: Track = untracked,
) -> Harvest:
    """A source that fails is named and the rest go on. None is the manifest that ships."""
    wanted, store = read_manifest(manifest), Cache(cache, refresh=refresh)
    drf_key = (drf_key or "").strip()
    keep_key_out_of_logs()
    try:
        with ExitStack() as stack:
            jobs = list(_jobs(wanted, store, drf_key, sites or Sites(), stack))
            inputs, failures = _run(jobs, track)
    except OSError as error:
        raise FetchError(f"Cannot use the cache in {cache}: {error}") from error
    remarks = [] if drf_key else list(_needing_a_key(wanted))
    return Harvest(inputs, _by_cause([*failures, *store.stale]), _by_cause(remarks))


def _jobs(
    wanted: Manifest, cache: Cache, drf_key: str, sites: Sites, stack: ExitStack
) -> Iterator[Job]:
    def opened(site: Site) -> Site:
        return stack.enter_context(closing(site))

    def plain(name: str, url: str) -> Site:
        return opened(Site(name, url, sites.manners, instead=_BY_HAND))

    yield from kofia.Kofia(plain("KOFIA", sites.kofia), cache).jobs(wanted.kofia)
    if drf_key:
        site = Site(
            "법제처",
            sites.drf,
            sites.manners,
            instead=f"Unset JUNBEOP_DRF_KEY to use the public mirror. {_BY_HAND}",
            headers={"Referer": sites.drf_referer},
            retry_missing=True,  # it answers 404 to valid requests, in bursts
        )
        yield from Drf(drf_api.DrfApi(opened(site), drf_key), cache).jobs(wanted)
    else:
        yield from mirror.Mirror(plain("the mirror", sites.mirror), cache).jobs(wanted)
    yield from fss.Fss(plain("금감원", sites.fss), cache).jobs(wanted.fss)


def _run(jobs: Sequence[Job], track: Track) -> tuple[list[Input], list[Note]]:
    inputs: list[Input] = []
    failures: list[Note] = []
    workers = {site: ThreadPoolExecutor(1) for site in {job.site for job in jobs}}
    stage = "Fetching"
    try:
        while jobs:
            running = [(job.name, workers[job.site].submit(job.run)) for job in jobs]
            results: list[Job | Input] = []
            for name, future in track(running, stage):
                try:
                    results += future.result()
                except FetchError as error:
                    failures.append(Note(name, str(error)))
            inputs += [result for result in results if isinstance(result, Input)]
            jobs = [result for result in results if isinstance(result, Job)]
            stage = "Fetching what was listed"
    finally:
        for site in workers:
            site.stop()
        for worker in workers.values():
            worker.shutdown(cancel_futures=True)
    return list(dict.fromkeys(inputs)), failures


def _needing_a_key(wanted: Manifest) -> Iterator[Note]:
    for search in wanted.judgment_searches:
        yield Note(search.query, "judgments are searched by keyword only with JUNBEOP_DRF_KEY")
    for entry in (*wanted.laws, *wanted.notices):
        if entry.since:
            yield Note(entry.name, "past versions are fetched only with JUNBEOP_DRF_KEY")


def _by_cause(notes: Iterable[Note]) -> list[Note]:
    """One line for a site that is down, not one for each of its documents."""
    names: dict[str, list[str]] = defaultdict(list)
    for note in notes:
        names[note.text].append(note.file)
    return [Note(_some(named), cause) for cause, named in names.items()]


def _some(names: Sequence[str]) -> str:
    more = len(names) - _NAMES_SHOWN
    return ", ".join(names[:_NAMES_SHOWN]) + (f" and {more} more" if more > 0 else "")
