"""The numbers in a citation: 제55조제1항, §19①, 별표 2, 같은 조 제3항. Names come later.

Every repetition is bounded or possessive, so a scan is linear in the text.
"""

import re
import unicodedata
from collections.abc import Iterator
from enum import Enum, auto
from heapq import merge

from msgspec import Struct

Parts = tuple[str, str, str, str]  # 항, 호, 목 and 세목, each as a clause is labelled, or empty
NO_PARTS: Parts = ("", "", "", "")
ITEM_LETTERS = (
    "가나다라마바사아자차카타파하거너더러머버서어저처커터퍼허고노도로모보소오조초코토포호"
)

_ = r"\s{0,3}+"
_DASH = "[-‐‑‒–−－]"
_CIRCLED = "[①-⑳㉑-㉟➀-➉]"
_COMMA = "[,，、ㆍ·・‧∙•․/&]"
_TILDE = "[~∼～〜]"
_PARTICLE = (
    "[은는을를와과의에도만로및등상중제였]|이(?![내상하용])|가(?![지격])"
    "|으로|부터|까지|내지|또는|위반|입니|인[데가지]|라[고는]"
)
WORD_END = f"(?:(?![가-힣])|(?={_PARTICLE}))"
_INNER_ASIDE = r"[(（](?:[^()（）]{1,100}+|\([^()]{0,50}+\)){0,5}+[)）]"
ASIDE = rf"[(（](?:[^()（）]{{1,300}}+|{_INNER_ASIDE}){{0,9}}+[)）]"

