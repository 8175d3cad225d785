"""Date each change to a provision from its marks and the 부칙 of the amendments behind them."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from datetime import date

from data.versions.addenda import Amendment, Start
from data.versions.editions import Printing
from data.versions.marks import late_starts, marked_days, wording
from data.versions.paragraphs import HEADING, WHOLE, Text
from data.versions.targets import targets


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
    started_by: date = date.max  # known where a later stage of the same edition replaces this text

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

    @property
    def suspects(self) -> list[Amendment]:
        """The amendments that are not known to have left this article alone."""
        return [a for a in self.amendments if not a.edits or a.edited(self.citation_id)]

    def _change(self, labels: tuple[str, ...], part: str, since: date) -> Change:
        causes = self._marked({*marked_days(part), *self.rewritten}, since)
        causes += [a for a in self.amendments if self.names(a, labels)]
        suspects = self.suspects
        starts = [self.start(cause, labels) for cause in causes]
        if not causes:
            # A heading or a dropped 항 has no mark of its own: it changed with its neighbours.
            causes = self._marked(marked_days(self.new.provision.text), since)
            starts = [self.start(cause, labels) for cause in causes]
            if causes and part and labels != (HEADING,):
                starts += [Start.on(self.start(a, labels).earliest) for a in suspects[:1]]
        if not causes:
            causes = suspects or list(self.amendments)
            starts = [self.start(cause, labels) for cause in causes]
        # With no amendment in between, this is a later stage of one that was already there.
        start = Start.spanning(starts or [Start.on(self.printing.effective)])
        if (late := max(self.not_before(labels), default=date.min)) > start.latest:
            start = Start(late if start.earliest == start.latest else start.earliest, late)
        promulgated = max((cause.promulgated for cause in causes), default=self.printing.issued)
        return Change(self.new, labels, start, promulgated)

    def behind(self, marks: set[date]) -> list[Amendment]:
        """A mark gives only a day, and one day can see several promulgations."""
        same_day = [a for a in self.amendments if a.promulgated in marks]
        likely = [a for a in same_day if not a.edits or a.edited(self.citation_id)]
        explained = {a.promulgated for a in likely}
        return [a for a in same_day if a in likely or a.promulgated not in explained]

    def _marked(self, marks: set[date], since: date) -> list[Amendment]:
        """The amendments behind some marks, including any whose 부칙 we lack."""
        known = self.behind(marks)
        rest = marks - {a.promulgated for a in known}
        days = sorted(day for day in rest if since < day <= self.printing.issued)
        if days and self.printing.edition.promulgated is None:
            # A 고시 may give only its effective day; its newest mark is then its own amendment.
            own = max(day for day in self.printing.marks if day <= self.printing.issued)
            start = Start.on(self.printing.effective)
            return known + [Amendment(day, start=start if day == own else None) for day in days]
        return known + [Amendment(day) for day in days]

    def names(self, amendment: Amendment, labels: Sequence[str]) -> bool:
        """Whether a 부칙 gives one of these parts a start of its own."""
        stages = amendment.stages_of(self.citation_id)
        return any(
            target.reaches(label) and label != HEADING for target, _ in stages for label in labels
        )

    def start(self, amendment: Amendment, labels: Sequence[str], subjects: bool = True) -> Start:
        """When an amendment reaches these parts. One that is staged within them gives a span."""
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
            if all(t.partial or t.by_subject or (t.paragraphs and label == WHOLE) for t, _ in own):
                starts.append(general)
        return Start(*(min(day, self.started_by) for day in Start.spanning(starts)))

    def not_before(self, labels: Sequence[str]) -> Iterator[date]:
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
