"""Set one Rule beside another, part by part: a memo's claim or a firm's clause beside the law's.

Whether the two are about the same matter is not decided here; `align` does that.
"""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from data.korean.conditions import Proviso, topic
from data.korean.figures import Figure
from data.korean.modality import Modality, denied_words
from data.korean.parties import Role, cast, mentions, parties_in, party
from data.korean.penalties import ABOUT_PENALTY, penalties_in
from data.law.rule import Rule, RuleKind
from data.vocabulary.synonyms import opposites
from workflow.check.limits import compare_figures, is_negative
from workflow.check.parts import Aligned, Comparison, Outcome, Part
from workflow.check.terms import Term, plain, terms_in

PERMITS, FORBIDS, OBLIGES, EXEMPTS = Modality
SAME, LOOSE, OPEN, LAXER, STRICTER, OTHER = Outcome

_LABELS = {PERMITS: "허용", FORBIDS: "금지", OBLIGES: "의무", EXEMPTS: "의무 없음"}
# "Even if": the writer waves a condition away.
_REGARDLESS = re.compile(
    r"[더이]라도|(?:없이|않고|않아|전에|에게|에서|에|여|해|어|아|까지)도 (?![된됩됨되무괜])"
    r"|관계없이|상관없이|무관하게|불문|언제든|누구[나든]|얼마든|자유롭게|마음대로|임의로|제한 ?없이"
)
_ABSOLUTE = re.compile(r"전면|일절|일체|예외 ?없이|어떠?[한떤] 경우|무조건|절대|항상|전혀")
_QUOTED = re.compile("[\"“‘'][^\"”’']*[\"”’']")
_IN_ORDER = re.compile("순서?으?로 ")
_AS_A_RULE = re.compile("원칙적|[이가] 원칙")
_ONLY = re.compile(
    r"(?<=[가-힣])(?<![다미지천백십년월일간])만(?: |으로)|한하여|한해|한정|한한|한할"
)
_SUFFICES = re.compile(r"면 ?(?:[되된됩됨]|충분|족)[가-힣.\s]*$")
_STEP = re.compile(
    r"(동의|승인|허가|인가|의결|결의)(?:[을를이가]? ?(?:받|얻|거[쳐치친]|있|필요|시 |후)|하면)"
)
_NOT_COVERED = re.compile(
    r"(?:(?:적용|포함|해당|산입)[하되]지 ?(?:않|아니)|(?<!지 )아[니닙님]|제외|빠[진짐집])\S*$"
)
_NOT_BOUND = re.compile(r"(?:금지|규정|규제|의무|원칙|제한)[^,]{0,12}(?:않|아[니닙님]|제외)\S*$")
_NO_PENALTY = re.compile(
    rf"(?:{ABOUT_PENALTY.pattern})[^,\d]{{0,12}}(?:(?<!수 )없|아[니닙님]|않)\S*$"
)
_REJECTS = re.compile(r"[이가] 아니라 ")
_DENIED_WORD = re.compile("[가-힣]?[이가은는]?(?:아[니닌]|대신)")
_BURDEN = re.compile("입증|증명|비용.*부담")
_SOMEBODY = re.compile(r"[가-힣](?:[자인원회사]|기관|주주)(?=(?:에게|[이가]) (?!아[니닌]))")
_COMMON = ("고객", "회사", "임직원")  # any rule may speak to these without naming them
_CLASSES = {party("일반투자자"), party("전문투자자")}
_TAIL = 20  # characters; a Korean sentence says what is done at its end


def compare(ours: Rule, theirs: Rule, nearby: Sequence[Figure] = ()) -> Comparison:
    """Every part of `ours`, as the same, laxer, stricter, otherwise different, or left open.

    `nearby` are figures from around `theirs`. They can account for one of ours, never refute it.
    """
    figures, pair = list(compare_figures(ours, theirs, nearby)), _Pair(ours, theirs)
    # "Under 5% there is no duty" has the opposite force by right, and the line has judged it.
    judged = any(each.how in ("turned", "example", "refuted") for each in figures)
    force = () if judged else pair.force([each.figures for each in figures if each.figures])
    rest = (
        pair.exceptions(),
        pair.conditions(),
        pair.parties(),
        pair.words(),
        pair.order(),
        pair.rewordings(),
    )
    return Comparison((*figures, *force, *(each for parts in rest for each in parts)))


