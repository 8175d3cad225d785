"""Official replies: 법제처's 법령해석례, and 금융위's 법령해석 and 비조치의견서."""

import re
from collections.abc import Iterator, Mapping, Sequence

from data.errors import UnreadableFileError
from data.korean.dates import first_date
from data.law.provision import (
    ANSWER,
    QUESTION,
    UNNUMBERED,
    VOID,
    Case,
    Clause,
    Document,
    Kind,
    Provision,
    Role,
)
from data.law.source import Authority, Lane, Source
from data.parse.assembly import LAW_SITE
from data.parse.drf import field
from data.parse.hints import Hints
from data.parse.reflow import reflow
from data.readers.content import Content
from data.readers.xml import Element

PORTAL = "https://better.fsc.go.kr"

# Replies pile up like judgments; one does not replace another as editions do.
INTERPRETATIONS = Source(name="법령해석례", lane=Lane.CASES, authority=Authority.INTERPRETATION)
PORTAL_PAGES = {"법령해석": "Lawreq", "비조치의견서": "Opinion"}
_AUTHORITIES = {"법령해석": Authority.INTERPRETATION, "비조치의견서": Authority.NO_ACTION}
_PARTS = {QUESTION: Role.ARGUMENT, ANSWER: Role.HOLDING, "이유": Role.REASONING}
_OWN_ADDRESS = re.compile(r"(Lawreq|Opinion)Detail\.do\?[\w=&;]{0,80}Idx=(\d{1,9})")
_SERIAL = re.compile(r"(?<!\d)[12]\d0\d{3}(?!\d)")  # the year's two digits, then a count
_APPENDIX = re.compile(r"<관계 ?법령>|※ ?비조치 ?의견서의 효력")
_POINTER = re.compile(
    r"\W*(?:아래|하단|이하|다음|붙임|첨부|별첨|(?:판단 ?)?이유)[^.]{0,20}"
    r"(?:참[고조]|확인하|같[음습])[^.]{0,12}\.?"
)
_VOID = re.compile(
    r"답변 ?유형 ?:[^()\n]{0,12}\(무효\)"
    r"|(?:[동본이] ?|해당 )(?:사안|회신|해석|의견서)[은는] (?:현재 |더 이상 )?효력이 없"
)
_WITHDRAWN = re.compile("철회|취소|무효|폐기")


def interpretation_from_drf(root: Element) -> Document:
    number, title = field(root, "안건번호").replace(" ", ""), field(root, "안건명")
    if not (number and field(root, "회답")):
        raise UnreadableFileError("this 법령해석례 lacks its 안건번호 or its 회답")
    parts = {label: reflow(Content([root.findtext(label) or ""])).lines for label in _PARTS}
    decided, serial = first_date(field(root, "해석일자")), field(root, "법령해석례일련번호")
    case = Case(tribunal=field(root, "해석기관명") or "법제처", decided=decided)
    url = f"{LAW_SITE}/LSW/expcInfoP.do?expcSeq={serial}" if serial.isdecimal() else None
    return _reply(INTERPRETATIONS, number, title, parts, case, url)


def portal_url(page: str, key: str) -> str:
    query = f"stNo=11&muNo=117&muGpNo=75&{page.lower()}Idx={key}"
    return f"{PORTAL}/fsc_new/replyCase/{page}Detail.do?{query}"


def portal_rows(page: str | bytes) -> dict[str, list[str]]:
    """The lines of each named row, with 제목 and 구분. Empty unless it is a reply's page."""
    from bs4 import BeautifulSoup

    from data.readers.html import read_html

    soup = BeautifulSoup(page, "lxml")
    cells = {
        "".join(name.get_text().split()): cell
        for name in reversed(soup.find_all("th"))
        if (cell := name.find_next_sibling("td"))
    }
    table = cells["회답"].find_parent("table") if {"질의요지", "회답"} <= cells.keys() else None
    if table is None or (title := table.find("td")) is None or "회신일" not in cells:
        return {}
    rows = {
        name: reflow(read_html(f"<div>{cell.decode_contents()}</div>")).lines
        for name, cell in (cells | {"제목": cells.get("제목", title)}).items()
        if name in (*_PARTS, "제목", "처리구분", "등록자", "회신일", "첨부파일")
    }
    names = ("".join(tag.get_text().split()) for tag in table.find_all_previous(("h3", "caption")))
    return rows | {"구분": [kind for name in names for kind in PORTAL_PAGES if kind in name]}


def reply_from_portal(page: str, filename: str, hints: Hints) -> Document | None:
    if not (rows := portal_rows(page)):
        return None
    said = {name: " ".join(lines) for name, lines in rows.items()}
    if not said["회답"]:
        raise UnreadableFileError("this reply has no 회답 on its page")
    address = _OWN_ADDRESS.search(hints.url or page)
    kinds = [kind for kind, name in PORTAL_PAGES.items() if address and name == address[1]]
    kind = next(iter(kinds or rows["구분"]), None)
    serial = _SERIAL.search(f"{said.get('첨부파일', '')} {filename}")
    number = (hints.edition and hints.edition.number) or (serial and serial[0])
    number = number or (address and f"{UNNUMBERED}{address[2]}")
    if not (kind and number):
        raise UnreadableFileError(
            "this reply shows neither its kind nor its number; save the whole page, "
            "with the six-digit 일련번호 in the file's name"
        )
    is_void = _VOID.search(said["회답"]) or _WITHDRAWN.search(said.get("처리구분", ""))
    case = Case(
        tribunal="금융감독원" if said.get("등록자") == "금융감독원" else "금융위원회",
        decided=first_date(said["회신일"]),
        outcome=VOID if is_void else None,
    )
    source = Source(name=f"금융위원회 {kind}", lane=Lane.CASES, authority=_AUTHORITIES[kind])
    url = portal_url(*address.groups()) if address else None
    return _reply(source, number, said["제목"], rows, case, url)


def _reply(
    source: Source,
    number: str,
    title: str,
    lines: Mapping[str, Sequence[str]],
    case: Case,
    url: str | None,
) -> Document:
    text, parts = title, []
    for label in filter(lines.get, _PARTS):
        start = len(text) + 1
        text += f"\n{label}"
        paragraphs = []
        for words, role in _paragraphs(lines[label], _PARTS[label]):
            paragraphs.append(Clause("", len(text) + 1, len(text) + 1 + len(words), (), role))
            text += f"\n{words}"
        parts.append(Clause(label, start, start + len(label), tuple(paragraphs), _PARTS[label]))
    provision = Provision(
        source=source.key,
        citation_id=number,
        kind=Kind.CASE,
        title=title,
        text=text,
        clauses=tuple(parts),
        case=case,
        url=url,
    )
    return Document(source=source, provisions=(provision,))


def _paragraphs(lines: Sequence[str], role: Role) -> Iterator[tuple[str, Role]]:
    """A 회답 stays in one piece, since its 다만 is often a paragraph of its own."""
    end = next((n for n, line in enumerate(lines) if _APPENDIX.match(line)), len(lines))
    if role is not Role.HOLDING:
        yield from ((line, role) for line in lines[:end])
    elif words := "\n".join(lines[:end]):
        yield words, Role.FORMALITY if _POINTER.fullmatch(words) else role  # 아래 내용을 참고…
    yield from ((line, Role.FORMALITY) for line in lines[end:])
