"""A Qdrant server or Qdrant Cloud: a collection for each generation, switched by an alias."""

import base64
import re
import ssl
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import UTC, datetime, timedelta
from itertools import pairwise
from typing import Any, Self, cast

from qdrant_client import QdrantClient, models
from qdrant_client.common.client_exceptions import QdrantException
from qdrant_client.http.exceptions import ApiException

from data.errors import IndexUnavailableError, IngestError
from data.index.store import (
    FROM,
    LANE,
    SOURCE,
    SPARSE_FIELDS,
    UNTIL,
    Field,
    Matches,
    Point,
    Probe,
    Sparse,
    Vector,
    generation_name,
)
from data.vocabulary.matcher import WIDTH

_TIMEOUT_SECONDS = 30
_ALIAS_TRUSTED_SECONDS = 1.0
_GRACE = timedelta(hours=1)  # replicas may still be answering from a replaced generation
_NOTE = 65_535  # the last id before those of provisions
_POINTS_A_REQUEST = 32  # keeps long judgments and catalog pieces under the server's 32 MiB


class RemoteBackend:
    def __init__(self, client: QdrantClient, alias: str) -> None:
        self._client = client
        self._alias = alias
        self._seen: tuple[float, str | None] = (0.0, None)

    @classmethod
    def connect(cls, url: str, api_key: str | None, alias: str) -> Self:
        client = QdrantClient(
            url=url,
            port=None,  # the URL's own, or its scheme's, and not 6333
            api_key=api_key,
            timeout=_TIMEOUT_SECONDS,
            check_compatibility=False,
            trust_env=False,  # HTTPS_PROXY is for the scrapers
            verify=ssl.create_default_context(),  # which still reads SSL_CERT_FILE
        )
        return cls(client, alias)

    def current(self) -> str | None:
        when, name = self._seen
        fresh = name and time.monotonic() - when < _ALIAS_TRUSTED_SECONDS
        return name if fresh else self._resolve_alias()

    def open(self, name: str) -> "Collection":
        return Collection(self._client, name)

    @contextmanager
    def draft(self, base: str | None, dense_size: int | None) -> Iterator["Collection"]:
        previous = self._resolve_alias()
        name = f"{self._alias}-{generation_name(datetime.now(UTC))}"
        try:
            with _reachable():
                self._drop_generations(keep=previous)
                self._create(name, dense_size)
                if base:
                    self._copy(base, name)
            yield self.open(name)
            # The ingest lock is a file, which an ingest on another machine cannot see.
            if self._resolve_alias() != previous or base not in (None, previous):
                raise IngestError("Another ingest published meanwhile. Run this one again.")
            with _reachable():
                self._switch(name, replacing=previous)
        finally:
            with suppress(IndexUnavailableError), _reachable():
                if self._resolve_alias() != name:
                    self._client.delete_collection(name)

    def _resolve_alias(self) -> str | None:
        with _reachable():
            aliases = self._client.get_aliases().aliases
        name = next((a.collection_name for a in aliases if a.alias_name == self._alias), None)
        self._seen = (time.monotonic(), name)
        return name

    def _drop_generations(self, keep: str | None) -> None:
        ours = re.compile(rf"{re.escape(self._alias)}-\d{{8}}T\d{{6}}-[0-9a-f]{{6}}")
        names = [collection.name for collection in self._client.get_collections().collections]
        long_ago = f"{self._alias}-{generation_name(datetime.now(UTC) - _GRACE)}"
        for name, successor in pairwise(sorted(filter(ours.fullmatch, names))):
            if name != keep and successor < long_ago:
                self._client.delete_collection(name)

    def _create(self, name: str, dense_size: int | None) -> None:
        int8 = models.ScalarQuantizationConfig(type=models.ScalarType.INT8, quantile=0.99)
        dense = {
            field.value: models.VectorParams(
                size=size,
                distance=models.Distance.COSINE,
                quantization_config=models.ScalarQuantization(scalar=int8),
            )
            for field, size in ((Field.CLAUSE, WIDTH), (Field.DENSE, dense_size))
            if size
        }
        sparse = {field.value: models.SparseVectorParams() for field in SPARSE_FIELDS}
        self._client.create_collection(name, vectors_config=dense, sparse_vectors_config=sparse)
        for key in (LANE, SOURCE):
            self._client.create_payload_index(name, key, models.PayloadSchemaType.KEYWORD)
        for key in (FROM, UNTIL):
            self._client.create_payload_index(name, key, models.PayloadSchemaType.INTEGER)

    def _copy(self, base: str, name: str) -> None:
        offset = None
        while True:
            records, offset = self._client.scroll(
                base, limit=_POINTS_A_REQUEST, offset=offset, with_vectors=True
            )
            points = [
                models.PointStruct(id=r.id, vector=cast(Any, r.vector) or {}, payload=r.payload)
                for r in records
            ]
            self._client.upsert(name, points)
            if offset is None:
                return

    def _switch(self, name: str, replacing: str | None) -> None:
        """Qdrant applies the operations of one alias request atomically."""
        create = models.CreateAlias(collection_name=name, alias_name=self._alias)
        operations: list[models.AliasOperations] = [
            models.CreateAliasOperation(create_alias=create)
        ]
        if replacing:
            delete = models.DeleteAlias(alias_name=self._alias)
            operations.insert(0, models.DeleteAliasOperation(delete_alias=delete))
        self._client.update_collection_aliases(operations)


