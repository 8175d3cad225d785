"""Every fitted number in ranking. `python -m workflow.training` writes weights.json."""

from collections.abc import Iterable
from enum import IntEnum
from functools import cache
from pathlib import Path

import msgspec
import numpy as np
from msgspec import Struct

from data.vocabulary.matcher import Floats

FILE = Path(__file__).with_name("weights.json")


class Sought(IntEnum):
    """The kind of answer that a question is after."""

    RULE = 0
    PENALTY = 1
    DEFINITION = 2
    JUDGMENT = 3
    MEDIATION = 4

    @property
    def is_case(self) -> bool:
        return self >= Sought.JUDGMENT


class Network(Struct, dict=True):
    """From a row of signals to log-odds. Each layer's last row is its bias."""

    layers: list[list[list[float]]] = []

    def __post_init__(self) -> None:
        self._arrays = [np.array(layer, np.float32) for layer in self.layers]

    def __call__(self, rows: Floats) -> Floats:
        return self.outputs(rows)[:, 0]

    def outputs(self, rows: Floats) -> Floats:
        for depth, layer in enumerate(self._arrays):
            rows = (np.maximum(rows, 0) if depth else rows) @ layer[:-1] + layer[-1]
        return rows


class Tuning(Struct, frozen=True, kw_only=True):
    sought: dict[int, list[float]] = {}  # a term's vote for each Sought; term 0 is the bias
    asked: dict[str, int] = {}  # how many examples each source, provision and clause decides
    rules: Network = msgspec.field(default_factory=Network)
    cases: Network = msgspec.field(default_factory=Network)
    companions: Network = msgspec.field(default_factory=Network)
    rule_line: float = 0  # the log-odds below which a question is declined
    case_line: float = 0
    draft: float = 0  # the weight of a HyDE draft
    models: dict[str, float] = {}  # and of each reranker or embedder that has been calibrated

    def knows(self, source: str) -> bool:
        """A source with few examples or none, such as a firm's own, must win by its words alone."""
        return source in self.asked

    def seeks(self, terms: Iterable[int]) -> Floats:
        """The probability of each Sought."""
        votes = [self.sought[term] for term in (0, *terms) if term in self.sought]
        totals = np.sum([[0.0] * len(Sought), *votes], axis=0, dtype=np.float32)
        odds: Floats = np.exp(totals - np.logaddexp.reduce(totals))
        return odds


@cache
def shipped_tuning() -> Tuning:
    return msgspec.json.decode(FILE.read_bytes(), type=Tuning)
