"""Whose words each sentence of a case's 이유 is.

A court restates the parties and the court below at length, in sentences that read like its own.
Headings set the voice of a section, reporting verbs that of a sentence, and in doubt a sentence
is not the court's: a holding left unquoted costs less than an argument quoted as the holding.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from data.cases import phrases
from data.cases.headings import (
    Marker,
    Voice,
    heading_words,
    marker_of,
    voice_of_heading,
    voice_of_run_in_heading,
)
from data.cases.outline import Paragraph, Span
from data.law.provision import Role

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
        if phrases.ASIDE.match(line) or " | " in line:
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
        elif running and (phrases.BUT.match(opening) or _verdict(text) is not None):
            running = None
        voice = running or section.voice
        if voice is Voice.OWN:
            voice = _reported_voice(text, appeal)
            if voice is Voice.PARTY:
                _extend_claim_backwards(said)
            elif voice is Voice.LOWER:
                running = voice
        elif voice is Voice.LOWER and phrases.CLAIM.search(text[-12:]):
            voice = Voice.PARTY
        said.append((text, voice))
    if sections.current.voice is Voice.OWN and (announced := _announced(*said[-1])):
        sections.announce(announced, numbered=marker is not None)
    return said


def _split(line: str) -> Iterator[str]:
    start = 0
    for found in phrases.BREAK.finditer(line):
        if found.start() - start > 3:  # "다. " also numbers a paragraph
            yield line[start : found.end() - 1]
            start = found.end()
    yield line[start:]


def _takes_the_word_back(section: _Section, opening: str) -> bool:
    if section.voice is Voice.OWN:
        return False
    if phrases.OWN_TURN.match(opening):
        return section.voice is not Voice.LOWER
    judges_lower = (
        phrases.NAMES_LOWER_COURT.search(opening, 0, 80) and _verdict(opening) is not None
    )
    return section.announced and section.voice is not Voice.PARTY and bool(judges_lower)


def _reported_voice(sentence: str, appeal: bool) -> Voice:
    if phrases.CLAIM.search(sentence):
        return Voice.PARTY
    reports = appeal and (
        phrases.LOWER_COURT_AS_SUBJECT.search(sentence)
        or phrases.REPORTED_RULING.search(sentence, len(sentence) - 12)
    )
    about_lower = reports and (
        phrases.NAMES_LOWER_COURT.search(sentence) or phrases.HELD.search(sentence[-12:])
    )
    if not about_lower or _verdict(sentence) is not None:
        return Voice.OWN
    reproach = phrases.SHOULD_HAVE.search(sentence[-25:]) or "원심으로서는" in sentence
    return Voice.OWN if reproach else Voice.LOWER


def _extend_claim_backwards(said: list[tuple[str, Voice]]) -> None:
    """In "원고는, A이다. 따라서 B라고 주장한다" the first sentence is the plaintiff's too."""
    start = len(said)
    while start and said[start - 1][1] is Voice.OWN:
        start -= 1
    for index in range(start, len(said)):
        if phrases.PARTY_AS_SUBJECT.search(said[index][0], 0, 40):
            said[index:] = [(text, Voice.PARTY) for text, _ in said[index:]]
            return


def _announced(sentence: str, voice: Voice) -> Voice | None:
    if not phrases.ANNOUNCES.search(sentence, len(sentence) - 100):
        return None
    if phrases.CLAIMS_FOLLOW.search(sentence):
        return Voice.PARTY
    if phrases.FACTS_FOLLOW.search(sentence) and not sentence.rstrip(".").endswith("판단하였다"):
        return Voice.FACTS
    return None if voice is Voice.OWN else voice


def _verdict(sentence: str) -> bool | None:
    """Whether the sentence upholds the court below, if it passes judgment on it at all."""
    if phrases.REPORTED_RULING.search(sentence, len(sentence) - 8):
        return None
    if phrases.REJECTS.search(sentence):
        return False
    return (
        True
        if phrases.UPHOLDS.search(sentence) and phrases.NAMES_LOWER_COURT.search(sentence)
        else None
    )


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
