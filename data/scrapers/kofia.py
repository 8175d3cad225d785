"""Rules and models of 금융투자협회, from its 법규정보시스템."""

import html
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from bs4 import BeautifulSoup
from msgspec import Struct
from rapidfuzz import process

from data.cases.identity import first_day
from data.errors import FetchError
from data.ingest.inputs import Input
from data.korean.dates import today
from data.law.source import Edition, Lane
from data.law.text import squeeze
from data.parse.documents import Hints
from data.scrapers.attachments import checked_attachment
from data.scrapers.cache import Cache, Download
from data.scrapers.jobs import Job
from data.scrapers.site import Site, TransientError

OFFICIAL_URL = "https://law.kofia.or.kr"

_VIEWER = "/service/law/lawFullScreen.do"
_ARGUMENT = r"""\s*(?:\\?'([^'\n]*?)\\?'|(\w+))\s*"""
_TREE_NODE = re.compile(r"gotoLawList\(" + ",".join([_ARGUMENT] * 11))
_ARTICLES, _FILE = "1", "2"


class _Rule(Struct, frozen=True):
    name: str
    seq: str
    form: str
    edition: str


@dataclass(frozen=True)
class Kofia:
    site: Site
    cache: Cache

    def jobs(self, names: Sequence[str]) -> Iterator[Job]:
        if names:
            yield Job(self.site, "KOFIA's rules", partial(self._rules, names))

    def _rules(self, names: Sequence[str]) -> list[Job]:
        fetch = partial(self.site.get, "/service/law/lawCurrentPartTree.do", {}, _read_tree)
        rules = self.cache.listing("KOFIA's list of rules", "kofia", list[_Rule], fetch)
        return [Job(self.site, name, partial(self._rule, name, rules)) for name in names]

    def _rule(self, name: str, rules: Sequence[_Rule]) -> list[Input]:
        rule = _named(name, rules)
        return [self.cache.document(name, f"kofia/{rule.seq}", partial(self._download, rule))]

    def _download(self, rule: _Rule) -> Download:
        if rule.form not in (_ARTICLES, _FILE):
            raise FetchError("KOFIA only links to it on another site; ingest a saved copy")
        where = {"seq": rule.seq, "historySeq": "0"}
        if rule.form == _ARTICLES:
            edition = self.site.get(_VIEWER, where, partial(_read_edition, rule))
            where["historySeq"] = edition.serial or rule.edition
            page = "/service/law/lawFullScreenContent.do"
            content, suffix = self.site.get(page, where, partial(_checked_text, rule)), ".html"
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
        raise TransientError("sent a page that is not its list of rules")
    return rules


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
        raise TransientError("sent an error page in place of the rule's editions")
    promulgated = first_day(chosen.get_text())
    return Edition(promulgated=promulgated, serial=serial, url=_link(rule.seq, serial))


def _checked_text(rule: _Rule, page: bytes) -> bytes:
    soup = BeautifulSoup(page, "lxml")
    if not soup.select_one("#lawcontent .JO, #lawcontent .article, #lawcontent .none"):
        raise TransientError("sent an error page in place of the rule")
    if b"</html>" not in page.rstrip()[-2000:].lower():
        raise TransientError("sent a page that is cut short")
    title = soup.select_one("#lawcontent .lawname")
    if title and squeeze(rule.name) not in squeeze(title.get_text()):
        raise FetchError(f"KOFIA sent another rule, {title.get_text(' ', strip=True)[:80]}")
    return page
