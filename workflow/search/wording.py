"""A question as weighted terms: for keyword search, and for the matcher."""

import math
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple
from zlib import crc32

import numpy as np

from data.index.frequencies import Frequencies
from data.index.store import Sparse
from data.index.terms import Lexicon, TermKind, in_lane, term_kind
from data.korean.morphemes import words
from data.law.source import Lane
from data.vocabulary.glossary import Glossary

Weights = dict[int, float]

# How people ask, as opposed to what they ask about.
_ASKING = re.compile(
    r"(?<![가-힣])(?:여부|질의|문의|질문|궁금|혹시|어떻|어떤|어느|얼마|며칠|언제|어디|무슨|뭐|뭔"
    r"|우리(?!사주)|저희|판례|판결|선례|사례(?![금비])|조정례|대법원|분쟁 ?조정에서"
    r"|괜찮|조문|조항|해당|경우|관련"
    r"|(?:설명|요약|정리)해 ?[주줘]|[보알][여려] ?[주줘]|가능[한할해하]|내용[은이을]"
    r"|(?:내용|이하)(?![가-힣]))[가-힣]*"
)
_MOST_TERMS = 160
_LAST_WORDS = 3
_BIGRAM, _GLOSSARY = 0.5, 0.5  # beside 1 for a morpheme of the question's own
_COMPOUND = 0.4  # 0 counts every term of a long word in full; 1 counts them as one


class Wording(NamedTuple):
    keywords: Weights  # by their rarity in the index
    matchable: Weights  # the matcher has its own measure of what each is worth
    topics: Weights  # its own morphemes; none where it asks for an article and no more


class Vocabulary:
    """Weighs terms by their rarity in one generation of the index."""

    def __init__(self, frequencies: Frequencies, glossary: Glossary) -> None:
        self.lexicon = Lexicon()
        self.glossary = glossary
        self._frequencies = frequencies

    def read(self, parts: Sequence[tuple[str, float]]) -> Wording:
        """Each part is a text, and what it counts for."""
        legal = [
            (term, share * _GLOSSARY / math.sqrt(len(terms)))
            for text, share in parts
            for terms in self.glossary.look_up(text).values()
            for term in terms
        ]
        own = [(word, share) for text, share in parts for word in words(_ASKING.sub(" ", text))]
        return Wording(
            self._keywords([*own, *legal]),
            _strongest((self.lexicon.matchable(text), share) for text, share in [*parts, *legal]),
            _strongest((self.lexicon.morphemes(word), share) for word, share in own),
        )

    def asking(self, text: str) -> list[int]:
        """The terms that tell what kind of answer is sought. Its last words do too: 봤나요."""
        endings = {word[-size:] for word in words(text)[-_LAST_WORDS:] for size in (3, 4)}
        return [*self.lexicon.matchable(text), *sorted(crc32(f"{e}$".encode()) for e in endings)]

    def rarity(self, terms: list[int]) -> Weights:
        """BM25's IDF, and 0 for a term that no provision has."""
        counts = self._frequencies.of(np.array(terms, np.uint32))
        idf = np.log((self._frequencies.provisions + 1) / (counts + 0.5)) * (counts > 0)
        return dict(zip(terms, idf.tolist(), strict=True))

    def _keywords(self, phrases: Sequence[tuple[str, float]]) -> Weights:
        terms_of = {phrase: self.lexicon.distinct(phrase) for phrase, _ in phrases}
        rarity = self.rarity(list({term for terms in terms_of.values() for term in terms}))
        squares: Weights = defaultdict(float)  # so that a repeated term counts for less each time
        for phrase, share in phrases:
            weights = {
                term: rarity[term] * (_BIGRAM if term_kind(term) is TermKind.BIGRAM else 1)
                for term in terms_of[phrase]
            }
            if total := sum(weights.values()):
                # A long compound has many terms, but is still one thing asked about.
                share *= (max(weights.values()) / total) ** _COMPOUND
                for term, weight in weights.items():
                    squares[term] += (weight * share) ** 2
        heaviest = sorted(squares, key=squares.__getitem__)[-_MOST_TERMS:]
        return {term: math.sqrt(squares[term]) for term in heaviest if squares[term]}


def as_vector(weights: Weights, lane: Lane) -> Sparse:
    return Sparse(in_lane(weights, lane), list(weights.values()))


def _strongest(groups: Iterable[tuple[list[int], float]]) -> Weights:
    ascending = sorted(groups, key=lambda group: group[1])
    return {term: share for terms, share in ascending for term in terms}
