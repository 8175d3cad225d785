"""The law's side of a comparison: a provision's Rules, with its references followed."""

import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import date
from functools import lru_cache
from itertools import groupby

from data.cases.outline import QUOTABLE
from data.citations.pinpoints import clause_at
from data.korean.conditions import Proviso
from data.korean.figures import Figure, figures_in
from data.law.library import Library
from data.law.provision import ID_SEPARATOR, Provision, pinpoint
from data.law.reference import Reference, Relation
from data.law.rule import Condition, Rule, RuleKind, read, rules_of
from data.law.source import Authority
from data.references.delegation import delegated
from workflow.check.terms import plain

_SIBLING = re.compile(r"(?<![조\d항])(?<!조 )(?:제\d+항(?:제\d+호)?|제\d+호)")
_AN_AMOUNT = re.compile(r"정하는 (?:금액|기간|비율|규모|기한|한도|수|나이|연령|날|시간)")
_HEADED = re.compile(r"([가-힣][가-힣, ]{1,30}):")
AWARD = "배상비율은"
_LONGEST_SHARED = 2000  # the sentences of a longer clause, such as a 별표, share no subject
_SAYS_LITTLE = 50
_MOST_BORROWED = 4
_PROVISIONS_KEPT = 1500


@dataclass(frozen=True, eq=False)
class LawRule:
    """A decree's Rule is led by the sentence that it fills in, and has its force and bounds."""

    rule: Rule
    provision: Provision
    day: date
    own: str  # this and the three below have been through `plain`
    led: tuple[str, ...]  # its title, its lead-ins, and the rule that it sets aside
    borrowed: tuple[str, ...]  # its items, the rest of its clause, and what it refers to
    whole: str
    nearby: tuple[Figure, ...]  # the figures of its provision
    refers: frozenset[str]  # the provisions that it and its lead-ins name
    heading: tuple[str, ...]  # whom its item is for: the 투자성 of "투자성 상품: … 7일"
    headings: frozenset[tuple[str, ...]]  # and those of its paragraph's items

    @property
    def evidence_id(self) -> str:
        return self.provision.evidence_id


