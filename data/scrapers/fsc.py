"""법령해석 and 비조치의견서, from 금융위's 금융규제ㆍ법령해석포털."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import count

import msgspec
from msgspec import Struct

from data.errors import FetchError
from data.ingest.inputs import Input
from data.ingest.report import Note
from data.law.source import Edition
from data.law.text import squeeze
from data.parse.documents import Hints
from data.parse.interpretations import PORTAL_PAGES, portal_rows, portal_url
from data.scrapers.cache import Cache, Download
from data.scrapers.jobs import Job
from data.scrapers.manifest import Replies
from data.scrapers.pages import unexpected
from data.scrapers.site import Manners, Site

_FOLDER = "/fsc_new/replyCase/"
_PAGE_SIZE = 100
_MAX_PAGES = 200
_SLOWER = 4
_LATER = "left for the next `junbeop ingest`, as the portal is slow and this run's time is up"


def portal_manners(usual: Manners) -> Manners:
    """It drops a faster client, and can take two minutes over a reply."""
    return replace(usual, interval=usual.interval * _SLOWER, read_timeout=usual.read_timeout * 5)


class _Row(Struct, frozen=True):
    key: int
    number: str
    title: str
    field: str
    status: str


class _Page(Struct, rename="camel"):
    records_total: int
    data: list[dict[str, object]]


@dataclass(frozen=True)
class Fsc:
    site: Site
    cache: Cache

    def jobs(self, wanted: Sequence[Replies]) -> Iterator[Job]:
        for replies in wanted:
            yield Job(self.site, f"금융위 {replies.name}", partial(self._listed, replies))

    def probe(self) -> str:
        page = PORTAL_PAGES["법령해석"]
        total, rows = self._list_page(page, 0)
        if not rows:
            raise FetchError("the portal lists no replies")
        self._download(page, rows[len(rows) // 2]).documents()  # the newest may await its 회답
        return f"{total:,} 법령해석 listed, and one read"

    def _listed(self, replies: Replies) -> list[Job]:
        name, page = f"금융위 {replies.name}", PORTAL_PAGES[replies.name]
        rows = self.cache.listing(name, f"fsc/{page}", list[_Row], partial(self._rows, page))
        fields = [squeeze(field) for field in replies.fields]
        wanted = [
            row
            for row in sorted(rows, key=lambda row: -row.key)
            if not (fields and row.field) or any(field in squeeze(row.field) for field in fields)
        ]
        if not wanted:
            found = ", ".join(sorted({row.field for row in rows}))
            raise FetchError(f"no reply is filed under the manifest's fields; it has {found}")
        allowance = _Allowance(replies.minutes * 60)
        return [
            Job(self.site, label, partial(self._reply, label, page, row, allowance))
            for row in wanted
            if (label := f"{replies.name} {row.number or row.title}")
        ]

    def _rows(self, page: str) -> list[_Row]:
        rows: dict[int, _Row] = {}
        for number in count():
            total, found = self._list_page(page, number * _PAGE_SIZE)
            known = len(rows)
            rows.update((row.key, row) for row in found)
            if (number + 1) * _PAGE_SIZE >= total:
                break
            if len(rows) == known or number == _MAX_PAGES:
                raise FetchError(f"the portal's list ended after {len(rows)} of {total} replies")
        return list(rows.values())

    def _list_page(self, page: str, start: int) -> tuple[int, list[_Row]]:
        form = {"draw": 1, "start": start, "length": _PAGE_SIZE}
        path = f"{_FOLDER}selectReplyCase{page}List.do"
        return self.site.get(path, {}, partial(_read_list, page.lower()), form=form)

    def _reply(
        self, label: str, page: str, row: _Row, allowance: "_Allowance"
    ) -> list[Input | Note]:
        # A reply is never edited, but a new 처리구분 may mean that it was withdrawn.
        key = f"fsc/{page}/{row.key}/{row.number}/{row.status}"
        if held := self.cache.held(key):
            return [held]
        if allowance.is_spent():
            return [Note(label, _LATER)]
        return [self.cache.document(label, key, partial(self._download, page, row))]

    def _download(self, page: str, row: _Row) -> Download:
        where = {"stNo": 11, "muNo": 117, "muGpNo": 75, f"{page.lower()}Idx": row.key}
        content = self.site.get(f"{_FOLDER}{page}Detail.do", where, _checked_reply)
        hints = Hints(
            url=portal_url(page, str(row.key)), edition=Edition(number=row.number or None)
        )
        return Download(f"{page}_{row.key}.html", content, hints)


@dataclass
class _Allowance:
    """Counted from the first download, so that replies already held cost nothing."""

    seconds: float
    ends: float | None = None

    def is_spent(self) -> bool:
        if self.ends is None:
            self.ends = time.monotonic() + self.seconds
            return False
        return time.monotonic() >= self.ends


def _read_list(prefix: str, content: bytes) -> tuple[int, list[_Row]]:
    try:
        page = msgspec.json.decode(content, type=_Page, strict=False)
        names = (f"{prefix}Number", "title", "category", "status")
        return page.records_total, [
            _Row(int(str(row[f"{prefix}Idx"])), *(str(row.get(n) or "").strip() for n in names))
            for row in page.data
        ]
    except (msgspec.DecodeError, KeyError, ValueError):
        raise unexpected(content, "the list of replies") from None


def _checked_reply(page: bytes) -> bytes:
    if not portal_rows(page):
        raise unexpected(page, "a reply")
    return page
