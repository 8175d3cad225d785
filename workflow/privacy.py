"""Hide personal numbers in whatever is traced, logged or recorded.

The readings below are tried in order, and each takes its digits away from the later ones. So a
sure shape wins over a date or an amount, and those win over a mere run of digits.
"""

import re
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from data.law.text import clean

_RESIDENT, _PHONE, _CARD, _ACCOUNT = "[주민등록번호]", "[전화번호]", "[카드번호]", "[계좌번호]"

# One character for one, so that a match has the same place in the text.
_PLAIN = (
    {wide: wide - 0xFEE0 for wide in range(ord("！"), ord("～") + 1)}
    | dict.fromkeys(map(ord, "‐‑‒–—―−﹣﹘⁃ㅡᅳーｰ一─━"), ord("-"))
    | dict.fromkeys(map(ord, "·・‧∙•․⋅･ㆍᆞ"), ord("."))
    | dict.fromkeys(map(ord, "│┃ㅣ"), ord("|"))
)
_TAKEN = "\x00"

_DASH = r"(?:[ \t]*+\n?[ \t]*+-{1,2}\s*+)"  # 1234 - 5678
_GAP = r"(?:\s*+(?:[-./_|:=()\[\]\"']\s*+){0,3}+)"  # also none, and a table's cell wall
# Commas and words also stand between the numbers of a list, so only a sure shape may have them.
_ANY_GAP = rf"(?:{_GAP}(?:(?:[,;~에의]|다시){_GAP})?)"  # 010에 1234에 5678
_START, _END = r"(?<!\d)", r"(?!\d|-\d)"

_YEAR, _MONTH, _DAY = r"(?:19|20)\d\d", r"(?:0[1-9]|1[0-2])", r"(?:0[1-9]|[12]\d|3[01])"
_DATE = rf"(?:{_YEAR}(?:[-/]\d\d?[-/]\d\d?|\. *+\d\d?\. *+\d\d?|{_MONTH}{_DAY}))"
_PARTICLE = r"(?:(?![가-힣])|[을를이가은는입의에으로과와도만까짜어씩당])"
_MONEY = rf"(?:원| ?(?:[십백천]?[만억조]|천)? ?(?:원|달러|엔|유로|위안|USD|KRW){_PARTICLE})"
_COUNT = rf"(?:[만억주좌명개건회년%]{_PARTICLE})"
_AMOUNT = rf"(?:[1-9]\d*+{_MONEY})"
_NOT_WON = rf"(?!원{_PARTICLE})"

_BIRTH = r"(?:19|20)?\d\d(?:[01]\d[0-3]\d|[-./ 년] ?[01]?\d[-./ 월] ?[0-3]?\d(?:\.|일생?)?)"
_SERIAL = r"[1-8][- ]?[\d*xX●○]{6}"
_COUNTRY = rf"(?:\(?(?:\+ ?|00)?82{_GAP}(?:0{_GAP})?)"  # +82 (0)
_AREA = r"(?:2|[3-6][1-5]|[78]0|50\d?)"
_GROUPS = rf"\d++(?:{_GAP}\d++){{0,15}}"

_BANK = (
    "은행|뱅크|증권|금고|우체국|[농수신축]협|신한|국민|우리|하나|기업|씨티|제일|새마을|카뱅|케뱅"
    "|카카오|토스|부산|대구|경남|광주|전북|제주|키움|미래에셋|한투|KB|NH|IBK|SC|CMA|ISA|IRP"
)
_NAMES = {
    _RESIDENT: r"주민(?:등록)?(?= ?번호)|외국인 ?등록|주번|[뒷뒤] ?(?:7 ?)?자리",
    _PHONE: r"전화|연락처|휴대폰|핸드폰|폰(?= ?번)|(?i:tel|phone|mobile|h\.?p)",
    _CARD: r"카드|(?i:card)",
    _ACCOUNT: rf"계좌|통장|입금처|(?i:account|acct)|{_BANK}",
}


def _is_round(number: str) -> bool:
    """As amounts are, and as one personal number in thousands is."""
    groups = re.findall(r"\d+", number)
    zeros = "00" if len(groups) > 1 else "0000"
    return all(group.endswith(zeros) and group[0] != "0" for group in groups)


def _has(fewest: int, most: int = 999) -> Callable[[str], bool]:
    def fits(words: str) -> bool:
        is_amount = "번호" not in words and _is_round(words)
        return fewest <= sum(map(str.isdigit, words)) <= most and not is_amount

    return fits


class _Reading(NamedTuple):
    label: str | None  # None keeps the text
    pattern: str  # the group `number`, if there is one, is the part that is replaced
    fits: Callable[[str], bool] = bool


