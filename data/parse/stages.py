"""A printed statute shows text that is not yet in force beside the text that is.

법제처 prints such an article twice, and ends the second copy with [시행일: 2027. 1. 1.].
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from data.korean.dates import first_date
from data.law.provision import Kind
from data.parse.blocks import Block

_DEFERRAL = re.compile(r"\[시행일 ?:? ?([\d. ]{8,14})\] ?(.*)")
_MAX_STAGES = 12


def stages(
    blocks: Sequence[Block], effective: date | None
) -> list[tuple[date | None, list[Block]]]:
    """The blocks as they stand on the edition's own date, and on each later one that it names."""
    copies: list[list[tuple[date | None, Block]]] = []
    for block in blocks:
        day, scope = _deferral(block) if effective else (None, "")
        if day and copies and copies[-1][0][1].citation_id == block.citation_id:
            copies[-1].append((day, block))
            continue
        if day and effective and day > effective and scope == block.citation_id:
            block = replace(block, valid_from=day)
        copies.append([(None, block)])
    later = {
        day for versions in copies for day, _ in versions if day and effective and day > effective
    }
    return [
        (start, [_standing(versions, start) for versions in copies])
        for start in (effective, *sorted(later)[:_MAX_STAGES])
    ]


def _standing(versions: list[tuple[date | None, Block]], start: date | None) -> Block:
    begun = [block for day, block in versions if day is None or (start and day <= start)]
    return begun[-1]


def _deferral(block: Block) -> tuple[date | None, str]:
    if block.kind is Kind.ARTICLE:
        for line in reversed(block.lines[-4:]):
            if match := _DEFERRAL.search(line):
                return first_date(match[1]), match[2].strip()
    return None, ""
