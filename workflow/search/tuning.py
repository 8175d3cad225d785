"""Every fitted number in search. `benchmarks/fit_weights.py` writes weights.json."""

import json
from dataclasses import dataclass, field
from importlib.resources import files

Weights = dict[str, float]


def _fitted(name: str) -> Weights:
    weights: Weights = json.loads((files(__package__) / "weights.json").read_bytes())[name]
    return weights


@dataclass(frozen=True)
class Tuning:
    # The weight of a question's terms, beside 1 for a morpheme.
    pair: float = 0.4
    bigram: float = 0.3
    glossary: float = 0.6
    compound: float = 0.3
    gp: float = 0.5
    ip: float = 1
    rp: float = 2
    reranked: int = 16  # candidates that the cross-encoder reads
    second_group_gap: float = 2.0
    rules: Weights = field(default_factory=lambda: _fitted("rules"))
    cases: Weights = field(default_factory=lambda: _fitted("cases"))


TUNING = Tuning()
