"""Play a provision's dated changes forward, one day of change at a time."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date

from msgspec.structs import replace

from data.law.provision import Doubt, Provision
from data.versions.addenda import Amendment
from data.versions.dating import Change
from data.versions.marks import marked_days, unmarked, wording
from data.versions.paragraphs import HEADING, WHOLE, Text, splice

_SPLICED = "항마다 시행일이 달라, 기준일에 시행 중인 항만 저장된 판에서 모은 문언입니다."


@dataclass
class _State:
    """A provision on one day."""

    applied: dict[str, Change] = field(default_factory=dict)
    waiting: dict[str, Change] = field(default_factory=dict)
    unsettled: list[Change] = field(default_factory=list)  # may have started, but cannot be shown

    @property
    def parts(self) -> dict[str, Text]:
        return {label: c.text for label, c in self.applied.items() if label in c.text.parts}


def replay(
    changes: Sequence[Change], doubts: Sequence[Doubt], enactment: Amendment | None
) -> list[Provision]:
    """`changes` come in order of promulgation, so that a late start cannot undo a newer one."""
    days = sorted({day for change in changes for day in change.start})
    doubts = list(doubts)
    versions: list[Provision] = []
    for day, end in zip(days, [*days[1:], date.max], strict=True):
        state = _state(changes, day)
        stored = _stored(state, changes)
        provision = stored.provision if stored else None
        if not stored and not state.unsettled and _can_splice(state, enactment):
            provision = splice(state.parts)
            doubts.append(Doubt(day, end, _SPLICED))
        if state.unsettled:
            doubts.append(Doubt(day, end, _unsettled(state)))
        if provision is None or (versions and _same(versions[-1], provision)):
            continue
        newest = max(state.applied.values(), key=lambda change: change.start.latest)
        if versions:
            versions[-1] = replace(versions[-1], valid_until=day)
        versions.append(
            replace(
                provision,
                valid_from=None if day == date.min else day,
                edition=(stored or newest.text).printing.edition,
                amended_on=newest.promulgated,
                start_uncertain=newest.start != (day, day),
            )
        )
    return [_with_doubts(version, doubts, version is versions[0]) for version in versions]


def _state(changes: Sequence[Change], day: date) -> _State:
    state = _State()
    for change in changes:
        held = any(
            _survives(state.parts.get(label), pending, change)
            for label in change.labels
            if (pending := state.waiting.get(label))
        )
        if change.start.latest <= day and not held:
            state.applied |= dict.fromkeys(change.labels, change)
            state.waiting = {k: c for k, c in state.waiting.items() if k not in change.labels}
            state.unsettled = [c for c in state.unsettled if c in state.waiting.values()]
        else:
            state.waiting = dict.fromkeys(change.labels, change) | state.waiting
            if change.start.earliest <= day:
                state.unsettled.append(change)
    return state


def _survives(old: Text | None, pending: Change, later: Change) -> bool:
    """Whether a later change still carries words that an earlier, pending one brings in."""
    if later.text.provision.deleted:
        return False
    labels = set(pending.labels) & set(later.labels)
    before, added, after = (_words(text, labels) for text in (old, pending.text, later.text))
    return not (added - before) or bool((added - before) & after)


def _words(text: Text | None, labels: set[str]) -> set[str]:
    parts = text.parts.items() if text else ()
    chosen = " ".join(part for label, part in parts if label in labels or label == WHOLE)
    return {wording(word) for word in unmarked(chosen).split()}


def _stored(state: _State, changes: Sequence[Change]) -> Text | None:
    """The published text that reads as the provision does on this day, if there is one."""
    parts = state.parts
    texts = list({id(text): text for text in parts.values()}.values())
    if len(texts) == 1 and texts[0].parts.keys() == parts.keys():
        return texts[0]
    wanted = {label: wording(text.parts[label]) for label, text in parts.items()}
    candidates = {id(change.text): change.text for change in state.applied.values()}
    for text in candidates.values():
        if wanted == {label: wording(part) for label, part in text.parts.items()}:
            return text
    return None


def _can_splice(state: _State, enactment: Amendment | None) -> bool:
    """A 항 that has not started can be left out only if it had no earlier wording."""
    parts = state.parts
    if HEADING not in parts or WHOLE in parts or len(parts) < 2:
        return False
    first = parts[HEADING].printing
    return all(
        change.text.printing is not first or _is_new(change, label, enactment)
        for label, change in state.waiting.items()
        if label not in state.applied
    )


def _is_new(change: Change, label: str, enactment: Amendment | None) -> bool:
    part = change.text.parts.get(label, "")
    if enactment and change.promulgated == enactment.promulgated:
        stages = enactment.stages_of(change.text.provision.citation_id)
        return not any(target.partial for target, _ in stages)
    return "<신설" in part and len(marked_days(part)) == 1


def _same(one: Provision, other: Provision) -> bool:
    return one.deleted == other.deleted and wording(one.text) == wording(other.text)


def _unsettled(state: _State) -> str:
    since = min(change.start.earliest for change in state.unsettled)
    labels = [c.labels[0] for c in state.unsettled if len(c.labels) == 1 and c.labels != (WHOLE,)]
    what = ", ".join(dict.fromkeys(labels)) if len(labels) == len(state.unsettled) else ""
    return (
        f"저장된 판만으로는 기준일의 문언을 확정할 수 없습니다. {since} 이후의 개정"
        f"{f'({what})' if what else ''}이 반영되지 않았을 수 있으니 원문 연혁을 확인하세요."
    )


def _with_doubts(version: Provision, doubts: Sequence[Doubt], is_first: bool) -> Provision:
    """The first version also keeps the doubts of the days before it."""
    start = date.min if is_first else version.valid_from or date.min
    end = version.valid_until or date.max
    return replace(version, doubts=tuple(d for d in doubts if d.start < end and start < d.end))
