"""Search over one generation of the index. Every method blocks, and is safe across threads."""

import logging
from collections.abc import Sequence
from datetime import date
from pathlib import Path

from data.citations.citer import Citer
from data.errors import ModelError
from data.index.catalog import Record
from data.index.embedding import Embedder
from data.index.frequencies import Frequencies
from data.index.generation import Generation
from data.index.store import SPARSE_FIELDS, Field, Vector
from data.law.source import Lane
from data.vocabulary.glossary import load_glossary
from workflow.replies import Part, SearchReply, SearchResult
from workflow.search.coverage import Coverage
from workflow.search.excerpts import for_reranker, snippet
from workflow.search.inquiry import Hit, Inquiry
from workflow.search.intent import intent_of
from workflow.search.named import read_names
from workflow.search.priors import Priors
from workflow.search.ranking import Signals, signals_of, weighted
from workflow.search.reranker import Reranker
from workflow.search.retrieval import Retriever
from workflow.search.tuning import TUNING, Tuning
from workflow.search.wording import Vocabulary, as_vector, gist, mend

_LEAST_GAP, _USUAL_GAP = 1.0, 4.5
_log = logging.getLogger(__name__)


class Searcher:
    def __init__(
        self,
        generation: Generation,
        citer: Citer,
        embedder: Embedder | None = None,
        reranker: Reranker | None = None,
        glossary_file: Path | None = None,
        tuning: Tuning = TUNING,
    ) -> None:
        if embedder:
            generation.require_embedder(embedder.name)
        self.generation = generation
        self.library = generation.library
        self.citer = citer
        self.tuning = tuning
        frequencies = Frequencies.from_bytes(generation.record(Record.FREQUENCIES))
        self.vocabulary = Vocabulary(frequencies, load_glossary(glossary_file), tuning)
        self._embedder = embedder
        self._reranker = reranker
        self._coverage = Coverage(self.library)
        self._retriever = Retriever(generation)
        self.priors = Priors(self.library)

    def warm(self) -> None:
        self.vocabulary.read("준법")
        if self._reranker:
            self._reranker.warm()

    def search(
        self,
        question: str,
        as_of: date,
        lanes: Sequence[Lane] | None = None,
        top_k: int = 10,
        *,
        source: str | None = None,
        read: bool = True,
    ) -> SearchReply:
        inquiry = self.prepare(question, as_of, set(), top_k, (source,) if source else ())
        hits = [hit for lane in dict.fromkeys(lanes or Lane) for hit in self._found(inquiry, lane)]
        results = [
            SearchResult(
                evidence_id=hit.evidence_id,
                lane=hit.lane,
                source_name=self.library.sources[hit.entry.source].name,
                citation_id=hit.entry.citation_id,
                title=hit.title,
                snippet=snippet(self.generation.body(hit.entry.key), hit),
                score=round(hit.score, 3),
            )
            for hit in self.rerank(inquiry, hits, read=read)[:top_k]
        ]
        return SearchReply(
            results=results, notices=inquiry.notices, degraded=sorted(inquiry.degraded)
        )

    def prepare(
        self,
        question: str,
        as_of: date,
        degraded: set[Part],
        depth: int = 0,
        sources: tuple[str, ...] = (),
    ) -> Inquiry:
        inquiry = self._inquiry(question, as_of, degraded, depth, sources)
        inquiry.notices.extend(self._coverage.notices(as_of))
        inquiry.vector = self._embed(inquiry.text, inquiry)
        return inquiry

    def retrieve(self, inquiry: Inquiry, lane: Lane, draft: str | None = None) -> list[Hit]:
        """A draft only ever adds candidates and signals to those of the question itself."""
        hits = self._found(inquiry, lane)
        if draft:
            found = {hit.entry.key: hit.copy() for hit in hits}
            weights = inquiry.draft_weights[lane] = self.vocabulary.read(
                draft, expand=False
            ).weights
            vectors = _vectors(
                lane, weights, self._embed(draft, inquiry), Field.WHOLE, Field.PASSAGE
            )
            self._retriever.gather(found, lane, inquiry, vectors, "draft_", inquiry.sources)
            hits = list(found.values())
        return sorted(hits, key=lambda hit: -sum(hit.matches.values()))

    def rerank(self, inquiry: Inquiry, hits: Sequence[Hit], *, read: bool = True) -> list[Hit]:
        cases = self._ordered(inquiry, [hit for hit in hits if hit.lane is Lane.CASES])
        rules = self._ordered(inquiry, [hit for hit in hits if hit.lane is not Lane.CASES])
        first, second = (cases, rules) if inquiry.intent.cases else (rules, cases)
        if not first:
            first, second = second, first
        if read:
            aside = min(len(second), self.tuning.reranked // 4)
            self._read(inquiry, first[: self.tuning.reranked - aside] + second[:aside])
        for group, offset in ((first, 0.0), (second, _gap(first, second))):
            group.sort(key=lambda hit: (hit.relevance is None, -hit.score))
            best = group[0].score + offset if group else 0
            ceiling = 0.0
            for hit in group:
                ceiling = hit.score = min(ceiling, hit.score - best)
        return sorted([*first, *second], key=lambda hit: -hit.score)

    def by_keywords(
        self, question: str, as_of: date, lanes: Sequence[Lane], each: int
    ) -> list[Hit]:
        """The best few of each lane, without asking any model."""
        inquiry = self._inquiry(question, as_of, set(), 0, ())
        return [
            h for lane in lanes for h in self._ordered(inquiry, self._found(inquiry, lane))[:each]
        ]

    def signals(self, inquiry: Inquiry, hits: Sequence[Hit]) -> list[Signals]:
        return signals_of(hits, inquiry, self.priors)

    def _inquiry(
        self, question: str, as_of: date, degraded: set[Part], depth: int, sources: tuple[str, ...]
    ) -> Inquiry:
        text = mend(question)
        names = read_names(self.citer, text, as_of)
        return Inquiry(
            question=question,
            as_of=as_of,
            degraded=degraded,
            text=text,
            wording=self.vocabulary.read(names.rest),
            names=names,
            intent=intent_of(text),
            sources=sources,
            depth=depth,
        )

    def _found(self, inquiry: Inquiry, lane: Lane) -> list[Hit]:
        if lane not in inquiry.found:
            hits: dict[int, Hit] = {}
            vectors = _vectors(lane, inquiry.wording.weights, inquiry.vector, *SPARSE_FIELDS)
            self._retriever.gather(hits, lane, inquiry, vectors, sources=inquiry.sources)
            if not inquiry.sources and (kin := self.priors.kin(inquiry.names.sources, lane)):
                self._retriever.gather(hits, lane, inquiry, vectors, sources=kin)
            self._retriever.fetch_named(hits, lane, inquiry)
            inquiry.found[lane] = list(hits.values())
        return inquiry.found[lane]

    def _ordered(self, inquiry: Inquiry, hits: list[Hit]) -> list[Hit]:
        for hit, signals in zip(hits, self.signals(inquiry, hits), strict=True):
            hit.score = weighted(signals, self._weights(hit))
            hit.relevance = None
        return sorted(hits, key=lambda hit: -hit.score)

    def _weights(self, hit: Hit) -> dict[str, float]:
        return self.tuning.cases if hit.lane is Lane.CASES else self.tuning.rules

    def _read(self, inquiry: Inquiry, hits: list[Hit]) -> None:
        """Blend in the cross-encoder, which alone ranks legal text worse than keywords do."""
        if not (self._reranker and hits):
            return
        passages = [for_reranker(self.generation.body(hit.entry.key), hit) for hit in hits]
        try:
            logits = self._reranker.score(gist(inquiry.text), passages)
        except ModelError as error:
            _log.warning("%s", error)
            inquiry.degraded.add("reranker")
            return
        for hit, logit in zip(hits, logits, strict=True):
            hit.relevance = logit
            hit.score += self._weights(hit)["relevance"] * logit

    def _embed(self, text: str, inquiry: Inquiry) -> list[float] | None:
        if self._embedder is None or "embedder" in inquiry.degraded:
            return None
        try:
            (vector,) = self._embedder.embed_queries([text])
            if len(vector) != self.generation.header.dense_size:
                raise ModelError(f"{self._embedder.name} gave a vector of another size.")
        except ModelError as error:
            _log.warning("%s", error)
            inquiry.degraded.add("embedder")
            return None
        return vector


def _gap(first: Sequence[Hit], second: Sequence[Hit]) -> float:
    """How far behind the kind not asked for starts. Only the cross-encoder can compare the two."""
    ours, theirs = (
        [h.relevance for h in hits if h.relevance is not None] for hits in (first, second)
    )
    lead = max(ours) - max(theirs) if ours and theirs else 0
    return max(_LEAST_GAP, _USUAL_GAP + lead / 2)


def _vectors(
    lane: Lane, weights: dict[int, float], dense: list[float] | None, *fields: Field
) -> dict[Field, Vector]:
    vectors: dict[Field, Vector] = (
        dict.fromkeys(fields, as_vector(weights, lane)) if weights else {}
    )
    return vectors | ({Field.DENSE: dense} if dense else {})
