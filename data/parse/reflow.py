"""Turns what a reader gives into tidy paragraphs: wrapped lines joined, drawn tables as rows."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import itemgetter
from typing import Literal

from msgspec.structs import replace

from data.korean.marks import is_editorial
from data.law.table import CELL_SEPARATOR
from data.law.text import clean
from data.parse import heads
from data.parse.boxes import is_drawn, rows_of
from data.parse.markers import Style, ends_verb, marker_of
from data.readers.content import Content
from data.readers.spacing import Spacer
from data.readers.tables import TableLine, typed_lines

# Full-width forms, and the brackets that 한글 keeps in the private use area.
_PLAIN = dict(
    zip(
        "０１２３４５６７８９（）．＜＞［］－\U000f0852\U000f0853\U000f0854\U000f0855",
        "0123456789().<>[]-『』《》",
        strict=True,
    )
)
_CIRCLED = [chr(ord("①") + index) for index in range(20)]
_PLAIN |= {chr(0xF02B1 + index): circled for index, circled in enumerate(_CIRCLED)}
# 글자 겹치기 prints a ring and a digit at one place.
_RINGED = re.compile(
    r"(?:^|(?<=\) )|(?<=다\. ))(?:[◯\u20dd] ?(1?[1-9]|[12]0)|(1?[1-9]|[12]0)[◯\u20dd])(?= )"
)
_ODD = re.compile(f"[{''.join(_PLAIN)}]")
_WINGDINGS_DOT = re.compile(r"(?<=[가-힣]) ?[žŸ] ?(?=[가-힣])")
_IMAGE = re.compile(r"<img [^<>]{0,500}>|</img>")
_OPEN_MARK = re.compile(r"[<\[](?:개정|신설|본조|전문|제목|종전|삭제|시행일)[^<>\[\]]*$")
_REST_OF_MARK = re.compile(r"(?:[개신]?[정설] ?)?\d[\d. ]*+(?:[,>\]]|규정|$)|[>\],]")
_TITLE_ALONE = re.compile(r"[(【][가-힣][^()]{1,60}[)】]")
_BROKEN_NUMBER = re.compile(r"제\n\d{1,4}조?|제\s?\d{1,4}\n조(?:[ (의].*)?")  # in a narrow cell
_SECTION_NUMBER = re.compile(r"\d{1,2}(?:\.\d{1,2})+\.? (?!\d)")


def tidy(line: str) -> str:
    line = _ODD.sub(lambda match: _PLAIN[match[0]], _IMAGE.sub("", line))
    if "◯" in line or "\u20dd" in line:
        line = _RINGED.sub(lambda ring: _CIRCLED[int(ring[1] or ring[2]) - 1], line)
    return " ".join(_WINGDINGS_DOT.sub("·", line).split())


def reflow(content: Content, spacer: Spacer | None = None) -> Content:
    raw = [(index, part) for index, line in enumerate(content.lines) for part in _parts(line)]
    spacer = spacer or Spacer(line for _, line in raw if line.strip())
    paragraphs: list[tuple[int, list[str]]] = []
    for kind, group in groupby(
        zip(raw, _kinds(line for _, line in raw), strict=True), itemgetter(1)
    ):
        entries = [entry for entry, _ in group]
        lines = [line for _, line in entries]
        if kind == "prose":
            paragraphs.extend(_paragraphs(entries, content))
            continue
        if kind != "read":
            rows = (
                rows_of([*filter(str.strip, lines)], spacer)
                if kind == "drawn"
                else typed_lines(lines)
            )
            entries = [(entries[0][0], row) for row in rows]
        paragraphs.extend((index, [row]) for index, line in entries if (row := _tidy_row(line)))
    origins = [index for index, _ in paragraphs]
    return replace(
        content,
        lines=spacer.join_all([fragments for _, fragments in paragraphs]),
        pages=[content.pages[index] for index in origins] if content.pages else [],
        headings=frozenset(n for n, index in enumerate(origins) if index in content.headings),
        wrapped=frozenset(),
    )


def _parts(line: str) -> list[str]:
    return [line] if isinstance(line, TableLine) else clean(line).split("\n")


def _kinds(lines: Iterable[str]) -> Iterator[str]:
    """Blank lines may stand between those of a drawn table, but they end a typed one."""
    kind = "prose"
    for line in lines:
        yield (kind := "drawn" if kind == "drawn" and not line.strip() else _kind(line))


def _kind(line: str) -> Literal["read", "drawn", "typed", "prose"]:
    if isinstance(line, TableLine):
        return "read"
    if is_drawn(line):
        return "drawn"
    return "typed" if CELL_SEPARATOR in line or line.lstrip().startswith("|") else "prose"


def _tidy_row(line: str) -> str:
    text = tidy(clean(line))
    return TableLine(text, line.part) if isinstance(line, TableLine) else text


def _paragraphs(entries: list[tuple[int, str]], content: Content) -> list[tuple[int, list[str]]]:
    paragraphs: list[tuple[int, list[str]]] = []
    previous, subitem, article = None, 0, None
    for index, raw in entries:
        line = tidy(raw)
        if not line:
            continue
        head = heads.article_head(line) if content.wrapped else None
        is_next = bool(head and (article is None or head.number.follows(article)))
        is_heading = is_next and index not in content.wrapped and heads.is_bare_heading(line)
        if paragraphs and (
            _is_cut_off(paragraphs[-1][1], line)
            or (
                not is_heading
                and previous in content.wrapped
                and _continues(paragraphs[-1][1][-1], line, subitem)
            )
        ):
            paragraphs[-1][1].append(line)
        else:
            paragraphs.append((index, [line]))
            article = head.number if head else article
            if content.wrapped and (marker := marker_of(line)) and marker.style <= Style.SUBITEM:
                subitem = marker.ordinal if marker.style is Style.SUBITEM else 0
        previous = index
    return paragraphs


def _is_cut_off(fragments: list[str], line: str) -> bool:
    """Whether a line belongs to the paragraph above, however short that one's last line is."""
    above = fragments[-1]
    if len(fragments) < 3 and _BROKEN_NUMBER.fullmatch("\n".join([*fragments, line[:4]])):
        return True
    if _REST_OF_MARK.match(line):
        return bool(_OPEN_MARK.search("".join(part[-400:] for part in fragments[-4:])[-400:]))
    if line.startswith(("다만,", "다만 ", "단, ")):
        return above.endswith("다.")
    if _TITLE_ALONE.match(line) and (head := heads.article_head("".join(fragments[:3]))):
        return len(fragments) <= 3 and not (head.title or head.rest)
    marker = marker_of(above) if len(above) <= 5 else None
    return bool(marker and marker.end == len(above) and len(above) <= len(line)) and not (
        marker_of(line) or _opens_part(line)
    )


def _opens_part(line: str) -> bool:
    return bool(
        heads.division_rank(line) is not None
        or heads.addendum_head(line)
        or heads.annex_head(line)
        or heads.roman_numeral(line)
        or _SECTION_NUMBER.match(line)
    )


def _continues(above: str, line: str, subitem: int) -> bool:
    """Whether a line that follows a full one goes on with its paragraph."""
    if heads.has_page_leader(above):
        return False
    finished = above.endswith((".", ">", "]"))
    if ends_verb(above, line) or (line.startswith("다.") and not finished and subitem != 2):
        return True
    if head := heads.article_head(line):
        return not (head.sure or finished)
    if line.startswith(("ㆍ", "·")) and not finished:
        return line[1:2] != " "
    return not (marker_of(line) or (line[0] == "[" and is_editorial(line)) or _opens_part(line))
