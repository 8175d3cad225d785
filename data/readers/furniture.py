"""Running headers, footers and page numbers."""

import re
from collections import Counter
from collections.abc import Sequence

PAGE_NUMBER = re.compile(
    r"[-–—] ?\d{1,4} ?[-–—]|(?:[Pp]age|페이지|p\.) ?\d{1,4}(?: ?(?:/|of) ?\d{1,4})?"
)
_BARE_PAGE_NUMBER = re.compile(r"\d{1,4}(?: ?/ ?\d{1,4}| ?쪽)?")
_MAY_COUNT_PAGES = re.compile(r"(?<![\d,])\d{1,4}+(?!,\d|%|(?!쪽|면|페이지)[가-힣])")
_CONTENT = re.compile(
    r"[①-⑳]|\d+\. \D|제 ?\d[\d-]* ?(?:조|$)|부 ?칙|(?:.{0,80}[\[<(【] ?)?별 ?[표지]"
)
_EDGE_LINES = 4
_SHARE_OF_PAGES = 0.4  # odd and even pages may have different headers


def furniture(pages: Sequence[Sequence[str]]) -> set[tuple[int, int]]:
    """(page, line) of each line that repeats at the same edge of many pages, given top down."""
    found = set()
    for from_top in (True, False):
        edges = [_edge(page, from_top) for page in pages]
        counts = Counter(shape for edge in edges for shape in {shape for _, shape in edge})
        needed = max(2, _SHARE_OF_PAGES * len(pages))
        for number, edge in enumerate(edges):
            seen = set()
            for index, shape in edge:
                line = pages[number][index].strip()
                repeats = counts[shape] >= needed and shape not in seen
                is_number = PAGE_NUMBER.fullmatch(line) or line == str(number + 1)
                if not (is_number or (repeats and _may_run(line))):
                    break
                seen.add(shape)
                found.add((number, index))
    return found


def _may_run(line: str) -> bool:
    if _BARE_PAGE_NUMBER.fullmatch(line):
        return True
    return not _CONTENT.match(line) and (len(line) > 12 or not line.endswith(("다.", ">")))


def _edge(page: Sequence[str], from_top: bool) -> list[tuple[int, str]]:
    filled = [index for index, line in enumerate(page) if line.strip()]
    nearest = filled[:_EDGE_LINES] if from_top else filled[::-1][:_EDGE_LINES]
    return [(index, _shape(page[index])) for index in nearest]


def _shape(line: str) -> str:
    """The line without what may be its page's number. Sentences that differ in figures differ."""
    is_text = line.rstrip().endswith(("다.", ">"))
    return "".join((line if is_text else _MAY_COUNT_PAGES.sub("0", line)).split())
