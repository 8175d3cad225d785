"""The index in JUNBEOP_HOME and the labelled questions, set up for experiments."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from app.service import Service
from app.settings import Settings
from data.korean.dates import today
from data.law.source import Lane
from workflow.evaluation.rows import Question, comparable, read_rows
from workflow.evaluation.scoring import gold_lanes
from workflow.search.inquiry import Hit, Inquiry
from workflow.search.reranker import Reranker
from workflow.search.searcher import Searcher
from workflow.search.tuning import Tuning


@dataclass(frozen=True)
class Case:
    file: str
    row: Question
    lanes: list[Lane]
    wrong_draft: str | None  # the draft of a question far away in the same file

    def is_gold(self, hit: Hit) -> bool:
        return comparable(hit.evidence_id) in map(comparable, self.row.gold)


class RememberingReranker(Reranker):
    """Experiments read the same pairs again and again."""

    def __init__(self, model: str, cache_dir: Path) -> None:
        super().__init__(model, cache_dir)
        self.known: dict[tuple[str, str], float] = {}

    def score(self, question: str, passages: Sequence[str]) -> list[float]:
        new = [passage for passage in passages if (question, passage) not in self.known]
        for passage, logit in zip(new, super().score(question, new), strict=True):
            self.known[question, passage] = logit
        return [self.known[question, passage] for passage in passages]


class Bench:
    def __init__(self, files: Sequence[Path]) -> None:
        settings = Settings.load()
        if settings.reranker_model is None:
            raise SystemExit("These experiments need the reranker.")
        self.service = Service(settings)
        self.reranker = RememberingReranker(settings.reranker_model, settings.home / "models")
        self.cases: list[Case] = []
        for file in files:
            rows = [row for row in read_rows(file) if isinstance(row, Question)]
            lanes = gold_lanes(rows, self.service.searcher())
            name = f"{file.parent.name}/{file.stem}"
            for number, row in enumerate(rows):
                self.cases.append(Case(name, row, lanes, rows[number - len(rows) // 2].draft))

    def searcher(self, tuning: Tuning, *, rerank: bool = True) -> Searcher:
        service = self.service
        reranker = self.reranker if rerank else None
        return Searcher(
            service.generation(), service.citer(), service.embedder, reranker, None, tuning
        )


def retrieve(
    searcher: Searcher, case: Case, lanes: Sequence[Lane] = (), draft: str | None = None
) -> tuple[Inquiry, list[Hit]]:
    inquiry = searcher.prepare(case.row.query, case.row.as_of or today(), set())
    lanes = lanes or case.lanes
    return inquiry, [hit for lane in lanes for hit in searcher.retrieve(inquiry, lane, draft)]
