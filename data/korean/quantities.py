"""Numbers, money, ratios, periods and dates in Korean text, in units that can be compared.

100분의 5 equals 5%, 1천만원 equals 10,000,000원 and 1년 equals 12개월; 일 never equals 영업일.
The numbers of articles, cases and list items are labels, and are passed over.
"""

import re
from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from fractions import Fraction


class Unit(StrEnum):
    WON = "원"
    DOLLARS = "달러"
    PERCENT = "%"
    POINTS = "%p"
    MULTIPLE = "배"
    MONTHS = "개월"
    DAYS = "일"
    BUSINESS_DAYS = "영업일"
    TRADING_DAYS = "거래일"
    MINUTES = "분"
    AGE = "세"
    PEOPLE = "명"
    TIMES = "회"
    SHARES = "주"
    ITEMS = "개"
    DATE = "날짜"  # the value is the day's ordinal; see Quantity.day
    CALENDAR_YEAR = "연도"
    CALENDAR_MONTH = "월"
    CLOCK = "시"  # the value is minutes after midnight
    NONE = ""


class Bound(StrEnum):
    AT_LEAST = "이상"
    MORE_THAN = "초과"
    AT_MOST = "이하"  # also 이내, 까지, 최대, and "may not exceed"
    LESS_THAN = "미만"


@dataclass(frozen=True, slots=True)
class Quantity:
    """`start:end` spans the number and its unit, without the words of the bound."""

    start: int
    end: int
    text: str
    value: Fraction
    unit: Unit
    bound: Bound | None = None
    approximate: bool = False

    @property
    def amount(self) -> tuple[Fraction, Unit]:
        """Equal for two spellings of one quantity."""
        return self.value, self.unit

    @property
    def day(self) -> date | None:
        return date.fromordinal(int(self.value)) if self.unit is Unit.DATE else None


_DIGITS = {digit: value for value, digit in enumerate("일이삼사오육칠팔구", 1)}
_SMALL = {"십": 10, "백": 100, "천": 1000}
_LARGE = {"만": 10**4, "억": 10**8, "조": 10**12}
_NATIVE = {"한": 1, "두": 2, "세": 3, "석": 3, "네": 4, "넉": 4, "다섯": 5, "여섯": 6, "열": 10}

_SCALED: dict[str, tuple[Unit, Fraction]] = {
    spelling: (unit, Fraction(scale))
    for unit, scale, spellings in [
        (Unit.WON, "1", "원"),
        (Unit.DOLLARS, "1", "달러 미달러 USD"),
        (Unit.PERCENT, "1", "% ％ 퍼센트 프로"),
        (Unit.PERCENT, "10", "할"),
        (Unit.POINTS, "1", "%p %P %포인트 퍼센트포인트"),
        (Unit.POINTS, "0.01", "bp"),
        (Unit.MULTIPLE, "1", "배"),
        (Unit.MONTHS, "1", "개월 달 월"),
        (Unit.MONTHS, "12", "년 개년"),
        (Unit.DAYS, "1", "일"),
        (Unit.DAYS, "7", "주일 주간"),
        (Unit.BUSINESS_DAYS, "1", "영업일"),
        (Unit.TRADING_DAYS, "1", "거래일 매매거래일"),
        (Unit.MINUTES, "1", "분"),
        (Unit.MINUTES, "60", "시간"),
        (Unit.AGE, "1", "세 살"),
        (Unit.PEOPLE, "1", "명 인 사람"),
        (Unit.TIMES, "1", "회 번 차례"),
        (Unit.SHARES, "1", "주"),
        (Unit.ITEMS, "1", "개 건 곳"),
    ]
    for spelling in spellings.split()
}
_WORDS = {
    "하루": (1, Unit.DAYS),
    "이틀": (2, Unit.DAYS),
    "사흘": (3, Unit.DAYS),
    "나흘": (4, Unit.DAYS),
    "닷새": (5, Unit.DAYS),
    "열흘": (10, Unit.DAYS),
    "보름": (15, Unit.DAYS),
    "반년": (6, Unit.MONTHS),
    "절반": (50, Unit.PERCENT),
    "과반": (50, Unit.PERCENT),
}

