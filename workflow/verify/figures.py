"""Every number and period in the prose is in its evidence, with the same bound and subject."""

import re
from collections.abc import Iterator, Sequence

from data.korean.modality import modality
from data.korean.quantities import Bound, Quantity, quantities
from data.law.text import squeeze
from workflow.verify.grounds import UnverifiedError
from workflow.verify.norms import sentences
from workflow.verify.vocabulary import Wording, terms

_EXCEEDS = re.compile(r" ?(?:[을를이가]|보다)? ?(?:초과|넘)")
_SIDE = re.compile(
    r" ?[이가을]? ?(?:(?P<before>이?전|(?:지나|경과하)기 ?전)|(?P<after>이?후|뒤|지[나난]|경과))"
)
_NEXT_IN_A_LIST = re.compile(r"간? ?(?:[,ㆍ·]|및) ?")
_WORDY_BOUND = re.compile(r"(?<=([가-힣])) ?(?:이상|이하|미만)")


def check_figures(prose: str, evidence: str) -> None:
    known = list(_with_subjects(evidence))
    for sentence in sentences(prose):
        _check_wordy_bounds(sentence, evidence)
        for figure, subject in _with_subjects(sentence):
            same = [other for other, _ in known if other.amount == figure.amount]
            if not same:
                raise UnverifiedError(f"has {figure.text}, which its evidence does not")
            if not any(_same_bound(figure, sentence, other, evidence) for other in same):
                raise UnverifiedError(f"changes the bound (이상, 초과, 이내) of {figure.text}")
            if figure.approximate and not any(other.approximate for other in same):
                raise UnverifiedError(f"makes {figure.text} approximate")
            if not _NEXT_IN_A_LIST.fullmatch(subject):
                nearest = [*reversed(terms(subject)), *terms(sentence[figure.end :])]
                _check_subject(figure, nearest, known)
            _check_row(figure, sentence, known)


def _same_bound(figure: Quantity, sentence: str, other: Quantity, evidence: str) -> bool:
    if side := _SIDE.match(sentence, figure.end):
        theirs = _SIDE.match(evidence, other.end)
        return theirs is not None and theirs.lastgroup == side.lastgroup
    if figure.bound is None:  # 3년의 징역 is a fixed term, and 3년 이하의 징역 is not
        return other.bound is None or not sentence.startswith("의 ", figure.end)
    if other.bound is None and re.search(f"(?:기간|금액|비율) ?{figure.bound}", evidence):
        return True  # 다음 각 호의 기간 이상
    if modality(sentence) is None:
        return figure.bound is other.bound
    # "May not exceed 5" and "may not give 5 or less" have one bound and opposite meanings.
    return _as_written(figure, sentence) is _as_written(other, evidence)


def _as_written(figure: Quantity, text: str) -> Bound | None:
    return Bound.MORE_THAN if _EXCEEDS.match(text, figure.end) else figure.bound


def _check_wordy_bounds(sentence: str, evidence: str) -> None:
    """둘 이상 and 정하는 금액 이상 bound something that is no figure."""
    ends = {figure.end for figure in quantities(sentence)}
    for bound in _WORDY_BOUND.finditer(sentence):
        if bound.start() not in ends and squeeze(bound[1] + bound[0]) not in squeeze(evidence):
            raise UnverifiedError(f"has a bound, {bound[0].strip()}, that its evidence does not")


def _check_row(figure: Quantity, sentence: str, known: Sequence[tuple[Quantity, str]]) -> None:
    """The figure of "3. 대출성 상품: 14일" is that row's, though no other row is quoted."""
    subjects = [subject for other, subject in known if other.amount == figure.amount]
    rows = [terms(subject.partition(":")[0])[:1] if ":" in subject else [] for subject in subjects]
    said = Wording(sentence)
    if not any(all(term in said for term in row) for row in rows):
        raise UnverifiedError(f"does not say that {figure.text} is for {rows[0][0]}")


def _check_subject(
    figure: Quantity, nearest: Sequence[str], known: Sequence[tuple[Quantity, str]]
) -> None:
    """Among figures of one unit, the nearest word that tells them apart must point at this one."""
    rivals = [(other.amount, Wording(words)) for other, words in known if other.unit is figure.unit]
    amounts = {amount for amount, _ in rivals}
    for term in nearest if len(amounts) > 1 else ():
        owners = {amount for amount, wording in rivals if term in wording}
        if owners and owners != amounts:
            if figure.amount in owners:
                return
            raise UnverifiedError(f"gives {figure.text} for {term}, which has another figure")


def _with_subjects(text: str) -> Iterator[tuple[Quantity, str]]:
    """Each figure, with the words since its sentence began or the last figure of its unit."""
    ends: dict[str, int] = {}
    for figure in quantities(text):
        start = max(
            ends.get(figure.unit, 0),
            *(text.rfind(stop, 0, figure.start) + 1 for stop in ("\n", "다. ")),
        )
        yield figure, text[start : figure.start]
        ends[figure.unit] = figure.end
