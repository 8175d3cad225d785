"""Date each change to a provision from its marks and the 부칙 of the amendments behind them."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from datetime import date

from data.law.provision import Doubt
from data.versions.addenda import Amendment, Start
from data.versions.editions import Printing
from data.versions.marks import late_starts, marked_days, unmarked, wording
from data.versions.paragraphs import HEADING, WHOLE, Text
from data.versions.targets import targets

_FRESH = re.compile(r"\A\S{1,4} ?삭제|<신설")  # a 항 whose number now holds something else


@dataclass(frozen=True, slots=True)
class Change:
    """Some parts of a provision take the wording of `text`."""

    text: Text
    labels: tuple[str, ...]
    start: Start
    promulgated: date | None  # None: the text was simply there in the first stored edition


@dataclass(frozen=True)
class Step:
    """The way from one stored edition to the next, for one provision."""

    old: Text | None
    new: Text
    amendments: Sequence[Amendment]  # those promulgated in between
    rewritten: Collection[date]  # its [본조신설] and [전문개정], as any edition shows them

    @property
    def citation_id(self) -> str:
        return self.new.provision.citation_id

    @property
    def printing(self) -> Printing:
        return self.new.printing

    def changes(self, since: date) -> list[Change]:
        """What differs from the edition before, which was promulgated on `since`."""
        old, new = self.old.parts if self.old else {}, self.new.parts
        labels = tuple(old | new)
        if not old or WHOLE in labels:
            return [self._change(labels, self.new.provision.text, since)]
        return [
            self._change((label,), new.get(label, ""), since)
            for label in labels
            if wording(old.get(label, "")) != wording(new.get(label, ""))
        ]

    def blind_spot(self, changes: Sequence[Change]) -> list[Doubt]:
        """Deleting or rewriting a text wipes out the marks of any amendment before it."""
        wiping = [change for change in changes if self._wipes_marks(change)]
        if not wiping:
            return []
        last = max(wiping, key=lambda change: change.start.latest)
        missed = [a for a in self._suspects if a.promulgated < (last.promulgated or date.min)]
        since = min((self._start(a, [WHOLE]).earliest for a in missed), default=date.max)
        notice = (
            "기준일 무렵의 판이 저장되어 있지 않아 그 전 판의 문언을 보입니다. "
            "그 사이에 개정되었을 수 있습니다."
        )
        return [Doubt(since, last.start.latest, notice)] if since < last.start.latest else []

    def _wipes_marks(self, change: Change) -> bool:
        if self.old is None or self.old.provision.deleted:
            return False
        if self.new.provision.deleted or change.promulgated in self.rewritten:
            return True
        new = self.new.parts
        return any(
            label not in new
            or _FRESH.search(new[label])
            or marked_days(part) - marked_days(new[label])
            for label, part in self.old.parts.items()
            if label in change.labels
        )

    @property
    def _suspects(self) -> list[Amendment]:
        """The amendments that are not known to have left this article alone."""
        return [a for a in self.amendments if not a.edits or a.edited(self.citation_id)]

    def opening(self, enactment: Amendment | None) -> tuple[list[Change], list[Doubt]]:
        """Date a text of the first stored edition, whose earlier wording nobody has.

        It applies from that edition's promulgation, or once its last amendment has started.
        """
        printing, provision = self.printing, self.new.provision
        if printing.issued == date.min:
            return [Change(self.new, tuple(self.new.parts), Start.on(date.min), None)], []
        floor = min(printing.issued, printing.effective)
        if provision.deleted:
            # Its mark dates a deletion, however old.
            marks = marked_days(provision.text)
            causes = [a for a in self.amendments if a.promulgated in marks]
            return [self._first(WHOLE, causes, date.min if causes else floor)], []
        coming = [a for a in self.amendments if self._start(a, [WHOLE]).latest > floor]
        unseen = [a for a in coming if a is not enactment and self._may_be_unmarked(a)]
        doubts = [*self._limited_by_subject(coming), *self._maybe_rewritten(unseen, floor)]
        awaited = [enactment, *(a for a in unseen if not self._likely_untouched(a))]
        changes = []
        for label, part in self.new.parts.items():
            marks = {*marked_days(part), *self.rewritten}
            causes = [
                a
                for a in coming
                if a.promulgated in marks or a in awaited or self._names(a, [label])
            ]
            changes.append(self._first(label, causes, floor))
        return changes, doubts

    def _first(self, label: str, causes: Sequence[Amendment], floor: date) -> Change:
        floor = max([floor, *self._not_before([label])])
        starts = [self._start(cause, [label], subjects=False) for cause in causes]
        earliest = max([floor, *(start.earliest for start in starts)])
        latest = max([floor, *(start.latest for start in starts)])
        promulgated = max((cause.promulgated for cause in causes), default=None)
        labels = tuple(self.new.parts) if label == WHOLE else (label,)
        return Change(self.new, labels, Start(earliest, latest), promulgated)

    def _likely_untouched(self, amendment: Amendment) -> bool:
        """An amendment that marks its edits elsewhere rarely rewrites an old article whole."""
        marks_edits = amendment.promulgated in self.printing.marks
        return marks_edits and self.printing.existed_by(self.citation_id) < amendment.promulgated

    def _may_be_unmarked(self, amendment: Amendment) -> bool:
        """Whether an amendment could have changed this article and left no trace in our copy."""
        if amendment.edits:
            return False
        if amendment.promulgated not in self.printing.marks:
            return True
        return not self.printing.marks_new_articles and not marked_days(self.new.provision.text)

    def _maybe_rewritten(self, unseen: Sequence[Amendment], floor: date) -> Iterator[Doubt]:
        if unseen:
            end = max(self._start(amendment, [WHOLE]).latest for amendment in unseen)
            notice = f"저장된 판에 {end} 시행 개정이 섞여 있어, 시행 전 문언일 수 있습니다."
            yield Doubt(floor, end, notice)

    def _limited_by_subject(self, amendments: Sequence[Amendment]) -> Iterator[Doubt]:
        for amendment in amendments:
            stages = amendment.stages_of(self.citation_id)
            for day in sorted({start.latest for target, start in stages if target.by_subject}):
                notice = f"부칙에 따라 이 조문의 일부는 {day}부터 시행됩니다."
                yield Doubt(amendment.promulgated, day, notice)

    def _change(self, labels: tuple[str, ...], part: str, since: date) -> Change:
        causes = self._marked({*marked_days(part), *self.rewritten}, since)
        causes += [a for a in self.amendments if self._names(a, labels)]
        suspects = self._suspects
        starts = [self._start(cause, labels) for cause in causes]
        if not causes:
            # A heading or a dropped 항 has no mark of its own: it changed with its neighbours.
            causes = self._marked(marked_days(self.new.provision.text), since)
            starts = [self._start(cause, labels) for cause in causes]
            if causes and part and labels != (HEADING,):
                starts += [Start.on(self._start(a, labels).earliest) for a in suspects[:1]]
        if not causes:
            causes = suspects or list(self.amendments)
            starts = [self._start(cause, labels) for cause in causes]
        # With no amendment in between, this is a later stage of one that was already there.
        start = Start.spanning(starts or [Start.on(self.printing.effective)])
        if (late := max(self._not_before(labels), default=date.min)) > start.latest:
            start = Start(late if start.earliest == start.latest else start.earliest, late)
        promulgated = max((cause.promulgated for cause in causes), default=self.printing.issued)
        return Change(self.new, labels, start, promulgated)

    def _marked(self, marks: set[date], since: date) -> list[Amendment]:
        """The amendments behind some marks, including any whose 부칙 we lack."""
        known = [a for a in self.amendments if a.promulgated in marks]
        rest = marks - {a.promulgated for a in known}
        days = sorted(day for day in rest if since < day <= self.printing.issued)
        if days and self.printing.edition.promulgated is None:
            # A 고시 may give only its effective day; its newest mark is then its own amendment.
            own = max(day for day in self.printing.marks if day <= self.printing.issued)
            start = Start.on(self.printing.effective)
            return known + [Amendment(day, start=start if day == own else None) for day in days]
        return known + [Amendment(day) for day in days]

    def _names(self, amendment: Amendment, labels: Sequence[str]) -> bool:
        stages = amendment.stages_of(self.citation_id)
        return any(
            target.first == target.last and target.reaches(label) and label != HEADING
            for target, _ in stages
            for label in labels
        )

    def _start(self, amendment: Amendment, labels: Sequence[str], subjects: bool = True) -> Start:
        general = amendment.start or Start(amendment.promulgated, self.printing.effective)
        stages = [
            s for s in amendment.stages_of(self.citation_id) if subjects or not s[0].by_subject
        ]
        starts = []
        for label in labels:
            own = [(target, start) for target, start in stages if target.reaches(label)]
            if label == HEADING:
                own = [(target, start) for target, start in own if target.paragraphs is None]
            starts += [start for _, start in own]
            if not any(
                not (t.partial or t.by_subject or (t.paragraphs and label == WHOLE)) for t, _ in own
            ):
                starts.append(general)
        return Start.spanning(starts)

    def _not_before(self, labels: Sequence[str]) -> Iterator[date]:
        """Late starts that the provision states itself."""
        provision = self.new.provision
        if provision.valid_from:
            yield provision.valid_from
        for day, words in late_starts(provision.text):
            named = [target for target in targets(words) if not target.by_subject]
            if not words.strip() or any(
                target.names(self.citation_id) and target.reaches(label)
                for target in named
                for label in labels
            ):
                yield day


def survives(old: Text | None, pending: Change, later: Change) -> bool:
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