_ARABIC = r"\d{1,18}(?:,\d{3}){0,6}(?:\.\d{1,8})?"
_PLACES = r"[십백천만억조]{1,3}"
_MIXED = (
    rf"{_ARABIC}(?:{_PLACES}(?:[ ]?{_ARABIC}{_PLACES}){{0,5}}(?:{_ARABIC})?"
    r"|[ ][천백]?[만억](?=[ ]?원))?"
)
_SPELLED = r"(?:[일이삼사오육칠팔구]?[십백천만억]){1,8}[일이삼사오육칠팔구]?"
_NUMBER = rf"(?:{_MIXED}|{_SPELLED})"
_UNIT = "|".join(map(re.escape, sorted(_SCALED, key=len, reverse=True)))
# What may follow a unit within its word. Anything else makes it another word: 3 회사, 백일장.
_PARTICLES = "이가을를은는의에으로과와도만간째씩당내전후입여및짜어동안부까미초마한보"
_WORD_END = rf"(?=[^가-힣]|$|[{_PARTICLES}]|정도|상당)"
_LABEL = r"""
    <(?:개정|신설|삭제)[^>\n]{0,400}> | \[(?:본조|전문|제목)[^\]\n]{0,100}\] | <\d{1,2}>
  | (?<![가-힣])제\ ?\d{1,5}(?:-\d{1,4}){0,2}\ ?[편장절관조항호](?:의\d{1,3}){0,2}
  | 제\d{1,5}(?:-\d{1,4}){0,2}[편장절관조항호자종](?:의\d{1,3}){0,2}
  | \d{1,4}(?:-\d{1,4})?(?:조(?!\ ?원|\ ?\d[\d,]{0,6}[천백십만억])|[항호])(?:의\d{1,3}){0,2}
  | 별[표지]\ ?\d{1,3}(?:[-의]\d{1,3}){0,2}
  | \d{2,4}(?:[다도두누나노마모]|다카|[가고구카][합단소정]|헌[가나라마바])\d{1,8}
  | ^[ \t]{0,12}\(?\d{1,2}(?:의\d{1,2})?(?:\)|(?:\.\d{1,2}){2,3}\.?|\.(?!\d))
"""
_QUANTITY = re.compile(
    rf"""
    (?P<label>{_LABEL})
  | (?P<year>(?:19|20)\d\d)\ ?[년./-]\ ?(?P<month>\d\d?)\ ?[월./-]
    \ ?(?P<day>\d\d?)(?!\d)(?:일|\.)?
  | (?:(?P<half_day>오전|오후)\ ?)?(?P<hour>\d\d?)시(?!간)(?:\ ?(?P<minute>\d\d?)분)?
  | (?P<whole>{_NUMBER})\ ?분의\ ?(?P<part>{_NUMBER}|[일이삼사오육칠팔구](?!상))
  | (?P<over>\d{{1,3}})/(?P<under>\d{{1,5}})(?![\d/])
  | (?P<years>\d\d?)년\ ?(?P<months>\d\d?)개월
  | (?P<number>{_MIXED})(?:여?(?:(?P<unit>{_UNIT})|\ (?P<spaced>{_UNIT}){_WORD_END}))?
  | (?<![가-힣])(?:
        (?!만일)(?P<spelled>{_SPELLED})\ ?
        (?P<spelled_unit>원|영업일|일|년|개월|퍼센트|명|세)
      | (?P<digit>[일이삼사오육칠팔구])(?P<digit_unit>년|개월|영업일|주일|퍼센트|(?<=[삼오칠])일)
      | (?P<native>{"|".join(_NATIVE)})\ ?(?P<native_unit>달|배|번|차례|명|시간|주일)
      | (?P<word>{"|".join(_WORDS)})수?
    ){_WORD_END}
    """,
    re.VERBOSE | re.MULTILINE,
)

_OBJECT = r" ?(?:[을를이가에]|보다)? ?"
_NEVER = (
    r"(?:지[는도]? ?(?:아니|않|못)|[가-힣]{0,2} ?수[는가]? ?없"
    r"|[가-힣]{1,3}[는도]? ?(?:아니|안) ?[되된됩])"
)
_BOUNDS_AFTER = [
    (re.compile(pattern), bound)
    for pattern, bound in [
        (rf"{_OBJECT}(?:초과하?|넘기?){_NEVER}", Bound.AT_MOST),
        (rf"{_OBJECT}(?:미달[하되]?|하회하?){_NEVER}", Bound.AT_LEAST),
        (rf"{_OBJECT}(?:초과|넘|상회)", Bound.MORE_THAN),
        (rf"{_OBJECT}(?:미만|미달|하회)", Bound.LESS_THAN),
        (r"간? ?이상", Bound.AT_LEAST),
        (r"간? ?(?:이하|이내|내[에로의]|안[에으]|까지|[을를의]? ?(?:한도|범위))", Bound.AT_MOST),
    ]
]
_BOUND_BEFORE = re.compile(r"(?:(?P<most>최대|최고|최장|길어도|늦어도)|최소한?|최저|적어도) ?$")
_ABOUT_BEFORE = re.compile(r"(?<![가-힣])(?:약|대략|거의) ?$")
_ABOUT_AFTER = re.compile(r" ?(?:가량|정도|쯤|내외|안팎)")
_ASIDE = re.compile(r"\((?:[^()\n]|\([^()\n]{0,100}\)){0,300}\)")  # 5일(…은 뺀다) 이내
_RANGE = re.compile(r" ?[~∼～] ?")
_WEEKS = re.compile(r" ?(?:이내|내|안에|동안|전|후|마다|이전|이후|이상의 기간)")
_MONTHS = re.compile(
    r" ?(?:간|이내|내|이상|이하|미만|동안|전(?:에|까지)|[을이] ?(?:초과|넘|경과)|의 범위)"
)
_TOKEN = re.compile(rf"{_ARABIC}|\S")
_CONTEXT = 8


