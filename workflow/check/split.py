"""Cut a memo into single statements. Every line is either one of them, or set aside in the open."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from data.citations.cited import Cited
from data.korean.conditions import topic
from data.korean.figures import figures_in, times_in
from data.korean.modality import stances, unspoken
from data.korean.sentences import Range, Sentence, sentences, within
from workflow.check.limits import CALENDAR

_LINE = re.compile(r"[^\n]+")
_MARKER = re.compile(
    r"\s*(?:#{1,6}\s*|[■□▣◆◇Ⅰ-Ⅻ]\.?\s*|[>|○●◦•☐☑▪▶▷※☞→①-⑳]\s*"
    r"|(?:[-*–·ㆍㅇ]|\[[ xXvV✓]?\]|[(\[]?\d{1,2}[.)\]]|\(?[가나다라마바사아자차카타파하][.)]"
    r"|(?:[QA문답]|질문|질의|답변|회신|사례|문제) ?[\dA-Z]{0,2}[.:)]"
    r"|\d{1,2}번(?: ?[가-힣]{2})?[.:)])\s+)*"
)
_ENDS_SENTENCE = re.compile(r"(?:[다요함음임됨까오]|[\s]것|[.!?:|)])[\s.)\]*”\"'’]*$")
_RUNS_ON = re.compile(r"(?:[은는이가을를의에과와로고며여서한된할,]|부터|까지|또는|및)$")
_FINITE = re.compile(r"(?:[다요함음임됨짐봄김림남름듦움]|\s것)[\s.!*”\"'’]*$")
_LETTERHEAD = re.compile(
    r"(?:수\s?신|발\s?신|참\s?조|제\s?목|건\s?명|일\s?[자시]|날\s?짜|작성[자일]?|담당자?|문의처?|연락처|시행일자"
    r"|문서\s?번호|붙\s?임|첨\s?부|받는\s?사람|보낸\s?사람|To|From|Cc|Subject|Date)\s*[:：|]"
)
_ASKS = re.compile(r"(?:[나까가]요|[니을일]까|는지)[\s.]*$|\?\s*$")
_COURTESY = re.compile(
    r"^안녕|감사(?:합니다|드립니다)|^수고|^이상입니다|(?:다음|아래)[과와]\s?같(?:다|습니다|음)[.:]?$"
    r"|(?:팀|부|실|본부|센터)입니다\.?$"
)
_JOINT = re.compile(
    r"(?:(?<=[하되있없이않니])고|며|(?<!까)지만|(?<!이)므로|으나|(?<=[하되])나|하되|(?<=아니)어서"
    r"|(?<=일) 뿐)"
    r"(?:,\s*|\s+)(?!있|싶|난\s|나서)"
)
_STATES = re.compile(r"(?:이고|이며|지만|(?<!이)므로|으나|아니고|아니며|아니어서|일 뿐)$")
_OBJECT = re.compile("[가-힣][을를] (?!위한)")
_CELL = re.compile(r"[^|\t→]+")
_POINTS_BACK = re.compile(
    r"(?:이|그|위|해당|같은|동|또한?|다만|단,|아울러|여기서|이때|이를|이는|이에|그러나)[\s,]"
)
_WRAPPED = 28  # a shorter line with no ending is a heading or an item, not half a sentence
_LONGEST = 1000


@dataclass(frozen=True, slots=True)
class Claim:
    start: int
    end: int
    text: str
    citations: tuple[Cited, ...] = ()  # its own, or its sentence's
    governing: tuple[Cited, ...] = ()  # those of the heading or sentence before it
    subject: str = ""  # what the first part of its sentence was about
    context: str = ""  # its heading, or the question that it answers
    before: str = ""  # the sentence before it
    follows: bool = False  # whether it points back at what governs it


def split(text: str, citations: Sequence[Cited]) -> tuple[list[Claim], list[Range]]:
    """What may be claims, and the rest, such as headings. The text has been through `clean`."""
    starts = [cited.start for cited in citations]

    def cited_in(start: int, end: int) -> tuple[Cited, ...]:
        return tuple(citations[bisect_left(starts, start) : bisect_left(starts, end)])

    claims: list[Claim] = []
    rest: list[Range] = []
    heading, heading_cites, position = "", cited_in(0, 0), 0
    before, governing = heading, heading_cites
    for block in _blocks(text):
        if text.count("\n", position, block[0]) > 1:
            before, governing = heading, heading_cites
        position = block[1]
        for sentence in _sentences(text, block, cited_in(*block)):
            words, own = sentence.bare.strip(), cited_in(sentence.start, sentence.end)
            if not _asserts(sentence, own):
                rest.append((sentence.start, sentence.end))
                if own or _ASKS.search(words) or not _FINITE.search(words):
                    before, governing = heading, heading_cites = words, own
                continue
            follows = bool(_POINTS_BACK.match(words))
            subject, shared = "", cited_in(0, 0)
            for first, last in _clauses(sentence):
                # A citation in brackets at the end of a sentence covers all of it.
                trailing = (
                    [c for c in own if c.start > sentence.span().end]
                    if not cited_in(first, last)
                    else []
                )
                shared = cited_in(first, last) or shared or tuple(trailing)
                claims.append(
                    Claim(
                        first,
                        last,
                        text[first:last],
                        shared,
                        () if shared else governing,
                        subject,
                        heading,
                        "" if before == heading else before,
                        follows,
                    )
                )
                subject = subject or topic(within(text, first, last).bare) or text[first:last]
            before, governing = words, own or governing
    return claims, rest


def _blocks(text: str) -> Iterator[Range]:
    """Lines without their list markers, with hard-wrapped lines joined."""
    pending: Range | None = None
    for line in _LINE.finditer(text):
        marker = _MARKER.match(text, line.start(), line.end())
        assert marker  # every part of it is optional
        start, end = marker.end(), line.start() + len(line[0].rstrip(" \t|"))
        if pending and (marker[0].strip() or text.count("\n", pending[1], start) > 1):
            yield pending
            pending = None
        if start >= end:
            continue
        words = text[start:end]
        start, pending = pending[0] if pending else start, None
        unfinished = len(words) >= _WRAPPED and not _ENDS_SENTENCE.search(words[-12:])
        listed = marker[0].strip() or _LETTERHEAD.match(words) or ": " in words
        if _CELL.fullmatch(words) is None:
            yield from _row(text, start, end)
        elif unfinished and (not listed or _RUNS_ON.search(words)):
            pending = (start, end)
        else:
            yield start, end
    if pending:
        yield pending


def _row(text: str, start: int, end: int) -> Iterator[Range]:
    """A row's labels belong to its first figure or rule. A note beside it (누락 2건) does not."""
    cells = list(_CELL.finditer(text, start, end))
    stated = next(
        (
            n
            for n, cell in enumerate(cells)
            if _has_value(cell[0]) or stances(cell[0]) or len(cell[0].split()) > 4
        ),
        len(cells),
    )
    last = max(
        [
            stated,
            *(
                n
                for n, cell in enumerate(cells)
                if re.search(r"제 ?\d[\d-]*조|이[내상하]|까지", cell[0])
            ),
        ]
    )
    if last + 1 < len(cells):
        yield start, cells[last].start() + len(cells[last][0].rstrip())
        start = cells[last + 1].end() - len(cells[last + 1][0].lstrip())
    if start < end:
        yield start, end


