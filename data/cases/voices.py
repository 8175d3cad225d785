"""Whose words each sentence of a case's 이유 is.

A court restates the parties and the court below at length, in sentences that read like its own.
Headings set the voice of a section, reporting verbs that of a sentence, and in doubt a sentence
is not the court's: a holding left unquoted costs less than an argument quoted as the holding.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from data.cases.headings import (
    PARTIES,
    Marker,
    Voice,
    heading_words,
    marker_of,
    voice_of_heading,
    voice_of_run_in_heading,
)
from data.cases.outline import Paragraph, Span
from data.law.provision import Role

_BELOW = r"(?:원심|원판결|제 ?1심)"
_AS_FOLLOWS = r"(?:다음|아래)[과와] ?같"

# Sentences, and the halves of "…라고 주장하나, 받아들일 수 없다".
_BREAK = re.compile(
    r"(?:[다음함임됨]\.|[)\]]\.|(?:주장|항변|변소)(?:[을도] ?)?(?:하나|하지만|하므로|하는바|하는데|하였으나|하고 있으나|하고 있지만"
    r"|하고 있는바|하고 있으므로),?|다투나,?|다투므로,?) (?![”’\"']|라[고는며]|고 |는 )"
)
_CLAIM = re.compile(
    r"(?:주장|항변|변소|강변|반박)(?:을|도)? ?(?:한다|하였다|했다|함|하였음|하고 ?있|하나|하지만|하므로|하는 ?바(?![와에대는가도를])|하는데|하였으나"
    r"|한 ?바(?! ?(?:없|있|가))|하면서|하며|하고,|하는 반면|이다|임\b)|[다라]고 (?:주장|항변)[^.]{0,4}$|[고로며] (?:서로 )?다[투툰]|다툰다"
    r"|(?:고|취지로) ?(?:주장|항변)(?:\.?$|하여|하고 )|[다라]는 (?:취지|데에? 있다|것이다)(?:이다)?\.?$"
    r"|(?:상고|항소|항고) ?이유[^.]{0,12}요지는|주장의? ?요지는|(?:논지는|소론은)(?!.{0,15}(?:이유|채용|받아들))|소수 ?의견"
    r"|공소사실의? ?요지는|[다라]는 [^.]{0,20}주장에 [관대]하여 (?:본다|살[펴핀피])|는 것이 [^.]{0,20}주장"
)
_PARTY_SUBJECT = re.compile(rf"(?:{PARTIES})[^.,]{{0,20}}?[은는]\b")
_REPORTED_RULING = re.compile(
    r"(?:판단|판시|배척|인정|인용|기각|각하|선고|유지|제한|산정|단정|설시|정|명)하(?:였다|였는 ?바|였는데|고 (?:있다|말았다))"
    r"|보았다|받아들였다|받아들이지 (?:않았다|아니하였다)"
)
_HELD = re.compile("판단|보았다|배척")
_LOWER_SUBJECT = re.compile(rf"{_BELOW}(?:법원|판결|결정)?(?:은|는|도)\b")
_NAMES_LOWER = re.compile(_BELOW)
_REJECTS = re.compile(
    r"수긍(?:하기|할 수|이 되지|이 가지) ?(?:가 )?(?:어렵|없|않|아니)|(?:잘못|위법)이 ?있(?:다|고|으므로|어)(?!고|는| 할 수 없)"
    r"|위법을 (?:저|범)|파기를 면|유지될 수 없|부적절|적절(?:하지|치)|(?:받아들이기|납득하기) 어렵|잘못이[다나]|잘못이지만"
    r"|부당하(?:므로|다\.)|위법하다\.|(?:잘못|위법)이 있다고 (?:볼|할) (?:수 있|것)|(?:주장|논지|항소|상고)[은는도] ?(?:모두 )?(?:이유 ?(?:가 )?있|정당하)"
)
_UPHOLDS = re.compile(
    r"정당(?:하|한 것)|수긍(?:이 [가간되된]|할 수 있|되|된다|할 만)|(?:잘못|위법) ?등?[이은도] ?(?:없|있다고[^.]{0,12} (?:없|어렵))|옳[고다은]"
)
_SHOULD_HAVE = re.compile("[였았었]어야")
_OWN_TURN = re.compile(r"살피건대|보건대|살펴 ?보건대|살피면|판단컨대|생각건대|생각하건대")
_BUT = re.compile(
    r"그러나|그렇지만|하지만|(?:앞서|앞에서|위) (?:본 )?법리|원심판결 ?이유를|기록에 비추어"
)
_ANNOUNCES = re.compile(rf"(?:{_AS_FOLLOWS}|다음의? 사[실정])[^.]{{0,90}}\.?$")
_FACTS_FOLLOW = re.compile(
    rf"(?:{_AS_FOLLOWS}은|다음의?) (?:각 )?사실|사실관계[는은] {_AS_FOLLOWS}"
)
_CLAIMS_FOLLOW = re.compile(
    rf"(?:주장|요지|[항상][소고] ?이유|공소사실|주장하는 [가-힣]+)[은는] {_AS_FOLLOWS}"
)
_ASIDE = re.compile(r"주 ?\d+\)|[*※]|\(단위|[\[【] ?(?:인정 ?근거|증거[\]】])")

_ROLES = {
    Voice.OWN: Role.REASONING,
    Voice.PARTY: Role.ARGUMENT,
    Voice.FACTS: Role.FACTS,
    Voice.ISSUE: Role.ISSUE,
    Voice.FORMALITY: Role.FORMALITY,
}


@dataclass(slots=True)
class _Section:
    marker: Marker | None
    voice: Voice
    announced: bool = False  # by a sentence, which binds less firmly than a heading


@dataclass(slots=True)
class _Sentence:
    text: str
    voice: Voice
    paragraph: int


class _Sections:
    """The sections that are open at the current line, outermost first."""

    def __init__(self) -> None:
        self._open = [_Section(None, Voice.OWN)]

    @property
    def current(self) -> _Section:
        return self._open[-1]

    def enter(self, marker: Marker | None) -> None:
        """Close the previous section of this kind and those inside it, and open the next."""
        style = marker and marker.style
        alike = [
            (depth, section.marker)
            for depth, section in enumerate(self._open)
            if depth and (section.marker and section.marker.style) == style
        ]
        if marker is None:
            alike = [pair for pair in alike if pair[0] == len(self._open) - 1]
        elif marker.number > 1:
            alike = [p for p in alike if p[1] and p[1].number == marker.number - 1] or alike
        elif len(alike) < 3:  # a list that starts again is nested, as in a quoted contract
            alike = []
        if alike:
            del self._open[alike[-1][0] :]
        self._open.append(_Section(marker, self.current.voice, self.current.announced))

    def announce(self, voice: Voice, numbered: bool) -> None:
        """A sentence says that what follows it is someone else's."""
        if not numbered:
            self.enter(None)
        self.current.voice, self.current.announced = voice, True

    def take_back(self) -> None:
        self.current.voice = Voice.OWN
        for section in self._open:
            if section.announced:
                section.voice, section.announced = Voice.OWN, False

    def close_all(self) -> None:
        del self._open[1:]


