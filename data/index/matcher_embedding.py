"""The matcher as a LlamaIndex embedding, for a firm's own VectorStoreIndex over a Qdrant server."""

from llama_index.core.embeddings import BaseEmbedding

from data.index.terms import Lexicon
from data.vocabulary.matcher import shipped_matcher


class MatcherEmbedding(BaseEmbedding):
    def _get_text_embedding(self, text: str) -> list[float]:
        terms = dict.fromkeys(Lexicon().matchable(text), 1.0)
        vector: list[float] = shipped_matcher().embed(terms).tolist()
        return vector

    def _get_query_embedding(self, query: str) -> list[float]:
        return self._get_text_embedding(query)

    async def _aget_query_embedding(self, query: str) -> list[float]:
        return self._get_text_embedding(query)
