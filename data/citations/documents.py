"""A text that is itself a rulebook has articles of its own: its bare 제2조 is one of them."""

import re

from data.citations import prose
from data.citations.locators import WORD_END, Form, Locator, in_hangul, locators
from data.citations.mentions import Home
from data.citations.names import Names, is_act
from data.citations.scope import Scope

THIS_DOCUMENT = "이 문서"  # in place of a source's key, which has no spaces

# Not where a line was wrapped between a name and its article.
_OPENS_A_LINE = re.compile(r"^(?<![」』법영령]\n)[ \t#*]{0,8}+(?=제 ?\d)", re.MULTILINE)
_GOES_ON = re.compile(rf" ?(?=[가-힣]){WORD_END}|[,ㆍ·]")
_ADDENDA = re.compile(r"^[ \t#*]{0,8}+부 {0,8}+칙(?! ?제|[가-힣])", re.MULTILINE)
_FIRST = ("제1조", "제1-1조")


def as_a_document(text: str, names: Names) -> Home | None:
    """None for a memo, even one that quotes an article with its heading."""
    text = in_hangul(text)
    openings = {line.end() for line in _OPENS_A_LINE.finditer(text)}
    if len(openings) < 2:
        return None
    found = [each for each in locators(text) if each.start in openings and _heads(text, each)]
    if len(found) < 2:
        return None
    purpose = text[found[0].end : found[1].start] if found[0].citation_id in _FIRST else ""
    if "다." not in purpose and sum(prose.is_a_heading(text, each) for each in found) < 2:
        return None
    # Until the document says otherwise, its 법 is the Act that its first article names.
    acts = [n for n in Scope(purpose, names).catch_up(len(purpose)) if n.key and is_act(n.key)]
    ids, starts = {each.citation_id for each in found}, {each.start for each in found}
    return Home(THIS_DOCUMENT, "", {"법": acts[0]} if acts else {}, ids, starts)


def addenda_start(text: str) -> int:
    found = _ADDENDA.search(text)
    return found.start() if found else len(text)


def _heads(text: str, locator: Locator) -> bool:
    """제5조(목적) ①, 제5조 삭제 and 제5조 약관의 변경, but not 제5조에 따라."""
    if locator.form is not Form.ARTICLE:
        return False
    if locator.title:
        return text[locator.end : locator.end + 1].isspace() or prose.is_a_heading(text, locator)
    return not any(locator.parts) and not _GOES_ON.match(text, locator.end)
