"""금감원's 분쟁조정 boards: the posts of one sector, and their attachments."""

import html
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import count
from typing import NamedTuple
from urllib.parse import urlencode

from bs4 import Tag
from msgspec import Struct

from data.cases.decisions import POST_HEADING
from data.errors import FetchError
from data.ingest.inputs import Input
from data.ingest.report import Note
from data.law.source import Lane
from data.law.text import squeeze
from data.parse.documents import Hints
from data.scrapers.attachments import checked_attachment
from data.scrapers.cache import Cache, Download
from data.scrapers.jobs import Job
from data.scrapers.manifest import Board, BoardName
from data.scrapers.pages import unexpected, without_menus, words_of
from data.scrapers.site import Site

OFFICIAL_URL = "https://www.fss.or.kr"

_MAX_PAGES = 1000
_USUAL_COLUMNS = ["번호", "권역", "유형", "제목"]
_TOTAL = re.compile(r"(?:전체|총)[^\d]{0,10}(\d[\d,]*) ?건")
_FILE_NAME = re.compile(r".*?\.(?:hwpx?|pdf|docx?|zip|xlsx?|jpe?g|png)\b", re.IGNORECASE)


class _Address(NamedTuple):
    folder: str
    menu: str
    id_name: str
    text_is_on_page: bool


_ADDRESSES: dict[BoardName, _Address] = {
    "분쟁조정결정례": _Address("/fss/bbs/B0000390/", "201193", "nttId", False),
    "분쟁조정사례": _Address("/fss/job/fncCnflCase/", "201195", "caseSlno", True),
}


class _Row(Struct, frozen=True):
    id: str
    sector: str
    title: str


class _List(Struct, frozen=True):
    rows: tuple[_Row, ...]
    total: int | None  # as the board states it


class _Attachment(Struct, frozen=True):
    name: str
    group: str
    number: str


class _Post(Struct, frozen=True):
    body: str
    attachments: tuple[_Attachment, ...]


@dataclass(frozen=True)
class Fss:
    site: Site
    cache: Cache

    def jobs(self, boards: Sequence[Board]) -> Iterator[Job]:
        for board in boards:
            yield Job(self.site, f"금감원 {board.name}", partial(self._posts, board))

    def probe(self) -> str:
        address = _ADDRESSES["분쟁조정결정례"]
        _, rows = self._list_page(address, 1)
        if not rows:
            raise FetchError("the board lists no posts")
        params = {address.id_name: rows[0].id, "menuNo": address.menu}
        post = self.site.get(f"{address.folder}view.do", params, partial(_read_post, address))
        return f"{len(rows)} posts on a page, and one read, with {len(post.attachments)} files"

    def _posts(self, board: Board) -> list[Job | Note]:
        address = _ADDRESSES[board.name]
        fetch = partial(self._rows, address)
        name = f"금감원 {board.name}"
        listed = self.cache.listing(name, f"fss/{board.name}", _List, fetch)
        rows = listed.rows
        is_sorted = any(row.sector for row in rows)
        wanted = [r for r in rows if squeeze(board.sector) in squeeze(r.sector) or not is_sorted]
        if not wanted:
            sectors = ", ".join(sorted({row.sector for row in rows}))
            raise FetchError(f"no post is filed under {board.sector}; the board has {sectors}")
        jobs = [Job(self.site, _name(row), partial(self._files, address, row)) for row in wanted]
        remarks = [] if is_sorted else [Note(name, "it shows no 권역, so every post is fetched")]
        return [Job(self.site, name, partial(_check_whole, listed)), *jobs, *remarks]

    def _list_page(self, address: _Address, page: int) -> tuple[int | None, list[_Row]]:
        params = {"menuNo": address.menu, "pageIndex": str(page)}
        return self.site.get(f"{address.folder}list.do", params, partial(_read_list, address))

    def _rows(self, address: _Address) -> _List:
        rows: dict[str, _Row] = {}
        for page in count(1):
            total, found = self._list_page(address, page)
            known = len(rows)
            rows.update((row.id, row) for row in found)
            # Past the end, a board shows an empty page or its last one again.
            if len(rows) == known or (total and len(rows) >= total) or page == _MAX_PAGES:
                break
        if not rows:
            raise FetchError("the board lists no posts")
        return _List(tuple(rows.values()), total)

    def _files(self, address: _Address, row: _Row) -> list[Job | Input]:
        params = {address.id_name: row.id, "menuNo": address.menu}
        path, key = f"{address.folder}view.do", f"fss/{address.id_name}/{row.id}"
        fetch = partial(self.site.get, path, params, partial(_read_post, address))
        post = self.cache.listing(_name(row), key, _Post, fetch)
        hints = Hints(lane=Lane.CASES, url=f"{OFFICIAL_URL}{path}?{urlencode(params)}")
        if address.text_is_on_page or not post.attachments:
            page = Download(f"{row.id}_{row.title}.html", _page(row, post), hints)
            return [self.cache.document(_name(row), f"{key}/text", lambda: page)]
        return [
            Job(self.site, name, partial(self._attachment, name, address, attachment, hints))
            for attachment in post.attachments
            if (name := f"{row.id}_{attachment.name}")
        ]

    def _attachment(
        self, name: str, address: _Address, attachment: _Attachment, hints: Hints
    ) -> list[Input]:
        params = {
            "menuNo": address.menu,
            "atchFileId": attachment.group,
            "fileSn": attachment.number,
        }

        def download() -> Download:
            content = self.site.get("/fss/cmmn/file/fileDown.do", params, checked_attachment)
            return Download(name, content, hints)

        key = f"fss/file/{attachment.group}/{attachment.number}"
        return [self.cache.document(name, key, download)]


