"""The composition root: settings become objects here, and nowhere else.

Each is imported and built on first use, since showing a provision must not load a model.
"""

from __future__ import annotations

import gc
import logging
from collections.abc import Callable
from contextlib import suppress
from datetime import date
from functools import cached_property, lru_cache
from importlib.metadata import version
from threading import Lock
from typing import TYPE_CHECKING, Generic, TypeVar, cast

from app.sample import FICTIONAL, ingest_sample, sample_settings
from app.settings import Settings, revealed
from data.errors import ModelError, OutdatedIndexError
from data.index.generation import Generation, Index
from data.index.location import Location
from data.korean.dates import today

if TYPE_CHECKING:
    from app.audit.log import AuditLog
    from app.desk.desk import Desk
    from data.citations.citer import Citer
    from data.index.embedding import Embedder
    from workflow.answer.asker import Asker
    from workflow.check.checker import Checker
    from workflow.conflicts.pairs import Pairs
    from workflow.models.llm import LLM
    from workflow.models.prompts import Prompts
    from workflow.search.reranker import Reranker
    from workflow.search.searcher import Searcher
    from workflow.tools.rejections import RejectionLog
    from workflow.tools.toolbox import Toolbox
    from workflow.tracing.tracer import Tracer

T = TypeVar("T")
_LISTINGS_KEPT = 6
_log = logging.getLogger(__name__)


class PerGeneration(Generic[T]):
    """Built once for each generation. A request keeps the one that it started with."""

    def __init__(self, build: Callable[[Generation], T]) -> None:
        self._build = build
        self._built: tuple[Generation, T] | None = None
        self._lock = Lock()

    def of(self, generation: Generation) -> T:
        with self._lock:
            if self._built and self._built[0] is not generation:
                self._built = None
                # Its caches are cycles, and the collector cannot see the mapped files they hold.
                gc.collect()
            if self._built is None:
                self._built = generation, self._build(generation)
            return self._built[1]


