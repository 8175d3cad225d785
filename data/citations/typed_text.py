"""A text as the user typed it, and its clean form, with a way back from one to the other."""

import re
from bisect import bisect_right

from data.law.text import clean

# Each piece cleans on its own: a decomposed syllable, a CRLF, or any other character.
_PIECE = re.compile("[\u1100-\u115f][\u1160-\u11a7][\u11a8-\u11ff]?|\r\n|.", re.DOTALL)


class TypedText:
    def __init__(self, typed: str) -> None:
        self.text = clean(typed)
        self._typed_at = [0]
        self._clean_at = [0]
        if len(self.text) == len(typed):
            return
        pieces, length = [], 0
        for piece in _PIECE.finditer(typed):
            pieces.append(cleaned := clean(piece[0]))
            length += len(cleaned)
            if len(cleaned) != len(piece[0]):
                self._typed_at.append(piece.end())
                self._clean_at.append(length)
        self.text = "".join(pieces)

    def typed_position(self, position: int) -> int:
        shift = bisect_right(self._clean_at, position) - 1
        return self._typed_at[shift] + position - self._clean_at[shift]
