"""Checks what was read from a rulebook against itself, and against the file's own lines."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise

from data.law.flaws import Flaw, Sign, flaws_at
from data.law.provision import Document, Kind, Provision
from data.parse.bounds import is_prose
from data.parse.heads import Number, article_head

_ARTICLE = re.compile(r"제 ?\d+(?:-\d+)? ?조(?:의 ?\d+)?")
# 제9조 is the document's own at the start of a clause or after a particle, never after a name.
_OWN = re.compile(
    r"(?:^[^가-힣]*|[은는이가을를에로며고] |[이본] (?:규정|규칙|약관|특약|지침|기준) ?)$"
)
_ENDING = 8  # letters by which a sentence is known again


def proofread(editions: Sequence[Document], lines: Sequence[str]) -> tuple[Flaw, ...]:
    """A file that prints a future text beside the present one makes several editions."""
    provisions = editions[-1].provisions
    articles = [each for each in provisions if each.kind is Kind.ARTICLE]
    numbered = [
        each.citation_id for each in provisions if each.kind in (Kind.ARTICLE, Kind.SECTION)
    ]
    numbers = {head.number for each in articles if (head := article_head(f"{each.citation_id} "))}
    cited = dict.fromkeys(number for each in articles for number in _own_references(each))
    empty = [each.citation_id for each in articles if not (each.clauses or each.deleted)]
    return (
        *flaws_at(Sign.GAP, list(_gaps(sorted(numbers)))),
        *flaws_at(Sign.REPEAT, [each for each in numbered if each.endswith(")")]),
        *flaws_at(Sign.DANGLING, [number for number in cited if number not in numbers]),
        *flaws_at(Sign.EMPTY, empty),
        *flaws_at(Sign.LOST, _lost([each for one in editions for each in one.provisions], lines)),
    )


def _gaps(numbers: Sequence[Number]) -> Iterator[str]:
    for above, number in pairwise([Number(-1, 0, 0), *numbers]):
        first = above.article + 1 if above.part == number.part else 1
        ends = (Number(number.part, article, 0) for article in (first, number.article - 1))
        if first < number.article:
            yield "~".join(map(str, dict.fromkeys(ends)))


def _own_references(article: Provision) -> Iterator[Number]:
    """Once a line has cited another source, its further numbers may be that source's too."""
    for path in article.paths():
        line = article.text[path[-1].start : path[-1].end]
        if any(_ARTICLE.search(article.text, above.start, above.end) for above in path[:-1]):
            continue
        for match in _ARTICLE.finditer(line):
            if not _OWN.search(line[max(match.start() - 12, 0) : match.start()]):
                break
            if "「" not in line[: match.start()] and (head := article_head(match[0])):
                yield head.number


def _lost(provisions: Sequence[Provision], lines: Sequence[str]) -> list[str]:
    texts = (text for each in provisions for text in (*each.headings, *each.text.split("\n")))
    kept = set(map(_ending, texts))
    missing = (line for line in lines if _ending(line) not in kept and is_prose(line))
    whole = "".join("".join(each.text.split()) for each in provisions)
    return [f"“{line[:20]}…”" for line in islice(missing, 200) if _ending(line[:40]) not in whole]


def _ending(line: str) -> str:
    return "".join(line[-4 * _ENDING :].split())[-_ENDING:]
