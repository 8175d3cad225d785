"""Telling a site's error page, which passes, from a page that we can no longer read."""

import re

from bs4 import BeautifulSoup, Tag

from data.errors import FetchError
from data.scrapers.site import NotUnderstoodError, TransientError

_ERROR_WORDS = re.compile("오류|에러|점검|찾을 수 없|차단|잠시 후|error|unavailable", re.IGNORECASE)
_LONGEST_ERROR_PAGE = 400


def words_of(tag: Tag) -> str:
    return " ".join(tag.get_text(" ").split())


def without_menus(page: bytes) -> BeautifulSoup:
    soup = BeautifulSoup(page, "lxml")
    for part in soup.select("head, script, style, nav, footer, #header, #footer, body > header"):
        part.extract()
    return soup


def unexpected(page: bytes, wanted: str) -> FetchError:
    """What to raise for a page in which `wanted` was not found."""
    words = words_of(without_menus(page))
    if len(page) < 1000 and not words:
        return TransientError(f"sent an empty page in place of {wanted}")
    if len(words) < _LONGEST_ERROR_PAGE and _ERROR_WORDS.search(words):
        return TransientError(f"sent an error page in place of {wanted}")
    return NotUnderstoodError(wanted, page)
