"""A table in a provision's text: a line of column headings, then a line for each row."""

import re
from typing import NamedTuple

from msgspec import Struct

Span = tuple[int, int]

CELL_SEPARATOR = " | "
LEVEL_SEPARATOR = " › "  # between a heading and the one under it: 전결권자 › 팀장
UNIT = r"(?:[십백천]?[만억]|천)? ?원|(?:미 ?)?달러|US\$|USD|%|영업일|일|개월|년|명|회|배"

_MARK = re.compile(r"[○◯〇●◎⊙OＯㅇ√✓✔]|전결")
_BLANK = re.compile(r"[-–—－―×Xx]?|(?:해당|권한|할 수)? ?없음|불가")
_FIGURE = re.compile(rf"\d[\d,.]* ?(?:{UNIT})?")
_OWN_UNIT = re.compile(rf"[(\[] ?(?:단위 ?:? ?)?({UNIT}) ?[)\]]")
_BARE_NUMBER = re.compile(
    r"(?<![\w,.(])\d(?:[\d,.]*\d)?(?= ?(?:$|[~∼()]|다만|이[상하내]|초과|미만|까지))"
)


class Cell(NamedTuple):
    start: int
    end: int
    text: str
    column: str  # its heading
    row: tuple[str, ...]  # the cells that name its row; empty if it is one of them
    unit: str  # of its bare numbers: its column's, else its row's, else the table's

    @property
    def is_mark(self) -> bool:
        return is_mark(self.text)

    @property
    def is_blank(self) -> bool:
        return bool(_BLANK.fullmatch(self.text))

    @property
    def heading(self) -> str:
        """The lowest level of its column's heading."""
        return self.column.rpartition(LEVEL_SEPARATOR)[2]

    @property
    def reading(self) -> str:
        """600 under (단위: 천원) reads 600천원, which `quantities` understands."""
        return with_unit(self.text, self.unit)


class Table(Struct, frozen=True, array_like=True, gc=False):
    """Each span is of the provision's text. A row is also a clause, under that of the headings."""

    headings: Span
    rows: tuple[Span, ...]
    stubs: int  # how many columns, from the left, name the row
    unit: str = ""  # empty also where the table states several
    notes: tuple[Span, ...] = ()

    def columns(self, text: str) -> list[str]:
        return split_row(text[slice(*self.headings)])

    def cells(self, text: str, row: Span) -> list[Cell]:
        line = text[slice(*row)]
        words = split_row(line)
        names = tuple(dict.fromkeys(filter(None, words[: self.stubs])))
        cells, position = [], row[0]
        for index, (column, raw) in enumerate(
            zip(self.columns(text), line.split("|"), strict=True)
        ):
            is_stub, start = index < self.stubs, position + len(raw) - len(raw.lstrip())
            own = _OWN_UNIT.search(column if is_stub else " ".join([column, *names]))
            unit = own[1] if own else self.unit if index else ""
            word = words[index]
            cells.append(
                Cell(start, start + len(word), word, column, () if is_stub else names, unit)
            )
            position += len(raw) + 1
        return cells


def split_row(line: str) -> list[str]:
    return [cell.strip() for cell in line.split("|")]


def with_unit(text: str, unit: str) -> str:
    return _BARE_NUMBER.sub(lambda number: number[0] + unit.replace(" ", ""), text)


def is_mark(text: str) -> bool:
    """The ○ that gives a row to its column."""
    return bool(_MARK.fullmatch(text))


def is_figure(text: str) -> bool:
    return bool(_FIGURE.fullmatch(text))
