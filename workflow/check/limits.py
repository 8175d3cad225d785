"""The figures of two Rules: which goes with which, and whether they draw the same line."""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import pairwise

from data.korean.figures import Figure, Measure, is_floor, near_enough
from data.korean.modality import Modality, ends_negatively
from data.korean.parties import party
from data.korean.quantities import Bound, Unit, quantities
from data.law.rule import Rule, RuleKind
from workflow.check.parts import Aligned, Outcome, Part
from workflow.check.terms import plain, terms_between, terms_in

CALENDAR = (Unit.DATE, Unit.CALENDAR_YEAR, Unit.CALENDAR_MONTH)

# A figure that only sets the scene: 지분 7%를 취득하면, 70세 고객에게, 8일째에 철회하면.
_EXAMPLE = re.compile(
    r"이?라?면|이(?:므로|라|어서|니) |일 ?(?:때|경우)|인 |짜리|어치"
    r"|[을를의이가] [가-힣]|이?[어라]도 "
    r"|[으]?로 [가-힣]+[한된] "
)
_PERIOD_EXAMPLE = re.compile(
    r"째| ?만에|[이가]? ?(?:지난|지나서|된) (?!날|때부터)| ?(?:뒤|후)에? |간? (?:근무|재직|일)한 "
)
_NO_EXAMPLE = re.compile(r"[을를의이가]? ?(?:한도|상한|최[대고소저]|기준|벌금|과태료|과징금|자본)")
_SUPPOSES = re.compile(
    r"면[ ,]|므로|때|경우|대상|해당|충족|위반|적법|적용|[에께]게"
    r"|[가-힣]도 |[은한된인산] [가-힣]+[은는] "
)
_NOT_ENOUGH = re.compile(r"(?:으?로는|만으로는?|[은는]) (?:안|부족|불가)")
_REFUTED = re.compile(r"(?: 이[상하내])?[이가은는] 아[니닙닌님]")
_BREACH = re.compile(
    r"(?:위반|초과|미달|도과|경과|넘[긴겼는은]|지[난났]|늦[은었]|어[긴겼]|부족)[가-힣.\s]{0,14}$"
)
_KNEW = re.compile("(?:^| )(?:안|아신|알게 된|알았던|인지한?)$")
_WHEN = re.compile(" ?(?:당시|기준|현재|시점|부터|까지는|에|이후|개정|시행)")
_LASTS = re.compile("간| ?동안")
_PERIOD_OF = re.compile("([가-힣]{2}) ?기간[은이:] $")
_SELECTS = re.compile(
    r" ?(?:이상|[을를] (?:초과|넘))"
    r"(?:인|이면|일 |[을를의하는] ?.{0,22}(?:소유|보유|가[진지]|고객|주체))"
)
_SERVED = re.compile(" 이상 .{0,8}(?:재직|재임)")
_VALID_FOR = re.compile("효력|유효|주기")  # as opposed to 5년간 보존한다, where more is safer
_UNDONE = re.compile("지 (?:않|아니하)[는고] ")  # a ban on not telling within 10일 sets a deadline
_LAPSES = re.compile("소멸|시효")
_OF_THE_CEILING = re.compile("범위|대통령령|위임")
_LISTED = re.compile("각 ?[호목]|^그|해당|정하는")
_OTHER_SIDE = {Bound.AT_LEAST: Bound.LESS_THAN, Bound.MORE_THAN: Bound.AT_MOST}
_DAYS_IN = {Unit.MONTHS: (28, 31), Unit.BUSINESS_DAYS: (1, 2), Unit.TRADING_DAYS: (1, 2)}
_EVENT = 28  # characters before a period, in which its start is named
_HALF_DAY = 12 * 60


def values_of(rule: Rule) -> list[Figure]:
    """Its own figures but for dates, and the 1회 of 매월 1회."""
    once = (Fraction(1), Unit.TIMES) if any(figure.every for figure in rule.figures) else None
    counted = (f for f in rule.figures if f.amount != once or f.bound is Bound.AT_MOST)
    return [figure for figure in counted if figure.quantity.unit not in CALENDAR]


