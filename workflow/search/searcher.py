"""Search over one generation of the index. Every method blocks, and is safe across threads."""

import logging
import math
from collections.abc import Sequence
from datetime import date
from pathlib import Path
from statistics import fmean

from data.citations.citer import Citer
from data.errors import ModelError
from data.index.catalog import Record
from data.index.embedding import Embedder
from data.index.frequencies import Frequencies
from data.index.generation import Generation
from data.index.store import Field, Vector
from data.law.source import Authority, Lane
from data.vocabulary.glossary import load_glossary
from data.vocabulary.matcher import Matcher, shipped_matcher
from data.vocabulary.unfetched import unfetched_notices
from workflow.conflicts.listing import warnings
from workflow.conflicts.pairs import Pairs
from workflow.replies import Part, SearchReply, SearchResult
from workflow.search import opinions
from workflow.search.coverage import Coverage
from workflow.search.excerpts import for_reranker, snippet
from workflow.search.formal import reorder
from workflow.search.inquiry import Hit, Inquiry
from workflow.search.message import Message, read_message
from workflow.search.named import read_names, without_citations
from workflow.search.ranking import Ranker, dense_signal, draft_signal, grounds
from workflow.search.reranker import Reranker
from workflow.search.retrieval import Retriever
from workflow.search.tuning import Tuning, shipped_tuning
from workflow.search.wording import Vocabulary, as_vector

_DOUBT = 0.7  # log-odds: a runner-up this near the best is at least half as likely
_MOST_READ = 3
_GIST_LENGTH = 120  # a long question ends with what it asks
_log = logging.getLogger(__name__)


