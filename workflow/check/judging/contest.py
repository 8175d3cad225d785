"""Which of a provision's figures a claim's figure is about. Another item's figure is no support."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise

from data.korean.figures import Figure, Measure, is_floor, near_enough
from data.korean.quantities import Unit
from data.law.text import squeeze
from workflow.check.evidence.fit import Fit, Matcher
from workflow.check.evidence.slots import Slot
from workflow.check.judging import thresholds as needed
from workflow.check.judging.findings import Scene

# What raises or lowers a figure above the rank of its rule.
_NEARNESS = 0.18
_ECHO = 0.12
_COMPANY = 0.14  # for each other figure of the claim that the same rule has
_SAME_FORCE = 0.08
_SAME_SIDE = 0.06
_OTHER_START = 0.15
_OTHER_UNIT = 0.08
_CEILING = 0.25
# Between two figures.
_OWN_ITEM = 0.8
_NEIGHBOUR = 0.01  # a tie within one article is no match
_LIMIT = 0.12
_NOTHING_MORE = 0.04  # the rule with the other figure explains no further word of the claim

_RIVALS = 20
_SHORT_CASE = 4  # terms
# Shares of an uncited claim's wording that may be missing.
_UNSAID = 0.33  # from a rule that confirms it
_STRANGE = 0.12  # from the whole of a provision that refutes it
_SAME_DEED = 0.35
_WHOLLY = 0.95

_KNEW = re.compile(r"(?: 안|알게 된|알았던|인지한) ?(?:날|때|시점)[가-힣]{0,3} ?$")
_SPEAKS_OF_THE_CEILING = re.compile("범위|대통령령|시행령|위임")
_HALF_DAY = 12 * 60
_DAYS = {Unit.DAYS, Unit.BUSINESS_DAYS, Unit.TRADING_DAYS}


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
    claim = scene.claim
    others = [figure for figure in claim.values if figure.amount != claimed.amount]
    ceiling = 0 if _SPEAKS_OF_THE_CEILING.search(claim.body) else _CEILING
    found = []
    for fit in scene.fits:
        if fit.rank < scene.fits[0].rank - 2 * needed.OFF_THE_POINT:
            break
        rank = fit.rank + _COMPANY * sum(_company(other, fit.rule.slots) for other in others)
        rank += _SAME_FORCE * (claim.force is not None and fit.rule.force is claim.force)
        for slot in fit.rule.slots:
            if wanted(slot.figure):
                own = _NEARNESS * scene.matcher.nearness(claimed, slot) - ceiling * slot.ceiling
                found.append(Candidate(fit, slot, rank + own + _likeness(claimed, slot.figure)))
    return sorted(found, key=lambda candidate: -candidate.rank)


def contest(
    scene: Scene,
    found: Sequence[Candidate],
    bears_out: Callable[[Candidate], bool],
    *,
    by_chance: bool = False,
    slack: float = 0,
) -> tuple[Candidate, bool] | None:
    """The figure that decides, and whether it is for the claim. None when it is too close.

    An equal figure is itself some evidence that its rule is the one meant, unless any figure had
    an even chance of agreeing, as when a claim says only that a date is in time.
    """
    pro = next((each for each in found if bears_out(each)), None)
    cons = [each for each in found if not bears_out(each)][:_RIVALS]
    cons = [each for each in cons if not (pro and _other_case(scene, each.fit))]
    ordinary = (each for each in found if bears_out(each) and not each.fit.rule.exception)
    if (
        pro
        and pro.slot.ceiling
        and all(each.slot.ceiling for each in ordinary)
        and (below := _set_below(scene, pro, cons))
    ):
        pro, cons = None, below
    if pro:
        leads = [(_lead(scene, con, pro, by_chance), con) for con in cons]
        lead, con = max(leads, key=lambda pair: pair[0], default=(-1.0, pro))
        if lead <= (-needed.OTHER_FIGURE_LEAD if by_chance else 0):
            enough = needed.FIGURE_DIFFERS if by_chance else needed.FIGURE_AGREES
            trusted = _trusted(scene, pro, enough, slack) and not _unasked(scene, pro.fit)
            astray = _lacks_nouns(scene, pro.fit.held, _UNSAID)
            return (pro, True) if trusted and not astray else None
        # Another paragraph that has the claim's figure may well be the one that the writer meant.
        apart = not (scene.cited or _one_paragraph(con.fit, pro.fit))
        if lead < needed.OTHER_FIGURE_LEAD * (2 if apart else 1):
            return None
    refutes = cons and _trusted(scene, cons[0], needed.FIGURE_DIFFERS, slack)
    if not refutes:
        return None
    fit, force = cons[0].fit, scene.claim.force
    other_force = force and fit.rule.force and force is not fit.rule.force
    if not scene.cited and other_force and fit.act < _SAME_DEED:
        return None  # the same nouns, in a rule about something else
    anywhere = fit.held | scene.matcher.found(fit.rule.background[-1])[0]
    return None if _lacks_nouns(scene, anywhere, _STRANGE) else (cons[0], False)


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
    if unit is Unit.CLOCK and not claimed.quantity.text.startswith("오"):
        value, actual = value % _HALF_DAY, actual % _HALF_DAY  # 밤 9시
    approximate = claimed.quantity.approximate and unit is not Unit.DATE
    return unit is actual_unit and near_enough(value, actual, approximate=approximate)


def _trusted(scene: Scene, candidate: Candidate, enough: needed.Needed, slack: float) -> bool:
    fit, top = candidate.fit, scene.fits[0]
    gap = top.coverage - fit.coverage if scene.cited else top.rank - fit.rank
    room = needed.OFF_THE_POINT * (1.5 if enough is needed.FIGURE_AGREES else 1)
    return fit.coverage >= enough.of(scene.cited) - slack and gap <= room


def _lacks_nouns(scene: Scene, known: int, share: float) -> bool:
    """With no citation to go by, a noun that the provision lacks may be the claim's real "
    "subject."""
    matcher = scene.matcher
    strange = [
        term for term in scene.claim.terms if not (term.is_verb or known & matcher.bit(term))
    ]
    return not scene.cited and sum(term.weight for term in strange) > share * matcher.mass


