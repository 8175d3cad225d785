"""A question as a weighted bag of terms."""

import math
import re
from collections import defaultdict
from functools import cached_property

import numpy as np

from data.index.frequencies import Frequencies
from data.index.store import Sparse
from data.index.terms import Lexicon, TermKind, term_kind
from data.law.text import clean
from data.vocabulary.glossary import Glossary
from workflow.search.tuning import Tuning

# Text pasted from a PDF breaks inside words. A break between words leaves a space behind.
_BROKEN_WORD = re.compile(r"(?<=[가-힣])\n(?=[가-힣](?![.)]))")
# How people ask, as opposed to what they ask about.
_ASKING = re.compile(
    r"(?<![가-힣])(?:여부|질의|문의|질문|궁금|혹시|어떻|어떤|어느|얼마|며칠|언제|어디|무슨|뭐|뭔|우리|저희"
    r"|괜찮|알려\s?주세요|알려\s?줘|해당|가능한|가능할|가능해|가능하|경우|관련|이하(?![가-힣]))[가-힣]*"
)
_MOST_TERMS = 240
_GIST_LENGTH = 200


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

    def weigh(self, text: str, *, expand: bool = True) -> dict[int, float]:
        counts = self.lexicon.terms(subject_of(text)).counts
        shares: dict[int, float] = {term: 1 + math.log(n) / 2 for term, n in counts.items()}
        if expand:
            for term, share in self._expansions(text).items():
                shares[term] = max(share, shares.get(term, 0))
        kinds = self._kind_weights
        weights = {
            term: shares[term] * kinds[term_kind(term)] * rarity
            for term, rarity in self.rarity(list(shares)).items()
            if rarity
        }
        if len(weights) > _MOST_TERMS:
            weights = dict(sorted(weights.items(), key=lambda item: -item[1])[:_MOST_TERMS])
        return weights

    def rarity(self, terms: list[int]) -> dict[int, float]:
        """BM25's IDF, and 0 for a term that no provision has."""
        counts = self._frequencies.of(np.array(terms, np.uint32))
        idf = np.log((self._frequencies.provisions + 1) / (counts + 0.5)) * (counts > 0)
        return dict(zip(terms, idf.tolist(), strict=True))

    def _expansions(self, text: str) -> dict[int, float]:
        shares: dict[int, float] = defaultdict(float)
        for legal_terms in self.glossary.look_up(text).values():
            share = self._tuning.glossary / math.sqrt(len(legal_terms))
            for term in {t for legal in legal_terms for t in self.lexicon.terms(legal).counts}:
                shares[term] = min(1, shares[term] + share)
        return shares

    @cached_property
    def _kind_weights(self) -> dict[int, float]:
        tuning = self._tuning
        return {TermKind.MORPHEME: 1, TermKind.PAIR: tuning.pair, TermKind.BIGRAM: tuning.bigram}


def subject_of(text: str) -> str:
    return _ASKING.sub(" ", text)


def as_vector(weights: dict[int, float]) -> Sparse:
    return Sparse(list(weights), list(weights.values()))
