"""Read a citation as a list of rules, each with the force that its place in the text gives it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby

from data.korean.marks import without_marks
from data.korean.modality import Modality, lifts, stances
from data.korean.quantities import quantities
from workflow.replies import Citation
from workflow.verify.vocabulary import Wording

_SENTENCE_BREAK = re.compile(r"(?<=[가-힣)]{2}[.!?])\s*|(?<=\s것\.)\s*|(?<=니다)\s+")
_ASIDE = re.compile(r"\([^()]{0,400}\)|<[^<>]{0,400}>|\[[^\[\]]{0,400}\]")
MARKER = re.compile(
    r"\s*(?:(?P<호>\d{1,3}(?:의\d+)?\.)|(?P<목>[가-하]\.)|(?P<세목>\(?\d{1,2}\))|(?P<항>[①-⑳]))?\s*"
)
_BELOW = {"호": "목", "목": "세목"}
HEADING = re.compile(r"\s*제[\d-]+조(?:의\d+)?\s?\([^()]{0,200}\)")
_FINITE = re.compile(r"(?:다|(?<!포)함|됨|음)[\s.]*$")
_OPENS_LIST = re.compile(
    r"(?:다음|아래)\s?(?:의\s?)?(?:각\s?(?P<level>[호목])|[과와]\s?같|사항|어느)"
)
_EXCEPT = re.compile(r"제외하고|제외한\s|이?외에는|외의")
_LIST_IS_EXCEPTED = re.compile(rf"[^,]{{0,40}}?(?:{_EXCEPT.pattern})")
_NARROWS = re.compile(r"한하여|한해|한한다|한정|에만|제외")
_DEFINITION = re.compile(r"\(이하[^()\"“]{0,30}[\"“]([^()\"”]{1,40})[\"”][^()]{0,20}\)")
_AN_ACT = re.compile(r"행위[\s.]*$")
_PROVISO = re.compile(r"\s*(?:다만|단,|그러나)|.{0,60}불구하고")
_TOPIC = re.compile(r"[^,.]{0,60}?[가-힣](?<![하되있없받않또혹])[은는](?=\s)")
_CONDITION = re.compile(
    r"경우|때[에는,\s]|한하여|한해|한정|조건|요건|예외|범위|한도|이내|[일월년간]\s?내|까지|이하|미만|이상|없이"
    r"|[하되으다이치]면(?!\s?(?:안|아니|[되된됩]))|받아|받고|얻어|거쳐|갖추|갖춘|[한은친]\s(?:후|뒤)|[가-힣]만\s(?<!다만\s)"
)
_IF = re.compile(r"경우|려면|때[에는,\s]")
_LEFT_UNDONE = re.compile(
    r"(?<!적합하|적정하|충분하|명확하|정당하)"
    r"지\s?(?:않|아니\s?하)(?:는\s?(?:행위|경우|것)[\s.]*$|(?=거나))"
)
_LISTS_ACTS = re.compile(r"행위[\"”]?란")
_IN_THESE_CASES = re.compile(r"다음\s?각\s?[호목][^,]{0,30}?(?:경우|때)|^.{0,80}[\"”]이?란")
_GOES_ON = re.compile(r"\s*이 (?:경우|때)")
_LIMITING = re.compile(r"제외|경우에|한정|한한다|다만|아니")
_SOMEONE_SAID = re.compile(r"[“\"][^“”\"]{6,}(?:[”\"]|$)")
_HELD = re.compile(r"(?<=다)고? (?:할 것(?:이다|임)|[한본] 사례)")
_REFRAIN = re.compile(r"(?:지\s?(?:아니\s?할|않을|말)\s?것|금지|불가)[\s.]*$")
_TITLE_OF_A_BAN = re.compile(r"금지|불건전|불공정|부당")


@dataclass(frozen=True)
class Norm:
    modality: Modality | None
    words: str  # its own
    context: str = ""  # what it leaves unsaid: its subject, its lead-in, the rule it sets aside
    scope: str = ""  # the words that say when it applies
    exception: bool = False
    loose: str = ""  # words that a restatement may put anywhere: the title, harmless brackets
    omission: bool = False  # what it bans is to leave something undone, so it is really a duty
    lines: tuple[int, ...] = ()  # where it stands among the lines of its citation

    @cached_property
    def wording(self) -> Wording:
        return Wording(f"{self.text}\n{self.loose}")

    @property
    def lenient(self) -> bool:
        return self.modality is not None and self.modality.lenient

    @property
    def topic(self) -> str:
        return topic_of(self.words)

    @property
    def demand(self) -> str:
        """Its words and its lead-in's, without the "if" that only says when they apply."""
        return " ".join(_IF.split(part)[-1] for part in re.split(r"\n|(?<=[고며]),", self.text))

    @property
    def text(self) -> str:
        return f"{self.context}\n{self.words}"


