"""Dense vectors for passages, each computed once however often an ingest is interrupted."""

from collections.abc import Mapping
from hashlib import blake2b

import numpy as np

from data.errors import IngestError, ModelError
from data.index.embedding import Embedder
from data.ingest.memo import Memo
from data.ingest.report import Track

_BATCH = 32


class Embeddings:
    def __init__(self, embedder: Embedder, memo: Memo) -> None:
        self._embedder = embedder
        self._memo = memo
        self._topic = f"embedded:{embedder.name}"

    def prepare(self, owners: Mapping[str, str], track: Track) -> None:
        """Embed what is new among the texts. `owners` maps each to its evidence id."""
        new = [text for text in owners if not self._memo.get(self._topic, [_key(text)])]
        batches = [new[start : start + _BATCH] for start in range(0, len(new), _BATCH)]
        for batch in track(batches, "Embedding passages"):
            try:
                self._embed(batch)
            except ModelError:
                for text in batch:  # one at a time, to name the provision at fault
                    try:
                        self._embed([text])
                    except ModelError as error:
                        raise IngestError(
                            f"Embedding {owners[text]} failed: {error} The index is unchanged, "
                            "and the next run resumes here."
                        ) from error

    def vector(self, text: str) -> list[float]:
        (stored,) = self._memo.get(self._topic, [_key(text)]).values()
        vector: list[float] = np.frombuffer(stored, "<f4").tolist()
        return vector

    def _embed(self, texts: list[str]) -> None:
        pairs = zip(texts, self._embedder.embed_passages(texts), strict=True)
        self._memo.put(self._topic, {_key(t): np.array(v, "<f4").tobytes() for t, v in pairs})


def _key(text: str) -> str:
    return blake2b(text.encode(), digest_size=16).hexdigest()