_READINGS = [
    _Reading(None, r"(?<![0-9a-f])[0-9a-f]{32,}"),  # a trace id or a digest
    _Reading(None, r"[?&]\w{1,20}Seq=\d+|KR[0-9A-Z]\d{9}(?!\d)"),  # a link to 법제처, an ISIN
    _Reading(None, rf"(?:조정사례|합의권고)-(?:{_DATE}-)?[0-9a-f]{{8}}(?![\d-])"),  # a case's id
    _Reading(None, rf"{_DATE}T\d{{6,12}}Z"),
    _Reading(None, rf"{_START}[1-9]\d{{0,2}}(?:,\d{{3}}){{2,9}}{_END}|{_START}0\.\d++{_END}"),
    _Reading(_RESIDENT, rf"{_START}(?!{_AMOUNT}){_BIRTH}{_DASH}?{_SERIAL}{_END}{_NOT_WON}"),
    _Reading(
        _PHONE,
        rf"{_START}(?<!\d-)(?!{_AMOUNT})(?:{_COUNTRY}|\(?0 ?)"
        rf"(?:1 ?[016-9](?:{_ANY_GAP}\d){{7,8}}|{_AREA}{_GAP}\d{{3,4}}{_GAP}\d{{4}})"
        rf"{_END}{_NOT_WON}",
    ),
    _Reading(_PHONE, rf"공일[공일](?:{_ANY_GAP}[\d공영일이삼사오육칠팔구]){{7,8}}"),
    _Reading(
        _RESIDENT,  # with a loose gap, this may be a date and an amount
        rf"{_START}{_BIRTH}{_ANY_GAP}(?!\d{{3}}0000){_SERIAL}{_END}(?!{_MONEY}|{_COUNT})",
    ),
    _Reading(None, rf"{_START}(?<!\d-)(?:(?:\d++-)?{_AMOUNT}|\d++{_COUNT})"),
    _Reading(None, rf"(?:[₩$]|KRW|USD) ?\d++{_END}|제 ?\d++-\d++ ?호"),
    _Reading(None, rf"{_START}(?<!\d-){_DATE}(?:{_DASH}{_DATE})?{_END}"),
    _Reading(None, rf"{_START}\d\d{_MONTH}{_DAY}{_DASH}\d\d{_MONTH}{_DAY}{_END}"),
    _Reading(None, rf"{_START}{_YEAR}(?:{_GAP}{_YEAR}){{2,}}{_END}|{_START}\d\d?:\d\d(?![\d-])"),
    _Reading(_PHONE, r"\+\d{1,3}(?:[-. ()]{1,2}\d{1,4}){2,5}(?!\d)", _has(10, 15)),
    _Reading(_CARD, rf"{_START}\d{{4}}(?:{_GAP}\d{{4}}){{3}}{_END}", _has(16)),
    _Reading(_CARD, rf"{_START}3\d{{3}}{_GAP}\d{{6}}{_GAP}\d{{4,5}}(?<!\d{{12}}){_END}", _has(14)),
    *(
        _Reading(
            label,
            rf"(?:{name})(?: ?(?:번호|(?i:no|number)))?[은는이가]?{_GAP}(?P<number>{_GROUPS})",
            _has(7 if label == _RESIDENT else 8),
        )
        for label, name in _NAMES.items()
    ),
    _Reading(None, rf"{_START}(?<!\d-){_YEAR}-\d{{1,7}}{_END}"),  # a year's serial number
    _Reading(_ACCOUNT, rf"{_START}\d{{2,}}+(?:{_DASH}\d++){{1,9}}", _has(10)),
    _Reading(_ACCOUNT, rf"{_START}(?<!\d\.)\d{{10,}}+", _has(10)),
    _Reading(_ACCOUNT, rf"{_START}(?P<number>{_GROUPS}){_GAP}(?:{_NAMES[_ACCOUNT]})", _has(8)),
    _Reading(
        _ACCOUNT,  # 110 123 456789: one kind of gap, and a group too long for an IP address
        rf"{_START}(?=[\d./_ ]{{0,12}}\d{{4}})"
        r"\d{3,6}([./_ ])\d{2,6}(?:\1\d{2,7}){1,2}(?!\d)",
        _has(11, 14),
    ),
]
_COMPILED = [(re.compile(reading.pattern), reading) for reading in _READINGS]
_ENOUGH_DIGITS = re.compile(r"(?:\D*+\d){7}")


def mask(text: str) -> str:
    """Replace 주민등록번호, phone, card and account numbers with labels."""
    cleaned = clean(text)
    if not _ENOUGH_DIGITS.match(cleaned) and "공일" not in cleaned:
        return text
    found = sorted(_personal_numbers(cleaned))
    pieces, position = [], 0
    for start, end, label in found:
        pieces += [cleaned[position:start], label]
        position = end
    return "".join([*pieces, cleaned[position:]]) if found else text


def mask_all(value: Any) -> Any:
    """Mask every string inside JSON-like data."""
    if isinstance(value, str):
        return mask(value)
    if isinstance(value, Mapping):
        return {mask_all(key): mask_all(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [mask_all(item) for item in value]
    return value


def _personal_numbers(text: str) -> list[tuple[int, int, str]]:
    found: list[tuple[int, int, str]] = []
    unread = text.translate(_PLAIN)
    for pattern, reading in _COMPILED:
        pieces, position = [], 0
        for match in pattern.finditer(unread):
            start, end = match.span(pattern.groupindex.get("number", 0))
            if reading.fits(match[0]):
                pieces += [unread[position:start], _TAKEN * (end - start)]
                position = end
                found += [(start, end, reading.label)] if reading.label else []
        unread = "".join([*pieces, unread[position:]])
    return found
