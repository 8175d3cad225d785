"""A block is the lines of one provision, as the outline or the XML delimits them."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from datetime import date

from msgspec.structs import replace

from data.errors import UnreadableFileError
from data.korean.dates import first_date
from data.korean.marks import is_editorial, without_marks
from data.law.provision import Kind, Provision
from data.parse import heads
from data.parse.clauses import lay_out
from data.parse.markers import marker_of
from data.parse.tables import is_unit_line
from data.readers.tables import TableLine

MAX_PROVISIONS = 20_000
_MAX_DELETED_RANGE = 100
_MAX_TITLE = 60
_PROMISES_SUBITEMS = re.compile("다음 각 ?목")


@dataclass(slots=True)
class Block:
    kind: Kind
    citation_id: str
    heading: str
    title: str = ""
    lines: list[str] = field(default_factory=list)
    headings: tuple[str, ...] = ()
    range_ids: tuple[str, ...] = ()  # the further articles of a deleted range
    valid_from: date | None = None
    url: str | None = None


class Divisions:
    """The 편, 장, 절 and 관 that are open at a point of the document."""

    def __init__(self) -> None:
        self._open: dict[int, str] = {}

    def enter(self, rank: int, line: str) -> None:
        self._open = {level: name for level, name in self._open.items() if level < rank}
        self._open[rank] = without_marks(line)[:200]

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(self._open.values())


def article_block(head: heads.ArticleHead, headings: tuple[str, ...]) -> Block:
    first, last = head.number, head.last
    others: list[heads.Number] = []
    if last and last.part == first.part and 0 < last.article - first.article <= _MAX_DELETED_RANGE:
        numbers = range(first.article + 1, last.article + 1)
        others = [first._replace(article=number, branch=0) for number in numbers]
    if last and last.branch and (others or last.article == first.article):
        start = 2 if others else max(first.branch + 1, 2)
        branches = range(start, min(last.branch, start + _MAX_DELETED_RANGE) + 1)
        others += [last._replace(branch=branch) for branch in branches]
    lines = [head.rest] if head.rest else []
    title = re.sub(r"(?<=[가-힣])\d\)$", "", without_marks(head.title))  # a footnote's mark
    title = head.title if title.count("(") > title.count(")") else title
    return Block(
        Kind.ARTICLE, str(first), head.heading, title, lines, headings, tuple(map(str, others))
    )


def addendum_block(head: heads.Head) -> Block:
    lines = [head.rest] if head.rest else []
    return Block(Kind.ADDENDUM, head.citation_id, head.heading, head.heading, lines)


def provisions_of(blocks: Iterable[Block], source: str) -> tuple[list[Provision], list[str]]:
    """The provisions, each under an id of its own, and remarks for the ingest report."""
    provisions: list[Provision] = []
    seen: Counter[str] = Counter()
    hollow = []
    for block in blocks:
        for provision in _provisions(block, source):
            if len(provisions) >= MAX_PROVISIONS:
                raise UnreadableFileError(f"it has more than {MAX_PROVISIONS:,} provisions")
            seen[provision.citation_id] += 1
            if (count := seen[provision.citation_id]) > 1:
                provision = replace(provision, citation_id=f"{provision.citation_id}({count})")
            if provision.kind is Kind.ARTICLE and _lacks_subitems(provision):
                hollow.append(provision.citation_id)
            provisions.append(provision)
    return provisions, [f'"다음 각 목" with no 목 after it in {_some(hollow)}'] if hollow else []


def _some(ids: list[str]) -> str:
    return ", ".join(ids[:5]) + (f" and {len(ids) - 5} more" if len(ids) > 5 else "")


def _provisions(block: Block, source: str) -> Iterator[Provision]:
    text, clauses, tables = lay_out(block.heading, block.lines, run_in=_runs_in(block))
    deletion = _deletion(block)
    provision = Provision(
        source=source,
        citation_id=block.citation_id,
        kind=block.kind,
        title=str(block.title) or (_annex_title(block) if block.kind is Kind.ANNEX else ""),
        text=text,
        headings=block.headings,
        clauses=clauses,
        tables=tables,
        deleted=deletion is not None,
        deleted_on=first_date(deletion.partition("[시행일")[0]) if deletion else None,
        valid_from=block.valid_from,
        url=block.url,
    )
    yield provision
    for citation_id in block.range_ids:
        yield replace(provision, citation_id=citation_id)


def _runs_in(block: Block) -> bool:
    return block.kind is Kind.ARTICLE or (block.kind is Kind.SECTION and " " not in block.heading)


def _deletion(block: Block) -> str | None:
    """The words that mark the provision as deleted, if they are all that it says."""
    words = [line for line in block.lines if not is_editorial(line)]
    if block.kind is not Kind.ARTICLE and heads.is_deletion(block.title):
        return block.heading.partition("삭")[2] or block.title if len(words) <= 1 else None
    if block.kind is Kind.ARTICLE and not (block.title or block.lines):
        return ""  # an export that strips tags leaves only the number of 제4-8조 <삭제>
    if len(words) == 1 and heads.is_deletion(words[0]):
        return " ".join(block.lines[block.lines.index(words[0]) :][:2])
    return None


def _annex_title(block: Block) -> str:
    line = next((line for line in block.lines if not is_editorial(line)), "")
    is_title = not (marker_of(line) or is_unit_line(line) or isinstance(line, TableLine))
    return line if is_title and len(line) <= _MAX_TITLE else ""


def _lacks_subitems(provision: Provision) -> bool:
    return "각 목" in provision.text and any(
        not path[-1].children
        and bool(_PROMISES_SUBITEMS.search(provision.text, path[-1].start, path[-1].end))
        for path in provision.paths()
    )