class Collection:
    def __init__(self, client: QdrantClient, name: str) -> None:
        self._client = client
        self._name = name

    def payloads(self, ids: Sequence[int]) -> list[dict[str, Any]]:
        with _reachable():
            records = self._client.retrieve(self._name, ids)
        found = {record.id: record.payload or {} for record in records}
        return [found[point_id] for point_id in ids if point_id in found]

    def nearest(self, probes: Sequence[Probe]) -> list[Matches]:
        requests = [
            models.QueryRequest(
                query=_vector(probe.vector),
                using=probe.field.value,
                filter=_applies(probe),
                limit=probe.limit,
            )
            for probe in probes
        ]
        with _reachable():
            replies = self._client.query_batch_points(self._name, requests)
        return [[(int(point.id), point.score) for point in reply.points] for reply in replies]

    def note(self) -> bytes:
        return b"".join(base64.b64decode(payload["note"]) for payload in self.payloads([_NOTE]))

    def leave_note(self, content: bytes) -> None:
        self.upsert([Point(_NOTE, {}, {"note": base64.b64encode(content).decode()})])

    def upsert(self, points: Sequence[Point]) -> None:
        for start in range(0, len(points), _POINTS_A_REQUEST):
            batch = [
                models.PointStruct(
                    id=point.id,
                    vector={field.value: _vector(v) for field, v in point.vectors.items()},
                    payload=point.payload,
                )
                for point in points[start : start + _POINTS_A_REQUEST]
            ]
            with _reachable():
                self._client.upsert(self._name, batch)

    def delete(self, ids: Sequence[int]) -> None:
        with _reachable():
            self._client.delete(self._name, models.PointIdsList(points=list(ids)))


def _vector(vector: Vector) -> models.SparseVector | list[float]:
    if isinstance(vector, Sparse):
        return models.SparseVector(indices=vector.indices, values=vector.values)
    return vector


def _applies(probe: Probe) -> models.Filter:
    among = models.FieldCondition(key=SOURCE, match=models.MatchAny(any=list(probe.sources)))
    return models.Filter(
        must=[
            models.FieldCondition(key=LANE, match=models.MatchValue(value=probe.lane)),
            models.FieldCondition(key=FROM, range=models.Range(lte=probe.day)),
            models.FieldCondition(key=UNTIL, range=models.Range(gt=probe.day)),
            *([among] if probe.sources else []),
        ]
    )


@contextmanager
def _reachable() -> Iterator[None]:
    try:
        yield
    except (ApiException, QdrantException) as error:
        raise IndexUnavailableError(f"Qdrant did not serve the request: {error}") from error
