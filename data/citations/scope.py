"""What 법, 같은 법 and 시행령 mean at each point of a text."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from msgspec.structs import replace

from data.citations.names import SUBORDINATE, Names, is_act, parent, spelling
from data.citations.spotting import (
    DOCUMENT,
    GENERIC,
    HISTORY,
    REACH,
    Aim,
    Name,
    Pointer,
    Spotter,
    open_bracket,
)

# The last of each is 한글's own 『 』, which survives in a text saved from it.
_OPENING, _CLOSING = "\"'‘“「『｢〈《＂\U000f0852", "’”」』｣〉》\U000f0853"
_DEFINITION = re.compile(
    rf"이하(?P<reach>[^(){_OPENING}]{{0,20}}+)[{_OPENING}]"
    rf"(?P<quoted>[^(){_OPENING}{_CLOSING}]{{1,40}}+)[{_OPENING}{_CLOSING}]"
    r"|이하 (?P<bare>[가-힣 ]{1,20}?)(?:이?라고? ?[한함칭]|\))"
)
_ONE_ARTICLE = re.compile("이 ?[조항호목]")
_IN_FULL = {"영": "시행령", "령": "시행령", "규칙": "시행규칙", "세칙": "시행세칙"}


class Definition(NamedTuple):
    """(이하 "법"이라 한다)"""

    opening: int
    short: str
    local: bool  # 이하 이 조에서


class Scope:
    """One pass over one text. Ask in reading order: 같은 법 depends on what came before."""

    def __init__(
        self, text: str, names: Names, own: str | None = None, defined: Mapping[str, Name] = {}
    ) -> None:
        self.own = own
        self.defined = dict(defined)
        self.latest: Name | None = None
        self.latest_end = 0
        self.other_paper_end = 0  # of the last 약관 or 계약서 spoken of, which is in no list
        self._text = text
        self._names = names
        self._spotter = Spotter(text, names, self.defined)
        self._act: Name | None = None
        self._rule: Name | None = None
        self._seen = 0
        self._shadowed: dict[str, Name | None] = {}

    def name_before(self, end: int) -> Name | None:
        written = self._spotter.before(end)
        if isinstance(written, Pointer):
            if written.aim is not Aim.USUAL or written.kind not in self.defined:
                self.catch_up(written.start)
            return self._resolve(written)
        return written

    def note(self, name: Name, end: int) -> None:
        """Make a name the one that 같은 법 points at."""
        self.latest, self.latest_end, self._seen = name, end, max(self._seen, end)
        if name.key and is_act(act := parent(name.key)):
            self._act = name if act == name.key else Name(name.start, act, name.sure)
        elif name.key:
            self._rule = name

    def catch_up(self, end: int) -> list[Name]:
        """Note and return the sources named since the last one noted, with no article."""
        start, self._seen = self._seen, max(self._seen, end)
        found = {}
        for written, name_end in self._spotter.between(start, end):
            if isinstance(written, Pointer) and not (written.below or written.kind == "시행령"):
                if written.kind == "약관":
                    self.other_paper_end = name_end
                continue
            name = self._resolve(written) if isinstance(written, Pointer) else written
            if name.key and (name.sure or is_act(parent(name.key))):
                self.note(name, name_end)
                found[name.start] = name  # 자본시장법 시행령 is one name, not two
            else:
                self.other_paper_end = name_end
        return list(found.values())

    def definitions(self) -> Iterator[Definition]:
        for match in _DEFINITION.finditer(self._text):
            if DOCUMENT.search(short := spelling(match["quoted"] or match["bare"])):
                before = self._text[max(0, match.start() - REACH) : match.start()]
                if (opening := open_bracket(before)) is not None:
                    local = bool(_ONE_ARTICLE.search(match["reach"] or ""))
                    yield Definition(match.start() - len(before) + opening, short, local)

    def define(self, definition: Definition) -> None:
        opening, short, local = definition
        name = self.name_before(opening)
        if not (name and name.key and (name.sure or is_act(name.key) or GENERIC.fullmatch(short))):
            return
        aside = self._text[opening : opening + REACH].partition("이하")[0]
        if HISTORY.search(aside):
            name = replace(name, former=True, history=aside)
        if local:
            self._shadowed.setdefault(short, self.defined.get(short))
        self.defined[short] = name
        if short.startswith("구") and len(short) > 3:  # "구 외감법" explains 외감법 as well
            self.defined.setdefault(short[1:], replace(name, former=False, history=""))

    def leave_article(self) -> None:
        """Forget what was defined 이 조에서."""
        while self._shadowed:
            short, before = self._shadowed.popitem()
            if before:
                self.defined[short] = before
            else:
                del self.defined[short]

    def _resolve(self, pointer: Pointer) -> Name:
        name = self.defined.get(pointer.kind + pointer.below) if pointer.aim is Aim.USUAL else None
        if name is None and (name := self._aimed_at(pointer)) and name.key and pointer.below:
            name = replace(name, key=self._names.subordinate(name.key, pointer.below))
        if name is None:
            return Name(pointer.start, None)
        former, history = name.former or pointer.former, pointer.history or name.history
        if self._text.startswith(("현행", "신"), pointer.start):
            former, history = False, ""
        return Name(pointer.start, name.key, name.sure, former, history)

    def _aimed_at(self, pointer: Pointer) -> Name | None:
        kind = _IN_FULL.get(pointer.kind, pointer.kind)
        if pointer.aim is Aim.OWN and self.own:
            return Name(0, self.own)
        if pointer.aim is Aim.USUAL and pointer.kind in self.defined:
            return self.defined[pointer.kind]
        if pointer.aim is Aim.USUAL and self.own and (usual := self._usual_in(self.own, kind)):
            return Name(0, usual)
        act = self._act or self.defined.get("법")
        if pointer.aim is Aim.USUAL and pointer.kind == "영":
            # A rulebook may reprint a 감독규정, whose 영 is not the rulebook's.
            served = self.latest and self.latest.key and self._names.above(self.latest.key)
            act = Name(0, served) if served and is_act(served) else self.defined.get("법") or act
        if is_act(kind):
            return act
        for earlier in (self.latest, self._rule):
            if earlier and earlier.key and earlier.key.endswith((kind, pointer.kind)):
                return earlier
        above = (self.defined.get("규정") or self._rule) if kind == "시행세칙" else act
        if SUBORDINATE.fullmatch(kind) and above and above.key:
            return Name(0, self._names.subordinate(parent(above.key), kind), above.sure)
        return self.defined.get(pointer.kind)

    def _usual_in(self, own: str, kind: str) -> str | None:
        """With no definition: 법 in a decree or 감독규정 is its Act, 규정 in a 세칙 its rule."""
        above = self._names.above(own)
        if above and is_act(above) and kind in ("시행령", "시행규칙"):
            return self._names.subordinate(above, kind)
        if above and above.removesuffix("률").endswith(kind):
            return above
        return own if own.endswith(kind) and not is_act(own) else None
