"""A Rule is one reading of a clause: who does what, with what force, when, and with which figures.

A statute's clause, a firm's clause and a memo's sentence are all read by `read`. Every part is a
span of the text that was read. A list item, or a table's row, is read under the Rule that leads it.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import lru_cache

from data.korean.conditions import Proviso, conditions, opening, subject
from data.korean.figures import Figure, figures_in, times_in
from data.korean.modality import Modality, Stance, lifts, stances, unspoken
from data.korean.parties import Party, parties_in
from data.korean.penalties import PENALTY
from data.korean.quantities import Bound
from data.korean.sentences import Sentence, Span, sentences, within
from data.law.provision import Clause, Path, Provision
from data.law.table import Table, with_unit

_MARKER = re.compile(
    r"\s*(?:제[\d-]+조(?:의\d+)?\s?[(\[【][^\n]{0,200}?[)\]】](?=\s|$|[①-⑳가-힣]))?"
    r"\s*(?:[①-⑳㉑-㉟]|\(?\d{1,3}(?:[-의]\d+)*[.)](?!\d)|\(?[가-하][.)]|[-▶○●•*](?=\s))?\s*"
)
_NO_RULE = re.compile(r"\s*(?:☞|<?삭 ?제>?[\s.]*$|\S{0,2}\s*$)")
_EXCEPTS = re.compile(r"\s*(?:다만|단[, ]|그러나)")
_BUT = re.compile("[하되]되,")
_GOES_ON = re.compile(r"\s*이 ?(?:경우|때)|.{0,200}또한 같다")
_LIST = r"(?:다음|아래)\s?(?:의\s?)?(?:각\s?[호목]|[과와]\s?같|중|사항|어느)"
_OPENS_LIST = re.compile(_LIST)
_LISTS_EXCEPTIONS = re.compile(rf"{_LIST}[^.,]{{0,30}}?(?:제외하고|외에는)")
_LISTS_CASES = re.compile(rf"{_LIST}[^.,]{{0,25}}?(?:경우|때|해당하면)")
_LISTS_BOUND = re.compile(
    rf"{_LIST}[^,.]{{0,15}}(?:기간|금액|비율|한도)"
    r"(?: ?(?:이내|내에|이하)|[을를] (?:초과하여서는|초과할 수|넘)|(?P<floor> ?이상))"
)
_SAVE_FOR = re.compile(r"(?:경우|때|것|[가-힣])(?:[을를] 제외하고는?| ?이?외에는)")
# Not 제1항(제5호는 제외한다), which only trims a citation.
_LEAVES_OUT = re.compile(
    r"^(?!제\d[^ ]* 제외).*(?:제외(?:한다|하며|하고|하되|함)?(?![가-힣])|다만)"
)
_NARROWS = re.compile(r"한정한다|한한다|한함|만 해당|만을 말한다")
_HOLIDAYS = re.compile(r"(?:산입|포함)하지 (?:아니|않)|(?:휴일|토요일).{0,30}제외")
_OTHER_CASE = re.compile(r"경우(?:에는|는|에도|:)?[ :]|때에는|[은는] [^ ]*\d")
_SIBLING = r"(?<![조\d항])(?<!조 )"
_PARAGRAPHS = re.compile(rf"{_SIBLING}제(\d+)항(?:부터 제(\d+)항까지)?(제\d+호)?")
_ITEMS = re.compile(
    rf"{_SIBLING}(제\d+호(?:의\d+)?)(?:부터 제(\d+)호까지)?|(?<![가-힣])([가-하]목)"
)
_OVERRIDES = re.compile(r"^.{0,60}?(?:[항호조정]|본문|전단|단서)에도? ?불구하고")
_DISAPPLIES = re.compile(r"^(?!.*[」법][을를] 적용).*적용하지 (?:아니|않)[가-힣]{1,3}[\s.]*$")
_DEFINES = re.compile(r"[\"“‘']([^\"“”‘’]{1,60})[\"”’'](?:이?란|이?라 ?함은)")
_DELEGATES = re.compile(
    r"(?:대통령령|총리령|부령|[가-힣]+(?:위원회|원장|협회))[으이가]로? 정"
    r"(?:하여 고시)?하는 [가-힣]+"
)
_FILLS = re.compile('["“]([^"“”]{0,120}(?:정하는|고시하는)[^"“”]{0,60})["”]')
_PUNISHES = re.compile(r"처한다|처하[고며]|부과|병과")
_AN_ACT = re.compile(r"(?:행위|[는할을] 것)[\s.]*$")
_TITLE_OF_A_BAN = re.compile(r"(?:금지|불건전|불공정|부당)(?!.*예외)")
_PROVISIONS_KEPT = 2000


class RuleKind(StrEnum):
    BAN = "금지"
    DUTY = "의무"
    LEAVE = "허용"
    EXEMPTION = "면제"
    DEFINITION = "정의"
    PENALTY = "제재"
    STATEMENT = "규정"


_KINDS = {
    Modality.FORBIDS: RuleKind.BAN,
    Modality.OBLIGES: RuleKind.DUTY,
    Modality.PERMITS: RuleKind.LEAVE,
    Modality.EXEMPTS: RuleKind.EXEMPTION,
    None: RuleKind.STATEMENT,
}


@dataclass(frozen=True, slots=True)
class Condition:
    kind: Proviso
    words: Span


@dataclass(frozen=True, slots=True, eq=False)
class Rule:
    """`who`, `force`, `conditions`, `exceptions` and `delegates` include what its lead-ins give."""

    words: Span  # its own: a sentence, an item, or the part of a sentence that has one force
    act: Span  # what is done: its words after the subject and the last "if"
    kind: RuleKind = RuleKind.STATEMENT
    force: Modality | None = None
    force_words: Span | None = None  # 하여서는 아니 된다, wherever it stands
    who: Span | None = None
    conditions: tuple[Condition, ...] = ()
    exceptions: tuple[Span, ...] = ()  # provisos, their items, and paragraphs that override it
    figures: tuple[Figure, ...] = ()  # its own; each quantity's start:end is in the text
    variants: tuple[tuple[Span, Figure], ...] = ()  # 140%(대주의 경우에는 105%), with the bracket
    asides: tuple[Span, ...] = ()  # all its brackets
    lead: "Rule | None" = None  # the sentence whose list it is in, or which it goes on from
    sets_aside: "Rule | None" = None  # the rule to which it is an exception
    term: Span | None = None  # what a definition defines
    delegates: tuple[Span, ...] = ()  # 대통령령으로 정하는 기간
    fills: Span | None = None  # in a decree: the quoted phrase of the statute that it fills in
    column: Span | None = None  # in a table: the heading above its value
    path: Path = ()

    @property
    def lineage(self) -> tuple["Rule", ...]:
        """Its lead-ins, outermost first, then itself."""
        return (*self.lead.lineage, self) if self.lead else (self,)

    @property
    def parties(self) -> frozenset[Party]:
        return parties_in(self.who.bare) if self.who else frozenset()

    @property
    def all_figures(self) -> tuple[Figure, ...]:
        return tuple(figure for rule in self.lineage for figure in rule.figures)

    @property
    def is_flat_ban(self) -> bool:
        """Nothing lifts it: no exception, no "without consent", no limit to stay within."""
        lifting = (Proviso.WITHOUT, Proviso.ONLY)
        return (
            self.force is Modality.FORBIDS
            and not self.exceptions
            and not any(condition.kind in lifting for condition in self.conditions)
            and not any(
                figure.quantity.bound or figure.bound
                for figure in self.all_figures
                if figure.quantity.value
            )
        )


@lru_cache(maxsize=_PROVISIONS_KEPT)
def rules_of(provision: Provision) -> tuple[Rule, ...]:
    """Every rule of a provision, in reading order."""
    bans = provision.case is None and bool(_TITLE_OF_A_BAN.search(provision.title))
    rules: list[Rule] = []
    leads: dict[int, Rule] = {}
    for path in list(provision.paths()) or [(Clause("", 0, len(provision.text)),)]:
        clause = path[-1]
        lead = leads.get(id(path[-2])) if len(path) > 1 else None
        found = read(provision.text, clause.start, clause.end, lead=lead, path=path)
        if table := provision.table_of(clause):
            found = list(_cells(provision, table, path, lead)) or found
        found = [_banned(rule) if bans else rule for rule in found]
        if found and clause.children:
            opens = (rule for rule in found if _OPENS_LIST.search(rule.words.text))
            leads[id(clause)] = next(opens, found[0])
        rules += found
    return tuple(_with_distant_exceptions(rules))


def _cells(provision: Provision, table: Table, path: Path, lead: Rule | None) -> Iterator[Rule]:
    """A row gives a rule for each value, which holds only under that value's headings."""
    text, row = provision.text, path[-1]
    cells, headings = provision.cells(row), table.cells(text, table.headings)

    def span(start: int, end: int) -> Span:
        return within(text, start, end).span()

    names = [Condition(Proviso.IF, span(c.start, c.end)) for c in cells if c.text and not c.row]
    for cell, heading in zip(cells, headings, strict=True):
        if not cell.row or cell.is_blank:
            continue
        value, column = span(cell.start, cell.end), span(heading.start, heading.end)
        named = " ".join([*cell.row, cell.column])
        whole = replace(span(row.start, row.end), bare=f"{named} {cell.reading}")
        own = read(text, cell.start, cell.end, path=path) or [Rule(value, value, path=path)]
        for rule in own:
            figures = rule.figures
            if rule is own[0] and not rule.force:
                stated = with_unit(rule.words.text, cell.unit)
                figures = tuple(
                    replace(each, quantity=replace(each.quantity, start=cell.start, end=cell.end))
                    for each in figures_in(f"{named}은 {stated}")
                    if each.quantity.start > len(named)
                )
            yield replace(
                rule,
                words=rule.words if rule.force or rule.sets_aside else whole,
                who=column if cell.is_mark else rule.who,
                conditions=(*names, Condition(Proviso.IF, column), *rule.conditions),
                figures=figures,
                lead=lead,
                column=column,
            )


