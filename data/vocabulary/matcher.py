"""The matcher: a vector for each term, so that a question lies near the clause that decides it.

A text's vector is the weighted sum of its terms' vectors. `python -m workflow.training` learns
them from the example questions.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from hashlib import blake2b
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray

FILE = Path(__file__).with_name("matcher.npz")
EXAMPLES = Path(__file__).with_name("examples")
WIDTH = 256

Floats = NDArray[np.float32]
TermIds = NDArray[np.uint32]


@dataclass(frozen=True)
class Matcher:
    terms: TermIds  # sorted
    codes: NDArray[np.int8]  # a row for each term, and a last row of zeros for any other
    scales: Floats

    @classmethod
    def of(cls, terms: TermIds, vectors: Floats) -> Self:
        vectors = np.vstack([vectors, np.zeros_like(vectors[:1])])
        scales = np.abs(vectors).max(axis=1) / 63 + np.float32(1e-12)
        return cls(terms, np.rint(vectors / scales[:, None]).astype(np.int8), scales)

    def save(self) -> None:
        np.savez_compressed(FILE, terms=self.terms, codes=self.codes, scales=self.scales)

    @cached_property
    def vectors(self) -> Floats:
        return self.codes * self.scales[:, None]

    @cached_property
    def lengths(self) -> Floats:
        """How much each term counts in a sum. Words that say nothing of the subject are short."""
        lengths: Floats = np.linalg.norm(self.vectors, axis=1)
        return lengths

    def rows(self, terms: TermIds) -> NDArray[np.intp]:
        places = np.minimum(self.terms.searchsorted(terms), self.terms.size - 1)
        return np.where(self.terms[places] == terms, places, self.terms.size)

    def embed(self, weights: Mapping[int, float]) -> Floats:
        rows = self.rows(np.fromiter(weights, np.uint32))
        return unit(np.fromiter(weights.values(), np.float32) @ self.vectors[rows])


def unit(vectors: Floats) -> Floats:
    scaled: Floats = vectors / (np.linalg.norm(vectors, axis=-1, keepdims=True) + np.float32(1e-9))
    return scaled


@cache
def shipped_matcher() -> Matcher:
    with np.load(FILE) as stored:
        return Matcher(**stored)


@cache
def matcher_fingerprint() -> str:
    """An index is of use only with the weights that made its clause vectors."""
    with np.load(FILE) as stored:
        return blake2b(stored["scales"].tobytes(), digest_size=8).hexdigest()
