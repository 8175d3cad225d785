"""A page's lines, rebuilt from the places of its characters.

PDFium's own line breaks cannot be trusted: on files from 한글 it runs paragraphs together.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

import pypdfium2  # type: ignore[import-untyped]
from pypdfium2 import raw

from data.readers.grids import Area, Grid

_SOFT_HYPHEN = 2
_COLUMN_GAP = 2.5  # in heights of a line
_ONE_WORD = re.compile(r"제\d|\d[편장절관조항호년월일개원만천백억세회명인시분차배주영등자급]")


@dataclass(slots=True, eq=False)
class Line:
    left: float
    right: float
    middle: float
    height: float
    area: Area | None = None  # the cell of a table that it stands in
    characters: list[str] = field(default_factory=list)
    first_word: float = 0  # its width
    wide_gaps: int = 0

    @property
    def text(self) -> str:
        return "".join(self.characters).strip()

    def has_no_room_for(self, below: "Line", margin: float) -> bool:
        word = min(below.first_word or below.right - below.left, 12 * self.height)
        return self.right + word + self.height > margin


def lines_of(text: pypdfium2.PdfTextPage, grids: Sequence[Grid]) -> list[Line]:
    """In the order drawn, which keeps the words of a table's cell or of a column together."""
    lines: list[Line] = []
    box, handle, spaced = raw.FS_RECTF(), text.raw, False
    draws_spaces, area = False, None
    drawn: list[tuple[str, float]] = []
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
        left, right, top, bottom = box.left, box.right, box.top, box.bottom
        middle, height = (top + bottom) / 2, top - bottom
        for grid in grids:
            if area := grid.area_at(min((left + right) / 2, left + height / 4), middle):
                break
        line = lines[-1] if lines else None
        if (
            line is None
            or area is not line.area
            or abs(middle - line.middle) > 0.6 * max(height, line.height)
        ):
            lines.append(line := Line(left, right, middle, height, area))
            drawn = []
        elif right < line.right + 0.1 * height and _is_overprinted(character, left, height, drawn):
            spaced = False
            continue
        elif spaced or left - line.right > 0.3 * line.height:
            line.characters.append(" ")
            line.first_word = line.first_word or line.right - line.left
            line.wide_gaps += left - line.right > _COLUMN_GAP * line.height
        if height > line.height:
            line.middle, line.height = middle, height
        line.characters.append(character)
        drawn.append((character, left))
        line.right, spaced = max(line.right, right), False
    return lines


def _is_overprinted(
    character: str, left: float, height: float, drawn: list[tuple[str, float]]
) -> bool:
    """Bold and shadow are often the same glyph again, a hair aside. The ff of one glyph is not."""
    return any(
        other == character != "f" and abs(place - left) < 0.1 * height
        for other, place in drawn[-20:]
    )


def _is_inside_a_word(text: pypdfium2.PdfTextPage, index: int) -> bool:
    """Word processors leave a hair between 한글 and digits, which PDFium takes for a space."""
    codes = (raw.FPDFText_GetUnicode(text.raw, index + step) for step in (-1, 1))
    return bool(_ONE_WORD.fullmatch("".join(chr(min(code, 0x10FFFF)) for code in codes)))