class Components:
    def __init__(self, settings: Settings, *, sample: bool = False) -> None:
        self.sample = sample
        self.notices = [FICTIONAL] if sample else []
        self.settings = own = sample_settings(settings) if sample else settings
        self.location = Location(
            own.home, own.qdrant_url, revealed(own.qdrant_api_key), own.qdrant_collection
        )
        self._models_folder = settings.home / "models"
        self._opening = Lock()
        self._index: Index | None = None
        self._citers = PerGeneration(self._new_citer)
        self._pairs = PerGeneration(self._new_pairs)
        self._listings = PerGeneration(self._new_listings)
        self._searchers = PerGeneration(self._new_searcher)

    @cached_property
    def version(self) -> str:
        return version("junbeop")

    @cached_property
    def embedder(self) -> Embedder | None:
        model, url = self.settings.embedder_model, self.settings.embedder_url
        if model is None:
            return None
        from workflow.models.embedders import LocalEmbedder, OllamaEmbedder

        if url is None:
            return LocalEmbedder(model)
        # Well inside the search's deadline, so that a hung embedder degrades it and no more.
        seconds = min(10, self.settings.search_timeout / 3, self.settings.request_timeout / 4)
        return OllamaEmbedder(model, url, query_seconds=seconds)

    @cached_property
    def reranker(self) -> Reranker | None:
        if self.settings.reranker_model is None:
            return None
        from workflow.search.reranker import Reranker

        device = self.settings.reranker_device
        return Reranker(self.settings.reranker_model, self._models_folder, device)

    @cached_property
    def llm(self) -> LLM | None:
        if self.settings.llm_model is None:
            return None
        from workflow.models.llm import LLM

        return LLM(
            self.settings.llm_model,
            self.settings.llm_url,
            self.settings.llm_api,
            api_key=revealed(self.settings.llm_api_key),
            context_tokens=self.settings.llm_context,
        )

    @cached_property
    def tracer(self) -> Tracer:
        from workflow.tracing.tracer import Tracer

        return Tracer(
            self.settings.langfuse_base_url or self.settings.langfuse_host,
            self.settings.langfuse_public_key,
            revealed(self.settings.langfuse_secret_key),
            masked=self.settings.mask_personal_numbers,
        )

    @cached_property
    def prompts(self) -> Prompts:
        from workflow.models.prompts import Prompts

        return Prompts(self.tracer if self.settings.langfuse_prompts else None)

    @cached_property
    def asker(self) -> Asker:
        from workflow.answer.asker import Asker
        from workflow.answer.deadlines import Deadlines

        deadlines = Deadlines(
            request=self.settings.request_timeout,
            classify=self.settings.classify_timeout,
            draft=self.settings.draft_timeout,
            search=self.settings.search_timeout,
            rerank=self.settings.rerank_timeout,
            synthesize=self.settings.synthesize_timeout,
        )
        self.load_models()
        return Asker(self.llm, self.prompts, self.tracer, deadlines, notices=self.notices)

    @cached_property
    def checker(self) -> Checker:
        from workflow.check.checker import Checker

        self.load_models()
        return Checker(
            self.llm,
            self.prompts,
            self.tracer,
            self.rejections,
            llm_seconds=self.settings.request_timeout,
            notices=self.notices,
        )

    @cached_property
    def rejections(self) -> RejectionLog:
        from workflow.tools.rejections import RejectionLog

        return RejectionLog(self.settings.home / "rejections")

    def toolbox(self, caller: str) -> Toolbox:
        from workflow.tools.toolbox import Toolbox

        return Toolbox(self.citer, self.searcher, self.pairs, self.rejections, caller, self.notices)

    @cached_property
    def audit(self) -> AuditLog:
        from app.audit.log import AuditLog

        address = revealed(self.settings.audit_url) or self.settings.home / "audit.sqlite3"
        return AuditLog(address, masked=self.settings.mask_personal_numbers)

    @cached_property
    def desk(self) -> Desk:
        from app.desk.desk import Desk

        return Desk(self.audit, self.settings.officers, self.citer)

    def generation(self) -> Generation:
        with self._opening:
            if self._index is None:
                if self.sample:
                    ingest_sample(self.location, self.embedder)
                self._index = Index(self.location)
        try:
            return self._index.current()
        except OutdatedIndexError:
            if self.location.qdrant_url:  # replicas share it, and may not hold the originals
                raise
        from app.cli.progress import track
        from data.ingest.pipeline import upgrade

        _log.warning("The index was built by another release, and is being built again.")
        upgrade(self.location, self.embedder, self.settings.aliases, track)
        self._pairs.of(upgraded := self._index.current()).keep(today(), track)
        return upgraded

    def citer(self) -> Citer:
        return self._citers.of(self.generation())

    def pairs(self) -> Pairs:
        """The firm's rules beside the law, with no model loaded."""
        return self._pairs.of(self.generation())

    def searcher(self) -> Searcher:
        """With its models loaded, so that loading them never eats a step's deadline."""
        return self._searchers.of(self.generation())

    def listing(self, make: Callable[[Citer, date], T], day: date) -> T:
        """A list that reads much of the corpus. It is kept, so the caller must not change it."""
        return cast(T, self._listings.of(self.generation())(make, day))

    def _new_listings(self, generation: Generation) -> Callable[..., object]:
        citer = self._citers.of(generation)
        return lru_cache(_LISTINGS_KEPT)(lambda make, day: make(citer, day))

    def _new_citer(self, generation: Generation) -> Citer:
        from data.citations.citer import Citer

        return Citer(generation.library, self.settings.aliases)

    def _new_pairs(self, generation: Generation) -> Pairs:
        from workflow.conflicts.pairs import Pairs

        return Pairs(generation, self._citers.of(generation))

    def _new_searcher(self, generation: Generation) -> Searcher:
        from workflow.evaluation.calibration import calibrate
        from workflow.search.searcher import Searcher

        citer = self._citers.of(generation)
        searcher = Searcher(generation, citer, self.embedder, self.reranker, self.settings.glossary)
        searcher.warm()
        if self.embedder and not self.settings.embedder_url:
            with suppress(ModelError):  # each question will say that it went without
                self.embedder.embed_queries(["준법"])
        calibrate(searcher, self._models_folder)
        return searcher

    def load_models(self, wait: float = 0) -> None:
        """A server's models load in the background. A command must wait: its exit aborts that."""
        if self.llm:
            self.llm.load(wait)
            self.llm.warm()
        if self.settings.embedder_url:
            from workflow.models.embedders import OllamaEmbedder

            if isinstance(self.embedder, OllamaEmbedder):
                self.embedder.load(wait)

    def ready(self) -> tuple[Searcher, Asker]:
        """Load all that a question needs, or raise what stands in its way."""
        searcher = self.searcher()
        self.audit.open()
        return searcher, self.asker

    def ready_to_check(self) -> tuple[Searcher, Checker]:
        searcher = self.searcher()
        self.audit.open()
        return searcher, self.checker

    def close(self) -> None:
        for name in ("tracer", "audit"):
            if name in vars(self):
                getattr(self, name).close()
