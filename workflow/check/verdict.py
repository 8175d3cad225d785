"""The one exit: from a claim's alignments to its verdict, and the sentence that explains it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from data.citations.cited import Status
from workflow.check.alignment import Alignment
from workflow.check.arithmetic import Sum
from workflow.check.law import AWARD, LawBook, LawRule
from workflow.check.parts import Aligned, Outcome, Part
from workflow.check.read import Assertion
from workflow.check.replies import Verdict

# The belief that each verdict needs. A wrong `match` is the worst outcome there is.
_NEEDED: dict[Verdict, float] = {"match": 0.78, "mismatch": 0.75}
WORTH_SHOWING = 0.5  # coverage

_MOST_FIGURES = 12
_NOTHING_FOUND = "저장된 자료에서 이 내용을 정한 조문을 찾지 못했습니다."
_SINCE = re.compile(r"((?:19|20)\d\d년(?: \d\d?월)?(?: \d\d?일)?)(?:부터|까지|에 (?!는))")
_BY_RULE = re.compile("내규|사규|사내 |(?:규정|지침|기준|방침|매뉴얼)(?:에|상|은| ?제\\d)")
# All that is left of 제47조는 2021년에 삭제되었다, once its citation is taken out.
_SAYS_DELETED = re.compile(
    r"(?:(?![가-힣]+(?:므로|[은는어아고]) )\S+ ){0,6}"
    r"(?:(?:삭제|폐지|이관)(?:되었|됐|됨|된)|없어졌|옮겨졌)[가-힣]{0,3}[.\s]*"
)
_QUOTED = 60


@dataclass(frozen=True)
class Finding:
    verdict: Verdict
    explanation: str
    claimed: str | None = None
    actual: str | None = None
    evidence: tuple[LawRule, ...] = ()  # best first
    sum: Sum | None = None  # the calculation that it rests on
    laxer: bool = False  # a mismatch that allows more than the rule does

    @property
    def decided(self) -> bool:
        return self.verdict in ("match", "mismatch")


def out_of_reach(claim: Assertion) -> Finding | None:
    """A verdict that no evidence could change."""
    if len(claim.rule.figures) > _MOST_FIGURES:
        return Finding("unverifiable", "한 문장에 수치가 너무 많습니다. 나누어 적어 주세요.")
    citations = claim.claim.citations or (claim.claim.governing if claim.claim.follows else ())
    wrong = {cited.status for cited in citations if cited.status.is_wrong}
    deleted = wrong == {Status.DELETED} and citations[0].status is Status.DELETED
    if deleted and _SAYS_DELETED.fullmatch(claim.body):
        message = citations[0].message
        dated = all(year in message for year in re.findall(r"\d{4}(?=년)", claim.body))
        return Finding("match" if dated else "partial", message)
    if any(cited.evidence_id or cited.status.is_wrong for cited in citations) or claim.sources:
        return None
    if outside := [cited for cited in citations if cited.status is Status.OUTSIDE_CORPUS]:
        return Finding("unverifiable", outside[0].message)
    if claim.unloaded:
        return Finding("unverifiable", f"{claim.unloaded[0]}: 저장된 자료에 없는 법령입니다.")
    return None


def judge(claim: Assertion, alignments: Sequence[Alignment], book: LawBook) -> Finding:
    """`alignments` come likeliest first."""
    if wrong := [cited for cited in claim.claim.citations if cited.status.is_wrong]:
        heirs = [each for each in alignments if each.law.evidence_id in wrong[0].suggestions]
        shown = _closest(heirs, 0) or _closest(alignments)
        where = f" 이 내용은 {book.name(shown[0].law)}을(를) 보세요." if shown else ""
        return Finding(
            "mismatch",
            wrong[0].message + where,
            wrong[0].text,
            None,
            tuple(each.law for each in shown),
        )
    # A decision has one 배상비율, so there is no doubt which rule is meant.
    for each in alignments if "배상" in claim.body and claim.values else ():
        if each.law.rule.words.bare.startswith(AWARD) and each.verdict != "unverifiable":
            return _explained(claim, each, each.verdict, book)
    if found := believed(alignments):
        verdict, best = found
        return _within_reach(claim, best, _explained(claim, best, verdict, book), book)
    return undecided(alignments, book)


def believed(alignments: Sequence[Alignment]) -> tuple[Verdict, Alignment] | None:
    for verdict, needed in _NEEDED.items():
        showing = [each for each in alignments if _can_show(verdict, each)]
        if sum(each.chances[verdict] for each in showing) >= needed:
            return verdict, max(showing, key=lambda each: each.chances[verdict])
    return None


def _can_show(verdict: Verdict, alignment: Alignment) -> bool:
    """Whatever the odds, a match needs every part accounted for, and a mismatch a part to name."""
    if verdict == "match":
        return alignment.verdict == "match"
    doubtful = alignment.working and alignment.working.right is None
    return alignment.verdict == "mismatch" or bool(alignment.comparison.suspects and not doubtful)


def undecided(alignments: Sequence[Alignment], book: LawBook) -> Finding:
    for closest in _closest(alignments):
        name, unaccounted = book.name(closest.law), closest.comparison.unaccounted
        reason = f"가장 가까운 근거({name})로는 맞는지 가릴 수 없습니다."
        if closest.working and closest.working.right is None:
            reason = f"{name}의 {closest.working.told}"
        elif unaccounted:
            reason += (
                f" 확인하지 못한 부분: {unaccounted[0].part}(‘{shortened(unaccounted[0].ours)}’)."
            )
        return Finding("unverifiable", reason, evidence=(closest.law,))
    return Finding("unverifiable", _NOTHING_FOUND)


def _closest(alignments: Sequence[Alignment], least: float = WORTH_SHOWING) -> list[Alignment]:
    return [each for each in alignments if each.coverage >= least][:1]


def _explained(claim: Assertion, alignment: Alignment, verdict: Verdict, book: LawBook) -> Finding:
    name, law, working = book.name(alignment.law), (alignment.law,), alignment.working
    differences = alignment.comparison.differences
    if alignment.elsewhere and not differences:
        cited = next(c.text for c in claim.claim.citations if c.evidence_id or c.between)
        return Finding(
            "mismatch", f"이 내용은 {cited}이(가) 아니라 {name}에서 정합니다.", cited, name, law
        )
    if verdict == "mismatch" and not differences:
        differences = alignment.comparison.suspects[:1]
    if working and (working.right is False or not differences):
        told = f"{name}의 {working.told}"
        return Finding(verdict, told, working.claimed, working.actual, law, working.sum)
    if differences:
        first = differences[0]
        return Finding(
            "mismatch",
            " ".join(_told(name, each) for each in differences[:2]),
            shortened(first.ours),
            shortened(first.theirs) or None,
            law,
            laxer=alignment.comparison.outcome is Outcome.LAXER,
        )
    same = [
        each for each in alignment.comparison.parts if each.figures
    ] or alignment.comparison.parts[:1]
    claimed, actual = ", ".join(each.ours for each in same), ", ".join(each.theirs for each in same)
    told = (
        f"{name}에 적힌 값({actual})과 맞습니다." if claim.values else f"{name}의 내용과 같습니다."
    )
    return Finding("match", told, claimed or None, actual or None, law)


def _told(name: str, difference: Aligned) -> str:
    ours, theirs = shortened(difference.ours), shortened(difference.theirs)
    if not theirs:
        return f"다른 부분: {difference.part}. 글의 ‘{ours}’은(는) {name}에 없습니다."
    if difference.how == "example":
        return f"{name}의 기준은 {theirs}이므로, {ours}에 대한 결론이 다릅니다."
    if difference.part is Part.FIGURE:
        unit = " 세는 단위가 다릅니다." if difference.how == "unit" else ""
        return f"{name}에 적힌 값은 {theirs}입니다(글에서는 {ours}).{unit}"
    return f"다른 부분: {difference.part}. 글에는 ‘{ours}’, {name}에는 ‘{theirs}’입니다."


def shortened(words: str) -> str:
    return words if len(words) <= _QUOTED else f"…{words[-_QUOTED:]}"


def _within_reach(
    claim: Assertion, alignment: Alignment, finding: Finding, book: LawBook
) -> Finding:
    """The law says nothing of another country, of the firm's own affairs, or of what happened."""
    provision, force = alignment.law.provision, claim.rule.force

    def unverifiable(reason: str) -> Finding:
        return Finding("unverifiable", reason, evidence=finding.evidence)

    if provision.case and finding.verdict == "mismatch":
        return unverifiable("판결과 조정결정은 여러 수치와 견해를 다루므로, 배상비율만 대조합니다.")
    if (
        finding.verdict == "match"
        and not alignment.working
        and (since := _SINCE.search(claim.body))
    ):
        explanation = f"{finding.explanation} 시기({since[1]})는 확인하지 못했습니다."
        finding = replace(finding, verdict="partial", explanation=explanation)
    if claim.cited:
        return finding
    if any(place not in provision.text for place in claim.abroad):
        return Finding("unverifiable", "외국의 제도는 저장된 자료로 확인할 수 없습니다.")
    # The firm may be stricter than the law, but never laxer.
    bound_by_law = force and (
        alignment.comparison.outcome is Outcome.LAXER
        if finding.verdict == "mismatch"
        else not _BY_RULE.search(claim.body)
    )
    if claim.about_the_firm and not (book.is_own(provision.evidence_id) or bound_by_law):
        return unverifiable("회사의 사정이나 사규는 저장된 자료에 없어 확인할 수 없습니다.")
    if claim.reports_an_event and not (force or alignment.working):
        return Finding("unverifiable", "규정이 아닌 사실에 관한 내용이어서 확인할 수 없습니다.")
    return finding
