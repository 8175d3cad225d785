"""Read a provision as rules: each sentence or item, with all that its place in the text adds."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from datetime import date

from data.cases.outline import QUOTABLE
from data.citations.pinpoints import clause_at
from data.law.library import Library
from data.law.modality import Modality, lifts, modality, stances
from data.law.provision import Clause, Kind, Provision, pinpoint
from data.law.quantities import Bound
from data.law.reference import Reference, Relation
from data.law.text import squeeze
from data.parse.marks import without_marks
from data.vocabulary.plain_words import plain_words
from workflow.check.reading.figures import Figure, figures_in

Path = tuple[Clause, ...]

_SENTENCE_BREAK = re.compile(r"(?<=[다것자]\.)\s+|(?<=[가-힣)]\.)\s+(?=다만|이 경우)|\n")
_BRACKET = re.compile(r"[(\[{（)\]}）]")
_OPENING = re.compile(
    r"^\s*(?:제[\d-]+조(?:의\d+)?\s?\([^()]{0,200}\)|[①-⑳㉑-㉟]|\d{1,3}(?:의\d+)?[.)]|[가-하]\.)"
)
_LAW_TITLE = re.compile(r"「[^「」]{0,80}」")
_PROVISO = re.compile(r"\s*(?:다만|단,|그러나)")
_OTHER_CASE = re.compile("경우(?:에는|는|에도|:)?[ :]|때에는|다만|제외|[은는] [^ ]*\\d")
_OVERRIDES = re.compile(r"[항호조정]에도? ?불구하고")
_OPENS_LIST = re.compile(r"(?:다음|아래)\s?(?:의\s?)?(?:각\s?[호목]|[과와]\s?같|중|사항|어느)")
_SIBLING = re.compile(r"(?<![조\d항])(?<!조 )(?:제\d+항(?:제\d+호)?|제\d+호)")
_QUOTED_PHRASE = re.compile('["“]([^"“”]{0,120}정하는[^"“”]{0,60})["”]')
_QUOTED_AMOUNT = re.compile(
    '["“]([^"“”]{0,120}정하는 (?:금액|기간|비율|규모|기한|한도|수|나이'
    '|연령)(?: 이[상내하][^"“”]{0,40})?)["”]'
)
_LISTS_EXCEPTIONS = re.compile(r"다음 ?각 ?[호목][^.,]{0,25}?(?:제외하고|외에는)")
_LISTED_BOUND = re.compile(
    r"다음 각 [호목][^,.]{0,15}(?:기간|금액|비율|한도)"
    r"(?: ?(?:이내|내에|이하)|(?P<denied>[을를] (?:초과하여서는|초과할 수|넘))|(?P<floor> ?이상))"
)
_REFRAIN = re.compile(r"지\s?(?:아니\s?할|않을|말)\s?것[\s.]*$")
_REQUIRE = re.compile(r"[할을될둘] 것[\s.]*$")
_TITLE_OF_A_BAN = re.compile(r"금지|불건전|불공정|부당")
_CEILING = re.compile(
    r"(?:[을를] ?(?:초과하|넘)지 ?(?:아니하|않)는| ?이[내하상]의?|의)? ?(?:범위|한도|에서"
    r"|기간으로서|금액으로서|으로서|로서)"
    r".{0,45}?(?:령으로|령이|위원회가|원장이) ?정"
)
_SKIPS_HOLIDAYS = re.compile(
    r"\([^()]{0,80}(?:(?:산입|포함)하지 (?:아니|않)|(?:휴일|토요일)[^()]{0,30}제외)"
)
_MOST_BORROWED = 3
_ACT = 32
_SAYS_LITTLE = 50


@dataclass(frozen=True, slots=True)
class Slot:
    """A figure in a rule."""

    figure: Figure
    near: str  # the words around it, squeezed
    ceiling: bool = False  # only the limit within which a decree sets the real figure
    skips_holidays: bool = False  # 5일(공휴일은 산입하지 아니한다)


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
        around = [*provision.headings[-2:], *plain_words(provision), provision.text]
        root = Rule(
            provision,
            self._day,
            (),
            "",
            said=(_plain(provision.title),),
            borrowed=(_plain(source.name),),
            background=tuple(map(_plain, around)),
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
        for sentence, asides in _sentences(_LAW_TITLE.sub("", text)):
            if sentence.lstrip().startswith("☞") or len(sentence.strip()) < 3:
                continue
            base = self._with_references(replace(above, path=path), sentence)
            if main:
                items = _plain(self._provision.text[clause.end : clause.stop])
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
        parts = _parts(sentence)
        found = []
        for start, end, force in parts:
            words = sentence[start:end]
            own = [(at - start, aside) for at, aside in asides if start < at <= end]
            plain = [
                aside for _, aside in own if not (figures_in(aside) and _OTHER_CASE.search(aside))
            ]
            defining = [slot for aside in plain for slot in _slots_in(aside)]
            if lifts(words) and (lifted := (main or base).force):
                force = lifted.denied
            rule = replace(
                base,
                words=words,
                said=(_plain(words), _plain(sentence[:start]), *base.said),
                borrowed=(
                    *base.borrowed,
                    *map(_plain, plain),
                    *([_plain(sentence)] if len(parts) > 1 else []),
                ),
                specific=(_plain(words), *(above.specific if len(base.path) > 2 else ())),
                case="",
                act=_plain(words[-_ACT:]) + ("" if force else above.act),
                force=force or self._implied_force(words, base, main),
                exception=exception,
                slots=(*self._slots(words, own, base), *defining, *above.slots),
                lead_in=f"{above.lead_in} {above.words}".strip(),
            )
            yield rule
            for at, aside in own:
                if aside not in plain:  # 140%(대주의 경우에는 105%)
                    slots = list(_slots_in(f"{aside} {words[at:][:12]}", limit=len(aside)))
                    around = _plain(words[max(0, at - 45) : at + 20])
                    slots = [replace(slot, near=slot.near + around) for slot in slots]
                    replaced = {slot.figure.measure for slot in slots}
                    slots += [slot for slot in rule.slots if slot.figure.measure not in replaced]
                    said = (_plain(aside), *rule.said)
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
        for slot in _slots_in(words):
            slot = replace(slot, skips_holidays=slot.figure.quantity.end in skipping)
            slot = _with_upper_bound(slot, f"{base.words} {words}", base.said)
            yield _with_listed_bound(slot, f"{base.lead_in} {base.words}")

    def _with_references(self, base: Rule, sentence: str) -> Rule:
        """제2항에 따른 비율 and 법 제17조를 위반한 자 say what they are about only by reference."""
        provision, library = self._provision, self._library
        said, borrowed, refers = list(base.said), list(base.borrowed), set(base.refers)
        force, fills = base.force, base.fills
        for sibling in _SIBLING.findall(sentence)[:_MOST_BORROWED]:
            if path := clause_at(provision, sibling):
                words = _plain(provision.text[path[-1].start : path[-1].end])
                (said if len(sentence) < _SAYS_LITTLE else borrowed).append(words)
        named = [
            reference
            for reference in self._references.get(pinpoint(base.path), ())
            if reference.target.partition("||")[2] in sentence
        ]
        for reference in named[:_MOST_BORROWED]:
            entry = library.entry(reference.target, self._day)
            if entry is None or entry.deleted or reference.target == provision.evidence_id:
                continue
            refers.add(reference.target)
            if reference.relation is Relation.CITES:
                borrowed.append(_plain(entry.title))
                continue
            target = library.load(entry)
            path = clause_at(target, reference.target_pinpoint) or target.clauses[:1]
            upper = [without_marks(target.text[clause.start : clause.end]) for clause in path]
            said.append(_plain(entry.title))
            if reference.relation is Relation.IMPLEMENTS and _QUOTED_PHRASE.search(sentence):
                said += map(_plain, upper)
                if amount := _QUOTED_AMOUNT.search(sentence):
                    fills = reference.target, _plain(amount[1])
                    force = force or _force_around(amount[1], upper)
            else:
                borrowed += map(_plain, upper)
        return replace(
            base,
            said=tuple(said),
            borrowed=tuple(borrowed),
            refers=frozenset(refers),
            force=force,
            fills=fills,
        )


def _force_around(phrase: str, upper: list[str]) -> Modality | None:
    """A decree that fills in a sum or a period has the force of the sentence that asks for it."""
    asking = (words for words, _ in _sentences(" ".join(upper)) if phrase in words)
    return modality(next(asking, ""))


def _plain(text: str) -> str:
    return squeeze(text).lower().replace("ㆍ", "")


def _slots_in(words: str, limit: int | None = None) -> Iterator[Slot]:
    for figure in figures_in(words):
        if limit is None or figure.quantity.start < limit:
            ceiling = bool(_CEILING.match(words, figure.quantity.end))
            yield Slot(figure, _plain(f"{figure.before}|{figure.after}"), ceiling)


def _with_upper_bound(slot: Slot, words: str, uppers: tuple[str, ...]) -> Slot:
    """A decree says only 1천만원. Its statute's "정하는 금액 이상" has the bound."""
    phrase = _QUOTED_PHRASE.search(words)
    if not phrase:
        return slot
    for upper in uppers:
        before, found, after = upper.partition(_plain(phrase[1]))
        if found and not after.startswith(('"', "”")):
            written = slot.figure.quantity.text
            for spliced in figures_in(f"{written}{after[:24]}")[:1]:
                figure = slot.figure
                if figure.bound is None:
                    figure = replace(
                        figure, bound=spliced.bound, literal=spliced.literal, denied=spliced.denied
                    )
                return replace(slot, figure=figure, near=f"{before[-35:]}|{after[:18]}{slot.near}")
    return slot


