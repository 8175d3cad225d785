"""Each clause of the prose is an abridgement of one rule, with that rule's force."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from data.law.modality import Modality, lifts, stances
from data.law.quantities import quantities
from data.law.text import squeeze
from workflow.verify.distortions import distortion
from workflow.verify.grounds import UnverifiedError
from workflow.verify.norms import Norm, clauses, sentences, without_asides
from workflow.verify.omissions import omitted
from workflow.verify.vocabulary import Wording, amounts, terms

_LONGEST_HINT = 120
_STATES_A_FIGURE = re.compile(r"(?:입니다|이다|이에요|예요)\.?\s*$")


@dataclass(frozen=True)
class Claim:
    """A clause of the prose, and the rule that bears it out."""

    modality: Modality | None
    norm: Norm

    @property
    def lenient(self) -> bool:
        return self.modality is not None and self.norm.lenient


def claims_in(prose: str, norms: Sequence[Norm], evidence: str) -> list[Claim]:
    claims = []
    for sentence in sentences(prose):
        _check_embedded_leave(sentence, squeeze(without_asides(evidence)))
        parts = list(clauses(sentence))
        lifted = [norm for norm in norms if norm.exception and _lifts(norm)]
        if lifted and lifts(sentence) and not any(modality for _, modality in parts):
            norm = _restated(sentence, sentence, lifted[0].modality, lifted)
            claims.append(Claim(norm.modality, norm))
            continue
        for words, modality in parts:
            alike = [norm for norm in norms if _has_force(norm, modality, words)]
            claims.append(Claim(modality, _restated(words, sentence, modality, alike)))
    return claims


def _lifts(norm: Norm) -> bool:
    return norm.lenient or lifts(norm.words)


def _has_force(norm: Norm, modality: Modality | None, words: str) -> bool:
    if modality:
        return norm.modality is modality
    # Without its "must not" or its "may", a rule reads as a description of what is done.
    states_a_figure = quantities(words) and _STATES_A_FIGURE.search(words)
    return bool(states_a_figure) or norm.modality in (None, Modality.OBLIGES)


def _restated(words: str, sentence: str, modality: Modality | None, norms: Sequence[Norm]) -> Norm:
    own = terms(words)
    if not (own or quantities(words)):
        raise UnverifiedError("says nothing that can be checked")
    faults = []
    for norm in norms:
        its_own = Wording(norm.words)
        used = any(term in its_own for term in own) or amounts(words) & amounts(norm.words)
        if not (used and all(term in norm.wording for term in own)):
            continue
        if distorted := distortion(words, modality, norm):
            faults.append(distorted)
        elif missing := omitted(sentence, norm):
            faults.insert(0, f"leaves out: {missing[-_LONGEST_HINT:]}")
        else:
            return norm
    faults.append("is not one sentence of its evidence with the same force (must, must not, may)")
    raise UnverifiedError(faults[0])


def _check_embedded_leave(sentence: str, quoted: str) -> None:
    """할 수 있는 and 가능한 hint at leave without asserting it, so they must be the quote's own."""
    for stance in stances(sentence):
        hint = squeeze(sentence[max(0, stance.start - 3) : stance.end + 1])
        if stance.modality.lenient and not stance.asserted and hint not in quoted:
            raise UnverifiedError("suggests a leave that its evidence does not give")
