"""The lines that open an article, a division, a 부칙 or an annex."""

import re
from typing import NamedTuple

from data.korean.dates import first_date
from data.korean.marks import without_marks

_NUMBER = r"[제第] ?(?:(\d{1,2}) ?[-–] ?)?(\d{1,4}) ?[조條](?: ?의 ?(\d{1,3})(?![\d.]))?"
_TITLE = (
    r"\((?P<round>(?:\d\)(?=\))|[^()]|\([^()]{0,80}\)){1,150}+)\)"
    r"|[\[【〔](?P<square>[^\[\]【】〔〕]{1,150})[\]】〕]"
    r"|[<〈](?! ?(?:개 ?정|신 ?설|삭 ?제|본조|전문|\d))(?P<angle>[^<>〈〉]{1,60})[>〉]"
)
# 1조(목적), 제1.1조(목적) and 제3조2(예외) are headings only with their titles.
_LOOSE_NUMBER = re.compile(
    r"(?:제 ?)?(?:(\d{1,2})[.-])?(\d{1,4}) ?조(?: ?의 ?|-)?(\d{1,2})?(?= ?[(\[【][가-힣])"
)
_ARTICLE = re.compile(rf"(?:[■□◆◇▣] ?)?{_NUMBER}(?:\.(?= |$)| ?:)? ?(?:{_TITLE})?")
_RANGE_END = re.compile(rf"(?:[~∼～〜-]|부터|내지) ?{_NUMBER}(?: ?까지)? ?")
_PARTICLE = r"(?:에서|에도|에는|에|의|을|를|과|와|은|는|가|도|로|으로|부터|까지|및|내지|또는|중)"
_CONTINUES_CITATION = re.compile(rf"{_PARTICLE}(?: |$)|[,ㆍ·」)~∼]|에 ?(?:따|의[하한해거])")
_MAY_CONTINUE_CITATION = re.compile(r"제 ?\d+ ?[항호]|각 ?호|단서|본문|전단|후단|등[의에을 ]|규정")
_BARE_TITLE = re.compile(r"[가-힣A-Za-z][가-힣A-Za-zㆍ·, ]{1,30}(?<![다,])")
_DELETION = re.compile(r"[<(\[【〔〈] ?삭 ?제(?![가-힣])[^<>]{0,100}[>)\]】〕〉]|삭 ?제")
_DELETION_DATE = re.compile(r"[<(\[] ?\d[^<>]{0,100}[>)\]]|[\d. ]+")

DIVISIONS = "편장절관"
_DIVISION = re.compile(r"\(?제 ?\d{1,3}(?:-\d+)? ?([편장절관])(?: ?의 ?\d+)?\)?(?:[ .:<(\[]|$)")
_ROMAN = re.compile(r"([Ⅰ-Ⅻ])(?:[.)] ?| )(?=\S)|([IVX]{1,4})\. (?=[가-힣])")

_ADDENDUM = re.compile(
    r"(?:[-\[<【(〈■□◆◈○●◎*]|제 ?\d{1,2} ?장)? ?(?:부 ?칙|附 ?則) ?[-\]>】)〉:]?"
    r"(?P<tags>(?: ?(?:\((?!시행일)(?:[^()]|\([^()]*+\))*+\)|<[^<>]*+>|\[[^\[\]]*+\])){0,3})"
    r"(?P<date> ?\d{4}\.[\d. ]{3,10})?"
)
_ADDENDUM_BODY = re.compile(r"$|제 ?1 ?조 ?[(\[【] ?시 ?행|[①(]|1\. |[이본] ?\S{1,8}[은는] ")
_ACT_NUMBER = re.compile(r"제 ?(\d[\d-]*) ?호")

_ANNEX_NUMBER = r" ?(?:제 ?)?(?P<number>\d{1,3}(?:-\d{1,2})?)? ?호?(?: ?의 ?(?P<branch>\d{1,2}))?"
_ANNEX = re.compile(
    rf"(?:■[^\[<]{{0,80}})?(?P<open>[\[<【〔(〈《])? ?"
    rf"(?P<word>별 ?표|별 ?지(?: ?서식)?|별 ?첨|서 ?식|붙 ?임|첨 ?부|참 ?고|부 ?록){_ANNEX_NUMBER}"
    r"(?: ?호)?(?: ?서 ?식)? ?(?(open)[\]>】〕)〉》]|(?:[.:]|(?<= )|$))"
)
_SENTENCE_END = re.compile(r"(?:[가-힣)]다|[함됨음임것요])[.。]?[\"”’)]?$|다\. ")
_LEADER = re.compile(r"[.·ㆍ…‥․‧∙─_-]{4} ?\d{1,4}$|…… ?\d{1,4}$")


class Number(NamedTuple):
    """제4-20조의2 is (4, 20, 2). Zero stands for an absent part or branch."""

    part: int
    article: int
    branch: int

    def __str__(self) -> str:
        part = f"{self.part}-" if self.part else ""
        return f"제{part}{self.article}조" + (f"의{self.branch}" if self.branch else "")

    def follows(self, other: "Number | None") -> bool:
        """Whether this could be the very next article."""
        if other is None or self.part != other.part:
            return self.article == 1 and self.part - (other.part if other else 0) in (0, 1)
        if self.article == other.article:
            return self.branch > other.branch
        return self.article == other.article + 1


