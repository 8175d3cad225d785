"""HWPX, the XML format of 한글."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping

from data.errors import UnreadableFileError
from data.readers.content import Content
from data.readers.numbering import AutoNumbers, Level, composed, whole_number
from data.readers.tables import Box, table_lines
from data.readers.xml import Element, read_xml

_SECTION = re.compile(r"Contents/section(\d{1,4})\.xml")
_SIGNS = {"lineBreak": "\n", "tab": " ", "fwSpace": " ", "nbSpace": " ", "hyphen": "-"}
_UNSEEN = frozenset({"header", "footer", "hiddenComment", "fieldBegin", "secPr", "default"})


def read_hwpx(parts: Mapping[str, bytes]) -> Content:
    if b"encryption-data" in parts.get("META-INF/manifest.xml", b""):
        raise UnreadableFileError("it is a locked or 배포용 HWPX; save a plain copy or a PDF")
    reader = _Reader(read_xml(parts["Contents/header.xml"]))
    sections = sorted(
        (int(match[1]), name) for name in parts if (match := _SECTION.fullmatch(name))
    )
    return Content([line for _, name in sections for line in reader.section(read_xml(parts[name]))])


def _name(element: Element) -> str:
    return str(element.tag).rpartition("}")[2]


class _Reader:
    def __init__(self, header: Element) -> None:
        self._headings = {
            shape.get("id"): shape.find(".//{*}heading") for shape in header.iter("{*}paraPr")
        }
        self._lists = {
            numbering.get("id"): {
                whole_number(head.get("level"), 1) - 1: Level(
                    (head.text or "")[:40],
                    head.get("numFormat", "DIGIT"),
                    whole_number(head.get("start"), 1),
                )
                for head in list(numbering.iter("{*}paraHead"))[:10]
            }
            for numbering in header.iter("{*}numbering")
        }
        self._counters: dict[str | None, AutoNumbers] = defaultdict(AutoNumbers)
        self._outline: str | None = None
        self._in_deletion = False

    def section(self, root: Element) -> Iterator[str]:
        if (settings := root.find(".//{*}secPr")) is not None:
            self._outline = settings.get("outlineShapeIDRef")
        return self._blocks(root)

    def _blocks(self, parent: Element) -> Iterator[str]:
        for element in parent:
            match _name(element):
                case "p":
                    yield from self._paragraph(element)
                case "tbl":
                    for caption in element.iterfind("{*}caption"):
                        yield from self._blocks(caption)
                    yield from table_lines(
                        map(self._cell, row) for row in element.iterfind("{*}tr")
                    )
                case "footNote" | "endNote":
                    yield from (f"※ {line}" for line in self._blocks(element) if line.strip())
                case name if name not in _UNSEEN:
                    yield from self._blocks(element)

    def _cell(self, cell: Element) -> Box:
        span = next(cell.iterfind("{*}cellSpan"), cell)
        rows, columns = (whole_number(span.get(name), 1) for name in ("rowSpan", "colSpan"))
        return Box(list(self._blocks(cell)), rows, columns)

    def _paragraph(self, paragraph: Element) -> Iterator[str]:
        """Its words, then the tables, boxes and notes that are anchored in it."""
        number = self._number(paragraph)
        words = [word for part in paragraph.iterfind("{*}run/*") for word in self._words(part)]
        yield f"{number} {''.join(words)}".strip()
        yield from self._blocks(paragraph)

    def _words(self, part: Element) -> Iterator[str]:
        match _name(part):
            case "t":
                yield from self._text(part)
            case _ if self._in_deletion:
                pass
            case "equation":
                yield f" {' '.join(part.findtext('{*}script', '').split())} "
            case "compose":
                yield composed(part.get("composeText", ""))
            case "dutmal":
                yield part.findtext("{*}mainText", "")

    def _text(self, text: Element) -> Iterator[str]:
        yield "" if self._in_deletion else text.text or ""
        for sign in text:
            if _name(sign) in ("deleteBegin", "deleteEnd"):
                self._in_deletion = _name(sign) == "deleteBegin"
            if not self._in_deletion:
                yield _SIGNS.get(_name(sign), "") + (sign.tail or "")

    def _number(self, paragraph: Element) -> str:
        heading = self._headings.get(paragraph.get("paraPrIDRef"))
        if heading is None or heading.get("type") not in ("NUMBER", "OUTLINE"):
            return ""
        list_id = self._outline if heading.get("type") == "OUTLINE" else heading.get("idRef")
        depth = whole_number(heading.get("level"), 0)
        return self._counters[list_id].advance(self._lists.get(list_id, {}), depth)
