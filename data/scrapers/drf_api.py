"""The two calls of 법제처's DRF API, and the many ways in which they fail with HTTP 200."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import partial
from itertools import count

from data.errors import FetchError, UnreadableFileError
from data.readers.xml import Element, read_xml
from data.scrapers.secrecy import without_key
from data.scrapers.site import RefusalError, Site, TransientError

OFFICIAL_URL = "https://www.law.go.kr"

_PAGE_SIZE = 100
_MAX_PAGES = 100
_LISTS = {"eflaw": ("LawSearch", "law"), "admrul": ("AdmRulSearch", "admrul")}
_LISTS["prec"] = ("PrecSearch", "prec")
_DOCUMENTS = {"law": "법령", "admrul": "AdmRulService", "prec": "PrecService"}
_WEB_PAGE = re.compile(rb"<(?:!doctype html|html|script|body)", re.IGNORECASE)

Row = Mapping[str, str]


@dataclass(frozen=True)
class DrfApi:
    site: Site
    key: str = field(repr=False)

    def rows(self, target: str, **filters: str | int) -> Iterator[Row]:
        """Every row of a list, page after page, for as long as the caller reads on."""
        root_tag, row_tag = _LISTS[target]
        seen, previous = 0, None
        for page in count(1):
            params = {**filters, "display": _PAGE_SIZE, "page": page}
            root, _ = self._call("lawSearch.do", target, root_tag, params)
            rows = [
                {child.tag: (child.text or "").strip() for child in row}
                for row in root.findall(row_tag)
            ]
            stated = (root.findtext("totalCnt") or "").strip()
            total = int(stated) if stated.isdecimal() else 0
            if seen < total and (not rows or rows == previous or page > _MAX_PAGES):
                raise FetchError(f"법제처's list ended after {seen} of {total} rows")
            yield from rows
            seen, previous = seen + len(rows), rows
            if seen >= total:
                return

    def document(self, target: str, expected: Mapping[str, str], **params: str) -> bytes:
        """DRF sometimes ignores a parameter, so the reply must show the `expected` fields."""
        root, content = self._call("lawService.do", target, _DOCUMENTS[target], params)
        for tag, wanted in expected.items():
            if (found := (root.findtext(f".//{tag}") or "").strip()).lstrip("0") != wanted.lstrip(
                "0"
            ):
                raise FetchError(f"법제처 sent another document ({tag} {found[:20]}, not {wanted})")
        return content

    def _call(
        self, service: str, target: str, root_tag: str, params: Mapping[str, str | int]
    ) -> tuple[Element, bytes]:
        params = {"OC": self.key, "target": target, "type": "XML", **params}
        return self.site.get(f"/DRF/{service}", params, partial(_read, target, root_tag))


def _read(target: str, root_tag: str, content: bytes) -> tuple[Element, bytes]:
    """The site's own words are never repeated in an error, as they may include the key."""
    content = without_key(content).strip()
    if not content or _WEB_PAGE.search(content, 0, 300):
        raise _web_page_error(target, content)
    try:
        root = read_xml(content)
    except UnreadableFileError:
        raise TransientError("sent malformed XML") from None
    if root.tag == root_tag:
        return root, content
    if root.tag == "Response":
        raise _rejected()
    if root.tag == "Law":
        raise FetchError("법제처 has no XML for this id, though its lists may show it")
    raise TransientError(f"sent XML that is no <{root_tag}>")


def _web_page_error(target: str, content: bytes) -> FetchError:
    def says(words: str) -> bool:
        return words.encode() in content or words.encode("cp949") in content

    if says("검증에 실패"):
        return _rejected()
    if says("미신청된"):
        return FetchError(
            f"the key is not enrolled for the `{target}` API; add it at open.law.go.kr"
        )
    if says("location.assign"):
        return RefusalError("법제처 answered with a bot challenge, which Junbeop does not evade")
    return TransientError("sent a maintenance or error page")


def _rejected() -> RefusalError:
    return RefusalError(
        "법제처 rejected the request (사용자 정보 검증에 실패하였습니다). "
        "Check JUNBEOP_DRF_KEY, that this machine's public IP is registered for it at "
        "open.law.go.kr, and the User-Agent and Referer "
        "(JUNBEOP_FETCH_USER_AGENT, JUNBEOP_DRF_REFERER)"
    )
