"""The numbering and the headings inside a case's 이유, and what each says of the text below it."""

import re
from enum import Enum, auto
from typing import NamedTuple

from data.cases.phrases import PARTIES, any_of


class Voice(Enum):
    OWN = auto()  # the deciding court or committee
    PARTY = auto()
    LOWER = auto()  # the court below, before we know whether it was upheld
    FACTS = auto()
    ISSUE = auto()
    FORMALITY = auto()


class Marker(NamedTuple):
    style: str
    number: int
    end: int


_HANGUL = "가나다라마바사아자차카타파하거너더러머버서어저처커터퍼허"
_SEQUENCES = (
    "ⅠⅡⅢⅣⅤⅥⅦⅧⅨⅩ",
    "①②③④⑤⑥⑦⑧⑨⑩⑪⑫⑬⑭⑮",
    "⑴⑵⑶⑷⑸⑹⑺⑻⑼⑽⑾⑿",
    "㈎㈏㈐㈑㈒㈓㈔㈕㈖㈗",
    "㉮㉯㉰㉱㉲㉳㉴",
)
_MARKER = re.compile(
    rf"(\(?)(\d{{1,2}}|[{_HANGUL}]) ?(\)|\.(?! ?\d{{1,2}}\.))|([{''.join(_SEQUENCES)}])\.?"
)
_ORNAMENT = re.compile(r"^[ㅇo○◦□☐■◆◇▣▶►●•*\[<【-]+|[\]>】.:]+$|주\d+\)|\([^()]*\)")
_SENTENCE_END = re.compile(r"(?:[다음함임됨점고며나서]|[\"”’])[.,]?$")
_NOUN_END = re.compile(r"(?:쟁점|책임|일임|의점|제\d+점)$")

_LOWER_RULING = re.compile(
    r"(?:원심|제?1심|환송전[당원]심)(?:법원|판결|결정)?의?"
    r"(?:판단|판시|조치|요지|이유|사실인정)(?:의?요지|내용)?$"
)
_JUDGING = any_of(
    "판단|검토|결론|소결|처리결과|유의사항",
    "(?:[관대]하여|[관대]해|당부|여부|조정결정|위원회의?결정)$",
)
_CLAIMING = any_of(
    "(?:주장|항변|변소|[항상][소고]이유|청구원인|신청이유|공소사실|민원내용|취지)"
    "[들등]?(?:의?(?:내용|요지|개요)는?)?(?:및쟁점.*)?$",
    "(?:소수|반대)의견$",
)
_NARRATING = any_of(
    "사실관계|(?:기초|인정|전제|배경|범죄의?|기본)사실|(?:분쟁|사안|사건)의?개요",
    "(?:처분|사건|소송)의?경[위과]$|당사자들?의?(?:지위|관계)",
    "^(?:사실의?인정|인정되는사[실정]|다툼이?없는사실)$",
)
# The first match wins, so that 주장에 대한 판단 is the court's and 원심의 판단 is not.
_HEADINGS = (
    (Voice.LOWER, _LOWER_RULING),
    (Voice.OWN, _JUDGING),
    (Voice.PARTY, _CLAIMING),
    (Voice.FACTS, _NARRATING),
    (Voice.ISSUE, re.compile("쟁점$")),
    (Voice.FORMALITY, re.compile("^(?:증거(?:의요지)?|법령의적용|인정근거)$")),
    (
        Voice.OWN,
        any_of("법리$|판결이유$", "^(?:양형의?이유|유죄.*이유|무죄부분|공소기각|다시쓰는)"),
    ),
)
# A heading that shares its line with the text: "가. 원고의 주장 원고는 …".
_RUN_IN = re.compile(
    rf"(?:(?P<PARTY>{PARTIES}(?:[^\s.]| (?=\d)){{0,8}} ?주장(?:의? ?요지)?"
    r"|(?:항소이유|주장|공소사실)의? ?요지)"
    r"|(?P<LOWER>원심의? ?판단)|(?P<OWN>(?:당심|당원|이 법원|대법원|위원회)?의? ?판 ?단)"
    r"|(?P<FACTS>(?:기초|인정) ?사실))(?: ?:| (?!및|에|과 |중 |등|부분|내지|또는|자체|여부|기준))"
)


def marker_of(line: str) -> Marker | None:
    if not (found := _MARKER.match(line)):
        return None
    if symbol := found[4]:
        sequence = next(sequence for sequence in _SEQUENCES if symbol in sequence)
        return Marker(sequence[0], sequence.index(symbol) + 1, found.end())
    if found[2].isdigit():
        return Marker(f"{found[1]}1{found[3]}", int(found[2]), found.end())
    return Marker(f"{found[1]}가{found[3]}", _HANGUL.index(found[2]) + 1, found.end())


def heading_words(words: str) -> str | None:
    """The words without spacing and ornament, if they are a heading and not a sentence."""
    if len(words) > 90 or " | " in words:
        return None
    bare = _ORNAMENT.sub("", _ORNAMENT.sub("", words.replace(" ", "")))
    if _SENTENCE_END.search(bare) and not _NOUN_END.search(bare):
        return None
    return bare or None


def voice_of_heading(words: str) -> Voice | None:
    return next((voice for voice, pattern in _HEADINGS if pattern.search(words)), None)


def voice_of_run_in_heading(words: str) -> Voice | None:
    found = _RUN_IN.match(words)
    return Voice[found.lastgroup] if found and found.lastgroup else None
