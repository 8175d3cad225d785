"""Read from a 부칙 when its amendment starts, as a whole and in stages."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import date, timedelta
from typing import NamedTuple, Self

from data.korean.dates import dates_in
from data.korean.periods import shifted
from data.korean.quantities import Unit
from data.versions.marks import unmarked
from data.versions.targets import Target, targets

_HEADING = re.compile(
    r"\s*부\s*칙\s*(?:\((?!\s*(?:\d|제\s?\d))(?P<other_act>[^<>\n]{1,200})\)(?=\s*[<＜〈]))?\s*"
    r"(?P<stamp>[<＜〈(\[][^<>\n]{0,80}?[>＞〉)\]])?"
)
_NUMBER = re.compile(r"제\s?([\d-]+)\s?호")
_AFTER_COMMENCEMENT = re.compile(r"^\s*(?:제2조\s*(?:\(|부터|및|내지|생략|삭제)|②\s*\()", re.M)
_PERIOD = r"(?:(?P<years>\d{1,2})년)?(?:(?P<months>\d{1,2})개?월)?(?:(?P<days>\d{1,3})일)?"
_ISSUED = r"(?:공포|고시|발령|공고)"
_ELAPSED = re.compile(rf"{_ISSUED}(?:후|(?:한날|일)로?부터){_PERIOD}[이가]?(?:경과|지난)")
_AT_MOST = re.compile(rf"{_ISSUED}후{_PERIOD}[을를이가]넘지")
_AT_ONCE = re.compile(rf"{_ISSUED}(?:한날|하는날|일|즉시)")
_SENTENCE = re.compile(r"다만,?|시행(?:한다|하고|하며|하되)[.,]?")
_SUBJECT_ENDS = re.compile(r"(?<=[\d정조항호목서단문분표)])[은는]|:")
_ITEM = re.compile(r"(\d{1,2})\.(?!\d{1,2}\.)")
_ITEM_BY_SUBJECT = re.compile(r"제(\d{1,2})호의규정중")
_AMENDS_OTHERS = re.compile(r"^\s*제(\d+)조\s*\(다른 ?[^()\n]{1,10}개정", re.M)
_INSTRUCTION = re.compile(r"^\s*((?:제[\d-]+조|별표)[^\"“\n]{0,400})", re.M)
_QUOTED = re.compile(r"[\"“][^\"“”\n]{0,2000}[\"”]")


class Start(NamedTuple):
    """When a change began to apply. The two days differ where the texts do not settle it."""

    earliest: date
    latest: date

    @classmethod
    def on(cls, day: date) -> Self:
        return cls(day, day)

    @classmethod
    def spanning(cls, starts: Iterable["Start"]) -> Self:
        days = [day for start in starts for day in start]
        return cls(min(days), max(days))


@dataclass(frozen=True, slots=True)
class Amendment:
    """One promulgation. The first of a source is its enactment."""

    promulgated: date
    number: str | None = None
    start: Start | None = None
    stages: tuple[tuple[Target, Start], ...] = ()
    edits: tuple[Target, ...] = ()  # all that it changes; only a 타법개정 spells this out

    def stages_of(self, citation_id: str) -> list[tuple[Target, Start]]:
        return [stage for stage in self.stages if stage[0].names(citation_id)]

    def edited(self, citation_id: str) -> bool:
        return any(target.names(citation_id) for target in self.edits)


def read_addendum(text: str) -> Amendment | None:
    """None where the 부칙 gives no day at all."""
    heading = _HEADING.match(text)
    stamp = (heading and heading["stamp"]) or ""
    body = unmarked(text[heading.end() if heading else 0 :])
    clause = _AFTER_COMMENCEMENT.split(body, maxsplit=1)[0]
    promulgated = next(iter(dates_in(stamp) or dates_in(clause)), None)
    if promulgated is None:
        return None
    number = found[1] if (found := _NUMBER.search(stamp)) else None
    lines = ["".join(line.split()) for line in clause.splitlines()]
    opening = next((line for line in lines if "시행" in line.replace("(시행일)", "")), "")
    general, *provisos = _SENTENCE.split(opening.replace("(시행일)", ""))
    start = _start(general, promulgated)
    stages = tuple(_stages(provisos, lines, promulgated))
    if not (heading and heading["other_act"]):
        return Amendment(promulgated, number, start, stages)
    # The articles that a 타법개정 defers are the other Act's; ours ride on one article of its 부칙.
    carriers = {int(carrier) for carrier in _AMENDS_OTHERS.findall(body)}
    for target, later in stages:
        if target.in_addendum and target.first[2] in carriers:
            start = later
    instructions = _INSTRUCTION.findall(_QUOTED.sub("", body.partition("개정한다")[2]))
    edits = tuple(target for line in instructions for target in targets(line))
    return Amendment(promulgated, number, start, edits=edits)


def _stages(
    provisos: list[str], lines: list[str], promulgated: date
) -> Iterator[tuple[Target, Start]]:
    shared, by_subject = None, set()
    for proviso in provisos:
        subject, start = _split(proviso, promulgated)
        if start:
            yield from ((target, start) for target in targets(subject))
            shared = start
            by_subject.update(_ITEM_BY_SUBJECT.findall(subject))
    for line in lines:
        if item := _ITEM.match(line):
            subject, start = _split(line[item.end() :], promulgated)
            if start := start or shared:
                for target in targets(subject):
                    limited = target.by_subject or item[1] in by_subject
                    yield replace(target, by_subject=limited), start


def _split(sentence: str, promulgated: date) -> tuple[str, Start | None]:
    """What a sentence is about, and the day that it gives."""
    ends = list(_SUBJECT_ENDS.finditer(sentence))
    if not ends:
        return sentence, None
    return sentence[: ends[-1].start()], _start(sentence[ends[-1].end() :], promulgated)


def _start(words: str, promulgated: date) -> Start | None:
    elapsed = _ELAPSED.search(words)
    if at_most := _AT_MOST.search(words):
        earliest = _after(promulgated, elapsed) if elapsed else promulgated
        return Start(earliest, _after(promulgated, at_most))
    if elapsed:
        return Start.on(_after(promulgated, elapsed))
    if days := dates_in(words):
        return Start.on(days[0])
    return Start.on(promulgated) if _AT_ONCE.search(words) else None


def _after(promulgated: date, period: re.Match[str]) -> date:
    """The day after a period ends, counted as 민법 제157조 and 제160조 do: from the next day."""
    years, months, days = (int(period[unit] or 0) for unit in ("years", "months", "days"))
    try:
        return shifted(promulgated, 12 * years + months, Unit.MONTHS) + timedelta(days=days + 1)
    except (OverflowError, ValueError):
        return date.max
