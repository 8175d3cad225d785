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
    # The weight of a question's terms, beside 1 for a noun.
    verb: float = 1.0
    bigram: float = 0.5
    glossary: float = 0.5
    compound: float = 0.4  # 0 counts every term of a long word in full; 1 counts them as one
    reranked: int = 16  # candidates that the cross-encoder reads
    rules: Weights = field(default_factory=lambda: _fitted("rules"))
    cases: Weights = field(default_factory=lambda: _fitted("cases"))
    clauses: Weights = field(default_factory=lambda: _fitted("clauses"))
    grounds: Weights = field(default_factory=lambda: _fitted("grounds"))
    grounds_unread: Weights = field(default_factory=lambda: _fitted("grounds_unread"))


TUNING = Tuning()
