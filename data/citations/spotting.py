"""Read the name that ends at a position, backwards, without any knowledge of the context."""

import re
from collections.abc import Iterator, Mapping
from enum import Enum, auto
from functools import cache

from msgspec import Struct
from msgspec.structs import replace

from data.citations.locators import WORD_END
from data.citations.names import SUBORDINATE, Names, is_act, parent, spelling
from data.law.source import source_key

REACH = 400  # a name, and the history of its amendments in brackets
HISTORY = re.compile("전의 ?것|폐지|개정 ?전")

_KINDS = "법률|법|영|령|규칙|규정|세칙|준칙|기준|규준|지침|약관|가이드라인|고시|훈령|내규|강령"
_PAPERS = (
    "정관|계약서?|약정서?|합의서|계획서|협약서?|규약|조약|조례|예규|사규|매뉴얼|요령|서식|특약"
    "|담보조항|(?:일반|담보|특수)조건|[개제]정안|법률?안|예고안|표준안|해설서"
)
DOCUMENT = re.compile(f"(?:{_KINDS}|{_PAPERS})$")
GENERIC = re.compile(f"{_KINDS}|시행령|시행규칙|시행세칙|감독규정")

_WORD = re.compile("[0-9A-Za-z가-힣]+")
_OPENERS = {"」": "「", "』": "『", "｣": "｢", "》": "《", "〉": "〈", "⌟": "⌜"}
_PADDING = " \t\n*_|`\"'‘’“”[]<>【】"
_POINTER = re.compile(
    r"(?<![가-힣)”\"」])(?:(?P<own>이|본)|같은|동|위|상기|해당|당해|그|현행|신|(?P<former>구))\s?"
    rf"(?P<kind>{GENERIC.pattern})$"
)
_NOT_A_NAME = re.compile(
    "(?:방법|기법|[명수발법]령|[운반경]영|(?<![가-힣])[위불적합편탈준입해용수문]법"
    "|(?:관[련계]|근거|적용|위반|벌칙|처벌|금지|판단) ?(?:법률?|규정|기준))$"
)
FORMER = r"(?<![가-힣])(?:\(?[구舊]\)?|종전의?|옛|개정 ?전의?|폐지된)\s?[「『｢‘“'\"]?"
_FORMER = re.compile(f"{FORMER}$")
_FOREIGN = re.compile(
    "(?<![가-힣])(?:미국|일본|독일|영국|중국|프랑스|홍콩|싱가포르|호주|대만|스위스|베트남|캐나다"
    "|북한|유럽|유럽연합|EU|연방|델라웨어주?|뉴욕주?|캘리포니아주?)의? ?$"
)
_GLUED_CITATION = re.compile(r"\d[조항호](?:의\d+)?(?:및|와|과|또는|에따라)(?=[가-힣]+$)")
_GLUED_PREFIX = re.compile("구|현행|개정")
_SECTOR = re.compile(".*(?:은행|보험|증권|조합|공사|거래소|시장|연금|[가-힣]{2}업|관한|대한)")
_ENDS_PHRASE = re.compile(".*[은는을를와과및라여고며에서로도나면게다한된이가]")
_LONG_NAME = 12  # only a name this long has brackets or commas inside it

Words = list[re.Match[str]]


class Name(Struct, frozen=True, gc=False):
    start: int
    key: str | None  # None: 같은 법, with nothing before it to point at
    sure: bool = True  # False: a name in no list, whose first word is a guess
    former: bool = False  # 구 자본시장법
    history: str = ""  # 2013. 5. 28. 법률 제11845호로 개정되기 전의 것


class Aim(Enum):
    OWN = auto()  # 이 법
    SAME = auto()  # 같은 법
    USUAL = auto()  # 법


class Pointer(Struct, frozen=True, gc=False):
    """A name that only the context can resolve."""

    start: int
    aim: Aim
    kind: str
    below: str = ""  # the 시행령 of 같은 법 시행령
    former: bool = False
    history: str = ""