def _check_whole(listed: _List) -> list[Job]:
    """A job of its own, so that the posts which were listed are still fetched."""
    if len(listed.rows) < (listed.total or 0):
        raise FetchError(
            f"the list ended after {len(listed.rows)} of {listed.total} posts; try --refresh"
        )
    return []


def _name(row: _Row) -> str:
    return f"금감원 {row.id} {row.title}"


def _read_list(address: _Address, page: bytes) -> tuple[int | None, list[_Row]]:
    """The list is the table that has a 제목 column or links to posts, whatever its classes."""
    soup = without_menus(page)
    post = re.compile(rf"{address.id_name}=(\d+)")
    tables = [table for table in soup.find_all("table") if "제목" in _columns(table)]
    table = next((table for table in tables if post.search(str(table))), None)
    if table is None:
        # Past its end a board is empty, or has one cell that says so.
        if any(t.find("th") and len(t.find_all("td")) <= 1 for t in tables):
            return None, []
        raise unexpected(page, "a list of posts")
    columns, rows = _columns(table), []
    for row in table.find_all("tr"):
        if found := post.search(str(row)):
            cells = map(words_of, row.find_all(("td", "th")))
            named = dict(zip(columns, cells, strict=False))
            rows.append(_Row(found[1], named.get("권역", ""), named.get("제목", "")))
    table.extract()  # a post's title may count things too
    total = _TOTAL.search(words_of(soup))
    return int(total[1].replace(",", "")) if total else None, rows


def _columns(table: Tag) -> list[str]:
    first = table.find("tr")
    names = [squeeze(cell.get_text()) for cell in first.find_all("th")] if first else []
    known = (next((usual for usual in _USUAL_COLUMNS if usual in n), n) for n in names)
    return list(known) or _USUAL_COLUMNS


def _read_post(address: _Address, page: bytes) -> _Post:
    soup = without_menus(page)
    attachments: dict[tuple[str, str], _Attachment] = {}
    for link in soup.select('a[href*="fileDown.do"], [onclick*="fileDown.do"]'):
        target = f"{link.get('href')} {link.get('onclick')}"
        group, number = re.search(r"atchFileId=(\w+)", target), re.search(r"fileSn=(\d+)", target)
        if group and number:
            # The link may only say 다운로드, and the size follows the name.
            around = (
                words_of(link),
                str(link.get("title")),
                words_of(link.find_parent("li") or link),
            )
            named = next(filter(None, map(_FILE_NAME.match, around)), None)
            attachment = _Attachment(named[0] if named else "첨부", group[1], number[1])
            if named or (group[1], number[1]) not in attachments:
                attachments[group[1], number[1]] = attachment
    body = soup.select_one('[class*="dbdata"]') or _holding_a_case(soup)
    if body is None and (address.text_is_on_page or not attachments):
        raise unexpected(page, "a post")
    if not attachments and not (body and words_of(body)):
        raise FetchError("the post has neither text nor an attachment")
    return _Post(str(body or ""), tuple(attachments.values()))


def _holding_a_case(soup: Tag) -> Tag | None:
    """The smallest element with both the complaint and its outcome."""
    complaint = soup.find(string=re.compile("민원 ?내용"))
    above = complaint.parents if complaint else ()
    return next((tag for tag in above if "처리결과" in squeeze(tag.get_text())), None)


def _page(row: _Row, post: _Post) -> bytes:
    """The post without the site's menus, headed so that it is recognised as 금감원's."""
    heading = f"<p>{POST_HEADING}</p><p>안건명 : {html.escape(row.title)}</p>"
    return f'<html><meta charset="utf-8"><body>{heading}{post.body}</body></html>'.encode()
