"""A message as staff send it: courtesies around a story, and one or more questions."""

import re
from typing import NamedTuple

from data.korean.sentences import sentences
from data.law.text import clean

_STORY, _EARLIER = 0.8, 0.6  # what background counts for, beside 1 for what is asked
_MOST_QUESTIONS = 3

# Text pasted from a PDF breaks inside words. A break between words leaves a space behind.
_BROKEN_WORD = re.compile(r"(?<=[가-힣])\n(?=[가-힣](?![.)]))")
_EMOTICON = r"[ㄱ-ㅣᄀ-ᇿ]+|\^\^;*|;;+|[☀-➿\U0001f300-\U0001faff\ufe0f]+|(?<!\d)~+"
_GREETING = (
    r"안녕(?:하세요|하십니까|하세여)|좋은 ?(?:아침|하루)(?:입니다| ?(?:되|보내)(?:세요|십시오))"
    r"|(?:(?:늘|항상|업무에) )?(?:수고|고생|노고)[가이]? ?"
    r"(?:많으|하)(?:십니다|세요|십시오|셨습니다)"
    r"|(?:(?:늘|항상|미리) )?(?:감사(?:합|드립)니다|감사해요|고맙습니다)"
    r"|(?:바쁘신데 |바쁘시겠지만 )?(?:죄송|실례)(?:합니다만?|하지만|한데요?)|바쁘시겠지만"
)
_REQUEST = (
    r"(?:(?:빠른|확인|검토|답변|회신|조언|의견) ?){1,3}(?:좀 )?"
    r"(?:(?:부탁|요청) ?(?:드립니다|드려요|드릴게요|합니다)|바랍니다)"
    r"|(?:(?:하나|한 ?가지)만? )?(?:문의|질문|여쭤) ?(?:하나 |좀 )?"
    r"(?:드립니다|드려요|드릴게요|있습니다|있어요|봅니다|볼게요)"
)
_WORD = r"[가-힣A-Za-z0-9]{1,12}(?<![은는이가을를])"  # with a particle, it is part of a story
_WORK = "(?:영업|사업|관리|지원|기획|금융|운용|감사)"
_DESK = rf"(?:{_WORD} ?){{0,2}}(?:지점|센터|팀|본부|파트|{_WORK}[부실])"
_RANK = r"(?:사원|주임|대리|과장|차장|부장|팀장|지점장|매니저|신입|PB)"
_PERSON = rf"(?:{_RANK} ?)?[가-힣]{{1,4}}(?: ?{_RANK})?"
_SIGNATURE = (  # 분당지점 신입입니다, 강남지점 드림, - 리서치팀 박 대리
    rf"^[., ]*(?:저는 )?{_DESK}(?: {_PERSON})?(?:입니다|이에요|예요)(?!\?)"
    rf"|(?:^|(?<=[.?!] ))(?:(?:{_DESK}(?: {_PERSON})?|{_PERSON}) (?:드림|올림)"
    rf"|{_DESK} {_PERSON}입니다|[-–] ?{_DESK}(?: {_PERSON})?)\.?$"
)
_COURTESY = re.compile(rf"(?:{_GREETING}|{_REQUEST})[.,!]*")
_SIGNED = re.compile(rf"(?:{_SIGNATURE})[.,!]*")
_NOISE = re.compile(_EMOTICON)
_QUESTION_ENDING = r"(?:나요|까요|[인한는은]가요|[합입됩습]니까)"
_UNMARKED_QUESTION = re.compile(r"(?<=[나까가]요) +")  # typed with no question mark
_ASKS = re.compile(rf"(?:\?|{_QUESTION_ENDING}|는지|여부|죠|궁금\S*)[.!]*$")
_FORMAL = re.compile(
    r"^[□○◦]|지 ?여부|[가-힣 ]{20}여부" r"|[는인한은]지(?:요)? ?(?:$|[?.*(,]|및|아니면)"
)


class Message(NamedTuple):
    sentences: tuple[str, ...]
    earlier: str = ""  # what it follows

    @property
    def text(self) -> str:
        return " ".join(self.sentences)

    @property
    def weighted(self) -> list[tuple[str, float]]:
        """A story is searched by what it asks, and a follow-up with what came before."""
        asked = [n for n, each in enumerate(self.sentences) if _ASKS.search(each)]
        parts = [
            (s, _STORY if asked and n not in asked else 1) for n, s in enumerate(self.sentences)
        ]
        return [*parts, (self.earlier, _EARLIER)] if self.earlier else parts

    @property
    def formal(self) -> bool:
        return bool(_FORMAL.search(self.text))

    def questions(self) -> list["Message"]:
        """Where it asks several things: each, as a follow-up to those before it."""
        ends = [n + 1 for n, sentence in enumerate(self.sentences) if _ASKS.search(sentence)]
        if not 1 < len(ends) <= _MOST_QUESTIONS:
            return []
        return [
            Message(self.sentences[start:end], " ".join([self.earlier, *self.sentences[:start]]))
            for start, end in zip([0, *ends], ends, strict=False)
        ]


def read_message(text: str, earlier: str = "") -> Message:
    return Message(_sentences(text), " ".join(_sentences(earlier)))


def mend(text: str) -> str:
    return " ".join(_BROKEN_WORD.sub("", clean(text)).split())


def _sentences(text: str) -> tuple[str, ...]:
    # Before lines are joined, since a greeting or a signature often has a line to itself.
    lines = _COURTESY.sub(". ", _NOISE.sub(" ", clean(text))).split("\n")
    signed = (
        _SIGNED.sub(". ", " ".join(line.split())) + " " * line.endswith(" ") for line in lines
    )
    plain = re.sub(r"(?:^| )[.,!]+(?= |$)", "", mend("\n".join(signed)))
    found = (plain[each.start : each.end].strip() for each in sentences(plain))
    return tuple(part for sentence in found for part in _UNMARKED_QUESTION.split(sentence) if part)
