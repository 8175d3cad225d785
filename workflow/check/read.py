"""Read a claim into a Rule, and note where it says to look."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property

from data.citations.cited import Cited, Status
from data.citations.citer import Citer
from data.korean.conditions import topic
from data.korean.figures import Figure, Measure
from data.korean.quantities import Unit
from data.korean.relative_dates import with_full_dates
from data.korean.sentences import Span, within
from data.law.provision import Provision
from data.law.rule import Rule, read
from workflow.check.limits import CALENDAR, values_of
from workflow.check.split import Claim
from workflow.check.terms import terms_in

_ATTRIBUTION = re.compile(
    r"\.?\s?(?:본문|단서|전단|후단)?\s?"
    r"(?:에 ?(?:따라서?|따르면|따른|의하면|의해|의한|의하여|근거하여|근거해)|에서(?: 정한)?"
    r"|상의?|때문에|[은는의이가](?= ))?"
)
_SAYS = re.compile(
    r"\.?\s?(?:에 ?(?:따라|따르면|의하면|의해|규정|정해|명시|있)|에서(?! 정[한하])|[은는이가상입임]"
    r"|때문에|[),|]|참조|$)"
)
_NAME_END = re.compile(
    r"(?:(?P<act>법률?|시행령|시행규칙|[」』])|규정|준칙|기준|규준|약관|세칙|지침|가이드라인)"
    r"(?=상[\s의]|에 ?따[라르른]|에 ?의[하해한]|[은는의]\s|에서|이 정)"
)
_REPORTING = re.compile(
    r"(?<=다)(?:고|는 점을) ?(?:규정|명시|정|안내|지적|설명|강조|말)?(?:[하되](?:고|어) ?있|하였"
    r"|했|덧붙였|밝혔)[가-힣]{1,3}\.?$"
)
_MARKUP = re.compile(
    r"「[^「」]{0,80}(?:법률?|령|규정|규칙)」|[*_`|\t]+|\([\s,및]*(?:참조)?\s*\)|\[[^]]*\]\.?$"
)
_SPACED_UNIT = re.compile(
    r"(?:(?<=\d[만억천백])|(?<=\d[천백]만)|(?<=\d)) (?=[주원명](?:[인이을를의에 ]|$))"
)
_UNKNOWN_LAW = re.compile(r"([가-힣]{2,}(?:법률?|령|규정|규칙|지침)) ?$")
# 3영업일은 고객이 계약한 날부터 기산한다 names its start last.
_COUNTED_FROM = re.compile(
    r"(?<=[은는] )((?:[가-힣]+(?<![은는]) ){0,2}[가-힣]+?)"
    r"(?: 날| 때|일)로?부터 (?=기산|계산|[세센셉셈])"
)
_AT_THE_TIME = re.compile(r" ?(?:당시|기준|현재|에는|시점)")
# What ends the first half of a sentence, and how it would end alone.
_ENDINGS = [
    (re.compile(rf"{joint},?$"), ending)
    for joint, ending in [
        ("(?:일 뿐|이(?:고|며|지만|므로|나))", "이다"),
        ("아니(?:고|며|지만|므로|어서)", "아니다"),
        ("하되", "한다"),
        ("(?<=[있없않었았])(?:고|으며|지만|으므로|으나)", "다"),
    ]
]
_OWN_FIRM = re.compile(
    r"(?<![가-힣])(?:당사(?!자)|우리 ?(?:회사|증권|지점|부서|팀)|저희|사내 |사규|내규)"
)
_ABROAD = re.compile(
    r"(?<![가-힣A-Za-z])(?:미국|일본|중국|영국|독일|프랑스|홍콩|싱가포르|호주|대만|베트남|캐나다|유럽"
    r"|EU|SEC|FINRA|FCA|MiFID|GDPR)(?![A-Za-z])"
)
_HAPPENED = re.compile(
    r"(?:(?:[았었였했됐렸졌쳤났랐왔겠싶]|예정[이입]?|계획[이입]?|중[이입]?)(?:다|습니다|니다|음|임|어요)|예정|완료)[\s.]*$"
)
_LEANS = 4  # terms; a claim with fewer leans on the sentence before it
_REQUESTS = re.compile(r"(?:바[랍람][가-힣]*|십시오|세요|요망|드립니다)[\s.!]*$")


@dataclass(frozen=True)
class Assertion:
    claim: Claim
    rule: Rule  # read from `body`
    body: str  # without its citations, and with its dates in full
    subject: str  # what it shares with the first part of its sentence
    context: str
    as_of: date
    day: date  # whose law it speaks of
    sources: list[str]  # loaded sources named without an article
    unloaded: list[str]  # laws named without an article, which are not in the corpus
    of_a_rulebook: bool = False

    @cached_property
    def values(self) -> list[Figure]:
        return values_of(self.rule)

    @cached_property
    def dates(self) -> list[Figure]:
        return [figure for figure in self.rule.figures if figure.quantity.unit is Unit.DATE]

    @cached_property
    def cited(self) -> dict[str, str]:
        """Evidence id to pinpoint, for the provisions that it rests on."""
        return _pinned(self.claim.citations)

    @cached_property
    def pointed(self) -> dict[str, str]:
        """Those, or else the ones that its heading or the sentence before it cites."""
        return self.cited or _pinned(self.claim.governing)

    @cached_property
    def attributed(self) -> bool:
        """Whether it says that a cited provision says so, rather than just mentioning one."""
        text, start = self.claim.text, self.claim.start
        ends = [cited.end - start for cited in self.claim.citations if cited.evidence_id]
        return any(not 0 <= end <= len(text) or _SAYS.match(text, end) for end in ends)

    @property
    def about_the_firm(self) -> bool:
        return bool(_OWN_FIRM.search(self.body))

    @property
    def abroad(self) -> list[str]:
        return _ABROAD.findall(self.body)

    @property
    def reports_an_event(self) -> bool:
        return self.day == self.as_of and bool(_HAPPENED.search(self.rule.words.bare))

    @property
    def requests(self) -> bool:
        return bool(_REQUESTS.search(self.rule.words.bare))


def read_claim(claim: Claim, citer: Citer, as_of: date) -> Assertion:
    own = [cited for cited in claim.citations if claim.start <= cited.start < claim.end]
    text = _without(claim.text, [(c.start - claim.start, c.end - claim.start) for c in own])
    text, sources, unloaded = _without_names(" ".join(text.split()), citer, as_of)
    unresolved = [c.start - claim.start for c in own if c.status is Status.UNRESOLVED]
    unloaded += [
        name[1] for at in unresolved if (name := _UNKNOWN_LAW.search(claim.text[:at][-40:]))
    ]
    body = " ".join(_SPACED_UNIT.sub("", _MARKUP.sub(" ", text)).split())
    body = with_full_dates(_REPORTING.sub(".", body), as_of)
    for joint, ending in _ENDINGS:
        body = joint.sub(ending, body)
    subject, context, before = (
        _without(each, [(c.start, c.end) for c in citer.cite(each, as_of)])
        for each in (claim.subject, claim.context, claim.before)
    )
    context += f" {before}" if claim.follows or len(terms_in(body)) < _LEANS else ""
    rule = one_rule(body)
    if subject and topic(rule.words.bare):
        subject, context = "", f"{subject} {context}"
    elif subject and topic(subject):
        rule = replace(rule, lead=one_rule(subject))
    return Assertion(
        claim, rule, body, subject, context, as_of, _day_meant(rule, as_of), sources, unloaded
    )


def read_firm_rule(
    provision: Provision,
    rule: Rule,
    citations: Sequence[Cited],
    binding: Collection[str],
    day: date,
) -> Assertion:
    """An item or a proviso says what it is about only with the sentence that it belongs to."""

    def uncited(words: Span) -> str:
        spans = [
            (c.start - words.start, c.end - words.start) for c in citations if c.start in words
        ]
        return " ".join(_without(words.text, spans).split())

    lineage = dict.fromkeys([*(rule.sets_aside or rule).lineage, *rule.lineage])
    *leading, body = (uncited(each.words) for each in lineage)
    laws = tuple(cited for cited in citations if cited.source in binding)
    claim = Claim(rule.words.start, rule.words.end, rule.words.text, governing=laws)
    subject = " ".join(leading)
    return Assertion(
        claim, rule, body, subject, provision.title, day, day, [], [], of_a_rulebook=True
    )


def one_rule(body: str) -> Rule:
    """Where the splitter left two parts together, the last has the force and both the rest."""
    whole = within(body, 0, len(body)).span()
    rules = read(body) or [Rule(whole, whole)]
    counted = _COUNTED_FROM.search(body)
    figures = (f for rule in rules for f in (*rule.figures, *(each for _, each in rule.variants)))
    return replace(
        rules[-1],
        words=whole,
        conditions=tuple(dict.fromkeys(each for rule in rules for each in rule.conditions)),
        figures=tuple(
            replace(each, since=counted[1], before=counted[0])
            if counted and each.measure is Measure.PERIOD and not each.since
            else each
            for each in figures
        ),
        asides=tuple(each for rule in rules for each in rule.asides),
        lead=None,
        sets_aside=None,
    )


def _pinned(citations: tuple[Cited, ...]) -> dict[str, str]:
    pinned = {c.evidence_id: c.pinpoint for c in citations if c.evidence_id}
    return {between: "" for cited in citations for between in cited.between[:5]} | pinned


def _without(text: str, spans: list[tuple[int, int]]) -> str:
    """Citations go with their 에 따라, whose words would match every provision."""
    pieces, position = [], 0
    for start, end in spans:
        attribution = _ATTRIBUTION.match(text, end)
        pieces.append(text[position:start])
        position = attribution.end() if attribution else end
    return " ".join([*pieces, text[position:]])


def _without_names(text: str, citer: Citer, as_of: date) -> tuple[str, list[str], list[str]]:
    """A name with no article is read by the citation grammar, as if it had one."""
    spans, sources, unloaded = [], [], []
    for ending in _NAME_END.finditer(text):
        offset = max(0, ending.end() - 80)
        for cited in citer.cite(f"{text[offset : ending.end()]} 제1조", as_of)[-1:]:
            if cited.source:
                sources.append(cited.source)
                spans.append((offset + cited.start, ending.end()))
            elif cited.status is Status.OUTSIDE_CORPUS and ending["act"]:
                unloaded.append(cited.text.removesuffix(" 제1조"))
    return _without(text, spans), sources, unloaded


def _day_meant(rule: Rule, as_of: date) -> date:
    """2020년 당시 asks for the law of 2020."""
    dated = [figure for figure in rule.figures if figure.quantity.unit in CALENDAR[:2]]
    if len(dated) == 1 and _AT_THE_TIME.match(dated[0].after):
        quantity = dated[0].quantity
        if day := quantity.day:
            return day
        if quantity.value < as_of.year:
            return date(int(quantity.value), 7, 1)
    return as_of
