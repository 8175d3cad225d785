"""Ways in which a clause can use a rule's words and its force, and still say something else."""

import re

from data.korean.modality import Modality
from data.law.text import squeeze
from workflow.verify.norms import Norm, topic_of
from workflow.verify.vocabulary import Wording, amounts, first_astray, negated, terms

_SWEEPING = re.compile(
    r"언제나|언제든|항상|얼마든|누구[나든에]|무조건|자유|마음|모든|모두|어떠?[한떤]|전혀|거의"
    r"|경우에도|경우[와나든]|[더이]라도"
)
_LINK = re.compile(r"(?P<either>또는|혹은|거나|이나\s)|(?P<both>및|그리고)")
_NEXT_LINK = re.compile(r"(?P<either>또는|혹은|거나|이나|경우,|^나)|(?P<both>및|[하이]고|^[와과])")
_ONLY = re.compile(r"(?<![다지미])만(?=\s)|한하여|한해|한정")
_BEFORE_OR_AFTER = re.compile(r"(?<![가-힣])이?(전|후|뒤)(?=에|까지|\s)")
_CAN_OR_CANNOT = re.compile(r"(.{4}수)([있없])")
_DOES_NOT = re.compile(r"(?:않|아니|아닙|없)[가-힣]{0,3}\.?\s*$")
_PARTY = (
    r"(고객|[가-힣]{2}자|(?<=\s)자|회사|증권사|기관|주체|직원|임원|위원회|원장|협회|감시인"
    r"|신청인|주주)등?"
)
_TOPIC_PARTY = re.compile(rf"{_PARTY}[은는]$")
_SUBJECT = re.compile(rf"[가-힣]*{_PARTY}[은는]\s")
_OWNER = re.compile(rf"[가-힣]*{_PARTY}의 (?=([가-힣]{{2}}))")
_AS_A_FACT = re.compile(r"([가-힣]{2})(?:합니다|됩니다|한다|된다)")
_CASE = re.compile(
    r"([가-힣]{2,}?)(?:([은는이가])|([을를])|(에게)|(으?로부터|에게서)|(으?로))(?![가-힣])"
)
_SUBJECT_CASE, _OBJECT_CASE = 2, 3  # groups of _CASE


def distortion(words: str, modality: Modality | None, norm: Norm) -> str | None:
    """What is wrong with these words as a restatement of this rule, if anything."""
    lines = [Wording(line) for line in norm.text.splitlines() if line.strip()]
    if term := first_astray(terms(_SUBJECT.sub("", words)), lines, Wording(norm.loose)):
        return f"puts {term} where its evidence does not; keep the evidence's words in their order"
    if not amounts(words) <= amounts(norm.text):
        return "takes a figure from another rule"
    undone = modality is None and norm.modality is Modality.OBLIGES and _DOES_NOT.search(words)
    if undone or not _same_negations(words, norm):
        return "adds or drops a negation"
    if not _same_party(words, norm) or not _same_roles(words, norm) or _new_owner(words, norm):
        return "gives the rule to another party or thing"
    if any(word not in norm.text for word in _SWEEPING.findall(words)):
        return "is more sweeping than its evidence"
    if not _same_links(words, norm):
        return "changes an and, or, before or after"
    for act in _AS_A_FACT.findall(words):
        if f"{act}할수있" in squeeze(norm.words):
            return "states as certain what its evidence only permits"
    if modality and modality.lenient:
        return None
    # "Only A may not" lets everyone else.
    if _ONLY.search(words) and not _ONLY.search(norm.text):
        return "narrows the rule with an 'only'"
    # From "to recommend it, you must wait" it does not follow that you must recommend it.
    scope = Wording(norm.demand) if norm.modality is Modality.OBLIGES else norm.wording
    if modality and any(act not in scope for act in terms(words)[-1:]):
        return "is about another act than its evidence"
    return None


def _same_negations(words: str, norm: Norm) -> bool:
    quoted = squeeze(norm.text)
    for match in _CAN_OR_CANNOT.finditer(squeeze(words)):
        opposite = match[1] + ("없" if match[2] == "있" else "있")
        if match[0] not in quoted and opposite in quoted and not norm.exception:
            return False
    theirs, ours = negated(norm.text), negated(words)
    always = {term for term, count in theirs.items() if term and norm.text.count(term) <= count}
    always.update(negated(norm.words).keys() & terms(norm.words)[-1:])  # the rule's own verb
    return set(ours) <= set(theirs) and always & set(terms(words)) <= set(ours)


def _same_party(words: str, norm: Norm) -> bool:
    ours = _TOPIC_PARTY.search(topic_of(words))
    topics = [topic_of(line) for line in norm.text.splitlines()]
    named = ours and any(map(_TOPIC_PARTY.search, topics))
    # 회사의 대주주 is not the 회사, though 회사의 임직원 act for it.
    bound = re.sub(r"\S+의 (?=\S*주주)", "", " ".join(topics))
    return not (ours and named) or ours[1] in Wording(bound)


def _new_owner(words: str, norm: Norm) -> bool:
    """임직원의 착오 does not become 투자자의 착오."""
    for match in _OWNER.finditer(words):
        owners = [other[0] for other in _OWNER.finditer(norm.text) if other[2] == match[2]]
        if owners and match[1] not in Wording(" ".join(owners)) and match[0] not in norm.text:
            return True
    return False


def _same_roles(words: str, norm: Norm) -> bool:
    """이용자에게 does not become 이용자가. A thing may turn from object to subject."""
    theirs = [(match[1], match.lastindex) for match in _CASE.finditer(norm.text)]
    for match in _CASE.finditer(words):
        noun = match[1]
        roles = [role for other, role in theirs if other == noun]
        if not re.search(f"{_PARTY}$", noun) and match.lastindex == _SUBJECT_CASE:
            continue
        if roles and len(roles) == norm.text.count(noun) and match.lastindex not in roles:
            return match.lastindex == _OBJECT_CASE and _SUBJECT_CASE in roles
    return True


def _same_links(words: str, norm: Norm) -> bool:
    sides = [{side == "전" for side in _BEFORE_OR_AFTER.findall(t)} for t in (words, norm.text)]
    if sides[1] and not sides[0] <= sides[1]:
        return False
    quoted = squeeze(norm.text)
    for match in _LINK.finditer(words):
        left = words[: match.start()].removesuffix("하").removesuffix("이").split()
        anchor = next((a for n in (2, 1) if (a := "".join(left[-n:])) in quoted), "")
        # The next link in the rule, after the same words, must be of the same kind.
        after = (_NEXT_LINK.search(rest) for rest in quoted.split(anchor)[1:]) if anchor else ()
        kinds = {link.lastgroup for link in after if link}
        if kinds and match.lastgroup not in kinds:
            return False
    return True
