"""The law as the next generation will hold it: some sources rebuilt, the rest carried over."""

from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path

from msgspec.structs import replace

from data.cases.docket import settle
from data.errors import IngestError
from data.ingest.originals import Ledger, Originals
from data.ingest.report import Track
from data.law.library import Entry, Library
from data.law.provision import Provision
from data.references.linker import Linker
from data.versions.timeline import timeline


@dataclass(frozen=True)
class Revision:
    library: Library
    added: list[Entry]
    removed: list[Entry]


def revise(
    before: Library,
    ledger: Ledger,
    stale: Collection[str],
    originals: Originals,
    alias_file: Path | None,
    track: Track,
) -> Revision:
    holdings = {key: shelf for key, shelf in ledger.by_source().items() if key in stale}
    sources = [source for key, source in before.sources.items() if key not in stale]
    entries = [entry for entry in before.entries if entry.source not in stale]
    fresh: dict[int, Provision] = {}
    for key in track(list(holdings), "Dating provisions"):
        merge = settle if holdings[key][0].cases else timeline
        source, provisions = merge(originals.documents_of(holdings[key]))
        sources.append(source)
        for provision in provisions:
            entries.append(entry := Entry.of(provision))
            fresh[entry.key] = provision
    if len({entry.key for entry in entries}) != len(entries):
        raise IngestError("Two provisions have the same key. Please report this with the files.")

    old = {entry.key: entry for entry in before.entries}
    library = Library(sources, entries, lambda key: fresh.get(key) or before.load(old[key]))
    # A new name can be cited from anywhere, and a changed rulebook may redefine its "법".
    renamed = _names(library) != _names(before)
    redefined = {key for key, held in holdings.items() if not held[0].cases}
    linker = Linker(library, alias_file)
    linked = [
        replace(entry, references=tuple(linker.references(library.load(entry))))
        if renamed or entry.key not in old or entry.source in redefined
        else old[entry.key]
        for entry in track(entries, "Linking references")
    ]
    kept = {entry.key for entry in entries}
    return Revision(
        library.with_entries(linked),
        added=[entry for entry in linked if entry.key not in old],
        removed=[entry for key, entry in old.items() if key not in kept],
    )


def _names(library: Library) -> set[tuple[str, ...]]:
    return {(key, *source.short_names) for key, source in library.sources.items()}
