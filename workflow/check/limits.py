"""The figures of two Rules: which goes with which, and whether they draw the same line."""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import pairwise

from data.korean.figures import Figure, Measure, is_floor, near_enough
from data.korean.modality import Modality, ends_negatively
from data.korean.parties import party
from data.korean.quantities import Bound, Unit
from data.law.rule import Rule, RuleKind
from workflow.check.parts import Aligned, Outcome, Part
from workflow.check.terms import plain, terms_between, terms_in

CALENDAR = (Unit.DATE, Unit.CALENDAR_YEAR, Unit.CALENDAR_MONTH)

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
_NOT_ENOUGH = re.compile(r"(?:으?로는|만으로는?|[은는]) (?:안|부족|불가)")
_REFUTED = re.compile(r"(?: 이[상하내])?[이가은는] 아[니닙닌님]")
_BREACH = re.compile(
    r"(?:위반|초과|미달|도과|경과|넘[긴겼는은]|지[난났]|늦[은었]|어[긴겼]|부족)[가-힣.\s]{0,14}$"
)
_LAPSES = re.compile("소멸|시효")
_OF_THE_CEILING = re.compile("범위|대통령령|위임")
_LISTED = re.compile("각 ?[호목]|^그|해당|정하는")
_OTHER_SIDE = {Bound.AT_LEAST: Bound.LESS_THAN, Bound.MORE_THAN: Bound.AT_MOST}
_DAYS_IN = {Unit.MONTHS: (28, 31), Unit.BUSINESS_DAYS: (1, 3), Unit.TRADING_DAYS: (1, 3)}
_HALF_DAY = 12 * 60


def values_of(rule: Rule) -> list[Figure]:
    """Its own figures but for dates, and the 1회 of 매월 1회."""
    recurring = any(figure.every for figure in rule.figures)
    return [
        figure
        for figure in rule.figures
        if figure.quantity.unit not in CALENDAR
        and not (recurring and figure.amount == (1, Unit.TIMES))
    ]


def compare_figures(ours: Rule, theirs: Rule, nearby: Sequence[Figure]) -> Iterator[Aligned]:
    free = offered(ours, theirs)
    # Equal figures choose first, so that in 20일 이상 60일 이내 neither is the other's rival.
    for figure in sorted(values_of(ours), key=lambda own: not any(agrees(own, f) for f in free)):
        rivals = [f for f in free if f.measure is figure.measure and f.every == figure.every]
        partner = max(rivals, key=lambda each: _fit(figure, each), default=None)
        if partner:
            free.remove(partner)
            yield from _pair(figure, partner, ours, theirs)
        elif same := next((f for f in (*free, *nearby) if _same_line(figure, f)), None):
            yield Aligned(
                Part.FIGURE, Outcome.SAME, str(figure), str(same), "nearby", (figure, same)
            )
        else:
            yield Aligned(Part.FIGURE, Outcome.OPEN, str(figure))


def offered(ours: Rule, theirs: Rule) -> list[Figure]:
    """140%(대주의 경우에는 105%): the bracket's figure stands in only where ours names its case."""
    figures = list(theirs.all_figures)
    for case, variant in theirs.variants:
        words, general = plain(case.bare), plain(theirs.words.bare)
        terms = (term for rule in ours.lineage for term in terms_in(rule.words.bare))
        spelled = (
            t.spellings + t.synonyms for t in terms if t.form not in general and len(t.form) > 1
        )
        if any(each in words and each not in general for term in spelled for each in term):
            figures = [
                variant,
                *(
                    f
                    for f in figures
                    if f.measure is not variant.measure or f not in theirs.figures
                ),
            ]
    return figures


def agrees(claimed: Figure, actual: Figure) -> bool:
    (value, unit), (other, other_unit) = claimed.amount, actual.amount
    if actual.skips_holidays and unit is Unit.BUSINESS_DAYS:
        unit = other_unit
    if unit is Unit.CLOCK and not claimed.quantity.text.startswith("오"):
        value, other = value % _HALF_DAY, other % _HALF_DAY  # 밤 9시
    if unit is Unit.POINTS and other_unit is Unit.PERCENT:
        unit = other_unit
    return unit is other_unit and near_enough(
        value, other, approximate=claimed.quantity.approximate
    )


