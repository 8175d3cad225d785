"""Rules and models of 금융투자협회, from its 법규정보시스템."""

import html
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Literal
from urllib.parse import urlencode

from bs4 import BeautifulSoup
from msgspec import Struct
from rapidfuzz import process

from data.cases.identity import first_day
from data.errors import FetchError
from data.ingest.inputs import Input
from data.ingest.report import Note
from data.korean.dates import today
from data.law.source import Edition, Lane
from data.law.text import squeeze
from data.parse.documents import Hints
from data.parse.kofia_page import AnnexFile, annex_files
from data.scrapers.attachments import annex_job, checked_attachment
from data.scrapers.cache import Cache, Download
from data.scrapers.jobs import Job
from data.scrapers.pages import unexpected
from data.scrapers.site import Site, TransientError

OFFICIAL_URL = "https://law.kofia.or.kr"

_VIEWER = "/service/law/lawFullScreen.do"
_ARGUMENT = r"""\s*(?:\\?'([^'\n]*?)\\?'|(\w+))\s*"""
_TREE_NODE = re.compile(r"gotoLawList\(" + ",".join([_ARGUMENT] * 11))
_ARTICLES, _FILE = "1", "2"
_READABLE = re.compile(r"\.(?:hwpx?|pdf|docx)$", re.IGNORECASE)  # some forms are spreadsheets
_ELSEWHERE = "KOFIA only links to it on another site; ingest a saved copy"


class _Rule(Struct, frozen=True):
    name: str
    seq: str
    form: str
    edition: str


@dataclass(frozen=True)
class Kofia:
    site: Site
    cache: Cache

    def jobs(self, names: Sequence[str] | Literal["all"]) -> Iterator[Job]:
        if names:
            yield Job(self.site, "KOFIA's rules", partial(self._rules, names))

    def probe(self) -> str:
        rules = self._tree()
        rule = next((rule for rule in rules if rule.form == _ARTICLES), rules[0])
        page = self._text(rule, rule.edition)
        Download(f"{rule.name}.html", page, Hints()).documents()
        return f"{len(rules)} rules listed, and {rule.name} read"

    def _tree(self) -> list[_Rule]:
        return self.site.get("/service/law/lawCurrentPartTree.do", {}, _read_tree)

    def _text(self, rule: _Rule, edition: str) -> bytes:
        where = {"seq": rule.seq, "historySeq": edition}
        page = "/service/law/lawFullScreenContent.do"
        return self.site.get(page, where, partial(_checked_text, rule))

    def _rules(self, names: Sequence[str] | Literal["all"]) -> list[Job | Note]:
        rules = self.cache.listing("KOFIA's list of rules", "kofia", list[_Rule], self._tree)
        if names != "all":
            return [Job(self.site, name, partial(self._named, name, rules)) for name in names]
        return [
            Job(self.site, rule.name, partial(self._rule, rule))
            if rule.form in (_ARTICLES, _FILE)
            else Note(rule.name, _ELSEWHERE)
            for rule in rules
        ]

    def _named(self, name: str, rules: Sequence[_Rule]) -> list[Input | Job]:
        return self._rule(_named(name, rules))

    def _rule(self, rule: _Rule) -> list[Input | Job]:
        text = self.cache.document(rule.name, f"kofia/{rule.seq}", partial(self._download, rule))
        files = annex_files(text.path.read_bytes()) if text.path.suffix == ".html" else []
        edition = (text.hints.edition or Edition()).serial or ""
        return [text, *(self._annex(rule, f, edition) for f in files if _READABLE.search(f.name))]

    def _annex(self, rule: _Rule, file: AnnexFile, edition: str) -> Job:
        params = {"gubun": "102", "seq": file.serial}
        url = f"{OFFICIAL_URL}/download.do?{urlencode(params)}"
        hints = Hints(lane=Lane.RULES, name=rule.name, url=url, annex=_READABLE.sub("", file.name))
        return annex_job(self.site, self.cache, "/download.do", params, hints, edition)

    def _download(self, rule: _Rule) -> Download:
        if rule.form not in (_ARTICLES, _FILE):
            raise FetchError(_ELSEWHERE)
        if rule.form == _ARTICLES:
            where = {"seq": rule.seq, "historySeq": "0"}
            edition = self.site.get(_VIEWER, where, partial(_read_edition, rule))
            content, suffix = self._text(rule, edition.serial or rule.edition), ".html"
        else:
            edition = Edition(serial=rule.edition)
            file = {"gubun": "101", "seq": rule.edition}
            content, suffix = self.site.get("/download.do", file, checked_attachment), ".hwp"
        url = _link(rule.seq, "0")
        hints = Hints(lane=Lane.RULES, name=rule.name, url=url, confirmed=today(), edition=edition)
        return Download(rule.name + suffix, content, hints)


def _link(seq: str, edition: str) -> str:
    return f"{OFFICIAL_URL}{_VIEWER}?seq={seq}&historySeq={edition}"


def _read_tree(page: bytes) -> list[_Rule]:
    rules = []
    for node in _TREE_NODE.finditer(page.decode(errors="replace")):
        pairs = zip(node.groups("")[::2], node.groups("")[1::2], strict=True)
        seq, folder, name, *_, form, edition = (quoted or bare for quoted, bare in pairs)
        if folder != "1" and seq.isdecimal():
            rules.append(_Rule(" ".join(html.unescape(name).split()), seq, form, edition))
    if not rules:
        raise unexpected(page, "its list of rules")
    return list({rule.seq: rule for rule in rules}.values())


def _named(name: str, rules: Sequence[_Rule]) -> _Rule:
    """The exact title, give or take the 금융투자회사(의) that most of them begin with."""
    wanted = squeeze(name)
    for title in (wanted, f"금융투자회사{wanted}", f"금융투자회사의{wanted}"):
        if rule := next((rule for rule in rules if squeeze(rule.name) == title), None):
            return rule
    nearest = [match[0] for match in process.extract(name, [rule.name for rule in rules], limit=3)]
    raise FetchError(
        f"KOFIA lists no rule of that name (nearest: {', '.join(nearest)}); "
        "correct the manifest, or use --refresh if the rule is new"
    )


def _read_edition(rule: _Rule, page: bytes) -> Edition:
    chosen = BeautifulSoup(page, "lxml").select_one("select#p_sel option[selected]")
    serial = str(chosen.get("value", "")) if chosen else ""
    if not chosen or not serial.isdecimal() or not int(serial):
        raise unexpected(page, "a rule's editions")
    promulgated = first_day(chosen.get_text())
    return Edition(promulgated=promulgated, serial=serial, url=_link(rule.seq, serial))


def _checked_text(rule: _Rule, page: bytes) -> bytes:
    soup = BeautifulSoup(page, "lxml")
    if not soup.select_one("#lawcontent .JO, #lawcontent .article, #lawcontent .none"):
        raise unexpected(page, "a rule")
    if b"</html>" not in page.rstrip()[-2000:].lower():
        raise TransientError("sent a page that is cut short")
    title = soup.select_one("#lawcontent .lawname")
    if title and squeeze(rule.name) not in squeeze(title.get_text()):
        raise FetchError(f"KOFIA sent another rule, {title.get_text(' ', strip=True)[:80]}")
    return page