def compare_figures(ours: Rule, theirs: Rule, nearby: Sequence[Figure]) -> Iterator[Aligned]:
    free, values = offered(ours, theirs), values_of(ours)
    anchored = any(agrees(own, each) for own in values for each in free)
    # Equal figures choose first, so that in 20일 이상 60일 이내 neither is the other's rival.
    for figure in sorted(values, key=lambda own: not any(agrees(own, each) for each in free)):
        rivals = [f for f in free if _comparable(figure, f)]
        if partner := _partner(figure, rivals, ours):
            free.remove(partner)
            yield from _pair(figure, partner, ours, theirs)
        elif anchored and (
            same := next((f for f in (*free, *nearby) if _same_line(figure, f)), None)
        ):
            yield Aligned(
                Part.FIGURE, Outcome.SAME, str(figure), str(same), "nearby", (figure, same)
            )
        else:
            # 월별 보고서 and 즉시 are often mere words, which weigh no more than any other.
            wordy = figure.quantity.text[-1] == "별" or not figure.quantity.value
            yield Aligned(
                Part.FIGURE,
                Outcome.SAME if wordy and anchored else Outcome.OPEN,
                str(figure),
                how="alone",
            )
    read = {
        f.quantity.text
        for f in ours.figures
        if f.quantity.unit not in CALENDAR or _WHEN.match(f.after)
    }
    spoken = plain(" ".join(rule.words.text for rule in theirs.lineage))
    for other in quantities(ours.words.bare):  # such as the 15일 of 다음 달 15일까지
        counts = (
            other.text[0].isdigit()
            and other.unit is not Unit.NONE
            and not ours.words.bare.startswith(("당", "기"), other.end)
        )
        if (
            counts
            and not any(other.text in each for each in read)
            and plain(other.text) not in spoken
        ):
            yield Aligned(Part.FIGURE, Outcome.OPEN, other.text, how="unread")


def _comparable(ours: Figure, theirs: Figure) -> bool:
    if ours.quantity.unit is Unit.POINTS:
        return theirs.quantity.unit in (Unit.POINTS, Unit.PERCENT)
    if not ours.quantity.value:  # 즉시 is set beside a deadline only
        return theirs.measure is ours.measure and theirs.bound is Bound.AT_MOST and not theirs.every
    return ours.measure is theirs.measure and ours.every == theirs.every


def _partner(figure: Figure, rivals: list[Figure], ours: Rule) -> Figure | None:
    """Of 안 날부터 1년 and 있은 날부터 3년, the one that has our words before it."""
    terms = terms_in(figure.before) if len(rivals) > 1 else ()
    held = [{t.form for t in terms if len(t.form) > 1 and t.is_in(plain(f.before))} for f in rivals]

    crowded = sum(_comparable(figure, each) for each in ours.figures) > 1

    def fit(rank: int) -> float:
        other = rivals[rank]
        alone = held[rank].difference(*held[:rank], *held[rank + 1 :])
        knew = (
            figure.since
            and other.since
            and bool(_KNEW.search(figure.since)) != bool(_KNEW.search(other.since))
        )
        sides = figure.bound and other.bound and is_floor(figure.bound) == is_floor(other.bound)
        equal = (1.5 + crowded) * agrees(figure, other) - 2 * (not other.quantity.value)
        return equal + min(len(alone), 2) - 4 * bool(knew) + bool(sides) + likeness(figure, other)

    return rivals[max(range(len(rivals)), key=fit)] if rivals else None


def offered(ours: Rule, theirs: Rule) -> list[Figure]:
    """140%(대주의 경우에는 105%): the bracket's figure stands in only where ours names its case."""
    figures, general = list(theirs.figures), plain(theirs.words.bare)
    for case, variant in theirs.variants:
        listed = re.split("[,ㆍ]| 및 | 또는 ", re.split("경우|때", case.bare)[0])
        tails = [t for each in listed for t in terms_in(each)[-1:] if t.form not in general]
        spoken = plain(" ".join(rule.words.bare for rule in ours.lineage))
        terms = [
            t for rule in ours.lineage for t in terms_in(rule.words.bare) if t.form not in general
        ]
        words = plain(case.bare)
        named = any(len(t.form) > 1 and t.form in spoken for t in tails) or any(
            len(name) > 3 and name in words and name not in general
            for t in terms
            for name in t.synonyms
        )
        # With the bracket's own figure, any word that only the bracket has will do.
        restated = any(agrees(each, variant) for each in ours.figures) and any(
            len(t.form) > 1 and t.form in words for t in terms
        )
        if named or restated:
            figures = [variant, *(f for f in figures if not _comparable(f, variant))]
    # A ceiling above, or the sentence before, yields to a figure of its own.
    above = [(rule, figure) for rule in theirs.lineage[:-1] for figure in rule.figures]
    return figures + [
        figure
        for rule, figure in above
        if not (
            (figure.ceiling or rule.path == theirs.path)
            and any(_comparable(figure, f) for f in figures)
        )
    ]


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


