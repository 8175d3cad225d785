"""How much of a claim's wording a rule accounts for. Sets of terms are bit masks."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from math import exp, log

from data.korean.figures import Figure
from workflow.check.evidence.rules import Rule
from workflow.check.evidence.slots import Slot
from workflow.check.reading.terms import Term

# What a term earns, by where the rule has it.
_SYNONYM, _BORROWED, _BORROWED_SYNONYM, _BACKGROUND = 0.85, 0.8, 0.68, 0.45
_PHRASES = 0.15
_TOPIC = 0.2
_OWN_WORDS = 0.12
_ACT = 0.15
_ACT_SHARES = (0.65, 0.35)  # the act stands last in a Korean sentence
_BULK = 0.035
_REACH = 22  # characters over which a word's tie to a figure fades


@dataclass(frozen=True, slots=True, eq=False)
class Fit:
    rule: Rule
    coverage: float  # the share of the claim's wording, from 0 to 1
    rank: float  # coverage, and whatever else sets one rule above another
    specific: int  # the terms in its own item, as opposed to the lead-in that others share
    phrases: int
    act: float  # how far the rule is about the deed that the claim ends with
    held: int  # the terms that the rule or what it refers to has


class Matcher:
    def __init__(
        self,
        terms: Sequence[Term],
        phrases: Sequence[str] = (),
        topic: Sequence[Term] = (),
        *,
        acts: bool = False,
    ) -> None:
        """`acts`: the last terms are something done, as in a duty or a ban."""
        distinct = {term.form: term for term in terms}
        own = len(distinct)
        distinct |= {term.form: term for term in topic if term.form not in distinct}
        self.terms = list(distinct.values())
        self._own = (1 << own) - 1
        self._topic = (1 << len(self.terms)) - 1 - self._own
        self._bits = {form: 1 << rank for rank, form in enumerate(distinct)}
        self._spoken = terms
        self._phrases = phrases
        self._act = list(zip(reversed(terms), _ACT_SHARES, strict=False))
        self._act_weight = _ACT if acts else 0
        self.found = cache(self._found)
        self.weight = cache(self._weight)

    @property
    def mass(self) -> float:
        """How much the claim says: a vague claim fits many rules."""
        return self.weight(self._own)

    def bit(self, term: Term) -> int:
        return self._bits[term.form]

    def fit(self, rule: Rule, prior: float = 0) -> Fit:
        said, said_loosely, phrases = self._union(rule.said)
        borrowed, borrowed_loosely, more_phrases = self._union(rule.borrowed)
        levels = (
            (said, 1.0),
            (said_loosely, _SYNONYM),
            (borrowed, _BORROWED),
            (borrowed_loosely, _BORROWED_SYNONYM),
            (self._union(rule.background)[1], _BACKGROUND),
        )
        coverage = self._share(levels, self._own)
        own = self._union(rule.specific)[1]
        held, done = said_loosely | borrowed_loosely, self.found(rule.act)[1]
        act = sum(
            share * (1 if done & self.bit(term) else 0.3 if held & self.bit(term) else 0)
            for term, share in self._act
        )
        rank = (
            coverage
            + self._act_weight * act
            + prior
            + _PHRASES * (phrases | more_phrases).bit_count() / (len(self._phrases) + 1)
            + _TOPIC * self._share(levels, self._topic)
            + _OWN_WORDS * self._share([(own, 1.0)], self._own)
            - _BULK * log(1 + sum(map(len, rule.said)) / 100)
        )
        return Fit(rule, coverage, rank, own, phrases | more_phrases, act, held)

    def share(self, text: str) -> float:
        return self._share([(self.found(text)[1], 1.0)], self._own)

    def nearness(self, figure: Figure, slot: Slot) -> float:
        """Whether the words beside the claim's figure also stand beside the rule's."""
        near = self.found(slot.near)[1]
        start, end = figure.quantity.start, figure.quantity.end
        total = shared = 0.0
        for term in self._spoken:
            gap = start - term.position if term.position < start else term.position - end
            weight = term.weight * exp(-gap / _REACH)
            total += weight
            shared += weight * bool(near & self.bit(term))
        return shared / total if total else 0

    def _share(self, levels: Iterable[tuple[int, float]], wanted: int) -> float:
        earned, left = 0.0, wanted
        for mask, credit in levels:
            earned += credit * self.weight(mask & left)
            left &= ~mask
        return earned / (self.weight(wanted) or 1)

    def _union(self, texts: Iterable[str]) -> tuple[int, int, int]:
        exact = loose = phrases = 0
        for text in texts:
            found = self.found(text)
            exact, loose, phrases = exact | found[0], loose | found[1], phrases | found[2]
        return exact, loose, phrases

    def _found(self, text: str) -> tuple[int, int, int]:
        """The terms in a squeezed text, those with their synonyms too, and the phrases."""
        exact = loose = 0
        has = text.__contains__
        for rank, term in enumerate(self.terms):
            if any(map(has, term.spellings)):
                exact |= 1 << rank
            elif any(map(has, term.synonyms)):
                loose |= 1 << rank
        phrases = sum(1 << rank for rank, phrase in enumerate(self._phrases) if has(phrase))
        return exact, exact | loose, phrases

    def _weight(self, mask: int) -> float:
        return sum(term.weight for rank, term in enumerate(self.terms) if mask >> rank & 1)
