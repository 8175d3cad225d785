"""What a comparison shows, and what it is made on."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import date

from data.law.library import Library
from data.law.provision import pinpoint
from workflow.check.evidence.fit import Fit, Matcher
from workflow.check.evidence.rules import Rule
from workflow.check.reading.assertion import Assertion
from workflow.check.reading.shape import Shape
from workflow.check.reading.terms import terms_of
from workflow.check.replies import Verdict
from workflow.search.wording import Vocabulary
from workflow.tools.calculator import Calculation

_NOTHING_FOUND = "저장된 자료에서 이 내용을 정한 조문을 찾지 못했습니다."
_WORTH_SHOWING = 0.5


@dataclass(frozen=True)
class Finding:
    verdict: Verdict
    explanation: str
    claimed: str | None = None
    actual: str | None = None
    fits: tuple[Fit, ...] = ()  # the evidence, best first

    @property
    def coverage(self) -> float:
        return max((fit.coverage for fit in self.fits), default=0)

    @property
    def decided(self) -> bool:
        return self.verdict in ("match", "mismatch")


@dataclass(frozen=True)
class Scene:
    """A claim before some rules. The two lookups raise when the agent has yet to take that step."""

    claim: Assertion
    shape: Shape
    library: Library
    matcher: Matcher
    fits: Sequence[Fit]  # best first
    cited: bool  # whether the writer pointed at these rules, so that less wording need agree
    vocabulary: Vocabulary
    calculate: Callable[[str, Mapping[str, str]], Calculation]
    version: Callable[[str, date], Sequence[Rule]]

    def matcher_for(self, phrase: str, apart_from: Collection[str] = ()) -> Matcher:
        return Matcher([t for t in terms_of(phrase, self.vocabulary) if t.form not in apart_from])

    def name(self, fit: Fit) -> str:
        provision = fit.rule.provision
        source = self.library.sources[provision.source]
        if provision.case:
            return f"{provision.case.tribunal} {provision.citation_id}"
        place = pinpoint(fit.rule.path)
        joined = place.startswith("제") or not place
        return f"{source.name} {provision.citation_id}{'' if joined else ' '}{place}"

    def undecided(self, reason: str = "", *fits: Fit) -> Finding:
        shown = fits or tuple(fit for fit in self.fits[:1] if fit.coverage >= _WORTH_SHOWING)
        if shown and not reason:
            reason = f"가장 가까운 근거({self.name(shown[0])})로는 맞는지 가릴 수 없습니다."
        return Finding("unverifiable", reason or _NOTHING_FOUND, fits=shown)
