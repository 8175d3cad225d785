"""The marks that open a 항, 호, 목, a lower item or a note."""

import re
import unicodedata
from enum import IntEnum
from typing import NamedTuple

from data.parse.heads import article_head

SYLLABLES = (
    "가나다라마바사아자차카타파하거너더러머버서어저처커터퍼허"
    "고노도로모보소오조초코토포호구누두루무부수우주추쿠투푸후"
)
CIRCLED = "①-⑳㉑-㉟㊱-㊿➀-➉⓵-⓾❶-❿"


class Style(IntEnum):
    """In the order in which Korean drafting nests them."""

    ARTICLE = 0  # inside a 부칙 or an annex
    PARAGRAPH = 1  # ①
    ITEM = 2  # 1.
    SUBITEM = 3  # 가.
    DIGIT_PAREN = 4  # 1)
    SYLLABLE_PAREN = 5  # 가)
    DIGIT_PARENS = 6  # (1)
    SYLLABLE_PARENS = 7  # (가)
    LETTER = 8  # a. ⓐ ㉮ ⅰ)
    PROSE = 9
    NOTE = 10  # ※ ☞ *
    POINT = 11  # ▶
    BULLET = 12


class Marker(NamedTuple):
    style: Style
    label: str = ""
    ordinal: int = 0
    end: int = 0


_BRANCH = r"(?:[의-](?P<branch>\d{1,2}))?"
_PARAGRAPH = re.compile(rf"(?:(?P<circle>[{CIRCLED}])|<(?P<number>\d{{2,3}})>)(?:의(\d+))?")
_CITES_PARAGRAPH = re.compile(r"항(?:[의에을과은 ]|부터|$)|(?:에|에서|에도|의|을|를|과|와) ")
_DOTTED = re.compile(
    rf"(?:(?P<number>\d{{1,3}})|(?P<syllable>[{SYLLABLES}])){_BRANCH}\.(?!\d| \d\d?[.>,]|[>\],)])"
)
_BRACKETED = re.compile(
    rf"(?P<open>\()?(?:(?P<number>\d{{1,2}})|(?P<syllable>[{SYLLABLES}])){_BRANCH}\)"
    r"(?!(?:에|에서|에도|의|을|를|과|와|부터|까지) |[,.)])"
)
_VERB_STEMS = tuple("한된있없본같는른둔친진니하였았었")
_LETTER = re.compile(r"\(?[a-zⅰ-ⅹ][.)](?= )|[ⓐ-ⓩ㉠-㉻⑴-⒇]")
_NOTE = re.compile(
    r"※ ?(회사 ?참고 ?사항(?: ?\d+(?:의\d+)?(?: ?- ?\d+)?)?)|[※☞*]|\(?주\d{0,2}\)(?= )"
)
_BULLET = re.compile(r"[-–ㆍ·•∙○◦●□■◇◆▷▪√✓](?![○●□■\d-])|[oㅇ] ")


def marker_of(line: str) -> Marker | None:
    if match := _PARAGRAPH.match(line):
        if _CITES_PARAGRAPH.match(line, match.end()):
            return None
        ordinal = int(match["number"] or unicodedata.numeric(match["circle"]))
        label = f"제{ordinal}항" + (f"의{match[3]}" if match[3] else "")
        return Marker(Style.PARAGRAPH, label, ordinal, match.end())
    if match := _DOTTED.match(line):
        branch = f"의{match['branch']}" if match["branch"] else ""
        if match["number"]:
            return Marker(
                Style.ITEM, f"제{_ordinal(match)}호{branch}", _ordinal(match), match.end()
            )
        return Marker(Style.SUBITEM, f"{match['syllable']}목{branch}", _ordinal(match), match.end())
    if (match := _BRACKETED.match(line)) and match["syllable"] != "주":
        style = Style(Style.DIGIT_PAREN + bool(match["syllable"]) + 2 * bool(match["open"]))
        return Marker(style, match[0], _ordinal(match), match.end())
    if match := _LETTER.match(line):
        return Marker(Style.LETTER, match[0], 0, match.end())
    if match := _NOTE.match(line):
        return Marker(Style.NOTE, "※" + match[1].replace(" ", "") if match[1] else "")
    if line.startswith("▶"):
        return Marker(Style.POINT)
    if (head := article_head(line)) and head.sure:
        return Marker(Style.ARTICLE, str(head.number))
    return Marker(Style.BULLET) if _BULLET.match(line) else None


def ends_verb(above: str, line: str) -> bool:
    """Whether a line that seems to open with 다목 only finishes `…하여야 한`."""
    return line.startswith(("다.", "다)")) and (above.endswith(_VERB_STEMS) or len(line) == 2)


def _ordinal(match: re.Match[str]) -> int:
    return int(match["number"]) if match["number"] else SYLLABLES.index(match["syllable"]) + 1
