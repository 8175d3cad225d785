"""In how many provisions each term occurs: the IDF half of BM25, applied to the question."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Self

import numpy as np
from numpy.typing import NDArray

from data.vocabulary.matcher import TermIds

_STORED = np.dtype("<u4")
_NONE = np.zeros(0, _STORED)


@dataclass(frozen=True)
class Frequencies:
    provisions: int = 0
    terms: NDArray[np.uint32] = field(default_factory=_NONE.copy)  # sorted
    counts: NDArray[np.uint32] = field(default_factory=_NONE.copy)

    def changed(self, added: Sequence[TermIds], removed: Sequence[TermIds]) -> Self:
        """Each array is the distinct terms of one provision."""
        gained, gains = np.unique(np.concatenate([_NONE, *added]), return_counts=True)
        lost, losses = np.unique(np.concatenate([_NONE, *removed]), return_counts=True)
        terms, places = np.unique(np.concatenate([self.terms, gained, lost]), return_inverse=True)
        counts = np.bincount(places, np.concatenate([self.counts, gains, -losses]))
        kept = counts > 0
        total = self.provisions + len(added) - len(removed)
        return type(self)(total, terms[kept], counts[kept].astype(_STORED))

    def of(self, terms: NDArray[np.uint32]) -> NDArray[np.uint32]:
        if not self.terms.size:
            return np.zeros(len(terms), _STORED)
        places = np.minimum(self.terms.searchsorted(terms), self.terms.size - 1)
        return np.where(self.terms[places] == terms, self.counts[places], 0).astype(_STORED)

    def to_bytes(self) -> bytes:
        return (
            np.concatenate([[self.provisions], self.terms, self.counts]).astype(_STORED).tobytes()
        )

    @classmethod
    def from_bytes(cls, content: bytes) -> Self:
        numbers = np.frombuffer(content, _STORED)
        terms, counts = np.split(numbers[1:], 2)
        return cls(int(numbers[0]), terms, counts)