def sentences(text: str) -> list[str]:
    return [sentence for sentence in _SENTENCE_BREAK.split(text) if sentence.strip()]


def clauses(sentence: str) -> Iterator[tuple[str, Modality | None]]:
    """Cut a sentence after each stance that it asserts."""
    position = 0
    for stance in stances(sentence):
        if stance.asserted:
            yield sentence[position : stance.end], stance.modality
            position = stance.end
    if sentence[position:].strip(" .,"):
        yield sentence[position:], None


def condition_in(text: str) -> str:
    """The text up to its last "if", "only" or "within"; empty where it has none."""
    return text[: max((match.end() for match in _CONDITION.finditer(text)), default=0)]


def without_asides(text: str) -> str:
    """The name that an aside defines is kept, since restatements use it."""
    return _ASIDE.sub("", _ASIDE.sub("", _DEFINITION.sub(r" \1", text)))


def has_title_of_a_ban(citation: Citation) -> bool:
    return citation.case is None and bool(_TITLE_OF_A_BAN.search(citation.title))


def reading_order(citation: Citation) -> list[str]:
    """The 호 above a quoted 목 comes among the exceptions, but is read before the 목."""
    numbers = re.findall(r"제(\d+)호(의\d+)?[가-하]목", citation.pinpoint)
    markers = tuple(f"{number}{branch}." for number, branch in numbers)
    above = [run for run in citation.exceptions if run.startswith(markers)]
    below = [run for run in citation.exceptions if run not in above]
    return [*filter(None, [citation.lead_in]), *above, citation.quote, *below]


def norms(citation: Citation) -> list[Norm]:
    reader = _Reader(citation.title, forbidding_title=has_title_of_a_ban(citation))
    text = "\n".join(reading_order(citation))
    if citation.case:
        # A judgment also repeats what brochures and witnesses said, without agreeing.
        own = (_SOMEONE_SAID.sub(_blanked, run) for run in reading_order(citation))
        text = _HELD.sub("", "\n".join(own))
    for number, line in enumerate(text.split("\n")):
        reader.read(line, number)
    return [*reader.norms, *_whole_lists(reader.items)]


def _blanked(match: re.Match[str]) -> str:
    return " " + "\n" * match[0].count("\n")


def topic_of(sentence: str) -> str:
    return match[0] if (match := _TOPIC.match(sentence)) else ""


