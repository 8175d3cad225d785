"""The verdict on one claim: whether the corpus can speak to it, and whether it cites rightly."""

import re
from collections.abc import Callable, Collection
from dataclasses import replace

from data.citations.cited import Status
from data.citations.names import parent
from data.korean.figures import Measure, figures_in
from data.law.provision import Kind
from data.law.source import Authority
from workflow.check.evidence.fit import Fit
from workflow.check.evidence.sentences import plain
from workflow.check.judging import thresholds as needed
from workflow.check.judging.arithmetic import (
    judge_deadline,
    judge_product,
    judge_share,
    judge_total,
)
from workflow.check.judging.changes import judge_change
from workflow.check.judging.comparisons import judge_comparison, judge_ranking
from workflow.check.judging.contest import agrees
from workflow.check.judging.duties import judge_words
from workflow.check.judging.figures import judge_figures
from workflow.check.judging.findings import Finding, Scene
from workflow.check.judging.reservations.review import reservation
from workflow.check.reading.assertion import Assertion
from workflow.check.reading.shape import Method
from workflow.check.replies import Verdict

_JUDGES: dict[Method, Callable[[Scene], Finding]] = {
    Method.FIGURES: lambda scene: judge_figures(scene, [*scene.claim.dates, *scene.claim.values]),
    Method.DEADLINE: judge_deadline,
    Method.PRODUCT: judge_product,
    Method.SHARE: judge_share,
    Method.TOTAL: judge_total,
    Method.CHANGE: judge_change,
    Method.COMPARISON: judge_comparison,
    Method.RANKING: judge_ranking,
    Method.FORMULA: lambda scene: scene.undecided(),
    Method.WORDS: judge_words,
}
_MOST_FIGURES = 12
_PLAIN = (Method.FIGURES, Method.WORDS)
_SINCE = re.compile(r"((?:19|20)\d\d년(?: \d\d?월)?)(?:부터|까지|에 (?!는))")
_BY_RULE = re.compile("내규|사규|사내 |(?:규정|지침|기준|방침|매뉴얼)(?:에|상|은)")
_QUOTATION = 25  # characters
_RULES_COMPARED = 40
_AWARD = re.compile("배상 ?비율|책임 ?비율|배상")
_SAYS_DELETED = re.compile(r"(?:삭제|폐지|이관)(?:되었|됐|됨|된)|없어졌|옮겨졌")


def out_of_reach(claim: Assertion) -> Finding | None:
    """A verdict that no evidence could change."""
    if len(claim.figures) > _MOST_FIGURES:
        return Finding("unverifiable", "한 문장에 수치가 너무 많습니다. 나누어 적어 주세요.")
    citations = claim.claim.citations or (claim.claim.governing if claim.claim.follows else ())
    if _SAYS_DELETED.search(claim.body) and citations and citations[0].status is Status.DELETED:
        return Finding("match", citations[0].message)
    if any(cited.evidence_id or cited.status.is_wrong for cited in citations) or claim.sources:
        return None
    if outside := [cited for cited in citations if cited.status is Status.OUTSIDE_CORPUS]:
        return Finding("unverifiable", outside[0].message)
    if claim.unloaded:
        return Finding("unverifiable", f"{claim.unloaded[0]}: 저장된 자료에 없는 법령입니다.")
    return None


def judge(scene: Scene, kin: Collection[str]) -> Finding:
    """`kin` is what the claim cites, with the decrees and penalties that belong to it."""
    finding, claim = _weigh(scene, kin), scene.claim
    if finding.verdict == "match" and (reason := reservation(scene, finding)):
        closest = f"가장 가까운 근거는 {scene.name(finding.fits[0])}입니다. 다만 {reason}"
        return scene.undecided(closest, *finding.fits)
    wrongly_cited = any(cited.status.is_wrong for cited in claim.claim.citations)
    if finding.verdict != "mismatch" or wrongly_cited:
        return finding
    # A provision's own words are never a mismatch. Nor a match: a condition may be left out.
    words = plain(claim.claim.text).rstrip(".,")
    for fit in scene.fits[:_RULES_COMPARED] if len(words) >= _QUOTATION else ():
        if words in fit.rule.background[-1]:
            return scene.undecided(f"{scene.name(fit)}의 문언을 옮긴 것으로 보입니다.", fit)
    return finding