def rules_in(provision: Provision, start: int, end: int) -> list[Rule]:
    """The rules whose own words touch a stretch of the provision's text, such as a quote."""
    return [r for r in rules_of(provision) if r.words.start < end and start < r.words.end]


def read(
    text: str, start: int = 0, end: int | None = None, *, lead: Rule | None = None, path: Path = ()
) -> list[Rule]:
    """The rules of one clause, or of any stretch of prose."""
    end = len(text) if end is None else end
    marker = _MARKER.match(text, start, end)
    rules: list[Rule] = []
    main: list[int] = []  # the rules of the last sentence that was no proviso
    for sentence in sentences(text, marker.end() if marker else start, end):
        if _NO_RULE.match(sentence.bare):
            continue
        before = rules[main[-1]] if main else None
        if before and (_EXCEPTS.match(sentence.bare) or _only_lifts(sentence.bare)):
            found = [_excepting(rule, before) for rule in _sentence(sentence, None, path)]
            for rank in main:
                rules[rank] = _with_exceptions(rules[rank], sentence.span())
        elif before and _GOES_ON.match(sentence.bare):
            found = [_going_on(rule, before) for rule in _sentence(sentence, None, path)]
            main += range(len(rules), len(rules) + len(found))
        else:
            found = list(_sentence(sentence, lead, path))
            main = list(range(len(rules), len(rules) + len(found)))
        rules += found
    return rules