class ArticleHead(NamedTuple):
    number: Number
    title: str
    rest: str
    sure: bool  # False: it may as well be a citation at the start of a line
    last: Number | None = None  # the end of a range of deleted articles

    @property
    def heading(self) -> str:
        if self.last:
            return f"{self.number}~{self.last}"
        return f"{self.number}({self.title})" if self.title else str(self.number)


class Head(NamedTuple):
    citation_id: str
    heading: str
    rest: str


def article_head(line: str) -> ArticleHead | None:
    if loose := _LOOSE_NUMBER.match(line):
        line = f"{_number(loose)}{line[loose.end() :]}"
    match = _ARTICLE.match(line)
    if match is None:
        return None
    number, rest = _number(match), line[match.end() :].lstrip(" |:")
    title = (match["round"] or match["square"] or match["angle"] or "").strip()
    if is_deletion(title) and not without_marks(rest):
        return ArticleHead(number, "", line[match.start(match.lastindex or 0) - 1 :], True)
    if (end := _RANGE_END.match(rest)) and is_deletion(rest[end.end() :]):
        return ArticleHead(number, title, rest[end.end() :], True, _number(end))
    glued = line[match.end() : match.end() + 1].isalpha() and match[0][-1] not in " :"
    if is_deletion(rest):
        return ArticleHead(number, title, rest, True)
    if _CONTINUES_CITATION.match(rest) or (glued and not title):
        return None
    sure = bool(title) and not glued and not _MAY_CONTINUE_CITATION.match(rest)
    return ArticleHead(number, title, rest, sure)


def is_bare_heading(line: str) -> bool:
    """제5조 이자지급방법, with nothing after it."""
    head = article_head(line)
    name = without_marks(head.rest) if head and not head.title else ""
    return bool(_BARE_TITLE.fullmatch(name)) and not _MAY_CONTINUE_CITATION.match(name)


def _number(match: re.Match[str]) -> Number:
    return Number(int(match[1] or 0), int(match[2]), int(match[3] or 0))


def is_deletion(text: str) -> bool:
    """삭제 <2020.3.24>, <삭 제>, (삭제 2014. 4. 22.) and the like, with nothing else."""
    match = _DELETION.match(text)
    if match is None:
        return False
    rest = without_marks(text[match.end() :].partition("[시행일")[0])
    return not rest or bool(_DELETION_DATE.fullmatch(rest))


def division_rank(line: str) -> int | None:
    """0 for 편, down to 3 for 관."""
    match = _DIVISION.match(line)
    if match is None:
        return None
    name = without_marks(line[match.end() :])
    if len(name) > 70 or name.endswith(("다.", "다")) or _CONTINUES_CITATION.match(name):
        return None
    return None if re.match(r"제 ?\d+ ?[장절관조]|참조", name) else DIVISIONS.index(match[1])


def roman_numeral(line: str) -> str | None:
    match = _ROMAN.match(line)
    return (match[1] or match[2]) if match and len(line) < 80 else None


def addendum_head(line: str) -> Head | None:
    match = _ADDENDUM.match(line)
    if match is None:
        return None
    rest = line[match.end() :].strip()
    if not _ADDENDUM_BODY.match(rest):
        return None
    tags = match["tags"] + (match["date"] or "")
    numbers, day = _ACT_NUMBER.findall(tags), first_date(tags)
    suffix = f"제{numbers[-1]}호" if numbers else day.isoformat() if day else ""
    return Head(f"부칙{suffix}", f"부칙{tags}".strip(), rest)


def annex_head(line: str) -> Head | None:
    match = _ANNEX.match(line)
    if match is None:
        return None
    word, rest = match["word"].replace(" ", ""), line[match.end() :].strip()
    is_formal = word.startswith(("별표", "별지"))
    if not (match["open"] or (is_formal and (match["number"] or not rest))):
        return None
    if not (is_formal or match["number"]) and word in ("참고", "서식"):
        return None
    name = without_marks(rest).partition("<")[0]
    if _CONTINUES_CITATION.match(name) or name.endswith("다.") or len(name) > 150:
        return None
    if _MAY_CONTINUE_CITATION.match(name) or name.startswith("참조"):
        return None
    return Head(annex_id(word, match["number"] or "", match["branch"] or ""), line, rest)


def annex_id(word: str, number: str, branch: str) -> str:
    word = "별지" if word.endswith("서식") else word
    number, branch = number.lstrip("0"), branch.lstrip("0")
    return f"{word}{number}" + (f"의{branch}" if branch else "")


def is_sentence(line: str) -> bool:
    """Prose, as against a title or a line of a table of contents."""
    return bool(_SENTENCE_END.search(without_marks(line)))


def has_page_leader(line: str) -> bool:
    return bool(_LEADER.search(line[-40:].replace(". ", ".").replace("· ", "·")))
