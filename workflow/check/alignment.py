"""A claim set beside one rule, and the fitted odds that share belief among such pairs."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path

import msgspec
import numpy as np
from msgspec import Struct

from data.vocabulary.matcher import Floats
from workflow.check.arithmetic import Working
from workflow.check.law import LawRule
from workflow.check.leads import Signals
from workflow.check.parts import Comparison
from workflow.check.replies import Verdict
from workflow.search.tuning import Network

MEMO_WEIGHTS = Path(__file__).with_name("memo_weights.json")
RULEBOOK_WEIGHTS = Path(__file__).with_name("rulebook_weights.json")


@dataclass(eq=False)
class Alignment:
    law: LawRule
    comparison: Comparison
    working: Working | None
    elsewhere: bool  # the claim rests on another article than this
    coverage: float
    signals: Signals
    # For each label: the chance that the claim is about this rule, and stands to it in that way.
    chances: dict[str, float] = field(default_factory=dict)

    @property
    def belief(self) -> float:
        return sum(self.chances.values())

    @cached_property
    def verdict(self) -> Verdict:
        """What the parts show, if this is the rule that the claim is about."""
        if self.elsewhere or self.comparison.differences:
            return "mismatch"
        return "unverifiable" if self.comparison.unaccounted else "match"


class Odds(Struct, dict=True):
    """`python -m benchmarks.quality.fit_check` fits one for memos and one for rulebooks."""

    signals: list[str]
    labels: list[str]
    network: Network  # the log-odds that it is the rule, against none being; then of each label

    @cached_property
    def columns(self) -> dict[str, int]:
        return {name: column for column, name in enumerate(self.signals)}

    def chances(self, rows: Sequence[Signals]) -> list[dict[str, float]]:
        """What they leave of 1 is the chance that none of the rules is the claim's."""
        logits = self.network.outputs(as_matrix(rows, self.columns))
        about = logits[:, :1] - np.logaddexp.reduce(logits[:, 0], initial=0)
        labelled = logits[:, 1:] - np.logaddexp.reduce(logits[:, 1:], axis=1, keepdims=True)
        return [
            dict(zip(self.labels, row, strict=True)) for row in np.exp(about + labelled).tolist()
        ]


def as_matrix(rows: Sequence[Signals], columns: Mapping[str, int]) -> Floats:
    matrix = np.zeros((len(rows), len(columns)), np.float32)
    for number, row in enumerate(rows):
        for name, value in row.items():
            if value and name in columns:
                matrix[number, columns[name]] = value
    return matrix


@cache
def shipped_odds(file: Path) -> Odds:
    return msgspec.json.decode(file.read_bytes(), type=Odds)
