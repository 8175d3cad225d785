"""Compare each figure of a claim with the figure that its rule gives for the same thing."""

import re
from collections.abc import Sequence

from data.law.modality import Modality
from data.law.quantities import Bound, Unit
from workflow.check.judging import thresholds as needed
from workflow.check.judging.contrasts import contrast
from workflow.check.judging.findings import Finding, Scene
from workflow.check.judging.outcomes import is_within, says_within
from workflow.check.judging.slots import Candidate, agrees, candidates
from workflow.check.reading.figures import Figure, Measure, is_floor

# A figure that only sets the scene: 지분 7%를 취득하면, 70세 고객에게, 800만원을 입금한.
_EXAMPLE = re.compile(
    r"(?:이?면|이라면|일 ?때|일 ?경우|인 |짜리|어치|째| ?만에|[을를의이가] | (?!동안|간|이내|안에|내에)[가-힣])"
)
_PERIOD_EXAMPLE = re.compile(r"째| ?만에|[이가]? ?(?:지난|지나서|된|되는) | ?(?:뒤|후)에? ")
_MERE_FACT = re.compile(r"(?:이다|다|입니다|임|[으]?로 |까지|씩|마다)")


def judge_figures(scene: Scene, figures: Sequence[Figure]) -> Finding:
    findings = [_judge(scene, figure) for figure in figures]
    fits = tuple(dict.fromkeys(fit for finding in findings for fit in finding.fits))
    if wrong := [finding for finding in findings if finding.verdict == "mismatch"]:
        return wrong[-1]
    right = [finding for finding in findings if finding.verdict == "match"]
    if not right:
        return findings[-1]
    claimed = ", ".join(str(finding.claimed) for finding in right)
    actual = ", ".join(str(finding.actual) for finding in right)
    explanation = " ".join(dict.fromkeys(finding.explanation for finding in right))
    open_ = [str(f) for f, found in zip(figures, findings, strict=True) if not found.decided]
    if open_:
        explanation += f" 나머지({', '.join(open_)})는 확인하지 못했습니다."
    return Finding("partial" if open_ else "match", explanation, claimed, actual, fits)


def _judge(scene: Scene, claimed: Figure) -> Finding:
    found = candidates(scene, claimed, lambda figure: figure.measure is claimed.measure)
    same = next((each for each in found if agrees(claimed, each.slot)), None)
    others = [figure for figure in scene.claim.values if figure is not claimed]
    different = next(
        (
            each
            for each in found
            if not agrees(claimed, each.slot)
            and not (
                same and any(agrees(other, each.slot) for other in others) and _paired(same, each)
            )
        ),
        None,
    )
    if same and (different is None or same.rank + needed.SAME_FIGURE_LEAD >= different.rank):
        if same.fit.coverage >= needed.FIGURE_AGREES.of(scene.cited) and _on_the_point(scene, same):
            return _same_figure(scene, claimed, same)
    elif different and _on_the_point(scene, different):
        clear = same is None or different.rank - same.rank >= needed.OTHER_FIGURE_LEAD
        if different.fit.coverage >= needed.FIGURE_DIFFERS.of(scene.cited):
            if _is_example(claimed, different):
                return _example(scene, claimed, different)
            if clear and claimed.quantity.unit is not Unit.DATE:
                return _different(scene, claimed, different)
    return scene.undecided()


def _paired(same: Candidate, other: Candidate) -> bool:
    """20일 이상 60일 이내: neither end of a range is a rival of the other."""
    return same.fit is other.fit and same.figure.bound is not other.figure.bound


def _on_the_point(scene: Scene, candidate: Candidate) -> bool:
    return candidate.fit.rank >= scene.fits[0].rank - needed.OFF_THE_POINT


def _different(scene: Scene, claimed: Figure, actual: Candidate) -> Finding:
    if swapped := contrast(scene.claim.body, actual.fit.rule):
        return scene.undecided(
            f"{scene.name(actual.fit)}: ‘{swapped[0]}’이 아니라 ‘{swapped[1]}’에 관한 규정입니다.",
            actual.fit,
        )
    explanation = f"{scene.name(actual.fit)}에 적힌 값은 {actual.figure}입니다(글에서는 {claimed})."
    if claimed.quantity.value == actual.figure.quantity.value and claimed.measure is Measure.PERIOD:
        explanation += " 날짜를 세는 단위가 다릅니다."
    return Finding("mismatch", explanation, str(claimed), str(actual.figure), (actual.fit,))


