"""Rebuilds the numbers that Word and 한글 work out on screen and never store as text."""

import re
from collections.abc import Mapping
from typing import NamedTuple

_PLACEHOLDER = re.compile(r"[%^](\d)")
_LATIN = "abcdefghijklmnopqrstuvwxyz"
_SYLLABLES = "가나다라마바사아자차카타파하거너더러머버서어저처커터퍼허"
_CIRCLED = "".join(map(chr, [*range(0x2460, 0x2474), *range(0x3251, 0x3260)]))
# Each format under its name in DOCX, then in HWPX. Any other is written in digits.
_ALPHABETS = {
    name: alphabet
    for names, alphabet in {
        ("ganada", "HANGUL_SYLLABLE"): _SYLLABLES,
        ("chosung", "HANGUL_JAMO"): "ㄱㄴㄷㄹㅁㅂㅅㅇㅈㅊㅋㅌㅍㅎ",
        ("decimalEnclosedCircle", "decimalEnclosedCircleChinese", "CIRCLED_DIGIT"): _CIRCLED,
        ("CIRCLED_HANGUL_SYLLABLE",): "㉮㉯㉰㉱㉲㉳㉴㉵㉶㉷㉸㉹㉺㉻",
        ("lowerLetter", "LATIN_SMALL"): _LATIN,
        ("upperLetter", "LATIN_CAPITAL"): _LATIN.upper(),
        ("lowerRoman", "ROMAN_SMALL"): "ⅰⅱⅲⅳⅴⅵⅶⅷⅸⅹⅺⅻ",
        ("upperRoman", "ROMAN_CAPITAL"): "ⅠⅡⅢⅣⅤⅥⅦⅧⅨⅩⅪⅫ",
    }.items()
    for name in names
}


class Level(NamedTuple):
    template: str  # 제%1조 or 제^1조
    format: str
    start: int = 1
    restarts_after: int = 9  # how many of the top levels reset this one


class AutoNumbers:
    """The running count of one list, whose levels go from 0."""

    def __init__(self) -> None:
        self._counts: dict[int, int] = {}

    def restart(self, depth: int) -> None:
        self._counts.pop(depth, None)

    def advance(self, levels: Mapping[int, Level], depth: int) -> str:
        level = levels.get(depth)
        if level is None:
            return ""
        self._counts[depth] = self._counts.get(depth, level.start - 1) + 1
        for lower, rule in levels.items():
            if lower > depth and depth < rule.restarts_after:
                self.restart(lower)
        if level.format == "bullet":
            return "•"
        return _PLACEHOLDER.sub(lambda match: self._text(levels, int(match[1]) - 1), level.template)

    def _text(self, levels: Mapping[int, Level], depth: int) -> str:
        level = levels.get(depth)
        if level is None or level.format == "none":
            return ""
        count = self._counts.get(depth, level.start)
        alphabet = _ALPHABETS.get(level.format, "")
        return alphabet[count - 1] if 1 <= count <= len(alphabet) else str(count)


def composed(characters: str) -> str:
    """글자 겹치기 sets a number in a ring, which may be one of the characters."""
    number = whole_number(characters.strip("◯○□ "), 0)
    return _CIRCLED[number - 1] if 1 <= number <= len(_CIRCLED) else characters


def whole_number(value: str | None, default: int) -> int:
    return int(value) if value and value.isdecimal() and len(value) < 7 else default