# 제46조의2 is a 가지 number; 제46조의 7일, 제19조의 1항 and 제55조의 2가지 are not.
_BRANCH = (
    rf"(?:의(?=\d)|{_}의{_}(?=\d++(?![%~]|[.,-]\d){WORD_END}))\d{{1,3}}+(?!\d|{_}[항호](?![가목]))"
)
_NUMBER = rf"\d{{1,4}}+(?:{_}{_DASH}{_}\d{{1,3}}+){{0,2}}(?:의\d{{1,3}}+)?"
_MORE = rf"(?:(?:{_COMMA}|{_TILDE}) ?\d{{1,3}}+){{1,6}}+"  # 제17ㆍ18조 and 제1~3항 share a unit
_MONEY = (
    rf"{_}(?:(?:원|달러|엔|위안|유로)(?:{WORD_END}|[대어짜가이])"
    rf"|[\d,천백십]{{1,6}}{_}[억만]|\d[천백]|\d ?교대|규모|이상(?!으로)|가량|안팎)"
)
_OTHER_WORD = "[사치건정합각직달성례약립장별]|여(?![서도])"  # 조사, 조치, 조장, 3조여 원
_ARTICLE = (
    rf"(?:제(?=\d[\d-]*+조(?!사[국팀과]|정[부위]|합원)){_NUMBER}조"
    rf"|(?:제{_})?(?<![\d.]){_NUMBER}(?:{_}조|(?={_MORE}조(?!{_MONEY})))(?!{_MONEY}|{_OTHER_WORD})"
    rf"|§§?{_}{_NUMBER}조?)(?:{_BRANCH}|{_DASH}\d\d?+(?![\d조항호]))?"
)
_TITLE = r"[(（](?:[^()（）]|\([^()]{1,30}\)){1,80}+[)）]|[\[【〔][^\[\]【】〔〕]{1,80}+[\]】〕]"
_PARAGRAPH = rf"(?:제{_})?(?:\d{{1,3}}+(?:{_}항(?![목공만])|(?={_MORE}항))|{_CIRCLED}(?:{_}항)?)"
_ITEM = (
    rf"(?:제{_})?\d{{1,3}}+(?:(?:{_DASH}|의)\d\d?+)?"
    rf"(?:{_}호(?![선실점봉기])(?:{_BRANCH})?|(?={_MORE}호))"
)
_LETTER = rf"(?:\([{ITEM_LETTERS}]\)|[{ITEM_LETTERS}]\.?)(?:목(?![적표록요차소조])| 목{WORD_END})"
# Straight after a 호, any syllable is meant as a letter, but for a few words: 제1호 항목.
_ODD_LETTER = (
    rf"(?:(?<=호)|(?<=호 )|(?<=호의\d))[가-힣](?<![항종품과제세각명안주면덕지계비])목{WORD_END}"
)
_JOINT = rf"(?:(?:의|중|{_}각 ?호 ?중) ?)?[ \t]{{0,3}}+(?:\n(?=[제\d]))?"
_PARTS = (
    rf"(?:{_JOINT}(?P<paragraph>{_PARAGRAPH}))?"
    rf"(?:(?:{_}(?:본문|단서|전단|후단))?{_JOINT}(?P<item>{_ITEM}))?"
    rf"(?:{_JOINT}(?P<letter>{_LETTER}|{_ODD_LETTER})(?: ?(?P<subitem>\d\d?\)))?)?"
)
_ANNEX = rf"별[표지]{_}(?:제{_})?\d{{1,3}}+(?:{_DASH}\d\d?+)?호?(?:{_BRANCH})?"
_SAME = (
    rf"(?<![가-힣])(?:같은|동|위|이|본){_}[조항호]"
    rf"(?=의?{_}(?:(?:본문|단서){_})?(?:(?:제{_})?(?:\d|{_CIRCLED})|{_LETTER}))"
)
_LOCATOR = re.compile(
    rf"(?:(?P<article>{_ARTICLE})(?: ?(?P<title>{_TITLE}))?"
    rf"|(?P<annex>{_ANNEX})|(?P<same>{_SAME}))?{_PARTS}"
)
# A scan for one small class of letters is many times faster than one for the whole grammar.
_ANCHOR = re.compile(
    r"[조항호§별](?:(?<=§)|(?<=별)[표지]|(?<=[\d은동위이본][조항호])|(?<=[\d은동위이본]\s[조항호]))"
)
_LEAD = re.compile(rf"(?:(?:제{_})?(?<!\d){_NUMBER}(?:{_MORE})?{_}|(?:같은|동|위|이|본){_})\Z")
_COUNTER = (
    "(?:조|항|호|개|년|월|일|명|건|회|차|만|억|쪽|세|부|판|분)(?![가-힣]{2})"
    "|가지|이상|이하|미만|초과|페이지|퍼센트|시간|영업일|[A-Za-z]"
)
_SECTION = re.compile(
    r"[ \t]{0,3}+(?:[IVXⅠ-Ⅻ]{1,4}[.-] ?)?(?P<number>\d{1,2}+(?:[.-]\d{1,2}+){0,4}+(?:의\d)?)"
    rf"(?:\.(?! ?\d++[.])|(?![\d%.:/~)]|,\d| ?(?:{_COUNTER}))(?:번|절|{WORD_END}))"
)
_SECTION_ANCHOR = re.compile(r"[칙준인침서정안관」』｣|](?=[ \t]{0,3}+[\dIVXⅠ-Ⅻ])")
_TITLE_AFTER = re.compile(rf" ?({_TITLE})")
_QUOTE_AFTER = re.compile(r" ?[“‘\"'<〈「]([^“”‘’\"'<>〈〉「」]{2,60}+)[”’\"'>〉」]")
_HANJA = re.compile(rf"第(?={_}\d)|(?<=\d) ?[條項號](?:[之의](?=\d))?")
_READINGS = str.maketrans("第條項號之", "제조항호의")
_DIGITS = re.compile(r"\d+")
_HYPHENATED = re.compile(rf"\D*\d+{_}{_DASH}")
_BULLET = re.compile(rf"(?<!\S){_CIRCLED} ?(?!{_PARTICLE}|항|단서|본문)[가-힣「『]")

_QUALIFIER = (
    r"본문|단서|전단|후단|전문|후문|까지|의? ?각 ?[호목](?: ?외의 ?부분|의 어느 하나)?|의 규정"
    r"|[\]>】*]"
)
_LIST = re.compile(
    rf"(?:{_}(?:{ASIDE}|{_QUALIFIER})){{0,5}}+{_}"
    rf"(?:(?P<range>부터|내지|{_TILDE}|에서(?=[\d조항호의제 ]{{2,16}}까지)|{_DASH}(?= ?제))"
    rf"|{_COMMA}?{_}(?:및|또는|혹은|그리고|이나|[와과나]|하고|이?랑)|{_COMMA}"
    rf"|(?<={_CIRCLED})(?={_CIRCLED})),?{_}"
)


class Form(Enum):
    ARTICLE = auto()
    ANNEX = auto()
    SECTION = auto()
    PART = auto()  # 제3항, with no article of its own
    SAME = auto()  # 같은 조 제3항, 같은 항 제2호


class Locator(Struct, frozen=True, gc=False):
    form: Form
    start: int
    end: int
    citation_id: str = ""
    parts: Parts = NO_PARTS
    title: str = ""  # the words in brackets after the article; they may be a mere remark
    gloss: str = ""  # words in brackets after the last part, or in quotes after the article


class Continuation(Struct, frozen=True, gc=False):
    """Where the next member of a list would start, and whether it closes a range."""

    start: int
    closes_range: bool