class _Text:
    """A rule with its lead-ins, and the rule that it sets aside."""

    def __init__(self, rule: Rule) -> None:
        rules = (*(rule.sets_aside.lineage if rule.sets_aside else ()), *rule.lineage)
        self.words = "\n".join(each.words.bare for each in rules)
        spans = ((each.words, *each.asides) for each in reversed(rules))
        self.levels = [plain(" ".join(span.bare for span in each)) for each in spans]
        self.plain = " ".join(self.levels)
        self.excepted = plain(" ".join(each.bare for each in rule.exceptions))
        self.own_denied = [plain(each) for each in denied_words(rule.words.bare)]
        # 정당한 사유 없이 is what 정당한 사유가 있는 경우를 제외하고 comes to.
        saved = (e.bare for e in rule.exceptions[:1] if any(e.start in r.words for r in rules))
        self.denied = [
            *map(plain, saved),
            *(plain(w) for r in rules for w in denied_words(r.words.bare)),
        ]
        self.cast = cast(self.words)


_text = lru_cache(maxsize=8192)(_Text)


class _Pair:
    def __init__(self, ours: Rule, theirs: Rule) -> None:
        self.ours, self.theirs, self.said = ours, theirs, ours.words.bare
        self.own, self.other = _text(ours), _text(theirs)
        self.terms = [term for term in terms_in(self.said) if len(term.form) > 1]
        self.strange = [term for term in self.terms if not term.is_in(self.other.plain)]
        self.we_deny = self._denies(self.own, self.other)
        self.they_deny = self._denies(self.other, self.own)
        # What is owed to a 일반투자자 is not owed to a 전문투자자.
        named = [{p for p, _ in text.cast} & _CLASSES for text in (self.own, self.other)]
        self.beyond = party("전문투자자") in named[0] and named[1] == {party("일반투자자")}
        self.acts = plain(" ".join(rule.act.bare for rule in theirs.lineage))
        waved = (plain(each) for each in _REGARDLESS.findall(self.said))
        self.regardless = any(each not in self.other.plain for each in waved)

    def force(self, limits: list[tuple[Figure, Figure]]) -> Iterator[Aligned]:
        ours, theirs = self.ours, self.theirs
        own, other = ours.force, theirs.force
        if (
            _BURDEN.search(self.said)
            and _BURDEN.search(theirs.words.bare)
            and not is_negative(ours)
        ):
            return  # who bears it is a matter of parties
        if other is FORBIDS and own is not EXEMPTS and any(line.denied for _, line in limits):
            other = own  # "may not exceed" only sets the limit
        if self.beyond and (own in (PERMITS, EXEMPTS) or (not own and is_negative(ours))):
            outcome, how = SAME if other is not PERMITS else OPEN, "beyond"
        elif other is not EXEMPTS and any(line.denied for line, _ in limits):
            outcome, how = (OPEN if self.regardless else SAME), "limit"
        elif ABOUT_PENALTY.search(self.said) and penalties_in(self.other.words):
            certain = "반드시" in self.said and "수 있" in self.other.words
            outcome, how = (
                LAXER if _NO_PENALTY.search(self.said) else STRICTER if certain else SAME,
                "penalty",
            )
        elif own and other:
            outcome, how = self._alike(own) if own is other else self._unlike(own, other)
            if limits and how == "modal" and not any(each.is_authority for each in ours.parties):
                outcome, how = SAME, "limit"  # 7일 안에 철회해야 한다, for 철회할 수 있다
        else:
            outcome, how = self._statement(bool(limits))
        if outcome is LAXER and len(self._excepted()) > 1:
            outcome, how = OPEN, "excepted"
        labels = [
            _LABELS[r.force] if r.force else "해당 없음" if is_negative(r) else "해당"
            for r in (ours, theirs)
        ]
        if labels[0] == labels[1] and outcome is not SAME:
            yield Aligned(Part.CONDITION, outcome, self.said, theirs.words.bare, how)
        else:
            yield Aligned(Part.FORCE, outcome, labels[0], labels[1], how)

    def _alike(self, force: Modality) -> tuple[Outcome, str]:
        if self.we_deny:  # 동의 없이도 할 수 있다, where the rule allows it with consent
            return (LAXER if force.lenient or _SUFFICES.search(self.said) else OPEN), "negated"
        if force.lenient and self.regardless:
            return OPEN, "regardless"
        if force is FORBIDS and self.they_deny and self.regardless:
            return OPEN, "unsaid"
        if force is OBLIGES:
            if self._inverts():
                return OTHER, "inverted"
            if self.terms and self.terms[-1] not in self.strange and not self._does(self.acts):
                return LOOSE, "premise"  # 제정하려면 is no duty to 제정
        return SAME, "unsaid" if self.they_deny else "alike"

    def _unlike(self, own: Modality, other: Modality) -> tuple[Outcome, str]:
        we_deny, they_deny, only = self.we_deny, self.they_deny, _ONLY.search(self.said)
        same_deed = self._does(plain(" ".join(r.act.bare[-_TAIL:] for r in self.theirs.lineage)))
        if own is other.denied and own.lenient:  # 동의를 받으면 된다, for 동의 없이는 안 된다
            waved = we_deny or self.regardless or self._another_approves()
            met = own is PERMITS and they_deny and not waved
            return (LOOSE, "met") if met else (LAXER, "reversed")
        if own is other.denied:
            unswept = (self.theirs.sets_aside or _AS_A_RULE.search(self.said)) and not (
                self.regardless or _ABSOLUTE.search(self.said)
            )
            return (OPEN, "narrower") if we_deny or only or unswept else (STRICTER, "reversed")
        if {own, other} == {FORBIDS, OBLIGES}:  # 동의 없이는 안 된다, for 동의를 받아야 한다
            if we_deny if own is FORBIDS else they_deny != we_deny:
                return LOOSE, "met"
            return (LAXER if own is OBLIGES and same_deed and not only else OPEN), "crossed"
        if (own, other) == (PERMITS, OBLIGES):
            return (LAXER, "waived") if we_deny or self.regardless else (OPEN, "modal")
        if (own, other) == (OBLIGES, PERMITS):
            required = self.theirs.sets_aside or self.ours.conditions
            return (STRICTER if same_deed and not required else OPEN), "modal"
        if (own, other) == (EXEMPTS, FORBIDS) and they_deny:
            return LAXER, "waived"
        return (
            SAME if own.lenient and other.lenient and self.theirs.sets_aside else OPEN
        ), "crossed"

    def _statement(self, limited: bool) -> tuple[Outcome, str]:
        """One of the two only says what is so. To be no 보고 대상 is to be exempt."""
        ours, theirs = self.ours, self.theirs
        own, other = is_negative(ours), is_negative(theirs)
        # A long sentence's last "not" is about its last words only.
        about_it = self._does(plain(theirs.words.bare[-_TAIL:]))
        if own and theirs.force is FORBIDS and _NOT_COVERED.search(self.said):
            return LAXER, "denied"
        if own and theirs.force and theirs.force.lenient and _NOT_BOUND.search(self.said):
            return SAME, "unbound"
        if self._inverts() and not own:
            return OTHER, "inverted"
        if own == other or (limited and not own and (theirs.force or not about_it)):
            if limited or not (self.we_deny or self.regardless):
                how = "described" if own != other else "forced" if ours.force else "plain"
                return SAME, how + " unsaid" * self.they_deny + " negated" * self.we_deny
            without = any(each.kind is Proviso.WITHOUT for each in ours.conditions)
            return (LAXER if self.we_deny and without and not own else OPEN), "negated"
        if FORBIDS in (ours.force, theirs.force):  # 녹취 필요, where not to record is banned
            return (
                (LOOSE, "met")
                if self.they_deny and not (self.we_deny or ours.force)
                else (OPEN, "described")
            )
        return (LAXER if own else OTHER if theirs.force or about_it else OPEN), "denied"

    def exceptions(self) -> Iterator[Aligned]:
        ours, theirs = self.ours, self.theirs
        lifting = [
            *theirs.exceptions,
            *(c.words for c in theirs.conditions if c.kind is Proviso.WITHOUT),
        ]
        strict = ours.force in (FORBIDS, OBLIGES) or not (ours.force or is_negative(ours))
        if strict and lifting and not theirs.sets_aside:
            if sweeping := _ABSOLUTE.search(_QUOTED.sub("", self.said)):
                yield Aligned(Part.EXCEPTION, STRICTER, sweeping[0], lifting[0].bare, "absolute")
            elif len(named := self._excepted()) > (0 if self.regardless else 1):
                words = " ".join(term.form for term in named)
                yield Aligned(
                    Part.EXCEPTION,
                    STRICTER if self.regardless else OPEN,
                    words,
                    lifting[0].bare,
                    "waved",
                )
        cases = [c.words for c in theirs.conditions if c.kind in (Proviso.IF, Proviso.ONLY)]
        if theirs.sets_aside and cases:  # an exception speaks only to a claim that names its case
            main, case = (
                _text(theirs.sets_aside).plain,
                plain("".join(each.text for each in (theirs.words, *cases))),
            )
            if (_AS_A_RULE.search(self.said) and not _ONLY.search(self.said)) or not any(
                t.is_in(case) and t.form not in main for t in self.terms
            ):
                yield Aligned(Part.EXCEPTION, OPEN, self.said, cases[-1].bare, "unnamed")

    def conditions(self) -> Iterator[Aligned]:
        ours, theirs = self.ours, self.theirs
        for step in _STEP.finditer(self.said):
            if any(term.position == step.start() for term in self.strange):
                yield Aligned(Part.CONDITION, OPEN, step[1], how="step")
        if (only := _ONLY.search(self.said)) and not _ONLY.search(self.other.words):
            limit = " ".join(self.said[: only.end()].split()[-4:])
            demanded = theirs.force is OBLIGES or (ours.force and not theirs.force)
            if not any(term.form in limit for term in self.strange) and not ours.force:
                yield Aligned(Part.CONDITION, LOOSE, limit, theirs.words.bare, "only")
            elif demanded and (_SUFFICES.search(self.said) or not ours.force):
                yield Aligned(Part.CONDITION, LAXER, limit, theirs.words.bare, "only")
            elif ours.force not in (FORBIDS, OBLIGES) and any(
                t.form in limit for t in self.strange
            ):
                yield Aligned(Part.CONDITION, OPEN, limit, how="only")
        for each in ours.conditions if ours.force is FORBIDS and theirs.is_flat_ban else ():
            unless = [term for term in self.terms if term.form in each.words.bare][-2:]
            if each.kind is Proviso.WITHOUT and unless and set(unless) <= set(self.strange):
                yield Aligned(Part.CONDITION, LAXER, each.words.bare, theirs.words.bare, "lifted")

    def parties(self) -> Iterator[Aligned]:
        own, other = self.own.cast, self.other.cast
        for who, role in dict.fromkeys(own):
            if who in _CLASSES and self.beyond and is_negative(self.ours):
                continue
            official = who.kind in ("authority", "organ")
            roles = {
                r
                for p, r in other
                if p.is_a(who) or (who.is_a(p) and not (official and p.name in _COMMON))
            }
            peers = [p for p, r in other if r is role and role is not Role.NAMED]
            kin = [
                p for p, _ in other if p.kind == who.kind and not any(p.overlaps(q) for q, _ in own)
            ]
            if (
                not roles
                and who.name not in _COMMON
                and who.kind != "회사"
                and kin
                and who.name not in self.other.plain
            ):
                yield Aligned(Part.PARTY, OTHER, who.name, kin[0].name, "named")
            elif not roles and who.name not in _COMMON and (official or role is not Role.NAMED):
                if not peers or not official:
                    yield Aligned(Part.PARTY, LOOSE, who.name, how=f"absent {who.kind}")
                else:
                    yield Aligned(Part.PARTY, OTHER, who.name, peers[-1].name, "instead")
            elif peers and role not in roles and (official or self._casts(role, who.name, roles)):
                burden = role is Role.ACTS and _BURDEN.search(self.said)
                subject = official and role is Role.ACTS and not self._is_topic(who.name)
                sure = burden or not roles or subject
                yield Aligned(
                    Part.PARTY,
                    OTHER if sure else OPEN,
                    who.name,
                    peers[-1].name,
                    role.name.lower() + " burden" * bool(burden),
                )
        powers = [each for each in self.theirs.parties if each.is_authority]
        if powers and self.ours.force is self.theirs.force is PERMITS and self._is_topic("회사"):
            yield Aligned(Part.PARTY, OTHER, "회사", powers[0].name, "acts")
        known = {each.end for each in mentions(self.said)}
        for found in _SOMEBODY.finditer(self.said):  # such as 보수위원회가, or 채권자에게
            word = self.said[: found.end()].rpartition(" ")[2]
            if (
                found.end() not in known
                and len(word) > 2
                and any(t.form in word for t in self.strange)
            ):
                yield Aligned(Part.PARTY, OPEN, word, how="unknown")

    def _casts(self, role: Role, name: str, roles: set[Role]) -> bool:
        """Whether the claim really gives a party this role: 고객은 확인해야 한다 need not."""
        if role is Role.TOLD:
            return name not in _COMMON or (Role.ACTS in roles and self.ours.force is OBLIGES)
        if _BURDEN.search(self.said):
            return bool(_BURDEN.search(self.other.words))
        alike = self.ours.force is self.theirs.force
        return self._is_topic(name) and alike and (name not in _COMMON or not roles)

    def _is_topic(self, name: str) -> bool:
        return any(each.party.name == name for each in mentions(topic(self.said))[-1:])

    def words(self) -> Iterator[Aligned]:
        """Words that exclude each other. A lead-in may name every kind, so the nearest decide."""
        own, other = penalties_in(self.said), penalties_in(self.other.plain)
        if own - other and not _NO_PENALTY.search(self.said):
            outcome = OTHER if self.theirs.kind is RuleKind.PENALTY else OPEN
            yield Aligned(Part.PENALTY, outcome, ", ".join(sorted(own)), ", ".join(sorted(other)))
        said = self.own.levels[0]
        for members in opposites():
            ours = [
                f
                for m in members
                if (f := m.search(said)) and not _DENIED_WORD.match(said, f.end())
            ]
            levels = (
                [f for m in members if (f := m.search(level))]
                for level in self.other.levels
                if ours
            )
            theirs = next(filter(None, levels), [])
            if theirs and not any(a.re is b.re for a in ours for b in theirs):
                how = "sibling" if ours[0].re.search(self.other.plain) else ""
                yield Aligned(Part.WORD, OTHER, ours[0][0], theirs[0][0], how)
        if rejects := _REJECTS.search(self.said):  # 결의일이 아니라 처분을 마친 날
            before = [term for term in self.terms if term.position < rejects.start()][-2:]
            after = [term for term in self.terms if term.position > rejects.start()][:3]
            if before and set(self.strange).isdisjoint(before) and set(self.strange) & set(after):
                rejected = " ".join(term.form for term in before)
                yield Aligned(Part.WORD, OTHER, self.said[rejects.end() :], rejected, "rejected")

    def order(self) -> Iterator[Aligned]:
        theirs = self.theirs.words.bare
        if _IN_ORDER.search(self.said) and _IN_ORDER.search(theirs):
            listed = [each.split()[-1] for each in self.said.split(",")[:-1] if each.strip()]
            places = [
                found.start() for w in listed if (found := re.search(f"{re.escape(w)},", theirs))
            ]
            if places != sorted(places):
                yield Aligned(Part.WORD, OTHER, self.said, theirs, "order")

    def rewordings(self) -> Iterator[Aligned]:
        """Other words between the same neighbours. Most are harmless, and a few are the error."""
        said, theirs = self.said.split(), self.other.words
        for before, word, after in zip(["", *said], said, [*said[1:], ""], strict=False):
            terms = [term for term in self.terms if term.form in word]
            if not terms or plain(word + after[:2]) in self.other.plain:
                continue
            left, ending = re.escape(before[-3:]), re.escape(word[-1])
            near, far = (f"{ending} {re.escape(after[:size])}" for size in (2, 5))
            between = before and re.search(rf"{left} ((?:\S+ )??\S+)(?={near})", theirs)
            found = between or (after[2:] and re.search(rf"(?<!\S)(\S+)(?={far})", theirs))
            if found and not all(term.is_in(plain(found[1])) for term in terms):
                other = found[1] + word[-1]
                own, named = parties_in(word), parties_in(other)
                swapped = own and named and not any(a.overlaps(b) for a in own for b in named)
                how = "between" if between else "before"
                how += " moved" * set(self.strange).isdisjoint(terms)
                yield Aligned(
                    Part.PARTY if swapped else Part.WORD,
                    OPEN if swapped else LOOSE,
                    word,
                    other,
                    how,
                )

    def _another_approves(self) -> bool:
        """부서장이 승인하면 is not the customer's consent."""
        steps = [step.start() for step in _STEP.finditer(self.said)]
        ends = (term.position + len(term.form) for term in self.strange)
        return any(0 < at - end <= len("이 ") for end in ends for at in steps)

    def _inverts(self) -> bool:
        """연동하지 아니하는 기준 is no duty to 연동."""
        undone = any(f"{term.form}하지" in self.acts for term in self.terms[-3:]) or any(
            f"{term.form}하지아니하는" in self.acts for term in self.terms
        )
        return self.they_deny and undone and self.theirs.force is OBLIGES

    def _does(self, text: str) -> bool:
        deeds = [term for term in self.terms if term.form not in ("주다", "드리다")]
        return bool(deeds) and deeds[-1].is_in(text)

    def _excepted(self) -> list[Term]:
        """The claim's words that the rule has only in its exceptions."""
        main = plain(self.other.words)
        named = (t for t in self.terms if t.form in self.other.excepted and t.form not in main)
        return [*{term.form: term for term in named}.values()]

    def _denies(self, text: _Text, against: _Text) -> bool:
        """Whether one denies a word that both have, and the other does not."""
        shared = [term for term in self.terms if term not in self.strange]
        denied = ([term for term in shared if term.is_in(each)] for each in text.own_denied)
        return any(
            terms and not any(t.is_in(o) for t in terms for o in against.denied) for terms in denied
        )