class LawBook:
    """The provisions read so far, shared by every check of one generation."""

    def __init__(self, library: Library) -> None:
        self.library = library
        self.rules = lru_cache(_PROVISIONS_KEPT)(self._rules)
        self.below = lru_cache(4 * _PROVISIONS_KEPT)(self._below)

    def name(self, law: LawRule) -> str:
        provision, place = law.provision, pinpoint(law.rule.path)
        if provision.case:
            return f"{provision.case.tribunal} {provision.citation_id}"
        gap = "" if place.startswith("제") or not place else " "
        return f"{self.library.sources[provision.source].name} {provision.citation_id}{gap}{place}"

    def authority(self, evidence_id: str) -> Authority:
        return self.library.sources[evidence_id.partition(ID_SEPARATOR)[0]].authority

    def is_own(self, evidence_id: str) -> bool:
        return self.authority(evidence_id) is Authority.FIRM_RULE

    def kin(self, cited: Collection[str], day: date, *, penalties: bool = True) -> set[str]:
        """What citing a provision also stands for: its decree, the 고시 under that, its penalty."""
        decrees = self.linked(cited, day, Relation.IMPLEMENTS)
        notices = self.linked(decrees, day, Relation.IMPLEMENTS)
        punishing = self.linked(cited, day, Relation.PENALISES) if penalties else []
        return {*cited, *decrees, *notices, *punishing}

    def linked(self, evidence_ids: Iterable[str], day: date, relation: Relation) -> list[str]:
        found = (r for each in evidence_ids for r in self.library.references_to(each, day))
        return list(
            dict.fromkeys(r.origin for r in found if r.relation is relation and self._same_lane(r))
        )

    def _same_lane(self, reference: Reference) -> bool:
        """A rulebook that restates an article is no part of it."""
        ends = (reference.origin, reference.target)
        return len({self.library.sources[end.partition(ID_SEPARATOR)[0]].lane for end in ends}) == 1

    def _below(self, law: LawRule) -> list[str]:
        path = law.rule.path
        lower = delegated(self.library, law.provision, path, law.day)
        if not lower and len(path) > 1:
            lower = delegated(self.library, law.provision, path[:1], law.day)[:1]
        return [provision.evidence_id for provision, _ in lower]

    def _rules(self, evidence_id: str, day: date) -> list[LawRule]:
        provision = self.library.in_force(evidence_id, day)
        return list(self._read(provision, day)) if provision else []

    def _read(self, provision: Provision, day: date) -> Iterator[LawRule]:
        rules = _of_a_case(provision) if provision.case else [*_with_brackets(rules_of(provision))]
        source = self.library.sources[provision.source]
        whole = plain(" ".join([source.name, *provision.headings[-2:], provision.text]))
        references: dict[str, list[Reference]] = {}
        for reference in self.library.references_from(provision.evidence_id, day):
            references.setdefault(reference.origin_pinpoint, []).append(reference)
        nearby = tuple(figure for rule in rules for figure in rule.figures)
        paragraphs = groupby(rules, lambda rule: rule.path[0].start)
        headings = {start: frozenset(map(_heading, group)) for start, group in paragraphs}
        words = lru_cache(None)(lambda text: plain(text))
        followed = lru_cache(None)(
            lambda rule: list(self._followed(rule, provision, references, day))
        )
        for rule in rules:
            above = (*(rule.sets_aside.lineage if rule.sets_aside else ()), *rule.lineage)
            targets = [each for one in above for each in followed(one)]
            filled = _filled(
                rule, [r for one in rule.lineage for _, _, named in followed(one) for r in named]
            )
            clause = rule.path[-1]
            short = clause.end - clause.start <= _LONGEST_SHARED and not provision.case
            borrowed = [provision.text[clause.start : clause.stop]] if short else []
            borrowed += [
                one.words.text for _, _, named in targets for r in named for one in r.lineage
            ]
            led = [
                provision.title,
                *(title for _, title, _ in targets),
                *(each.words.text for each in filled.lineage[:-1]),
                *(each.words.text for each in above if each not in rule.lineage),
            ]
            # 제4조제6항을 위반한 자 and 제1항의 기간은 have no other words for their matter.
            terse = len(rule.words.bare) < _SAYS_LITTLE and _SIBLING.match(rule.words.bare)
            if terse or rule.kind is RuleKind.PENALTY:
                led += [
                    r.words.text if terse else r.act.text
                    for _, _, named in followed(rule)
                    for r in named[:1]
                ]
            yield LawRule(
                filled,
                provision,
                day,
                own=plain(" ".join(span.bare for span in (rule.words, *rule.asides))),
                led=tuple(map(words, dict.fromkeys(led))),
                borrowed=tuple(map(words, dict.fromkeys(borrowed))),
                whole=whole,
                nearby=nearby,
                refers=frozenset(target for target, _, _ in targets),
                heading=_heading(rule),
                headings=headings[rule.path[0].start],
            )

    def _followed(
        self, rule: Rule, provision: Provision, references: dict[str, list[Reference]], day: date
    ) -> Iterator[tuple[str, str, list[Rule]]]:
        """제2항에 따른 비율 and 법 제17조를 위반한 자 say what they are about only by reference."""
        words = rule.words.bare
        for sibling in _SIBLING.findall(words)[:_MOST_BORROWED]:
            yield provision.evidence_id, "", _rules_at(provision, sibling)[:1]
        named = [
            r
            for r in references.get(pinpoint(rule.path), ())
            if r.target.partition(ID_SEPARATOR)[2] in words
        ]
        for reference in named[:_MOST_BORROWED]:
            target = self.library.in_force(reference.target, day)
            if target and target.evidence_id != provision.evidence_id:
                found = _rules_at(target, reference.target_pinpoint)
                cites = reference.relation is Relation.CITES
                yield reference.target, target.title, found[:1] if cites else found


def _with_brackets(rules: Iterable[Rule]) -> Iterator[Rule]:
    """고객(전문투자자는 제외한다)에게 교부하여야 한다 also says that someone is exempt."""
    for rule in rules:
        yield rule
        for aside in rule.asides if rule.force else ():
            if aside in rule.exceptions and rule.force:
                case = (Condition(Proviso.IF, aside),)
                yield Rule(
                    aside,
                    rule.act,
                    force=rule.force.denied,
                    who=rule.who,
                    conditions=case,
                    sets_aside=rule,
                    path=rule.path,
                )


