"""Read a provision as rules: each sentence or item, with all that its place in the text adds."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from datetime import date

from data.cases.outline import QUOTABLE
from data.citations.pinpoints import clause_at
from data.korean.figures import figures_in
from data.korean.marks import without_marks
from data.korean.modality import Modality, lifts, modality
from data.law.library import Library
from data.law.provision import ID_SEPARATOR, Clause, Kind, Provision, pinpoint
from data.law.reference import Reference, Relation
from data.vocabulary.case_summaries import summaries_of
from workflow.check.evidence.sentences import parts_of, plain, sentences_of
from workflow.check.evidence.slots import (
    QUOTED_PHRASE,
    Slot,
    slots_in,
    with_listed_bound,
    with_upper_bound,
)
from workflow.check.reading.assertion import LAW_TITLE

Path = tuple[Clause, ...]

_OPENING = re.compile(
    r"^\s*(?:제[\d-]+조(?:의\d+)?\s?\([^()]{0,200}\)|[①-⑳㉑-㉟]|\d{1,3}(?:의\d+)?[.)]|[가-하]\.)"
)
_PROVISO = re.compile(r"\s*(?:다만|단,|그러나)")
_OTHER_CASE = re.compile("경우(?:에는|는|에도|:)?[ :]|때에는|다만|제외|[은는] [^ ]*\\d")
_OVERRIDES = re.compile(r"(?:[항호조정]|본문|전단)에도? ?불구하고")
_OPENS_LIST = re.compile(r"(?:다음|아래)\s?(?:의\s?)?(?:각\s?[호목]|[과와]\s?같|중|사항|어느)")
_SIBLING = re.compile(r"(?<![조\d항])(?<!조 )(?:제\d+항(?:제\d+호)?|제\d+호)")
_QUOTED_AMOUNT = re.compile(
    '["“]([^"“”]{0,120}정하는 (?:금액|기간|비율|규모|기한|한도|수|나이'
    '|연령)(?: 이[상내하][^"“”]{0,40})?)["”]'
)
_LISTS_EXCEPTIONS = re.compile(r"다음 ?각 ?[호목][^.,]{0,25}?(?:제외하고|외에는)")
_HEADED = re.compile(r"\s*([가-힣][가-힣, ]{1,30}):")
_REFRAIN = re.compile(r"지\s?(?:아니\s?할|않을|말)\s?것[\s.]*$")
_REQUIRE = re.compile(r"[할을될둘] 것[\s.]*$")
_TITLE_OF_A_BAN = re.compile(r"금지|불건전|불공정|부당")
_SKIPS_HOLIDAYS = re.compile(
    r"\([^()]{0,80}(?:(?:산입|포함)하지 (?:아니|않)|(?:휴일|토요일)[^()]{0,30}제외)"
)
_MOST_BORROWED = 3
_ACT = 32
_SAYS_LITTLE = 50


@dataclass(frozen=True, eq=False)
class Rule:
    provision: Provision
    day: date
    path: Path
    words: str  # its own, without asides
    said: tuple[str, ...]  # squeezed: its own words, its lead-ins' and the title
    borrowed: tuple[str, ...]  # what it refers to, or sets aside
    background: tuple[str, ...]
    force: Modality | None = None
    exception: bool = False
    slots: tuple[Slot, ...] = ()
    specific: tuple[str, ...] = ()  # the part of `said` that its top clause's other items lack
    act: str = ""  # its last words, which say what is done
    lead_in: str = ""  # the sentences above it, without asides
    headings: tuple[str, ...] = ()  # whom its item is for: the 투자성 of "투자성 상품: … 7일"
    case: str = ""  # for a figure in brackets: when it applies in place of the rule's own
    fills: tuple[str, str] | None = None  # the provision and the phrase whose figure it gives
    refers: frozenset[str] = field(default_factory=frozenset)

    @property
    def evidence_id(self) -> str:
        return self.provision.evidence_id


def rules_of(library: Library, provision: Provision, day: date) -> list[Rule]:
    return list(_Reader(library, provision, day).rules())


class _Reader:
    def __init__(self, library: Library, provision: Provision, day: date) -> None:
        self._library, self._provision, self._day = library, provision, day
        self._references: dict[str, list[Reference]] = defaultdict(list)
        for reference in library.references_from(provision.evidence_id, day):
            self._references[reference.origin_pinpoint].append(reference)

    def rules(self) -> Iterator[Rule]:
        provision = self._provision
        source = self._library.sources[provision.source]
        around = [*provision.headings[-2:], *summaries_of(provision), provision.text]
        root = Rule(
            provision,
            self._day,
            (),
            "",
            said=(plain(provision.title),),
            borrowed=(plain(source.name),),
            background=tuple(map(plain, around)),
        )
        openers: dict[int, Rule] = {}
        for path in list(provision.paths()) or [(Clause("", 0, len(provision.text)),)]:
            if provision.kind is Kind.CASE and path[-1].role not in QUOTABLE:
                continue
            above = openers.get(path[-2].start, root) if len(path) > 1 else root
            rules = list(self._clause(path, above))
            if rules and path[-1].children:
                opening = (rule for rule in rules if _OPENS_LIST.search(rule.words))
                opener = next(opening, rules[0])
                if opener.force and _LISTS_EXCEPTIONS.search(opener.words):
                    opener = replace(opener, force=opener.force.denied, exception=True)
                openers[path[-1].start] = opener
            yield from rules

    def _clause(self, path: Path, above: Rule) -> Iterator[Rule]:
        clause = path[-1]
        text = _OPENING.sub("", without_marks(self._provision.text[clause.start : clause.end]))
        main: Rule | None = None
        for sentence, asides in sentences_of(LAW_TITLE.sub("", text)):
            if sentence.lstrip().startswith("☞") or len(sentence.strip()) < 3:
                continue
            base = self._with_references(replace(above, path=path), sentence)
            if main:
                items = plain(self._provision.text[clause.end : clause.stop])
                inherited = (*main.said, *main.borrowed, items)
                base = replace(base, borrowed=(*base.borrowed, *inherited))
            rules = list(self._sentence(sentence, asides, base, above, main))
            main = main or rules[0]
            yield from rules

    def _sentence(
        self,
        sentence: str,
        asides: list[tuple[int, str]],
        base: Rule,
        above: Rule,
        main: Rule | None,
    ) -> Iterator[Rule]:
        exception = above.exception or "의 예외" in self._provision.title
        exception |= bool(_PROVISO.match(sentence) or _OVERRIDES.search(sentence))
        parts = parts_of(sentence)
        found = []
        for start, end, force in parts:
            words = sentence[start:end]
            own = [(at - start, aside) for at, aside in asides if start < at <= end]
            ordinary = [
                aside for _, aside in own if not (figures_in(aside) and _OTHER_CASE.search(aside))
            ]
            defining = [slot for aside in ordinary for slot in slots_in(aside)]
            if lifts(words) and (lifted := (main or base).force):
                force = lifted.denied
            rule = replace(
                base,
                words=words,
                said=(plain(words), plain(sentence[:start]), *base.said),
                borrowed=(
                    *base.borrowed,
                    *map(plain, ordinary),
                    *([plain(sentence)] if len(parts) > 1 else []),
                ),
                specific=(plain(words), *(above.specific if len(base.path) > 2 else ())),
                case="",
                headings=_headings(words, base),
                act=plain(words[-_ACT:]) + ("" if force else above.act),
                force=force or self._implied_force(words, base, main),
                exception=exception,
                slots=(*self._slots(words, own, base), *defining, *above.slots),
                lead_in=f"{above.lead_in} {above.words}".strip(),
            )
            yield rule
            for at, aside in own:
                if aside not in ordinary:  # 140%(대주의 경우에는 105%)
                    slots = list(slots_in(f"{aside} {words[at:][:12]}", limit=len(aside)))
                    around = plain(words[max(0, at - 45) : at + 20])
                    slots = [replace(slot, near=slot.near + around) for slot in slots]
                    replaced = {slot.figure.measure for slot in slots}
                    slots += [slot for slot in rule.slots if slot.figure.measure not in replaced]
                    said = (plain(aside), *rule.said)
                    found.append(
                        replace(
                            rule,
                            said=said,
                            specific=said[:1],
                            case=aside.partition("경우")[0],
                            exception=True,
                            slots=tuple(slots),
                        )
                    )
        yield from found

    def _implied_force(self, words: str, base: Rule, main: Rule | None) -> Modality | None:
        """An item has no verb of its own: its lead-in's ban or duty falls on it."""
        if base.force in (None, Modality.OBLIGES) and _REFRAIN.search(words):
            return Modality.FORBIDS
        if base.force is None and _REQUIRE.search(words):
            return Modality.OBLIGES
        # A decree lists the acts that its statute bans, and only the title says so.
        is_act = words.rstrip(" .").endswith("행위")
        if base.force is None and is_act and _TITLE_OF_A_BAN.search(self._provision.title):
            return None if re.search("예외", self._provision.title) else Modality.FORBIDS
        if main:
            return main.force if "또한 같다" in words else None
        return base.force

    def _slots(self, words: str, asides: list[tuple[int, str]], base: Rule) -> Iterator[Slot]:
        skipping = [at for at, aside in asides if _SKIPS_HOLIDAYS.match(f"({aside}")]
        for slot in slots_in(words):
            slot = replace(slot, skips_holidays=slot.figure.quantity.end in skipping)
            slot = with_upper_bound(slot, f"{base.words} {words}", base.said)
            yield with_listed_bound(slot, f"{base.lead_in} {base.words}")

    def _with_references(self, base: Rule, sentence: str) -> Rule:
        """제2항에 따른 비율 and 법 제17조를 위반한 자 say what they are about only by reference."""
        provision, library = self._provision, self._library
        said, borrowed, refers = list(base.said), list(base.borrowed), set(base.refers)
        force, fills = base.force, base.fills
        for sibling in _SIBLING.findall(sentence)[:_MOST_BORROWED]:
            if path := clause_at(provision, sibling):
                words = plain(provision.text[path[-1].start : path[-1].end])
                (said if len(sentence) < _SAYS_LITTLE else borrowed).append(words)
        named = [
            reference
            for reference in self._references.get(pinpoint(base.path), ())
            if reference.target.partition(ID_SEPARATOR)[2] in sentence
        ]
        for reference in named[:_MOST_BORROWED]:
            entry = library.entry(reference.target, self._day)
            if entry is None or entry.deleted or reference.target == provision.evidence_id:
                continue
            refers.add(reference.target)
            if reference.relation is Relation.CITES:
                borrowed.append(plain(entry.title))
                continue
            target = library.load(entry)
            path = clause_at(target, reference.target_pinpoint) or target.clauses[:1]
            upper = [without_marks(target.text[clause.start : clause.end]) for clause in path]
            said.append(plain(entry.title))
            if reference.relation is Relation.IMPLEMENTS and QUOTED_PHRASE.search(sentence):
                said += map(plain, upper)
                if amount := _QUOTED_AMOUNT.search(sentence):
                    fills = reference.target, plain(amount[1])
                    force = force or _force_around(amount[1], upper)
            else:
                borrowed += map(plain, upper)
        return replace(
            base,
            said=tuple(said),
            borrowed=tuple(borrowed),
            refers=frozenset(refers),
            force=force,
            fills=fills,
        )


def _headings(words: str, base: Rule) -> tuple[str, ...]:
    headed = _HEADED.match(words) if len(base.path) > 1 else None
    return (
        tuple(plain(each.split()[0]) for each in headed[1].split(",") if each.strip())
        if headed
        else base.headings
    )


def _force_around(phrase: str, upper: list[str]) -> Modality | None:
    """A decree that fills in a sum or a period has the force of the sentence that asks for it."""
    asking = (words for words, _ in sentences_of(" ".join(upper)) if phrase in words)
    return modality(next(asking, ""))
