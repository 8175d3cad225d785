"""Compare each figure of a claim with the figure that its rule gives for the same thing."""

import re
from collections.abc import Sequence

from data.korean.figures import Figure, Measure, is_floor
from data.korean.modality import Modality
from data.korean.quantities import Bound, Unit
from workflow.check.evidence.shelf import PENALTY
from workflow.check.judging.contest import Candidate, agrees, candidates, contest
from workflow.check.judging.contrasts import contrast
from workflow.check.judging.findings import Finding, Scene
from workflow.check.judging.outcomes import is_within, says_within
from workflow.check.judging.thresholds import RIVAL
from workflow.check.replies import Verdict

# A figure that only sets the scene: 지분 7%를 취득하면, 70세 고객에게, 8일째에 철회하면.
_EXAMPLE = re.compile(
    r"이?라?면|일 ?(?:때|경우)|인 |짜리|어치|[을를의이가] [가-힣]|이?[어라]도 "
    r"|[으]?로 [가-힣]+[한된] "
)
_PERIOD_EXAMPLE = re.compile(r"째| ?만에|[이가]? ?(?:지난|지나서|된) (?!날|때부터)| ?(?:뒤|후)에 ")
_NO_EXAMPLE = re.compile(r"[을를의이가]? ?(?:한도|상한|최[대고소저]|기준|벌금|과태료|과징금|자본)")
_SUPPOSES = re.compile(
    r"면[ ,]|때|경우|대상|해당|충족|위반|[에께]게|[가-힣]도 |[은한된인산] [가-힣]+[은는] "
)
_OTHER_SIDE = {
    Bound.AT_LEAST: Bound.LESS_THAN,
    Bound.LESS_THAN: Bound.AT_LEAST,
    Bound.MORE_THAN: Bound.AT_MOST,
    Bound.AT_MOST: Bound.MORE_THAN,
}


def judge_figures(scene: Scene, figures: Sequence[Figure]) -> Finding:
    findings = [_judge(scene, figure) for figure in figures]
    if wrong := [finding for finding in findings if finding.verdict == "mismatch"]:
        return wrong[-1]
    right = [finding for finding in findings if finding.verdict == "match"]
    if not right:
        return findings[-1]
    fits = tuple(dict.fromkeys(fit for finding in right for fit in finding.fits))
    claimed = ", ".join(str(finding.claimed) for finding in right)
    actual = ", ".join(str(finding.actual) for finding in right)
    explanation = " ".join(dict.fromkeys(finding.explanation for finding in right))
    open_ = [str(f) for f, found in zip(figures, findings, strict=True) if not found.decided]
    if open_:
        explanation += f" 나머지({', '.join(open_)})는 확인하지 못했습니다."
    return Finding("partial" if open_ else "match", explanation, claimed, actual, fits)


def _judge(scene: Scene, claimed: Figure) -> Finding:
    found = candidates(scene, claimed, lambda figure: figure.measure is claimed.measure)
    if _is_example(scene, claimed):
        lines = [c for c in found if c.figure.bound and c.figure.amount[1] is claimed.amount[1]]
        if lines and lines[0] is found[0]:
            return _example(scene, claimed, lines)
    # A figure that the claim also gives is spoken for: in 20일 이상 60일 이내 neither is a rival.
    others = [figure for figure in scene.claim.values if figure.amount != claimed.amount]
    homes = {each.fit for each in found if agrees(claimed, each.slot)}
    found = [
        each
        for each in found
        if not (each.fit in homes and each.figure.bound is not claimed.bound)
        or not any(agrees(other, each.slot) for other in others)
    ]
    match contest(scene, found, lambda each: agrees(claimed, each.slot)):
        case (same, True):
            # Where two rules draw the line differently, the claim may follow either.
            alike = (
                c for c in found if agrees(claimed, c.slot) and c.figure.bound is claimed.bound
            )
            if claimed.bound and _bounds_differ(scene, claimed, same):
                same = next((c for c in alike if c.fit.coverage >= same.fit.coverage - RIVAL), same)
            return _same_figure(scene, claimed, same)
        case (different, False) if claimed.quantity.unit is not Unit.DATE:
            return _different(scene, claimed, different)
    return scene.undecided()


def _different(scene: Scene, claimed: Figure, actual: Candidate) -> Finding:
    name = scene.name(actual.fit)
    if swapped := contrast(scene.claim.body, actual.fit.rule):
        reason = f"{name}에는 ‘{swapped[0]}’ 대신 ‘{swapped[1]}’에 관한 내용이 있습니다."
        return scene.undecided(reason, actual.fit)
    explanation = f"{name}에 적힌 값은 {actual.figure}입니다(글에서는 {claimed})."
    if claimed.quantity.value == actual.figure.quantity.value and claimed.measure is Measure.PERIOD:
        explanation += " 날짜를 세는 단위가 다릅니다."
    return Finding("mismatch", explanation, str(claimed), str(actual.figure), (actual.fit,))


