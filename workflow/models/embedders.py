"""Dense vectors from Ollama or from a sentence-transformers model in this process."""

import math
import threading
from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

import httpx
from tenacity import Retrying

from data.errors import ModelError
from workflow.models.guard import RETRIES, BadReplyError, Guard, connection_options
from workflow.models.loading import Loader
from workflow.models.pretrained import pretrained

if TYPE_CHECKING:
    from sentence_transformers import SentenceTransformer

_QWEN_QUERY = (
    "Instruct: Given a compliance question, retrieve the Korean legal provisions that answer it\n"
    "Query:"
)
_BATCH = 32
_PASSAGE_SECONDS = 300


class OllamaEmbedder:
    def __init__(self, model: str, url: str, *, query_seconds: float = 10) -> None:
        self.name = f"ollama:{model}"
        self._model = model
        self._url = f"{url.rstrip('/')}/api/embed"
        self._query_seconds = query_seconds
        self._query_prefix = _QWEN_QUERY if "qwen3-embedding" in model.lower() else ""
        self.load = Loader(self._url, {"model": model, "input": []}, {}).load
        self._guard = Guard(f"The embedder {model}", when_late=self.load)

    def embed_passages(self, texts: Sequence[str]) -> list[list[float]]:
        """A passage too long for the model is an error: its end would never be found."""
        return [
            vector
            for start in range(0, len(texts), _BATCH)
            for vector in self._embed(texts[start : start + _BATCH], False, _PASSAGE_SECONDS)
        ]

    def embed_queries(self, texts: Sequence[str]) -> list[list[float]]:
        queries = [self._query_prefix + text for text in texts]
        return self._embed(queries, True, self._query_seconds) if queries else []

    def _embed(self, texts: Sequence[str], truncate: bool, seconds: float) -> list[list[float]]:
        body = {"model": self._model, "input": list(texts), "truncate": truncate}

        def post() -> httpx.Response:
            return self._client.post(self._url, json=body, timeout=seconds).raise_for_status()

        with self._guard.call():
            vectors = Retrying(**RETRIES)(post).json()["embeddings"]
            return _checked(vectors, len(texts), self.name)

    @cached_property
    def _client(self) -> httpx.Client:
        return httpx.Client(**connection_options())


class LocalEmbedder:
    def __init__(self, model: str) -> None:
        self.name = f"sentence-transformers:{model}"
        self._model_name = model
        self._guard = Guard(f"The embedder {model}")
        self._lock = threading.Lock()  # its tokenizer cannot be shared between threads

    def embed_passages(self, texts: Sequence[str]) -> list[list[float]]:
        return self._embed(texts, as_queries=False)

    def embed_queries(self, texts: Sequence[str]) -> list[list[float]]:
        return self._embed(texts, as_queries=True)

    def _embed(self, texts: Sequence[str], *, as_queries: bool) -> list[list[float]]:
        if not texts:
            return []
        with self._lock, self._guard.call():
            encode = self._model.encode_query if as_queries else self._model.encode_document
            vectors = encode(list(texts), normalize_embeddings=True, show_progress_bar=False)
            return _checked([vector.tolist() for vector in vectors], len(texts), self.name)

    @cached_property
    def _model(self) -> "SentenceTransformer":
        from sentence_transformers import SentenceTransformer

        try:
            model: SentenceTransformer = pretrained(SentenceTransformer, self._model_name)
        except OSError as error:
            raise ModelError(f"Cannot load the embedder {self._model_name}: {error}") from error
        return model


def _checked(vectors: list[list[float]], count: int, name: str) -> list[list[float]]:
    if len(vectors) != count or len({len(vector) for vector in vectors}) != 1:
        raise BadReplyError(f"{name} did not return {count} vectors of one size.")
    for vector in vectors:
        if None in vector or not 0 < math.hypot(*vector) < math.inf:
            raise BadReplyError(f"{name} returned a vector that is zero or not a number.")
    return vectors
