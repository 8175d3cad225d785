"""Add, update or remove sources. Whatever happens, the previous generation keeps serving."""

import os
import socket
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from hashlib import blake2b
from importlib.metadata import version
from pathlib import Path

import msgspec
from filelock import FileLock, Timeout
from msgspec.structs import replace

from data.errors import IndexUnavailableError, IngestError, NotFoundError
from data.index.catalog import Record
from data.index.embedding import Embedder
from data.index.generation import Generation, Index
from data.index.location import Location
from data.ingest.inputs import Input
from data.ingest.intake import take_in
from data.ingest.losses import refuse_heavy_losses
from data.ingest.memo import Memo
from data.ingest.originals import Ledger, Originals, holding_of
from data.ingest.report import Note, Report, SourceCount, Track, untracked
from data.law.library import Library

_EMPTY = Library.in_memory([], [])
_NOT_IN_THE_INDEX = {"sample", "scrapers", "__pycache__", "glossary.tsv", "examples"}


def ingest(
    inputs: Sequence[Input],
    location: Location,
    *,
    embedder: Embedder | None = None,
    alias_file: Path | None = None,
    force: bool = False,
    rebuild: bool = False,
    unattended: bool = False,
    track: Track = untracked,
) -> Report:
    """`rebuild` starts again from the stored originals.

    An update that drops many articles stops the run or, if `unattended`, is alone left out.
    """
    report = Report()
    with _workshop(location, embedder, alias_file, track, rebuild=rebuild) as shop:
        ledger, touched = take_in(inputs, shop.ledger, shop.originals, report, track, force=force)
        had, has = shop.ledger.by_source(), ledger.by_source()
        changed = {key for key in had.keys() | has.keys() if had.get(key) != has.get(key)}
        for key in [] if force else sorted(changed & has.keys()):
            if not has[key][0].cases:
                documents_of = shop.originals.documents_of
                try:
                    refuse_heavy_losses(documents_of(had.get(key, [])), documents_of(has[key]))
                except IngestError as error:
                    if not unattended:
                        raise
                    report.failures.append(Note(key, str(error)))
                    ledger = ledger.reverting(key, shop.ledger)
                    changed.remove(key)
        before = shop.published.library.sources if shop.published else {}
        if ledger.holdings and (touched or not inputs) and (changed or not shop.base):
            shop.publish(ledger, changed)
        if generation := shop.index.published() if touched or rebuild else None:
            library = generation.library
            report.generation = generation.name
            report.sources = [
                SourceCount(
                    source.name,
                    source.lane,
                    source.authority,
                    len(source.editions),
                    len(library.ids(key)),
                    "added" if key not in before else "updated" if key in changed else "unchanged",
                )
                for key, source in library.sources.items()
                if key in touched or not inputs
            ]
    return report


def upgrade(
    location: Location, embedder: Embedder | None, alias_file: Path | None, track: Track
) -> None:
    """Build an earlier release's index again from its originals. Other processes wait for it."""
    try:
        with FileLock(location.home / "upgrade.lock"):
            ingest([], location, embedder=embedder, alias_file=alias_file, track=track)
    except (IngestError, OSError) as error:
        raise IndexUnavailableError(f"The index could not be upgraded. {error}") from error


def remove_source(
    key: str,
    location: Location,
    *,
    embedder: Embedder | None = None,
    alias_file: Path | None = None,
) -> None:
    """Its originals stay on disk, so a removal by mistake loses nothing."""
    with _workshop(location, embedder, alias_file, untracked, rebuild=False) as shop:
        kept = [holding for holding in shop.ledger.holdings if holding.source != key]
        if len(kept) == len(shop.ledger.holdings):
            raise NotFoundError(f"No source is named {key}.")
        cut = {holding.original.digest for holding in shop.ledger.by_source()[key]}
        trimmed = shop.ledger.trimmed | (cut & {holding.original.digest for holding in kept})
        shop.publish(replace(shop.ledger, holdings=kept, trimmed=trimmed), {key})


