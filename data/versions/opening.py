"""The first stored edition, which may already show amendments that have not started."""

from collections.abc import Iterator, Sequence
from datetime import date

from data.law.provision import Doubt
from data.versions.addenda import Amendment, Start
from data.versions.dating import Change, Step
from data.versions.marks import marked_days
from data.versions.paragraphs import WHOLE


def opening(step: Step, enactment: Amendment | None) -> tuple[list[Change], list[Doubt]]:
    """Date a text of the first stored edition, whose earlier wording nobody has.

    It applies from that edition's promulgation, or once its last amendment has started.
    """
    printing, provision = step.printing, step.new.provision
    if printing.issued == date.min:
        return [Change(step.new, tuple(step.new.parts), Start.on(date.min), None)], []
    floor = min(printing.issued, printing.effective)
    if provision.deleted:
        # Its mark dates a deletion, however old.
        causes = step.behind(marked_days(provision.text))
        return [_first(step, WHOLE, causes, [], date.min if causes else floor)], []
    coming = [a for a in step.amendments if step.start(a, [WHOLE]).latest > floor]
    absent = [a for a in coming if a is not enactment and _is_not_shown(step, a)]
    coming = [a for a in coming if a not in absent]
    unseen = [a for a in coming if a is not enactment and _may_be_unmarked(step, a)]
    unlikely = [a for a in unseen if _likely_untouched(step, a)]
    possible = [a for a in unseen if a not in unlikely]
    changes = []
    for label, part in step.new.parts.items():
        marked = step.behind({*marked_days(part), *step.rewritten}) if coming else []
        causes = [a for a in coming if a is enactment or a in marked or step.names(a, [label])]
        changes.append(_first(step, label, causes, possible, floor))
    return changes, [
        *_limited_by_subject(step, coming),
        *_maybe_rewritten(step, unlikely, floor),
        *_wording_unknown(step, absent, floor),
    ]


def _is_not_shown(step: Step, amendment: Amendment) -> bool:
    """A copy that keeps all marks, yet has none for a deferred change, shows the older text."""
    printing = step.printing
    return (
        printing.marks_new_articles
        and amendment.promulgated not in marked_days(step.new.provision.text)
        and step.names(amendment, [WHOLE])
        and step.start(amendment, [WHOLE]).latest > printing.effective
    )


def _wording_unknown(step: Step, absent: Sequence[Amendment], floor: date) -> Iterator[Doubt]:
    for amendment in absent:
        day = step.start(amendment, [WHOLE]).latest
        notice = f"부칙에 따라 {day}부터 바뀌는 조문이나, 바뀐 문언은 저장되어 있지 않습니다."
        yield Doubt(floor, date.max, notice)


def _first(
    step: Step, label: str, causes: list[Amendment], possible: list[Amendment], floor: date
) -> Change:
    floor = max([floor, *step.not_before([label])])
    starts = [step.start(cause, [label], subjects=False) for cause in causes]
    starts += [Start(floor, step.start(cause, [label]).latest) for cause in possible]
    earliest = max([floor, *(start.earliest for start in starts)])
    latest = max([floor, *(start.latest for start in starts)])
    promulgated = max((cause.promulgated for cause in causes + possible), default=None)
    labels = tuple(step.new.parts) if label == WHOLE else (label,)
    return Change(step.new, labels, Start(earliest, latest), promulgated)


def _likely_untouched(step: Step, amendment: Amendment) -> bool:
    """An amendment that marks its edits elsewhere rarely rewrites an old article whole."""
    marks_edits = amendment.promulgated in step.printing.marks
    return marks_edits and step.printing.existed_by(step.citation_id) < amendment.promulgated


def _may_be_unmarked(step: Step, amendment: Amendment) -> bool:
    """Whether an amendment could have changed this article and left no trace in our copy."""
    if amendment.edits:
        return False
    if amendment.promulgated not in step.printing.marks:
        return True
    return not step.printing.marks_new_articles and not marked_days(step.new.provision.text)


def _maybe_rewritten(step: Step, unseen: Sequence[Amendment], floor: date) -> Iterator[Doubt]:
    if unseen:
        end = max(step.start(amendment, [WHOLE]).latest for amendment in unseen)
        notice = f"저장된 판에 {end} 시행 개정이 섞여 있어, 시행 전 문언일 수 있습니다."
        yield Doubt(floor, end, notice)


def _limited_by_subject(step: Step, amendments: Sequence[Amendment]) -> Iterator[Doubt]:
    for amendment in amendments:
        stages = amendment.stages_of(step.citation_id)
        for day in sorted({start.latest for target, start in stages if target.by_subject}):
            notice = f"부칙에 따라 이 조문의 일부는 {day}부터 시행됩니다."
            yield Doubt(amendment.promulgated, day, notice)