def _sentence(sentence: Sentence, lead: Rule | None, path: Path) -> Iterator[Rule]:
    """A sentence may give one duty and then another: …하여야 하며, …할 수 있다."""
    bare = sentence.bare
    cuts: list[tuple[int, Stance | None]] = [(s.end, s) for s in stances(bare) if s.asserted]
    cuts += [
        (each.end(), None)
        for each in _BUT.finditer(bare)
        if not any(abs(each.end() - end) < 3 for end, _ in cuts)
    ]
    cuts.sort(key=lambda cut: cut[0])
    if not cuts or len(bare[cuts[-1][0] :].strip(" .,")) > 3:
        cuts.append((len(bare), unspoken(bare)))
    start, first = opening(bare), None
    for end, stance in [*cuts[:-1], (len(bare), cuts[-1][1])]:
        rule = _part(sentence, start, end, stance, path)
        if first and rule.who is None:
            shared = () if rule.conditions else first.conditions
            rule = replace(rule, who=first.who, conditions=(*shared, *rule.conditions))
        first, start = first or rule, end
        yield _under(rule, lead) if lead else rule


def _part(sentence: Sentence, start: int, end: int, stance: Stance | None, path: Path) -> Rule:
    bare, span = sentence.bare, sentence.span
    verb = stance.start if stance else end
    found = list(conditions(bare, start, verb))
    past = max(
        (last for kind, _, last in found if kind in (Proviso.IF, Proviso.EVEN)), default=start
    )
    named = subject(bare, start, verb)
    if named and not named[2]:  # a subject inside an "if" may be someone else
        named = subject(bare, past, verb) or (named if stance else None)
    asides = sentence.asides(start, end)
    brackets = [aside for _, aside in asides]
    term, fills = _DEFINES.search(bare, start, end), _FILLS.search(bare, start, end)
    force = stance.modality if stance else None
    punishes = PENALTY.search(bare, start, end) and _PUNISHES.search(
        bare, max(start, end - 25), end
    )
    return Rule(
        words=span(start, end),
        act=span(max(past, named[1] + 1 if named and named[2] else start), end),
        kind=RuleKind.PENALTY
        if punishes
        else RuleKind.DEFINITION
        if term and not fills
        else _KINDS[force],
        force=force,
        force_words=span(bare.rfind(" ", start, verb) + 1 or start, stance.end) if stance else None,
        who=span(*named[:2]) if named and not term else None,
        conditions=(
            *(Condition(kind, span(first, last)) for kind, first, last in found),
            *(Condition(Proviso.ONLY, aside) for aside in brackets if _NARROWS.search(aside.bare)),
        ),
        exceptions=(
            *(
                span(_saved_from(bare, start, each.start()), each.end())
                for each in _SAVE_FOR.finditer(bare, start, end)
            ),
            *(
                aside
                for aside in brackets
                if _LEAVES_OUT.search(aside.bare) and not _HOLIDAYS.search(aside.bare)
            ),
        ),
        figures=tuple(_figures(sentence, start, end, asides)),
        variants=tuple(
            (aside, figure)
            for aside in brackets
            if _OTHER_CASE.search(aside.bare)
            for figure in _bracketed(sentence, aside)
        ),
        asides=tuple(brackets),
        term=span(*term.span(1)) if term and not fills else None,
        delegates=()
        if fills
        else tuple(span(*each.span()) for each in _DELEGATES.finditer(bare, start, end)),
        fills=span(*fills.span(1)) if fills else None,
        path=path,
    )


