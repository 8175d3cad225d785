"""Puts back the 한자 and symbols that rhwp drops from HWP 3.0 text.

Without them 甲 and 乙 vanish, and `99. 4.19∼00. 1. 4` reads as `99. 4.1900. 1. 4`. HWP 3.0 stores
a paragraph as 16-bit codes, so each of rhwp's lines is looked up among the file's own paragraphs.
"""

import re
import struct
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache

_PARAGRAPH_END = 13
_DROPPED = re.compile("[^!-~가-힣]")
# Layout bytes just before a paragraph can look like symbols; only these are believed there.
_LAYOUT_BYTES = re.compile("^[^ -~가-힣①-⑮一-龥○□◇◆△※“‘「『【㈜]+")


def symbol_restorer(body: bytes) -> Callable[[str], str]:
    originals: dict[str, set[str]] = {}
    for paragraph in _paragraphs(body):
        originals.setdefault(_DROPPED.sub("", paragraph), set()).add(paragraph.strip())
    originals.pop("", None)
    certain = {key: found.pop() for key, found in originals.items() if len(found) == 1}
    return lambda line: certain.get("".join(line.split()), line)


def _paragraphs(body: bytes) -> Iterator[str]:
    characters = _characters()
    for offset in (0, 1):  # records are not aligned
        codes = struct.unpack_from(f"<{max(0, len(body) - offset) // 2}H", body, offset)
        for run in "".join([characters[code] for code in codes]).split("\r")[:-1]:
            yield _LAYOUT_BYTES.sub("", run.rpartition("\0")[2])


@cache
def _characters() -> list[str]:
    """What each code stands for: ASCII, Johab Hangul, and KS X 1001's symbols and 한자 in order."""
    table = ["\0"] * 0x10000
    table[0x20:0x7F] = map(chr, range(0x20, 0x7F))
    table[0x81:0x85] = "“”‘’"
    table[_PARAGRAPH_END] = "\r"
    for syllable in map(chr, range(ord("가"), ord("힣") + 1)):
        table[int.from_bytes(syllable.encode("johab"))] = syllable
    symbols = ((0x3400 + n, 0xA1 + n // 96, 0xA0 + n % 96) for n in range(9 * 96))
    hanja = ((0x4000 + n, 0xCA + n // 94, 0xA1 + n % 94) for n in range(4888))
    for code, row, cell in (*symbols, *hanja):
        with suppress(UnicodeDecodeError):
            table[code] = bytes([row, cell]).decode("euc-kr")
    return table
