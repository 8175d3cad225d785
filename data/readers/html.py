"""Web pages: KOFIA's rule pages, a firm's intranet, or a document saved as HTML."""

import re
from collections.abc import Iterator

from lxml import etree

from data.errors import UnreadableFileError
from data.readers.content import Content
from data.readers.numbering import whole_number
from data.readers.tables import Box, table_lines
from data.readers.xml import Element

_UNSEEN = re.compile("head|(?:no)?script|style|template|nav|footer|select|button|iframe|svg|del")
_HEADINGS = frozenset({"h1", "h2", "h3", "h4", "h5", "h6"})
_BLOCK = re.compile(
    "address|article|aside|blockquote|body|caption|center|d[dlt]|div|figcaption|figure|form"
    "|h[1-6r]|header|li|main|[ou]l|p|pre|section|table|tbody|tfoot|thead|tr"
)
_ROW_GROUPS = ("thead", "tbody", "tfoot")
_HIDDEN = re.compile(r"display\s*:\s*none", re.IGNORECASE)
_FOOTNOTE_MARK = re.compile(r"\s*주?\d{1,3}\)\s*")
_HAS_LABEL = re.compile(r"\s*+(?:제 ?\d|[①-⑳]|\(?\w{1,2}[.)])")
_SITE_ERRORS = {
    "미신청된": "the DRF key is not enrolled for that API",
    "검증에 실패": "DRF rejected the key, its IP or a header",
    "location.assign": "the site sent a bot challenge",
    "페이지를 찾을 수 없": "the site has no such page",
    "시스템 점검": "the site is under maintenance",
}
_MAX_ERROR_PAGE = 400

_Line = tuple[str, bool]  # the text, and whether it is a heading


def read_html(text: str) -> Content:
    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True)
    page: Element | None = etree.fromstring(text.encode(), parser)
    if page is None:
        return Content([])
    if any(error.level_name == "FATAL" for error in parser.error_log):
        raise UnreadableFileError("its HTML is nested too deeply to be read whole; save it as PDF")
    root = next(
        (
            found
            for path in (".//*[@id='lawcontent']", ".//main")
            if (found := page.find(path)) is not None
        ),
        page,
    )
    _prune(root)
    entries = [(line, heading) for line, heading in _lines(root) if line.strip()]
    lines = [line for line, _ in entries]
    _refuse_error_page(text, lines)
    names = (_text(div) for div in root.iter("div") if "lawname" in _classes(div))
    return Content(
        lines,
        headings=frozenset(index for index, (_, heading) in enumerate(entries) if heading),
        title=next(names, None),
    )


def _refuse_error_page(source: str, lines: list[str]) -> None:
    if sum(map(len, lines)) < _MAX_ERROR_PAGE and not any("조(" in line for line in lines):
        for sign, cause in _SITE_ERRORS.items():
            if sign in source:
                raise UnreadableFileError(f"it is an error page: {cause}; fetch it again")


def _classes(element: Element) -> list[str]:
    return element.get("class", "").split()


def _text(element: Element) -> str:
    return "".join(map(str, element.itertext()))


def _prune(root: Element) -> None:
    unseen = [
        element
        for element in root.iterdescendants()
        if _UNSEEN.fullmatch(str(element.tag))
        or element.get("hidden") is not None
        or _HIDDEN.search(element.get("style", ""))
        or (element.tag == "sup" and _FOOTNOTE_MARK.fullmatch(_text(element)))
    ]
    # KOFIA's heading is the first cell of div.article; links to its tools stand beside it.
    for div in root.iter("div"):
        if "article" in _classes(div):
            unseen += [link for cell in div.findall(".//td")[1:] for link in cell.iter("a")]
    for element in unseen:
        element.clear(keep_tail=True)  # type: ignore[call-arg]  # the stubs lack it


def _is_heading(element: Element) -> bool:
    parent = element.getparent()
    is_article = "article" in _classes(element) and parent is not None and "JO" in _classes(parent)
    return is_article or element.tag in _HEADINGS


def _lines(element: Element) -> list[_Line]:
    parts = [part for child in element for part in (child if child.tag in _ROW_GROUPS else [child])]
    if element.tag == "table" and (rows := [part for part in parts if part.tag == "tr"]):
        others = (line for part in parts if part.tag != "tr" for line in _lines(part))
        return [*others, *_table(rows)]
    if element.tag == "tr":
        return _table([element])
    if element.tag == "pre":
        return [(line, False) for line in _text(element).split("\n")]
    lines: list[_Line] = []
    words: list[str] = []
    for piece in (*_flow(element), list[_Line]()):
        if isinstance(piece, str):
            words.append(piece)
            continue
        if line := " ".join("".join(words).split()):
            lines.append((line, False))
        lines += piece
        words = []
    if lines and _is_heading(element):
        lines[0] = (lines[0][0], True)
    return lines


def _table(rows: list[Element]) -> list[_Line]:
    headings: set[str] = set()

    def read(cell: Element) -> Box:
        lines = _lines(cell)
        headings.update(line for line, is_heading in lines if is_heading)
        spans = (whole_number(cell.get(name), 1) for name in ("rowspan", "colspan"))
        return Box([line for line, _ in lines], *spans)

    return [(line, line in headings) for line in table_lines(map(read, row) for row in rows)]


def _flow(element: Element) -> Iterator[str | list[_Line]]:
    """Inline text, and the lines of each block that interrupts it."""
    yield element.text or ""
    number = whole_number(element.get("start"), 1)
    for child in element:
        if child.tag == "br":
            yield []
        elif _BLOCK.fullmatch(str(child.tag)):
            lines = _lines(child)
            if element.tag == "ol" and child.tag == "li":
                if lines and not _HAS_LABEL.match(lines[0][0]):
                    lines[0] = (f"{number}. {lines[0][0]}", False)
                number += 1
            yield lines
        else:
            yield from _flow(child)
        yield child.tail or ""
