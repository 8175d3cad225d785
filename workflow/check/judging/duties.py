"""Claims with no figure: does the rule that fits best have the same force?"""

import re
from collections.abc import Sequence

from data.korean.modality import Modality
from workflow.check.evidence.fit import Fit
from workflow.check.evidence.shelf import PENALTY
from workflow.check.judging import thresholds as needed
from workflow.check.judging.contrasts import contrast
from workflow.check.judging.findings import Finding, Scene
from workflow.check.judging.negations import BURDEN, ends_negatively, negated, parties_differ
from workflow.check.replies import Verdict

PERMITS, FORBIDS = Modality.PERMITS, Modality.FORBIDS
OBLIGES, EXEMPTS = Modality.OBLIGES, Modality.EXEMPTS

_LABELS = {PERMITS: "허용", FORBIDS: "금지", OBLIGES: "의무", EXEMPTS: "의무 없음", None: None}
# "Even if": the writer waves a condition away.
_REGARDLESS = re.compile(
    r"[더이]라도|(?:없이|않고|않아|전에|에게|에서|에|로|여|해|어|아|까지)도 (?!된|됩|무방|괜찮)"
    r"|관계없이|상관없이|무관하게|불문|언제든|누구[나든]|얼마든|자유롭게|마음대로|임의로|제한 ?없이"
)
_ABSOLUTE = re.compile(r"전면|일절|일체|예외 ?없이|어떠?[한떤] 경우|무조건|절대|항상|전혀")
_ONLY = re.compile(r"[가-힣]만 |한하여|한해|[여어아해]야만? (?![하한합함되된됩])")
_CONDITION = re.compile(r"(?:[으하다이]면|경우|때|받아|받고|얻어|거쳐| 후에?| 뒤에?)[에는, ]")
_FEWEST_TERMS = 3
_RULES_WEIGHED = 40
_DEED = 0.6
_SAME_DEED = 0.3


def judge_words(scene: Scene) -> Finding:
    force = scene.claim.force
    close = _close(scene)
    said = [(fit, verdict) for fit in close if (verdict := _verdict(scene, fit))]
    if not said or (len(scene.matcher.terms) < _FEWEST_TERMS and not scene.cited):
        return scene.undecided()
    # A rule about another deed does not keep one about this deed from deciding.
    deed = max(fit.act for fit, _ in said) - _SAME_DEED
    (best, verdict), *rest = [pair for pair in said if pair[0].act >= deed]
    rivals = [fit for fit, other in rest if other not in (verdict, "unverifiable")]
    if any(fit.rank > best.rank - needed.RIVAL / 2 or fit.held & ~best.held for fit in rivals):
        return scene.undecided()
    name, ours, theirs = scene.name(best), _LABELS[force], _LABELS[best.rule.force]
    differs = best.coverage >= needed.FORCE_DIFFERS.of(scene.cited)
    if verdict == "mismatch" and differs:
        explanation = f"글의 내용은 ‘{ours}’이지만, {name}의 내용은 ‘{theirs}’입니다."
        if force is best.rule.force:
            explanation = f"{name}의 문언은 글과 어긋납니다."
        return Finding("mismatch", explanation, ours, theirs, (best,))
    if swap := _swap(scene, best, close):
        explanation = f"{scene.name(swap[0])}에는 ‘{swap[1]}’ 대신 ‘{swap[2]}’이(가) 있습니다."
        sure = swap[0] is best or swap[0].rule.path[: len(best.rule.path)] == best.rule.path
        if sure and differs and force in (None, OBLIGES) and not negated(scene, best)[0]:
            return Finding("mismatch", explanation, swap[1], swap[2], swap[:1])
        return scene.undecided(explanation, swap[0])
    enough = needed.FORCE_AGREES if force else needed.STATEMENT_AGREES
    enough = needed.LEAVE_AGREES if force and force.lenient else enough
    fitting = best.coverage >= enough.of(scene.cited) and best.act >= _DEED
    if verdict != "match" or not fitting or _says_more(scene, best):
        return scene.undecided()
    return Finding("match", f"{name}의 내용과 같습니다.", ours, theirs, (best,))


def _close(scene: Scene) -> list[Fit]:
    """Subject and object alone fit too many rules, and a rule with no force settles no duty."""
    force = scene.claim.force
    fits = [f for f in scene.fits[:_RULES_WEIGHED] if f.act and (f.rule.force or not force)]
    if not fits or fits[0].rank < scene.fits[0].rank - 2 * needed.RIVAL:
        return []
    close = [fit for fit in fits if fit.rank >= fits[0].rank - needed.RIVAL]
    main = next((fit for fit in close if not fit.rule.exception), None)
    # An exception speaks only when the claim has words for it.
    return [f for f in close if not (main and f.rule.exception and not f.specific & ~main.specific)]


def _swap(scene: Scene, best: Fit, close: Sequence[Fit]) -> tuple[Fit, str, str] | None:
    """The runner-up counts too: it may be the item under a lead-in, or the rule really meant."""
    body = scene.claim.body
    for fit in (best, *[other for other in close if other is not best][:1]):
        # Only then is the subject of the one sentence the subject of the other.
        parallel = BURDEN.search(body) or (scene.claim.force is fit.rule.force and fit.act > 0.6)
        if swapped := contrast(body, fit.rule) or (parallel and parties_differ(body, fit.rule)):
            return fit, *swapped
    return None