def attribute(lines: Sequence[str], *, appeal: bool) -> list[Paragraph]:
    """Each line as spans with roles. `appeal` says that there is a court below."""
    sentences = list(_sentences(lines, appeal))
    spans = zip(sentences, _roles(sentences), strict=True)
    return [
        [
            Span(" ".join(sentence.text for sentence, _ in run), role)
            for role, run in groupby(paragraph, lambda span: span[1])
        ]
        for _, paragraph in groupby(spans, lambda span: span[0].paragraph)
    ]


def _sentences(lines: Sequence[str], appeal: bool) -> Iterator[_Sentence]:
    sections = _Sections()
    last_voice, last_marker = Voice.OWN, None
    for index, line in enumerate(lines):
        if _ASIDE.match(line) or " | " in line:
            yield _Sentence(line, _unless_own(sections.current.voice, Voice.FACTS), index)
            continue
        marker = marker_of(line)
        words = line[marker.end :].lstrip() if marker else line
        listing = marker is not None and marker.number == 1
        if listing and last_voice is Voice.LOWER and sections.current.voice is Voice.OWN:
            sections.announce(Voice.LOWER, numbered=last_marker is not None)  # its reasons
        last_voice, last_marker = Voice.OWN, marker
        if _opens_section(sections, marker, words):
            yield _Sentence(line, _unless_own(sections.current.voice, Voice.ISSUE), index)
            continue
        for text, last_voice in _paragraph(sections, marker, line, appeal):
            yield _Sentence(text, last_voice, index)


def _unless_own(voice: Voice, instead: Voice) -> Voice:
    return instead if voice in (Voice.OWN, Voice.LOWER) else voice


def _opens_section(sections: _Sections, marker: Marker | None, words: str) -> bool:
    """Follow the numbering, and say whether the line is nothing but a heading."""
    heading = heading_words(words)
    if heading and (marker or len(heading) <= 25):
        voice = voice_of_heading(heading.partition(":")[0]) or voice_of_heading(heading)
    else:
        voice = voice_of_run_in_heading(words)
    if voice and words.startswith("【"):
        sections.close_all()
    if marker or voice:
        sections.enter(marker)
    section = sections.current
    # "설명의무 위반 여부" may be a topic inside a party's argument; only 판단 hands the word back.
    if voice is Voice.OWN and heading and heading.endswith(("여부", "하여", "법리")):
        voice = None if section.voice in (Voice.PARTY, Voice.LOWER) else voice
    if voice:
        section.voice, section.announced = voice, False
    return bool(heading and (marker or voice or len(heading) < 15))


