"""What one claim asserts: its figures, its force, its words, and where it says to look."""

import re
from dataclasses import dataclass
from datetime import date
from functools import cached_property

from data.citations.cited import Cited, Status
from data.citations.citer import Citer
from data.korean.figures import Figure, figures_in
from data.korean.modality import Modality, stances
from data.korean.quantities import Unit, quantities
from workflow.check.reading.days import with_full_dates
from workflow.check.reading.splitting import Claim
from workflow.check.reading.terms import Term, phrases_of, terms_of
from workflow.search.searcher import Searcher

_ATTRIBUTION = re.compile(
    r"\.?\)?\s?(?:본문|단서|전단|후단)?\s?"
    r"(?:에 ?(?:따라서?|따르면|따른|의하면|의해|의한|의하여|근거하여|근거해)|에서(?: 정한)?"
    r"|상의?|때문에|[은는의이가])?"
)
_SAYS = re.compile(r"\.?\s?(?:에 ?(?:따라|따르면|의하면|의해)|[은는이가상]|때문에|\))")
_NAME_END = re.compile(
    r"(?:(?P<act>법률?|시행령|시행규칙|[」』])|규정|준칙|기준|규준|약관|세칙|지침|가이드라인)"
    r"(?=상[\s의]|에 ?따[라르른]|에 ?의[하해한]|[은는의]\s|에서|이 정)"
)
_REPORTING = re.compile(r"(?<=다)고 ?(?:규정|명시|정|안내)?[하되](?:고|어) ?있(?:다|습니다)\.?$")
_ORDERS = re.compile(
    r"(?<!수 있)도록 ?(?:정|규정|요구|명시|의무화)?[하한합되]|의무화|면 (?:된다|됩니다|됨)"
    r"|것을 요구|(?<=[할을]) 것\.?$"
)
_OPTIONAL = re.compile(
    r"(?:임의|선택|권고|재량|자율) ?(?:사항|규정)?(?:이다|입니다|일 뿐|에 불과|에 맡)"
)
_OWN_FIRM = re.compile(
    r"(?<![가-힣])(?:당사|우리 ?(?:회사|증권|지점|부서|팀)|저희|자사(?!주)|사내 |사규|내규)"
)
_ABROAD = re.compile(
    r"(?<![가-힣A-Za-z])(?:미국|일본|중국|영국|독일|프랑스|홍콩|싱가포르|호주|대만|베트남"
    r"|캐나다|유럽"
    r"|EU|SEC|FINRA|FCA|MiFID|GDPR)(?![A-Za-z])"
)
_HAPPENED = re.compile(r"(?:[았었였했됐렸졌쳤났랐왔]|예정이|계획이)(?:다|습니다|음|어요)[\s.]*$")
_AT_THE_TIME = re.compile(r" ?(?:당시|기준|현재|에는|시점)")
_SPACED_UNIT = re.compile(
    r"(?:(?<=\d[만억천백])|(?<=\d[천백]만)|(?<=\d)) (?=[주원명](?:[인이을를의에 ]|$))"
)
_BREACH = re.compile(
    r"위반(?:이다|입니다|이 아[니닙]|된다|됩니다|되지 않)[가-힣.\s]{0,5}$"
)  # only its force
LAW_TITLE = re.compile(r"「[^「」]{0,80}」")
_UNKNOWN_LAW = re.compile(r"([가-힣]{2,}(?:법률?|령|규정|규칙|지침)) ?$")
_MARKUP = re.compile(r"[*_`|]+|\(\s*(?:참조)?\s*\)")
_CALENDAR = (Unit.DATE, Unit.CALENDAR_YEAR, Unit.CALENDAR_MONTH)


