"""Fetch everything in a manifest: the sites side by side, each at its own polite pace."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from data.errors import FetchError
from data.ingest.inputs import Input
from data.ingest.report import Note, Track, untracked
from data.parse.interpretations import PORTAL
from data.scrapers import drf_api, fsc, fss, kofia, mirror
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
    fsc: str = PORTAL
    drf_referer: str = f"{drf_api.OFFICIAL_URL}/"
    manners: Manners = field(default_factory=Manners)


@dataclass(frozen=True)
class Harvest:
    inputs: list[Input]
    failures: list[Note]
    remarks: list[Note]


@dataclass(frozen=True)
class Probe:
    site: str
    reachable: bool
    understood: bool
    detail: str


class _Scrapers(NamedTuple):
    kofia: kofia.Kofia
    laws: Drf | mirror.Mirror
    fss: fss.Fss
    fsc: fsc.Fsc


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
    with _opened(cache, store, drf_key, sites or Sites()) as scrapers:
        jobs = [
            *scrapers.kofia.jobs(wanted.kofia),
            *scrapers.laws.jobs(wanted),
            *scrapers.fss.jobs(wanted.fss),
            *scrapers.fsc.jobs(wanted.fsc),
        ]
        harvest = _run(jobs, track)
    remarks = [] if isinstance(scrapers.laws, Drf) else list(_needing_a_key(wanted))
    failures = _by_cause([*harvest.failures, *store.stale])
    return Harvest(harvest.inputs, failures, _by_cause([*remarks, *harvest.remarks]))


def probe(cache: Path, *, drf_key: str | None, sites: Sites) -> list[Probe]:
    """At most three requests a site: its robots.txt, a list and a document. Nothing is cached."""

    def tried(scraper: kofia.Kofia | Drf | mirror.Mirror | fss.Fss | fsc.Fsc) -> Probe:
        try:
            return Probe(scraper.site.name, True, True, scraper.probe())
        except FetchError as error:
            return Probe(scraper.site.name, scraper.site.reached, False, str(error))

    once = replace(sites, manners=replace(sites.manners, attempts=1))
    store = Cache(cache, refresh=False)
    with _opened(cache, store, drf_key, once) as scrapers, ThreadPoolExecutor() as pool:
        return list(pool.map(tried, scrapers))


@contextmanager
def _opened(folder: Path, cache: Cache, drf_key: str | None, sites: Sites) -> Iterator[_Scrapers]:
    keep_key_out_of_logs()
    drf_key, kept = (drf_key or "").strip(), folder.absolute() / "not-understood"

    def site(name: str, url: str, manners: Manners = sites.manners) -> Site:
        return stack.enter_context(closing(Site(name, url, manners, _BY_HAND, kept)))

    try:
        with ExitStack() as stack:
            law_site = Site(
                "법제처",
                sites.drf,
                sites.manners,
                f"Unset JUNBEOP_DRF_KEY to use the public mirror. {_BY_HAND}"
                if drf_key
                else _BY_HAND,
                kept,
                headers={"Referer": sites.drf_referer},
                retry_missing=bool(drf_key),  # DRF answers 404 to valid requests, in bursts
            )
            stack.callback(law_site.close)
            yield _Scrapers(
                kofia.Kofia(site("KOFIA", sites.kofia), cache),
                Drf(drf_api.DrfApi(law_site, drf_key), cache)
                if drf_key
                else mirror.Mirror(site("the mirror", sites.mirror), cache, law_site),
                fss.Fss(site("금감원", sites.fss), cache),
                fsc.Fsc(site("금융위", sites.fsc, fsc.portal_manners(sites.manners)), cache),
            )
    except OSError as error:
        raise FetchError(f"Cannot use the cache in {folder}: {error}") from error


def _run(jobs: Sequence[Job], track: Track) -> Harvest:
    inputs: list[Input] = []
    failures: list[Note] = []
    remarks: list[Note] = []
    workers: dict[Site, ThreadPoolExecutor] = defaultdict(lambda: ThreadPoolExecutor(1))
    stage = "Fetching"
    try:
        while jobs:
            running = [(job.name, workers[job.site].submit(job.run)) for job in jobs]
            results: list[Job | Input | Note] = []
            for name, future in track(running, stage):
                try:
                    results += future.result()
                except FetchError as error:
                    failures.append(Note(name, str(error)))
            inputs += [result for result in results if isinstance(result, Input)]
            remarks += [result for result in results if isinstance(result, Note)]
            jobs = [result for result in results if isinstance(result, Job)]
            stage = "Fetching what was listed"
    finally:
        for site in workers:
            site.stop()
        for worker in workers.values():
            worker.shutdown(cancel_futures=True)
    return Harvest(list(dict.fromkeys(inputs)), failures, remarks)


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
