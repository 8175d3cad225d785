"""What the verified statements must show before a verdict may stand."""

import re
from collections.abc import Mapping, Sequence

from data.korean.modality import Modality
from data.law.source import Lane
from workflow.replies import Verdict
from workflow.verify.draft import handle
from workflow.verify.grounds import Grounds, UnverifiedError
from workflow.verify.norms import Norm, condition_in, has_title_of_a_ban
from workflow.verify.polarity import Claim
from workflow.verify.restoration import says_all
from workflow.verify.vocabulary import PARTIES, Wording, amounts, terms

Stated = Mapping[int, Sequence[Claim]]  # the claims of the verified statements, by evidence rank

TOP = 3  # the evidence that a verdict must rest on, and may not contradict
_NEAREST = 2  # the evidence whose flat ban always leads the answer
_ENDING = 30  # the characters in which a question says what it asks
# What a regulator or a court may do is no leave for a firm.
_A_POWER = re.compile(
    r"(?:위원회|감독원장?|원장|협회장?|거래소|법원|장관|정부|검사)[은는이가]\s"
    r"|(?:명할|명령할|조치를 할|정하여 고시할)\s?수"
)
_MAY_I = re.compile(r"도 ?(?:되|돼|될|됩|괜찮|무방|상관|문제)")
_ASKS_LEAVE = re.compile(rf"{_MAY_I.pattern}|가능|수 ?있|허용|불법|위반|걸리")
_ASKS_A_FIGURE = re.compile(r"몇|며칠|얼마|언제")
_ASKS_A_FACT = re.compile(rf"{_ASKS_A_FIGURE.pattern}|어떻게|어떤|무엇|뭐|누가|사례|판례")
_REFUSES = re.compile(r"거절하|거부하")
_HAS_AN_IF = re.compile(r"경우에는")
_CIRCUMSTANCE = re.compile(
    r"(?<!이\s)경우(?!,|\s?또는|와|로서[가-힣 ]{0,14}정하)"
    r"|(?<![가-힣])위(?:하여|해)|목적으로|[하되으]면\s|한하여|한정하여"
)
_SAVE_WHERE = re.compile(r"경우(?:를 제외하고| 이?외에)는")
_LISTS_CASES = re.compile(rf"각 ?[호목][가-힣 ]{{0,20}}{_SAVE_WHERE.pattern}")
_PENALTY = re.compile(r"징역|벌금|과태료|과징금")
_CAN_BE_MET = re.compile(r"초과|넘|(?<!사유 )없이|없으면|지 ?(?:아니하|않)고|전에")


def check_verdict(
    verdict: Verdict, stated: Stated, evidence: Sequence[Grounds], question: str
) -> list[int]:
    """Return the ranks of the evidence that the answer's first lines must give."""
    lead, ending = next(iter(stated)), question[-_ENDING:]
    precedent = verdict == "informational" and evidence[lead].citation.lane is Lane.CASES
    # A judgment's figure may be that of a law since repealed.
    outranked = precedent and evidence[0].citation.lane is not Lane.CASES
    if (min(stated) >= TOP and not precedent) or (outranked and _ASKS_A_FIGURE.search(ending)):
        raise UnverifiedError(f"ignores the best evidence, {handle(0)}")
    if all(c.lenient and c.norm.exception and c.norm.context.strip() for c in stated[lead]):
        raise UnverifiedError(f"rests on an exception in {handle(lead)} without stating its rule")
    if verdict == "prohibited":
        return [_prohibited(stated, evidence)]
    if verdict == "allowed":
        return [_allowed(stated, evidence, question)]
    if verdict == "conditional":
        return [_conditional(stated, evidence, question)]
    if not _MAY_I.search(question) and (
        _ASKS_A_FACT.search(ending) or not _ASKS_LEAVE.search(question)
    ):
        return [lead]
    # Under any label, what reads as a yes may not pass over a ban.
    _check_bans_stated(stated, evidence[:TOP])
    if _MAY_I.search(ending) and not evidence[0].citation.case and _forbids(stated.get(0, ())):
        raise UnverifiedError(f"is informational, but leave is asked and {handle(0)} forbids")
    bans = [rank for rank, grounds in enumerate(evidence[:_NEAREST]) if _bans_flatly(grounds)]
    return list(dict.fromkeys([*bans, lead]))


def check_restored(verdict: Verdict, grounds: Grounds, lines: Sequence[int], written: str) -> None:
    """The label must also fit the lines that lead the answer, whatever the model left out."""
    rules = [rule for rule in grounds.norms if set(rule.lines) <= set(lines)]
    whole = grounds.outline.words(lines)
    if verdict == "allowed" and not says_all(written, whole):
        raise UnverifiedError("cannot be allowed on a shortened rule; copy all of it")
    if verdict == "prohibited" and _LISTS_CASES.search(whole) and not _SAVE_WHERE.search(written):
        raise UnverifiedError("is prohibited, but leaves out the cases that the ban excepts")
    banned = any(
        ban in rules and _is_flat_ban(ban) and not (ban.exception or _PENALTY.search(ban.text))
        for ban in _bans(grounds)
    )
    way_out = any(rule.lenient and rule.exception for rule in rules)
    if banned and not way_out and verdict != "prohibited":
        raise UnverifiedError(f"is {verdict}, but its rule is a ban with no exception: prohibited")


def _bans_flatly(grounds: Grounds) -> bool:
    return any(_is_flat_ban(ban) and not ban.exception for ban in _bans(grounds))


