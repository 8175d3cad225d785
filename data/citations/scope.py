"""The name in front of a locator, read backwards, and what the text has named so far."""

import re
from collections.abc import Iterator, Mapping

from msgspec import Struct
from msgspec.structs import replace

from data.citations.locators import WORD_END
from data.citations.names import SUBORDINATE, Names, is_act, parent, spelling
from data.law.source import source_key

_REACH = 400  # a name, and a bracketed history of its amendments
_WORD = re.compile("[0-9A-Za-z가-힣]+")
_OPENERS = {"」": "「", "』": "『", "｣": "｢", "》": "《", "〉": "〈"}
_PADDING = " \t\n*_|\"'‘’“”[]<>【】"
_KINDS = (
    "법률|법|영|령|규칙|규정|세칙|준칙|기준|규준|지침|약관|가이드라인|고시|훈령|예규|조례|내규|강령"
)
_PRIVATE = (
    "정관|계약서|약정서|합의서|계획서|협약서|계약|약정|규약|협약|조약|조건|조항|사규|매뉴얼|요령"
)
_DOCUMENT = re.compile(f"(?:{_KINDS}|{_PRIVATE})$")
_GENERIC = re.compile(f"{_KINDS}|시행령|시행규칙|시행세칙|감독규정")
_POINTER = re.compile(
    rf"(?<![가-힣])(?:(?P<own>이|본)|같은|동|위|상기|해당|당해|그)\s?(?P<kind>{_GENERIC.pattern})$"
)
_NOT_A_LAW = re.compile(
    "(?:방법|[위불적합편탈준입해용수기문]법|관[련계]법률?|[명수발법]령|[운반경]영)$"
)
_FORMER = re.compile(r"(?<![가-힣])(?:\(?[구舊]\)?|종전의?|옛|개정 ?전의?)\s?[「『｢‘“'\"]?$")
_GLUED_PREFIX = re.compile("^(?:구|현행|개정)")
_FOREIGN = re.compile(
    "(?:미국|일본|독일|영국|중국|프랑스|홍콩|싱가포르|호주|대만|스위스|베트남|북한|연방)의?"
)
_SECTOR = re.compile(".*(?:은행|보험|증권|조합|공사|거래소|시장|연금|[가-힣]{2}업|관한|대한)")
_ENDS_PHRASE = re.compile(".*[은는을를와과및라여고며에서로도나면게다한된이가]")
_NAME_END = re.compile(f"[」』｣]|(?:{_KINDS}|표준안|해설서|계약서){WORD_END}")
_ASIDE_HISTORY = re.compile("전의 ?것|폐지|개정 ?전")
_DEFINITION = re.compile(
    r"이하[^()\"'‘“「]{0,20}+[\"'‘“「]([^\"'‘’“”」()]{1,40}+)[\"'’”」]"
    r"|이하 ([가-힣 ]{1,20}?)(?:이?라고? ?[한함칭]|\))"
)


class Name(Struct, frozen=True, gc=False):
    start: int
    key: str | None  # None: 같은 법, with nothing before it to point at
    sure: bool = True  # False: an unknown name, whose first word is a guess
    former: bool = False  # 구 자본시장법
    history: str = ""  # 2013. 5. 28. 법률 제11845호로 개정되기 전의 것