def _set_below(scene: Scene, ceiling: Candidate, others: Iterable[Candidate]) -> list[Candidate]:
    """What a decree sets under this ceiling, unless the ceiling is what the claim speaks of."""
    if _SPEAKS_OF_THE_CEILING.search(scene.claim.body):
        return []
    upper = ceiling.fit.rule.evidence_id
    return [
        other
        for other in others
        if upper in other.fit.rule.refers and other.rank > ceiling.rank - needed.RIVAL
    ]


def _lead(scene: Scene, con: Candidate, pro: Candidate, by_chance: bool) -> float:
    """Between two items of one list, what counts most is the words that only one of them has."""
    lead, ours, theirs = con.rank - pro.rank, pro.fit, con.fit
    if ours is theirs:  # 위원장 1명을 포함하여 35명 이내: only one of the two is a limit
        limits = {figure.bound for figure in scene.claim.values} - {None}
        if None in (pro.figure.bound, con.figure.bound):
            lead += _LIMIT * ((con.figure.bound in limits) - (pro.figure.bound in limits))
        return lead
    if _one_paragraph(ours, theirs):
        # A proviso borrows its rule's words, and the items of a list share only their lead-in's.
        items, weight = ours.rule.path != theirs.rule.path, scene.matcher.weight
        apart = weight(theirs.specific & ~(ours.specific if items else ours.held))
        apart -= weight(ours.specific & ~(theirs.specific if items else theirs.held))
        lead += _OWN_ITEM * apart / (scene.matcher.mass or 1)
    excepted = _one_paragraph(ours, theirs) and ours.rule.exception and not theirs.rule.exception
    if excepted and not ours.specific & ~theirs.held:  # the claim has no word for the exception
        return max(lead, needed.OTHER_FIGURE_LEAD * (1 if theirs.coverage > _WHOLLY else 0.5))
    neighbours = ours.rule.provision is theirs.rule.provision
    lead += _NEIGHBOUR * neighbours
    # The words around a figure cannot make up for a subject that fits the other rule better.
    if theirs.coverage - ours.coverage > needed.RIVAL:
        return max(lead, _NEIGHBOUR)
    if by_chance or _explains_more(scene, theirs, ours, neighbours):
        return lead
    # It can cast doubt on the claim's figure, but not refute it.
    return min(lead - _NOTHING_MORE * (not neighbours), needed.OTHER_FIGURE_LEAD / 2)