def _saved_from(bare: str, start: int, end: int) -> int:
    named = subject(bare, start, end)
    return named[1] + 1 if named and named[2] else start


def _figures(
    sentence: Sentence, start: int, end: int, asides: list[tuple[int, Span]]
) -> Iterator[Figure]:
    words = sentence.bare[start:end]
    skipping = {at - start for at, aside in asides if _HOLIDAYS.search(aside.bare)}
    found = sorted([*figures_in(words), *times_in(words)], key=lambda each: each.quantity.start)
    for figure in found:
        place = sentence.span(start + figure.quantity.start, start + figure.quantity.end)
        quantity = replace(figure.quantity, start=place.start, end=place.end)
        yield replace(figure, quantity=quantity, skips_holidays=figure.quantity.end in skipping)
    for _, aside in asides:
        if not _OTHER_CASE.search(aside.bare):
            yield from _bracketed(sentence, aside)


def _bracketed(sentence: Sentence, aside: Span) -> Iterator[Figure]:
    inner = within(sentence.text, aside.start, aside.end)
    return _figures(inner, 0, len(inner.bare), [])


def _under(item: Rule, lead: Rule) -> Rule:
    """An item has no verb of its own: its lead-in's ban or duty falls on it."""
    words, label = lead.words.bare, item.path[-1].label if item.path else ""
    a_case = item.words.bare.rstrip(" .").endswith("경우") and not _OPENS_LIST.search(words)
    excepted = bool(_LISTS_EXCEPTIONS.search(words) or (a_case and "경우를 제외하고" in words))
    force, kind = lead.force, lead.kind
    if excepted and force:
        force, kind = force.denied, _KINDS[force.denied]
    # "…할 것" under a leave or an exception is a requirement of it, and has no force of its own.
    ending = item.words.bare.rstrip(" .")[-1:]
    finite = item.force and not (force and (ending == "음" or (ending == "것" and force.lenient)))
    own = [Condition(Proviso.IF, item.words)] if _LISTS_CASES.search(words) and not finite else []
    bound = _LISTS_BOUND.search(words)
    listed = bound and (Bound.AT_LEAST if bound["floor"] else Bound.AT_MOST)
    return replace(
        item,
        act=lead.act if own and not _AN_ACT.search(item.words.bare) else item.act,
        kind=item.kind if finite or item.term else kind,
        force=item.force if finite else force,
        force_words=item.force_words if finite else lead.force_words,
        who=(item.who if _speaks(item) else None) or lead.who,
        conditions=(
            *(each for each in lead.conditions if not _OPENS_LIST.search(each.words.bare)),
            *own,
            *(each for each in item.conditions if not own or each.kind is not Proviso.IF),
        ),
        exceptions=(
            *item.exceptions,
            *(each for each in lead.exceptions if not excepted and _reaches(each, label)),
        ),
        figures=tuple(replace(each, bound=each.bound or listed) for each in item.figures),
        lead=lead,
        sets_aside=lead if excepted else lead.sets_aside,
        term=item.term or lead.term,
        delegates=(*lead.delegates, *item.delegates),
        fills=item.fills or lead.fills,
    )


