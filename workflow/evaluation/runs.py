"""A saved run: its figures with 95% intervals, and its difference from another run."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Literal

import numpy as np
from pydantic import BaseModel, computed_field
from scipy.stats import binomtest

from workflow.evaluation.scoring import Outcome

_RESAMPLES = 2000


class Figure(BaseModel):
    rows: int
    value: float
    low: float
    high: float


class Latency(BaseModel):
    median_ms: float
    p95_ms: float


class Change(BaseModel):
    difference: Figure
    rose: list[str]
    fell: list[str]


class ScoredFile(BaseModel):
    outcomes: list[Outcome]

    @computed_field  # type: ignore[prop-decorator]
    @property
    def figures(self) -> dict[str, Figure]:
        scores = _by_name(
            {name: score}
            for outcome in self.outcomes
            for name, score in outcome.scores.items()
            for _ in range(outcome.counts.get(name, 1))
        )
        return {n: _mean(v) if n == "MRR" else _share(v) for n, v in scores.items()}

    @computed_field  # type: ignore[prop-decorator]
    @property
    def latency(self) -> dict[str, Latency]:
        return {
            call: Latency(median_ms=np.median(times), p95_ms=np.percentile(times, 95))
            for call, times in _by_name(o.milliseconds for o in self.outcomes).items()
        }

    def since(self, earlier: "ScoredFile") -> dict[str, Change]:
        """Paired by row, which shows a small real change that two intervals would hide."""
        before = {outcome.text: outcome.scores for outcome in earlier.outcomes}
        steps: dict[str, dict[str, float]] = defaultdict(dict)
        for outcome in self.outcomes:
            for name, score in outcome.scores.items():
                if name in before.get(outcome.text, {}):
                    steps[name][outcome.text] = score - before[outcome.text][name]
        return {
            name: Change(
                difference=_mean(list(rows.values())),
                rose=[text for text, step in rows.items() if step > 0],
                fell=[text for text, step in rows.items() if step < 0],
            )
            for name, rows in steps.items()
        }


class Run(BaseModel):
    format: Literal[1] = 1
    generation: str
    files: dict[str, ScoredFile]
    changes: dict[str, dict[str, Change]] = {}  # since the run that it was compared with


def _by_name(rows: Iterable[Mapping[str, float]]) -> dict[str, list[float]]:
    columns = defaultdict(list)
    for row in rows:
        for name, value in row.items():
            columns[name].append(value)
    return columns


def _share(values: Sequence[float]) -> Figure:
    low, high = binomtest(round(sum(values)), len(values)).proportion_ci(method="wilson")
    return Figure(rows=len(values), value=sum(values) / len(values), low=low, high=high)


def _mean(values: Sequence[float]) -> Figure:
    means = np.random.default_rng(0).choice(values, (_RESAMPLES, len(values))).mean(axis=1)
    low, high = np.percentile(means, [2.5, 97.5])
    return Figure(rows=len(values), value=sum(values) / len(values), low=low, high=high)
