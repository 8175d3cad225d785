"""Words that may be deleted only together: half of a phrase is another rule."""

import re
from collections.abc import Iterator

from data.law.modality import Modality
from data.law.quantities import quantities
from workflow.verify.norms import Norm, topic_of
from workflow.verify.vocabulary import Wording, amounts, negated, terms

# Each narrows the word that follows it.
_QUALIFIER = re.compile(
    r"(?<![가-힣])(?P<word>[일월연]별|연간|평균|외국|해외|\d종|양(?=\s당사자)|신규|최초"
    r"|일반(?=[가-힣]{2,}자)|(?P<lacking>[가-힣]+)(?=\s(?:없는|아니한|않은)\s))"
    r"(?:로|의|\s(?:없는|아니한|않은))?\s?(?=(?P<head>[가-힣]+))"
)
_NAMED_ELSEWHERE = re.compile(r"(?:원장|위원회|협회|협회장)[이가] 정하는 (?P<head>[가-힣]+)")
_A_PART = re.compile(r"\s중 (?P<word>[가-힣]+)에 ?[대관]하여")
_DAY_BEFORE = re.compile(r"(?P<day>[가-힣]+일)의? ?(?:전일|전날|다음 ?날)")
_IN_ADVANCE = re.compile(r"미리|사전")
_UNLESS = re.compile(r"\S+\s\S*지 ?(?:아니하|않)고는")
_BOTH = re.compile(r"([가-힣]+)(?: 및|(?<=[인자])[과와]) ([가-힣]+)")
_MEANS = re.compile(r"(?<![가-힣])(?:[가-힣]+, )*[가-힣]+ 또는 [가-힣]+(?=으로\s)")
_NEXT_BRANCH = re.compile(r"(?<=[고며을를]) ?,\s")
_OBJECT = re.compile(r"[을를]\s")
_IF = re.compile(r"경우에는")


def broken_phrase(sentence: str, norm: Norm) -> str | None:
    """The words of the rule that this sentence keeps only a part of."""
    said = Wording(sentence)
    for check in (_qualifiers, _bounds, _halves, _branches):
        if phrase := next(check(sentence, said, norm), None):
            return phrase
    return None


def _says(said: Wording, words: str) -> bool:
    found = terms(words)
    return bool(found) and all(term in said for term in found)


def _clauses_before(norm: Norm) -> str:
    return norm.context.rpartition("\n")[2]


def _qualifiers(sentence: str, said: Wording, norm: Norm) -> Iterator[str]:
    """외국 집합투자업자 is not every 집합투자업자."""
    subject = topic_of(_clauses_before(norm))
    for match in _QUALIFIER.finditer(f"{subject}\n{norm.scope}"):
        word, head = match["word"], match["head"]
        kept = word in sentence or (match["lacking"] and all(t in said for t in terms(word)))
        if _says(said, head) and not kept:
            yield f"{match[0]}{head}"
    for match in _NAMED_ELSEWHERE.finditer(norm.scope):
        if _says(said, match["head"]) and not re.search("정[하한]", sentence):
            yield match[0]


def _bounds(sentence: str, said: Wording, norm: Norm) -> Iterator[str]:
    """How much of it, by when, and unless what."""
    yield from (part[0] for part in _A_PART.finditer(norm.words) if not _says(said, part["word"]))
    for match in _DAY_BEFORE.finditer(norm.scope):
        if match["day"] in sentence and not _DAY_BEFORE.search(sentence):
            yield match[0]
    advance = _IN_ADVANCE.search(norm.words) if norm.modality is Modality.OBLIGES else None
    if advance and not (_IN_ADVANCE.search(sentence) or "전에" in sentence):
        yield advance[0]
    if (unless := _UNLESS.search(norm.words)) and not negated(sentence):
        yield unless[0]


def _halves(sentence: str, said: Wording, norm: Norm) -> Iterator[str]:
    """A penalty keeps both its kinds, and a duty both its objects and its choice of means."""
    penalties = ("징역", "벌금")
    if all(kind in norm.text for kind in penalties) and sum(k in sentence for k in penalties) == 1:
        yield "징역 또는 벌금"
    if norm.modality is not Modality.OBLIGES or re.search(r"\s등", sentence):
        return
    # A duty of two parties is the duty of each.
    demand = _IF.split(norm.words.removeprefix(_parties(norm.topic)))[-1]
    for both in _BOTH.finditer(demand):
        left, right = both.groups()
        before = Wording(sentence.rpartition(right)[0] or sentence)
        if terms(left) and terms(right) and _says(before, left) != _says(said, right):
            yield both[0]
    for means in _MEANS.finditer(demand):
        if sum(_says(said, choice) for choice in re.split(r", | 또는 ", means[0])) == 1:
            yield means[0]


def _parties(topic: str) -> str:
    return topic if re.search(r"(?:자|사|원|관)등?[은는]$", topic) else ""


def _branches(sentence: str, said: Wording, norm: Norm) -> Iterator[str]:
    """Of "if A, then X, and if B, then Y" no sentence makes "if A, then Y"."""
    earlier, *others = _NEXT_BRANCH.split(f"{_clauses_before(norm)} {norm.words}")
    supposed = Wording(sentence.rpartition("경우")[0] or sentence)
    for branch in others:
        known = Wording(earlier)
        opening = _IF.split(branch)[0] if _IF.search(branch) else topic_of(branch)
        rest = branch.removeprefix(opening)
        its_own = [term for term in terms(opening) if term not in known]
        borrowed = amounts(rest) & amounts(sentence) - amounts(earlier) or any(
            term in said and term not in known for term in terms(_OBJECT.split(rest)[0])
        )
        given = supposed if _IF.search(branch) else said
        if borrowed and its_own and not any(term in given for term in its_own):
            yield opening
        yield from _misplaced_periods(sentence, known, branch)
        earlier += f" {branch}"


def _misplaced_periods(sentence: str, earlier: Wording, branch: str) -> Iterator[str]:
    """The deadline of a later duty is not that of an earlier one."""
    own = Wording(branch)
    for figure in quantities(sentence):
        after = terms(sentence[figure.end :])[:1]
        if figure.amount in amounts(branch) and any(t in earlier and t not in own for t in after):
            yield branch
