"""The terms of a text: its morphemes, and the syllable bigrams of its nouns.

Bigrams catch the compounds and slang that Kiwi splits one way here and another way there. Cues say
too little for keyword search, and only the matcher reads them.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from enum import IntEnum
from itertools import chain, pairwise
from typing import NamedTuple
from zlib import crc32

from data.korean.morphemes import analyse, is_korean, is_verb, words
from data.law.source import Lane

Analyse = Callable[[Sequence[str]], list[tuple[str, ...]]]

_SALTS = {Lane.RULES: 0, Lane.LAWS: 0x5BD1E994, Lane.CASES: 0x9E3779B8}
_WORDS_KEPT = 1_000_000
_NUMBER = re.compile(r"(\d[\d,]*)[.\d]*(.*)")
# A word that asks or points, with no morpheme to search by: 언제, 누가, 몇, 미리, 제가.
_TELLING = re.compile(r"[^되돼될됩됨된됐하해할합함한했있없인입건거것괜]{1,2}")


class TermKind(IntEnum):
    """The lowest two bits of a term id."""

    NOUN = 0
    VERB = 1
    BIGRAM = 2
    CUE = 3


_KINDS = list(TermKind)


class Terms(NamedTuple):
    counts: Counter[int]
    length: int  # in morphemes


class _Word(NamedTuple):
    morphemes: tuple[int, ...]
    bigrams: tuple[int, ...]
    cues: tuple[int, ...]


class Lexicon:
    """Turns text into term ids, analysing each distinct word once."""

    def __init__(self, analyser: Analyse = analyse) -> None:
        self._analyse = analyser
        self._words: dict[str, _Word] = {}

    def learn(self, batch: Iterable[str]) -> dict[str, _Word]:
        """Analysing many words at once uses every core."""
        if len(self._words) > _WORDS_KEPT:
            self._words = {}  # a new dict, as other threads may be reading the old one
        known = self._words
        if new := list(set(batch).difference(known)):
            known.update(zip(new, map(_word, new, self._analyse(new)), strict=True))
        return known

    def morphemes(self, text: str) -> list[int]:
        return [morpheme for word in self._read(text) for morpheme in word.morphemes]

    def distinct(self, text: str) -> set[int]:
        return {term for word in self._read(text) for term in word.morphemes + word.bigrams}

    def matchable(self, text: str) -> list[int]:
        """Each term and cue once, in reading order."""
        return list(dict.fromkeys(chain.from_iterable(chain.from_iterable(self._read(text)))))

    def terms(self, text: str) -> Terms:
        found = self._read(text)
        morphemes = list(chain.from_iterable([word.morphemes for word in found]))
        counts = Counter(morphemes)
        counts.update(chain.from_iterable([word.bigrams for word in found]))
        return Terms(counts, len(morphemes))

    def _read(self, text: str) -> list[_Word]:
        found = words(text)
        try:
            return list(map(self._words.__getitem__, found))
        except KeyError:
            return list(map(self.learn(found).__getitem__, found))


def in_lane(terms: Iterable[int], lane: Lane) -> list[int]:
    """Give each lane posting lists of its own, so that a search of rules reads no case's.

    Applied twice, this gives the ids back.
    """
    salt = _SALTS[lane]
    return [term ^ salt for term in terms]


def term_kind(term: int) -> TermKind:
    return _KINDS[term & 3]


def _word(word: str, morphemes: tuple[str, ...]) -> _Word:
    # Particles and endings would only add noise, so bigrams stop with the last noun.
    nouns = [form for form in morphemes if form in word] if is_korean(word) else []
    stem = word[: word.rfind(nouns[-1]) + len(nouns[-1])] if nouns else ""
    return _Word(
        tuple(
            _term_id(form, TermKind.VERB if is_verb(form) else TermKind.NOUN) for form in morphemes
        ),
        tuple(_term_id(a + b, TermKind.BIGRAM) for a, b in pairwise(stem)),
        tuple(_term_id(cue, TermKind.CUE) for cue in _cues(word, stem)),
    )


def _cues(word: str, stem: str) -> list[str]:
    """A stem's syllables, which relate 겸직 to 겸업, and a figure's size: 72세 is like 75세."""
    if number := _NUMBER.match(word):
        digits, unit = number[1].replace(",", ""), number[2]
        return [f"#{unit}", f"#{digits[0]}e{len(digits)}{unit}"]
    opening = _TELLING.match(word) if len(stem) < 2 and is_korean(word) else None
    return [*stem, *([f"^{opening[0]}"] if opening else [])]


def _term_id(form: str, kind: TermKind) -> int:
    return crc32(form.encode()) & 0xFFFFFFFC | kind
