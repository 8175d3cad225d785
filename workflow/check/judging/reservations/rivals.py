"""Whether another figure of the same article may be the one that applies."""

import re
from collections.abc import Iterator
from itertools import product

from data.korean.figures import Figure
from workflow.check.evidence.fit import Fit
from workflow.check.evidence.sentences import plain
from workflow.check.evidence.slots import Slot
from workflow.check.judging.contest import agrees
from workflow.check.judging.findings import Scene
from workflow.check.judging.reservations.match import COUNTED_FROM, OR, Match

_RIVAL = 0.3  # in rank


def other_item(match: Match) -> Iterator[str]:
    """Another figure of the article has a word of the claim that this figure's rule lacks."""
    scene = match.scene
    for figure, fit, _ in match.pairs:
        spoken = match.words_in("|".join(fit.rule.said))
        for rival in scene.fits:
            if rival.rule.provision is not fit.rule.provision:
                continue
            slots = [slot for slot in rival.rule.slots if _competes(match, figure, slot)]
            own = scene.matcher.found("|".join(rival.rule.specific))[0]
            if not slots or len(slots) < _alike(rival, figure):
                continue
            unasked = fit.rule.exception and not rival.rule.exception
            unasked &= not match.has_any(fit.specific & ~rival.held)
            close = rival.rank >= fit.rank - _RIVAL
            telling = unasked or match.has_any(own & ~spoken) or _own_phrase(scene, rival, fit)
            if (close and telling) or match.has_any(own & ~match.held):
                yield f"{scene.name(rival)}의 값({slots[0].figure})이 적용될 수도 있습니다."


def general_rule(match: Match) -> Iterator[str]:
    """A special case confirms only a claim that has a word for it which the general rule lacks.

    The general rule comes in an earlier paragraph, or in an article that the special one names.
    """
    scene = match.scene
    for figure in scene.claim.values:
        homes = [fit for each, fit, _ in match.pairs if each is figure]
        for fit, rival in product(homes, scene.fits):
            if not _comes_first(rival, fit) or fit.held & ~rival.held:
                continue
            slots = [slot for slot in rival.rule.slots if slot.figure.measure is figure.measure]
            given = any(agrees(each, slot) for each in scene.claim.values for slot in slots)
            # A decree's figure under its statute's ceiling is no special case.
            below = rival.rule.provision is not fit.rule.provision and any(s.ceiling for s in slots)
            if slots and not (given or below or _pinpointed(scene, fit)):
                yield f"{scene.name(rival)}의 일반 규정이 적용될 수도 있습니다."


def _comes_first(general: Fit, special: Fit) -> bool:
    if general.rule.provision is special.rule.provision:
        return general.rule.path[0].start < special.rule.path[0].start
    return general.rule.evidence_id in special.rule.refers and not special.rule.fills


def _pinpointed(scene: Scene, fit: Fit) -> bool:
    cited, label = scene.claim.cited.get(fit.rule.evidence_id), fit.rule.path[0].label
    return bool(cited and label and cited.startswith(label))


def other_figure(match: Match) -> Iterator[str]:
    """6년 이상 재직하였거나 계열회사와 합산하여 9년 이상: only its own words earn the second."""
    for figure, fit, slot in match.pairs:
        for other in fit.rule.slots:
            first, second = other.figure, slot.figure
            parallel = first.bound is second.bound and first.quantity.unit is second.quantity.unit
            if not (parallel and _competes(match, figure, other) and OR.search(second.before)):
                continue
            if COUNTED_FROM.search(second.before):
                continue  # told apart by where they start
            beside = first.before + OR.split(first.after)[0]
            own = match.words_in(plain(second.before)) & ~match.words_in(plain(beside))
            if first.quantity.start < second.quantity.start and not match.has_any(own):
                yield f"같은 문장의 다른 값({first})이 적용될 수도 있습니다."


def other_limit(match: Match) -> Iterator[str]:
    """12개월간의 보고서를 45일 이내에: only the second figure is a limit."""
    for figure, fit, slot in match.pairs:
        if figure.bound is None or slot.figure.bound:
            continue
        for other in fit.rule.slots:
            limit = other.figure
            given = any(agrees(each, other) for each in match.scene.claim.values)
            if limit.measure is figure.measure and limit.bound is figure.bound and not given:
                yield f"조문이 한도로 정한 값은 {limit}입니다."


def bracketed_case(match: Match) -> Iterator[str]:
    """45일 이내(다만, 감사위원회를 두는 회사의 경우에는 개시일 이전), of just such a company."""
    for _, fit, slot in match.pairs:
        text, written = fit.rule.provision.text, re.escape(slot.figure.quantity.text)
        for aside in re.findall(rf"{written}[가-힣 ]{{0,5}}\(([^()]*경우[^()]*)\)", text):
            own = match.scene.matcher.found(plain(aside.partition("경우")[0]))[0]
            spoken = match.words_in("|".join(fit.rule.said))
            if not fit.rule.case and match.has_any(own & ~spoken):
                yield "괄호 안에 따로 정한 경우에 해당할 수 있습니다."


def other_rule(match: Match) -> Iterator[str]:
    """A word of the claim belongs to the rule's exception, or its object to another rule."""
    scene, fit = match.scene, match.fits[0]
    for rival in scene.fits:
        if rival.rule.provision is not fit.rule.provision or rival in match.fits:
            continue
        beside = rival.rule.path[:1] == fit.rule.path[:1]
        own = scene.matcher.found("|".join(rival.rule.specific))[0] & ~match.held
        if beside and rival.rule.exception and not fit.rule.exception and match.has_any(own):
            yield f"{scene.name(rival)}의 예외에 해당할 수 있습니다."
        same_deed = not beside and rival.act >= fit.act and rival.rule.force is fit.rule.force
        if not scene.claim.values and same_deed and _own_phrase(scene, rival, fit):
            yield f"글의 일부는 {scene.name(rival)}의 내용입니다."


def _own_phrase(scene: Scene, rival: Fit, fit: Fit) -> bool:
    """변경신고, where the figure's own rule has only 신고."""
    ours, theirs = "|".join(fit.rule.said), rival.rule.said[0]
    words = scene.claim.body.split()
    joined = [phrase for phrase in scene.claim.phrases if any(phrase in word for word in words)]
    return any(phrase in theirs and phrase not in ours for phrase in joined)


def _competes(match: Match, figure: Figure, slot: Slot) -> bool:
    given = any(agrees(each, slot) for each in match.scene.claim.values)
    return slot.figure.measure is figure.measure and not (given or slot.ceiling)


def _alike(fit: Fit, figure: Figure) -> int:
    return sum(slot.figure.measure is figure.measure for slot in fit.rule.slots)
