"""Cut a memo into single claims. Headings, greetings and requests are not claims."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from data.citations.cited import Cited
from data.korean.figures import figures_in
from data.korean.modality import stances
from data.korean.quantities import Unit

Span = tuple[int, int]

_LINE = re.compile(r"[^\n]+")
_MARKER = re.compile(
    r"\s*(?:(?P<heading>#{1,6}|[■□▣◆◇Ⅰ-Ⅻ]\.?)\s*|[>|○●◦•▪▶▷※☞→①-⑳]\s*"
    r"|(?:[-*–·ㆍㅇ]|\(?\d{1,2}[.)]|\(?[가나다라마바사아자차카타파하][.)]|[QA]\d{0,2}[.:)])\s+)*"
)
_SENTENCE_END = re.compile(
    r"(?<=[다요함음임됨것까오죠)”\"'’*])[.!?]+(?:\s+|(?=[가-힣]))|(?<=니다)\s+|[?!]\s+"
)
_ENDS_SENTENCE = re.compile(r"(?:[다요함음임됨까오]|[\s]것|[.!?:|])[\s.)\]*”\"'’]*$")
_FINITE = re.compile(
    r"(?:다|[어아에예해돼]요|[함음임됨]|\s것)[\s.!*”\"'’]*(?:\([^()]{0,200}\))?[\s.]*$"
)
_LETTERHEAD = re.compile(
    r"(?:수\s?신|발\s?신|참\s?조|제\s?목|일\s?[자시]|날\s?짜|작성[자일]|담당자?|문의처?|연락처"
    r"|시행일자"
    r"|문서\s?번호|붙\s?임|첨\s?부|받는\s?사람|보낸\s?사람|To|From|Cc|Subject|Date)\s*[:：|]"
)
_COURTESY = re.compile(
    r"^안녕|감사(?:합니다|드립니다)|수고|^이상입니다|^끝\.?$|(?:[나까가]요|[니을일]까|는지)\??$|\?$"
    r"|(?:안내|공유|말씀|보고|송부|전달|부탁|요청|당부|알려|답변)\s?(?:을\s)?(?:드립니다"
    r"|드려요|합니다)"
    r"|(?:바랍니다|주세요|주십시오|겠습니다|정리했습니다|정리하였습니다)[.!]?$"
    r"|(?:다음|아래)[과와]\s?같(?:다|습니다|음)[.:]?$|(?:팀|부|실|본부|센터)입니다\.?$"
)
_ASIDE = re.compile(r"\([^()]{0,300}\)")
_JOINT = re.compile(
    r"(?:(?<=[하되있없이])고|며|지만|므로|으나|(?<=[하되])나|하되)(?:,\s*|\s+)(?!있|싶|난\s|나서)"
)
_OWN_SUBJECT = re.compile(r"[가-힣)][은는만도]\s")
_TOPIC = re.compile(r".{0,80}?[가-힣)](?<![하되있없받])[은는](?=\s)")
_POINTS_BACK = re.compile(
    r"(?:이|그|위|해당|같은|동|또한?|다만|단,|아울러|여기서|이때|이를|이는|이에|그러나)[\s,]"
)
_NOT_A_VALUE = {Unit.DATE, Unit.CALENDAR_YEAR, Unit.CALENDAR_MONTH}
_WRAPPED = 28  # a shorter line with no ending is a heading or an item, not half a sentence
_LONGEST = 1000


@dataclass(frozen=True, slots=True)
class Claim:
    start: int
    end: int
    text: str
    citations: tuple[Cited, ...] = ()  # its own, or its sentence's
    governing: tuple[Cited, ...] = ()  # those of the heading or sentence before it
    topic: str = ""  # what it leaves unsaid: its sentence's subject, or its heading
    follows: bool = False  # whether it points back at what governs it


def claims_of(text: str, citations: Sequence[Cited]) -> list[Claim]:
    """The text has been through `clean`."""
    starts = [cited.start for cited in citations]

    def cited_in(start: int, end: int) -> tuple[Cited, ...]:
        return tuple(citations[bisect_left(starts, start) : bisect_left(starts, end)])

    claims: list[Claim] = []
    heading, heading_cites, position = "", cited_in(0, 0), 0
    before, governing = heading, heading_cites
    for block, titled in _blocks(text):
        if text.count("\n", position, block[0]) > 1:
            before, governing = heading, heading_cites
        position = block[1]
        for start, end in _sentences(text, block, cited_in(*block)):
            sentence, own = text[start:end], cited_in(start, end)
            if not _asserts(sentence, titled):
                if not _LETTERHEAD.match(sentence) and (own or not _FINITE.search(sentence)):
                    before, governing = heading, heading_cites = sentence, own
                continue
            follows = bool(_POINTS_BACK.match(sentence))
            topic = before if follows else heading
            shared: tuple[Cited, ...] = ()
            for first, last in _clauses(text, (start, end)):
                shared = cited_in(first, last) or shared or _trailing(text, end, own)
                inherited = () if shared else governing
                claims.append(
                    Claim(first, last, text[first:last], shared, inherited, topic, follows)
                )
                if first == start:
                    subject = _TOPIC.match(sentence)
                    topic = subject[0] if subject else text[first:last]
            before, governing = sentence, own or governing
    return claims


def _trailing(text: str, end: int, own: tuple[Cited, ...]) -> tuple[Cited, ...]:
    """A citation in brackets at the end of a sentence covers all of it."""
    return own[-1:] if own and text[own[-1].end : end].strip(" .") in (")", "참조)") else ()


def _blocks(text: str) -> Iterator[tuple[Span, bool]]:
    """Lines without their list markers, with hard-wrapped lines joined."""
    pending: Span | None = None
    for line in _LINE.finditer(text):
        marker = _MARKER.match(text, line.start(), line.end())
        assert marker  # every part of it is optional
        start, end = marker.end(), line.start() + len(line[0].rstrip(" \t|"))
        if pending and (marker[0].strip() or text.count("\n", pending[1], start) > 1):
            yield pending, False
            pending = None
        if start >= end:
            continue
        words = text[start:end]
        titled = bool(marker["heading"])
        start = pending[0] if pending else start
        unfinished = len(words) >= _WRAPPED and not _ENDS_SENTENCE.search(words[-12:])
        if unfinished and not (titled or "|" in words or _LETTERHEAD.match(words)):
            pending = (start, end)
        else:
            pending = None
            yield (start, end), titled
    if pending:
        yield pending, False


def _sentences(text: str, block: Span, citations: tuple[Cited, ...]) -> Iterator[Span]:
    start, end = block
    unbroken = [(cited.start, cited.end) for cited in citations]
    unbroken += [aside.span() for aside in _ASIDE.finditer(text, start, end)]
    inside = {at for first, last in unbroken for at in range(first + 1, last)}
    stops = [m for m in _SENTENCE_END.finditer(text, start, end) if m.start() not in inside]
    for stop, resume in [*((m.start() + len(m[0].rstrip()), m.end()) for m in stops), (end, end)]:
        if (
            text.startswith("(", resume)
            and end - resume < 80
            and text[resume:end].rstrip(".").endswith(")")
        ):
            continue
        for piece in range(start, stop, _LONGEST):
            yield piece, min(stop, piece + _LONGEST)
        start = resume


def _asserts(sentence: str, titled: bool) -> bool:
    if _LETTERHEAD.match(sentence) or not re.search("[가-힣]{2}", sentence):
        return False
    if _COURTESY.search(sentence[-40:]) or _COURTESY.match(sentence):
        return "?" not in sentence and _has_value(sentence)
    if _FINITE.search(sentence[-240:]) and len(sentence.split()) > 2:
        return True
    # A noun phrase is a claim if it gives a figure or a rule: 보고 기한: 30일, 선물 수수 불가.
    rules = len(sentence.split()) > 3 and any(found.asserted for found in stances(sentence))
    return not titled and (_has_value(sentence) or rules)


def _has_value(words: str) -> bool:
    return any(figure.quantity.unit not in _NOT_A_VALUE for figure in figures_in(words))


def _clauses(text: str, sentence: Span) -> list[Span]:
    """Cut at 하고, 하며 and 지만 where each side says something that can be checked alone."""
    start, end = sentence
    cuts = [start]
    for joint in _JOINT.finditer(text, start, end):
        left, right = text[cuts[-1] : joint.end()].rstrip(", "), text[joint.end() : end]
        if left.count("(") != left.count(")"):
            continue
        rule = any(found.asserted and found.end >= len(left) - 1 for found in stances(left))
        value = _has_value(left[-25:]) and re.search("이(?:고|며|지만)$", left)
        parallel = value and _OWN_SUBJECT.search(left) and _OWN_SUBJECT.search(right)
        if (rule or parallel) and len(right.split()) > 2:
            cuts.append(joint.end())
    return [(a, a + len(text[a:b].rstrip())) for a, b in pairwise([*cuts, end])]
