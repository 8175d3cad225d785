"""Statutes and 행정규칙 in the XML of 법제처's DRF API."""

from collections.abc import Iterator
from datetime import date

from data.errors import UnreadableFileError
from data.korean.dates import first_date
from data.korean.marks import without_marks
from data.law.provision import Document, Kind
from data.law.source import Edition
from data.law.text import clean
from data.parse import heads
from data.parse.assembly import LAW_SITE, assemble
from data.parse.blocks import Block, Divisions, addendum_block, article_block
from data.parse.hints import Hints
from data.parse.legislation import official_source
from data.parse.outline import outline
from data.parse.reflow import reflow, tidy
from data.readers.content import Content
from data.readers.spacing import Spacer
from data.readers.text import at_margin
from data.readers.xml import Element

_ARTICLE_TEXT = ("조문내용", "항내용", "호내용", "목내용", "조문참고자료")


def field(element: Element, name: str) -> str:
    return tidy(clean(element.findtext(f".//{name}") or ""))


def statute_from_drf(root: Element, hints: Hints) -> list[Document]:
    edition = Edition(
        promulgated=first_date(field(root, "공포일자")),
        effective=first_date(field(root, "시행일자")),
        number=field(root, "공포번호"),
        serial=field(root, "법령일련번호") or None,
    )
    name, kind = field(root, "법령명_한글"), field(root, "법종구분")
    source = official_source(name, kind, edition, field(root, "법령명약칭"))
    spacer = _spacer(root)
    articles = list(_articles(root, edition.effective, spacer))
    if not articles:
        raise UnreadableFileError("this DRF response has no articles; fetch it again")
    return assemble(source, [*articles, *_addenda(root, spacer), *_annexes(root, spacer)], hints)


def rule_from_drf(root: Element, hints: Hints) -> list[Document]:
    edition = Edition(
        promulgated=first_date(field(root, "발령일자")),
        effective=first_date(field(root, "시행일자")),
        number=field(root, "발령번호"),
        serial=field(root, "행정규칙일련번호") or None,
    )
    source = official_source(field(root, "행정규칙명"), "행정규칙", edition)
    spacer = _spacer(root)
    body = reflow(Content([element.text or "" for element in root.iter("조문내용")]), spacer)
    if not body.lines:
        raise UnreadableFileError("DRF has this rule only as an attachment; ingest that file")
    found = outline(body)
    blocks = [*found.blocks, *_addenda(root, spacer), *_annexes(root, spacer)]
    return assemble(source, blocks, hints, found.remarks)


def refusal(root: Element) -> UnreadableFileError:
    """Says what a DRF reply is when it is not a document."""
    if root.find("totalCnt") is not None:
        return UnreadableFileError(
            "it is a DRF search list, not a document; fetch one of its items"
        )
    if root.tag in ("Response", "Law"):
        said = tidy(" ".join(map(str, root.itertext())))[:200]
        cure = "check the key and its registered IP" if root.tag == "Response" else "check the id"
        return UnreadableFileError(f"it is a DRF error page ({said}); {cure} and fetch it again")
    return UnreadableFileError(f"it is XML with the root <{root.tag}>, which is no DRF document")


def _spacer(root: Element) -> Spacer:
    tags = (*_ARTICLE_TEXT, "별표내용")
    return Spacer(element.text or "" for element in root.iter(*tags))


def _articles(root: Element, effective: date | None, spacer: Spacer) -> Iterator[Block]:
    divisions = Divisions()
    for unit in root.iter("조문단위"):
        # Document order puts a 목 after its 호, whether it is nested in it or stands beside it.
        texts = [element.text or "" for element in unit.iter(*_ARTICLE_TEXT)]
        lines = reflow(Content(texts), spacer).lines
        if field(unit, "조문여부") == "전문":
            for line in lines:
                if (rank := heads.division_rank(line)) is not None:
                    divisions.enter(rank, line)
        elif lines:
            head = heads.article_head(lines[0]) or _stated_head(unit, lines[0])
            block = article_block(head, divisions.names)
            block.lines += lines[1:]
            own = first_date(field(unit, "조문시행일자"))
            block.valid_from = own if own and effective and own > effective else None
            yield block


def _stated_head(unit: Element, line: str) -> heads.ArticleHead:
    article, branch = field(unit, "조문번호"), field(unit, "조문가지번호") or "0"
    if not (article.isdecimal() and branch.isdecimal()) or len(article + branch) > 8:
        raise UnreadableFileError(f"an article has no number: {line[:40]}")
    number = heads.Number(0, int(article), int(branch))
    title = field(unit, "조문제목")
    rest = line.removeprefix(str(number)).removeprefix(f"({title})").strip()
    return heads.ArticleHead(number, title, rest, True)


def _addenda(root: Element, spacer: Spacer) -> Iterator[Block]:
    for element in root.iter("부칙내용"):
        lines = reflow(Content([element.text or ""]), spacer).lines
        if not lines:
            continue
        head = heads.addendum_head(lines[0]) or heads.Head("부칙", "부칙", lines[0])
        block = addendum_block(head)
        block.lines += lines[1:]
        yield block


def _annexes(root: Element, spacer: Spacer) -> Iterator[Block]:
    for unit in root.iter("별표단위"):
        word, title = field(unit, "별표구분") or "별표", field(unit, "별표제목")
        citation_id = heads.annex_id(word, field(unit, "별표번호"), field(unit, "별표가지번호"))
        printed = (unit.findtext("별표내용") or "").split("\n")
        lines = reflow(Content(printed, wrapped=at_margin(printed) - {0}), spacer).lines
        head = heads.annex_head(lines[0]) if lines else None
        heading = lines.pop(0) if head else f"[{citation_id}]"
        title = head.rest if head and heads.is_deletion(head.rest) else title
        link = field(unit, "별표서식PDF파일링크") or field(unit, "별표서식파일링크")
        if heads.is_deletion(title):
            heading, lines = f"[{citation_id}] {title}", []
        url = LAW_SITE + link if link.startswith("/LSW/") else None
        yield Block(Kind.ANNEX, citation_id, heading, without_marks(title), lines, url=url)
