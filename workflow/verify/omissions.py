"""What a restatement may not leave out: the "if", "from when" and "for whom" of its rule."""

import re
from collections.abc import Iterator
from dataclasses import replace

from data.law.modality import Modality
from workflow.verify.norms import Norm, condition_in, topic_of
from workflow.verify.phrases import broken_phrase
from workflow.verify.vocabulary import PARTIES, Wording, amounts, terms

_KEPT_SHARE = 0.7  # of the words of a leave's condition
_CORE_SHARE = 0.35  # of the words that say what is banned or required
_LONGEST_CORE = 10
_CIRCUMSTANCE = (
    r"(?<!이\s)경우(?!,|\s?또는|와|로서[가-힣 ]{0,14}정하)"
    r"|(?<![가-힣])위(?:하여|해)|목적으로|[하되으]면\s|한하여|한정하여"
)
CIRCUMSTANCE = re.compile(_CIRCUMSTANCE)
_LIMIT = re.compile(
    rf"{_CIRCUMSTANCE}|려면|(?<!그\s)때(?:에|부터|까지)|[날일]로?부터|(?<!지체)(?<!지체\s)없이|이유로"
    r"|(?<=\s)이?[전후]에|에\s?대(?:하여|해서)는|(?<=주장)[하한]|(?<!해)당(?=\s\S{0,3}\s?\d)"
)
_LIMIT_OF_A_BAN = re.compile(
    rf"{_LIMIT.pattern}|(?<=[을를]\s[가-힣]{{2}})(?<!위반|고려|참작|포함)하여"
)
_OR_CLAUSE = re.compile(r"거나|경우(?:,|\s?또는)|그 밖[에의]")
_END_OF_AN_ACT = re.compile(r"하거나|하고,")
_OR_NOUN = re.compile(r"[,ㆍ·]|또는|이나\s|및")
_GOVERNED = re.compile(r"[가-힣][의을를이가에]\s+[가-힣]")
_SET_ELSEWHERE = re.compile(
    r"(?:이내|범위|이상|이하)[가-힣 ]{0,14}(?:령|위원회|원장)[가-힣 ]{1,4}정하"
)
_LISTED = re.compile(r"[가-힣]+(?:[ㆍ·][가-힣]+)+")
_EXCEPTED = re.compile(r"^.*제외하고는?")
_POINTER = re.compile(
    r"「[^」]*」|제\d\S*|같은 [조항호]|다음 ?각 ?[호목]의?"
    r"|어느 ?하나|그 외의?|^\s*이 경우|.{0,30}불구하고|^\s*다만,?"
)


def omitted(sentence: str, norm: Norm) -> str | None:
    """The words of the rule that this sentence needs and lacks."""
    said = Wording(sentence)
    norm = _up_to_the_act(sentence, norm)
    marker = _LIMIT_OF_A_BAN if norm.modality is Modality.FORBIDS else _LIMIT
    for phrase in limits(norm.scope, marker):
        if not _keeps(sentence, said, phrase, norm):
            return phrase
    if broken := broken_phrase(sentence, norm):
        return broken
    core = _needed(_LIMIT.split(norm.words.removeprefix(norm.topic))[-1])
    binding = norm.modality and not norm.lenient and not amounts(sentence)
    if binding and sum(term in said for term in core) < _CORE_SHARE * min(len(core), _LONGEST_CORE):
        return norm.words
    # An Act's "within 400%, as the decree sets" is not a limit of 400%.
    delegated = _SET_ELSEWHERE.search(norm.scope) if amounts(sentence) else None
    if delegated and not re.search("정[하한]", sentence):
        return f"{delegated[0]}는"
    return _omitted_from_leave(sentence, said, norm) if norm.lenient else None


def limits(scope: str, marker: re.Pattern[str]) -> Iterator[str]:
    for line in scope.splitlines():
        line, start = _EXCEPTED.sub("", line), 0  # an exception left unsaid gets a notice
        for match in marker.finditer(line):
            yield line[start : match.end()].strip()
            start = match.end()


def _heads(phrase: str) -> list[str]:
    """The last word of each of its alternatives, since Korean says the main thing last."""
    phrase = _LIMIT.sub(" ", phrase)
    if "다음 각" in phrase:
        phrase = phrase[phrase.rindex("다음 각") :]
    elif terms(rest := phrase.removeprefix(topic_of(phrase))):
        phrase = rest
    found = []
    for clause in _OR_CLAUSE.split(_POINTER.sub(" ", phrase)):
        nouns = _OR_NOUN.split(clause)
        # In 분실이나 도난의 통지 the alternatives share one head.
        for noun in [clause] if _GOVERNED.search(nouns[-1]) else nouns:
            found += terms(noun)[-1:]
    return found


def _up_to_the_act(sentence: str, norm: Norm) -> Norm:
    """What follows 거래하거나 or 거절하고, is another act, with conditions of its own."""
    act = terms(sentence)[-1:]
    for end in _END_OF_AN_ACT.finditer(norm.scope) if act and not norm.lenient else ():
        if terms(norm.scope[max(0, end.start() - 12) : end.start()])[-1:] == act:
            scope = norm.scope[: end.start()]
            return replace(norm, scope=scope, words=scope.splitlines()[-1])
    return norm


def _keeps(sentence: str, said: Wording, phrase: str, norm: Norm) -> bool:
    if not (needed := _heads(phrase)):
        return bool(condition_in(sentence))
    # In 위탁하여야 한다, from 위탁하는 경우에는 문서로 하여야 한다, the "if" has become the act.
    act = terms(sentence)[-1:]
    if act == needed and not condition_in(sentence) and norm.modality is Modality.OBLIGES:
        return False
    return any(head in said for head in needed)


def _needed(words: str) -> set[str]:
    """Of 사망ㆍ해산ㆍ파산 the asker may need only one."""
    return set(terms(_LISTED.sub(" ", _POINTER.sub(" ", words)))) - PARTIES


def _omitted_from_leave(sentence: str, said: Wording, norm: Norm) -> str | None:
    """A leave keeps its holder, its figures, and nearly every word of one of its cases."""
    if norm.exception and not condition_in(sentence) and not norm.topic:
        return norm.words
    if "모두" in norm.text and not re.search("모두|요건", sentence):
        return "요건을 모두"

    def kept(words: str) -> bool:
        needed = _needed(words)
        enough = sum(term in said for term in needed) >= _KEPT_SHARE * len(needed)
        return enough and amounts(words) <= amounts(sentence)

    for line in (norm.topic, *norm.scope.splitlines()):
        cases = [case for case in _OR_CLAUSE.split(condition_in(line) or line) if terms(case)]
        if cases and not any(map(kept, cases)):
            return line
    return None
