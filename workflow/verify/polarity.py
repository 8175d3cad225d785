"""Each clause of the prose has the force of the rule that it restates.

The test is uneven on purpose. A ban or a duty needs a like rule that no other rule fits better.
A leave needs one permitting rule that holds all of its words, and must keep that rule's condition.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from data.law.modality import Modality, lifts, stances
from data.law.quantities import quantities
from data.law.text import squeeze
from workflow.verify.grounds import UnverifiedError
from workflow.verify.norms import Norm, clauses, condition_in, sentences, without_asides
from workflow.verify.vocabulary import PARTIES, Wording, negated, terms

_KEPT_SHARE = 0.7  # of the words of a condition
_BRACKETS = re.compile(r"\([^()]*\)")
_SENTENCE_INSIDE = re.compile(r"(?:[다요함됨음]|가능|허용|제외)[.)]")
_STATES_A_FIGURE = re.compile(r"(?:입니다|이다|이에요|예요)\.?\s*$")
_SWEEPING = re.compile(
    r"언제나|언제든|항상|얼마든|누구[나든에]|무조건|자유|마음|모든|모두|어떠?[한떤]|전혀|경우에도|[더이]라도"
)
_EITHER = re.compile("또는|혹은|거나|이나|어느 하나")


@dataclass(frozen=True)
class Claim:
    """A clause of the prose, and the rule that bears it out."""

    modality: Modality | None
    words: str
    norm: Norm

    @property
    def lenient(self) -> bool:
        return self.modality is not None and self.norm.lenient

    @property
    def conditional(self) -> bool:
        return bool(condition_in(self.words))


def claims_in(prose: str, norms: Sequence[Norm], evidence: str, *, summary: bool) -> list[Claim]:
    """A summary may allude to a condition, which a statement must spell out."""
    prose = _BRACKETS.sub(lambda aside: _unless_quoted(aside[0], evidence), prose)
    claims = []
    for sentence in sentences(prose):
        _check_embedded_leave(sentence, squeeze(without_asides(evidence)))
        if (
            lifts(sentence)
            and not any(modality for _, modality in clauses(sentence))
            and any(norm.exception for norm in norms)
        ):
            exceptions = [norm for norm in norms if norm.exception and lifts(norm.words)]
            claims.append(_leave(sentence, sentence, exceptions, summary))
            continue
        for words, modality in clauses(sentence):
            if modality and modality.lenient:
                alike = [norm for norm in norms if norm.modality is modality]
                claims.append(_leave(words, sentence, alike, summary))
            else:
                claims.append(_restatement(words, modality, norms))
    return claims


def _unless_quoted(aside: str, evidence: str) -> str:
    """Brackets may hold the evidence's own aside, or a name or figure, but no sentence."""
    if squeeze(aside) in squeeze(evidence):
        return ""
    if _SENTENCE_INSIDE.search(aside):
        raise UnverifiedError("has a remark in brackets that its evidence does not")
    return aside


def _leave(words: str, sentence: str, norms: Sequence[Norm], summary: bool) -> Claim:
    own = terms(words)
    fault = "permits or excuses what its evidence does not"
    for norm in norms:
        if not all(term in norm.wording for term in own) or not _same_negations(words, norm):
            continue
        if any(word not in norm.text for word in _SWEEPING.findall(words)) or (
            _EITHER.search(words) and not _EITHER.search(norm.text)
        ):
            fault = "is more sweeping than its evidence"
        elif not _keeps_condition(sentence, norm, summary):
            fault = f"leaves out the condition: {(norm.condition or norm.words)[:80]}"
        else:
            return Claim(norm.modality, words, norm)
    raise UnverifiedError(fault)


def _keeps_condition(sentence: str, norm: Norm, summary: bool) -> bool:
    if (norm.exception or condition_in(norm.condition)) and not condition_in(sentence):
        return False
    if summary:
        return True
    said = Wording(sentence)
    figures = {figure.amount for figure in quantities(sentence)}
    return all(figure.amount in figures for figure in quantities(norm.condition)) and all(
        sum(term in said for term in needed) >= _KEPT_SHARE * len(needed)
        for needed in (
            set(terms(part)) - PARTIES for part in (norm.condition, norm.topic, norm.words)
        )
    )


def _restatement(words: str, modality: Modality | None, norms: Sequence[Norm]) -> Claim:
    own = set(terms(words))
    fits = [
        (sum(term in norm.wording for term in own), len(own.intersection(terms(norm.words))))
        for norm in norms
    ]
    closest = [norm for norm, fit in zip(norms, fits, strict=True) if fit == max(fits)]
    if modality:
        closest = [norm for norm in closest if norm.modality is modality]
    elif not (quantities(words) and _STATES_A_FIGURE.search(words)):
        # Without its "must not" or its "if", a rule reads as a description of what is done.
        banned = any(norm.modality is Modality.FORBIDS for norm in closest)
        plain = [norm for norm in closest if norm.modality in (None, Modality.OBLIGES)]
        closest = [] if banned else plain
    if not closest:
        raise UnverifiedError("does not keep the force of its evidence (must, must not, may)")
    for norm in closest:
        if _same_negations(words, norm):
            return Claim(modality, words, norm)
    raise UnverifiedError("adds or drops a negation")


def _same_negations(words: str, norm: Norm) -> bool:
    theirs, ours = negated(norm.text), negated(words)
    always = {term for term, count in theirs.items() if term and norm.text.count(term) <= count}
    always.update(theirs.keys() & terms(norm.words)[-1:])  # the last word is the rule's own verb
    return set(ours) <= set(theirs) and always & set(terms(words)) <= set(ours)


def _check_embedded_leave(sentence: str, quoted: str) -> None:
    """할 수 있는 and 가능한 hint at leave without asserting it, so they must be the quote's own."""
    for stance in stances(sentence):
        hint = squeeze(sentence[max(0, stance.start - 3) : stance.end + 1])
        if stance.modality.lenient and not stance.asserted and hint not in quoted:
            raise UnverifiedError("suggests a leave that its evidence does not give")