def _bans(grounds: Grounds) -> list[Norm]:
    """A lead-in bans only what its items do, and what a court found unlawful turned on facts."""
    rules = [] if grounds.citation.case else grounds.norms
    lead_ins = {line for rule in rules if not rule.exception for line in rule.context.splitlines()}
    return [
        rule
        for rule in rules
        if rule.modality is Modality.FORBIDS and not rule.omission
        if not (rule.words in lead_ins and "다음" in rule.words)
    ]


def _is_flat_ban(norm: Norm) -> bool:
    """A cap, a ban on acting without consent and a ban on omitting can all be complied with."""
    return norm.modality is Modality.FORBIDS and not (
        norm.omission or _CAN_BE_MET.search(norm.words)
    )


def _prohibited(stated: Stated, evidence: Sequence[Grounds]) -> int:
    ranks = [
        rank
        for rank in range(TOP)
        for claim in stated.get(rank, ())
        if (claim.modality is Modality.FORBIDS and not claim.norm.omission)
        or (claim.modality is Modality.OBLIGES and _REFUSES.search(claim.norm.demand))
        # Below the best evidence, a ban for special circumstances is no answer.
        if rank == 0 or not _HAS_AN_IF.search(claim.norm.words)
    ]
    if not ranks:
        raise UnverifiedError("is prohibited, but no statement on the best evidence forbids")
    if (
        evidence[0].has(Modality.PERMITS)
        and not evidence[0].has(Modality.FORBIDS)
        and 0 not in stated
    ):
        raise UnverifiedError(f"does not state what {handle(0)} permits")
    return ranks[0]


def _allowed(stated: Stated, evidence: Sequence[Grounds], question: str) -> int:
    # Code cannot tell that a ban is about something else, so one near the top is never argued away.
    for rank, grounds in enumerate(evidence[:TOP]):
        if grounds.has(Modality.FORBIDS) or has_title_of_a_ban(grounds.citation):
            raise UnverifiedError(f"cannot be allowed, since {handle(rank)} forbids")
        duties = [claim for claim in stated.get(rank, ()) if claim.modality is Modality.OBLIGES]
        if grounds.has(Modality.OBLIGES) and not duties:
            raise UnverifiedError(f"cannot be allowed without the duty in {handle(rank)}")
    _check_bans_stated(stated, evidence)
    leaves = [claim.norm for claim in stated.get(0, ()) if claim.lenient]
    if evidence[0].citation.case or not any(_covers(leave, question) for leave in leaves):
        raise UnverifiedError(
            f"cannot be allowed: {handle(0)} does not plainly permit what was asked"
        )
    return 0


def _covers(leave: Norm, question: str) -> bool:
    """Whether a leave holds in the circumstances that the asker gives."""
    given = Wording(question)
    return (
        _answers(leave, question)
        and not leave.exception
        and amounts(question) <= amounts(leave.text)  # or the asker's may be past its limit
        and all(
            any(term in given for term in set(terms(phrase)) - PARTIES)
            for line in leave.scope.replace(leave.topic, "", 1).splitlines()
            for phrase in _CIRCUMSTANCE.split(line)[:-1]
        )
    )


def _answers(leave: Norm, question: str) -> bool:
    """Whether a leave is about every act for which leave is asked. Korean names the act last."""
    asked = [question[: match.start()] for match in _ASKS_LEAVE.finditer(question)]
    acts = [[term for term in terms(part) if term not in PARTIES][-1:] for part in asked]
    about_it = bool(acts) and all(act and act[0] in leave.wording for act in acts)
    return about_it and not _A_POWER.search(leave.text)


def _conditional(stated: Stated, evidence: Sequence[Grounds], question: str) -> int:
    _check_bans_stated(stated, evidence[:TOP])
    if 0 not in stated:
        raise UnverifiedError(f"ignores the best evidence, {handle(0)}")
    # A flat ban at the top is softened by its own exception, and by no duty.
    for rank, grounds in enumerate(evidence[:_NEAREST]):
        if _bans_flatly(grounds) and not (rank and _HAS_AN_IF.search(grounds.norms[0].words)):
            if not any(claim.lenient and claim.norm.exception for claim in stated[rank]):
                raise UnverifiedError(f"is conditional, but states no exception to {handle(rank)}")
            return rank
    for rank in sorted(stated):
        if rank < TOP and any(_sets_a_condition(claim, question) for claim in stated[rank]):
            return rank
    raise UnverifiedError("is conditional, but no statement gives the duty or the condition")


def _sets_a_condition(claim: Claim, question: str) -> bool:
    if claim.lenient:
        limited = condition_in(claim.norm.scope) or _CIRCUMSTANCE.search(claim.norm.scope)
        return bool(limited) and _answers(claim.norm, question)
    return claim.modality is not None and not _is_flat_ban(claim.norm)


def _check_bans_stated(stated: Stated, evidence: Sequence[Grounds]) -> None:
    for rank, grounds in enumerate(evidence):
        claims, bans = stated.get(rank, ()), _bans(grounds)
        # A proviso's ban matters to whoever relies on the leave that it limits.
        relied_on = any(claim.lenient for claim in claims)
        if (_bans_flatly(grounds) or (bans and relied_on)) and not _forbids(claims):
            raise UnverifiedError(f"does not state what {handle(rank)} forbids")
        if not claims and not all(ban.exception for ban in bans):
            raise UnverifiedError(f"does not state what {handle(rank)} forbids")


def _forbids(claims: Sequence[Claim]) -> bool:
    return any(claim.modality is Modality.FORBIDS for claim in claims)