class _Reader:
    def __init__(self, title: str, *, forbidding_title: bool) -> None:
        self.norms: list[Norm] = []
        self.items: list[Norm] = []
        self._title = title
        self._forbidding_title = forbidding_title
        self._rule = Norm(None, "")  # what a proviso would set aside
        self._openers: dict[str, Norm] = {}  # what the 호 and the 목 that follow belong to

    def read(self, line: str, number: int) -> None:
        heading = HEADING.match(line)
        marker = MARKER.match(line, heading.end() if heading else 0)
        assert marker  # every part of it is optional
        body = line[marker.end() :]
        asides = [aside[1:-1] for aside in _ASIDE.findall(without_marks(body))]
        loose = " ".join([self._title, *(aside for aside in asides if not _LIMITING.search(aside))])
        before = ""
        for sentence in sentences(without_asides(body)):
            finite = _FINITE.search(sentence)
            if finite:
                found = self._sentence(sentence, before if _GOES_ON.match(sentence) else "")
            else:
                found = [self._item(sentence, marker.lastgroup)]
            if found[-1].modality and not (found[-1].exception and finite):
                self._rule = found[-1]
            found = [replace(_hedged(norm, asides), loose=loose, lines=(number,)) for norm in found]
            self.norms += [reading for norm in found for reading in _readings(norm)]
            self.items += [] if finite else found
            before = condition_in(sentence) or topic_of(sentence)
            if opens := _OPENS_LIST.search(sentence):
                level = opens["level"] or ("목" if marker["호"] else "호")
                excepted = _LIST_IS_EXCEPTED.match(sentence, opens.end())
                self._openers[level] = _reversed(found[-1]) if excepted else found[-1]
            elif not finite and marker.lastgroup in _BELOW:
                self._openers[_BELOW[marker.lastgroup]] = found[-1]
        # Brackets define and qualify; they give no leave of their own.
        self.norms += [Norm(None, aside, scope=aside, lines=(number,)) for aside in asides]

    def _sentence(self, sentence: str, before: str) -> list[Norm]:
        parts, rule = list(clauses(sentence)), self._rule
        if lifts(sentence) and rule.modality and not any(modality for _, modality in parts):
            return [Norm(rule.modality.denied, sentence, rule.text, sentence, exception=True)]
        proviso = bool(_PROVISO.match(sentence))
        context = rule.text if proviso else before
        found: list[Norm] = []
        earlier, opening = "", condition_in(parts[0][0])
        for words, modality in parts:
            scope = words if not earlier or condition_in(words) else f"{opening} {words}"
            # Like clauses may be restated as one: 보고하고 공시하여야 한다.
            alike = all(norm.modality is modality for norm in found)
            shared = earlier if alike else f"{topic_of(sentence)} {opening}"
            found.append(Norm(modality, words, f"{context}\n{shared}", scope, proviso))
            earlier += words
        return found

    def _item(self, words: str, level: str | None) -> Norm:
        """An item has no verb of its own: its lead-in's ban or duty falls on it."""
        opener = self._openers.get(level or "호") or self._openers.get("호")
        if opener is None:
            # A ban carries over to any list below it. A leave does only where it says so.
            opener = Norm(None, "") if self._rule.lenient else self._rule
        scope = f"{_IN_THESE_CASES.sub(' ', opener.scope)}\n{words}"
        item = Norm(opener.modality, words, opener.text, scope, opener.exception)
        if opener.modality in (None, Modality.OBLIGES) and _REFRAIN.search(words):
            return replace(item, modality=Modality.FORBIDS)
        # A decree lists the acts that its statute bans, and only the title says so.
        an_act = _AN_ACT.search(words) or _LISTS_ACTS.search(opener.words)
        if opener.modality is None and self._forbidding_title and an_act:
            return replace(item, modality=Modality.FORBIDS)
        return item


def _readings(norm: Norm) -> list[Norm]:
    """To ban 녹취하지 않는 행위 is to say 녹취하여야 한다."""
    if norm.modality is not Modality.FORBIDS or not _LEFT_UNDONE.search(norm.words):
        return [norm]
    ban = replace(norm, omission=True)
    # In 녹취하지 않거나 파일을 파기하는 행위 the duty ends where the last 않 does.
    undone = norm.words[: [*_LEFT_UNDONE.finditer(norm.words)][-1].end()]
    duty = _LEFT_UNDONE.sub("여 ", undone)
    scope = norm.scope.replace(norm.words, duty)
    return [ban, replace(ban, modality=Modality.OBLIGES, words=duty, scope=scope)]


def _whole_lists(items: list[Norm]) -> Iterator[Norm]:
    """Plain items may be named together. One with a figure or an "if" is restated alone."""
    plain = [item for item in items if not (quantities(item.words) or _IF.search(item.words))]
    for _, group in groupby(plain, lambda item: (item.context, item.modality)):
        first, *rest = group
        if rest and not first.lenient:
            words = ", ".join(item.words for item in (first, *rest))
            lines = tuple(line for item in (first, *rest) for line in item.lines)
            yield replace(first, words=words, lines=lines)


def _reversed(rule: Norm) -> Norm:
    """다음 각 호의 경우를 제외하고는: the items are what the rule does not reach."""
    words = _EXCEPT.sub(" ", rule.words)
    return Norm(rule.modality and rule.modality.denied, words, rule.context, exception=True)


def _hedged(norm: Norm, asides: list[str]) -> Norm:
    """A leave given "only if", or narrowed in brackets, is an exception to a ban left unsaid."""
    narrowed = any(_NARROWS.search(text) for text in (norm.words, *asides))
    return replace(norm, exception=True) if norm.lenient and narrowed else norm