def times_apart(first: Figure, second: Figure) -> float:
    small, large = sorted(f.amount[0] * _DAYS_IN.get(f.amount[1], (1,))[0] for f in (first, second))
    return float(large / small) if small > 0 else 1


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
    if theirs.force is Modality.FORBIDS and not line.denied:
        return not (force.lenient if force else negative)
    negative = force in (Modality.FORBIDS, Modality.EXEMPTS) if force else negative
    if theirs.force is not Modality.FORBIDS and is_negative(theirs):
        return negative or force is Modality.PERMITS
    return not negative


def is_negative(rule: Rule) -> bool:
    """Whether it bans, exempts, or says that something is not so. An item follows its lead-in."""
    if rule.force:
        return rule.force in (Modality.FORBIDS, Modality.EXEMPTS)
    whole = (each for each in reversed(rule.lineage) if not each.fills)
    last = next((each for each in whole if each.words.bare.rstrip(" .").endswith("다")), rule)
    return ends_negatively(last.words.bare)


def is_within(value: Fraction, line: Figure) -> bool:
    if value == line.amount[0]:
        return line.bound in (Bound.AT_LEAST, Bound.AT_MOST)
    return (value > line.amount[0]) == (line.bound is not None and is_floor(line.bound))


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
    elif (
        other.bound
        and not other.ceiling
        and own.amount[1] is other.amount[1]
        and _is_example(own, ours)
    ):
        passed = equal and own.measure is Measure.PERIOD and "지" in own.after[:4]
        inside = is_floor(other.bound) if passed else is_within(own.amount[0], other)
        yield aligned(Part.FIGURE, inside == says_within(ours, theirs, other), "example")
    elif (
        other.ceiling
        and not equal
        and not is_floor(other.bound or Bound.AT_MOST)
        and larger(own, other) != 1
    ):
        yield aligned(Part.FIGURE, None, "ceiling")
    elif not equal and (named := _PERIOD_OF.search(own.before)) and named[1] in other.since:
        yield aligned(Part.FIGURE, None, "alone")  # 철회 기간 is no period that runs from the 철회
    elif not equal and _may_be_example(own, other, ours, theirs):
        yield aligned(Part.FIGURE, None, "perhaps")
    elif not equal:
        how = "unit" if own.quantity.value == other.quantity.value else "value"
        how = how if own.quantity.value and other.quantity.value else "promptly"
        yield aligned(Part.FIGURE, False, how, _direction(own, other, ours, theirs))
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
    elif (
        own.bound is Bound.AT_MOST
        and not other.bound
        and _LASTS.match(other.after)
        and theirs.force is Modality.OBLIGES
    ):
        capped = ours.force is Modality.PERMITS or "까지" not in own.after[:4]
        yield aligned(Part.BOUND, not capped, "capped")  # 5년간 보존 is no "at most five years"
    else:
        yield aligned(Part.FIGURE, True, "equal")
    if (
        equal
        and own.measure is Measure.RATIO
        and own.before.endswith("의 ")
        and other.before.endswith("의 ")
    ):
        # 이사 총수의, where the rule has 이사 too, but takes its share of 위원 총수.
        spoken = plain(" ".join(rule.words.bare for rule in theirs.lineage))
        base = [
            t
            for t in terms_in(" ".join(own.before.split()[-2:]))
            if t.form in spoken and len(t.form) > 1
        ]
        if any(not term.is_in(plain(other.before)) for term in base[-2:]):
            yield aligned(Part.FIGURE, None, "base")
    if equal and own.measure is Measure.PERIOD:
        yield from _start(own, other, ours, theirs)
        if len({"달 " in f.quantity.text or "익월" in f.quantity.text for f in (own, other)}) > 1:
            yield aligned(Part.START, None, "month")  # 다음 달 7일까지 is no 7일 이내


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


