"""How much of a claim's wording a rule accounts for. Sets of terms are bit masks."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache, cached_property, lru_cache
from itertools import pairwise

import numpy as np

from data.index.terms import Lexicon
from data.korean.figures import Figure, Measure
from data.korean.quantities import Unit
from data.vocabulary.matcher import Floats, shipped_matcher, unit
from workflow.check.law import LawRule
from workflow.check.limits import CALENDAR
from workflow.check.terms import Term, plain, spellings, terms_in
from workflow.search.wording import Vocabulary

_VERB_SHARE = 0.5  # verbs are what a restatement changes first
_SYLLABLE_SHARE = 0.3
_UNSEEN_RARITY = 0.8  # of the rarest word; a word in no provision may be mere slang
_ENOUGH = 0.6  # of a phrase's words, before a rule's figure is taken for the phrase's


class Overlap:
    def __init__(self, text: str, vocabulary: Vocabulary, apart_from: Iterable[str] = ()) -> None:
        left_out = set(apart_from)
        self.spoken = [term for term in terms_in(text) if term.form not in left_out]
        glossed = vocabulary.glossary.look_up(text)
        distinct = {term.form: term for term in self.spoken}
        self.terms = [_glossed(term, glossed) for term in distinct.values()]
        self.weights = _weights(self.terms, vocabulary)
        self.all = (1 << len(self.terms)) - 1
        self.mass = sum(self.weights)
        self._bits = {form: 1 << rank for rank, form in enumerate(distinct)}
        nouns = [term for term in self.spoken if not term.is_verb]
        neighbours = (
            pair
            for pair in pairwise(nouns)
            if pair[1].position - pair[0].position <= len(pair[0].form) + 2
        )
        self._phrases = list(dict.fromkeys(a.form + b.form for a, b in neighbours))
        self._text, self._lexicon = text, vocabulary.lexicon
        self._found = cache(self._find)
        self.weight = cache(self._weight)
        self.coverage = cache(self._coverage)

    def mask(self, terms: Iterable[Term]) -> int:
        return sum({self._bits[term.form] for term in terms if term.form in self._bits})

    def held(self, *texts: str, exactly: bool = False) -> int:
        """The terms that any of these plain texts has, under a synonym too unless `exactly`."""
        mask = 0
        for text in texts:
            mask |= self._found(text)[not exactly]
        return mask

    def share(self, mask: int, of: int | None = None) -> float:
        of = self.all if of is None else of
        return self.weight(mask & of) / (self.weight(of) or 1)

    def phrases(self, *texts: str) -> float:
        """A rule with 금융회사 fits better than one with 금융 and 회사."""
        found = sum(any(phrase in text for text in texts) for phrase in self._phrases)
        return found / (len(self._phrases) + 1)

    def nearly(self, mask: int, *texts: str) -> list[float]:
        """For each of these terms, how much of its weight no near word of the texts makes up."""
        theirs = np.vstack([_vectors(text, self._lexicon)[1] for text in texts])
        nearest = (self._directions @ theirs.T).max(axis=1, initial=0).tolist()
        return [w * (1 - nearest[rank]) for rank, w in enumerate(self.weights) if mask >> rank & 1]

    @cached_property
    def _directions(self) -> Floats:
        rows = [_vectors(term.form, self._lexicon)[0] for term in self.terms]
        return np.array(rows, np.float32).reshape(-1, shipped_matcher().vectors.shape[1])

    def _coverage(self, law: LawRule) -> float:
        """A rough order: a word counts in full where the rule says it, less where it borrows."""
        own = self.held(law.own)
        said = own | self.held(*law.led)
        return (
            self.share(own) + 6 * self.share(said) + 3 * self.share(said | self.held(*law.borrowed))
        ) / 10

    def figures(
        self, rules: Sequence[LawRule], measure: Measure | Unit | None
    ) -> list[tuple[LawRule, Figure]]:
        """For a phrase with no figure of its own: the figures that it may name, best first."""
        found = [
            (self.coverage(law) + self.share(self.held(plain(figure.before))) / 10, law, figure)
            for law in rules
            if self.coverage(law) >= _ENOUGH
            for figure in law.rule.figures
            if measure in (None, figure.measure)
            and figure.quantity.value
            and not figure.ceiling
            and figure.quantity.unit not in CALENDAR
        ]
        return [(law, figure) for _, law, figure in sorted(found, key=lambda each: -each[0])]

    def _find(self, text: str) -> tuple[int, int]:
        exact = loose = 0
        has = text.__contains__
        for rank, term in enumerate(self.terms):
            if any(map(has, term.spellings)):
                exact |= 1 << rank
            elif any(map(has, term.synonyms)):
                loose |= 1 << rank
        return exact, exact | loose

    def _weight(self, mask: int) -> float:
        return sum(weight for rank, weight in enumerate(self.weights) if mask >> rank & 1)


@lru_cache(maxsize=1024)
def _vectors(text: str, lexicon: Lexicon) -> tuple[Floats, Floats]:
    """One for the whole text, and one for each of its morphemes."""
    matcher = shipped_matcher()
    morphemes = matcher.vectors[
        matcher.rows(np.unique(np.array(lexicon.morphemes(text), np.uint32)))
    ]
    return matcher.embed(dict.fromkeys(lexicon.matchable(text), 1.0)), unit(morphemes)


def _glossed(term: Term, glossed: dict[str, list[str]]) -> Term:
    stem = term.form.removesuffix("다") or term.form
    keys = (key for key in glossed if key in (term.form, stem) or (len(stem) > 1 and stem in key))
    legal = spellings(word for key in keys for word in glossed[key])
    return replace(term, synonyms=(*term.synonyms, *legal))


def _weights(terms: Sequence[Term], vocabulary: Vocabulary) -> list[float]:
    """Beside the rarest of them, so that the size of the corpus does not matter."""
    ids = [vocabulary.lexicon.morphemes(term.form) for term in terms]
    rarity = vocabulary.rarity([each for found in ids for each in found])
    rarest = max([*rarity.values(), 1.0])
    known = (max((rarity[each] for each in found), default=0) / rarest for found in ids)
    shares = (
        _VERB_SHARE if t.is_verb else _SYLLABLE_SHARE if len(t.form) == 1 else 1 for t in terms
    )
    return [
        share * (0.5 + 5 * (rare or _UNSEEN_RARITY))
        for share, rare in zip(shares, known, strict=True)
    ]