class Spotter:
    def __init__(self, text: str, names: Names, defined: Mapping[str, Name]) -> None:
        self._text = text
        self._names = names
        self._defined = defined

    def between(self, start: int, end: int) -> Iterator[tuple[Name | Pointer, int]]:
        for ending in _name_end(self._names.endings).finditer(self._text, start, end):
            if name := self.before(ending.end()):
                yield name, ending.end()

    def before(self, end: int, depth: int = 0) -> Name | Pointer | None:
        offset = max(0, end - REACH)
        window = self._text[offset:end].rstrip(_PADDING)
        history = ""
        for _ in range(2):
            if not window.endswith((")", "）")) or (opening := open_bracket(window[:-1])) is None:
                break
            history += window[opening:] if HISTORY.search(window, opening) else ""
            window = window[:opening].rstrip(_PADDING)
        if not window or "\n\n" in self._text[offset + len(window) : end]:
            return None
        name: Name | Pointer | None = None
        if window[-1] in _OPENERS:
            name = self._bracketed(window, offset)
        if name is None and (
            (window := window.rstrip("」』｣"))[-1:] in self._names.last_letters
            or DOCUMENT.search(window[-5:])
        ):
            name = self._plain(window[-90:], offset + max(0, len(window) - 90), depth)
        return name and self._qualified(name, history)

    def _qualified(self, name: Name | Pointer, history: str) -> Name | Pointer:
        """구 상법 and 일본 상법 are not today's 상법."""
        before = max(0, name.start - 10), name.start
        if isinstance(name, Name) and (foreign := _FOREIGN.search(self._text, *before)):
            return Name(foreign.start(), f"{foreign[0].strip()}{name.key}", sure=False)
        former = _FORMER.search(self._text, *before)
        if former or history:
            start = former.start() if former else name.start
            return replace(name, start=start, former=True, history=history or name.history)
        return name

    def _bracketed(self, window: str, offset: int) -> Name | None:
        opening = window.rfind(_OPENERS[window[-1]], -120)
        inner = window[opening + 1 : -1]
        written = (inner.partition("(")[0] if inner.endswith(")") else inner).removeprefix("구 ")
        if opening < 0 or not (spelled := spelling(written)):
            return None
        if spelled in self._defined:
            return replace(self._defined[spelled], start=offset + opening)
        key = self._names.whole(spelled)
        sure = bool(key or DOCUMENT.search(spelled))
        return Name(offset + opening, key or source_key(written), sure, inner.startswith("구 "))

    def _plain(self, window: str, offset: int, depth: int) -> Name | Pointer | None:
        if glued := _GLUED_CITATION.search(window, max(0, len(window) - 40)):
            window, offset = window[glued.end() :], offset + glued.end()
        tail = max(0, len(window) - 10)
        if depth < 2 and (kind := SUBORDINATE.search(window, tail)):
            above = self.before(offset + kind.start(), depth + 1)
            if isinstance(above, Pointer):
                if is_act(above.kind) != (kind[0] == "시행세칙"):
                    return replace(above, below=kind[0])
            elif above and above.key and is_act(above.key) != (kind[0] == "시행세칙"):
                return replace(above, key=self._names.subordinate(above.key, kind[0]))
        if pointer := _POINTER.search(window, tail):
            aim = Aim.OWN if pointer["own"] else Aim.SAME
            former = bool(pointer["former"])
            return Pointer(offset + pointer.start(), aim, pointer["kind"], former=former)
        words = list(_WORD.finditer(window))
        if not words or words[-1].end() < len(window):
            return None
        if name := self._known(words, offset):
            return name
        last = words[-1][0]
        if not DOCUMENT.search(last) or (last not in self._defined and _NOT_A_NAME.search(window)):
            return None
        if GENERIC.fullmatch(last) and not _continues_a_name(words, len(words) - 1):
            return Pointer(offset + words[-1].start(), Aim.USUAL, last)
        return _unknown(words, offset)

    def _known(self, words: Words, offset: int) -> Name | None:
        """The longest run of whole words that is a name, so 국가배상법 is never 상법."""
        found, first, joined, broken = None, 0, "", False
        runs: list[tuple[int, str]] = []
        for index in range(len(words) - 1, -1, -1):
            if joined:
                gap = words[index].string[words[index].end() : words[index + 1].start()]
                broken = broken or any(mark in gap for mark in "(),.:")
            joined = words[index][0].lower() + joined
            if len(joined) > self._names.longest + 8:
                break
            if runs and len(joined) < (_LONG_NAME if broken else 3):  # 업무 상 법, 금융위원회(법
                continue
            runs.append((offset + words[index].start(), joined))
            if joined in self._defined and not GENERIC.fullmatch(joined):
                found, first = self._defined[joined], index
            elif key := self._names.exact(joined):
                found, first = Name(0, key), index
        if found is None or found.key is None:
            return self._nearly_known(runs)
        if not is_act(parent(found.key)) and _continues_a_name(words, first):
            written = "".join(word[0] for word in words[first:])
            if not self._names.stands_alone(spelling(written)):  # 저축은행 표준내부통제기준
                return None
        return replace(found, start=offset + words[first].start())

    def _nearly_known(self, runs: list[tuple[int, str]]) -> Name | None:
        for start, run in runs:
            continued = self._text[max(0, start - 2) : start] == "의 "  # 유가증권의 발행 및 …
            if not continued and (key := self._names.misremembered(run)):
                return Name(start, key)
            prefix = _GLUED_PREFIX.match(run)
            if prefix and (key := self._names.exact(run[prefix.end() :])):
                return Name(start, key, former=prefix[0] == "구")
        for start, word in runs[:1]:  # a PDF that lost its spaces: 따라자본시장법
            for cut in range(1, len(word) - 2):
                after_particle = word[cut - 1] in "은는을를와및라여고며에서로"
                if after_particle and (key := self._names.exact(word[cut:])):
                    return Name(start + cut, key)
        return None