@dataclass(frozen=True)
class _Workshop:
    index: Index
    published: Generation | None
    base: Generation | None  # the published generation, if it can be built upon
    ledger: Ledger
    originals: Originals
    memo: Memo
    recipe: str
    embedder: Embedder | None
    alias_file: Path | None
    track: Track

    def publish(self, ledger: Ledger, changed: set[str]) -> None:
        # An ingest with nothing to do never pays for these imports.
        from data.ingest.revision import revise
        from data.ingest.writer import Writer

        if not self.base:
            changed = {holding.source for holding in ledger.holdings}
        before = self.base.library if self.base else _EMPTY
        revision = revise(before, ledger, changed, self.originals, self.alias_file, self.track)
        backend = self.index.backend
        writer = Writer(backend, self.memo, self.recipe, self.embedder, self.track)
        writer.publish(revision, ledger, self.base)
        with suppress(OSError, sqlite3.Error):  # the generation is out; the next run catches up
            self.originals.save_ledger_copy(ledger)
            for topic in ("parsed:", "words:"):
                self.memo.forget(topic, but=f"{topic}{self.recipe}")


@contextmanager
def _workshop(
    location: Location,
    embedder: Embedder | None,
    alias_file: Path | None,
    track: Track,
    *,
    rebuild: bool,
) -> Iterator[_Workshop]:
    try:
        with _alone(location.home), closing(Memo(location.home / "memo.sqlite")) as memo:
            recipe = _recipe(alias_file)
            originals = Originals(location.home / "originals", memo, recipe)
            index = Index(location)
            published, ledger = _published(index, originals, rebuild=rebuild)
            if published and not rebuild:
                published.require_embedder(embedder.name if embedder else None)
            current = published and published.header.recipe == recipe and not rebuild
            base = published if current else None
            ledger = ledger if base else _reread(ledger, originals)
            yield _Workshop(
                index, published, base, ledger, originals, memo, recipe, embedder, alias_file, track
            )
    except (OSError, sqlite3.Error) as error:
        raise IngestError(
            f"Cannot write under {location.home}: {error}. The index is unchanged."
        ) from error


def _reread(ledger: Ledger, originals: Originals) -> Ledger:
    """A newer parser may name or date a stored document differently, or find more in its file."""
    known = {(holding.original, holding.source) for holding in ledger.holdings}
    taken = {holding.source for holding in ledger.holdings}
    holdings = []
    for original in dict.fromkeys(holding.original for holding in ledger.holdings):
        try:
            found = [holding_of(original, d) for d in originals.documents(original)]
        except IngestError:  # this run may bring the file again, or remove its source
            found = [holding for holding in ledger.holdings if holding.original == original]
        new = set() if original.digest in ledger.trimmed else {h.source for h in found} - taken
        holdings += [h for h in found if (original, h.source) in known or h.source in new] or found
        taken |= new
    return replace(ledger, holdings=holdings)


def _published(
    index: Index, originals: Originals, *, rebuild: bool
) -> tuple[Generation | None, Ledger]:
    try:
        if generation := index.published():
            ledger = msgspec.msgpack.decode(generation.record(Record.LEDGER), type=Ledger)
            if generation.header.outdated:
                return None, ledger
            _ = generation.library
            return generation, ledger
    except IndexUnavailableError:
        if not rebuild:
            raise
    return None, originals.ledger_copy()


@contextmanager
def _alone(home: Path) -> Iterator[None]:
    home.mkdir(parents=True, exist_ok=True, mode=0o700)
    holder = home / "ingest.holder"
    lock = FileLock(home / "ingest.lock", timeout=0)
    try:
        lock.acquire()
    except Timeout:
        who = holder.read_text("utf-8") if holder.exists() else "just started"
        raise IngestError(f"Another ingest is running ({who}). Try again when it ends.") from None
    try:
        holder.write_text(f"process {os.getpid()} on {socket.gethostname()}", "utf-8")
        yield
    finally:
        lock.release()


def _recipe(alias_file: Path | None) -> str:
    """After an upgrade that would index differently, the next ingest rebuilds by itself."""
    digest = blake2b(version("kiwipiepy").encode(), digest_size=8)
    root = Path(__file__).parents[1]
    files = [
        f
        for f in sorted(root.rglob("*.*"))
        if _NOT_IN_THE_INDEX.isdisjoint(f.relative_to(root).parts)
    ]
    for file in [*files, *filter(None, [alias_file])]:
        digest.update(file.read_bytes())
    return digest.hexdigest()
