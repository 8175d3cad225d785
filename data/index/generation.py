"""Reading the index: the current generation, and the law that it holds."""

from functools import cached_property, lru_cache, partial
from threading import Lock

import msgspec

from data.errors import IndexUnavailableError, OutdatedIndexError
from data.index.catalog import Body, Catalog, Record, point_id, read_header, read_record
from data.index.location import Location
from data.index.store import Store
from data.law.library import Library

_BODIES_KEPT = 8192


class Generation:
    def __init__(self, name: str, store: Store) -> None:
        self.name = name
        self.store = store
        self.header = read_header(store)
        # Nothing here refers back to self, so a replaced generation is freed at once.
        self.body = lru_cache(_BODIES_KEPT)(partial(_read_body, store))

    @property
    def embedder(self) -> str | None:
        return self.header.embedder

    @cached_property
    def library(self) -> Library:
        catalog = msgspec.msgpack.decode(self.record(Record.CATALOG), type=Catalog)
        body = self.body
        return Library(catalog.sources, catalog.entries, lambda key: body(key).provision)

    def record(self, name: Record) -> bytes:
        return read_record(self.store, self.header, name)

    def require_embedder(self, name: str | None) -> None:
        """Vectors from two models cannot be compared, and nothing would show it."""
        if name != self.embedder:
            raise IndexUnavailableError(
                f"The index was built with {_describe(self.embedder)}, but {_describe(name)} is "
                "set. Change the setting back, or run `junbeop ingest --rebuild`."
            )


class Index:
    def __init__(self, location: Location) -> None:
        self.backend = location.backend()
        self._generation: Generation | None = None
        self._opening = Lock()

    def published(self) -> Generation | None:
        with self._opening:
            name = self.backend.current()
            if name is None:
                return None
            if self._generation is None or self._generation.name != name:
                self._generation = Generation(name, self.backend.open(name))
            return self._generation

    def current(self) -> Generation:
        generation = self.published()
        if generation is None:
            raise IndexUnavailableError(
                "There is no index yet. Run `junbeop ingest` to fetch the public sources, or "
                "`junbeop ingest PATH` for your own files. To look around first, add `--sample`."
            )
        if generation.header.outdated:
            raise OutdatedIndexError(
                "The index was built by another release. Run `junbeop ingest --rebuild` on the "
                "machine that holds the originals."
            )
        return generation


def _read_body(store: Store, key: int) -> Body:
    for payload in store.payloads([point_id(key)]):
        return msgspec.json.decode(payload["body"], type=Body)
    raise IndexUnavailableError("The index has lost a provision. Run `junbeop ingest --rebuild`.")


def _describe(embedder: str | None) -> str:
    return f"the embedder {embedder}" if embedder else "no embedder"