def larger(first: Figure, second: Figure) -> int | None:
    """1, 0 or -1; None where the answer hangs on the length of a month or on holidays."""
    (a, a_unit), (b, b_unit) = first.amount, second.amount
    if a_unit is b_unit or first.measure is Measure.RATIO:
        return (a > b) - (a < b)
    if first.measure is not Measure.PERIOD:
        return None
    (a_least, a_most), (b_least, b_most) = (
        _DAYS_IN.get(a_unit, (1, 1)),
        _DAYS_IN.get(b_unit, (1, 1)),
    )
    return 1 if a * a_least > b * b_most else -1 if a * a_most < b * b_least else None


def likeness(ours: Figure, theirs: Figure) -> float:
    """The share of the letter pairs around our figure that also stand around theirs."""
    own, other = (
        set(pairwise(f"{plain(f.before)[-12:]}|{plain(f.after)[:8]}")) for f in (ours, theirs)
    )
    return len(own & other) / (len(own) or 1)


def says_within(ours: Rule, theirs: Rule, line: Figure) -> bool:
    """Whether ours gives its case the consequence that theirs gives to its side of the line."""
    force, negative = ours.force, ends_negatively(ours.words.bare)
    if force is None and _BREACH.search(ours.words.bare[-40:]):
        force = Modality.PERMITS if negative else Modality.FORBIDS
    if force is None:
        return negative == (
            theirs.force is Modality.EXEMPTS
            or (theirs.force is None and ends_negatively(theirs.words.bare))
        )
    within = force in (Modality.PERMITS, Modality.OBLIGES)
    if theirs.force is Modality.FORBIDS and not line.denied:
        return force is not Modality.PERMITS and force is not Modality.EXEMPTS
    if theirs.force is Modality.EXEMPTS:
        return force.lenient
    return within


def is_within(value: Fraction, line: Figure) -> bool:
    if value == line.amount[0]:
        return line.bound in (Bound.AT_LEAST, Bound.AT_MOST)
    return (value > line.amount[0]) == (line.bound is not None and is_floor(line.bound))


def _fit(ours: Figure, theirs: Figure) -> tuple[bool, bool, bool, float]:
    real = not theirs.ceiling or bool(_OF_THE_CEILING.search(ours.after))
    same_start = bool(ours.since) and plain(ours.since)[-1:] == plain(theirs.since)[-1:]
    sides = ours.bound and theirs.bound and is_floor(ours.bound) == is_floor(theirs.bound)
    return real, same_start, agrees(ours, theirs), likeness(ours, theirs) + bool(sides)


def _same_line(ours: Figure, theirs: Figure) -> bool:
    return agrees(ours, theirs) and (
        ours.bound is theirs.bound or not (ours.literal and theirs.literal)
    )


