"""Hide personal numbers in whatever is traced, logged or recorded."""

import re
from collections.abc import Mapping
from typing import Any

_DASH = r"[-‐‑‒–—―−－]"
_GAP = rf"(?:[ ]?{_DASH}[ ]?|[ .])"
# An amount or a count is no one's number, however long.
_NO_UNIT = r"(?![ ]?(?:[만억조]?원|달러)(?![가-힣])|[ ]?[만억조]?원[을이은입의에으과도만까짜어])"
_DATE = r"(?:19|20)\d\d[-. ]?(?:0[1-9]|1[0-2])[-. ]?(?:0[1-9]|[12]\d|3[01])(?!\d)"
_ACCOUNT_DIGITS = range(10, 17)

_NUMBER = re.compile(
    rf"""
    (?P<kept>
        (?<![0-9a-f])[0-9a-f]{{32,}}  # a trace id or a digest
      | [?&]\w{{1,20}}Seq=\d+  # a link to 법제처
    )
    | (?<!\d)(?:
      (?P<resident>\d\d[01０１]\d[0-3０-３]\d{_GAP}?[1-8１-８](?:\d{{6}}|\*{{6}}))
    | (?P<card>\d{{4}}(?:{_GAP}?\d{{4}}){{3}} | 3\d{{3}}{_GAP}\d{{6}}{_GAP}\d{{4,5}})
    | (?P<phone>
        (?:\+82{_GAP}?0?|\(?[0０])(?:[1１]\d|2|[3-7]\d|50\d)(?:\)[ ]?|{_GAP})?
        \d{{3,4}}{_GAP}?\d{{4}}
      )
    | (?P<account>
        (?<!\d[.-])(?!{_DATE}(?!{_DASH}\d{{2,3}}(?!\d)))
        (?:\d{{2,8}}(?:{_DASH}\d{{1,8}}){{1,4}} | \d{{10,16}})
      )
    )
    (?!\d|{_DASH}\d){_NO_UNIT}
    """,
    re.VERBOSE,
)
# Spaced or short digits are an account number only where the text says so.
_LABELLED_ACCOUNT = re.compile(
    rf"((?:계좌|통장) ?(?:번호)?[은는이가]? ?[:：(]? ?)"
    rf"(?!{_DATE})\d(?:{_GAP}?\d){{7,15}}(?!\d){_NO_UNIT}"
)
_LABELS = {
    "resident": "[주민등록번호]",
    "card": "[카드번호]",
    "phone": "[전화번호]",
    "account": "[계좌번호]",
}


def mask(text: str) -> str:
    """Replace 주민등록번호, phone, card and account numbers with labels."""
    return _LABELLED_ACCOUNT.sub(rf"\1{_LABELS['account']}", _NUMBER.sub(_label, text))


def mask_all(value: Any) -> Any:
    """Mask every string inside JSON-like data."""
    if isinstance(value, str):
        return mask(value)
    if isinstance(value, Mapping):
        return {mask_all(key): mask_all(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [mask_all(item) for item in value]
    return value


def _label(match: re.Match[str]) -> str:
    if match["account"] and sum(map(str.isdigit, match[0])) not in _ACCOUNT_DIGITS:
        return match[0]
    return _LABELS.get(str(match.lastgroup), match[0])