def quantities(text: str) -> list[Quantity]:
    """Every quantity, in reading order."""
    found: list[Quantity] = []
    for match in _QUANTITY.finditer(text):
        if match["label"]:
            continue
        value, unit = _amount(match)
        start, end = match.span()
        before = text[max(0, start - _CONTEXT) : start]
        if found and found[-1].unit is Unit.NONE and _RANGE.fullmatch(text, found[-1].end, start):
            found[-1] = _lower_end(found[-1], match, unit)
        about = bool(_ABOUT_BEFORE.search(before) or _ABOUT_AFTER.match(text, end))
        found.append(Quantity(start, end, match[0], value, unit, _bound(match, before), about))
    return found


def _amount(match: re.Match[str]) -> tuple[Fraction, Unit]:
    if match["year"]:
        try:
            day = date(int(match["year"]), int(match["month"]), int(match["day"]))
        except ValueError:
            return Fraction(int(match["year"] + match["month"] + match["day"])), Unit.NONE
        return Fraction(day.toordinal()), Unit.DATE
    if match["hour"]:
        hour = int(match["hour"])
        hour += 12 if match["half_day"] == "오후" and hour < 12 else 0
        return Fraction(60 * hour + int(match["minute"] or 0)), Unit.CLOCK
    if whole := match["whole"] or match["under"]:
        part = _number(match["part"] or match["over"])
        return (100 * part / size, Unit.PERCENT) if (size := _number(whole)) else (part, Unit.NONE)
    if match["years"]:
        return Fraction(12 * int(match["years"]) + int(match["months"])), Unit.MONTHS
    if match["word"]:
        count, unit = _WORDS[match["word"]]
        return Fraction(count), unit
    if match["native"]:
        value = Fraction(_NATIVE[match["native"]])
    else:
        value = _number(match["number"] or match["spelled"] or match["digit"])
    return _in_unit(value, match)


def _in_unit(value: Fraction, match: re.Match[str]) -> tuple[Fraction, Unit]:
    groups = ("unit", "spaced", "spelled_unit", "digit_unit", "native_unit")
    spelling = next(filter(None, match.group(*groups)), None)
    if spelling is None:
        return value, Unit.NONE
    if spelling == "년" and value >= 1900:
        return value, Unit.CALENDAR_YEAR
    # Older texts write 3월 for three months.
    if spelling == "월" and not _MONTHS.match(match.string, match.end()):
        return value, Unit.CALENDAR_MONTH
    if spelling == "주" and _WEEKS.match(match.string, match.end()):
        spelling = "주일"
    unit, scale = _SCALED[spelling]
    return value * scale, unit


def _lower_end(bare: Quantity, upper: re.Match[str], unit: Unit) -> Quantity:
    """The 3 of 3~5일 takes the unit of the 5."""
    value, own_unit = _in_unit(bare.value, upper)
    return Quantity(bare.start, bare.end, bare.text, value, unit) if own_unit is unit else bare


def _number(spelling: str) -> Fraction:
    total = group = Fraction(0)
    pending: Fraction | None = None
    for token in _TOKEN.findall(spelling):
        if token in _SMALL:
            group += (1 if pending is None else pending) * _SMALL[token]
            pending = None
        elif token in _LARGE:
            total += (group + (pending or 0) or 1) * _LARGE[token]
            group, pending = Fraction(0), None
        else:
            pending = Fraction(_DIGITS.get(token) or token.replace(",", ""))
    return total + group + (pending or 0)


def _bound(match: re.Match[str], before: str) -> Bound | None:
    if match["word"] == "과반":
        return Bound.MORE_THAN
    aside = _ASIDE.match(match.string, match.end())
    for pattern, bound in _BOUNDS_AFTER:
        if pattern.match(match.string, (aside or match).end()):
            return bound
    if limit := _BOUND_BEFORE.search(before):
        return Bound.AT_MOST if limit["most"] else Bound.AT_LEAST
    return None