def in_hangul(text: str) -> str:
    """第55條第1項 as 제55조제1항, letter for letter, so that positions hold."""
    return _HANJA.sub(lambda found: found[0].translate(_READINGS), text)


def locators(text: str) -> Iterator[Locator]:
    """Every locator, in order. One may lie inside the brackets that follow another."""
    return merge(_numbered(text), _sections(text), key=lambda locator: locator.start)


def continuation(text: str, end: int) -> Continuation | None:
    match = _LIST.match(text, end)
    return Continuation(match.end(), bool(match["range"])) if match else None


def _numbered(text: str) -> Iterator[Locator]:
    position = 0
    while anchor := _ANCHOR.search(text, position):
        start = anchor.start()
        if text[start] in "조항호":
            lead = _LEAD.search(text, max(position, start - 32), start)
            start = lead.start() if lead else start
        locator = _locator_at(text, start)
        position = anchor.end()
        while locator:
            yield locator
            position = locator.end
            locator = _unanchored_member(text, locator)


def _unanchored_member(text: str, previous: Locator) -> Locator | None:
    """The 나목 of "가목 및 나목" and the ② of "§19①, ②" are locators only in a list."""
    if not previous.parts[2] and text[previous.end - 1] in "조항호)":
        return None
    following = continuation(text, previous.end)
    if following is None or any(c.isdigit() for c in text[previous.end : following.start]):
        return None
    member = _locator_at(text, following.start)
    return member if member and member.form is Form.PART else None


def _locator_at(text: str, start: int) -> Locator | None:
    match = _LOCATOR.match(text, start)
    if match and match["article"] and match["paragraph"]:
        circled = match.start("paragraph")
        if not match["title"] and _is_a_bullet(text, circled):
            match = _LOCATOR.match(text, start, circled)
    if match is None or match.end() == start:
        return None
    article, title, annex, same, paragraph, item, letter, subitem = match.groups("")
    end = match.end()
    parts = (
        paragraph and f"제{_numbers(paragraph)[0]}항",
        item and _label(item, "호"),
        letter and f"{letter.lstrip('(')[0]}목",
        subitem,
    )
    if annex:  # the items of a table are not modelled
        first, *branch = _numbers(annex)
        joint = "의" if "의" in annex else "-"
        return Locator(Form.ANNEX, start, end, joint.join([annex[:2] + first, *branch]))
    if not article:
        return (
            Locator(Form.SAME if same else Form.PART, start, end, "", parts) if any(parts) else None
        )
    if not any(parts) and title and _DIGITS.search(title) and _ANCHOR.search(title):
        title, end = "", match.end("article")  # 제47조(현행 제19조) holds another citation
    gloss = ""
    if after := _TITLE_AFTER.match(text, end) if any(parts) else _QUOTE_AFTER.match(text, end):
        gloss = after[1][1:-1] if any(parts) else after[1]
    return Locator(Form.ARTICLE, start, end, _article_id(article), parts, title[1:-1], gloss)


def _is_a_bullet(text: str, position: int) -> bool:
    """The ② of "① 금소법 제19조 ② 금소법 제21조" is not a 항."""
    if not _BULLET.match(text, position):
        return False
    code = ord(text[position])
    earlier = text[max(0, position - 200) : position]
    return chr(code - 1) in earlier or f" {chr(code + 1)}" in text[position : position + 200]


def _sections(text: str) -> Iterator[Locator]:
    for anchor in _SECTION_ANCHOR.finditer(text):
        match = _SECTION.match(text, anchor.end())
        while match:
            after = _TITLE_AFTER.match(text, match.end())
            end, title = (after.end(), after[1][1:-1]) if after else (match.end(), "")
            start = match.end() - len(match[0].lstrip())
            yield Locator(Form.SECTION, start, end, match["number"], title=title)
            following = continuation(text, end)
            match = _SECTION.match(text, following.start) if following else None
            if match and "." not in match[0] and not match[0].endswith(("번", "절")):
                break


def _numbers(written: str) -> list[str]:
    if digits := _DIGITS.findall(written):
        return [str(int(number)) for number in digits]
    circled = next(char for char in written if char.isnumeric())
    return [str(int(unicodedata.numeric(circled)))]


def _label(written: str, unit: str) -> str:
    """제2호의2, however it was written: 2의2호, or KOFIA's 제2-2호."""
    first, *branch = _numbers(written)
    return "의".join([f"제{first}{unit}", *branch])


def _article_id(written: str) -> str:
    if not _HYPHENATED.match(written):
        return _label(written, "조")
    book, first, *branch = _numbers(written)
    return "의".join([f"제{book}-{first}조", *branch])
