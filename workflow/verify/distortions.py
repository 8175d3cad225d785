"""Ways in which a clause can keep a rule's words and its force, and still say something else."""

import re

from data.law.modality import Modality
from data.law.quantities import quantities
from data.law.text import squeeze
from workflow.verify.norms import Norm, condition_in, topic_of
from workflow.verify.vocabulary import PARTIES, Wording, negated, terms

_KEPT_SHARE = 0.7  # of the words of a condition
_SWEEPING = re.compile(
    r"언제나|언제든|항상|얼마든|누구[나든에]|무조건|자유|마음|모든|모두|어떠?[한떤]|전혀|거의"
    r"|경우에도|경우[와나든]|[더이]라도"
)
_EITHER = re.compile(r"또는|혹은|거나|이나|어느 하나")
_ONLY = re.compile(r"(?<![다지미])만(?=\s)|한하여|한해|한정")
_CAN_OR_CANNOT = re.compile(r"(.{4}수)([있없])")
_DOES_NOT = re.compile(r"(?:않|아니|아닙|없)[가-힣]{0,3}\.?\s*$")
_PARTY = re.compile(
    r"(고객|투자자|소비자|위탁자|회사|증권사|업자|직원|임원|위원회|원장|협회|감시인)등?[은는]$"
)


def distortion(words: str, modality: Modality | None, norm: Norm) -> str | None:
    """What is wrong with these words as a restatement of this rule, if anything."""
    undone = modality is None and norm.modality is Modality.OBLIGES and _DOES_NOT.search(words)
    if undone or not _same_negations(words, norm):
        return "adds or drops a negation"
    if not _same_party(words, norm):
        return "gives the rule to another party"
    if any(word not in norm.text for word in _SWEEPING.findall(words)):
        return "is more sweeping than its evidence"
    if modality and modality.lenient:
        widened = _EITHER.search(condition_in(words)) and not _EITHER.search(
            norm.condition + norm.words
        )
        return "widens a condition" if widened else None
    # "Only A may not" lets everyone else.
    if _ONLY.search(words) and not _ONLY.search(norm.text):
        return "narrows the rule with an 'only'"
    # From "to recommend it, you must wait" it does not follow that you must recommend it.
    scope = Wording(norm.demand) if norm.modality is Modality.OBLIGES else norm.wording
    if (modality or not quantities(words)) and any(act not in scope for act in terms(words)[-1:]):
        return "is about another act than its evidence"
    return None


def keeps_condition(sentence: str, norm: Norm, *, summary: bool) -> bool:
    """A summary may allude to the condition of a leave, which a statement must spell out."""
    given = condition_in(sentence)
    if any(term not in Wording(f"{norm.condition} {norm.words}") for term in terms(given)[-1:]):
        return False
    binding = norm.exception or quantities(norm.condition) or "경우" in norm.condition
    if not given and (binding or (condition_in(norm.condition) and not summary)):
        return False
    if summary:
        return True
    said, figures = Wording(sentence), {figure.amount for figure in quantities(sentence)}
    parts = (set(terms(part)) - PARTIES for part in (norm.condition, norm.topic, norm.words))
    return all(figure.amount in figures for figure in quantities(norm.condition)) and all(
        sum(term in said for term in needed) >= _KEPT_SHARE * len(needed) for needed in parts
    )


def _same_negations(words: str, norm: Norm) -> bool:
    quoted = squeeze(norm.text)
    for match in _CAN_OR_CANNOT.finditer(squeeze(words)):
        opposite = match[1] + ("없" if match[2] == "있" else "있")
        if match[0] not in quoted and opposite in quoted and not norm.exception:
            return False
    theirs, ours = negated(norm.text), negated(words)
    always = {term for term, count in theirs.items() if term and norm.text.count(term) <= count}
    always.update(theirs.keys() & terms(norm.words)[-1:])  # the last word is the rule's own verb
    return set(ours) <= set(theirs) and always & set(terms(words)) <= set(ours)


def _same_party(words: str, norm: Norm) -> bool:
    ours = _PARTY.search(topic_of(words))
    topics = [topic for line in norm.text.splitlines() if _PARTY.search(topic := topic_of(line))]
    return not (ours and topics) or ours[1] in Wording(" ".join(topics))
