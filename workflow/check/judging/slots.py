"""Which of a provision's figures a claim's figure is about. Another item's figure is no support."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from data.law.quantities import Unit
from workflow.check.evidence.fit import Fit, Matcher
from workflow.check.evidence.rules import Slot
from workflow.check.judging.findings import Scene
from workflow.check.judging.thresholds import OFF_THE_POINT
from workflow.check.reading.figures import Figure, is_floor, near_enough

_NEARNESS = 0.22
_COMPANY = 0.14  # for each other figure of the claim that the same rule has
_SAME_SIDE = 0.03
_SAME_FORCE = 0.08
_CEILING = 0.2
_OTHER_UNIT = 0.03
_SPEAKS_OF_THE_CEILING = re.compile("범위|대통령령|시행령|위임")


@dataclass(frozen=True, slots=True)
class Candidate:
    fit: Fit
    slot: Slot
    rank: float

    @property
    def figure(self) -> Figure:
        return self.slot.figure


def candidates(scene: Scene, claimed: Figure, wanted: Callable[[Figure], bool]) -> list[Candidate]:
    """The wanted figures of the rules that fit, best first."""
    others = {figure.amount for figure in scene.claim.values if figure.amount != claimed.amount}
    ceiling = 0 if _SPEAKS_OF_THE_CEILING.search(scene.claim.body) else _CEILING
    found = []
    for fit in scene.fits:
        if fit.rank < scene.fits[0].rank - OFF_THE_POINT - _NEARNESS:
            break
        company = len(others & {slot.figure.amount for slot in fit.rule.slots})
        for slot in fit.rule.slots:
            figure = slot.figure
            if not wanted(figure):
                continue
            rank = fit.rank + _NEARNESS * scene.matcher.nearness(claimed, slot) + _COMPANY * company
            rank -= ceiling * slot.ceiling
            if scene.claim.force and fit.rule.force is scene.claim.force:
                rank += _SAME_FORCE
            if claimed.bound and figure.bound:
                rank += _SAME_SIDE * (
                    1 if is_floor(claimed.bound) == is_floor(figure.bound) else -1
                )
            if Unit.MONTHS in {figure.quantity.unit} ^ {claimed.quantity.unit}:
                rank -= _OTHER_UNIT * (figure.measure is claimed.measure)
            found.append(Candidate(fit, slot, rank))
    return sorted(found, key=lambda candidate: -candidate.rank)


def best_figures(matcher: Matcher, fits: Iterable[Fit]) -> list[Candidate]:
    """For a phrase with no figure of its own: every real figure, by how well its rule fits."""
    found = [
        Candidate(fit, slot, fit.rank + _NEARNESS * matcher.share(slot.near) - 0.01 * place)
        for fit in fits
        for place, slot in enumerate(fit.rule.slots)
        if not slot.ceiling and slot.figure.quantity.unit is not Unit.DATE
    ]
    return sorted(found, key=lambda candidate: -candidate.rank)


def agrees(claimed: Figure, slot: Slot) -> bool:
    (value, unit), (actual, actual_unit) = claimed.amount, slot.figure.amount
    if slot.skips_holidays and unit is Unit.BUSINESS_DAYS:
        unit = actual_unit
    approximate = claimed.quantity.approximate and unit is not Unit.DATE
    return unit is actual_unit and near_enough(value, actual, approximate=approximate)
