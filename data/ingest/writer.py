"""Write a revision as a new generation. Only what changed is tokenized or embedded."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain, starmap

import msgspec
import numpy as np

from data.index.catalog import FORMAT, Catalog, Header, Record, record_points
from data.index.embedding import Embedder
from data.index.frequencies import Frequencies
from data.index.generation import Generation
from data.index.points import body_of, everyday_lines, ids_of, points_of, whole_terms
from data.index.store import Backend, Field, Point, Sparse
from data.index.terms import Lexicon, in_lane
from data.ingest.embeddings import Embeddings
from data.ingest.memo import Memo
from data.ingest.originals import Ledger
from data.ingest.report import Track
from data.ingest.revision import Revision
from data.korean.morphemes import analyse, words
from data.vocabulary.matcher import TermIds, matcher_fingerprint

_POINTS_A_BATCH = 2000


@dataclass(frozen=True)
class Writer:
    backend: Backend
    memo: Memo
    recipe: str
    embedder: Embedder | None
    track: Track

    def publish(self, revision: Revision, ledger: Ledger, base: Generation | None) -> None:
        library = revision.library
        provisions = list(map(library.load, revision.added))
        lexicon = Lexicon(partial(_remembered, self.memo, f"words:{self.recipe}"))
        distinct: set[str] = set()
        for provision in self.track(provisions, "Analysing words"):
            lines = [*provision.headings, provision.text, *everyday_lines(provision)]
            distinct.update(words(" ".join(lines)))
        lexicon.learn(distinct)
        bodies = [body_of(each, lexicon) for each in self.track(provisions, "Cutting passages")]

        dense, dense_size = None, base.header.dense_size if base else None
        if self.embedder:
            owners = {t: body.provision.evidence_id for body, texts in bodies for t in texts}
            embeddings = Embeddings(self.embedder, self.memo)
            embeddings.prepare(owners, self.track)
            dense = embeddings.vector
            dense_size = dense_size or len(self.embedder.embed_queries(["준법"])[0])

        gone = {entry.key: base.body(entry.key) for entry in revision.removed} if base else {}
        lost = [
            _ids(list(whole_terms(body, lexicon).counts)) for body in gone.values() if body.spans
        ]
        gained = []
        with self.backend.draft(base.name if base else None, dense_size) as draft:
            if base:
                obsolete = [*base.header.records.values(), *starmap(ids_of, gone.items())]
                draft.delete(list(chain.from_iterable(obsolete)))
            batch: list[Point] = []
            work = list(zip(revision.added, bodies, strict=True))
            for entry, (body, texts) in self.track(work, "Indexing"):
                lane = library.sources[entry.source].lane
                points = list(points_of(entry.key, lane, body, texts, lexicon, dense))
                if isinstance(whole := points[0].vectors.get(Field.WHOLE), Sparse):
                    gained.append(_ids(in_lane(whole.indices, lane)))
                batch += points
                if len(batch) >= _POINTS_A_BATCH:
                    draft.upsert(batch)
                    batch = []
            frequencies = (
                Frequencies.from_bytes(base.record(Record.FREQUENCIES)) if base else Frequencies()
            )
            catalog = Catalog(list(library.sources.values()), list(library.entries))
            records = {
                Record.CATALOG: msgspec.msgpack.encode(catalog),
                Record.FREQUENCIES: frequencies.changed(gained, lost).to_bytes(),
                Record.LEDGER: msgspec.msgpack.encode(ledger),
            }
            embedder = self.embedder.name if self.embedder else None
            header = Header(
                FORMAT, self.recipe, embedder, dense_size, matcher=matcher_fingerprint()
            )
            draft.upsert([*batch, *record_points(header, records)])


def _ids(terms: list[int]) -> TermIds:
    return np.array(terms, np.uint32)


def _remembered(memo: Memo, topic: str, batch: Sequence[str]) -> list[tuple[str, ...]]:
    """Kiwi is not even loaded unless some word has never been seen."""
    known = memo.get(topic, batch)
    if new := [word for word in batch if word not in known]:
        fresh = {w: " ".join(forms).encode() for w, forms in zip(new, analyse(new), strict=True)}
        memo.put(topic, fresh)
        known |= fresh
    return [tuple(known[word].decode().split()) for word in batch]
