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
from workflow.verify.distortions import distortion, keeps_condition
from workflow.verify.grounds import UnverifiedError
from workflow.verify.norms import Norm, clauses, condition_in, sentences, without_asides
from workflow.verify.vocabulary import negated, terms

_STATES_A_FIGURE = re.compile(r"(?:입니다|이다|이에요|예요)\.?\s*$")
_POINTS_BELOW = re.compile(r"(?:다음과|아래와) 같")
_WILL_DO = re.compile(r"면 ?[되된됩돼]")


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


def _leave(words: str, sentence: str, norms: Sequence[Norm], summary: bool) -> Claim:
    own = terms(words)
    fault = "permits or excuses what its evidence does not; state the ban or the duty instead"
    for norm in norms:
        if not all(term in norm.wording for term in own):
            continue
        if distorted := distortion(words, norm.modality, norm):
            fault = distorted
        elif not keeps_condition(sentence, norm, summary=summary):
            fault = f"leaves out the condition: {(norm.condition or norm.words)[:80]}"
        else:
            return Claim(norm.modality, words, norm)
    raise UnverifiedError(fault)


def _restatement(words: str, modality: Modality | None, norms: Sequence[Norm]) -> Claim:
    own, figures = set(terms(words)), quantities(words)
    # With nothing named, 됩니다 and 하면 됩니다 can only be read as a yes.
    if not (own or figures) and (modality is None or _WILL_DO.search(words)):
        if _POINTS_BELOW.search(words) and not negated(words):
            return Claim(None, words, Norm(None, ""))
        raise UnverifiedError("says nothing that can be checked")
    fits = [
        (sum(term in norm.wording for term in own), len(own.intersection(terms(norm.words))))
        for norm in norms
    ]
    closest = [norm for norm, fit in zip(norms, fits, strict=True) if fit == max(fits)]
    if modality:
        closest = [norm for norm in closest if norm.modality is modality]
    elif not (figures and _STATES_A_FIGURE.search(words)):
        # Without its "must not" or its "if", a rule reads as a description of what is done.
        banned = any(norm.modality is Modality.FORBIDS for norm in closest)
        plain = [norm for norm in closest if norm.modality in (None, Modality.OBLIGES)]
        closest = [] if banned else plain
    fault: str | None = "does not keep the force of its evidence (must, must not, may)"
    for norm in closest:
        if (fault := distortion(words, modality, norm)) is None:
            return Claim(modality, words, norm)
    raise UnverifiedError(fault)


def _check_embedded_leave(sentence: str, quoted: str) -> None:
    """할 수 있는 and 가능한 hint at leave without asserting it, so they must be the quote's own."""
    for stance in stances(sentence):
        hint = squeeze(sentence[max(0, stance.start - 3) : stance.end + 1])
        if stance.modality.lenient and not stance.asserted and hint not in quoted:
            raise UnverifiedError("suggests a leave that its evidence does not give")
