"""What follows the last article on KOFIA's page of a rule: its notes, and its list of files."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from bs4 import BeautifulSoup, Tag

from data.parse.heads import article_head

_NOTES, _FILES = re.compile(r"^\s*\[주석\]\s*$"), re.compile(r"^\s*\[별표/서식 ?파일\]\s*$")
_NOTE = re.compile(r"(\d{1,3})\) *(.*)")
_FILE_LINK = re.compile(r"download\.do\?gubun=102&seq=(\d+)")
_POSITION = re.compile(r"^\d+\. *")


class AnnexFile(NamedTuple):
    serial: str
    name: str


def annex_files(page: bytes) -> list[AnnexFile]:
    links = BeautifulSoup(page, "lxml").find_all("a", href=True)
    return [
        AnnexFile(found[1], _POSITION.sub("", _words(link)))
        for link in links
        if (found := _FILE_LINK.search(str(link["href"])))
    ]


def with_notes_in_place(page: str) -> tuple[str, list[str]]:
    """The page with each note in its article and no list of files; and the notes that fit none."""
    soup = BeautifulSoup(page, "lxml")
    by_mark: dict[str, Tag] = {}
    by_number: dict[str, Tag] = {}
    for article in soup.select("div.JO"):
        if head := article_head(_words(article)[:200]):
            by_number.setdefault(str(head.number), article)
        for mark in article.select('sup, [name^="base_"], [id^="base_"]'):
            if digits := re.search(r"\d+(?=\))", f"{mark.get('name', mark.get('id'))} {mark.text}"):
                by_mark.setdefault(digits[0], article)
    strays = []
    for number, words in _take_notes(soup):
        named = re.match(r"제[\d-]+조(?:의\d+)?", words)
        line = f"※ 주석 {number}) {words}" if number else f"※ 주석 {words}"
        if home := by_mark.get(number) or (named and by_number.get(named[0])):
            home.append(soup.new_tag("div", string=line))
        else:
            strays.append(line)
    for part in (*soup.find_all(string=_FILES), *soup.find_all("a", href=_FILE_LINK)):
        part.extract()
    return str(soup), strays


def _take_notes(soup: BeautifulSoup) -> Iterator[tuple[str, str]]:
    title = soup.find(string=_NOTES)
    box = title.find_next("div") if title else None
    if title is None or box is None:
        return
    title.extract()
    if box.find(string=_FILES):
        return
    for gap in box.find_all("br"):
        gap.replace_with("\n")
    number = ""
    for line in box.extract().get_text().splitlines():
        note = _NOTE.match(words := " ".join(line.split()))
        number, words = (note[1], note[2]) if note else (number, words)
        if words:
            yield number, words


def _words(tag: Tag) -> str:
    return " ".join(tag.get_text().split())
