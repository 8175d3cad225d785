"""금감원's 분쟁조정 boards: the posts of one sector, and their attachments."""

import html
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import count
from typing import NamedTuple
from urllib.parse import urlencode

from bs4 import BeautifulSoup, Tag
from msgspec import Struct

from data.cases.decisions import POST_HEADING
from data.errors import FetchError
from data.ingest.inputs import Input
from data.law.source import Lane
from data.law.text import squeeze
from data.parse.documents import Hints
from data.scrapers.attachments import checked_attachment
from data.scrapers.cache import Cache, Download
from data.scrapers.jobs import Job
from data.scrapers.manifest import Board, BoardName
from data.scrapers.site import Site, TransientError

OFFICIAL_URL = "https://www.fss.or.kr"

_MAX_PAGES = 1000
_FILE_NAME = re.compile(r".*\.(?:hwpx?|pdf|docx?|zip|xlsx?|jpe?g|png)", re.IGNORECASE)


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

    def _posts(self, board: Board) -> list[Job]:
        address = _ADDRESSES[board.name]
        fetch = partial(self._rows, address)
        name = f"금감원 {board.name}"
        listed = self.cache.listing(name, f"fss/{board.name}", _List, fetch)
        rows = listed.rows
        wanted = [row for row in rows if squeeze(board.sector) in squeeze(row.sector)]
        if not wanted:
            sectors = ", ".join(sorted({row.sector for row in rows}))
            raise FetchError(f"no post is filed under {board.sector}; the board has {sectors}")
        jobs = [Job(self.site, _name(row), partial(self._files, address, row)) for row in wanted]
        return [Job(self.site, name, partial(_check_whole, listed)), *jobs]

    def _rows(self, address: _Address) -> _List:
        rows: dict[str, _Row] = {}
        for page in count(1):
            params = {"menuNo": address.menu, "pageIndex": str(page)}
            total, found = self.site.get(
                f"{address.folder}list.do", params, partial(_read_list, address)
            )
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
        post = self.cache.listing(
            _name(row), key, _Post, partial(self.site.get, path, params, _read_post)
        )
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


def _words(tag: Tag) -> str:
    return " ".join(tag.get_text(" ").split())


def _read_list(address: _Address, page: bytes) -> tuple[int | None, list[_Row]]:
    soup = BeautifulSoup(page, "lxml")
    if not soup.select_one("div.bd-list"):
        raise TransientError("sent an error page in place of the board")
    rows = []
    for row in soup.select("div.bd-list table tbody tr"):
        cells = row.select("td, th")
        if len(cells) >= 4 and (found := re.search(rf"{address.id_name}=(\d+)", str(row))):
            rows.append(_Row(found[1], _words(cells[1]), _words(cells[3])))
    counter = soup.select_one("div.count-total")
    total = re.search(r"(\d[\d,]*) ?건", _words(counter)) if counter else None
    return int(total[1].replace(",", "")) if total else None, rows


def _read_post(page: bytes) -> _Post:
    view = BeautifulSoup(page, "lxml").select_one("div.bd-view")
    if view is None:
        raise TransientError("sent an error page in place of the post")
    attachments: dict[tuple[str, str], _Attachment] = {}
    for link in view.select('a[href*="fileDown.do"]'):
        address = str(link["href"])
        group, number = re.search(r"atchFileId=(\w+)", address), re.search(r"fileSn=(\d+)", address)
        if group and number:
            named = _FILE_NAME.match(_words(link))  # the size follows the name
            attachment = _Attachment(named[0] if named else "첨부", group[1], number[1])
            if named or (group[1], number[1]) not in attachments:
                attachments[group[1], number[1]] = attachment
    body = view.select_one("div.dbdata, div.n-dbdata")
    if not attachments and not (body and _words(body)):
        raise FetchError("the post has neither text nor an attachment")
    return _Post(str(body or ""), tuple(attachments.values()))


def _page(row: _Row, post: _Post) -> bytes:
    """The post without the site's menus, headed so that it is recognised as 금감원's."""
    heading = f"<p>{POST_HEADING}</p><p>안건명 : {html.escape(row.title)}</p>"
    return f'<html><meta charset="utf-8"><body>{heading}{post.body}</body></html>'.encode()
