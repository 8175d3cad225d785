"""Signs that a file was not read whole, or was not whole to begin with."""

from collections.abc import Sequence
from enum import Enum

from msgspec import Struct

_PLACES_SHOWN = 5


class Sign(Enum):
    GAP = "gap"
    REPEAT = "repeat"
    DANGLING = "dangling"
    EMPTY = "empty"
    LOST = "lost"
    PICTURES = "pictures"
    UNRULED = "unruled"
    UNNUMBERED = "unnumbered"


# For whoever ingests the file, and for whoever reads an answer from it.
_WORDS = {
    Sign.GAP: ("the numbering skips {}", "빠진 조문 번호({})"),
    Sign.REPEAT: ("numbers used more than once, kept as {}", "겹치는 조문 번호({})"),
    Sign.DANGLING: ("it cites its own {}, which it lacks", "인용만 있고 본문에 없는 조문({})"),
    Sign.EMPTY: ("a heading with no body in {}", "내용이 없는 조문({})"),
    Sign.LOST: ("text that is in no provision: {}", "어느 조문에도 들어가지 않은 문장({})"),
    Sign.PICTURES: ("pages {} are pictures and were not read", "그림이라 읽지 못한 쪽({})"),
    Sign.UNRULED: (
        "pages {} have a table without rules, whose columns were not read",
        "표의 칸을 구분하지 못한 쪽({})",
    ),
    Sign.UNNUMBERED: (
        "automatic numbers could not be read before {}; save the file as HWPX or PDF",
        "자동 번호를 읽지 못한 문단({})",
    ),
}


class Flaw(Struct, frozen=True, array_like=True):
    sign: Sign
    places: tuple[str, ...]  # the first few
    more: int = 0

    @property
    def remark(self) -> str:
        more = f" and {self.more} more" if self.more else ""
        return _WORDS[self.sign][0].format(", ".join(self.places) + more)

    @property
    def label(self) -> str:
        more = f" 외 {self.more}곳" if self.more else ""
        return _WORDS[self.sign][1].format(", ".join(self.places) + more)


def flaws_at(sign: Sign, places: Sequence[object]) -> tuple[Flaw, ...]:
    """One flaw, or none where there are no places."""
    shown = tuple(map(str, places[:_PLACES_SHOWN]))
    return (Flaw(sign, shown, len(places) - len(shown)),) if shown else ()
