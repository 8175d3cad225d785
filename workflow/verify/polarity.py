"""Each clause of the prose is an abridgement of one rule, with that rule's force."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from data.korean.modality import Modality, lifts, stances
from data.korean.quantities import quantities
from data.law.text import squeeze
from workflow.verify.distortions import distortion
from workflow.verify.grounds import UnverifiedError
from workflow.verify.norms import Norm, clauses, condition_in, sentences, without_asides
from workflow.verify.vocabulary import Wording, amounts, terms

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
        # An exception without any "if" is its rule reversed.
        rules = [
            n for n in norms if condition_in(sentence) or n.topic or not (n.exception and n.lenient)
        ]
        lifted = [norm for norm in rules if norm.exception and _lifts(norm)]
        if lifted and lifts(sentence) and not any(modality for _, modality in parts):
            norm = _restated(sentence, lifted[0].modality, lifted)
            claims.append(Claim(norm.modality, norm))
            continue
        for words, modality in parts:
            alike = [norm for norm in rules if _has_force(norm, modality, words)]
            claims.append(Claim(modality, _restated(words, modality, alike)))
    return claims


def _lifts(norm: Norm) -> bool:
    return norm.lenient or lifts(norm.words)


def _has_force(norm: Norm, modality: Modality | None, words: str) -> bool:
    if modality:
        return norm.modality is modality
    # Without its "must not" or its "may", a rule reads as a description of what is done.
    states_a_figure = quantities(words) and _STATES_A_FIGURE.search(words)
    return bool(states_a_figure) or norm.modality in (None, Modality.OBLIGES)


def _restated(words: str, modality: Modality | None, norms: Sequence[Norm]) -> Norm:
    own = terms(words)
    if not (own or quantities(words)):
        raise UnverifiedError("says nothing that can be checked")

    def shared(norm: Norm) -> int:
        """A proviso or an item lends no force to words that are all its rule's or lead-in's."""
        its_own, around = Wording(norm.words), Wording(norm.context)
        telling = [term for term in own if term in its_own and term not in around]
        return len(telling) + len(amounts(words) & amounts(norm.words))

    faults = []
    fitting = [norm for norm in norms if all(term in norm.wording for term in own) and shared(norm)]
    for norm in sorted(fitting, key=lambda norm: (len(norm.lines), -shared(norm))):
        if not (distorted := distortion(words, modality, norm)):
            return norm
        faults.append(distorted)
    faults.append("is not one sentence of its evidence with the same force (must, must not, may)")
    raise UnverifiedError(faults[0])


def _check_embedded_leave(sentence: str, quoted: str) -> None:
    """할 수 있는 and 가능한 hint at leave without asserting it, so they must be the quote's own."""
    for stance in stances(sentence):
        hint = squeeze(sentence[max(0, stance.start - 3) : stance.end + 1])
        if stance.modality.lenient and not stance.asserted and hint not in quoted:
            raise UnverifiedError("suggests a leave that its evidence does not give")