@dataclass(frozen=True)
class Assertion:
    claim: Claim
    body: str  # without its citations, and with its dates in full
    as_of: date
    day: date  # whose law it speaks of
    figures: list[Figure]
    force: Modality | None
    terms: list[Term]
    phrases: list[str]
    topic_terms: list[Term]
    sources: list[str]  # loaded sources named without an article
    unloaded: list[str]  # laws named without an article, which are not in the corpus

    @cached_property
    def values(self) -> list[Figure]:
        return [figure for figure in self.figures if figure.quantity.unit not in _CALENDAR]

    @cached_property
    def dates(self) -> list[Figure]:
        return [figure for figure in self.figures if figure.quantity.unit is Unit.DATE]

    @cached_property
    def cited(self) -> dict[str, str]:
        """Evidence id to pinpoint, for the provisions that it rests on."""
        return _pinned(self.claim.citations)

    @cached_property
    def hinted(self) -> dict[str, str]:
        return _pinned(self.claim.governing)

    @property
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
        return bool(_HAPPENED.search(self.body))


def read(claim: Claim, searcher: Searcher, as_of: date) -> Assertion:
    own = [cited for cited in claim.citations if claim.start <= cited.start < claim.end]
    text = _without(claim.text, [(c.start - claim.start, c.end - claim.start) for c in own])
    text, sources, unloaded = _without_names(" ".join(text.split()), searcher.citer, as_of)
    unresolved = [c.start - claim.start for c in own if c.status is Status.UNRESOLVED]
    unloaded += [
        name[1] for at in unresolved if (name := _UNKNOWN_LAW.search(claim.text[:at][-40:]))
    ]
    text = _SPACED_UNIT.sub("", LAW_TITLE.sub("", text))
    body = with_full_dates(_REPORTING.sub(".", " ".join(_MARKUP.sub(" ", text).split())), as_of)
    figures = figures_in(body)
    topic = _without(
        claim.topic, [(c.start, c.end) for c in searcher.citer.cite(claim.topic, as_of)]
    )
    return Assertion(
        claim=claim,
        body=body,
        as_of=as_of,
        day=_day_meant(body, figures, as_of),
        figures=figures,
        force=force_of(body),
        terms=terms_of(_without_figures(_BREACH.sub("", body)), searcher.vocabulary),
        phrases=phrases_of(_without_figures(body)),
        topic_terms=terms_of(_without_figures(topic), searcher.vocabulary) if topic else [],
        sources=sources,
        unloaded=unloaded,
    )


def force_of(body: str) -> Modality | None:
    if _OPTIONAL.search(body):
        return Modality.EXEMPTS
    found = stances(body)
    if last := next((stance for stance in reversed(found) if stance.asserted), None):
        return last.modality
    if found and len(body) - found[-1].end < 16 and body.startswith("도록", found[-1].end):
        return found[-1].modality  # 할 수 없도록 한다
    return Modality.OBLIGES if _ORDERS.search(body[-30:]) else None


def _pinned(citations: tuple[Cited, ...]) -> dict[str, str]:
    pinned = {c.evidence_id: c.pinpoint for c in citations if c.evidence_id}
    return {between: "" for cited in citations for between in cited.between[:5]} | pinned


def _without(text: str, spans: list[tuple[int, int]]) -> str:
    """Citations go with their 에 따라, whose words would match every provision."""
    pieces, position = [], 0
    for start, end in spans:
        attribution = _ATTRIBUTION.match(text, end)
        pieces.append(text[position:start].rstrip("("))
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


def _without_figures(text: str) -> str:
    """A number of the same length stands in for each, so that the sentence still parses."""
    letters = list(text)
    for found in quantities(text):
        letters[found.start : found.end] = "1" * (found.end - found.start)
    return "".join(letters)


def _day_meant(body: str, figures: list[Figure], as_of: date) -> date:
    """2020년 당시 asks for the law of 2020."""
    dated = [figure for figure in figures if figure.quantity.unit in _CALENDAR[:2]]
    if len(dated) == 1 and _AT_THE_TIME.match(body, dated[0].quantity.end):
        quantity = dated[0].quantity
        if day := quantity.day:
            return day
        if quantity.value < as_of.year:
            return date(int(quantity.value), 7, 1)
    return as_of
