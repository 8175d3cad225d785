"""Court judgments, from the mirror's Markdown, 법제처's XML or plain text."""

import html
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date

from lxml import etree

from data.cases.identity import case_aliases, case_numbers, first_day
from data.cases.judgment_parts import body_parts, is_appeal, rulings_under_appeal, summary_parts
from data.cases.outcomes import REVERSAL, outcome_of
from data.cases.outline import Part, assemble, words_of
from data.cases.paragraphs import paragraphs_of
from data.cases.ratios import compensation_ratio
from data.errors import UnreadableFileError
from data.law.provision import Case, Document, Kind, Provision, Role
from data.law.source import COURT_CASES, Authority, Lane, Source
from data.law.text import clean

SOURCE = Source(name=COURT_CASES, lane=Lane.CASES, authority=Authority.COURT)

_SECTIONS = ("판시사항", "판결요지", "참조조문", "참조판례", "판례내용")
_OFFICIAL_PAGE = "https://www.law.go.kr/LSW/precInfoP.do?precSeq="
_MARKDOWN_HEADING = re.compile(r"^##? +(.*)$", re.MULTILINE)
_MARKDOWN_ESCAPE = re.compile(r"\\([.*_#\[\]()-])")
_BREAK_TAG = re.compile(r"<br ?/?>", re.IGNORECASE)
_RULING_NOT_JUDGMENT = re.compile(r"\d+(?:[마라모로무루그스브]|카(?!\d)|비|초|헌)")
_CITED_AS = re.compile(
    r"(?P<court>[가-힣 ]{1,24}?(?:법원|고법|지법|지원)) ?(?P<day>\d{4}\. ?\d{1,2}\. ?\d{1,2})\.? ?"
    r"(?:선고|자) ?(?P<number>\d.{3,200}?) ?(?:전원합의체 )?(?:판결|결정)"
    r" ?(?:[\[【](?P<name>.*)[\]】])?"
)
_COURT_COPY = re.compile(
    r"(?P<court>[가-힣]{1,20}(?:법원|지원))(?:제[\d가-힣-]{1,10}부)?(?:판결|결정)사건\d"
)
_COPY_NUMBER = re.compile(r"사 ?건 ?(\d+ ?[가-힣]{1,3} ?\d[\d, ]*)(.*)")
_COPY_DAY = re.compile(r"판 ?결 ?선 ?고")


def judgment_from_markdown(front_matter: Mapping[str, object], body: str) -> Document:
    def field(name: str) -> str:
        return " ".join(clean(str(front_matter.get(name) or "")).split())

    lead, *pieces = _MARKDOWN_HEADING.split(_MARKDOWN_ESCAPE.sub(r"\1", clean(body)))
    sections = {"판례내용": paragraphs_of(lead)}
    for heading, text in zip(pieces[::2], pieces[1::2], strict=True):
        name = heading.strip().replace("결정요지", "판결요지")
        if name in _SECTIONS:
            sections.setdefault(name, []).extend(paragraphs_of(text))
        else:
            sections["판례내용"] += paragraphs_of(
                text if name == field("사건명") else f"{name}\n{text}"
            )
    decided = first_day(field("선고일자"))
    serial = field("판례일련번호")
    return _judgment(field("법원명"), decided, field("사건번호"), field("사건명"), sections, serial)


def judgment_from_drf(root: etree._Element) -> Document:
    def field(name: str) -> str:
        return clean(html.unescape(_BREAK_TAG.sub("\n", root.findtext(name) or ""))).strip()

    sections = {name: paragraphs_of(field(name)) for name in _SECTIONS}
    decided = first_day(field("선고일자"))
    serial = field("판례정보일련번호")
    return _judgment(field("법원명"), decided, field("사건번호"), field("사건명"), sections, serial)