def _may_be_example(own: Figure, line: Figure, ours: Rule, theirs: Rule) -> bool:
    """임기를 3년으로 정한 것은 적법하다 would be true, if its figure were only a case."""
    rest = ours.words.bare.partition(own.quantity.text)[2]
    if own.bound or own.every or _NO_EXAMPLE.match(own.after) or not _SUPPOSES.search(rest):
        return False
    if own.backwards != line.backwards:  # 2년 전에 받았으므로
        return True
    comparable = line.bound and own.amount[1] is line.amount[1]
    return bool(comparable) and is_within(own.amount[0], line) == says_within(ours, theirs, line)


def _start(own: Figure, other: Figure, ours: Rule, theirs: Rule) -> Iterator[Aligned]:
    if own.backwards != other.backwards and (own.since or other.since):
        ahead = [f"{f.quantity.text} {'전' if f.backwards else '후'}" for f in (own, other)]
        yield Aligned(Part.START, Outcome.OTHER, ahead[0], ahead[1], "backwards")
    elif own.since:
        words = ours.words.bare
        start = words.find(own.before) + own.before.rfind(own.since)
        event = terms_between(words, start, start + len(own.since))[-2:]
        named = other.since and not _LISTED.search(other.since)
        spoken = plain(" ".join(rule.words.text for rule in theirs.lineage))
        close = plain(other.before[-_EVENT:]) if named else spoken
        knew = [bool(_KNEW.search(each.since)) for each in (own, other)]
        if all(knew) or not event or (event[-1].is_in(close) and event[0].is_in(spoken)):
            agreed = Outcome.SAME if other.since else Outcome.LOOSE
            outcome = Outcome.OTHER if named and knew[0] != knew[1] else agreed
        else:
            # 상장 후 is loose talk, where …한 날부터 names a day.
            other_day = named and "부터" in own.before[-12:] and not event[-1].is_in(close)
            outcome = Outcome.OTHER if other_day else Outcome.OPEN
        yield Aligned(
            Part.START, outcome, own.since, other.since, "from" * ("부터" in own.before[-12:])
        )


def _direction(own: Figure, other: Figure, ours: Rule, theirs: Rule) -> Outcome:
    order = larger(own, other)
    if order is None and own.quantity.value == other.quantity.value:
        order = 1 if other.quantity.unit is Unit.DAYS else -1  # 7영업일 outlasts 7일
    if not order or theirs.kind is RuleKind.PENALTY:
        return Outcome.OTHER
    if own.measure is Unit.CLOCK:  # it is the night that is protected
        more_is_laxer = other.quantity.value >= _HALF_DAY
    elif own.measure is Measure.PERIOD:
        more_is_laxer = other.every or not _protects(own, other, ours, theirs)
    else:
        # A floor that picks out whom a rule reaches, as opposed to one that the firm must meet.
        selects = own.measure in (Unit.AGE, Measure.MONEY) or any(
            _SELECTS.match(f.after) for f in (own, other)
        )
        more_is_laxer = selects or not is_floor(other.bound or own.bound or Bound.AT_MOST)
    return Outcome.LAXER if (order > 0) == more_is_laxer else Outcome.STRICTER


def _protects(own: Figure, other: Figure, ours: Rule, theirs: Rule) -> bool:
    """Whether a period is one of keeping, waiting, a ban or a customer's right, and no deadline."""
    bounds = [figure.bound for figure in (own, other) if figure.bound]
    if other.backwards or any(map(is_floor, bounds)):
        return not any(_SERVED.match(figure.after) for figure in (own, other))
    if not bounds:
        return not _VALID_FOR.search(ours.words.bare)
    if theirs.force is Modality.OBLIGES:
        return not other.bound and bool(_LASTS.match(other.after))
    banned = theirs.force is Modality.FORBIDS and not (other.denied or _UNDONE.search(other.after))
    return (banned and ours.force is not Modality.OBLIGES) or any(
        rule.force is Modality.PERMITS and any(each.is_a(party("고객")) for each in rule.parties)
        for rule in (ours, theirs)
    )
