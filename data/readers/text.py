"""Plain text, in the encodings that Korean Windows and its editors save."""

import unicodedata
from collections.abc import Sequence

import charset_normalizer

from data.errors import UnreadableFileError
from data.law.text import clean
from data.readers.content import Content
from data.readers.furniture import PAGE_NUMBER, furniture

_ENCODINGS = ["utf_8", "cp949", "utf_16", "utf_16_le", "utf_16_be", "utf_32"]
_MARGIN_SLACK = 0.85


def decode(content: bytes) -> str:
    # Legal text is so full of symbols that the default threshold takes some of it for noise.
    match = charset_normalizer.from_bytes(
        content, cp_isolation=_ENCODINGS, threshold=1.0, preemptive_behaviour=False
    ).best()
    if match is None:
        raise UnreadableFileError("it is not text in UTF-8, UTF-16 or CP949; save it as UTF-8")
    return str(match)


def read_text(text: str) -> Content:
    pages = [clean(page).split("\n") for page in text.split("\f")]
    dropped = furniture(pages) if len(pages) > 1 else set()
    dropped.discard((0, 0))  # a header may repeat the title
    kept = [
        (number + 1, line)
        for number, page in enumerate(pages)
        for index, line in enumerate(page)
        if (number, index) not in dropped and not PAGE_NUMBER.fullmatch(line.strip())
    ]
    numbers, lines = [number for number, _ in kept], [line for _, line in kept]
    return Content(
        lines,
        pages=numbers if len(pages) > 1 else [],
        wrapped=at_margin(lines) if _is_hard_wrapped(lines) else frozenset(),
    )


def width(text: str) -> int:
    """Columns in a Korean fixed-width font, where all but ASCII is two columns wide."""
    return 2 * len(text) - len(text.encode("ascii", "ignore"))


def at_margin(lines: Sequence[str]) -> frozenset[int]:
    """The lines of fixed-width text that are about as long as its lines get."""
    widths = [width(line.rstrip()) for line in lines]
    filled = sorted(filter(None, widths))
    margin = filled[len(filled) * 9 // 10] * _MARGIN_SLACK if filled else 0
    return frozenset(index for index, columns in enumerate(widths) if columns >= max(margin, 1))


def _is_hard_wrapped(lines: Sequence[str]) -> bool:
    """Paragraphs vary in length and end in a full stop; wrapped lines do neither."""
    longest = [lines[index].rstrip() for index in at_margin(lines)]
    unfinished = sum(unicodedata.category(line[-1]) == "Lo" for line in longest)
    widths = sorted(map(width, longest))
    return (
        len(longest) >= 3
        and unfinished > 0.6 * len(longest)
        and widths[len(widths) * 9 // 10] < 1.35 * widths[0]
        and widths[0] >= 30
    )