def _sentences(text: str, block: Range, citations: tuple[Cited, ...]) -> Iterator[Sentence]:
    """The stop of 준칙 11. ends no sentence, and neither does a wrapped line."""
    start, end = block
    letters = list(text[start:end].replace("\n", " "))
    for cited in citations:
        for at in range(cited.start - start, min(cited.end, end) - start):
            letters[at] = letters[at].replace(".", "_")
    found = [(start + s.start, start + s.end) for s in sentences("".join(letters))] or [block]
    for first, last in found:
        for piece in range(first, last, _LONGEST):
            yield within(text, piece, min(last, piece + _LONGEST))


def _asserts(sentence: Sentence, citations: tuple[Cited, ...]) -> bool:
    words = sentence.bare.strip() or sentence.text[sentence.start : sentence.end].strip("()[] ")
    if _LETTERHEAD.match(words) or _ASKS.search(words[-20:]) or not re.search("[가-힣]{2}", words):
        return False
    if _has_value(words) or any(each.asserted for each in stances(words)):
        return len(words.split()) > 1
    if _COURTESY.search(words):
        return False
    uncited = len(words.split()) - sum(
        len(each.text.split()) for each in citations if each.text in words
    )
    if citations and _FINITE.search(words):
        return True
    # A noun phrase of some length is a rule in a slide's style: 보고는 결제일이 기준.
    if ": " in words:
        return uncited > (1 if citations else 2)
    said = _FINITE.search(words) or unspoken(words) or topic(words) or _OBJECT.search(words)
    return uncited > (2 if said or citations else 5)


def _has_value(words: str) -> bool:
    return any(
        each.quantity.unit not in CALENDAR for each in (*figures_in(words), *times_in(words))
    )


def _clauses(sentence: Sentence) -> list[Range]:
    """Cut at 하고, 하며 and 지만 where each side says something that can be checked alone."""
    bare, cuts = sentence.bare, [0]
    for joint in _JOINT.finditer(bare):
        left, right = bare[cuts[-1] : joint.end()].rstrip(", "), bare[joint.end() :]
        rule = any(found.asserted and found.end >= len(left) - 1 for found in stances(left))
        states = _STATES.search(left) and (topic(right) or not left.endswith(("이고", "이며")))
        two = joint[0].startswith(("며,", "하되")) and (topic(right) or "되" in joint[0])
        if (rule or states or two) and len(right.split()) > 2 and len(left.split()) > 1:
            cuts.append(joint.end())
    places = [sentence.start, *map(sentence.position, cuts[1:]), sentence.end]
    return [(a, a + len(sentence.text[a:b].rstrip())) for a, b in pairwise(places)]