class Searcher:
    def __init__(
        self,
        generation: Generation,
        citer: Citer,
        embedder: Embedder | None = None,
        reranker: Reranker | None = None,
        glossary_file: Path | None = None,
        tuning: Tuning | None = None,
        matcher: Matcher | None = None,
    ) -> None:
        if embedder:
            generation.require_embedder(embedder.name)
        self.generation = generation
        self.library = generation.library
        self.citer = citer
        self.pairs = Pairs(generation, citer)
        self.tuning = tuning or shipped_tuning()
        self.matcher = matcher or shipped_matcher()
        frequencies = Frequencies.from_bytes(generation.record(Record.FREQUENCIES))
        self.vocabulary = Vocabulary(frequencies, load_glossary(glossary_file))
        self.ranker = Ranker(generation, self.matcher, self.tuning)
        self.embedder = embedder
        self.reranker = reranker
        self.model_weights = dict(self.tuning.models)  # a model that is not in here has no say
        self._coverage = Coverage(self.library)
        self._retriever = Retriever(generation)
        sources = self.library.sources.items()
        self._own = tuple(key for key, s in sources if s.authority is Authority.FIRM_RULE)
        self._opinions = tuple(key for key, s in sources if s.authority.replies)
        self._disputes = tuple(
            key for key, s in sources if s.lane is Lane.CASES and not s.authority.replies
        )

    def warm(self) -> None:
        self.matcher.embed(self.vocabulary.read([("준법", 1)]).matchable)
        if self.reranker:
            self.reranker.warm()

    def search(
        self,
        question: str,
        as_of: date,
        lanes: Sequence[Lane] | None = None,
        top_k: int = 10,
        *,
        source: str | None = None,
    ) -> SearchReply:
        inquiry = self.prepare(
            read_message(question), as_of, set(), top_k, (source,) if source else ()
        )
        hits = [h for lane in dict.fromkeys(lanes or Lane) for h in self.retrieve(inquiry, lane)]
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
            for hit in self.rerank(inquiry, hits)[:top_k]
        ]
        laxer = [w for each in results for w in warnings(self.pairs, each.evidence_id, as_of)]
        return SearchReply(
            results=results, notices=[*laxer, *inquiry.notices], degraded=sorted(inquiry.degraded)
        )

    def prepare(
        self,
        message: Message,
        as_of: date,
        degraded: set[Part],
        depth: int = 0,
        sources: tuple[str, ...] = (),
    ) -> Inquiry:
        names = read_names(self.citer, message.text, as_of)
        names.notices.extend(self._coverage.notices(as_of))
        parts = [(without_citations(text, names), share) for text, share in message.weighted]
        names.notices.extend(unfetched_notices(self.library, message.text))
        wants_opinions = opinions.asks_for_opinions(message.text)
        if wants_opinions and self._opinions:
            names.lanes = list(dict.fromkeys([*names.lanes, Lane.CASES]))
            parts = [(opinions.without_the_asking(text), share) for text, share in parts]
        elif wants_opinions:
            names.notices.append(opinions.NONE_LOADED)
        wording = self.vocabulary.read(parts)
        return Inquiry(
            message=message,
            as_of=as_of,
            degraded=degraded,
            wording=wording,
            vector=self.matcher.embed(wording.matchable),
            wants_opinions=wants_opinions and bool(self._opinions),
            seeks=self.tuning.seeks(self.vocabulary.asking(message.text)),
            names=names,
            sources=sources,
            depth=depth,
            embedded=self._embed(f"{message.earlier} {message.text}".strip(), degraded),
        )

    def retrieve(self, inquiry: Inquiry, lane: Lane, draft: str | None = None) -> list[Hit]:
        """A draft only ever adds candidates to those of the question itself."""
        hits = self._found(inquiry, lane)
        if draft:
            found = {hit.entry.key: hit.copy() for hit in hits}
            wording = self.vocabulary.read([(draft, 1)])
            vectors: dict[Field, Vector] = {Field.PASSAGE: as_vector(wording.keywords, lane)}
            if lane is not Lane.CASES:
                inquiry.drafts[lane] = self.matcher.embed(wording.matchable)
                vectors = {Field.CLAUSE: inquiry.drafts[lane].tolist()}
            self._retriever.gather(found, lane, inquiry, vectors, inquiry.sources, name="draft")
            hits = list(found.values())
        return hits

    def rerank(self, inquiry: Inquiry, hits: Sequence[Hit], *, read: bool = True) -> list[Hit]:
        """New hits, best first. A draft or a model may reorder them, but leaves their odds."""
        rules = self.ranker.rules(inquiry, [hit for hit in hits if hit.lane is not Lane.CASES])
        cases = self.ranker.cases(inquiry, [hit for hit in hits if hit.lane is Lane.CASES])
        if inquiry.message.formal:
            reorder(inquiry, rules, self.ranker.priors, self.tuning)
        dense = self.model_weights.get(self.embedder.name, 0) if self.embedder else 0
        for group, sought in ((rules, 1 - inquiry.seeks_cases), (cases, inquiry.seeks_cases)):
            for hit, near in zip(group, dense_signal(group), strict=True):
                hit.score += dense * near + self.tuning.draft * draft_signal(inquiry, hit)
            group.sort(key=lambda hit: -hit.score)
            if read and group is rules:
                self._read(inquiry, group)
            best = max((hit.score for hit in group), default=0)
            for hit in group:
                hit.score += math.log(max(sought, 1e-4)) - best
        ranked = sorted([*rules, *cases], key=lambda hit: -hit.score)
        if not inquiry.wording.topics or any(
            h.evidence_id in inquiry.names.provisions for h in cases
        ):
            ranked.sort(key=lambda hit: hit.evidence_id not in inquiry.names.provisions)
        ceiling, best = 0.0, ranked[0].score if ranked else 0
        for hit in ranked:
            ceiling = hit.score = min(ceiling, hit.score - best)
        return ranked

    def margin(self, hits: Sequence[Hit]) -> float:
        """How far above the line of declining some hits are. They are all cases, or none is."""
        of_cases = bool(hits) and hits[0].lane is Lane.CASES
        return grounds(hits) - (self.tuning.case_line if of_cases else self.tuning.rule_line)

    def _found(self, inquiry: Inquiry, lane: Lane) -> list[Hit]:
        if lane not in inquiry.found:
            hits: dict[int, Hit] = {}
            vectors = _vectors(inquiry, lane)
            for sources in self._shelves(inquiry, lane):
                self._retriever.gather(hits, lane, inquiry, vectors, sources)
            # So that the mass of public law cannot crowd out the firm's rules, or a named Act.
            apart = self.ranker.priors.kin(inquiry.names.sources, lane)
            apart += self._own if lane is Lane.RULES else ()
            if apart and not inquiry.sources:
                self._retriever.gather(hits, lane, inquiry, vectors, apart)
            self._retriever.fetch_named(hits, lane, inquiry)
            inquiry.found[lane] = list(hits.values())
        return inquiry.found[lane]

    def _shelves(self, inquiry: Inquiry, lane: Lane) -> list[tuple[str, ...]]:
        """Official replies and decided disputes are searched apart, so neither hides the other."""
        if inquiry.sources or lane is not Lane.CASES or not self._opinions:
            return [inquiry.sources]
        only = inquiry.wants_opinions and not opinions.asks_for_disputes(inquiry.message.text)
        return [self._opinions] if only else list(filter(None, [self._opinions, self._disputes]))

    def _read(self, inquiry: Inquiry, hits: list[Hit]) -> None:
        """The cross-encoder is slow, so it reads only the clauses whose order is in doubt."""
        doubtful = [hit for hit in hits[:_MOST_READ] if hit.score > hits[0].score - _DOUBT]
        if not (self.reranker and doubtful[1:] and self.margin(hits) >= 0):
            return
        passages = [for_reranker(self.generation.body(hit.entry.key), hit) for hit in doubtful]
        gist = f"{inquiry.message.earlier} {inquiry.message.text}"[-_GIST_LENGTH:].strip()
        try:
            logits = self.reranker.score(gist, passages)
        except ModelError as error:
            _log.warning("%s", error)
            inquiry.degraded.add("reranker")
            return
        weight, mean = self.model_weights.get(self.reranker.model, 0), fmean(logits)
        for hit, logit in zip(doubtful, logits, strict=True):
            hit.relevance = logit
            hit.score += weight * (logit - mean)

    def _embed(self, text: str, degraded: set[Part]) -> list[float] | None:
        if self.embedder is None or "embedder" in degraded or not text:
            return None
        try:
            (vector,) = self.embedder.embed_queries([text])
            if len(vector) != self.generation.header.dense_size:
                raise ModelError(f"{self.embedder.name} gave a vector of another size.")
        except ModelError as error:
            _log.warning("%s", error)
            degraded.add("embedder")
            return None
        return vector


def _vectors(inquiry: Inquiry, lane: Lane) -> dict[Field, Vector]:
    vectors: dict[Field, Vector] = {}
    if keywords := inquiry.wording.keywords:
        lines = lane is Lane.CASES or (lane is Lane.LAWS and inquiry.message.formal)
        fields = [Field.WHOLE, Field.PASSAGE, *([Field.SUMMARY] if lines else [])]
        vectors |= dict.fromkeys(fields, as_vector(keywords, lane))
    if lane is not Lane.CASES and inquiry.wording.topics and inquiry.vector.any():
        vectors[Field.CLAUSE] = inquiry.vector.tolist()
    return vectors | ({Field.DENSE: inquiry.embedded} if inquiry.embedded else {})
