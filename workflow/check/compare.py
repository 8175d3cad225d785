"""Set one Rule beside another, part by part: a memo's claim or a firm's clause beside the law's.

Whether the two are about the same matter is not decided here; `align` does that.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from data.korean.conditions import Proviso, topic
from data.korean.figures import Figure
from data.korean.modality import Modality, ends_negatively, negations
from data.korean.parties import Mention, Party, mentions
from data.korean.penalties import ABOUT_PENALTY, penalties_in
from data.law.rule import Rule, RuleKind
from data.vocabulary.synonyms import opposites
from workflow.check.limits import compare_figures, is_negative
from workflow.check.parts import Aligned, Comparison, Outcome, Part
from workflow.check.terms import Term, plain, terms_between, terms_in

PERMITS, FORBIDS = Modality.PERMITS, Modality.FORBIDS
OBLIGES, EXEMPTS = Modality.OBLIGES, Modality.EXEMPTS
SAME, OPEN, LAXER, STRICTER, OTHER = Outcome

_LABELS = {PERMITS: "허용", FORBIDS: "금지", OBLIGES: "의무", EXEMPTS: "의무 없음"}
_PREFIXED = re.compile(
    r"(?<![가-힣])(?:부(?=적[합정])|비(?=공개|상장|실명)|미(?=[공신등제])|무(?=[인등허자]))[가-힣]{2}"
)
# "Even if": the writer waves a condition away.
_REGARDLESS = re.compile(
    r"[더이]라도|(?:없이|않고|않아|전에|에게|에서|에|로|여|해|어|아|까지)도 (?![된됩됨되]|무방"
    r"|괜찮)"
    r"|관계없이|상관없이|무관하게|불문|언제든|누구[나든]|얼마든|자유롭게|마음대로|임의로|제한 ?없이"
)
_ABSOLUTE = re.compile(r"전면|일절|일체|예외 ?없이|어떠?[한떤] 경우|무조건|절대|항상|전혀")
_ONLY = re.compile(r"(?<![다미지천백십\d년월일간])만(?: |으로)|한하여|한해|한정|한한|[일할] 뿐")
_SUFFICES = re.compile(r"면 ?(?:[되된됩됨]|충분|족)[가-힣.\s]*$")
_STEP = re.compile(
    r"(동의|승인|허가|인가|의결|결의)[을를이가]? ?(?:받|얻|거[쳐치친]|있|필요|시 |후)"
)
_PROOF = re.compile("입증|증명|비용.{0,30}부담")
_DENIED_WORD = re.compile("[가-힣]?[이가은는]?(?:아[니닌]|대신)")
_TOLD = re.compile(r"장?(?:등|들)?(?:에게|에|께)(?= (?![대관의][한하해]|따[라른]))")
_ACTS = re.compile(r"장?(?:등|들|님)?(?:[은는이가](?! 아[니닌])|께서|에게 있)")
_SETS_DETAIL = re.compile(r"장?[이가] (?:따로 )?(?:정하|정한|고시|인정|지정)")
_NOT_COVERED = re.compile(
    r"(?:적용|포함|해당|산입)[하되]지 ?(?:않|아니)\S*$|아[니닙님]\S*$|(?:제외|빠[진짐집])\S*$"
)
_REJECTS = re.compile(r"[이가] 아니라 ")
_JOINS = re.compile(r"장?(?:[와과나,ㆍ·]|이나| 및| 또는) ?[가-힣]*")
_NO_DENIAL = re.compile("(?:지체|예외|그러하|관계|상관) ?(?:없이|지)|일이 아[니닌]")
_TAIL = 20
_COMMON = ("고객", "회사", "임직원")  # any rule may speak to these without naming them


@dataclass(frozen=True, slots=True)
class _Text:
    """A rule with its lead-ins."""

    words: str
    plain: str  # brackets included, and the rule that it sets aside
    levels: tuple[str, ...]  # plain: its own words, then each lead-in outwards
    denied: tuple[str, ...]  # the words just before each "not" or "without"
    own_denied: tuple[str, ...]
    mentions: tuple[Mention, ...]


def compare(ours: Rule, theirs: Rule, nearby: Sequence[Figure] = ()) -> Comparison:
    """Every part of `ours`, as the same, laxer, stricter, otherwise different, or left open.

    `nearby` are figures from around `theirs`. They can account for one of ours, never refute it.
    """
    figures = list(compare_figures(ours, theirs, nearby))
    # "Under 5% there is no duty" has the opposite force by right, and the line has judged it.
    judged = any(each.how in ("turned", "example", "refuted") for each in figures)
    parts = [
        *figures,
        *_penalties(ours, theirs),
        *(() if judged else _force(ours, theirs, figures)),
        *_conditions(ours, theirs),
        *_parties(ours, theirs),
        *_opposites(ours, theirs),
    ]
    return Comparison(tuple(parts))


def _force(ours: Rule, theirs: Rule, figures: list[Aligned]) -> Iterator[Aligned]:
    words = ours.words.bare
    if _PROOF.search(words) and _PROOF.search(theirs.words.bare) and ours.force in (None, OBLIGES):
        return  # who must prove it is a matter of parties
    we_deny, they_deny = _negated(ours, theirs)
    regardless = any(plain(each) not in _text(theirs).plain for each in _REGARDLESS.findall(words))
    limits = [each.figures for each in figures if each.figures]
    own, other = ours.force, theirs.force
    if other is FORBIDS and own is not EXEMPTS and any(line.denied for _, line in limits):
        other = own  # "may not exceed" only sets the limit
    if other is not EXEMPTS and any(line.denied for line, _ in limits):
        outcome, how = SAME, "limit"
    elif ABOUT_PENALTY.search(words) and penalties_in(_text(theirs).words):
        outcome, how = (LAXER if ends_negatively(words) else SAME), "penalty"
    elif own and other:
        outcome, how = _two_forces(own, other, we_deny, they_deny, regardless, ours, theirs)
        if limits and how == "modal" and not any(each.is_authority for each in ours.parties):
            outcome, how = SAME, "limit"  # 7일 안에 철회해야 한다, for 철회할 수 있다
    else:
        outcome, how = _statement(ours, theirs, bool(limits))
        if outcome is SAME and (we_deny or regardless):
            waives = (
                we_deny
                and any(each.kind is Proviso.WITHOUT for each in ours.conditions)
                and not is_negative(ours)
            )
            outcome, how = (SAME if limits else LAXER if waives else OPEN), "negated"
        elif how == "described" and they_deny and not (we_deny or ours.force):
            outcome, how = SAME, "met"  # 녹취 필요, where not to record is banned
        how += " unsaid" * they_deny
    own_label, other_label = (
        _LABELS[rule.force] if rule.force else "해당 없음" if is_negative(rule) else "해당"
        for rule in (ours, theirs)
    )
    if own_label == other_label and outcome is not SAME:
        yield Aligned(Part.CONDITION, outcome, words, theirs.words.bare, how)
    else:
        yield Aligned(Part.FORCE, outcome, own_label, other_label, how)


def _two_forces(
    own: Modality,
    other: Modality,
    we_deny: bool,
    they_deny: bool,
    regardless: bool,
    ours: Rule,
    theirs: Rule,
) -> tuple[Outcome, str]:
    deeds = plain(" ".join(rule.act.bare[-_TAIL:] for rule in theirs.lineage))
    same_deed = any(
        term.is_in(deeds)
        for term in [t for t in terms_in(ours.words.bare) if t.form != "주다"][-1:]
    )
    if own is other:
        if we_deny:  # 동의 없이도 할 수 있다, where the rule allows it with consent
            loosened = own.lenient or _SUFFICES.search(ours.words.bare)
            return (LAXER if loosened else OPEN), "negated"
        if own.lenient and regardless:
            return OPEN, "regardless"
        if not they_deny:
            return SAME, "alike"
        if own is FORBIDS:  # the rule bans it only "without" something
            return (STRICTER if regardless or _ABSOLUTE.search(ours.words.bare) else SAME), "unsaid"
        in_the_act = own is OBLIGES and _denies_its_act(ours, theirs)
        return (OTHER, "inverted") if in_the_act else (SAME, "unsaid")
    if own is other.denied:
        if not own.lenient:
            sweeping = regardless or _ABSOLUTE.search(ours.words.bare)
            if we_deny or _ONLY.search(ours.words.bare) or (theirs.sets_aside and not sweeping):
                return OPEN, "narrower"
            return STRICTER, "reversed"
        if own is PERMITS and they_deny and not (we_deny or regardless):
            return SAME, "met"  # 동의를 받으면 된다, for 동의 없이는 안 된다
        excepted = plain(" ".join(each.bare for each in theirs.exceptions))
        named = [
            t
            for t in _strange(terms_in(ours.words.bare), plain(theirs.words.bare))
            if t.form in excepted
        ]
        return (OPEN, "excepted") if len(named) > 2 else (LAXER, "reversed")
    if (own, other) == (FORBIDS, OBLIGES):  # 동의 없이는 안 된다, for 동의를 받아야 한다
        return (SAME, "met") if we_deny else (OPEN, "crossed")
    if (own, other) == (OBLIGES, FORBIDS):
        if they_deny != we_deny:
            return SAME, "met"
        return (LAXER if same_deed and not _ONLY.search(ours.words.bare) else OPEN), "crossed"
    if (own, other) == (PERMITS, OBLIGES):
        return (LAXER, "waived") if we_deny or regardless else (OPEN, "modal")
    if (own, other) == (OBLIGES, PERMITS):
        required = theirs.sets_aside or any(c.kind is not Proviso.EVEN for c in ours.conditions)
        return (STRICTER if same_deed and not required else OPEN), "modal"
    return (
        (LAXER, "waived") if (own, other) == (EXEMPTS, FORBIDS) and they_deny else (OPEN, "crossed")
    )


def _statement(ours: Rule, theirs: Rule, limited: bool) -> tuple[Outcome, str]:
    """One of the two only says what is so. To be no 보고 대상 is to be exempt."""
    words = ours.words.bare
    own, other = is_negative(ours), is_negative(theirs)
    if own and theirs.force is FORBIDS and _NOT_COVERED.search(words):
        return LAXER, "denied"
    if own == other:
        return SAME, "stated" if ours.force is theirs.force else "forced" if ours.force else "plain"
    if limited and not own:
        return SAME, "described"
    if FORBIDS in (ours.force, theirs.force):
        return OPEN, "described"
    # A long sentence's last "not" is about its last words only.
    tail = plain(theirs.words.bare[-_TAIL:])
    about_it = own or theirs.force or any(term.is_in(tail) for term in terms_in(words)[-1:])
    return (LAXER if own else OTHER if about_it else OPEN), "denied"


def _denies_its_act(ours: Rule, theirs: Rule) -> bool:
    """연동하지 아니하는 기준을 마련하여야 한다 is no duty to 연동."""
    act = plain(theirs.act.bare)
    return any(f"{term.form}하지" in act for term in terms_in(ours.words.bare)[-3:])


def _negated(ours: Rule, theirs: Rule) -> tuple[bool, bool]:
    """Whether ours denies a word that theirs affirms, and the other way round."""
    own, other = _text(ours), _text(theirs)
    shared = [t for t in terms_in(ours.words.bare) if len(t.form) > 1 and t.is_in(other.plain)]

    def alone(stretches: Sequence[str], others: Sequence[str]) -> bool:
        denied = ([term for term in shared if term.is_in(stretch)] for stretch in stretches)
        return any(terms and not any(t.is_in(o) for t in terms for o in others) for terms in denied)

    return alone(own.own_denied, other.denied), alone(other.own_denied, own.denied)


def _conditions(ours: Rule, theirs: Rule) -> Iterator[Aligned]:
    words, other = ours.words.bare, _text(theirs)
    strict = (
        not (ours.force and ours.force.lenient)
        and not ends_negatively(words[-6:])
        or ours.force is FORBIDS
    )
    if strict and theirs.exceptions and not theirs.sets_aside:
        excepted = plain(" ".join(each.bare for each in theirs.exceptions))
        if found := _ABSOLUTE.search(words):
            yield Aligned(Part.EXCEPTION, STRICTER, found[0], theirs.exceptions[0].bare, "absolute")
        elif found := _REGARDLESS.search(words):
            waved = _strange(terms_between(words, 0, found.start())[-3:], plain(other.words))
            if any(term.is_in(excepted) for term in waved):
                yield Aligned(
                    Part.EXCEPTION,
                    STRICTER,
                    words[: found.end()],
                    theirs.exceptions[0].bare,
                    "waved",
                )
    if theirs.sets_aside and (
        cases := [c for c in theirs.conditions if c.kind in (Proviso.IF, Proviso.ONLY)]
    ):
        main = plain(" ".join(each.words.text for each in theirs.sets_aside.lineage))
        case = plain(theirs.words.text + "".join(each.words.text for each in cases))
        if not any(
            term.is_in(case) and term.form not in main
            for term in terms_in(words)
            if len(term.form) > 1
        ):
            yield Aligned(Part.EXCEPTION, OPEN, words, cases[-1].words.bare, "unnamed")
    if rejected := _REJECTS.search(words):
        before, after = (
            terms_between(words, 0, rejected.start())[-2:],
            terms_between(words, rejected.end(), len(words))[:3],
        )
        if before and not _strange(before, other.plain) and _strange(after, other.plain):
            yield Aligned(
                Part.WORD,
                OTHER,
                words[rejected.end() :],
                " ".join(t.form for t in before),
                "rejected",
            )
    for step in _STEP.finditer(words):
        if _strange(terms_between(words, *step.span(1)), other.plain):
            yield Aligned(Part.CONDITION, OPEN, step[1], how="step")
    if (only := _ONLY.search(words)) and not _ONLY.search(other.words):
        limit = " ".join(words[: only.end()].split()[-4:])
        narrowed = ours.force is not FORBIDS and (
            theirs.force is OBLIGES or (theirs.force is None and ours.force)
        )
        if narrowed and (_SUFFICES.search(words) or ours.force is None):
            yield Aligned(Part.CONDITION, LAXER, limit, theirs.words.bare, "only")
        elif ours.force not in (FORBIDS, OBLIGES) and _strange(
            terms_between(words, only.end() - len(limit), only.end()), other.plain
        ):
            yield Aligned(Part.CONDITION, OPEN, limit, how="only")
    for condition in ours.conditions if ours.force is theirs.force is FORBIDS else ():
        unless = terms_in(condition.words.bare)[-2:]
        if (
            condition.kind is Proviso.WITHOUT
            and theirs.is_flat_ban
            and len(_strange(unless, other.plain)) == len(unless) > 0
        ):
            yield Aligned(Part.CONDITION, LAXER, condition.words.bare, theirs.words.bare, "lifted")


def _strange(terms: Sequence[Term], text: str) -> list[Term]:
    return [term for term in terms if len(term.form) > 1 and not term.is_in(text)]


def _parties(ours: Rule, theirs: Rule) -> Iterator[Aligned]:
    own, other = _text(ours), _text(theirs)
    named = [each.party for each in other.mentions]
    if _PROOF.search(ours.words.bare) and (proof := _PROOF.search(other.words)):
        bearers = _in_role(own, _ACTS)[-1:], _in_role(other, _ACTS, proof.end())[-2:]
        yield from _same_party(*bearers, "proof")
    elif ours.force in (None, theirs.force) and (actors := _heads(ours)):
        # 고객은 확인해야 한다 may be about a customer, and not a customer's duty.
        official = actors[-1].kind in ("authority", "organ")
        topical = ours.who is not None and topic(ours.words.bare)[:-1].endswith(ours.who.bare[-2:])
        specific = ours.force and actors[-1].name not in _COMMON
        if official or (topical and (specific or not any(map(actors[-1].overlaps, named)))):
            yield from _same_party(actors, _heads(theirs), "actor")
    told, claimed = _in_role(other, _TOLD), [mention.party for mention in own.mentions]
    for each in dict.fromkeys(claimed):
        if each.name in _COMMON or not (each.kind in ("authority", "organ", "고객")):
            continue
        present = any(p.is_a(each) or (each.is_a(p) and p.name not in _COMMON) for p in named)
        rivals = [p for p in named if p.kind == each.kind and not any(map(p.overlaps, claimed))]
        misdirected = each in _in_role(own, _TOLD) and told and not any(map(each.overlaps, told))
        if (
            not present
            and (rivals or (misdirected and each.is_authority))
            and each.name not in plain(other.words)
        ):
            yield Aligned(Part.PARTY, OTHER, each.name, (rivals or told)[0].name, "named")
        elif misdirected or (not present and each.is_authority and each in _in_role(own, _TOLD)):
            yield Aligned(Part.PARTY, OPEN, each.name, how="told")


def _heads(rule: Rule) -> list[Party]:
    """고객의 주문을 받은 자 names a customer, but is none."""
    found = mentions(rule.who.bare) if rule.who else []
    ends_it = rule.who and found and len(rule.who.bare) - found[-1].end < 3
    return [each.party for each in found] if ends_it else []


def _same_party(own: list[Party], other: list[Party], how: str) -> Iterator[Aligned]:
    if own and other:
        same = any(a.overlaps(b) for a in own for b in other)
        yield Aligned(Part.PARTY, SAME if same else OTHER, own[-1].name, other[-1].name, how)


def _in_role(text: _Text, particle: re.Pattern[str], end: int | None = None) -> list[Party]:
    """Parties joined by 와 or 및 share the particle of the last."""
    found: list[Party] = []
    following: Mention | None = None
    for mention in reversed(text.mentions):
        joined = following and _JOINS.fullmatch(text.words, mention.end, following.start)
        following = mention if joined or particle.match(text.words, mention.end) else None
        if following and (end is None or mention.end <= end):
            found.insert(0, mention.party)
    return found


def _penalties(ours: Rule, theirs: Rule) -> Iterator[Aligned]:
    own, other = penalties_in(ours.words.bare), penalties_in(_text(theirs).plain)
    if own - other and not ends_negatively(ours.words.bare):
        outcome = OTHER if theirs.kind is RuleKind.PENALTY else OPEN
        yield Aligned(Part.PENALTY, outcome, ", ".join(sorted(own)), ", ".join(sorted(other)))


def _opposites(ours: Rule, theirs: Rule) -> Iterator[Aligned]:
    """A lead-in may name every kind, so the nearest words that name any one decide."""
    words = plain(ours.words.bare)
    for members in opposites():
        found = (each.search(words) for each in members)
        own = [each for each in found if each and not _DENIED_WORD.match(words, each.end())]
        for level in _text(theirs).levels if own else ():
            if other := [each for member in members if (each := member.search(level))]:
                if not any(a.re is b.re for a in own for b in other):
                    yield Aligned(
                        Part.WORD,
                        OTHER,
                        own[0][0],
                        other[0][0],
                        "sibling" * bool(own[0].re.search(_text(theirs).plain)),
                    )
                break


@lru_cache(maxsize=8192)
def _text(rule: Rule) -> _Text:
    rules = (*(rule.sets_aside.lineage if rule.sets_aside else ()), *rule.lineage)
    words = "\n".join(each.words.bare for each in rules)
    levels = tuple(
        plain(" ".join(span.bare for span in (each.words, *each.asides)))
        for each in reversed(rules)
    )
    # 정당한 사유 없이 is what 정당한 사유가 있는 경우를 제외하고 comes to.
    denied = [
        *(stretch for each in rules for stretch in _denied(each)),
        *(
            plain(each.bare)
            for each in rule.exceptions[:1]
            if any(each.start in r.words for r in rules)
        ),
    ]
    named = (each for each in mentions(words) if not _SETS_DETAIL.match(words, each.end))
    return _Text(words, " ".join(levels), levels, tuple(denied), tuple(_denied(rule)), tuple(named))


def _denied(rule: Rule) -> Iterator[str]:
    """Its last "not" is its force, or what it states, and denies no one word."""
    words = rule.words.bare
    closes = words.rstrip(" .").endswith(("것", "어야 한다", "아야 한다")) or (
        ends_negatively(words) and not rule.force
    )
    yield from _PREFIXED.findall(words)
    for at in negations(words):
        before = words[max(0, at - 14) : at + 1]
        if not (closes and len(words) - at < 12) and not _NO_DENIAL.search(
            words, max(0, at - 6), at + 2
        ):
            yield plain("".join(before.split()[-3:]))
