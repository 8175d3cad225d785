"""Which calculation or comparison a claim's wording calls for."""

import re
from dataclasses import dataclass
from enum import Enum, auto

from data.korean.figures import Figure, Measure
from data.korean.quantities import Unit
from workflow.check.read import Assertion


class Method(Enum):
    PLAIN = auto()  # 보고 기한은 30일이다, or a duty or a ban
    DEADLINE = auto()  # 3월 3일에 받았다면 기한은 3월 10일이다
    PRODUCT = auto()  # 수입이 8억원이면 상한은 4억원이다
    SHARE = auto()  # 5명 중 3명이면 요건을 충족한다
    TOTAL = auto()  # 6억원에 5억원을 더 공모하면 신고 대상이다
    CHANGE = auto()  # 1영업일에서 2영업일로 늘었다
    COMPARISON = auto()  # A는 B보다 7일 길다
    RANKING = auto()  # A, B, C 중 A가 가장 짧다
    FORMULA = auto()  # A와 B를 합치면 21일이다: only a model can supply the formula


@dataclass(frozen=True)
class Shape:
    method: Method
    given: tuple[Figure, ...] = ()  # what the claim supposes
    result: Figure | None = None  # what it concludes from that
    sides: tuple[str, ...] = ()  # what it compares; the first is its subject
    common: str = ""  # the words that those share
    upward: bool | None = None


_UP = (
    "늘|증가|올[라랐렸리]|오[르른]|인상|상향|연장|길어|높아|높[이였여]|확대|길[다고며]|깁니"
    "|긴|높[다습은고]|많[다습은고]|크[다고]|큽니|큰"
)
_DOWN = "줄[어었였이여]|감소|내[려렸리]|인하|하향|단축|짧|낮|축소|적[다습은고]|작[다습은고]"
_DIRECTION = re.compile(rf"(?<![가-힣])(?:(?P<up>{_UP})|{_DOWN})")
_CHANGED = re.compile(
    r"(?:늘어?[났었]|늘렸|줄[었였]|줄어들었|올[랐렸]|내렸|(?:길어|짧아|높아|낮아)졌|높였"
    r"|낮[췄추]|바뀌었"
    r"|(?:증가|감소|인상|인하|상향|하향|연장|단축|확대|축소|강화|완화|변경|조정)(?:되었|됐"
    r"|하였|했|된다|됩니다))"
)
_THAN = re.compile(
    r"^(?P<first>.+?)(?:[은는이가]) (?P<second>.+?)(?:보다|에 비해|의(?= [\d두세네절]))"
)
_AMONG = re.compile(r"^(?P<all>.+?) (?:중|가운데)(?:에서)?는? (?P<rest>.+?) (?:가장|제일) ")
_GAP = re.compile(
    r"^(?P<first>.+?)[와과] (?P<second>.+?)(?:의| 사이의?| 간의?)? (?:차이|격차)[는가] "
)
_WORKED_OUT = re.compile(
    r"(?:합치면|합하면|더하면|빼면|곱하면|나누면|의 합은) (?:모두 |총 |최대 |최소 )?$"
)
_LISTED = re.compile(r",\s*|[ㆍ·]|(?<=[가-힣]{2})[와과] | 및 ")
_PART_OF = re.compile(r"[가-힣]{0,2} ?(?:중|가운데)(?:에서?)? ")
_ADDED = re.compile(r" 더 |추가로|합[쳐치산]|나[눠누]|각각|[와과] \d")
_MEETS = re.compile(r"충족|요건|비율|기준|대상|해당|위반|맞[는지]|미달|수 [있없]|야 [한합]")
_SUPPOSED = re.compile(
    r"이?(?:면|라면|일 ?때|일 ?경우|인 |짜리)|어치|[을를이가의] ?[^,]{0,20}?(?:[다으하]면|때"
    r"|경우|[은한낸본둔] )| [가-힣]+[의에]"
)


def shape_of(claim: Assertion) -> Shape:
    if claim.of_a_rulebook:  # it lays down figures, and works out none
        return Shape(Method.PLAIN)
    body, values = claim.body, [f for f in claim.values if f.quantity.value and not f.every]
    moved = list(_DIRECTION.finditer(body))
    upward = bool(moved[-1]["up"]) if moved else None
    if _CHANGED.search(body[-20:]):
        return Shape(Method.CHANGE, tuple(values), upward=upward)
    if (among := _AMONG.match(body)) and upward is not None:
        sides = [side.strip() for side in _LISTED.split(among["all"])]
        if len(sides) > 1:
            return Shape(
                Method.RANKING, sides=tuple(sides[:5]), common=among["rest"], upward=upward
            )
    if (than := _THAN.match(body)) and not any(v.quantity.start < than.end() for v in values):
        tail = body[than.end() :]
        multiple = len(values) == 1 and values[0].measure is Measure.RATIO and "의" in than[0][-1]
        if len(tail.split()) <= 3 and (_DIRECTION.search(tail) or (multiple and _alike(than))):
            sides = [than["first"], than["second"]]
            result = values[0] if values else None
            return Shape(Method.COMPARISON, (), result, tuple(sides), upward=upward)
    if (gap := _GAP.match(body)) and len(values) == 1 and values[0].quantity.start >= gap.end():
        return Shape(Method.COMPARISON, (), values[0], (gap["first"], gap["second"]))
    if values and _WORKED_OUT.search(values[-1].before) and not values[-1].literal:
        return Shape(Method.FORMULA, tuple(values[:-1]), values[-1])
    if len(claim.dates) > 1:
        first, *_, last = claim.dates
        return Shape(Method.DEADLINE, (first,), last)
    return _arithmetic(claim) or Shape(Method.PLAIN)


def _alike(than: re.Match[str]) -> bool:
    """A의 기간은 B의 2배 compares two rules; 벌금은 부당이득의 2배 states one."""
    return bool(set(than["first"].replace("의 ", " ").split()) & set(than["second"].split()))


def _arithmetic(claim: Assertion) -> Shape | None:
    for first, second in zip(claim.values, claim.values[1:], strict=False):
        unit = first.quantity.unit
        if unit is not second.quantity.unit or first.bound or first.measure is Measure.PERIOD:
            continue
        end = first.quantity.end
        larger = first.quantity.value >= second.quantity.value
        if larger and not second.bound and _PART_OF.match(claim.body, end):
            return Shape(Method.SHARE, (first, second))
        if not second.bound and _ADDED.search(claim.body, end):
            return Shape(Method.TOTAL, (first, second))
        if first.measure is Measure.RATIO or unit is Unit.AGE:
            continue
        concluded = len(claim.body) - second.quantity.end < 14 or second.bound
        if concluded and _SUPPOSED.match(claim.body, end):
            return Shape(Method.PRODUCT, (first,), second)
        if not second.bound and _MEETS.search(claim.body):
            # Collateral may be more than the loan, but a part of a count is never more than all.
            in_order = larger or unit is Unit.WON
            return Shape(Method.SHARE, (first, second) if in_order else (second, first))
    return None