class Scope:
    """One pass over one text. Ask in reading order: 같은 법 depends on what came before."""

    def __init__(
        self, text: str, names: Names, own: str | None = None, defined: Mapping[str, Name] = {}
    ) -> None:
        self.own = own
        self.defined = dict(defined)
        self.latest: Name | None = None
        self.latest_end = 0
        self._text = text
        self._names = names
        self._act: Name | None = None
        self._rule: Name | None = None
        self._seen = 0

    def name_before(self, end: int) -> Name | None:
        """The name that ends at a position, which then becomes the latest one."""
        name = self._read(end, resolve=True)
        if name is not None:
            self._note(name, end)
        return name

    def names_until(self, end: int) -> Iterator[Name]:
        """Sources that the text has named since it was last asked, with or without an article."""
        start, self._seen = self._seen, max(self._seen, end)
        for ending in _NAME_END.finditer(self._text, start, end):
            name = self._read(ending.end(), resolve=self.latest is not None)
            if name and name.key and (name.sure or (is_act(name.key) and len(name.key) > 2)):
                self._note(name, ending.end())
                yield name

    def all_names(self) -> Iterator[Name]:
        """Every name in the text. 자본시장법 시행령 is one name, not two."""
        return iter({name.start: name for name in self.names_until(len(self._text))}.values())

    def catch_up(self, end: int) -> None:
        for _ in self.names_until(end):
            pass

    def definitions(self) -> Iterator[tuple[int, str]]:
        """Where a bracket such as (이하 "법"이라 한다) opens, and the short name that it gives."""
        for match in _DEFINITION.finditer(self._text):
            short = spelling(match[1] or match[2])
            if _DOCUMENT.search(short):
                before = self._text[max(0, match.start() - _REACH) : match.start()]
                if (opening := _opening(before)) is not None:
                    yield match.start() - len(before) + opening, short

    def define(self, opening: int, short: str) -> None:
        name = self.name_before(opening)
        if name and name.key and (name.sure or is_act(name.key) or _GENERIC.fullmatch(short)):
            aside = self._text[opening : opening + _REACH].partition("이하")[0]
            history = aside if _ASIDE_HISTORY.search(aside) else name.history
            self.defined[short] = replace(
                name, former=name.former or bool(history), history=history
            )
            if short.startswith("구") and len(short) > 3:  # "구 외감법" names 외감법 as well
                self.defined.setdefault(short[1:], replace(name, former=False, history=""))

    def _note(self, name: Name, end: int) -> None:
        self.latest, self.latest_end, self._seen = name, end, max(self._seen, end)
        if name.key and is_act(act := parent(name.key)):
            self._act = name if act == name.key else Name(name.start, act, name.sure)
        elif name.key:
            self._rule = name

    def _read(self, end: int, resolve: bool, depth: int = 0) -> Name | None:
        offset = max(0, end - _REACH)
        window = self._text[offset:end].rstrip(_PADDING)
        history = ""
        for _ in range(2):
            if not window.endswith((")", "）")) or (opening := _opening(window[:-1])) is None:
                break
            history += window[opening:] if _ASIDE_HISTORY.search(window, opening) else ""
            window = window[:opening].rstrip(_PADDING)
        if not window or "\n\n" in self._text[offset + len(window) : end]:
            return None
        if window[-1] in _OPENERS:
            name = self._bracketed(window, offset)
        elif window[-1] in self._names.last_letters or _DOCUMENT.search(window[-5:]):
            name = self._plain(window[-90:], offset + max(0, len(window) - 90), resolve, depth)
        else:
            return None
        if name is None:
            return None
        former = _FORMER.search(self._text, max(0, name.start - 8), name.start)
        if former or history:
            start = former.start() if former else name.start
            return replace(name, start=start, former=True, history=history or name.history)
        return name

    def _bracketed(self, window: str, offset: int) -> Name | None:
        opening = window.rfind(_OPENERS[window[-1]], -120)
        if opening < 0:
            return (
                self._read(offset + len(window) - 1, resolve=False, depth=1)
                if window[-2:-1].isalpha()
                else None
            )
        inner = window[opening + 1 : -1]
        written = inner.partition("(")[0] if inner.endswith(")") else inner
        former = written.startswith("구 ")
        written = written.removeprefix("구 ")
        if not (spelled := spelling(written)):
            return None
        if spelled in self.defined:
            return replace(self.defined[spelled], start=offset + opening)
        key = self._names.whole(spelled)
        if key is None and not _DOCUMENT.search(spelled):
            return Name(offset + opening, source_key(written), sure=False)
        return Name(offset + opening, key or source_key(written), former=former)

    def _plain(self, window: str, offset: int, resolve: bool, depth: int) -> Name | None:
        tail = max(0, len(window) - 10)
        if depth == 0 and (kind := SUBORDINATE.search(window, tail)):
            above = self._read(offset + kind.start(), resolve, depth=1)
            if above and above.key and is_act(above.key) != (kind[0] == "시행세칙"):
                return replace(above, key=self._names.subordinate(above.key, kind[0]))
            if above and above.key is None and self._names.exact(kind[0]) is None:
                whole = spelling(window[max(0, above.start - offset) :])
                return replace(self.defined.get(whole, above), start=above.start)
        if pointer := _POINTER.search(window, tail):
            return self._pointed(pointer, offset + pointer.start()) if resolve else None
        words = list(_WORD.finditer(window))
        if not words or words[-1].end() < len(window):
            return None
        if name := self._known(words, offset):
            return name
        last, start = words[-1][0], offset + words[-1].start()
        if _GENERIC.fullmatch(last) and not self._continues_a_name(words, len(words) - 1):
            return self._generic(last, start) if resolve else None
        if last in ("구법", "현행법", "개정법", "신법"):
            return replace(self._generic("법", start), former=last == "구법") if resolve else None
        if not _DOCUMENT.search(last) or (
            _NOT_A_LAW.search(last)
            and (
                len(last) < 3 or not is_act(last) or last.endswith("방법") or last.startswith("관")
            )
        ):
            return None
        return _unknown(words, offset)

    def _known(self, words: list[re.Match[str]], offset: int) -> Name | None:
        """The longest run of whole words that is a name, so 국가배상법 is never 상법."""
        found, first, joined, runs = None, 0, "", []
        for index in range(len(words) - 1, -1, -1):
            joined = words[index][0].lower() + joined
            if len(joined) > self._names.longest + 8:
                break
            runs.append((index, joined))
            if len(joined) < 3 and len(runs) > 1:  # 업무 상 법 제3조
                continue
            if joined in self.defined and not _GENERIC.fullmatch(joined):
                found, first = self.defined[joined], index
            elif key := self._names.exact(joined):
                found, first = Name(0, key), index
        if found is None:
            return self._nearly_known([(offset + words[i].start(), run) for i, run in runs])
        if first and _adjacent(words, first) and _FOREIGN.fullmatch(words[first - 1][0]):
            return Name(offset + words[first - 1].start(), words[first - 1][0] + (found.key or ""))
        if not is_act(parent(found.key or "")) and self._continues_a_name(words, first):
            written = spelling("".join(word[0] for word in words[first:]))
            if written != spelling(found.key or ""):  # 저축은행 표준내부통제기준
                return None
        return replace(found, start=offset + words[first].start())

    def _nearly_known(self, runs: list[tuple[int, str]]) -> Name | None:
        for start, run in runs:
            if key := self._names.misremembered(run):
                return Name(start, key)
            if (prefix := _GLUED_PREFIX.match(run)) and (
                key := self._names.exact(run[prefix.end() :])
            ):
                return Name(start, key, former=prefix[0] == "구")
        if runs:  # a PDF that lost its spaces: 따라자본시장법
            start, word = runs[0]
            for cut in range(1, len(word) - 2):
                if word[cut - 1] in "은는을를와및라여고며에서로" and (
                    key := self._names.exact(word[cut:])
                ):
                    return Name(start + cut, key)
        return None

    def _continues_a_name(self, words: list[re.Match[str]], index: int) -> bool:
        """Whether 감독규정 is the end of 퇴직연금 감독규정 rather than a short name."""
        if index == 0 or not _adjacent(words, index) or words[index][0] == "영":
            return False
        before = words[index - 1][0]
        return (
            before.endswith("관한")
            if is_act(words[index][0]) and words[index][0] != "법"
            else (
                words[index][0] not in ("법", "시행령", "시행규칙")
                and bool(_SECTOR.fullmatch(before))
            )
        )

    def _pointed(self, pointer: re.Match[str], start: int) -> Name:
        kind = pointer["kind"]
        if pointer["own"] and self.own:
            return Name(start, self.own)
        self.catch_up(start)
        if is_act(kind):
            return replace(self._act, start=start) if self._act else Name(start, None)
        if kind in ("영", "령", "시행령", "시행규칙") and self._act and self._act.key:
            below = "시행규칙" if kind == "시행규칙" else "시행령"
            return Name(start, self._names.subordinate(self._act.key, below))
        for earlier in (self.latest, self._rule):
            if earlier and earlier.key and earlier.key.endswith(kind):
                return replace(earlier, start=start)
        return self._generic(kind, start)

    def _generic(self, kind: str, start: int) -> Name:
        """법, 영, 시행령, 규정: as the text defines them, or else as its context implies."""
        if kind in self.defined:
            return replace(self.defined[kind], start=start)
        if self.own and self.own.endswith(kind) and not is_act(parent(self.own)):
            return Name(start, self.own)
        if (
            self.own
            and parent(self.own) != self.own
            and parent(self.own).removesuffix("률").endswith(kind)
        ):
            return Name(start, parent(self.own))
        self.catch_up(start)
        act = self.defined.get("법") or self._act
        if is_act(kind):
            return replace(act, start=start) if act else Name(start, None)
        below = {"영": "시행령", "령": "시행령", "규칙": "시행규칙", "세칙": "시행세칙"}.get(
            kind, kind
        )
        above = (self.defined.get("규정") or self._rule) if below == "시행세칙" else act
        if SUBORDINATE.fullmatch(below):
            if self.latest and self.latest.key and self.latest.key.endswith(below):
                return replace(self.latest, start=start)
            if above and above.key:
                return Name(start, self._names.subordinate(parent(above.key), below), above.sure)
        elif self._rule and self._rule.key and self._rule.key.endswith(kind):
            return replace(self._rule, start=start)
        return Name(start, None)


def _unknown(words: list[re.Match[str]], offset: int) -> Name:
    """A name that is in no list. Its start is a guess when it has several words."""
    first = len(words) - 1
    if first and (
        words[first - 1][0].endswith(("관한", "대한")) or _SECTOR.fullmatch(words[first - 1][0])
    ):
        first -= _adjacent(words, first)
        while first and len(words) - first < 9 and _adjacent(words, first):
            before = words[first - 1][0]
            inside = before in ("및", "등에") or words[first][0] in ("관한", "대한")
            if before == "구" or (not inside and _ENDS_PHRASE.fullmatch(before)):
                break
            first -= 1
    key = "".join(word[0] for word in words[first:])
    return Name(offset + words[first].start(), key, sure=False)


def _adjacent(words: list[re.Match[str]], index: int) -> bool:
    return words[index].string[words[index - 1].end() : words[index].start()] in (" ", "ㆍ", "·")


def _opening(text: str) -> int | None:
    """Where the bracket opens that is still open at the end of a text."""
    text = text.replace("（", "(").replace("）", ")")
    opening = closing = len(text)
    while (opening := text.rfind("(", 0, opening)) >= 0:
        closing = text.rfind(")", 0, closing)
        if closing < opening:
            return opening
    return None