def _heading(rule: Rule) -> tuple[str, ...]:
    if rule.column:  # 팀장 한도, 전결권자 › 사원·대리
        names = re.split("[·ㆍ,]", rule.column.bare.rpartition("›")[2])
        return tuple(plain(name.split()[0]) for name in names if name.strip())
    headed = next(filter(None, (_HEADED.match(each.words.bare) for each in rule.lineage[1:])), None)
    kinds = (each.split()[0] for each in headed[1].split(",") if each.strip()) if headed else ()
    return tuple(each for each in kinds if len(each) > 2)


def _rules_at(provision: Provision, place: str) -> list[Rule]:
    path = clause_at(provision, place) or provision.clauses[:1]
    return [rule for rule in rules_of(provision) if path and rule.path[-1].start == path[-1].start]


def _of_a_case(provision: Provision) -> list[Rule]:
    """Only the tribunal's own words count. Its 배상비율 is a rule of its own."""
    assert provision.case
    rules = [rule for rule in rules_of(provision) if rule.path[-1].role in QUOTABLE]
    if rules and (ratio := provision.case.compensation_ratio):
        stating = next((rule for rule in rules if ratio in rule.words.text), rules[0])
        rules += read(f"{AWARD} {ratio}이다", path=stating.path)
    return rules


def _filled(rule: Rule, named: list[Rule]) -> Rule:
    phrase = rule.fills.bare if rule.fills else ""
    asking = (each for each in named if plain(phrase) in plain(each.words.text + each.words.bare))
    if not phrase or (upper := next(asking, None)) is None:
        return rule
    inside = (
        each for each in (*upper.exceptions, *upper.asides) if plain(phrase) in plain(each.bare)
    )
    place = next((each for each in inside if each.start in upper.words), None)
    excepted = place in upper.exceptions
    if place and not excepted and ("산입" in place.bare or not _AN_AMOUNT.search(phrase)):
        upper = replace((read(place.text) or [upper])[0], lead=upper)  # 5일(…날은 산입하지 않는다)
    force = upper.force.denied if excepted and upper.force else upper.force
    own_force = rule.sets_aside or (rule.force and not (force and force.lenient))
    return replace(
        _led_by(rule, upper),
        force=rule.force if own_force else force,
        kind=rule.kind if rule.force or excepted else upper.kind,
        who=rule.who or upper.who,
        conditions=(*upper.conditions, *rule.conditions),
        exceptions=rule.exceptions if excepted else (*rule.exceptions, *upper.exceptions),
        sets_aside=rule.sets_aside or (upper if excepted else upper.sets_aside),
        figures=tuple(_spliced(figure, phrase, upper) for figure in rule.figures),
    )


def _led_by(rule: Rule, upper: Rule) -> Rule:
    return replace(rule, lead=_led_by(rule.lead, upper) if rule.lead else upper)


def _spliced(figure: Figure, phrase: str, upper: Rule) -> Figure:
    """A decree says only 1천만원. Its statute's "정하는 금액 이상" has the bound and the start."""
    amount = _AN_AMOUNT.search(phrase)
    before, found, after = upper.words.bare.partition(phrase[: amount.end()] if amount else "\0")
    if not found:
        return figure
    before = (
        re.sub(r"\S+ ?(?:이[내하상]|의 범위)\S* ?(?:\S+ )?$", "", before)
        if any(f.ceiling for f in upper.figures)
        else before
    )
    spliced = figures_in(f"{before}{figure.quantity.text}{after}")
    there = next((each for each in spliced if each.quantity.start == len(before)), None)
    if there is None:
        return figure
    bound = figure if figure.bound else there
    return replace(
        bound,
        quantity=replace(figure.quantity, bound=bound.quantity.bound),
        since=figure.since or there.since,
        before=figure.before if figure.since else there.before,
        backwards=figure.backwards or there.backwards,
        skips_holidays=figure.skips_holidays,
        ceiling=figure.ceiling,
    )
