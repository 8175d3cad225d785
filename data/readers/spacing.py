"""Decides whether a line broke between two words or inside one.

Korean typesetting breaks anywhere. The document itself is the best guide: the syllables on both
sides of a break nearly always meet somewhere else in it, with a space or without.
"""

import math
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import pairwise

_SAMPLE_CHARACTERS = 150_000
_ENOUGH_BREAKS = 20
_ERROR_RATE = 0.2
_BOUND_FORM = re.compile(
    r"(?:[을를은는의에와과로도만가다고며여서게지]|에[서게는도]|에서[는의도]|으?로[서써는]|으로|으?로부터"
    r"|부터|까지[의는]?|하[여고며는거게지]|하여[야서]는?|거나|으며|이나|이란|이라|므로)(?![가-힣])"
)
_CLOSES = tuple(",.)]>」』”’ㆍ·%:;")
_OPENS = tuple("([<「『“‘ㆍ·")


class Spacer:
    def __init__(self, lines: Iterable[str]) -> None:
        self._lines = lines

    @cached_property
    def _counts(self) -> Counter[str]:
        sample: list[str] = []
        size = 0
        for line in self._lines:
            sample.append(" ".join(line.split()))
            size += len(sample[-1])
            if size > _SAMPLE_CHARACTERS:
                break
        text = "\n".join(sample)[:_SAMPLE_CHARACTERS]
        counts = Counter(text)
        for length in (2, 3, 4):
            counts.update(map("".join, zip(*(text[i:] for i in range(length)), strict=False)))
        return counts

    def between(self, left: str, right: str) -> str:
        """A space or nothing."""
        if right.startswith(_CLOSES) or left.endswith(_OPENS):
            return ""
        if left.endswith((",", ".", ":")) or right.startswith(_OPENS[2:6]):
            return (
                "" if left[-2:-1].isdigit() and right[:3].isdigit() and right[3:4] == "," else " "
            )
        if right[0].isdigit() and left[-1].isalpha() and left[-1] not in "제의":
            return " "
        if right.startswith("다만"):
            return " "
        return " " if self._odds(left[-2:], right[:6]) > 0 else ""

    def _odds(self, left: str, right: str) -> float:
        counts = self._counts
        before, after = left[-1], right[0]
        ends, starts = counts[f"{before} "], counts[f" {after}"]
        odds = 0.5 * (
            math.log((ends + 0.5) / (counts[before] - ends + 1))
            + math.log((starts + 0.5) / (counts[after] - starts + 1))
        )
        odds += -1.5 if _BOUND_FORM.match(right) else 0.9
        for head, tail in ((before, after), (left, after), (before, right[:2])):
            odds += math.log((counts[f"{head} {tail}"] + 0.2) / (counts[head + tail] + 0.2))
        return odds

    def join_all(self, paragraphs: Sequence[Sequence[str]]) -> list[str]:
        """A document that hardly ever seems to break a word was set never to do so."""
        gaps = [
            self.between(left, right)
            for fragments in paragraphs
            for left, right in pairwise(fragments)
            if left[-1].isalpha() and right[0].isalpha()
        ]
        keeps_words = len(gaps) >= _ENOUGH_BREAKS and gaps.count("") < _ERROR_RATE * len(gaps)
        join = " ".join if keeps_words else self.join
        return [join(fragments) if fragments[1:] else fragments[0] for fragments in paragraphs]

    def join(self, fragments: Iterable[str]) -> str:
        pieces: list[str] = []
        for fragment in fragments:
            if pieces:
                pieces.append(self.between(pieces[-1], fragment))
            pieces.append(fragment)
        return "".join(pieces)
