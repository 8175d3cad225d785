"""PDF, rebuilt into lines from the places of its characters.

PDFium's own line breaks cannot be trusted: on files from 한글 it runs paragraphs together.
"""

import re
import threading
from contextlib import closing
from dataclasses import dataclass
from itertools import pairwise

import pypdfium2  # type: ignore[import-untyped]
from pypdfium2 import raw

from data.errors import UnreadableFileError
from data.readers.content import MAX_CHARACTERS, Content
from data.readers.furniture import PAGE_NUMBER, furniture

MAX_PAGES = 2000
_PDFIUM = threading.Lock()  # it is not thread-safe
_SOFT_HYPHEN = 2
_MIN_PAGE_TEXT = 40
_ONE_WORD = re.compile(r"제\d|\d[편장절관조항호년월일개원만천백억세회명인시분차배주영등자]")


@dataclass(slots=True)
class _Line:
    characters: list[str]
    left: float
    right: float
    middle: float
    height: float
    first_word: float = 0  # its width

    @property
    def text(self) -> str:
        return "".join(self.characters).strip()


@dataclass(slots=True)
class _Page:
    lines: list[_Line]
    width: int
    is_picture: bool


def read_pdf(content: bytes) -> Content:
    try:
        with _PDFIUM, closing(pypdfium2.PdfDocument(content)) as document:
            pages = _pages(document)
    except pypdfium2.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise UnreadableFileError("it is an encrypted PDF; save a copy without") from error
        raise UnreadableFileError("it is a damaged or incomplete PDF") from error
    pictures = [str(number) for number, page in enumerate(pages, 1) if page.is_picture]
    if 2 * len(pictures) > len(pages):
        raise UnreadableFileError("it is a scanned PDF, with no text; run OCR or use the original")
    _check_legible(pages)
    _drop_furniture(pages)
    placed = [(number, line) for number, page in enumerate(pages, 1) for line in page.lines]
    return Content(
        [line.text for _, line in placed],
        pages=[number for number, _ in placed],
        wrapped=_wrapped(pages),
        remarks=(f"pages {', '.join(pictures[:20])} are pictures and were not read",)
        if pictures
        else (),
    )


def _pages(document: pypdfium2.PdfDocument) -> list[_Page]:
    if len(document) > MAX_PAGES:
        raise UnreadableFileError(f"it has more than {MAX_PAGES:,} pages; split it")
    pages, characters = [], 0
    for page in document:
        with closing(page), closing(page.get_textpage()) as text:
            characters += text.count_chars()
            if characters > MAX_CHARACTERS:
                raise UnreadableFileError(f"it has more than {MAX_CHARACTERS:,} characters")
            is_picture = text.count_chars() < _MIN_PAGE_TEXT and any(
                True for _ in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE])
            )
            pages.append(_Page(_lines(text), round(page.get_width()), is_picture))
    return pages


def _lines(text: pypdfium2.PdfTextPage) -> list[_Line]:
    """In the order drawn, which keeps the words of a table's cell or of a column together."""
    lines: list[_Line] = []
    box, handle, spaced = raw.FS_RECTF(), text.raw, False
    draws_spaces = False
    for index in range(text.count_chars()):
        code = raw.FPDFText_GetUnicode(handle, index)
        character = "-" if code == _SOFT_HYPHEN else chr(code) if 0 < code < 0x110000 else "\ufffd"
        if character.isspace():
            guessed = raw.FPDFText_IsGenerated(handle, index) == 1
            draws_spaces = draws_spaces or not guessed
            padding = draws_spaces and guessed and _is_inside_a_word(text, index)
            spaced = spaced or not (padding or character in "\r\n")
            continue
        raw.FPDFText_GetLooseCharBox(handle, index, box)
        middle, height = (box.top + box.bottom) / 2, box.top - box.bottom
        line = lines[-1] if lines else None
        if line is None or abs(middle - line.middle) > 0.6 * max(height, line.height):
            lines.append(line := _Line([], box.left, box.right, middle, height))
        elif spaced or box.left - line.right > 0.3 * line.height:
            line.characters.append(" ")
            line.first_word = line.first_word or line.right - line.left
        if height > line.height:
            line.middle, line.height = middle, height
        line.characters.append(character)
        line.right, spaced = max(line.right, box.right), False
    return lines


def _is_inside_a_word(text: pypdfium2.PdfTextPage, index: int) -> bool:
    """Word processors leave a hair between 한글 and digits, which PDFium takes for a space."""
    codes = (raw.FPDFText_GetUnicode(text.raw, index + step) for step in (-1, 1))
    return bool(_ONE_WORD.fullmatch("".join(chr(min(code, 0x10FFFF)) for code in codes)))


def _check_legible(pages: list[_Page]) -> None:
    text = "".join(line.text for page in pages for line in page.lines)
    if not text:
        raise UnreadableFileError(
            "it is a PDF with no text; if scanned, run OCR or use the original"
        )
    if 5 * sum(not character.isprintable() or character == "\ufffd" for character in text) > len(
        text
    ):
        raise UnreadableFileError("its fonts do not map to text; run OCR or use the original")


def _drop_furniture(pages: list[_Page]) -> None:
    top_down = [sorted(page.lines, key=lambda line: -line.middle) for page in pages]
    places = furniture([[line.text for line in lines] for lines in top_down])
    usual = {round(top_down[number][index].middle) for number, index in places if number}
    # A header may repeat the title, which stands at another height on the first page.
    dropped = {
        id(line)
        for number, index in places
        if round((line := top_down[number][index]).middle) in usual
        or PAGE_NUMBER.fullmatch(line.text)
    }
    for page in pages:
        page.lines = [line for line in page.lines if id(line) not in dropped]


def _wrapped(pages: list[_Page]) -> frozenset[int]:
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
    return frozenset(
        index
        for index, ((line, margin), (below, _)) in enumerate(pairwise(placed))
        if _is_full(line, below, margin)
    )


def _is_full(line: _Line, below: _Line, margin: float) -> bool:
    word = min(below.first_word or below.right - below.left, 12 * line.height)
    return (
        line.right + word + line.height > margin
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