@cache
def _name_end(known: frozenset[str]) -> re.Pattern[str]:
    """Where a name may end, as a firm's 행동수칙 does, in a word of its own or not: 금소법관련."""
    others = "".join(f"|{ending}" for ending in sorted(known) if not DOCUMENT.search(ending))
    words = f"{_KINDS}|계약서|약정서|정관|규약{others}"
    return re.compile(f"[」』｣》]|(?:{words})(?:{WORD_END}|(?=관련|개정|적용|시행(?![령규세])))")


def open_bracket(text: str) -> int | None:
    """Where the bracket opens that is still open at the end of a text."""
    text = text.replace("（", "(").replace("）", ")")
    opening = closing = len(text)
    while (opening := text.rfind("(", 0, opening)) >= 0:
        closing = text.rfind(")", 0, closing)
        if closing < opening:
            return opening
    return None


def _continues_a_name(words: Words, index: int) -> bool:
    """Whether 감독규정 is the end of 퇴직연금 감독규정 rather than a short name."""
    if index == 0 or not _adjacent(words, index):
        return False
    before, word = words[index - 1][0], words[index][0]
    if word in ("법", "영", "시행령", "시행규칙"):
        return False
    return before.endswith("관한") if is_act(word) else bool(_SECTOR.fullmatch(before))


def _unknown(words: Words, offset: int) -> Name:
    first = len(words) - 1
    if first and _adjacent(words, first) and _SECTOR.fullmatch(words[first - 1][0]):
        first -= 1
        while first and len(words) - first < 9 and _adjacent(words, first):
            before = words[first - 1][0]
            inside = before in ("및", "등에") or words[first][0] in ("관한", "대한")
            if before == "구" or (not inside and _ENDS_PHRASE.fullmatch(before)):
                break
            first -= 1
    key = "".join(word[0] for word in words[first:])
    return Name(offset + words[first].start(), key, sure=False)


def _adjacent(words: Words, index: int) -> bool:
    gap = words[index].string[words[index - 1].end() : words[index].start()]
    return gap in (" ", "ㆍ", "·")
