"""The pairs of one generation: made once for each state of the law, and kept in the index.

Finding the law needs a searchable index, so ingest makes the pairs just after it publishes, and
leaves them as the generation's note. What the note lacks, such as another day's, is made on demand.
"""

import zlib
from contextlib import suppress
from datetime import date
from enum import StrEnum
from functools import cache, cached_property, lru_cache
from hashlib import blake2b
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING

import msgspec
from msgspec import Struct

from data.citations.citer import Citer
from data.index.generation import Generation
from data.ingest.report import Track, untracked
from data.law.library import Entry
from data.law.provision import Kind
from data.law.source import Authority

if TYPE_CHECKING:
    from workflow.conflicts.pairing import Pairer

_STATES_KEPT = 8
_READERS = ("data/korean", "data/law", "workflow/check", "workflow/conflicts", "workflow/search")


class Relation(StrEnum):
    LAXER = "laxer"
    STRICTER = "stricter"
    UNCLEAR = "unclear"
    SAME = "same"

    @property
    def label(self) -> str:
        return _LABELS[self]


_LABELS = dict(
    zip(Relation, ("법규보다 느슨함", "법규보다 엄격함", "확인 필요", "같음"), strict=True)
)


class Pair(Struct, frozen=True, array_like=True):
    """One of the firm's rules and the binding rule on its matter, each by where its words start."""

    evidence_id: str
    at: int
    law: str
    law_at: int
    relation: Relation
    difference: str  # in Korean


ByEntry = dict[int, list[Pair]]


class Pairs:
    """Cheap to build, and safe to share between threads."""

    def __init__(self, generation: Generation, citer: Citer) -> None:
        self.library = generation.library
        self._generation = generation
        self._citer = citer
        self._state = lru_cache(64)(self._read_state)
        self._made = lru_cache(_STATES_KEPT)(self._noted)
        self._making = Lock()

    def of(self, evidence_id: str, day: date) -> list[Pair]:
        """Empty for anything but a rule of the firm's."""
        entry = self.library.entry(evidence_id, day)
        if entry is None or not self._is_paired(entry):
            return []
        made = self._made(state := self._state(day))
        if entry.key not in made:
            with self._making:
                if entry.key not in made:
                    made.update(self._noted(state))  # the ingest may have finished since
                if entry.key not in made:
                    made[entry.key] = self._pairer.pair(self.library.load(entry), day)
        return made[entry.key]

    def all(self, day: date) -> list[Pair]:
        """In the rulebooks' order."""
        return [pair for entry in self._own(day) for pair in self.of(entry.evidence_id, day)]

    def keep(self, day: date, track: Track = untracked) -> int | None:
        """Make what the note lacks: all of it if the law has changed, or else the new rules'.

        Returns how many provisions are laxer, or None if the firm has none.
        """
        own, state = self._own(day), self._state(day)
        noted = self._noted(state)
        if missing := [entry for entry in own if entry.key not in noted]:
            for entry in track(missing, "Comparing the firm's rules with the law"):
                self.of(entry.evidence_id, day)
        if noted.keys() != {entry.key for entry in own}:
            made = {entry.key: self.of(entry.evidence_id, day) for entry in own}
            self._generation.store.leave_note(state + zlib.compress(msgspec.msgpack.encode(made)))
        laxer = {pair.evidence_id for pair in self.all(day) if pair.relation is Relation.LAXER}
        return len(laxer) if own else None

    def _own(self, day: date) -> list[Entry]:
        return [e for e in self.library.entries if e.covers(day) and self._is_paired(e)]

    def _is_paired(self, entry: Entry) -> bool:
        own = self.library.sources[entry.source].authority is Authority.FIRM_RULE
        return own and not entry.deleted and entry.kind is not Kind.ADDENDUM

    def _noted(self, state: bytes) -> ByEntry:
        note = self._generation.store.note()
        with suppress(zlib.error):  # a damaged note is as good as none
            if note.startswith(state):
                return msgspec.msgpack.decode(zlib.decompress(note[len(state) :]), type=ByEntry)
        return {}

    def _read_state(self, day: date) -> bytes:
        """A fingerprint of the law in force, and of the code that reads it."""
        sources = self.library.sources
        entries = (e for e in self.library.entries if sources[e.source].authority.binds)
        keys = sorted(entry.key for entry in entries if entry.covers(day))
        state = msgspec.msgpack.encode([_code(), self._generation.header.recipe, keys])
        return blake2b(state, digest_size=16).digest()

    @cached_property
    def _pairer(self) -> "Pairer":
        # An ingest with nothing to do never pays for this import.
        from workflow.conflicts.pairing import Pairer

        return Pairer(self._generation, self._citer)


@cache
def _code() -> bytes:
    digest = blake2b()
    for package in _READERS:
        for file in sorted((Path(__file__).parents[2] / package).glob("*.*")):
            digest.update(file.read_bytes())
    return digest.digest()
