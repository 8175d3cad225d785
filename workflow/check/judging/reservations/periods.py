"""Whether a period runs from the same day, and the same way."""

import re
from collections.abc import Iterator, Sequence

from data.korean.figures import Measure
from workflow.check.evidence.fit import Fit
from workflow.check.evidence.sentences import plain
from workflow.check.evidence.slots import Slot
from workflow.check.judging.reservations.match import CLAUSE, COUNTED_FROM, Match
from workflow.check.reading.terms import Term

_FROM = re.compile(r"(?:날|때|일)로?부터 ")
_OBJECT = re.compile("[을를] ")
_START_ELSEWHERE = re.compile("각 [호목]|그 (?:날|기간|사유|사실)")
_BEFOREHAND = re.compile(r" ?(?:이상 )?이?전(?![가-힣])| ?이?전(?:까지|에)")


def other_start(match: Match) -> Iterator[str]:
    """거래가 발생한 때부터, where the rule counts from the day that dealings end."""
    for figure in match.scene.claim.values:
        slots = [(fit, slot) for each, fit, slot in match.pairs if each is figure]
        if figure.measure is not Measure.PERIOD or not slots:
            continue
        ahead = bool(_BEFOREHAND.match(figure.after))
        if all(ahead != _runs_back(slot, ahead) for _, slot in slots):
            yield "기간을 앞으로 세는지 뒤로 세는지가 조문과 달라 보입니다."
        if not (start := COUNTED_FROM.search(figure.before)):
            continue
        offset = figure.quantity.start - len(figure.before)
        first, last = offset + start.start(), offset + start.end("event")
        event = [term for term in match.scene.claim.terms if first <= term.position < last][-2:]
        if event and not any(_starts_at(match, event, fit, slot) for fit, slot in slots):
            yield f"기간의 기산점(‘{start[0].strip()}’)을 조문에서 확인하지 못했습니다."


def _runs_back(slot: Slot, unless_said: bool) -> bool:
    """A decree that gives only the length leaves the direction to its statute."""
    if _BEFOREHAND.match(slot.figure.after):
        return True
    return unless_said and not COUNTED_FROM.search(slot.figure.before)


def _starts_at(match: Match, event: Sequence[Term], fit: Fit, slot: Slot) -> bool:
    before = slot.figure.before
    earlier = fit.rule.words.partition(before)[0] + before
    if not COUNTED_FROM.search(before) and (starts := list(_FROM.finditer(earlier))):
        before = earlier[: starts[-1].end()][-2 * CLAUSE :]  # 제출한 날부터 그 서류를 1년간
    if COUNTED_FROM.search(before) and not _START_ELSEWHERE.search(before):
        close, around = plain(before[-CLAUSE:]), plain(before)
    else:  # a list or a statute holds it
        close = around = "".join((*fit.rule.said, *fit.rule.borrowed, match.paragraphs))
    if _OBJECT.search(match.body, event[0].position, event[-1].position):
        around = "|".join((plain(earlier), *fit.rule.said[1:]))  # an object may stand far back
    last = match.lacking(event[-1:], match.words_in(close))
    return not (last or match.lacking(event, match.words_in(around)))
