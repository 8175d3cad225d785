"""How a generation lays out its points, and the records that describe it as a whole.

A provision's point has the id `key << 16`, and its passages and clauses follow it. Ids below
65,536 hold the header and the records, so a replica needs nothing but Qdrant.
"""

import base64
import zlib
from collections.abc import Mapping
from enum import StrEnum

import msgspec
from msgspec import Struct

from data.errors import IndexUnavailableError
from data.index.store import Point, Store
from data.law.library import Entry
from data.law.provision import Provision
from data.law.source import Source
from data.vocabulary.matcher import matcher_fingerprint

FORMAT = 2  # covers this layout, the structs stored in it, and how words become term ids

PART_BITS = 16
MAX_PARTS = (1 << PART_BITS) - 1
_PIECE_BYTES = 400_000


class Record(StrEnum):
    CATALOG = "catalog"
    FREQUENCIES = "frequencies"
    LEDGER = "ledger"


class Header(Struct, frozen=True):
    format: int
    recipe: str  # a fingerprint of the code and data that built the generation
    embedder: str | None
    dense_size: int | None
    records: dict[Record, list[int]] = {}
    matcher: str = ""  # a fingerprint of the weights behind its clause vectors

    @property
    def outdated(self) -> bool:
        """Then only its ledger can be read, to build it again."""
        return self.format != FORMAT or self.matcher != matcher_fingerprint()


class Catalog(Struct, frozen=True):
    sources: list[Source]
    entries: list[Entry]


class Body(Struct, frozen=True):
    """The payload of a provision's point."""

    provision: Provision
    spans: list[tuple[int, int]]  # of its passages, in order
    summaries: list[str] = []  # of a case, or inquiries on a rule: searched, never quoted
    clause_terms: bytes = b""  # of a rule


def point_id(key: int, part: int = 0) -> int:
    return key << PART_BITS | part


def record_points(header: Header, records: Mapping[Record, bytes]) -> list[Point]:
    points: list[Point] = []
    ids: dict[Record, list[int]] = {}
    for name, content in records.items():
        packed = zlib.compress(content, 1)
        ids[name] = []
        for start in range(0, len(packed), _PIECE_BYTES):
            piece = base64.b64encode(packed[start : start + _PIECE_BYTES]).decode()
            points.append(Point(len(points) + 1, {}, {"piece": piece}))
            ids[name].append(len(points))
    fields = msgspec.to_builtins(msgspec.structs.replace(header, records=ids))
    return [Point(0, {}, fields), *points]


def read_header(store: Store) -> Header:
    payload = next(iter(store.payloads([0])), {})
    stored = payload.get("format")
    if stored not in range(1, FORMAT + 1):
        raise IndexUnavailableError(
            f"The index has format {stored}, and this Junbeop reads up to format {FORMAT}. "
            "Upgrade Junbeop, or run `junbeop ingest --rebuild`."
        )
    return msgspec.convert(payload, Header)


def read_record(store: Store, header: Header, name: Record) -> bytes:
    pieces = store.payloads(header.records[name])
    try:
        return zlib.decompress(b"".join(base64.b64decode(piece["piece"]) for piece in pieces))
    except zlib.error as error:
        raise IndexUnavailableError(
            f"The index's {name} is damaged. Run `junbeop ingest --rebuild`."
        ) from error
