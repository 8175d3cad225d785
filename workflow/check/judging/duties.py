"""Claims with no figure: does the rule that fits best have the same force?"""

import re
from dataclasses import replace

from data.law.modality import Modality
from workflow.check.evidence.fit import Fit
from workflow.check.judging import thresholds as needed
from workflow.check.judging.contrasts import contrast
from workflow.check.judging.findings import Finding, Scene
from workflow.check.judging.negations import negated, parties_differ
from workflow.check.replies import Verdict

PERMITS, FORBIDS, OBLIGES, EXEMPTS = Modality
_LABELS = {PERMITS: "허용", FORBIDS: "금지", OBLIGES: "의무", EXEMPTS: "의무 없음"}
# "Even if": the writer waves a condition away.
_REGARDLESS = re.compile(
    r"[더이]라도|(?:없이|않고|않아|전에|에게|에서|에|로|여|해|어|아|까지)도 |관계없이|상관없이|무관하게|불문"
    r"|언제든|누구[나든]|얼마든|자유롭게|마음대로|임의로|제한 ?없이"
)
_ABSOLUTE = re.compile(r"전면|일절|일체|예외 ?없이|어떠?[한떤] 경우|무조건|절대|항상|전혀")
_ONLY = re.compile(r"[가-힣]만 |한하여|한해|[여어아해]야만? (?![하한합함되된됩])")
_CONDITION = re.compile(r"(?:[으하다이]면|경우|때|받아|받고|얻어|거쳐|후에?|뒤에?)[에는, ]")
_ACT = 0.2
_LEAST_SAID = 9.0  # the weight of about three telling words


def judge_words(scene: Scene) -> Finding:
    claim, force = scene.claim, scene.claim.force
    acts = [(fit, _act(scene, fit)) for fit in scene.fits[:40]]
    fits = [replace(fit, rank=fit.rank + _ACT * act) for fit, act in acts if act]
    fits.sort(key=lambda fit: -fit.rank)
    if not fits or fits[0].rank < scene.fits[0].rank - needed.RIVAL:
        return scene.undecided()
    if scene.matcher.mass < _LEAST_SAID and not scene.cited and len(scene.matcher.terms) < 4:
        return scene.undecided()
    close = [fit for fit in fits if fit.rank >= fits[0].rank - needed.RIVAL]
    said = [(fit, verdict) for fit in close if (verdict := _verdict(scene, fit))]
    if not said:
        return scene.undecided()
    best, verdict = said[0]
    rivals = [fit for fit, other in said if other != verdict and other != "unverifiable"]
    # An exception speaks only when the claim has words for it.
    if rivals and best.rule.exception and not best.held & ~rivals[0].held:
        best, verdict = next(pair for pair in said if pair[0] is rivals[0])
    elif any(
        not fit.rule.exception or not best.held & ~fit.held
        for fit in rivals
        if fit.rank > best.rank - needed.RIVAL / 2 or fit.held & ~best.held
    ):
        return scene.undecided()
    ours = _LABELS[force] if force else None
    theirs = _LABELS[best.rule.force] if best.rule.force else None
    if verdict == "mismatch" and best.coverage >= needed.FORCE_DIFFERS.of(scene.cited):
        explanation = f"글은 ‘{ours}’로 적었으나, {scene.name(best)}의 내용은 ‘{theirs}’입니다."
        if force is best.rule.force:
            explanation = f"{scene.name(best)}에는 글이 무시한 조건이나 예외가 있습니다."
        return Finding("mismatch", explanation, ours, theirs, (best,))
    lenient = force is not None and force.lenient
    enough = (
        needed.LEAVE_AGREES
        if lenient
        else needed.FORCE_AGREES
        if force
        else needed.STATEMENT_AGREES
    )
    if verdict != "match" or best.coverage < enough.of(scene.cited):
        return scene.undecided()
    if swapped := contrast(claim.body, best.rule) or parties_differ(claim.body, best.rule):
        explanation = f"{scene.name(best)}에는 ‘{swapped[0]}’ 대신 ‘{swapped[1]}’이 적혀 있습니다."
        if best.coverage >= needed.STATEMENT_AGREES.of(scene.cited):
            return Finding("mismatch", explanation, *swapped, (best,))
        return scene.undecided(explanation, best)
    return Finding("match", f"{scene.name(best)}의 내용과 같습니다.", ours, theirs, (best,))


def _act(scene: Scene, fit: Fit) -> float:
    """The act stands last in a Korean sentence. Subject and object alone fit too many rules."""
    matcher = scene.matcher
    done = matcher.found(fit.rule.act)[1]
    return sum(
        share * (1 if done & matcher.bit(term) else 0.3 if fit.held & matcher.bit(term) else 0)
        for term, share in zip(reversed(scene.claim.terms), (0.65, 0.35), strict=False)
    )


def _verdict(scene: Scene, fit: Fit) -> Verdict | None:
    """None where the rule has nothing to say about the claim's force."""
    body, ours, rule = scene.claim.body, scene.claim.force, fit.rule
    theirs = rule.force
    we_deny, they_deny = negated(scene, fit)
    regardless = any(word not in rule.words for word in _REGARDLESS.findall(body))
    if ours is None:
        if theirs is FORBIDS and not re.search("징역|벌금|과태료|과징금|처벌", body):
            return "unverifiable"
        if we_deny or they_deny or _is_negative(body) != _is_negative(rule.words):
            return "unverifiable"
        return "unverifiable" if regardless or _ONLY.search(body) else "match"
    if theirs is None:
        return None
    if ours is theirs:
        if ours.lenient and (regardless or we_deny):
            return "mismatch" if we_deny and regardless else "unverifiable"
        if we_deny or (they_deny and ours.lenient):
            return "unverifiable"
        if _ABSOLUTE.search(body) and _has_exceptions(scene, fit):
            return "mismatch" if ours is FORBIDS else "unverifiable"
        if ours.lenient and rule.exception and not _CONDITION.search(body):
            return "unverifiable"
        return (
            "unverifiable" if they_deny and _CONDITION.search(body) and ours is FORBIDS else "match"
        )
    if (ours, theirs) == (FORBIDS, OBLIGES):  # 동의 없이 안 된다; 동의를 받아야 한다
        return "match" if we_deny else "unverifiable"
    if (ours, theirs) == (OBLIGES, FORBIDS):
        return "match" if they_deny else "unverifiable"
    if (ours, theirs) == (PERMITS, OBLIGES):
        return "mismatch" if we_deny or regardless else None
    if (ours, theirs) == (EXEMPTS, FORBIDS):
        return "mismatch" if they_deny else None
    if ours is not theirs.denied:
        return None
    if ours.lenient:
        conditional = _ONLY.search(body) or (_CONDITION.search(body) and not regardless)
        if (they_deny and not we_deny) or (conditional and _has_exceptions(scene, fit)):
            return "unverifiable"
        return "mismatch"
    return (
        "unverifiable" if we_deny or (rule.exception and not _ABSOLUTE.search(body)) else "mismatch"
    )


def _is_negative(words: str) -> bool:
    return bool(re.search(r"(?:아니[하한합함다]|아닙|않|없|못)[가-힣]{0,4}[.\s]*$", words))


def _has_exceptions(scene: Scene, fit: Fit) -> bool:
    rule = fit.rule
    if re.search("제외하고", f"{rule.lead_in} {rule.words}"):
        return True
    kin = (other.rule for other in scene.fits if other.rule.provision is rule.provision)
    return any(other.exception and other.force is not rule.force for other in kin)
