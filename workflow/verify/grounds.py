"""The evidence that one piece of a model's prose may draw on."""

from dataclasses import dataclass
from functools import cached_property

from data.law.modality import Modality
from workflow.replies import Citation
from workflow.verify.norms import Norm, norms


class UnverifiedError(Exception):
    """Says what is wrong, for the model's one repair and for the trace. Users never see it."""


@dataclass(frozen=True)
class Grounds:
    citation: Citation

    @cached_property
    def norms(self) -> list[Norm]:
        return norms(self.citation)

    @cached_property
    def text(self) -> str:
        """The quoted runs, with what code knows about a case."""
        lines = self.citation.runs
        if case := self.citation.case:
            ratio = case.compensation_ratio and f"배상비율 {case.compensation_ratio}"
            lines += [
                str(fact) for fact in (case.tribunal, case.decided, case.outcome, ratio) if fact
            ]
        return "\n".join(lines)

    def has(self, modality: Modality) -> bool:
        return any(norm.modality is modality for norm in self.norms)