def _same_figure(scene: Scene, claimed: Figure, same: Candidate) -> Finding:
    actual, fit, name = same.figure, same.fit, scene.name(same.fit)
    swapped = contrast(scene.claim.body, fit.rule)
    if swapped and swapped[0] not in fit.rule.background[-1]:
        reason = (
            f"수치는 {name}에 있으나, 조문에는 ‘{swapped[0]}’ 대신 ‘{swapped[1]}’이(가) 있습니다."
        )
        if not scene.cited:
            return scene.undecided(reason, fit)
        return Finding("mismatch", reason, *swapped, (fit,))
    if _bounds_differ(scene, claimed, same):
        if not scene.cited and scene.claim.force and not fit.rule.force and fit.act < 0.5:
            return scene.undecided(f"{name}의 경계는 {actual}입니다.", fit)
        explanation = f"{name}의 경계는 {actual}입니다(글에서는 {claimed})."
        return Finding("mismatch", explanation, str(claimed), str(actual), (fit,))
    if _forces_differ(scene, claimed, same):
        explanation = f"수치는 {name}에 있으나, 허용ㆍ금지ㆍ의무 여부가 조문과 달라 보입니다."
        return Finding("partial", explanation, str(claimed), str(actual), (fit,))
    explanation = f"{name}에 적힌 값({actual})과 같습니다."
    return Finding("match", explanation, str(claimed), str(actual), (fit,))


def _bounds_differ(scene: Scene, claimed: Figure, same: Candidate) -> bool:
    actual = same.figure
    if not (claimed.bound and actual.bound) or same.slot.ceiling:
        return False
    exact = claimed.literal and actual.literal
    if is_floor(claimed.bound) == is_floor(actual.bound):
        return exact and claimed.bound is not actual.bound
    # The other side of the line is right if the claim also turns the consequence round.
    if exact and claimed.bound is not _OTHER_SIDE[actual.bound]:
        return True
    if claimed.denied or (scene.claim.force is None and not claimed.literal):
        return same.fit.rule.force is not Modality.FORBIDS or actual.denied
    if actual.measure is Measure.PERIOD and re.search("소멸|시효", scene.claim.body):
        return False  # it lapses after the period, and must be used within it
    return says_within(scene.claim, same.fit.rule, actual)


def _forces_differ(scene: Scene, claimed: Figure, same: Candidate) -> bool:
    ours, theirs, actual = scene.claim.force, same.fit.rule.force, same.figure
    if ours is None or theirs is None or claimed.denied or actual.denied:
        return False
    turned = claimed.bound and actual.bound and is_floor(claimed.bound) != is_floor(actual.bound)
    if turned or PENALTY.search(scene.claim.body) or "만 " in claimed.after:
        return False
    return ours is theirs.denied


def _is_example(scene: Scene, claimed: Figure) -> bool:
    if claimed.measure is Measure.PERIOD:
        return not claimed.literal and bool(_PERIOD_EXAMPLE.match(claimed.after))
    supposed = _EXAMPLE.match(claimed.after) or (
        claimed.measure is Unit.AGE and claimed.after[:1] == " "
    )
    if claimed.bound or _NO_EXAMPLE.match(claimed.after) or not supposed:
        return False
    return bool(_SUPPOSES.search(scene.claim.body, claimed.quantity.end))


def _example(scene: Scene, claimed: Figure, lines: Sequence[Candidate]) -> Finding:
    def within(line: Candidate) -> bool:
        assert line.figure.bound
        if (
            claimed.measure is Measure.PERIOD
            and "지" in claimed.after[:4]
            and agrees(claimed, line.slot)
        ):
            return is_floor(line.figure.bound)  # once the period has passed
        return is_within(claimed.amount[0], line.figure.amount[0], line.figure.bound)

    def bears_out(line: Candidate) -> bool:
        return within(line) == says_within(scene.claim, line.fit.rule, line.figure)

    if (decided := contest(scene, lines, bears_out, by_chance=True, slack=0.06)) is None:
        return scene.undecided()
    line, right = decided
    value, side = claimed.quantity.text, "해당합니다" if within(line) else "해당하지 않습니다"
    explanation = f"{scene.name(line.fit)}의 기준은 {line.figure}이고, {value}은(는) 이에 {side}."
    verdict: Verdict = "match" if right else "mismatch"
    return Finding(verdict, explanation, value, str(line.figure), (line.fit,))
