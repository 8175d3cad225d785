"""법제처 breaks a judgment's lines wherever its page had a link: before a citation or a name."""

import re

from data.cases.headings import heading_words, marker_of, voice_of_heading

_LINK_INDENT = " " * 8
_OPENERS = ("(", "[", "‘", "“", "「", "『", "·")
_FINISHED = re.compile(r"(?:다|[)\]])\.[”’\"]?$|】$")
_CANNOT_BEGIN = re.compile(r"[),.\]]|등 ?참조|참조\)")


def paragraphs_of(text: str) -> list[str]:
    paragraphs: list[list[str]] = []
    previous = ""
    for raw in text.split("\n"):
        if line := " ".join(raw.split()):
            if paragraphs and _continues(previous, raw, line):
                glued = previous.endswith(_OPENERS) or line[0] in "),.]"
                paragraphs[-1].append(line if glued else f" {line}")
            else:
                paragraphs.append([line])
            previous = raw
    return ["".join(pieces) for pieces in paragraphs]


def _continues(previous: str, raw: str, line: str) -> bool:
    if previous.endswith(_OPENERS) or _CANNOT_BEGIN.match(line):
        return True
    before = previous.strip()
    if _FINISHED.search(before[-4:]) or marker_of(line) or line.startswith(("【", "[")):
        return False
    if not previous.endswith(" ") or not (raw.startswith(_LINK_INDENT) or before.endswith(",")):
        return False
    marker = marker_of(before)
    heading = marker and heading_words(before[marker.end :])
    return not (heading and voice_of_heading(heading))
