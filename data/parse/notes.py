"""KOFIA's notes, `※ 회사참고사항` and `☞`, which its text exports run together on one line."""

import re
from collections.abc import Iterator

from data.parse.markers import Marker, Style, ends_verb, marker_of

_NOTE_START = re.compile(r"(?=☞|※ ?회사 ?참고 ?사항)")
_POINT_START = re.compile(r"(?=[▶※])|(?<=[가-힣.)])(?=[-*] )")
_GLUED_ITEM = re.compile(r"(?:(?<=[가-힣)])|(?<=다\.))(?=[①-⑳] |\d\d?\. \D|[가-하]\. )")
# A note's own ① is no 항 of the provision, so it gets no label.
_ITEM = Marker(Style.BULLET)


def split_notes(line: str) -> Iterator[tuple[str, Marker | None]]:
    """The rule's own words, then each note and each point of it, with the marker of each."""
    for part in _NOTE_START.split(line):
        is_note = part.startswith(("※", "☞", "▶"))
        for point in _POINT_START.split(part) if is_note else [part]:
            first, *items = _items(point) if is_note else [point]
            if first := first.strip():
                yield first, marker_of(first)
            yield from ((item.strip(), _ITEM) for item in items)


def _items(point: str) -> Iterator[str]:
    """Splits where a marker is glued to the word before it, and begins or continues a count."""
    counts: dict[Style, int] = {}
    start = 0
    for gap in _GLUED_ITEM.finditer(point):
        before, after = point[gap.start() - 1], point[gap.start() : gap.start() + 8]
        marker = marker_of(after)
        if marker is None or ends_verb(before, after):
            continue
        begins = marker.ordinal == 1 and (marker.style is not Style.SUBITEM or before in ".)")
        if begins or marker.ordinal == counts.get(marker.style, -1) + 1:
            yield point[start : gap.start()]
            start, counts[marker.style] = gap.start(), marker.ordinal
    yield point[start:]
