"""Every number and period in the prose is in its evidence, with the same bound and subject."""

import re
from collections.abc import Iterator, Sequence

from data.law.modality import modality
from data.law.quantities import Bound, Quantity, quantities
from workflow.verify.grounds import UnverifiedError
from workflow.verify.norms import sentences
from workflow.verify.vocabulary import Wording, terms

_EXCEEDS = re.compile(r" ?(?:[을를이가]|보다)? ?(?:초과|넘)")


def check_figures(prose: str, evidence: str) -> None:
    known = list(_with_subjects(evidence))
    for sentence in sentences(prose):
        for figure, subject in _with_subjects(sentence):
            same = [other for other, _ in known if other.amount == figure.amount]
            if not same:
                raise UnverifiedError(f"has {figure.text}, which its evidence does not")
            if figure.bound and not any(
                _same_bound(figure, sentence, other, evidence) for other in same
            ):
                raise UnverifiedError(f"changes the bound (이상, 초과, 이내) of {figure.text}")
            _check_subject(figure, subject, known)


def _same_bound(figure: Quantity, sentence: str, other: Quantity, evidence: str) -> bool:
    if modality(sentence) is None:
        return figure.bound is other.bound
    # "May not exceed 5" and "may not give 5 or less" have one bound and opposite meanings.
    return _as_written(figure, sentence) is _as_written(other, evidence)


def _as_written(figure: Quantity, text: str) -> Bound | None:
    return Bound.MORE_THAN if _EXCEEDS.match(text, figure.end) else figure.bound


def _check_subject(figure: Quantity, subject: str, known: Sequence[tuple[Quantity, str]]) -> None:
    """Among figures of one unit, the nearest word that tells them apart must point at this one."""
    rivals = [(other.amount, Wording(words)) for other, words in known if other.unit is figure.unit]
    amounts = {amount for amount, _ in rivals}
    for term in reversed(terms(subject)) if len(amounts) > 1 else ():
        owners = {amount for amount, wording in rivals if term in wording}
        if owners and owners != amounts:
            if figure.amount in owners:
                return
            raise UnverifiedError(f"gives {figure.text} for {term}, which has another figure")


def _with_subjects(text: str) -> Iterator[tuple[Quantity, str]]:
    """Each figure, with the words since the start of its line or the last figure of its unit."""
    ends: dict[str, int] = {}
    for figure in quantities(text):
        start = max(ends.get(figure.unit, 0), text.rfind("\n", 0, figure.start) + 1)
        yield figure, text[start : figure.start]
        ends[figure.unit] = figure.end
