"""The small words that turn a rule round: a "without", or the other party as its subject."""

import re

from data.korean.modality import stances
from workflow.check.evidence.fit import Fit
from workflow.check.evidence.rules import Rule
from workflow.check.judging.findings import Scene
from workflow.check.reading.terms import Term

_NEGATOR = re.compile(
    r"지[는도]? ?(?:아니|않|못)(?![할을] 것)|없[이는다었으고어]|아[니닌](?![하한할함되된])"
    r"|(?<![가-힣])(?:안|못) |외[의에]|전(?:에도|이?라도)"
)
_PREFIXED = re.compile(
    r"(?<![가-힣])(?:부(?=적[합정])|비(?=공개|상장|실명)|미(?=[공신등제])"
    r"|무(?=[인등허자]))[가-힣]{2}"
)
_NEGATIVE_ENDING = re.compile(
    r"(?:아니[하한합함다며고]|아닙|아님|않|없|못|제외|면제"
    r"|빠진)[가-힣]{0,5}(?: 것으로 [가-힣]{2,5})?[.,\s]*$"
)
_REACH = 14
_PARTIES = {
    "고객": re.compile("고객|투자자|소비자|이용자|정보주체|피해자"),
    "회사": re.compile("회사|증권사|업자|사업자|처리자|판매사"),
}
BURDEN = re.compile(r"입증|증명")
_SUBJECT = re.compile(r"([가-힣]+?)등?(?:[이가은는]|에게)(?= )")


def negated(scene: Scene, fit: Fit) -> tuple[bool, bool]:
    """Whether the claim denies a word that the rule affirms, and the other way round."""
    shared = [term for term in scene.claim.terms if fit.held & scene.matcher.bit(term)]
    rule = fit.rule
    ours, theirs = _denied(scene.claim.body), _denied(f"{rule.lead_in}\n{rule.words}")
    spoken = "".join(f"{rule.lead_in}{rule.words}".split())
    we_deny = any(
        not any(_in(term, other) for term in hit for other in theirs)
        for stretch in ours
        if (hit := [t for t in shared if _in(t, stretch, loosely=False) and _in(t, spoken)])
    )
    they_deny = any(
        not any(_in(term, other, loosely=False) for term in hit for other in ours)
        for stretch in _denied(rule.words)
        if (hit := [term for term in shared if _in(term, stretch)])
    )
    return we_deny, they_deny


def ends_negatively(words: str) -> bool:
    return bool(_NEGATIVE_ENDING.search(words[-40:]))


def parties_differ(body: str, rule: Rule) -> tuple[str, str] | None:
    """Who must prove it, or whose duty it is: the customer's or the firm's."""
    ours, theirs = _bearer(body), _bearer(f"{rule.lead_in} {rule.words}")
    return (ours, theirs) if ours and theirs and ours != theirs else None


def _bearer(words: str) -> str | None:
    subjects = [(found[1], found[0]) for found in _SUBJECT.finditer(words)]
    if BURDEN.search(words):
        bearers = [noun for noun, word in subjects if not word.endswith("에게") or "책임" in words][
            ::-1
        ]
    else:
        bearers = [noun for noun, word in subjects if word.endswith(("은", "는"))][:1]
    parties = (
        name for noun in bearers for name, party in _PARTIES.items() if party.search(noun[-4:])
    )
    return next(parties, None)


def _denied(words: str) -> list[str]:
    """The words just before each negation, other than that of the sentence's own "must not"."""
    modal = [(stance.start, stance.end) for stance in stances(words) if stance.asserted]
    stretches = [found[0] for found in _PREFIXED.finditer(words)]
    for found in _NEGATOR.finditer(words):
        if not any(start - 1 <= found.start() < end for start, end in modal):
            before = words[max(0, found.start() - _REACH) : found.start() + 1]
            stretches.append("".join(before.split()[-3:]))
    return stretches


def _in(term: Term, text: str, *, loosely: bool = True) -> bool:
    spellings = (*term.spellings, *(term.synonyms if loosely else ()))
    return len(term.form) > 1 and any(spelling in text for spelling in spellings)
