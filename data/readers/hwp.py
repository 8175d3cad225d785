"""HWP 5, 배포용 and HWP 3.0 files, through rhwp."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby

import rhwp
from rhwp.ir import nodes

from data.errors import UnreadableFileError
from data.readers.content import Content, table_row
from data.readers.hwp3_symbols import restore_symbols
from data.readers.hwp_container import HWP3_SIGNATURE, check_container, hwp3_body

_VIEWER_NOTICE = re.compile(r"상위\s*버전의\s*배포용\s*문서|전용\s*뷰어가\s*필요")
# Hancom's fonts keep their brackets and bullets in private-use code points.
_HANCOM_BRACKETS = str.maketrans("\U000f0852\U000f0853\U000f0854\U000f0855", "『』《》")
_UNPRINTABLE = re.compile("[\ufffc\ue000-\uf8ff\U000f0000-\U0010ffff]")
_AUTOMATIC_NUMBERS = (
    "some paragraphs use HWP's automatic numbering, whose numbers cannot be read; "
    "save the file as HWPX or PDF to keep them"
)


def read_hwp(content: bytes) -> Content:
    check_container(content)
    document = _parse(content)
    lines = [
        _UNPRINTABLE.sub("", line.translate(_HANCOM_BRACKETS)) for line in _with_notes(document)
    ]
    if content.startswith(HWP3_SIGNATURE):
        lines = restore_symbols(lines, hwp3_body(content))
    words = "".join(lines).strip()
    if not words:
        raise UnreadableFileError("the HWP file holds no text, only pictures or drawings")
    if len(words) < 300 and _VIEWER_NOTICE.search(words):
        raise UnreadableFileError(
            "this 배포용 HWP file yields only the viewer's notice; print it to PDF and ingest that"
        )
    numbered = any(
        isinstance(block, nodes.ListItemBlock) and block.enumerated and block.text.strip()
        for block in document.body
    )
    return Content(lines, remarks=(_AUTOMATIC_NUMBERS,) if numbered else ())


def _parse(content: bytes) -> nodes.HwpDocument:
    try:
        return rhwp.Document.from_bytes(content).to_ir()
    except (KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # a Rust panic is not an Exception
        raise UnreadableFileError(f"the HWP file cannot be read: {error}") from error


def _with_notes(document: nodes.HwpDocument) -> Iterator[str]:
    """The body, each footnote after the paragraph that refers to it, then the endnotes."""
    footnotes = defaultdict(list)
    for note in document.furniture.footnotes:
        footnotes[_paragraph_of(note.marker_prov)].append(note)
    for paragraph, blocks in groupby(document.body, lambda block: _paragraph_of(block.prov)):
        yield from _lines(blocks)
        yield from map(_note_line, footnotes.pop(paragraph, ()))
    yield from (_note_line(note) for notes in footnotes.values() for note in notes)
    yield from map(_note_line, document.furniture.endnotes)


def _paragraph_of(place: nodes.Provenance) -> tuple[int, int]:
    return place.section_idx, place.para_idx


def _note_line(note: nodes.FootnoteBlock | nodes.EndnoteBlock) -> str:
    return " ".join([f"주{note.number})", *" ".join(_lines(note.blocks)).split()])


def _lines(blocks: Iterable[nodes.Block]) -> Iterator[str]:
    for block in blocks:
        match block:
            case nodes.ParagraphBlock() | nodes.ListItemBlock():
                yield from block.text.split("\n")
            case nodes.TableBlock():
                yield from _table_lines(block)
            case nodes.FormulaBlock():
                yield " ".join((block.text_alt or block.script).split())
            case nodes.PictureBlock() if block.caption:
                yield from _lines(block.caption.blocks)


def _table_lines(table: nodes.TableBlock) -> Iterator[str]:
    if table.caption_block:
        yield from _lines(table.caption_block.blocks)
    cells = sorted(table.cells, key=lambda cell: (cell.row, cell.col))
    for _, row in groupby(cells, lambda cell: cell.row):
        filled = [lines for cell in row if "".join(lines := list(_lines(cell.blocks))).strip()]
        if len(filled) == 1:  # a box around paragraphs
            yield from filled[0]
        elif filled:
            yield table_row(" ".join(lines) for lines in filled)