def judgment_from_text(lines: Sequence[str]) -> Document | None:
    """A judgment saved from a web page or a PDF. None unless its first lines say it is one."""
    if cited := next(filter(None, map(_CITED_AS.fullmatch, lines[:4])), None):
        court, number, name = cited["court"].strip(), cited["number"], cited["name"] or ""
        decided = first_day(cited["day"])
    elif (copy := _COURT_COPY.match("".join(lines[:6]).replace(" ", ""))) and (
        numbered := next(filter(None, map(_COPY_NUMBER.match, lines[:6])), None)
    ):
        court, number, name = copy["court"], numbered[1].strip(", "), numbered[2].strip()
        decided = next((first_day(line) for line in lines[:80] if _COPY_DAY.match(line)), None)
    else:
        return None
    sections = _sections_of_text(lines)
    if not any(part.role is Role.ORDER for part in body_parts(sections["판례내용"])):
        return None  # a memo or an article that begins by citing a judgment
    return _judgment(court, decided, number, name, sections, serial="")


def _sections_of_text(lines: Iterable[str]) -> dict[str, list[str]]:
    sections: dict[str, list[str]] = {name: [] for name in _SECTIONS}
    current = "판례내용"
    for line in lines:
        label = line.strip("【】[]").replace(" ", "").replace("전문", "판례내용")
        if label in _SECTIONS:
            current = label
            continue
        if line.startswith("【"):
            current = "판례내용"
        sections[current].append(line)
    return sections


def _judgment(
    court: str,
    decided: date | None,
    published_number: str,
    name: str,
    sections: Mapping[str, Sequence[str]],
    serial: str,
) -> Document:
    # Tax cases are published as 서울고등법원-2020-누-1234.
    number = re.sub(r"^\D*(\d{2,4})-?([가-힣]{1,3})-?", r"\1\2", published_number)
    if not (numbers := case_numbers(number)):
        raise UnreadableFileError(f"the judgment has no usable 사건번호 ({published_number!r})")
    if not any(sections.values()):
        raise UnreadableFileError(f"the judgment {numbers[0]} has no text")
    body = body_parts(sections.get("판례내용", ()))
    caption = _caption(court, decided, number, name)
    text, clauses = assemble(
        [Part("", caption, Role.FORMALITY, []), *summary_parts(sections), *body]
    )
    provision = Provision(
        source=SOURCE.key,
        citation_id=numbers[0],
        kind=Kind.CASE,
        title=name or numbers[0],
        text=text,
        clauses=clauses,
        aliases=case_aliases(number),
        case=_case(court or "법원 미상", decided, numbers[0], body),
        url=_OFFICIAL_PAGE + serial if serial.isdecimal() else None,
    )
    return Document(source=SOURCE, provisions=(provision,))


def _caption(court: str, decided: date | None, number: str, name: str) -> str:
    verb, noun = ("자", "결정") if _RULING_NOT_JUDGMENT.match(number) else ("선고", "판결")
    day = f"{decided.year}. {decided.month}. {decided.day}. {verb}" if decided else ""
    return " ".join(filter(None, (court, day, number, noun, name and f"[{name}]")))


def _case(court: str, decided: date | None, number: str, body: Sequence[Part]) -> Case:
    outcome = outcome_of(" ".join(words_of(body, Role.ORDER)), appeal=is_appeal(body))
    criminal = re.match(r"\d+(?:고|노|도)", number)
    # A remand leaves the figure open, and a dismissed claim has none.
    awards = not criminal and outcome not in ("기각", "각하")
    if court == "대법원" and REVERSAL.search(outcome or ""):
        awards = False
    return Case(
        tribunal=court,
        decided=decided,
        outcome=outcome,
        compensation_ratio=compensation_ratio(words_of(body, Role.REASONING)) if awards else None,
        lower_cases=tuple(dict.fromkeys(_lower_numbers(body))),
    )


def _lower_numbers(body: Sequence[Part]) -> Iterator[str]:
    for part in body:
        lines = words_of([part], Role.FORMALITY)
        yield from (number for _, number in rulings_under_appeal(part.label, lines))
