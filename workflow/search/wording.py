"""A question as a weighted bag of terms."""

import math
import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

import numpy as np

from data.index.frequencies import Frequencies
from data.index.store import Sparse
from data.index.terms import Lexicon, TermKind, in_lane, term_kind
from data.korean.morphemes import words
from data.law.source import Lane
from data.law.text import clean
from data.vocabulary.glossary import Glossary
from workflow.search.tuning import Tuning

Weights = dict[int, float]

# Text pasted from a PDF breaks inside words. A break between words leaves a space behind.
_BROKEN_WORD = re.compile(r"(?<=[가-힣])\n(?=[가-힣](?![.)]))")
# How people ask, as opposed to what they ask about.
_ASKING = re.compile(
    r"(?<![가-힣])(?:여부|질의|문의|질문|궁금|혹시|어떻|어떤|어느|얼마|며칠|언제|어디|무슨|뭐|뭔"
    r"|우리(?!사주)|저희|판례|판결|선례|사례(?![금비])|조정례|대법원|분쟁 ?조정에서"
    r"|괜찮|조문|조항|해당|경우|관련"
    r"|(?:설명|요약|정리)해 ?[주줘]|[보알][여려] ?[주줘]|가능[한할해하]|내용[은이을]"
    r"|(?:내용|이하)(?![가-힣]))[가-힣]*"
)
_AGE = re.compile(r"(?<!\d)(\d\d?)\s?(?:세(?!대)|살)|(?<!\d)([6-9]0)\s?대")
_ELDERLY_FROM, _ADULT_FROM = 60, 19
_MOST_TERMS = 160
_VERB_TOPIC = 0.4  # everyday verbs seldom reappear in the law's words, and are not missed
_GIST_LENGTH = 200


class Wording(NamedTuple):
    weights: Weights  # to search with
    topics: Weights  # its own morphemes by rarity; 1 is a morpheme that no provision has
    synonyms: list[tuple[frozenset[int], frozenset[int]]]  # everyday morphemes, legal morphemes

    def covered(self, terms: Collection[int]) -> set[int]:
        """The topics that a text speaks of, in the question's words or in the law's."""
        found = {topic for topic in self.topics if topic in terms}
        for everyday, legal in self.synonyms:
            if all(term in terms for term in legal):
                found |= everyday & self.topics.keys()
        return found

    def share(self, topics: Iterable[int]) -> float:
        return sum(self.topics[topic] for topic in topics) / (sum(self.topics.values()) or 1)


def mend(question: str) -> str:
    return " ".join(_BROKEN_WORD.sub("", clean(question)).split())


def gist(question: str) -> str:
    """A long question ends with what it asks, and the cross-encoder's window is short."""
    return question if len(question) <= _GIST_LENGTH else question[-_GIST_LENGTH:].partition(" ")[2]


class Vocabulary:
    """Weighs terms by their rarity in one generation of the index."""

    def __init__(self, frequencies: Frequencies, glossary: Glossary, tuning: Tuning) -> None:
        self.lexicon = Lexicon()
        self.glossary = glossary
        self._frequencies = frequencies
        self._tuning = tuning
        self._kinds = {TermKind.NOUN: 1, TermKind.VERB: tuning.verb, TermKind.BIGRAM: tuning.bigram}

    def read(self, text: str, *, expand: bool = True) -> Wording:
        own = words(_ASKING.sub(" ", text))
        entries = {**self.glossary.look_up(text), **dict(_ages(text))} if expand else {}
        phrases = [(word, 1.0) for word in own]
        for terms in entries.values():
            phrases += [(term, self._tuning.glossary / math.sqrt(len(terms))) for term in terms]
        terms_of = {phrase: self.lexicon.distinct(phrase) for phrase, _ in phrases}
        rarity = self.rarity(list({term for terms in terms_of.values() for term in terms}))

        squares: Weights = defaultdict(float)  # so that a repeated term counts for less each time
        for phrase, share in phrases:
            weights = {t: rarity[t] * self._kinds[term_kind(t)] for t in terms_of[phrase]}
            if total := sum(weights.values()):
                # A long compound has many terms, but is still one thing asked about.
                share *= (max(weights.values()) / total) ** self._tuning.compound
                for term, weight in weights.items():
                    squares[term] += (weight * share) ** 2
        heaviest = sorted(squares, key=squares.__getitem__)[-_MOST_TERMS:]

        rarest = math.log(2 * self._frequencies.provisions + 2)
        return Wording(
            {term: math.sqrt(squares[term]) for term in heaviest if squares[term]},
            {
                term: (rarity[term] / rarest or 1) * (_VERB_TOPIC if kind == TermKind.VERB else 1)
                for word in own
                for term in terms_of[word]
                if (kind := term_kind(term)) != TermKind.BIGRAM
            },
            [
                (frozenset(self.lexicon.morphemes(key)), frozenset(legal))
                for key, terms in entries.items()
                for term in terms
                if (legal := self.lexicon.morphemes(term))
            ],
        )

    def rarity(self, terms: list[int]) -> Weights:
        """BM25's IDF, and 0 for a term that no provision has."""
        counts = self._frequencies.of(np.array(terms, np.uint32))
        idf = np.log((self._frequencies.provisions + 1) / (counts + 0.5)) * (counts > 0)
        return dict(zip(terms, idf.tolist(), strict=True))


def as_vector(weights: Weights, lane: Lane) -> Sparse:
    return Sparse(in_lane(weights, lane), list(weights.values()))


def _ages(text: str) -> Iterator[tuple[str, list[str]]]:
    """The law speaks of the elderly and of minors; staff give an age."""
    for match in _AGE.finditer(text):
        age = int(match[1] or match[2])
        if age >= _ELDERLY_FROM:
            yield match[0], ["고령투자자", "65세"]
        elif age < _ADULT_FROM:
            yield match[0], ["미성년자"]
