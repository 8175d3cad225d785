"""Run each row, and note what it scored on each measure."""

import time
from collections.abc import Awaitable, Callable, Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from statistics import fmean

from pydantic import BaseModel

from data.errors import JunbeopError, NotFoundError
from data.ingest.report import Track
from data.korean.dates import today
from data.law.provision import ID_SEPARATOR
from data.law.source import Lane
from workflow.evaluation.rows import CitedText, Claim, Question, Row, comparable, letters
from workflow.lookup.citations import check_citations
from workflow.replies import Answer, Citation
from workflow.search.searcher import Searcher

_RANKS_SCORED = 10
_QUOTED_CITATIONS, _QUOTED_CHARACTERS = 6, 3000
_FIRST_CHARACTERS = 1000


class Outcome(BaseModel):
    text: str
    scores: dict[str, float]
    counts: dict[str, int] = {}  # where a score is a share of several things, how many
    milliseconds: dict[str, float]
    missed: bool
    expected: list[str]
    got: list[str]
    degraded: list[str] = []


@dataclass(frozen=True)
class Subject:
    """What is being measured."""

    searcher: Searcher
    ask: Callable[[str, date, str], Awaitable[Answer]]  # the last is the earlier message
    check: Callable[[str, date], Awaitable[str]]  # gives the verdict


async def score_rows(
    rows: Sequence[Row], name: str, subject: Subject, track: Track
) -> list[Outcome]:
    lanes = gold_lanes(rows, subject.searcher)
    outcomes = []
    for row in track(rows, name):
        match row:
            case Question():
                outcomes.append(await _question(row, row.lanes or lanes, subject))
            case CitedText():
                outcomes.append(_cited_text(row, subject))
            case Claim():
                outcomes.append(await _claim(row, subject))
    return outcomes


def gold_lanes(rows: Sequence[Row], searcher: Searcher) -> list[Lane]:
    """A file is searched in the lanes that its right answers come from."""
    gold = {id_ for row in rows if isinstance(row, Question) for id_ in row.gold}
    lanes = set()
    for name in {evidence_id.partition(ID_SEPARATOR)[0] for evidence_id in gold}:
        try:
            lanes.add(searcher.library.sources[searcher.citer.source(name)].lane)
        except NotFoundError as error:
            raise JunbeopError(f"A gold id names {name}, which is not in the index.") from error
    return sorted(lanes)


def rank_of(gold: Iterable[str], found: Iterable[str]) -> int | None:
    wanted = set(map(comparable, gold))
    return next((n for n, id_ in enumerate(found, 1) if comparable(id_) in wanted), None)


def quotes_any(keys: Iterable[str], citations: Sequence[Citation], characters: int) -> bool:
    quoted = letters("\n".join(run for cited in citations for run in cited.runs)[:characters])
    return any(letters(key) in quoted for key in keys)


async def _question(row: Question, lanes: list[Lane], subject: Subject) -> Outcome:
    as_of = row.as_of or today()
    start = time.perf_counter()
    answer = await subject.ask(row.query, as_of, row.after or "")
    milliseconds = {"query": _since(start)}
    declined = answer.status == "no_grounds"
    got, degraded = answer.cited_ids, set(answer.degraded)
    if not row.gold:
        scores, missed = {"unanswerable declined": float(declined)}, not declined
    elif row.after:
        missed = rank_of(row.gold, [cited.evidence_id for cited in answer.citations[:3]]) is None
        scores = {"follow-up in first three": float(not missed)}
    else:
        start = time.perf_counter()
        reply = subject.searcher.search(row.query, as_of, lanes, _RANKS_SCORED)
        milliseconds["search"] = _since(start)
        degraded.update(reply.degraded)
        rank = rank_of(row.gold, [result.evidence_id for result in reply.results])
        scores = {
            "hit@1": float(rank == 1),
            "hit@5": float(rank is not None and rank <= 5),
            "MRR": 1 / rank if rank else 0.0,
            "gold cited": float(rank_of(row.gold, answer.cited_ids) is not None),
            "answerable declined": float(declined),
        }
        scores |= _citation_scores(row, answer.citations)
        missed = not scores["right first"] or scores.get("deciding words quoted") == 0
    return Outcome(
        text=row.query,
        scores=scores,
        counts={"to the point": len(answer.citations)} if "to the point" in scores else {},
        milliseconds=milliseconds,
        missed=missed,
        expected=row.gold or ["no_grounds"],
        got=["no_grounds"] if declined else got[:5],
        degraded=sorted(degraded),
    )


def _citation_scores(row: Question, citations: Sequence[Citation]) -> dict[str, float]:
    ids = [citation.evidence_id for citation in citations]
    rank = rank_of(row.gold, ids)
    scores = {"right first": float(rank == 1), "right first or second": float(rank in (1, 2))}
    if row.key:
        scores["deciding words first"] = quotes_any(row.key, citations[:1], _FIRST_CHARACTERS)
        shown = citations[:_QUOTED_CITATIONS]
        scores["deciding words quoted"] = quotes_any(row.key, shown, _QUOTED_CHARACTERS)
    if ids:
        apt = [*row.gold, *row.related]
        scores["to the point"] = fmean(rank_of(apt, [id_]) == 1 for id_ in ids)
    return scores


def _cited_text(row: CitedText, subject: Subject) -> Outcome:
    start = time.perf_counter()
    found = check_citations(subject.searcher.citer, row.text, row.as_of or today()).citations
    milliseconds = {"citations": _since(start)}
    got = [f"{c.status} {comparable(c.evidence_id or '')}" for c in found]
    expected = [f"{c.status} {comparable(c.evidence_id or '')}" for c in row.citations]
    passed_as_valid = any(label.startswith("valid ") and label not in expected for label in got)
    passed_as_valid |= sum(c.status == "valid" for c in found) > sum(
        c.status == "valid" for c in row.citations
    )
    scores = {"exactly right": got == expected, "bad citation called valid": passed_as_valid}
    return Outcome(
        text=row.text,
        scores={name: float(value) for name, value in scores.items()},
        milliseconds=milliseconds,
        missed=got != expected,
        expected=expected,
        got=got,
    )


async def _claim(row: Claim, subject: Subject) -> Outcome:
    start = time.perf_counter()
    verdict = await subject.check(row.text, row.as_of or today())
    scores = {
        "verdict right": verdict == row.verdict,
        "wrongly match": verdict == "match" != row.verdict,
        "true claim called mismatch": verdict == "mismatch" and row.verdict == "match",
    }
    return Outcome(
        text=row.text,
        scores={name: float(value) for name, value in scores.items()},
        milliseconds={"check": _since(start)},
        missed=verdict != row.verdict,
        expected=[row.verdict],
        got=[verdict],
    )


def _since(start: float) -> float:
    return round((time.perf_counter() - start) * 1000, 2)
