"""Days between two stored editions on which a provision may have changed without a trace."""

import re
from collections.abc import Sequence
from datetime import date

from data.law.provision import Doubt
from data.versions.dating import Change, Step
from data.versions.marks import marked_days
from data.versions.paragraphs import WHOLE

_FRESH = re.compile(r"\A\S{1,4} ?삭제|<신설")  # a 항 whose number now holds something else


def blind_spot(step: Step, changes: Sequence[Change]) -> list[Doubt]:
    """Deleting or rewriting a text wipes out the marks of any amendment before it."""
    wiping = [change for change in changes if _wipes_marks(step, change)]
    if not wiping:
        return []
    last = max(wiping, key=lambda change: change.start.latest)
    missed = [a for a in step.suspects if a.promulgated < (last.promulgated or date.min)]
    since = min((step.start(a, [WHOLE]).earliest for a in missed), default=date.max)
    notice = (
        "기준일 무렵의 판이 저장되어 있지 않아 그 전 판의 문언을 보입니다. "
        "그 사이에 개정되었을 수 있습니다."
    )
    return [Doubt(since, last.start.latest, notice)] if since < last.start.latest else []


def _wipes_marks(step: Step, change: Change) -> bool:
    if step.old is None or step.old.provision.deleted:
        return False
    if step.new.provision.deleted or change.promulgated in step.rewritten:
        return True
    new = step.new.parts
    return any(
        label not in new or _FRESH.search(new[label]) or marked_days(part) - marked_days(new[label])
        for label, part in step.old.parts.items()
        if label in change.labels
    )
