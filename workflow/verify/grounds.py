"""The evidence that one piece of a model's prose may draw on."""

from dataclasses import dataclass
from functools import cached_property

from data.korean.modality import Modality
from workflow.replies import Citation
from workflow.verify.norms import Norm, norms, reading_order
from workflow.verify.restoration import Outline


class UnverifiedError(Exception):
    """Says what is wrong, for the model's one repair and for the trace. Users never see it."""


@dataclass(frozen=True)
class Grounds:
    citation: Citation

    @cached_property
    def norms(self) -> list[Norm]:
        rules = norms(self.citation)
        about = " ".join([self.citation.title, *(rule.words for rule in rules)])
        facts = enumerate(self._facts, len(self._lines))
        return [*rules, *(Norm(None, fact, loose=about, lines=(0, n)) for n, fact in facts)]

    @cached_property
    def outline(self) -> Outline:
        return Outline(self._lines, self._facts)

    @cached_property
    def text(self) -> str:
        return "\n".join([*self.citation.runs, *self._facts])

    @property
    def _lines(self) -> list[str]:
        return "\n".join(reading_order(self.citation)).split("\n")

    @property
    def _facts(self) -> list[str]:
        """What code knows about a case."""
        if not (case := self.citation.case):
            return []
        ratio = case.compensation_ratio and f"배상비율 {case.compensation_ratio}"
        return [str(fact) for fact in (case.tribunal, case.decided, case.outcome, ratio) if fact]

    def has(self, modality: Modality) -> bool:
        return any(norm.modality is modality for norm in self.norms)
