"""PDF: its lines and ruled tables, without the furniture of its pages."""

import re
import threading
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from itertools import pairwise

import pypdfium2  # type: ignore[import-untyped]
from pypdfium2 import raw

from data.errors import UnreadableFileError
from data.law.flaws import Sign, flaws_at
from data.readers.content import MAX_CHARACTERS, Content
from data.readers.furniture import PAGE_NUMBER, furniture
from data.readers.grids import Grid, grids_of
from data.readers.pdf_lines import Line, lines_of
from data.readers.pdf_objects import prepare
from data.readers.pdf_tables import RuledTable, ruled_lines
from data.readers.spacing import Spacer

MAX_PAGES = 2000
_PDFIUM = threading.Lock()  # it is not thread-safe
_MIN_PAGE_TEXT = 40
_MAX_HEADER_BOX = 200  # characters
_ENDS_IN_A_VALUE = re.compile(r"[가-힣].* (?:[○◯●◎√]|\d[\d,.]*[천만억]* ?[원%]|\d+,\d{3})$")


@dataclass(slots=True)
class _Page:
    items: list[Line | RuledTable]
    width: int
    is_picture: bool

    @property
    def lines(self) -> list[Line]:
        return [item for item in self.items if isinstance(item, Line)]


def read_pdf(content: bytes) -> Content:
    try:
        with _PDFIUM, closing(pypdfium2.PdfDocument(content)) as document:
            pages = _pages(document)
    except pypdfium2.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise UnreadableFileError("it is an encrypted PDF; save a copy without") from error
        raise UnreadableFileError("it is a damaged or incomplete PDF") from error
    pictures = [number for number, page in enumerate(pages, 1) if page.is_picture]
    if 2 * len(pictures) > len(pages):
        raise UnreadableFileError("it is a scanned PDF, with no text; run OCR or use the original")
    _check_legible(pages)
    _drop_furniture(pages)
    wrapped, placed = _wrapped(pages), list(_placed(pages))
    unruled = [number for number, page in enumerate(pages, 1) if _has_unruled_table(page)]
    return Content(
        [line.text if isinstance(line, Line) else line for _, line in placed],
        pages=[number for number, _ in placed],
        wrapped=frozenset(index for index, (_, line) in enumerate(placed) if line in wrapped),
        flaws=(*flaws_at(Sign.PICTURES, pictures), *flaws_at(Sign.UNRULED, unruled)),
    )


def _pages(document: pypdfium2.PdfDocument) -> list[_Page]:
    if len(document) > MAX_PAGES:
        raise UnreadableFileError(f"it has more than {MAX_PAGES:,} pages; split it")
    pages: list[_Page] = []
    characters, before = 0, None
    for page in document:
        grids = grids_of(prepare(page))
        with closing(page), closing(page.get_textpage()) as text:
            characters += text.count_chars()
            if characters > MAX_CHARACTERS:
                raise UnreadableFileError(f"it has more than {MAX_CHARACTERS:,} characters")
            is_picture = text.count_chars() < _MIN_PAGE_TEXT and any(
                True for _ in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE])
            )
            items = _items(text, grids, before)
            pages.append(_Page(items, round(page.get_width()), is_picture))
        before = next((item.grid for item in items[::-1] if isinstance(item, RuledTable)), None)
    return pages


def _items(
    text: pypdfium2.PdfTextPage, grids: list[Grid], before: Grid | None
) -> list[Line | RuledTable]:
    """A table may be drawn at any time, so it goes after the nearest line above it."""
    lines = lines_of(text, grids)
    tables = [
        RuledTable(grid, [line for line in lines if line.area and line.area.grid is grid])
        for grid in grids
    ]
    if len(kept := [table.grid for table in tables if table.is_data(before)]) < len(grids):
        return _items(text, kept, before)
    items: list[Line | RuledTable] = [line for line in lines if not line.area]
    for table in sorted(tables, key=lambda table: -table.middle):
        left, right = table.grid.xs[0], table.grid.xs[-1]
        above = [
            (item.middle, index + 1)
            for index, item in enumerate(items)
            if item.middle > table.middle
            and (isinstance(item, RuledTable) or (item.left < right and item.right > left - 60))
        ]
        items.insert(min(above, default=(0, 0))[1], table)
    return items


