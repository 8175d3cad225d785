"""A question as a weighted bag of terms."""

import re
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from data.index.frequencies import Frequencies
from data.index.morphemes import words
from data.index.store import Sparse
from data.index.terms import Lexicon, TermKind, term_kind
from data.law.text import clean
from data.vocabulary.glossary import Glossary
from workflow.search.tuning import Tuning

Weights = dict[int, float]

# Text pasted from a PDF breaks inside words. A break between words leaves a space behind.
_BROKEN_WORD = re.compile(r"(?<=[가-힣])\n(?=[가-힣](?![.)]))")
# How people ask, as opposed to what they ask about.
_ASKING = re.compile(
    r"(?<![가-힣])(?:여부|질의|문의|질문|궁금|혹시|어떻|어떤|어느|얼마|며칠|언제|어디|무슨|뭐|뭔|우리"
    r"|저희|판례|선례|사례|조정례|대법원|분쟁\s?조정에서|괜찮|알려\s?주세요|알려\s?줘|해당|가능[한할해하]|경우|관련|이하(?![가-힣]))[가-힣]*"
)
_AGE = re.compile(r"(?<!\d)(\d\d?)\s?(?:세(?!대)|살)|(?<!\d)([6-9]0)\s?대")
_ELDERLY_FROM, _ADULT_FROM = 60, 19
_MOST_TERMS = 240
_GIST_LENGTH = 200


class Concept(NamedTuple):
    """A word of the question, or the legal terms that stand for one."""

    word: str
    weights: Weights
    literal: bool


def mend(question: str) -> str:
    return " ".join(_BROKEN_WORD.sub("", clean(question)).split())


def gist(question: str) -> str:
    """A long question ends with what it asks, and the cross-encoder's window is short."""
    return question if len(question) <= _GIST_LENGTH else question[-_GIST_LENGTH:].partition(" ")[2]


class Wording:
    """Weighs terms by their rarity in one generation of the index."""

    def __init__(self, frequencies: Frequencies, glossary: Glossary, tuning: Tuning) -> None:
        self.lexicon = Lexicon()
        self.glossary = glossary
        self._frequencies = frequencies
        self._tuning = tuning

    def concepts(self, text: str, *, expand: bool = True) -> list[Concept]:
        tuning = self._tuning
        phrases = [(word, word, 1.0) for word in words(_ASKING.sub(" ", text))]
        if expand:
            for key, terms in {**self.glossary.look_up(text), **dict(_ages(text))}.items():
                phrases += [(key, t, tuning.glossary / len(terms) ** tuning.gp) for t in terms]
        terms_of = {phrase: self.lexicon.terms(phrase).counts for _, phrase, _ in phrases}
        rarity = self.rarity(list({term for terms in terms_of.values() for term in terms}))
        kinds = {TermKind.MORPHEME: 1, TermKind.PAIR: tuning.pair, TermKind.BIGRAM: tuning.bigram}
        concepts = []
        for word, phrase, share in phrases:
            weights = {t: rarity[t] ** tuning.ip * kinds[term_kind(t)] for t in terms_of[phrase] if rarity[t]}
            if any(weights.values()):
                # A long compound has many terms, but is still one thing asked about.
                share *= (max(weights.values()) / sum(weights.values())) ** tuning.compound
            concepts.append(Concept(word, {t: w * share for t, w in weights.items()}, word == phrase))
        return concepts

    def rarity(self, terms: list[int]) -> Weights:
        """BM25's IDF, and 0 for a term that no provision has."""
        counts = self._frequencies.of(np.array(terms, np.uint32))
        idf = np.log((self._frequencies.provisions + 1) / (counts + 0.5)) * (counts > 0)
        return dict(zip(terms, idf.tolist(), strict=True))

    def weigh(self, text, expand=True):
        return merged(self.concepts(text, expand=expand), self._tuning.rp)


def merged(concepts: list[Concept], rp: float = 2) -> Weights:
    """Repeating a term raises its weight, by less each time."""
    squares: Weights = {}
    for concept in concepts:
        for term, weight in concept.weights.items():
            squares[term] = squares.get(term, 0) + weight**rp
    heaviest = sorted(squares, key=squares.__getitem__)[-_MOST_TERMS:]
    return {term: squares[term] ** (1/rp) for term in heaviest if squares[term]}


def as_vector(weights: Weights) -> Sparse:
    return Sparse(list(weights), list(weights.values()))


def _ages(text: str) -> Iterator[tuple[str, list[str]]]:
    """The law speaks of the elderly and of minors; staff give an age."""
    for match in _AGE.finditer(text):
        age = int(match[1] or match[2])
        if age >= _ELDERLY_FROM:
            yield match[0], ["고령투자자", "65세"]
        elif age < _ADULT_FROM:
            yield match[0], ["미성년자"]
