"""Statutes, 행정규칙 and judgments from 법제처, with past and pending versions."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from datetime import date
from functools import partial
from itertools import islice
from typing import NamedTuple

from msgspec import Struct

from data.cases.identity import case_numbers, court_name, first_day
from data.errors import FetchError
from data.ingest.inputs import Input
from data.korean.dates import today
from data.law.source import Edition
from data.law.text import squeeze
from data.parse.documents import Hints
from data.scrapers.cache import Cache, Download
from data.scrapers.drf_api import OFFICIAL_URL, DrfApi, Row
from data.scrapers.drf_editions import Promulgation, latest_in_effect, needed_from
from data.scrapers.jobs import Job
from data.scrapers.manifest import PROBED_LAW, Judgment, JudgmentSearch, Legislation, Manifest
from data.scrapers.site import Site


class _Kind(NamedTuple):
    """How DRF spells the same things for statutes and for 행정규칙."""

    target: str
    serial_param: str
    name: str
    serial: str
    promulgated: str
    number: str
    page: str


_LAW = _Kind(
    "law", "MST", "법령명한글", "법령일련번호", "공포일자", "공포번호", "lsInfoP.do?lsiSeq="
)
_NOTICE = _Kind(
    "admrul",
    "ID",
    "행정규칙명",
    "행정규칙일련번호",
    "발령일자",
    "발령번호",
    "admRulInfoP.do?admRulSeq=",
)


class _History(Struct, frozen=True):
    listed: date
    rows: tuple[Promulgation, ...]


class _Case(Struct, frozen=True):
    serial: str
    name: str


@dataclass(frozen=True)
class Drf:
    api: DrfApi
    cache: Cache

    @property
    def site(self) -> Site:
        return self.api.site

    def jobs(self, manifest: Manifest) -> Iterator[Job]:
        for law in manifest.laws:
            yield self._job(law.name, partial(self._editions, _LAW, law, self._law_rows))
        for rule in manifest.notices:
            yield self._job(rule.name, partial(self._editions, _NOTICE, rule, self._notice_rows))
        for judgment in manifest.judgments:
            yield self._job(judgment.name, partial(self._numbered, judgment))
        for search in manifest.judgment_searches:
            yield self._job(f"판례 검색 {search.query}", partial(self._searched, search))

    def probe(self) -> str:
        row = _exactly(_LAW, PROBED_LAW, self.api.rows("eflaw", query=PROBED_LAW, nw=3))
        content = self.api.document("law", {}, MST=row.get(_LAW.serial, ""))
        Download("law.xml", content, Hints()).documents()
        return f"the key is accepted, and {PROBED_LAW} read"

    def _job(self, name: str, run: Callable[[], list[Job] | list[Input]]) -> Job:
        return Job(self.site, name, run)

    def _law_rows(self, name: str) -> list[Row]:
        law_id = _exactly(_LAW, name, self.api.rows("eflaw", query=name, nw="2,3")).get("법령ID")
        rows = self.api.rows("eflaw", LID=law_id or "", nw="1,2,3")
        return [row for row in rows if row.get("법령ID") == law_id]

    def _notice_rows(self, name: str) -> list[Row]:
        current = _exactly(_NOTICE, name, self.api.rows("admrul", query=name, nw=1))
        past = self.api.rows("admrul", query=name, nw=2)
        return [
            current,
            *(row for row in past if row.get("행정규칙ID") == current.get("행정규칙ID")),
        ]

    def _editions(
        self, kind: _Kind, entry: Legislation, rows: Callable[[str], list[Row]]
    ) -> list[Job]:
        def fetch() -> _History:
            found = tuple(filter(None, (_promulgation(kind, row) for row in rows(entry.name))))
            if not found:
                raise FetchError("법제처 lists no version of it")
            return _History(today(), found)

        key = f"drf/{kind.target}/{squeeze(entry.name)}"
        history = self.cache.listing(entry.name, key, _History, fetch)
        current = latest_in_effect(history.rows, history.listed)
        name = (current or history.rows[0]).name
        jobs = []
        for text in needed_from(history.rows, min(entry.since or date.max, history.listed)):
            hints = Hints(
                name=name,  # a law that was renamed stays one source
                confirmed=history.listed if current and text.serial == current.serial else None,
                edition=Edition(
                    serial=text.serial, url=f"{OFFICIAL_URL}/LSW/{kind.page}{text.serial}"
                ),
            )
            label = f"{entry.name} ({text.promulgated} 제{text.number}호)"
            jobs.append(self._job(label, partial(self._edition, kind, label, text, hints)))
        return jobs

    def _edition(self, kind: _Kind, label: str, text: Promulgation, hints: Hints) -> list[Input]:
        def download() -> Download:
            expected = {kind.promulgated: f"{text.promulgated:%Y%m%d}", kind.number: text.number}
            content = self.api.document(kind.target, expected, **{kind.serial_param: text.serial})
            fetched = Download(f"{label}.xml", content, Hints())
            if squeeze(sent := fetched.documents()[0].source.name) != squeeze(text.name):
                raise FetchError(f"법제처 sent another document, {sent}")
            return fetched

        stored = self.cache.document(label, f"drf/{kind.target}/{text.serial}", download)
        return [Input(stored.path, hints)]

    def _numbered(self, judgment: Judgment) -> list[Job]:
        if judgment.id:
            return self._judgments([_Case(str(judgment.id), judgment.name)])

        def fetch() -> list[_Case]:
            rows = self.api.rows("prec", nb=judgment.name.partition("-")[0])
            if cases := _cases(row for row in rows if _is_judgment(judgment, row)):
                return cases
            raise FetchError("법제처 publishes no judgment of that number, court and day")

        key = f"drf/number/{judgment.name}/{judgment.court}/{judgment.decided}"
        return self._judgments(self.cache.listing(judgment.name, key, list[_Case], fetch))

    def _searched(self, search: JudgmentSearch) -> list[Job]:
        def fetch() -> list[_Case]:
            where = 2 if search.full_text else 1
            rows = self.api.rows("prec", query=search.query, search=where, sort="ddes")
            return _cases(islice(filter(_has_xml, rows), search.limit))

        key = f"drf/search/{search.query}/{search.full_text}/{search.limit}"
        return self._judgments(self.cache.listing(search.query, key, list[_Case], fetch))

    def _judgments(self, cases: Iterable[_Case]) -> list[Job]:
        return [self._job(case.name, partial(self._judgment, case)) for case in cases]

    def _judgment(self, case: _Case) -> list[Input]:
        def download() -> Download:
            content = self.api.document("prec", {"판례정보일련번호": case.serial}, ID=case.serial)
            return Download(f"판례_{case.serial}.xml", content, Hints())

        return [self.cache.document(case.name, f"drf/prec/{case.serial}", download)]


def _exactly(kind: _Kind, name: str, rows: Iterable[Row]) -> Row:
    """The search matches substrings, in 가나다 order: 상법 comes after every 보상법."""
    for row in rows:
        if squeeze(name) in (squeeze(row.get(kind.name, "")), squeeze(row.get("법령약칭명", ""))):
            return row
    raise FetchError("법제처 lists nothing of exactly that name; correct the manifest")


def _promulgation(kind: _Kind, row: Row) -> Promulgation | None:
    serial, promulgated = row.get(kind.serial, ""), first_day(row.get(kind.promulgated, ""))
    if not (serial.isdecimal() and promulgated):
        return None
    effective = first_day(row.get("시행일자", "")) or promulgated
    return Promulgation(
        serial, row.get(kind.name, ""), promulgated, row.get(kind.number, ""), effective
    )


def _has_xml(row: Row) -> bool:
    return row.get("데이터출처명") != "국세법령정보시스템"


def _is_judgment(judgment: Judgment, row: Row) -> bool:
    numbers = case_numbers(row.get("사건번호", ""))
    return (
        any(judgment.name in (number, number.partition("-")[0]) for number in numbers)
        and (not judgment.court or court_name(judgment.court) == court_name(row.get("법원명", "")))
        and judgment.decided in (None, first_day(row.get("선고일자", "")))
    )


def _cases(rows: Iterable[Row]) -> list[_Case]:
    cases = (_Case(row.get("판례일련번호", ""), row.get("사건번호", "")) for row in rows)
    return [case for case in cases if case.serial.isdecimal()]
