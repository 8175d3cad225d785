"""HWP 5, 배포용 and HWP 3.0 files, through rhwp."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby

import rhwp
from rhwp.ir import nodes

from data.errors import UnreadableFileError
from data.law.flaws import Sign, flaws_at
from data.readers.content import Content
from data.readers.hwp3_symbols import symbol_restorer
from data.readers.hwp_container import HWP3_SIGNATURE, check_container, hwp3_body, hwp5_streams
from data.readers.hwp_records import Restorer
from data.readers.tables import Box, table_lines

_VIEWER_NOTICE = re.compile(r"상위\s*버전의\s*배포용\s*문서|전용\s*뷰어가\s*필요")
# Of Hancom's private-use code points, `reflow` knows the brackets and the boxed numbers.
_UNPRINTABLE = re.compile(
    "(?![\U000f0852-\U000f0855\U000f02b1-\U000f02c4])[\ufffc\ue000-\uf8ff\U000f0000-\U0010ffff]"
)


def read_hwp(content: bytes) -> Content:
    check_container(content)
    document = _parse(content)
    if content.startswith(HWP3_SIGNATURE):
        reader = _Reader(symbol_restorer(hwp3_body(content)), Restorer([]))
    else:
        reader = _Reader(str, Restorer(hwp5_streams(content)))
    lines = list(reader.with_notes(document))
    words = "".join(lines).strip()
    if not words:
        raise UnreadableFileError("the HWP file holds no text, only pictures or drawings")
    if len(words) < 300 and _VIEWER_NOTICE.search(words):
        raise UnreadableFileError(
            "this 배포용 HWP file yields only the viewer's notice; print it to PDF and ingest that"
        )
    return Content(lines, flaws=flaws_at(Sign.UNNUMBERED, reader.unnumbered))


def _parse(content: bytes) -> nodes.HwpDocument:
    try:
        return rhwp.Document.from_bytes(content).to_ir()
    except (KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # a Rust panic is not an Exception
        raise UnreadableFileError(f"the HWP file cannot be read: {error}") from error


class _Reader:
    def __init__(self, restore: Callable[[str], str], restorer: Restorer) -> None:
        self._restorer = restorer
        self.unnumbered: list[str] = []
        self._restore = restore

    def with_notes(self, document: nodes.HwpDocument) -> Iterator[str]:
        """The body, each footnote after the paragraph that refers to it, then the endnotes."""
        footnotes = defaultdict(list)
        for note in document.furniture.footnotes:
            footnotes[_paragraph_of(note.marker_prov)].append(note)
        for paragraph, blocks in groupby(document.body, lambda block: _paragraph_of(block.prov)):
            yield from self._lines(blocks)
            yield from map(self._note, footnotes.pop(paragraph, ()))
        yield from (self._note(note) for notes in footnotes.values() for note in notes)
        yield from map(self._note, document.furniture.endnotes)

    def _note(self, note: nodes.FootnoteBlock | nodes.EndnoteBlock) -> str:
        return " ".join([f"주{note.number})", *" ".join(self._lines(note.blocks)).split()])

    def _lines(self, blocks: Iterable[nodes.Block]) -> Iterator[str]:
        for block in blocks:
            match block:
                case nodes.ParagraphBlock() | nodes.ListItemBlock():
                    text = _UNPRINTABLE.sub("", self._whole(block))
                    yield from map(self._restore, text.split("\n"))
                case nodes.TableBlock():
                    yield from self._table(block)
                case nodes.FormulaBlock():
                    yield " ".join((block.text_alt or block.script).split())
                case nodes.PictureBlock() if block.caption:
                    yield from self._lines(block.caption.blocks)

    def _whole(self, block: nodes.ParagraphBlock | nodes.ListItemBlock) -> str:
        whole, words = self._restorer.whole(block.text), block.text.strip()
        if words and not whole and isinstance(block, nodes.ListItemBlock) and block.enumerated:
            self.unnumbered.append(f"“{words[:20]}”")
        return whole if whole and words else block.text

    def _table(self, table: nodes.TableBlock) -> Iterator[str]:
        if table.caption_block:
            yield from self._lines(table.caption_block.blocks)
        rows: list[list[Box]] = [
            [] for _ in range(max((c.row + 1 for c in table.cells), default=0))
        ]
        for cell in sorted(table.cells, key=lambda cell: cell.col):
            rows[cell.row].append(Box(list(self._lines(cell.blocks)), cell.row_span, cell.col_span))
        yield from table_lines(rows)


def _paragraph_of(place: nodes.Provenance) -> tuple[int, int]:
    return place.section_idx, place.para_idx