def _placed(pages: list[_Page]) -> Iterator[tuple[int, Line | str]]:
    spacer = Spacer(item.text for page in pages for item in page.items)
    runs: list[tuple[int, Line | list[RuledTable]]] = []
    for number, page in enumerate(pages, 1):
        for item in page.items:
            last = runs[-1][1] if runs and item is page.items[0] else None
            if isinstance(item, Line):
                runs.append((number, item))
            elif isinstance(last, list) and item.goes_on_from(last[0].grid):
                last.append(item)
            else:
                runs.append((number, [item]))
    for number, run in runs:
        lines = [run] if isinstance(run, Line) else ruled_lines(run, spacer)
        yield from ((number, line) for line in lines)


def _has_unruled_table(page: _Page) -> bool:
    return (
        sum(
            bool(line.wide_gaps and _ENDS_IN_A_VALUE.search(line.text[-80:])) for line in page.lines
        )
        > 1
    )


def _check_legible(pages: list[_Page]) -> None:
    text = "".join(item.text for page in pages for item in page.items)
    if not text:
        raise UnreadableFileError(
            "it is a PDF with no text; if scanned, run OCR or use the original"
        )
    if 5 * sum(not character.isprintable() or character == "\ufffd" for character in text) > len(
        text
    ):
        raise UnreadableFileError("its fonts do not map to text; run OCR or use the original")


def _drop_furniture(pages: list[_Page]) -> None:
    top_down = [sorted(page.items, key=lambda item: -item.middle) for page in pages]
    places = furniture([[item.text for item in items] for items in top_down])
    usual = {round(top_down[number][index].middle) for number, index in places if number}
    # A header may repeat the title, which stands at another height on the first page.
    dropped = {
        item
        for number, index in places
        if len((item := top_down[number][index]).text) < _MAX_HEADER_BOX
        and (round(item.middle) in usual or PAGE_NUMBER.fullmatch(item.text))
    }
    body = [line.middle for page in pages for line in page.lines if line not in dropped]
    low, high = min(body, default=0) - 1, max(body, default=0) + 1
    # A sentence may also repeat by chance, unless it stands where the body never does.
    dropped -= {item for item in dropped if item.text.endswith("다.") and low < item.middle < high}
    for page in pages:
        page.items = [item for item in page.items if item not in dropped]


def _wrapped(pages: list[_Page]) -> set[Line]:
    """The lines that had no room left for the first word of the next."""
    edges: dict[int, list[float]] = {}
    for page in pages:
        edges.setdefault(page.width, []).extend(line.right for line in page.lines)
    margins = {
        width: max(sorted(rights)[len(rights) * 9 // 10], 0.7 * width)
        for width, rights in edges.items()
        if rights
    }
    placed = [
        (line, margin)
        for page in pages
        for line, margin in zip(page.lines, _margins(page, margins.get(page.width, 0)), strict=True)
    ]
    return {
        line for (line, margin), (below, _) in pairwise(placed) if _is_full(line, below, margin)
    }


def _is_full(line: Line, below: Line, margin: float) -> bool:
    return (
        line.has_no_room_for(below, margin)
        and not line.wide_gaps
        and line.right - line.left > 0.36 * margin
        and max(line.height, below.height) < 1.3 * min(line.height, below.height)
    )


def _margins(page: _Page, margin: float) -> list[float]:
    """Each line's right margin, which for the left of two columns is that column's own."""
    centre = page.width / 2
    left = sorted(line.right for line in page.lines if line.right < centre)
    right = [
        line for line in page.lines if line.left > centre and line.right - line.left > centre / 2
    ]
    crossing = sum(line.left < centre < line.right for line in page.lines)
    if not left or len(right) < max(5, 3 * crossing):
        return [margin] * len(page.lines)
    return [left[len(left) * 9 // 10] if line.right < centre else margin for line in page.lines]