def _says_more(scene: Scene, fit: Fit) -> bool:
    """Whether the point of the claim, at its end, has a noun that the whole provision lacks."""
    matcher = scene.matcher
    known = fit.held | matcher.found(fit.rule.background[-1])[1] * (not fit.rule.exception)
    nouns = [term for term in scene.claim.terms if not term.is_verb and len(term.form) > 1]
    force = scene.claim.force
    telling = nouns if force and force.lenient and fit.rule.exception else nouns[-3:]
    return any(not known & matcher.bit(term) for term in telling)


def _verdict(scene: Scene, fit: Fit) -> Verdict | None:
    """None where the rule has nothing to say about the claim's force."""
    body, ours, rule = scene.claim.body, scene.claim.force, fit.rule
    theirs = rule.force
    if BURDEN.search(body) and BURDEN.search(rule.words) and ours in (None, OBLIGES):
        return "match"  # unless the other party bears it, which the caller checks
    we_deny, they_deny = negated(scene, fit)
    regardless = any(word not in rule.words for word in _REGARDLESS.findall(body))
    alike = scene.cited and fit.act > 0.9 and fit.coverage >= needed.NEAR_WORDING
    if ours is None:
        bare = alike and theirs is None and not (they_deny or _CONDITION.search(body))
        if bare and not rule.exception and ends_negatively(body) != ends_negatively(rule.words):
            return "mismatch"
        if theirs is FORBIDS and not PENALTY.search(body):
            return "unverifiable"
        turned = we_deny or they_deny or ends_negatively(body) != ends_negatively(rule.words)
        return "unverifiable" if turned or regardless or _ONLY.search(body) else "match"
    if ours is theirs:
        return _same_force(scene, fit, we_deny, they_deny, regardless)
    if theirs and ours is theirs.denied:
        if not ours.lenient:
            narrow = we_deny or (rule.exception and not (regardless or _ABSOLUTE.search(body)))
            return "unverifiable" if narrow else "mismatch"
        met = (
            they_deny and not we_deny and not regardless and ours is PERMITS
        )  # 동의를 받으면 된다; 동의 없이 안 된다
        return "unverifiable" if met or _may_mean_an_exception(scene, fit) else "mismatch"
    if (ours, theirs) == (FORBIDS, OBLIGES):  # 동의 없이 안 된다; 동의를 받아야 한다
        return "match" if we_deny else "unverifiable"
    if (ours, theirs) == (OBLIGES, FORBIDS):
        if they_deny:
            return "match"
        return "mismatch" if alike and not (we_deny or _ONLY.search(body)) else "unverifiable"
    if (ours, theirs) == (PERMITS, OBLIGES):
        return "mismatch" if we_deny or regardless else None
    if (ours, theirs) == (EXEMPTS, FORBIDS):
        return "mismatch" if they_deny else None
    if (ours, theirs) == (OBLIGES, PERMITS) and alike and not rule.exception:
        return None if re.search("려면|려는|위해|면 [된됩]", body) else "mismatch"
    return None


def _same_force(
    scene: Scene, fit: Fit, we_deny: bool, they_deny: bool, regardless: bool
) -> Verdict:
    body, force = scene.claim.body, scene.claim.force
    assert force
    if force.lenient and we_deny and (regardless or (fit.rule.exception and "없이" in body)):
        return "mismatch"
    if we_deny or (force.lenient and regardless):
        return "unverifiable"
    if they_deny and (force is not FORBIDS or _CONDITION.search(body)):
        return "unverifiable"
    if _ABSOLUTE.search(body) and _exceptions(scene, fit):
        return "mismatch" if force is FORBIDS else "unverifiable"
    if force.lenient and fit.rule.exception and not _CONDITION.search(body):
        return "unverifiable"
    return "match"


def _exceptions(scene: Scene, fit: Fit) -> list[Fit]:
    rule = fit.rule
    return [
        other
        for other in scene.fits
        if other.rule.provision is rule.provision
        and other.rule.exception
        and other.rule.force is not rule.force
        and (
            other.rule.path[:1] == rule.path[:1]
            or "불구하고" in other.rule.words + other.rule.lead_in
        )
    ]


def _may_mean_an_exception(scene: Scene, fit: Fit) -> bool:
    """A leave with a condition that the ban does not mention may be the ban's own exception."""
    body, matcher, rule = scene.claim.body, scene.matcher, fit.rule
    exceptions = _exceptions(scene, fit)
    if any(other.specific & ~fit.held for other in exceptions):
        return True
    if any(other.rule.force is scene.claim.force and other.rank > fit.rank for other in exceptions):
        return True
    if not (exceptions or "제외" in rule.lead_in + rule.words or not scene.cited):
        return False
    ends = [found.start() for pattern in (_ONLY, _CONDITION) for found in pattern.finditer(body)]
    return not _REGARDLESS.search(body) and any(
        not (term.is_verb or fit.held & matcher.bit(term))
        for term in scene.claim.terms
        if term.position <= max(ends, default=-1)
    )