def _speaks(item: Rule) -> bool:
    """Only a whole sentence has a subject of its own. 고객이 오인하게 하는 행위 has the firm's."""
    return item.force is not None and not _AN_ACT.search(item.words.bare)


def _reaches(exception: Span, label: str) -> bool:
    """다만, 제2호의 경우에는 … leaves the other items alone."""
    named = {item or sub for item, _, sub in _ITEMS.findall(exception.bare)}
    if not label or not any(each[-1] == label[-1] for each in named) or "부터" in exception.bare:
        return True
    return label in named


def _only_lifts(sentence: str) -> bool:
    return lifts(sentence[-30:]) and not _PARAGRAPHS.search(sentence)


def _excepting(proviso: Rule, main: Rule) -> Rule:
    """그러하지 아니하다 takes its force from the rule that it lifts."""
    force = proviso.force or (
        main.force.denied if main.force and lifts(proviso.words.bare) else None
    )
    kind = _KINDS[force] if proviso.kind is RuleKind.STATEMENT else proviso.kind
    who = proviso.who if proviso.force and proviso.who else main.who
    return replace(proviso, force=force, kind=kind, who=who, sets_aside=main)


def _going_on(rule: Rule, before: Rule) -> Rule:
    if "또한 같다" in rule.words.bare:
        rule = replace(rule, force=before.force, kind=before.kind, force_words=before.force_words)
    return replace(rule, who=rule.who or before.who, lead=before, sets_aside=before.sets_aside)


def _banned(rule: Rule) -> Rule:
    """A decree lists the acts that its statute bans, and only the title says so."""
    if rule.force or rule.sets_aside or not rule.words.bare.rstrip(" .").endswith("행위"):
        return rule
    return replace(rule, force=Modality.FORBIDS, kind=RuleKind.BAN)


def _with_exceptions(rule: Rule, *exceptions: Span) -> Rule:
    return replace(rule, exceptions=tuple(dict.fromkeys((*rule.exceptions, *exceptions))))


def _with_distant_exceptions(rules: list[Rule]) -> Iterator[Rule]:
    """The items of a proviso, and 제1항에도 불구하고, stand apart from the rule that they limit."""
    paragraphs: dict[str, Rule] = {}
    by_rule: dict[int, list[Span]] = {}
    by_label: dict[str, list[Span]] = {}
    overriding: dict[int, Rule] = {}
    for rule in rules:
        paragraphs.setdefault(rule.path[0].label, rule)
        if rule.sets_aside and rule.lead:
            by_rule.setdefault(rule.sets_aside.words.start, []).append(rule.words)
        elif not rule.sets_aside:
            for label in _overridden(rule.lineage[0]):
                if (main := paragraphs.get(label.partition("항")[0] + "항")) and main.path[
                    0
                ] is not rule.path[0]:
                    by_label.setdefault(label, []).append(rule.words)
                    overriding.setdefault(id(rule), main)
    for rule in rules:
        labels = [clause.label for clause in rule.path]
        found = by_rule.get(rule.words.start, [])
        if not rule.sets_aside:
            found = [*found, *by_label.get(labels[0], ())]
            found += by_label.get("".join(labels[:2]), ()) if len(labels) > 1 else ()
        if main := overriding.get(id(rule)):
            lifted = main.force.denied if main.force and lifts(rule.lineage[0].words.bare) else None
            kind = _KINDS[lifted] if lifted and not rule.force else rule.kind
            rule = replace(rule, force=rule.force or lifted, kind=kind, sets_aside=main)
        yield _with_exceptions(rule, *found) if found else rule


def _overridden(rule: Rule) -> Iterator[str]:
    words = rule.words.bare
    overrides = _OVERRIDES.search(words)
    named = overrides[0] if overrides else words if _DISAPPLIES.search(words) else ""
    for first, last, item in _PARAGRAPHS.findall(named):
        for number in range(int(first), min(int(last or first), int(first) + 20) + 1):
            yield f"제{number}항{item}"