def _with_listed_bound(slot: Slot, lead_in: str) -> Slot:
    """An item says only 7일. Its lead-in's "다음 각 호의 기간 내에" has the bound."""
    listed = _LISTED_BOUND.search(lead_in)
    if slot.figure.bound or not listed:
        return slot
    bound = Bound.AT_LEAST if listed["floor"] else Bound.AT_MOST
    return replace(slot, figure=replace(slot.figure, bound=bound, denied=bool(listed["denied"])))


def _sentences(text: str) -> Iterator[tuple[str, list[tuple[int, str]]]]:
    """Each sentence without its brackets, and what stood in them, by position."""
    pieces: list[str] = []
    asides: list[tuple[int, str]] = []
    depth = position = length = 0
    for bracket in _BRACKET.finditer(text):
        opens = bracket[0] in "([{（"
        if opens and not depth:
            pieces.append(text[position : bracket.start()])
            length, position = length + len(pieces[-1]), bracket.end()
        elif not opens and depth == 1:
            asides.append((length, text[position : bracket.start()]))
            position = bracket.end()
        depth = max(0, depth + (1 if opens else -1))
    bare = "".join([*pieces, text[position:]])
    start = 0
    for end in [*(stop.end() for stop in _SENTENCE_BREAK.finditer(bare)), len(bare)]:
        yield bare[start:end], [(at - start, aside) for at, aside in asides if start < at <= end]
        start = end


def _parts(sentence: str) -> list[tuple[int, int, Modality | None]]:
    """A sentence may give one duty and then another: …하여야 하며, …할 수 있다."""
    parts: list[tuple[int, int, Modality | None]] = []
    position = 0
    for stance in stances(sentence):
        if stance.asserted:
            parts.append((position, stance.end, stance.modality))
            position = stance.end
    if not parts or len(sentence[position:].strip(" .,\n")) > 3:
        parts.append((position, len(sentence), None))
    return parts