def _same_figure(scene: Scene, claimed: Figure, same: Candidate) -> Finding:
    actual, fit, name = same.figure, same.fit, scene.name(same.fit)
    if _is_example(claimed, same) and not _bounded_by_the_claim(claimed, same):
        return _example(scene, claimed, same)
    if _bounds_differ(scene, claimed, same):
        explanation = f"{name}의 경계는 {actual}입니다(글에서는 {claimed})."
        return Finding("mismatch", explanation, str(claimed), str(actual), (fit,))
    if swapped := contrast(scene.claim.body, fit.rule):
        explanation = (
            f"수치는 {name}과 같으나, 조문에는 ‘{swapped[0]}’ 대신 ‘{swapped[1]}’이 적혀 있습니다."
        )
        return Finding("partial", explanation, swapped[0], swapped[1], (fit,))
    if _forces_differ(scene, claimed, same):
        explanation = f"수치는 {name}과 같으나, 허용ㆍ금지ㆍ의무 여부가 조문과 달라 보입니다."
        return Finding("partial", explanation, str(claimed), str(actual), (fit,))
    explanation = f"{name}에 적힌 값({actual})과 같습니다."
    return Finding("match", explanation, str(claimed), str(actual), (fit,))


def _bounded_by_the_claim(claimed: Figure, same: Candidate) -> bool:
    """10년이 지나면 names the rule's own figure; it is no case at the very edge."""
    return claimed.measure is Measure.PERIOD


def _bounds_differ(scene: Scene, claimed: Figure, same: Candidate) -> bool:
    actual = same.figure
    if not (claimed.bound and actual.bound):
        return False
    exact = claimed.literal and actual.literal
    if is_floor(claimed.bound) == is_floor(actual.bound):
        return exact and claimed.bound is not actual.bound
    # The other side of the line is right if the claim also turns the consequence round.
    if exact and claimed.bound is not _OTHER_SIDE[actual.bound]:
        return True
    if claimed.denied or (scene.claim.force is None and not claimed.literal):
        return same.fit.rule.force is not Modality.FORBIDS or actual.denied
    return says_within(scene.claim, same.fit.rule, actual)


_OTHER_SIDE = {
    Bound.AT_LEAST: Bound.LESS_THAN,
    Bound.LESS_THAN: Bound.AT_LEAST,
    Bound.MORE_THAN: Bound.AT_MOST,
    Bound.AT_MOST: Bound.MORE_THAN,
}


def _forces_differ(scene: Scene, claimed: Figure, same: Candidate) -> bool:
    ours, theirs, actual = scene.claim.force, same.fit.rule.force, same.figure
    if ours is None or theirs is None or claimed.denied or actual.denied:
        return False
    turned = claimed.bound and actual.bound and is_floor(claimed.bound) != is_floor(actual.bound)
    penalty = re.search("징역|벌금|과태료|과징금", scene.claim.body)
    return ours is theirs.denied and not (turned or penalty or re.search("만 ", claimed.after))


def _is_example(claimed: Figure, actual: Candidate) -> bool:
    if actual.figure.bound is None or claimed.amount[1] is not actual.figure.amount[1]:
        return False
    if claimed.measure is Measure.PERIOD:
        return not claimed.literal and bool(_PERIOD_EXAMPLE.match(claimed.after))
    if claimed.bound or _MERE_FACT.match(claimed.after):
        return False
    return bool(_EXAMPLE.match(claimed.after)) and not re.match(
        "[을를의이가]? ?(?:한도|상한|최[대고소저]|기준|벌금|과태료|과징금)", claimed.after
    )


def _example(scene: Scene, claimed: Figure, actual: Candidate) -> Finding:
    figure, fit = actual.figure, actual.fit
    assert figure.bound
    within = is_within(claimed.amount[0], figure.amount[0], figure.bound)
    right = within == says_within(scene.claim, fit.rule, figure)
    explanation = (
        f"{scene.name(fit)}의 기준은 {figure}이고, {claimed.quantity.text}은(는) 이에 "
        f"{'해당합니다' if within else '해당하지 않습니다'}."
    )
    return Finding(
        "match" if right else "mismatch", explanation, claimed.quantity.text, str(figure), (fit,)
    )
