"""Qdrant inside the process: a folder for each generation, and a file naming the current one."""

import errno
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime
from functools import lru_cache
from pathlib import Path
from typing import Any

import qdrant_edge as edge

from data.errors import IndexUnavailableError
from data.files import save
from data.index.disk import copy_shard, is_nearly_full, require_room, stand_in, sync
from data.index.drafting import Drafter, drafting, engine_vector
from data.index.store import (
    FROM,
    LANE,
    SOURCE,
    SPARSE_FIELDS,
    UNTIL,
    Field,
    Matches,
    Probe,
    generation_name,
)
from data.vocabulary.matcher import WIDTH

_UNWRITABLE = (errno.ENOSPC, errno.EDQUOT, errno.EROFS, errno.EACCES, errno.EPERM)


class EmbeddedBackend:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._pointer = folder / "current"

    def current(self) -> str | None:
        try:
            return self._pointer.read_text("ascii")
        except FileNotFoundError:
            return None
        except (OSError, ValueError) as error:
            raise IndexUnavailableError(f"The index cannot be read: {error}") from error

    def open(self, name: str) -> "Shard":
        with _reading():
            return Shard(_load(self._folder / name), self._folder / name / "note")

    @contextmanager
    def draft(self, base: str | None, dense_size: int | None) -> Iterator[Drafter]:
        previous = self.current()
        # The generation before the current one has had a whole ingest's time to fall out of use.
        for stale in self._folder.glob("*/"):
            if stale.name != previous:
                shutil.rmtree(stale, ignore_errors=True)
        path = self._folder / generation_name(datetime.now(UTC))
        try:
            if base:
                copy_shard(self._folder / base, path)
            else:
                _create(path, dense_size).close()
            with drafting(path) as drafter:
                yield drafter
            sync(path)  # the pointer must not reach the disk before what it points at
            save(self._pointer, path.name.encode())
        finally:
            if self.current() != path.name:
                shutil.rmtree(path, ignore_errors=True)


class Shard:
    def __init__(self, shard: edge.EdgeShard, note: Path) -> None:
        self._shard = shard
        self._note = note

    def note(self) -> bytes:
        with _reading():
            return self._note.read_bytes() if self._note.exists() else b""

    def leave_note(self, content: bytes) -> None:
        try:
            save(self._note, content)
        except OSError as error:
            raise IndexUnavailableError(f"Cannot write {self._note}: {error}") from error

    def payloads(self, ids: Sequence[int]) -> list[dict[str, Any]]:
        with _reading():
            records = self._shard.retrieve(list(ids), with_payload=True, with_vector=False)
        found = {record.id: record.payload or {} for record in records}
        return [found[point_id] for point_id in ids if point_id in found]

    def nearest(self, probes: Sequence[Probe]) -> list[Matches]:
        requests = [
            edge.QueryRequest(
                query=edge.Query.Nearest(engine_vector(probe.vector), using=probe.field),
                filter=_applies(probe.lane, probe.day, probe.sources),
                limit=probe.limit,
            )
            for probe in probes
        ]
        with _reading():
            replies = self._shard.query_batch(edge.QueryBatchRequest(requests))
        return [[(int(point.id), point.score) for point in reply] for reply in replies]


def _create(path: Path, dense_size: int | None) -> edge.EdgeShard:
    path.mkdir(parents=True)
    require_room(path)
    # Scanning every clause in 8 bits takes a millisecond, and unlike a graph it misses none.
    clause = edge.EdgeVectorParams(
        WIDTH,
        edge.Distance.Dot,
        datatype=edge.VectorStorageDatatype.Float16,
        quantization_config=edge.ScalarQuantizationConfig(edge.ScalarType.Int8),
        hnsw_config=edge.HnswIndexConfig(m=0, payload_m=0, ef_construct=4, full_scan_threshold=10),
    )
    dense = {Field.CLAUSE.value: clause}
    if dense_size:
        dense[Field.DENSE.value] = edge.EdgeVectorParams(dense_size, edge.Distance.Cosine)
    sparse = edge.EdgeSparseVectorParams(memory=edge.Memory.Cold)  # mapped, so opening is instant
    config = edge.EdgeConfig(
        vectors=dense,
        sparse_vectors={field.value: sparse for field in SPARSE_FIELDS},
        optimizers=edge.EdgeOptimizersConfig(default_segment_number=1, indexing_threshold=2000),
        max_search_threads=1,  # a search is shorter than a hand-over between threads
        wal_enabled=False,  # a write-ahead log would lock the shard to one process
    )
    shard = edge.EdgeShard.create(str(path), config)
    for key in (LANE, SOURCE):
        shard.update(edge.UpdateOperation.create_field_index(key, edge.PayloadSchemaType.Keyword))
    for key in (FROM, UNTIL):
        shard.update(edge.UpdateOperation.create_field_index(key, edge.PayloadSchemaType.Integer))
    return shard


def _load(path: Path) -> edge.EdgeShard:
    """The engine rewrites its settings as it opens a shard. If it cannot, it gets a stand-in."""
    try:
        if not is_nearly_full(path):  # where even reading a mapped file can be fatal
            return edge.EdgeShard.load(str(path))
    except Exception as error:
        if not any(f"(os error {code})" in str(error) for code in _UNWRITABLE):
            raise
    with stand_in(path) as writable:
        return edge.EdgeShard.load(str(writable))


@lru_cache(maxsize=64)
def _applies(lane: str, day: int, sources: tuple[str, ...]) -> edge.Filter:
    among = [edge.FieldCondition(SOURCE, match=edge.MatchAny(list(sources)))] if sources else []
    return edge.Filter(
        must=[
            edge.FieldCondition(LANE, match=edge.MatchValue(lane)),
            edge.FieldCondition(FROM, range=edge.RangeFloat(lte=day)),
            edge.FieldCondition(UNTIL, range=edge.RangeFloat(gt=day)),
            *among,
        ]
    )


@contextmanager
def _reading() -> Iterator[None]:
    try:
        yield
    except Exception as error:  # the engine raises nothing more specific
        raise IndexUnavailableError(
            f"The index cannot be read ({error}). If it is damaged, run `junbeop ingest --rebuild`."
        ) from error
