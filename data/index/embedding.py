"""What the index needs of a dense embedder."""

from collections.abc import Sequence
from typing import Protocol


class Embedder(Protocol):
    """Both methods block, and raise ModelError rather than return a useless vector."""

    @property
    def name(self) -> str: ...

    def embed_passages(self, texts: Sequence[str]) -> list[list[float]]: ...

    def embed_queries(self, texts: Sequence[str]) -> list[list[float]]: ...