def _paragraph(
    sections: _Sections, marker: Marker | None, line: str, appeal: bool
) -> list[tuple[str, Voice]]:
    said: list[tuple[str, Voice]] = []
    running: Voice | None = None  # the court below keeps the word until the paragraph ends
    for text in _split(line):
        section = sections.current
        opening = text[marker.end :].lstrip() if marker and not said else text
        if _takes_the_word_back(section, opening):
            sections.take_back()
            running = None
        elif running and (_BUT.match(opening) or _verdict(text) is not None):
            running = None
        voice = running or section.voice
        if voice is Voice.OWN:
            voice = _reported_voice(text, appeal)
            if voice is Voice.PARTY:
                _extend_claim_backwards(said)
            elif voice is Voice.LOWER:
                running = voice
        elif voice is Voice.LOWER and _CLAIM.search(text[-12:]):
            voice = Voice.PARTY
        said.append((text, voice))
    if sections.current.voice is Voice.OWN and (announced := _announced(*said[-1])):
        sections.announce(announced, numbered=marker is not None)
    return said


def _split(line: str) -> Iterator[str]:
    start = 0
    for found in _BREAK.finditer(line):
        if found.start() - start > 3:  # "다. " also numbers a paragraph
            yield line[start : found.end() - 1]
            start = found.end()
    yield line[start:]


def _takes_the_word_back(section: _Section, opening: str) -> bool:
    if section.voice is Voice.OWN:
        return False
    if _OWN_TURN.match(opening):
        return section.voice is not Voice.LOWER
    judges_lower = _NAMES_LOWER.search(opening, 0, 80) and _verdict(opening) is not None
    return section.announced and section.voice is not Voice.PARTY and bool(judges_lower)


def _reported_voice(sentence: str, appeal: bool) -> Voice:
    if _CLAIM.search(sentence):
        return Voice.PARTY
    reports = appeal and (
        _LOWER_SUBJECT.search(sentence) or _REPORTED_RULING.search(sentence, len(sentence) - 12)
    )
    about_lower = reports and (_NAMES_LOWER.search(sentence) or _HELD.search(sentence[-12:]))
    if not about_lower or _verdict(sentence) is not None:
        return Voice.OWN
    reproach = _SHOULD_HAVE.search(sentence[-25:]) or "원심으로서는" in sentence
    return Voice.OWN if reproach else Voice.LOWER


def _extend_claim_backwards(said: list[tuple[str, Voice]]) -> None:
    """In "원고는, A이다. 따라서 B라고 주장한다" the first sentence is the plaintiff's too."""
    start = len(said)
    while start and said[start - 1][1] is Voice.OWN:
        start -= 1
    for index in range(start, len(said)):
        if _PARTY_SUBJECT.search(said[index][0], 0, 40):
            said[index:] = [(text, Voice.PARTY) for text, _ in said[index:]]
            return


def _announced(sentence: str, voice: Voice) -> Voice | None:
    if not _ANNOUNCES.search(sentence, len(sentence) - 100):
        return None
    if _CLAIMS_FOLLOW.search(sentence):
        return Voice.PARTY
    if _FACTS_FOLLOW.search(sentence) and not sentence.rstrip(".").endswith("판단하였다"):
        return Voice.FACTS
    return None if voice is Voice.OWN else voice


def _verdict(sentence: str) -> bool | None:
    """Whether the sentence upholds the court below, if it passes judgment on it at all."""
    if _REPORTED_RULING.search(sentence, len(sentence) - 8):
        return None
    if _REJECTS.search(sentence):
        return False
    return True if _UPHOLDS.search(sentence) and _NAMES_LOWER.search(sentence) else None


def _roles(sentences: Sequence[_Sentence]) -> list[Role]:
    """The lower court's words count as reasoning only where the next verdict upholds them."""
    if not any(sentence.voice is Voice.LOWER for sentence in sentences):
        return [_ROLES[sentence.voice] for sentence in sentences]
    roles, upheld = [], False
    for sentence in reversed(sentences):
        if sentence.voice is Voice.LOWER:
            roles.append(Role.REASONING if upheld else Role.ARGUMENT)
            continue
        roles.append(_ROLES[sentence.voice])
        if sentence.voice is Voice.OWN and (verdict := _verdict(sentence.text)) is not None:
            upheld = verdict
    return roles[::-1]