def _weigh(scene: Scene, kin: Collection[str]) -> Finding:
    claim = scene.claim
    inside = replace(scene, fits=[f for f in scene.fits if f.rule.evidence_id in kin], cited=True)
    outside = replace(scene, fits=[f for f in scene.fits if _may_decide(scene, f, kin)])
    if wrong := [cited for cited in claim.claim.citations if cited.status.is_wrong]:
        found = _compare(
            inside if wrong[0].status is not Status.DELETED and inside.fits else outside
        )
        where = f" 이 내용은 {scene.name(found.fits[0])}에 있습니다." if found.decided else ""
        return Finding("mismatch", wrong[0].message + where, wrong[0].text, None, found.fits)
    if not claim.cited:
        hinted = _compare(replace(inside, cited=claim.claim.follows))
        found = _compare(outside)
        better = hinted.decided and hinted.coverage >= found.coverage - needed.RIVAL
        return hinted if better or (hinted.fits and not found.fits) else found
    return _as_cited(inside, outside)


def _as_cited(inside: Scene, outside: Scene) -> Finding:
    """The cited provision decides, unless another is plainly the one that says it."""
    claim, scene, here = inside.claim, outside, _compare(inside)
    laws = {parent(cited.source) for cited in claim.claim.citations if cited.source}
    nearby = [fit for fit in outside.fits if parent(fit.rule.provision.source) in laws]
    for other in (replace(outside, fits=nearby), outside):
        elsewhere = _compare(other)
        if _misplaced(inside, other, here, elsewhere):
            break
        if _outdone(here, elsewhere, laws):
            reason = f"인용한 조문보다 {scene.name(elsewhere.fits[0])}에 더 가까운 내용입니다."
            return scene.undecided(reason, elsewhere.fits[0], here.fits[0])
    else:
        return here
    right = (elsewhere.fits or other.fits)[0]
    if not claim.attributed:
        # 상법 제366조의 권리: the claim may only mention that article, as its true source does.
        named = scene.library.references_from(right.rule.evidence_id, claim.day)
        if any(reference.target in claim.cited for reference in named):
            return elsewhere if elsewhere.coverage >= needed.NEAR_WORDING else scene.undecided()
        if not (claim.values and elsewhere.decided):
            return scene.undecided()
    cited = next(each.text for each in claim.claim.citations if each.evidence_id or each.between)
    explanation = f"이 내용은 {cited}이(가) 아니라 {scene.name(right)}에서 정합니다."
    if elsewhere.verdict == "mismatch":
        explanation += f" {elsewhere.explanation}"
    return Finding("mismatch", explanation, cited, scene.name(right), (right, *inside.fits[:1]))


def _compare(scene: Scene) -> Finding:
    if not scene.fits:
        return scene.undecided()
    finding, claim = _JUDGES[scene.shape.method](scene), scene.claim
    if scene.fits[0].rule.provision.case:
        return _of_a_case(scene, finding)
    if (
        finding.verdict == "match"
        and scene.shape.method in _PLAIN
        and (since := _SINCE.search(claim.body))
    ):
        explanation = f"{finding.explanation} 시기({since[1]})는 확인하지 못했습니다."
        finding = replace(finding, verdict="partial", explanation=explanation)
    if finding.verdict == "unverifiable" or claim.cited:
        return finding
    rule = finding.fits[0].rule
    if any(place not in rule.provision.text for place in claim.abroad):
        return Finding("unverifiable", "외국의 제도는 저장된 자료로 확인할 수 없습니다.")
    own = scene.library.sources[rule.provision.source].authority is Authority.FIRM_RULE
    # The firm may be stricter than the law, and what it did last year is in no provision.
    follows_the_law = claim.force and finding.verdict == "match" and not _BY_RULE.search(claim.body)
    if claim.about_the_firm and not own and not follows_the_law:
        return scene.undecided(
            "회사의 사정이나 사규는 저장된 자료에 없어 확인할 수 없습니다.", *finding.fits
        )
    bare = scene.shape.method in _PLAIN and claim.force is None
    if bare and claim.reports_an_event and claim.day == claim.as_of:
        return Finding("unverifiable", "규정이 아닌 사실에 관한 내용이어서 확인할 수 없습니다.")
    return finding


