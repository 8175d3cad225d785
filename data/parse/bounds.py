"""Where the main text lies: after the table of contents, before the 부칙 and the annexes."""

import re
from collections.abc import Sequence

from data.korean.dates import dates_in
from data.korean.marks import without_marks
from data.law.text import squeeze
from data.parse import heads
from data.parse.markers import Style, marker_of
from data.parse.sections import section_head

_CONTENTS = re.compile(r"\W*(?:목차|차례|目次|순서|(?:tableof)?contents)\W*", re.IGNORECASE)
_LONGEST_ENTRY = 80
_COMPARED = 6  # characters of a heading that its entry in the contents must share


def is_prose(line: str) -> bool:
    return without_marks(line).endswith(("다.", "다", "함.", "음.", "시오.")) or "다. " in line[3:]


def is_contents_title(line: str) -> bool:
    return len(line) < 30 and bool(_CONTENTS.fullmatch(line.replace(" ", "")))


def main_text_start(lines: Sequence[str]) -> int:
    start = _after_contents(lines)
    return start + _after_listed_articles(lines[start:])


def _after_listed_articles(lines: Sequence[str]) -> int:
    """However damaged contents are, they list articles with hardly a sentence, which come again."""
    found = [(n, head.number) for n, line in enumerate(lines) if (head := heads.article_head(line))]
    count = next((n for n, (_, number) in enumerate(found) if n and number <= found[0][1]), 0)
    if count < 2:
        return 0
    listed, again = ({number for _, number in part} for part in (found[:count], found[count:]))
    sentences = sum(map(_is_body, lines[found[0][0] : found[count - 1][0] + 1]))
    restart = found[count][0]
    # A 부칙 starts its own 제1조, however short the articles before it are.
    addendum = next((n for n in range(found[0][0], restart) if heads.addendum_head(lines[n])), 0)
    is_addendum = any(map(_is_body, lines[found[0][0] : addendum]))
    is_listing = 4 * sentences < count < 2 * len(listed & again) and not is_addendum
    return restart if is_listing else 0


def _after_contents(lines: Sequence[str]) -> int:
    """Contents are numbered lines with no bodies, after which the numbering starts again."""
    start, announced, has_body = 0, False, False
    listed: list[str] = []
    last: dict[str, tuple[float, ...]] = {}
    for index, line in enumerate(lines):
        if heads.has_page_leader(line) and not has_body:
            start, listed, last = index + 1, [], {}
            continue
        if is_contents_title(line):
            announced = True
            if not has_body:  # what was numbered above it is the revision history
                start, listed, last = index if listed else start, [], {}
        if numbered := _numbering_of(line):
            kind, order = numbered
            if kind in last and order <= last[kind] and _are_contents(listed, line, announced):
                start, listed, last, announced, has_body = index, [], {}, False, False
            elif has_body:
                break
            if _is_body(line):
                break
            listed.append(line)
            last[kind] = order
        elif listed and _is_body(line):
            has_body = True  # or a preamble, if the next number starts again
    return start


def _are_contents(listed: list[str], line: str, announced: bool) -> bool:
    if len(listed) < 2:
        return False
    opening = squeeze(line[:30]).replace("(", "")[:_COMPARED]
    is_history = bool(dates_in(listed[0]) and dates_in(listed[-1]))
    has_pages = all(entry.rpartition(" ")[2].isdecimal() for entry in listed)
    return (
        announced
        or is_history
        or has_pages
        or squeeze(listed[0]).replace("(", "").startswith(opening)
    )


def main_text_end(lines: Sequence[str], start: int) -> int:
    """The first 부칙, or the first annex after which the numbering does not go on."""
    end, last, numbered, has_body = None, None, False, False
    has_articles, section, listed, sentences = False, 0, 0, 0
    for index in range(start, len(lines)):
        line = lines[index]
        if (has_body or (not numbered and sentences > 2)) and heads.addendum_head(line):
            return index if end is None else end
        if has_body and end is None and heads.annex_head(line):
            end, listed = index, 0
        elif (head := heads.article_head(line)) and head.sure:
            has_articles = has_articles or (end is None and head.number.follows(None))
            if end is None or (last and head.number.follows(last) and head.number.article > 1):
                end, last = None, head.number
            else:
                last = None  # the annex is a form with articles of its own
        elif not has_articles and (item := section_head(line)):
            if end is not None and item.order[0] <= listed + 1:
                listed = int(item.order[0])  # the annex's own count
            elif item.order == (section + 1,):
                end, section = None, section + 1
        if not has_body:
            sentences += is_prose(line)
            numbered = numbered or _numbering_of(line) is not None
            has_body = numbered and (_is_body(line) or heads.is_sentence(line))
    return len(lines) if end is None else end


def _numbering_of(line: str) -> tuple[str, tuple[float, ...]] | None:
    if article := heads.article_head(line):
        return "article", article.number
    if section := section_head(line):
        return "section", section.order
    numeral = heads.roman_numeral(line)
    return ("roman", tuple(map(ord, numeral))) if numeral else None


def _is_body(line: str) -> bool:
    if is_prose(line) or len(line) > _LONGEST_ENTRY:
        return True
    if head := heads.article_head(line):
        words = without_marks(head.rest)
        return bool(head.title) and any(map(str.isalpha, words)) and "삭" not in words
    marker = marker_of(line)
    return marker is not None and marker.style is Style.PARAGRAPH
