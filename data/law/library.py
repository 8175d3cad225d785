"""Exact lookup over one generation of the index: sources, versions and references."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import date
from functools import cached_property
from hashlib import blake2b
from typing import Self

import msgspec
from msgspec import Struct

from data.law.provision import ID_SEPARATOR, Kind, Provision
from data.law.reference import Reference, Relation
from data.law.source import Source


class Entry(Struct, frozen=True, array_like=True, gc=False):
    """What is kept in memory about one stored version of a provision."""

    key: int
    evidence_id: str
    kind: Kind
    title: str
    aliases: tuple[str, ...]
    deleted: bool
    valid_from: date | None
    valid_until: date | None
    doubtful: bool
    references: tuple[Reference, ...] = ()

    @classmethod
    def of(cls, provision: Provision) -> Self:
        digest = blake2b(msgspec.msgpack.encode(provision), digest_size=6).digest()
        return cls(
            int.from_bytes(digest),  # 48 bits, leaving 16 of a point id to number the passages
            provision.evidence_id,
            provision.kind,
            provision.title,
            provision.aliases,
            provision.deleted,
            provision.valid_from,
            provision.valid_until,
            bool(provision.doubts),
        )

    @property
    def source(self) -> str:
        return self.evidence_id.partition(ID_SEPARATOR)[0]

    @property
    def citation_id(self) -> str:
        return self.evidence_id.partition(ID_SEPARATOR)[2]

    @property
    def penalises(self) -> bool:
        """Whether it is a 벌칙, 과태료 or 과징금 for breaking some other provision."""
        return any(reference.relation is Relation.PENALISES for reference in self.references)

    def covers(self, day: date) -> bool:
        return (self.valid_from or date.min) <= day < (self.valid_until or date.max)


class Library:
    """Immutable, so that one request sees one state of the law however long it takes."""

    def __init__(
        self, sources: Iterable[Source], entries: Sequence[Entry], load: Callable[[int], Provision]
    ) -> None:
        self.sources: Mapping[str, Source] = {source.key: source for source in sources}
        self.entries = entries
        self._load = load
        self._versions: dict[str, list[Entry]] = {}
        for entry in entries:
            self._versions.setdefault(entry.evidence_id, []).append(entry)

    @classmethod
    def in_memory(cls, sources: Iterable[Source], provisions: Iterable[Provision]) -> Self:
        pairs = [(Entry.of(provision), provision) for provision in provisions]
        by_key = {entry.key: provision for entry, provision in pairs}
        return cls(sources, [entry for entry, _ in pairs], by_key.__getitem__)

    def with_entries(self, entries: Sequence[Entry]) -> Self:
        return type(self)(self.sources.values(), entries, self._load)

    def __contains__(self, evidence_id: str) -> bool:
        return evidence_id in self._versions

    def versions(self, evidence_id: str) -> Sequence[Entry]:
        """Every stored version, oldest first."""
        return self._versions.get(evidence_id, ())

    def entry(self, evidence_id: str, as_of: date) -> Entry | None:
        """The version that applies on a day. It may be a deletion."""
        return next((entry for entry in self.versions(evidence_id) if entry.covers(as_of)), None)

    def load(self, entry: Entry) -> Provision:
        return self._load(entry.key)

    def in_force(self, evidence_id: str, as_of: date) -> Provision | None:
        """The only lookup whose result may serve as grounds for an answer."""
        entry = self.entry(evidence_id, as_of)
        return None if entry is None or entry.deleted else self.load(entry)

    def ids(self, source: str) -> Sequence[str]:
        """A source's evidence ids in reading order, whether in force or not."""
        return self._ids_by_source.get(source, ())

    def references_from(self, evidence_id: str, as_of: date) -> Sequence[Reference]:
        """What a provision names on a day, including ids that are not in the corpus."""
        entry = self.entry(evidence_id, as_of)
        return entry.references if entry else ()

    def references_to(self, evidence_id: str, as_of: date) -> list[Reference]:
        """Where provisions that apply on a day name this one."""
        incoming = self._incoming.get(evidence_id, ())
        return [reference for entry, reference in incoming if entry.covers(as_of)]

    @cached_property
    def _ids_by_source(self) -> Mapping[str, list[str]]:
        ids = defaultdict(list)
        for evidence_id, versions in self._versions.items():
            ids[versions[0].source].append(evidence_id)
        return ids

    @cached_property
    def _incoming(self) -> Mapping[str, list[tuple[Entry, Reference]]]:
        incoming = defaultdict(list)
        for entry in self.entries:
            for reference in entry.references:
                incoming[reference.target].append((entry, reference))
        return incoming