def _of_a_case(scene: Scene, finding: Finding) -> Finding:
    """A judgment weighs many figures and views, so only its 배상비율 can contradict a claim."""
    best = scene.fits[0]
    assert best.rule.provision.case
    awarded = best.rule.provision.case.compensation_ratio
    ratios = [figure for figure in scene.claim.values if figure.measure is Measure.RATIO]
    if awarded and len(ratios) == 1 and _AWARD.search(scene.claim.body):
        actual = figures_in(awarded)[0].amount
        quoted = [f for f in scene.fits if actual in (s.figure.amount for s in f.rule.slots)]
        explanation = f"{scene.name(best)}의 배상비율은 {awarded}입니다."
        verdict: Verdict = "match" if ratios[0].amount == actual else "mismatch"
        if verdict == "match" or ratios[0].amount not in (f.amount for f in figures_in(awarded)):
            return Finding(verdict, explanation, str(ratios[0]), awarded, (*quoted[:1],) or (best,))
    sure = finding.verdict == "match" and finding.coverage >= needed.CASE_AGREES
    return finding if sure else scene.undecided()


def _may_decide(scene: Scene, fit: Fit, kin: Collection[str]) -> bool:
    provision, named = fit.rule.provision, scene.claim.sources
    if provision.evidence_id in kin or provision.kind in (Kind.CASE, Kind.ADDENDUM):
        return False
    return not named or parent(provision.source) in map(parent, named)


def _outdone(here: Finding, elsewhere: Finding, laws: Collection[str]) -> bool:
    """Another article of the same law says it so much better that a match would be a guess."""
    if not here.verdict == elsewhere.verdict == "match":
        return False
    better = elsewhere.fits[0]
    ahead = better.rank - here.fits[0].rank >= needed.OTHER_FIGURE_LEAD
    return ahead and parent(better.rule.provision.source) in laws


def _misplaced(inside: Scene, outside: Scene, here: Finding, elsewhere: Finding) -> bool:
    if not outside.fits or not inside.fits or inside.fits[0].rule.provision.kind is Kind.CASE:
        return False
    best = (elsewhere.fits if elsewhere.decided else outside.fits)[0]
    own = [fit for fit in inside.fits if fit.rule.evidence_id in inside.claim.cited] or inside.fits
    related = parent(best.rule.provision.source) == parent(own[0].rule.provision.source)
    against = [*own, *here.fits[: here.decided]] if related else inside.fits
    # Rulebooks restate the statutes, often in plainer words.
    lead = best.coverage - max(fit.coverage for fit in against) - (0 if related else 0.1)
    if best.coverage < needed.ELSEWHERE or (
        here.verdict == "match" and lead < 2 * needed.ELSEWHERE_LEAD
    ):
        return False
    slots = [slot for fit in inside.fits for slot in fit.rule.slots]
    absent = any(not any(agrees(f, slot) for slot in slots) for f in inside.claim.values)
    if elsewhere.verdict == "match" and absent and inside.shape.method is Method.FIGURES:
        return lead > (0 if here.decided else -0.05)
    return lead >= needed.ELSEWHERE_LEAD + (0 if elsewhere.decided else 0.06)
