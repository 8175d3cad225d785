"""Links to the official page of a provision."""

from urllib.parse import quote

from data.law.provision import Kind, Provision
from data.law.source import Authority, Source

_SITE = "https://www.law.go.kr"
_STATUTES = (Authority.STATUTE, Authority.DECREE, Authority.ORDINANCE)


def official_url(source: Source, provision: Provision, is_current: bool) -> str | None:
    """The article's own page shows today's text, so any other text links to its edition.

    Only a source that came from 법제처 gets a link there: a name alone proves nothing.
    """
    edition = provision.edition
    given = provision.url or (edition and edition.url) or source.url
    is_statute = source.authority in _STATUTES
    if provision.url or not (is_statute or source.authority == Authority.NOTICE):
        return given
    if not any(_on_site(url) for url in (given, source.url)):
        return given
    if not is_current and edition and edition.serial and edition.serial.isdecimal():
        if not is_statute:
            return f"{_SITE}/LSW/admRulInfoP.do?admRulSeq={edition.serial}"
        day = f"&efYd={edition.effective:%Y%m%d}" if edition.effective else ""
        return f"{_SITE}/LSW/lsInfoP.do?lsiSeq={edition.serial}{day}"
    path = ["법령" if is_statute else "행정규칙", source.key]
    if provision.kind == Kind.ARTICLE:
        path.append(provision.citation_id)
    return "/".join([_SITE, *(quote(segment, safe="") for segment in path)])


def _on_site(url: str | None) -> bool:
    return (url or "").partition("://")[2].startswith(("www.law.go.kr/", "law.go.kr/"))
