"""Word documents as they read with all tracked changes accepted."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping

from lxml import etree

from data.readers.content import Content
from data.readers.numbering import AutoNumbers, Level, whole_number
from data.readers.tables import MAX_COLUMNS, Box, grid_lines
from data.readers.xml import Element, read_xml

_W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_SIGNS = {"tab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_UNSEEN = ("{*}del", "{*}moveFrom", "{*}Fallback", "{*}pPrChange", "{*}tabs")
_MAX_STYLE_DEPTH = 10


def read_docx(parts: Mapping[str, bytes]) -> Content:
    def part(name: str) -> Element:
        return read_xml(parts.get(f"word/{name}.xml", b"<absent/>"))

    document = part("document")
    reader = _Reader(part("styles"), part("numbering"), part("footnotes"))
    removed = [p for p in document.iter("{*}p") if p.find("{*}pPr/{*}rPr/{*}del") is not None]
    etree.strip_elements(document, *_UNSEEN)
    for paragraph in removed:
        if paragraph.find(".//{*}t") is None:
            paragraph.clear()  # or it would still take an automatic number
    entries = list(reader.blocks(document))
    return Content(
        [line for line, _ in entries],
        headings=frozenset(n for n, (_, style) in enumerate(entries) if "heading" in style),
        title=next((line for line, style in entries if style == "title" and line.strip()), None),
    )


def _value(element: Element | None, path: str) -> str | None:
    found = None if element is None else element.find("{*}" + path.replace("/", "/{*}"))
    return None if found is None else found.get(f"{_W}val", "true")


def _children(parent: Element, name: str) -> Iterator[Element]:
    """Rows and cells may stand inside content controls."""
    for child in parent:
        if child.tag == _W + name:
            yield child
        else:
            yield from _children(child, name)


def _levels(definition: Element) -> dict[int, Level]:
    return {
        whole_number(level.get(f"{_W}ilvl"), 0): Level(
            (_value(level, "lvlText") or "")[:40],
            _value(level, "numFmt") or "decimal",
            whole_number(_value(level, "start"), 1),
            whole_number(_value(level, "lvlRestart"), 9),
        )
        for level in list(definition.iter("{*}lvl"))[:9]
    }


class _Reader:
    def __init__(self, styles: Element, numbering: Element, footnotes: Element) -> None:
        self._styles = {style.get(f"{_W}styleId"): style for style in styles.iter("{*}style")}
        self._footnotes = {note.get(f"{_W}id"): note for note in footnotes}
        self._unused_lists = {entry.get(f"{_W}numId"): entry for entry in numbering.iter("{*}num")}
        self._definitions = {
            entry.get(f"{_W}abstractNumId"): _levels(entry)
            for entry in numbering.iter("{*}abstractNum")
        }
        self._counters: dict[str | None, AutoNumbers] = defaultdict(AutoNumbers)
        self._lists: dict[str | None, tuple[AutoNumbers, dict[int, Level]]] = {}

    def blocks(self, parent: Element) -> Iterator[tuple[str, str]]:
        """Each line with the name of its style."""
        for element in parent:
            name = etree.QName(element).localname if isinstance(element.tag, str) else ""
            if name == "p":
                yield from self._paragraph(element)
            elif name == "tbl":
                yield from ((line, "") for line in self._table(element))
            else:
                yield from self.blocks(element)

    def _table(self, table: Element) -> Iterator[str]:
        grid: list[list[Box]] = []
        for row in _children(table, "tr"):
            skipped = whole_number(_value(row, "trPr/gridBefore"), 0)
            boxes = [Box(())] * min(skipped, MAX_COLUMNS)
            for cell in _children(row, "tc"):
                box, column = Box([line for line, _ in self.blocks(cell)]), len(boxes)
                continues = _value(cell, "tcPr/vMerge") in ("true", "continue")
                if continues and grid and column < len(grid[-1]) and not box.filled:
                    box = grid[-1][column]
                span = whole_number(_value(cell, "tcPr/gridSpan"), 1)
                boxes += [box] * max(min(span, MAX_COLUMNS - column), 1)
            grid.append(boxes)
        return grid_lines(grid)

    def _paragraph(self, paragraph: Element) -> Iterator[tuple[str, str]]:
        style = self._styles.get(_value(paragraph, "pPr/pStyle"))
        name = (_value(style, "name") or "").lower()
        if re.fullmatch(r"toc (\d|heading)", name):
            return
        attached: list[Element] = []
        text = "".join(self._words(paragraph, attached))
        yield f"{self._number(paragraph, style)} {text}".strip(), name
        for element in attached:
            lead = "※ " if element.tag == f"{_W}footnote" else ""
            yield from ((lead + line, "") for line, _ in self.blocks(element) if line)

    def _words(self, parent: Element, attached: list[Element]) -> Iterator[str]:
        for element in parent:
            name = str(element.tag).rpartition("}")[2]
            if name == "t":
                yield element.text or ""
            elif name in _SIGNS:
                yield _SIGNS[name]
            elif name == "txbxContent":
                attached.append(element)
            elif name == "footnoteReference":
                if (note := self._footnotes.pop(element.get(f"{_W}id"), None)) is not None:
                    attached.append(note)
            elif name != "r" or _value(element, "rPr/vanish") in (None, "0", "false"):
                yield from self._words(element, attached)

    def _number(self, paragraph: Element, style: Element | None) -> str:
        list_id, depth = _value(paragraph, "pPr/numPr/numId"), _value(paragraph, "pPr/numPr/ilvl")
        for _ in range(_MAX_STYLE_DEPTH):
            if style is None:
                break
            list_id = list_id or _value(style, "pPr/numPr/numId")
            depth = depth or _value(style, "pPr/numPr/ilvl")
            style = self._styles.get(_value(style, "basedOn"))
        if (entry := self._unused_lists.pop(list_id, None)) is not None:
            self._lists[list_id] = self._open_list(entry)
        if list_id not in self._lists:
            return ""
        counter, levels = self._lists[list_id]
        return counter.advance(levels, whole_number(depth, 0))

    def _open_list(self, entry: Element) -> tuple[AutoNumbers, dict[int, Level]]:
        """Lists of one definition share their count, unless one overrides where it starts."""
        definition = _value(entry, "abstractNumId")
        counter = self._counters[definition]
        levels = self._definitions.get(definition, {}) | _levels(entry)
        for override in entry.iter("{*}lvlOverride"):
            depth, start = (
                whole_number(override.get(f"{_W}ilvl"), 0),
                _value(override, "startOverride"),
            )
            if start and depth in levels:
                levels[depth] = levels[depth]._replace(start=whole_number(start, 1))
                counter.restart(depth)
        return counter, levels
