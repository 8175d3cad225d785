"""Stock: LlamaIndex over qdrant-client's local mode, dense search and the fp32 cross-encoder.

With an LLM it routes, drafts a HyDE passage for each lane chosen, and reads each of the best
eight passages in a call of its own. The calls of one step are sent together.
"""

import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Any

import typer
from huggingface_hub.constants import HF_HUB_CACHE
from llama_index.core import QueryBundle, StorageContext, VectorStoreIndex
from llama_index.core.llms import ChatMessage
from llama_index.core.postprocessor import SentenceTransformerRerank
from llama_index.core.schema import NodeWithScore, TextNode
from llama_index.embeddings.huggingface import HuggingFaceEmbedding
from llama_index.vector_stores.qdrant import QdrantVectorStore
from pydantic import BaseModel, ValidationError
from qdrant_client import QdrantClient

from benchmarks.speed.references import server
from data.law.source import Lane

if TYPE_CHECKING:
    from llama_index.llms.ollama import Ollama

EMBEDDER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
RERANKER = "cross-encoder/mmarco-mMiniLMv2-L12-H384-v1"
CANDIDATES = {Lane.RULES: 10, Lane.LAWS: 10, Lane.CASES: 5}
PASSAGES = 8
# The LLM reads this much of a passage. A whole judgment would overflow its context.
PASSAGE_CHARS = 1_000
CONTEXT_TOKENS = 8192

_ROUTE = (
    "다음 질문에 답하려면 규정, 법규, 사례 중 어느 자료가 필요한지 JSON으로 고르세요.\n질문: {}"
)
_DRAFT = "다음 질문의 답이 될 {} 문단을 쓰세요.\n질문: {}"
_READ = "자료만을 근거로 질문에 답하세요.\n질문: {}\n자료: {}"

commands = typer.Typer()


class Route(BaseModel):
    lanes: list[Lane]


def _embedder() -> HuggingFaceEmbedding:
    return HuggingFaceEmbedding(EMBEDDER, cache_folder=HF_HUB_CACHE, device="cpu")


def _reranker() -> SentenceTransformerRerank:
    return SentenceTransformerRerank(model=RERANKER, top_n=PASSAGES, device="cpu")


def _store(client: QdrantClient, lane: Lane) -> QdrantVectorStore:
    # A collection a lane, since local mode would run a filter in Python over every point.
    return QdrantVectorStore(lane.name.lower(), client=client)


class Stock:
    def __init__(self, client: QdrantClient, llm: "Ollama | None" = None) -> None:
        embedder = _embedder()
        self._retrievers = {
            lane: VectorStoreIndex.from_vector_store(_store(client, lane), embedder).as_retriever(
                similarity_top_k=count
            )
            for lane, count in CANDIDATES.items()
        }
        self._embedder, self._reranker, self._llm = embedder, _reranker(), llm

    def answer(self, question: str) -> dict[str, Any]:
        if self._llm is None:
            vector = self._embedder.get_query_embedding(question)
            asked = QueryBundle(question, embedding=vector)
            passages = self._best(question, dict.fromkeys(CANDIDATES, asked))
            statements = [passage.text[:PASSAGE_CHARS] for passage in passages]
        else:
            passages, statements = self._consult(self._llm, question)
        cited = [passage.metadata["id"] for passage in passages]
        return {"answer": "\n".join(statements), "cited_ids": cited}

    def _best(self, question: str, searches: dict[Lane, QueryBundle]) -> list[NodeWithScore]:
        found = [
            n for lane, each in searches.items() for n in self._retrievers[lane].retrieve(each)
        ]
        return self._reranker.postprocess_nodes(found, query_str=question)

    def _consult(self, llm: "Ollama", question: str) -> tuple[list[NodeWithScore], list[str]]:
        def say(prompt: str, **options: Any) -> str:
            return llm.chat([ChatMessage(content=prompt)], **options).message.content or ""

        routed = say(_ROUTE.format(question), format=Route.model_json_schema())
        try:
            lanes = list(dict.fromkeys(Route.model_validate_json(routed).lanes)) or list(Lane)
        except ValidationError:
            lanes = list(Lane)
        with ThreadPoolExecutor(PASSAGES) as pool:
            drafts = pool.map(say, [_DRAFT.format(lane, question) for lane in lanes])
            searches = [QueryBundle(question, custom_embedding_strs=[d, question]) for d in drafts]
            passages = self._best(question, dict(zip(lanes, searches, strict=True)))
            prompts = [_READ.format(question, each.text[:PASSAGE_CHARS]) for each in passages]
            return passages, list(pool.map(say, prompts))


@commands.command()
def prepare() -> None:
    """Fetch both models and compile the imports, so that no timing includes either."""
    _embedder()
    _reranker()


@commands.command()
def ingest(corpus: Path, folder: Path) -> None:
    from benchmarks.speed.references.articles import articles_in

    nodes: dict[Lane, list[TextNode]] = {lane: [] for lane in CANDIDATES}
    for source, article in articles_in(corpus):
        nodes[source.lane].append(TextNode(text=article.text, metadata={"id": article.evidence_id}))
    embedder = _embedder()
    with closing(QdrantClient(path=str(folder))) as client:
        for lane in CANDIDATES:
            storage = StorageContext.from_defaults(vector_store=_store(client, lane))
            VectorStoreIndex(nodes[lane], storage_context=storage, embed_model=embedder)


@commands.command()
def query(folder: Path, question: str) -> None:
    with closing(QdrantClient(path=str(folder))) as client:
        print(json.dumps(Stock(client).answer(question), ensure_ascii=False))


@commands.command()
def serve(folder: Path, llm_model: str = "", llm_url: str = "") -> None:
    llm = None
    if llm_model and llm_url:
        from llama_index.llms.ollama import Ollama

        llm = Ollama(
            llm_model,
            llm_url,
            temperature=0.0,
            context_window=CONTEXT_TOKENS,
            request_timeout=900,
            thinking=False,
        )
    with closing(QdrantClient(path=str(folder))) as client:
        server.serve("/query", Stock(client, llm).answer)


if __name__ == "__main__":
    commands()
