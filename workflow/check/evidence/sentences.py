"""Cut a clause into sentences, their brackets, and the parts that each have one force."""

import re
from collections.abc import Iterator

from data.korean.modality import Modality, stances
from data.law.text import squeeze

_SENTENCE_BREAK = re.compile(r"(?<=[다것자]\.)\s+|(?<=[가-힣)]\.)\s+(?=다만|이 경우)|\n")
_BRACKET = re.compile(r"[(\[{（)\]}）]")


def plain(text: str) -> str:
    return squeeze(text).lower().replace("ㆍ", "")


def sentences_of(text: str) -> Iterator[tuple[str, list[tuple[int, str]]]]:
    """Each sentence without its brackets, and what stood in them, by position."""
    pieces: list[str] = []
    asides: list[tuple[int, str]] = []
    depth = position = length = 0
    for bracket in _BRACKET.finditer(text):
        opens = bracket[0] in "([{（"
        if opens and not depth:
            pieces.append(text[position : bracket.start()])
            length, position = length + len(pieces[-1]), bracket.end()
        elif not opens and depth == 1:
            asides.append((length, text[position : bracket.start()]))
            position = bracket.end()
        depth = max(0, depth + (1 if opens else -1))
    bare = "".join([*pieces, text[position:]])
    start = 0
    for end in [*(stop.end() for stop in _SENTENCE_BREAK.finditer(bare)), len(bare)]:
        yield bare[start:end], [(at - start, aside) for at, aside in asides if start < at <= end]
        start = end


def parts_of(sentence: str) -> list[tuple[int, int, Modality | None]]:
    """A sentence may give one duty and then another: …하여야 하며, …할 수 있다."""
    parts: list[tuple[int, int, Modality | None]] = []
    position = 0
    for stance in stances(sentence):
        if stance.asserted:
            parts.append((position, stance.end, stance.modality))
            position = stance.end
    if not parts or len(sentence[position:].strip(" .,\n")) > 3:
        parts.append((position, len(sentence), None))
    return parts
