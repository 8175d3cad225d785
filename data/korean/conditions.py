"""The parts of a sentence that say who it is about and when it applies."""

import re
from collections.abc import Iterator
from enum import StrEnum

from data.korean.parties import mentions


class Proviso(StrEnum):
    """How a condition bears on its rule. A time, such as 미리 or …전에, is no condition."""

    IF = "if"  # …경우에는, …때, …하려면: the rule reaches this case
    ONLY = "only"  # …에 한하여, …경우에만: and no other
    WITHOUT = "without"  # …없이, …받지 아니하고: a ban that doing this lifts
    AFTER = "after"  # …승인을 받아, …거쳐: a step that comes first
    EVEN = "even"  # …하더라도, …에도 불구하고: this changes nothing


_ENDINGS = {
    Proviso.ONLY: r"에 ?(?:한하여|한해서?|한정하여)|(?:경우|때|시)(?:에만|만)(?= )"
    r"|(?<=[아어여해])야만(?= )",
    Proviso.EVEN: r"에도? 불구하고|(?:경우|때)(?:에도|라도|라 하더라도)|더라도|(?:불문|막론)하고"
    r"|(?:관계|상관) ?없이|무관하게|(?<=[었았했있없])[어아]도(?= (?![되된됩무괜]))",
    Proviso.IF: r"(?:경우|(?<![그이])때|(?<= )시)(?:에는|에(?! (?:[대관따해준한]|비[하해]))|로서"
    r"|는|엔)?(?=[ ,:])"
    r"(?! ?(?:또는|및|외|등|중|를|가|의) )|[하으려다이되라나치리기지가오보내우르쓰]면(?=[ ,])"
    r"(?!,? ?(?:안|아니|[되된됩됨돼]|충분|족))",
    Proviso.WITHOUT: r"(?<!지체)(?<!지체 )(?<!예외 )(?<!빠짐)없이"
    r"|지 (?:아니하고|않고|(?:아니한|않은) (?:채|상태에서))",
    Proviso.AFTER: r"(?:동의|승인|허가|인가|확인|의결|결의|심의|서명)[을를]? ?(?:받아|얻어|거쳐"
    r"|받고|(?:받은|얻은|거친) ?(?:후|뒤)에?)(?=[ ,])",
}
_ENDING = re.compile("|".join(f"(?P<{kind}>{ending})" for kind, ending in _ENDINGS.items()))
# 은 and 는 also end verbs (하는, 받은), and follow other particles (에는, 로는).
_TOPIC = re.compile(
    r"(?<=[가-힣a-zA-Z\"”’'」])"
    r"(?<![하되있없받않또혹에서로게같많적높낮넘얻맡갖두지르"
    r"치내보오쓰주우리시키추루드맞따까터다려])[은는](?=[ ,]|$)"
)
_NOUN_TOPIC = re.compile(r"[은는](?=[ ,]|$)")
_PERSON = re.compile(
    r"(?:(?<![가-힣])자|[가-힣]{2}[자인원사]|기관|법인|사람|누구든지|위원회|주주)(?:등|들)?$"
)
_ANYONE = re.compile("누구든지|누구도")
_SUBJECT = re.compile(r"(?:등|들|장)?[이가](?= )(?! (?:정하|정한|고시하|지정하|인정하|아닌|아니))")
_OPENING = re.compile(r"\s*(?:다만|단|그러나|또한|이 경우|이때|아울러|따라서|한편)(?:,\s*|\s+)")
_STEP_WORDS = 3


def opening(sentence: str) -> int:
    """The length of a word that only joins the sentence to the last: 다만, 이 경우."""
    return found.end() if (found := _OPENING.match(sentence)) else 0


def conditions(sentence: str, start: int, end: int) -> Iterator[tuple[Proviso, int, int]]:
    """Each runs from the one before it, or from the topic. A step is only its last few words."""
    for found in _ENDING.finditer(sentence, start, end):
        kind, first = Proviso(found.lastgroup or ""), start
        if (named := subject(sentence, start, found.start())) and named[2]:
            first = named[1] + 1
        if kind in (Proviso.WITHOUT, Proviso.AFTER):
            words = sentence[first : found.start()].rstrip().rsplit(" ", _STEP_WORDS)
            first += len(words[0]) if len(words) > _STEP_WORDS else 0
        yield kind, first, found.end()
        start = found.end()


def subject(sentence: str, start: int, end: int) -> tuple[int, int, bool] | None:
    """The span of whoever acts, and whether it is the topic (은, 는) and not a mere subject."""
    if anyone := _ANYONE.search(sentence, start, end):
        return anyone.start(), anyone.end(), True
    named = {start + each.end: start + each.start for each in mentions(sentence[start:end])}
    for particle in _NOUN_TOPIC.finditer(sentence, start, end):
        at = particle.start()
        person = at - 1 in named or _PERSON.search(sentence, max(start, at - 6), at)
        if at in named or (person and _TOPIC.match(sentence, at)):
            return _phrase_start(sentence, start, at), at, True
    for at in named:
        if marked := _SUBJECT.match(sentence, at, end):
            return _phrase_start(sentence, start, at), marked.end() - 1, False
    return None


def topic(sentence: str) -> str:
    """What a sentence is about, be it a person or a thing: 보고 기한은."""
    found = _TOPIC.search(sentence, 0, 120)
    return sentence[: found.end()] if found else ""


def _phrase_start(sentence: str, start: int, end: int) -> int:
    closed = (
        each for each in _ENDING.finditer(sentence, start, end) if each.lastgroup in ("if", "even")
    )
    return max((each.end() for each in closed), default=start)