def _pair(own: Figure, other: Figure, ours: Rule, theirs: Rule) -> Iterator[Aligned]:
    def aligned(part: Part, same: bool | None, how: str, laxer: Outcome = Outcome.OTHER) -> Aligned:
        outcome = Outcome.OPEN if same is None else Outcome.SAME if same else laxer
        return Aligned(part, outcome, str(own), str(other), how, (own, other))

    equal = agrees(own, other)
    if _REFUTED.match(own.after):
        yield aligned(Part.FIGURE, not equal, "refuted")
    elif other.bound and own.amount[1] is other.amount[1] and _is_example(own, ours):
        passed = equal and own.measure is Measure.PERIOD and "지" in own.after[:4]
        inside = is_floor(other.bound) if passed else is_within(own.amount[0], other)
        yield aligned(Part.FIGURE, inside == says_within(ours, theirs, other), "example")
    elif not equal:
        how = "unit" if own.quantity.value == other.quantity.value else "value"
        how = how if own.quantity.value and other.quantity.value else "promptly"
        yield aligned(Part.FIGURE, False, how, _direction(own, other, theirs))
    elif other.ceiling and not _OF_THE_CEILING.search(ours.words.bare):
        yield aligned(Part.FIGURE, None, "ceiling")
    elif own.bound and other.bound and is_floor(own.bound) != is_floor(other.bound):
        # The other side of the line is right if the consequence is turned round too.
        floor, cap = (own, other) if is_floor(own.bound) else (other, own)
        meets = (
            not (own.literal and other.literal)
            or _OTHER_SIDE.get(floor.bound or Bound.AT_LEAST) is cap.bound
        )
        stated = own.denied or (ours.force is None and not own.literal)
        banned = theirs.force is Modality.FORBIDS and not other.denied
        turned = banned if stated else not says_within(ours, theirs, other)
        yield aligned(
            Part.BOUND,
            meets and (turned or bool(_LAPSES.search(ours.words.bare + theirs.words.bare))),
            "turned",
        )
    elif own.literal and other.literal and own.bound is not other.bound:
        yield aligned(Part.BOUND, False, "edge")
    else:
        unbounded = (
            own.bound
            and not other.bound
            and own.measure is Measure.PERIOD
            and not is_floor(own.bound)
        )
        yield aligned(Part.FIGURE, True, "capped" if unbounded else "equal")
    if equal and own.measure is Measure.PERIOD:
        yield from _start(own, other, ours, theirs)


def _is_example(figure: Figure, rule: Rule) -> bool:
    if figure.every or figure.literal:
        return False
    if _NOT_ENOUGH.match(figure.after):
        return True
    if figure.measure is Measure.PERIOD:
        return bool(_PERIOD_EXAMPLE.match(figure.after))
    supposed = _EXAMPLE.match(figure.after) or (
        figure.measure is Unit.AGE and figure.after[:1] == " "
    )
    if figure.bound or _NO_EXAMPLE.match(figure.after) or not supposed:
        return False
    return bool(_SUPPOSES.search(rule.words.bare.partition(figure.quantity.text)[2]))


def _start(own: Figure, other: Figure, ours: Rule, theirs: Rule) -> Iterator[Aligned]:
    if own.backwards != other.backwards and (own.since or other.since):
        ahead = (
            f"{each.quantity.text} {'전' if each.backwards else '후'}" for each in (own, other)
        )
        yield Aligned(Part.START, Outcome.OTHER, *ahead, how="backwards")
    elif own.since:
        words = ours.words.bare
        start = words.find(own.before) + own.before.rfind(own.since)
        event = terms_between(words, start, start + len(own.since))[-2:]
        named = other.since and not _LISTED.search(other.since)
        spoken = plain(" ".join(rule.words.text for rule in theirs.lineage))
        close = plain(other.before) if named else spoken
        if not event or (event[-1].is_in(close) and event[0].is_in(spoken)):
            yield Aligned(Part.START, Outcome.SAME, own.since, other.since)
        else:
            other_event = named and not event[-1].is_in(close)
            yield Aligned(
                Part.START, Outcome.OTHER if other_event else Outcome.OPEN, own.since, other.since
            )


def _direction(own: Figure, other: Figure, theirs: Rule) -> Outcome:
    """To widen the side of the line on which a firm is free, or to narrow the other, is laxer."""
    order = larger(own, other)
    if order is None and own.quantity.value == other.quantity.value:
        order = 1 if other.quantity.unit is Unit.DAYS else -1  # 7영업일 outlasts 7일
    if not order or theirs.kind is RuleKind.PENALTY:
        return Outcome.OTHER
    bound = other.bound or own.bound
    floor = not other.every and (bound is None or is_floor(bound))
    triggers = other.measure is Unit.AGE or any(
        other.quantity.text in c.words.bare for c in theirs.conditions
    )
    if theirs.force is Modality.FORBIDS:
        binds = not other.denied
    elif theirs.force is Modality.PERMITS:
        binds = any(each.is_a(party("고객")) for each in theirs.parties)  # a customer's right
    else:
        binds = triggers and theirs.force is not Modality.EXEMPTS
    widens = (order < 0) == floor
    return Outcome.LAXER if widens != binds else Outcome.STRICTER
