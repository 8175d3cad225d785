"""What rhwp leaves out of an HWP 5 paragraph: its automatic number and its 글자 겹치기."""

import re
import struct
from collections import defaultdict, deque
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field

from data.readers.numbering import AutoNumbers, Level, composed

_NUMBERING, _SHAPE, _PARAGRAPH, _TEXT, _CONTROL = 23, 25, 66, 67, 71
_OUTLINED, _NUMBERED = 1, 2
_FORMATS = {
    1: "CIRCLED_DIGIT",
    2: "ROMAN_CAPITAL",
    3: "ROMAN_SMALL",
    4: "LATIN_CAPITAL",
    5: "LATIN_SMALL",
    8: "HANGUL_SYLLABLE",
    9: "CIRCLED_HANGUL_SYLLABLE",
    10: "HANGUL_JAMO",
}
_LEVELS = 7
_INLINE_CONTROL = re.compile(r"[\x01-\x09\x0b\x0c\x0e-\x17].{7}", re.DOTALL)
_COMPOSED = re.compile(f"\x17{b'spct'.decode('utf-16-le')}.{{5}}", re.DOTALL)
_ASIDES = (b"daeh", b"toof", b"  nf", b"  ne", b"tmct")  # head, foot, notes, comment; reversed
_SIGNS = str.maketrans("\x18\x1e\x1f", "-  ")
_NOT_WORD = re.compile(r"[^0-9A-Za-z가-힣]")


@dataclass(slots=True)
class _Paragraph:
    number: str
    raw: str = ""
    composed: list[str] = field(default_factory=list)

    def whole(self) -> str:
        signs = iter(self.composed)
        words = _INLINE_CONTROL.sub(" ", _COMPOSED.sub(lambda _: next(signs, ""), self.raw))
        return f"{self.number} {words.translate(_SIGNS)}".strip()


class Restorer:
    """Finds a paragraph again by its words. Paragraphs alike are taken in turn."""

    def __init__(self, streams: Iterable[bytes]) -> None:
        self._found: dict[str, deque[_Paragraph]] = defaultdict(deque)
        with suppress(struct.error, IndexError):  # the reader reports a number that it misses
            for paragraph in _paragraphs(iter(streams)):
                self._found[_key(_INLINE_CONTROL.sub("", paragraph.raw))].append(paragraph)

    def whole(self, words: str) -> str | None:
        """None unless the paragraph has something to restore."""
        waiting = self._found.get(_key(words)) if self._found else None
        paragraph = waiting.popleft() if waiting else None
        return paragraph.whole() if paragraph and (paragraph.number or paragraph.composed) else None


def _key(words: str) -> str:
    return _NOT_WORD.sub("", words)


def _paragraphs(streams: Iterator[bytes]) -> Iterator[_Paragraph]:
    info = list(_records(next(streams, b"")))
    lists = [body for tag, _, body in info if tag == _NUMBERING]
    shapes = [struct.unpack_from("<I26xH", body) for tag, _, body in info if tag == _SHAPE]
    has_numbers = any(flags >> 23 & 3 in (_OUTLINED, _NUMBERED) for flags, _ in shapes)
    counters: dict[int, AutoNumbers] = defaultdict(AutoNumbers)
    for stream in streams:
        records = list(_records(stream)) if has_numbers or b"spct" in stream else []
        sections = (body for tag, _, body in records if tag == _CONTROL and body[:4] == b"dces")
        (outline,) = struct.unpack_from("<H", next(sections, bytes(20)), 18)
        found: list[_Paragraph] = []
        open_at: dict[int, _Paragraph] = {}
        for tag, depth, body in records:
            if tag == _PARAGRAPH:
                flags, own = shapes[struct.unpack_from("<H", body, 8)[0]]
                used = {_OUTLINED: outline or 1, _NUMBERED: own}.get(flags >> 23 & 3, 0)
                levels = _levels(lists[used - 1]) if 0 < used <= len(lists) else {}
                open_at[depth + 1] = _Paragraph(counters[used].advance(levels, flags >> 25 & 7))
                found.append(open_at[depth + 1])
            elif tag == _TEXT and depth in open_at:
                open_at[depth].raw = body.decode("utf-16-le", "replace")
            elif tag == _CONTROL and body[:4] == b"spct" and depth in open_at:
                characters = body[6 : 6 + 2 * int.from_bytes(body[4:6], "little")]
                open_at[depth].composed.append(composed(characters.decode("utf-16-le", "replace")))
        yield from found


def _records(stream: bytes) -> Iterator[tuple[int, int, bytes]]:
    """Tag, depth and body, without what stands in headers and notes, which count apart."""
    position, aside = 0, None
    while position + 4 <= len(stream):
        (header,) = struct.unpack_from("<I", stream, position)
        tag, depth, size, position = (
            header & 0x3FF,
            header >> 10 & 0x3FF,
            header >> 20,
            position + 4,
        )
        if size == 0xFFF:
            (size,), position = struct.unpack_from("<I", stream, position), position + 4
        body = stream[position : (position := position + size)]
        if aside is None or depth <= aside:
            aside = depth if tag == _CONTROL and body[:4] in _ASIDES else None
            yield tag, depth, body


def _levels(body: bytes) -> dict[int, Level]:
    heads, position = [], 0
    for _ in range(_LEVELS):
        flags, length = struct.unpack_from("<I8xH", body, position)
        template = body[position + 14 : (position := position + 14 + 2 * length)]
        heads.append((template.decode("utf-16-le", "replace")[:40], flags >> 5 & 15))
    starts = struct.unpack_from(f"<{_LEVELS}I", body[position + 2 :] + bytes(4 * _LEVELS))
    return {
        depth: Level(template, _FORMATS.get(form, "DIGIT"), start or 1)
        for depth, ((template, form), start) in enumerate(zip(heads, starts, strict=True))
    }
