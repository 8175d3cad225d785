"""How much say a reranker, an embedder or a draft deserves, by examples kept from training."""

import logging
from collections.abc import Callable, Iterator, Sequence
from hashlib import blake2b
from pathlib import Path

import numpy as np
from filelock import FileLock

from data.errors import ModelError
from data.files import save
from data.korean.dates import today
from data.law.source import Lane
from data.vocabulary.matcher import EXAMPLES, matcher_fingerprint
from workflow.evaluation.rows import Question, read_rows
from workflow.search.inquiry import Hit, Inquiry
from workflow.search.message import read_message
from workflow.search.ranking import dense_signal, draft_signal
from workflow.search.searcher import Searcher

_FEWEST = 50  # examples; with fewer, a weight would be noise
_WEIGHTS = np.concatenate([[0], np.geomspace(0.02, 16, 60)])
_log = logging.getLogger(__name__)

_Signal = Callable[[Inquiry, list[Hit]], Sequence[float | None]]


def calibrate(searcher: Searcher, folder: Path) -> None:
    """Give each of the searcher's models its weight. It is measured once, and kept in `folder`."""
    models = [
        (searcher.embedder and searcher.embedder.name, embedder_weight),
        (searcher.reranker and searcher.reranker.model, reranker_weight),
    ]
    for name, measure in models:
        if not name or name in searcher.model_weights:
            continue
        digest = blake2b(f"{name} {matcher_fingerprint()}".encode(), digest_size=6).hexdigest()
        file = folder / f"weight-{digest}.txt"
        try:
            if not file.exists():
                _require_examples(searcher)
                with FileLock(file.with_suffix(".lock")):
                    if not file.exists():
                        _log.warning("Calibrating %s. This happens once.", name)
                        save(file, str(measure(searcher)).encode())
            searcher.model_weights[name] = float(file.read_text("ascii"))
        except (ModelError, OSError) as error:
            _log.warning("%s is not calibrated, so its scores do not count: %s", name, error)


def reranker_weight(searcher: Searcher) -> float:
    return _weight(searcher, lambda _, hits: [hit.relevance for hit in hits], read=True)


def embedder_weight(searcher: Searcher) -> float:
    return _weight(searcher, lambda _, hits: dense_signal(hits))


def draft_weight(searcher: Searcher) -> float:
    """A small model's drafts are often beside the point, so half the drafts are another's."""
    return _weight(
        searcher, lambda inquiry, hits: [draft_signal(inquiry, hit) for hit in hits], drafted=True
    )


def _weight(
    searcher: Searcher, signal: _Signal, *, read: bool = False, drafted: bool = False
) -> float:
    """The weight under which the right provisions are likeliest."""
    likelihood = np.zeros(len(_WEIGHTS))
    for row, draft in _with_drafts(searcher) if drafted else ((r, None) for r in _held(searcher)):
        inquiry = searcher.prepare(read_message(row.query, row.after or ""), today(), set())
        lanes = (Lane.RULES, Lane.LAWS)
        found = [hit for lane in lanes for hit in searcher.retrieve(inquiry, lane, draft)]
        hits = searcher.rerank(inquiry, found, read=read)
        if inquiry.degraded:
            raise ModelError("It did not answer.")
        scored = [
            (hit.odds, value, hit.evidence_id in row.gold)
            for hit, value in zip(hits, signal(inquiry, hits), strict=True)
            if value is not None
        ]
        if any(right for *_, right in scored):
            odds, values, right = map(np.array, zip(*scored, strict=True))
            scores = odds + np.outer(_WEIGHTS, values)
            likelihood += np.logaddexp.reduce(scores[:, right], 1) - np.logaddexp.reduce(scores, 1)
    return round(float(_WEIGHTS[likelihood.argmax()]), 3)


def _with_drafts(searcher: Searcher) -> Iterator[tuple[Question, str | None]]:
    rows = [row for row in _held(searcher) if row.draft]
    for number, row in enumerate(rows):
        yield row, row.draft
        yield row, rows[number - len(rows) // 2].draft


def _held(searcher: Searcher) -> list[Question]:
    rows = [row for file in sorted((EXAMPLES / "held").iterdir()) for row in read_rows(file)]
    return [r for r in rows if isinstance(r, Question) and r.gold and r.gold[0] in searcher.library]


def _require_examples(searcher: Searcher) -> None:
    if len(_held(searcher)) < _FEWEST:
        raise ModelError("The index lacks the public sources that the example questions rest on.")