def _explains_more(scene: Scene, fit: Fit, other: Fit, neighbours: bool) -> bool:
    later = neighbours and fit.rule.path[0].start > other.rule.path[0].start
    if later and not fit.held & ~other.held:
        return False  # a special case, for which the claim has no word
    words = fit.held & ~other.held or (neighbours and fit.specific & ~other.specific)
    force = (
        scene.claim.force is not None
        and scene.claim.force is fit.rule.force is not other.rule.force
    )
    return bool(words or force or fit.phrases & ~other.phrases)


def _company(other: Figure, slots: Iterable[Slot]) -> float:
    """1만원 이하 belongs with the item that says 이하, and not with the one that says 초과."""
    bounds = [slot.figure.bound for slot in slots if agrees(other, slot)]
    return max(
        (1 if None in (b, other.bound) or b is other.bound else 0.4 for b in bounds), default=0
    )


def _other_case(scene: Scene, fit: Fit) -> bool:
    """140%(대주의 경우에는 105%): a bracketed case that the claim does not name."""
    if not fit.rule.case:
        return False
    case = scene.matcher_for(fit.rule.case)
    if not 0 < len(case.terms) <= _SHORT_CASE:
        return False
    rarest = max(case.terms, key=lambda term: term.weight)
    said = case.found(squeeze(f"{scene.claim.claim.topic}{scene.claim.body}"))[1]
    return not said & case.bit(rarest)


def _unasked(scene: Scene, fit: Fit) -> bool:
    """Whether this is an exception for which the claim has no word that its rule lacks."""
    if _other_case(scene, fit):
        return True
    rules = (f for f in scene.fits if _one_paragraph(f, fit) and not f.rule.exception)
    main = next(rules, None) if fit.rule.exception else None
    return main is not None and not fit.specific & ~main.held and fit.rank < main.rank


def _one_paragraph(a: Fit, b: Fit) -> bool:
    return a.rule.provision is b.rule.provision and a.rule.path[:1] == b.rule.path[:1]


def _likeness(claimed: Figure, actual: Figure) -> float:
    ours, theirs = (
        set(pairwise(f"{squeeze(figure.before)[-10:]}|{squeeze(figure.after)[:8]}"))
        for figure in (claimed, actual)
    )
    likeness = _ECHO * len(ours & theirs) / (len(ours) or 1)
    if claimed.bound and actual.bound:
        likeness += _SAME_SIDE * (1 if is_floor(claimed.bound) == is_floor(actual.bound) else -1)
    if claimed.measure is actual.measure is Measure.PERIOD:
        units = {claimed.quantity.unit, actual.quantity.unit}
        likeness -= _OTHER_UNIT * (len(units) > 1 and not units <= _DAYS)
        # A limitation period runs from the day that one knew, and a longer one from the act.
        if "부터" in claimed.before[-8:]:
            knew = {bool(_KNEW.search(figure.before)) for figure in (claimed, actual)}
            likeness -= _OTHER_START * (len(knew) > 1)
    return likeness
