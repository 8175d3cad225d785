"""Set one Rule beside another, part by part: a memo's claim or a firm's clause beside the law's.

Whether the two are about the same matter is not decided here; `align` does that.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from data.korean.conditions import Proviso
from data.korean.figures import Figure
from data.korean.modality import Modality, ends_negatively, negations
from data.korean.parties import Mention, Party, mentions, party
from data.korean.penalties import ABOUT_PENALTY, penalties_in
from data.law.rule import Rule, RuleKind
from data.vocabulary.synonyms import opposites
from workflow.check.limits import compare_figures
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
_ONLY = re.compile(r"(?<![다미지천백십\d])만(?: |으로)|한하여|한해|한정|한한|[일할] 뿐")
_SUFFICES = re.compile(r"면 ?(?:[되된됩됨]|충분|족)[가-힣.\s]*$")
_STEP = re.compile(
    r"(동의|승인|허가|인가|의결|결의)[을를이가]? ?(?:받|얻|거[쳐치친]|있|필요|시 |후)"
)
_PROOF = re.compile("입증|증명")
_DENIED_WORD = re.compile("[가-힣]?[이가은는]?(?:아[니닌]|대신)")
_TOLD = re.compile(r"장?(?:등|들)?(?:에게|에|께)(?= (?![대관의][한하해]|따[라른]))")
_ACTS = re.compile(r"장?(?:등|들)?(?:[은는이가]|에게 있)")
_COMMON = ("고객", "회사", "임직원")  # any rule may speak to these without naming them


@dataclass(frozen=True, slots=True)
class _Text:
    """A rule with its lead-ins."""

    words: str
    plain: str  # brackets included, and the rule that it sets aside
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
    if limits and own is FORBIDS and any(figure.denied for figure, _ in limits):
        own = other or OBLIGES  # "may not exceed" only sets the limit
    elif limits and other is FORBIDS and any(figure.denied for _, figure in limits):
        other = own if own is not EXEMPTS else OBLIGES
    if own and other:
        outcome, how = _two_forces(own, other, we_deny, they_deny, regardless, ours, theirs)
        if (
            limits
            and {own, other} == {PERMITS, OBLIGES}
            and how == "modal"
            and not any(each.is_authority for each in theirs.parties)
        ):
            outcome, how = SAME, "limit"  # 7일 안에 철회해야 한다, for 철회할 수 있다
    else:
        outcome, how = _statement(ours, theirs, bool(limits))
        if outcome is SAME and (we_deny or regardless):
            outcome, how = OPEN, "negated"
        how += " unsaid" * they_deny
    labels = [
        _LABELS[rule.force]
        if rule.force
        else "해당 없음"
        if ends_negatively(rule.words.bare)
        else "해당"
        for rule in (ours, theirs)
    ]
    if labels[0] == labels[1] and outcome is not SAME:
        yield Aligned(Part.CONDITION, outcome, words, theirs.words.bare, how)
    else:
        yield Aligned(Part.FORCE, outcome, labels[0], labels[1], how)


def _two_forces(
    own: Modality,
    other: Modality,
    we_deny: bool,
    they_deny: bool,
    regardless: bool,
    ours: Rule,
    theirs: Rule,
) -> tuple[Outcome, str]:
    if own is other:
        if we_deny:  # 동의 없이도 할 수 있다, where the rule allows it with consent
            loosened = own.lenient or _SUFFICES.search(ours.words.bare)
            return (LAXER if loosened else OPEN), "negated"
        if own.lenient and regardless:
            return OPEN, "regardless"
        return (OPEN if they_deny and own.lenient else SAME), "unsaid" if they_deny else "alike"
    if own is other.denied:
        if not own.lenient:
            sweeping = regardless or _ABSOLUTE.search(ours.words.bare)
            if we_deny or _ONLY.search(ours.words.bare) or (theirs.sets_aside and not sweeping):
                return OPEN, "narrower"
            return STRICTER, "reversed"
        if own is PERMITS and they_deny and not (we_deny or regardless):
            return SAME, "met"  # 동의를 받으면 된다, for 동의 없이는 안 된다
        return LAXER, "reversed"
    if (own, other) == (FORBIDS, OBLIGES):  # 동의 없이는 안 된다, for 동의를 받아야 한다
        return (SAME, "met") if we_deny else (OPEN, "crossed")
    if (own, other) == (OBLIGES, FORBIDS):
        if they_deny != we_deny:
            return SAME, "met"
        return (OPEN if _ONLY.search(ours.words.bare) else LAXER), "crossed"
    if (own, other) == (PERMITS, OBLIGES):
        return (LAXER, "waived") if we_deny or regardless else (OPEN, "modal")
    if (own, other) == (OBLIGES, PERMITS):
        required = theirs.sets_aside or any(c.kind is not Proviso.EVEN for c in ours.conditions)
        return (OPEN if required else STRICTER), "modal"
    return (
        (LAXER, "waived") if (own, other) == (EXEMPTS, FORBIDS) and they_deny else (OPEN, "crossed")
    )


def _statement(ours: Rule, theirs: Rule, limited: bool) -> tuple[Outcome, str]:
    """One of the two only says what is so. To be no 보고 대상 is to be exempt."""
    if theirs.kind is RuleKind.PENALTY and ABOUT_PENALTY.search(ours.words.bare):
        return (LAXER if ends_negatively(ours.words.bare) else SAME), "penalty"
    own, other = (
        rule.force in (FORBIDS, EXEMPTS) if rule.force else ends_negatively(rule.words.bare)
        for rule in (ours, theirs)
    )
    if own == other:
        return SAME, "stated" if ours.force is theirs.force else "forced" if ours.force else "plain"
    if FORBIDS in (ours.force, theirs.force):
        return (SAME if limited and not ours.force else OPEN), "described"
    return (LAXER if own else OTHER), "denied"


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
        elif _strange(terms_between(words, only.end() - len(limit), only.end()), other.plain):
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
        bearers = _in_role(own, _ACTS)[-1:], _in_role(other, _ACTS, proof.start())[-1:]
        yield from _same_party(*bearers, "proof")
    elif (
        ours.force in (None, theirs.force)
        and ours.who
        and ours.words.bare.startswith(
            ("은", "는"), ours.words.bare.find(ours.who.bare) + len(ours.who.bare)
        )
    ):
        yield from _same_party(_heads(ours), _heads(theirs), "actor")
    told = _in_role(other, _TOLD)
    for each in dict.fromkeys(mention.party for mention in own.mentions):
        rivals = [
            p
            for p in named
            if _alike(p, each) and not any(p.overlaps(m.party) for m in own.mentions)
        ]
        if each.name in _COMMON or (each.wider and each.wider.name == "회사"):
            continue
        if not any(p.is_a(each) or (each.is_a(p) and p.name not in _COMMON) for p in named):
            if rivals:
                yield Aligned(Part.PARTY, OTHER, each.name, rivals[0].name, "named")
            elif each.is_authority:
                yield Aligned(Part.PARTY, OPEN, each.name, how="named")
        elif each in _in_role(own, _TOLD) and told and not any(map(each.overlaps, told)):
            yield Aligned(Part.PARTY, OPEN, each.name, told[0].name, "told")


def _heads(rule: Rule) -> list[Party]:
    """고객의 주문을 받은 자 names a customer, but is none."""
    found = mentions(rule.who.bare) if rule.who else []
    ends_it = rule.who and found and len(rule.who.bare) - found[-1].end < 3
    return [each.party for each in found] if ends_it else []


def _same_party(own: list[Party], other: list[Party], how: str) -> Iterator[Aligned]:
    if own and other:
        same = any(a.overlaps(b) for a in own for b in other)
        yield Aligned(Part.PARTY, SAME if same else OTHER, own[-1].name, other[-1].name, how)


def _alike(a: Party, b: Party) -> bool:
    """Whether one could be mistaken for the other: two authorities, two organs, two customers."""
    customer, firm = party("고객"), party("회사")
    kinds = [(p.is_authority, p.is_a(customer), p.wider == firm or p == firm) for p in (a, b)]
    return kinds[0] == kinds[1] and a.name not in _COMMON


def _in_role(text: _Text, particle: re.Pattern[str], end: int | None = None) -> list[Party]:
    """Parties joined by 와 or 및 share the particle of the last."""
    found: list[Party] = []
    following: Mention | None = None
    for mention in reversed(text.mentions):
        joined = following and text.words[mention.end : following.start].strip(" 장") in (
            "와",
            "과",
            "및",
            "또는",
            ",",
            "ㆍ",
            "이나",
            "나",
        )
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
    words, other = plain(ours.words.bare), _text(theirs).plain
    for members in opposites():
        found = (each.search(words) for each in members)
        own = [each for each in found if each and not _DENIED_WORD.match(words, each.end())]
        if strange := [each[0] for each in own if not each.re.search(other)]:
            rivals = (each.search(other) for each in members if all(each is not o.re for o in own))
            if rival := next(filter(None, rivals), None):
                yield Aligned(Part.WORD, OTHER, strange[0], rival[0])


@lru_cache(maxsize=4096)
def _text(rule: Rule) -> _Text:
    rules = (*(rule.sets_aside.lineage if rule.sets_aside else ()), *rule.lineage)
    words = "\n".join(each.words.bare for each in rules)
    whole = plain(" ".join(span.text for each in rules for span in (each.words, *each.asides)))
    denied = [stretch for each in rules for stretch in _denied(each)]
    return _Text(words, whole, tuple(denied), tuple(_denied(rule)), tuple(mentions(words)))


def _denied(rule: Rule) -> Iterator[str]:
    """Its last "not" is its force, or what it states, and denies no one word."""
    words = rule.words.bare
    last = (
        len(words) - 12
        if ends_negatively(words) and not words.rstrip(" .").endswith("행위")
        else len(words)
    )
    yield from _PREFIXED.findall(words)
    for at in negations(words):
        if at < last and not words[:at].rstrip().endswith(
            ("지체", "예외", "그러하", "관계", "상관")
        ):
            yield plain("".join(words[max(0, at - 14) : at + 1].split()[-3:]))
