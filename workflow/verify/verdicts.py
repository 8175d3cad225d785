"""What the verified statements must show before a verdict may stand."""

import re
from collections.abc import Mapping, Sequence

from data.law.modality import Modality
from data.law.quantities import quantities
from data.law.source import Lane
from workflow.replies import Verdict
from workflow.verify.draft import handle
from workflow.verify.grounds import Grounds, UnverifiedError
from workflow.verify.norms import has_title_of_a_ban
from workflow.verify.polarity import Claim
from workflow.verify.vocabulary import PARTIES, terms

TOP = 3  # the evidence that a verdict must rest on, and may not contradict
# What a regulator or a court may do is no leave for a firm.
_A_POWER = re.compile(
    r"(?:위원회|감독원장?|원장|협회장?|거래소|법원|장관|정부|검사)[은는이가]\s"
    r"|(?:명할|명령할|조치를 할|정하여 고시할)\s?수"
)


def check_verdict(
    verdict: Verdict,
    conclusion: Sequence[Claim],
    stated: Mapping[int, Sequence[Claim]],
    evidence: Sequence[Grounds],
    question: str,
) -> None:
    """`stated` holds the claims of the verified statements, by the rank of their evidence."""
    if min(stated) >= TOP:
        raise UnverifiedError(f"ignores the best evidence, {handle(0)}")
    forces = {claim.modality for claim in conclusion}
    leaves = [claim for claim in conclusion if claim.lenient]
    if verdict == "prohibited":
        _check_prohibited(forces, bool(leaves), stated, evidence)
    elif verdict == "allowed":
        if not leaves or Modality.FORBIDS in forces:
            raise UnverifiedError("is allowed, but the conclusion does not say so")
        _check_allowed(stated, evidence, question)
    elif verdict == "conditional":
        if Modality.OBLIGES not in forces and not any(claim.conditional for claim in conclusion):
            raise UnverifiedError("is conditional, but the conclusion names no duty or condition")
        _check_conditional(stated, evidence)
    # Under any label, a leave is a leave.
    if any(not claim.conditional for claim in leaves):
        _check_allowed(stated, evidence, question)
    elif any(claim.lenient for claims in stated.values() for claim in claims):
        _check_stated(Modality.FORBIDS, stated, evidence[:TOP])


def _check_prohibited(
    forces: set[Modality | None],
    lenient: bool,
    stated: Mapping[int, Sequence[Claim]],
    evidence: Sequence[Grounds],
) -> None:
    if Modality.FORBIDS not in forces or lenient:
        raise UnverifiedError("is prohibited, but the conclusion does not say so")
    if not any(_states(Modality.FORBIDS, stated.get(rank, ())) for rank in range(TOP)):
        raise UnverifiedError("is prohibited, but no statement on the best evidence forbids")
    if not evidence[0].has(Modality.FORBIDS):
        _check_stated(Modality.PERMITS, stated, evidence[:1])


def _check_allowed(
    stated: Mapping[int, Sequence[Claim]], evidence: Sequence[Grounds], question: str
) -> None:
    # Code cannot tell that a ban is about something else, so one near the top is never argued away.
    for rank, grounds in enumerate(evidence[:TOP]):
        if grounds.has(Modality.FORBIDS) or has_title_of_a_ban(grounds.citation):
            raise UnverifiedError(f"cannot be allowed, since {handle(rank)} forbids")
    _check_stated(Modality.FORBIDS, stated, evidence)
    _check_stated(Modality.OBLIGES, stated, evidence[:TOP])
    if 0 not in stated:
        raise UnverifiedError(f"ignores the best evidence, {handle(0)}")
    # Korean names the act last. A figure that the rule does not have may be past its limit.
    acts = [term for term in terms(question) if term not in PARTIES][-1:]
    figures = {figure.amount for figure in quantities(question)}
    if not any(
        claim.lenient
        and not claim.norm.exception
        and not _A_POWER.search(claim.norm.text)
        and any(act in claim.norm.wording for act in acts)
        and figures <= {figure.amount for figure in quantities(claim.norm.text)}
        for rank, grounds in enumerate(evidence[:TOP])
        if grounds.citation.lane is not Lane.CASES
        for claim in stated.get(rank, ())
    ):
        raise UnverifiedError("cannot be allowed: no quoted rule plainly permits what was asked")


def _check_conditional(stated: Mapping[int, Sequence[Claim]], evidence: Sequence[Grounds]) -> None:
    _check_stated(Modality.FORBIDS, stated, evidence[:TOP])
    # A flat ban at the top is not softened by a duty found further down.
    ranks = [0] if evidence[0].has(Modality.FORBIDS) else list(stated)
    if not any(
        claim.modality is Modality.OBLIGES or (claim.modality and claim.conditional)
        for rank in ranks
        for claim in stated[rank]
    ):
        raise UnverifiedError("is conditional, but no statement gives the duty or the exception")


def _check_stated(
    modality: Modality, stated: Mapping[int, Sequence[Claim]], evidence: Sequence[Grounds]
) -> None:
    for rank, grounds in enumerate(evidence):
        if grounds.has(modality) and not _states(modality, stated.get(rank, ())):
            raise UnverifiedError(f"does not state that {handle(rank)} {modality}")


def _states(modality: Modality, claims: Sequence[Claim]) -> bool:
    return any(claim.modality is modality for claim in claims)
