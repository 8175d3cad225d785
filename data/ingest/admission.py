"""Which of the files that carry one title may join that source, and what each replaces."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import date
from pathlib import Path, PurePath
from typing import NamedTuple

from data.ingest.inputs import legible
from data.ingest.losses import is_heavy
from data.ingest.originals import Holding, Originals
from data.ingest.report import Note, Report
from data.korean.dates import today
from data.law.provision import Document, Kind, Provision
from data.law.source import Authority, Lane
from data.law.text import squeeze
from data.versions.marks import wording

_SAME_EDITION = 0.6  # share of article titles that two copies have in common
_SAME_RULEBOOK = 0.3  # and that even a wholly revised rulebook keeps
_TELLING_TITLES = 5
_FIDELITY = {".pdf": -2, ".txt": -1, ".xml": 1}  # to tables and spaces


class Offer(NamedTuple):
    path: Path
    holding: Holding

    @property
    def place(self) -> str:
        return self.path.absolute().as_uri()  # storable, whatever the encoding of the file's name


@dataclass(frozen=True)
class Admission:
    originals: Originals
    paths: Mapping[str, str]  # where each held original was read
    report: Report
    force: bool

    def admit(self, offers: list[Offer], held: list[Holding]) -> tuple[list[Holding], list[Offer]]:
        """One source's holdings after these offers, and the offers that are among them."""
        if len({holding.cases for holding in (*held, *(o.holding for o in offers))}) > 1:
            cause = "its name is taken by a source of another kind; give it one with --name"
            are_cases = held[0].cases if held else True
            strays = [offer for offer in offers if offer.holding.cases != are_cases]
            self.report.failures += [Note(legible(offer.path), cause) for offer in strays]
            offers = [offer for offer in offers if offer.holding.cases == are_cases]
        if offers and offers[0].holding.cases:
            return list(dict.fromkeys([*held, *(offer.holding for offer in offers)])), offers
        rivals: dict[str, list[Offer]] = defaultdict(list)
        for offer in sorted(offers, key=lambda offer: self._start(offer.holding)):
            rivals[offer.holding.slot].append(offer)
        shelf, taken = held, []
        for copies in map(self._copies, rivals.values()):
            if objection := self._objection(copies[-1], shelf):
                self.report.failures += [Note(legible(offer.path), objection) for offer in copies]
            else:
                shelf = self._shelved([offer.holding for offer in copies], shelf)
                taken += copies
        shelf = without_corrected(shelf, taken)
        if news := [offer for offer in taken if offer.holding not in held]:
            self._say_what_is_current(news, shelf)
        return shelf, taken

    def _copies(self, offers: list[Offer]) -> list[Offer]:
        """Of the files that claim one edition, one in each format. The one to trust comes last."""
        if len(offers) == 1:
            return offers
        offers = sorted(offers, key=lambda offer: offer.path.stat().st_mtime, reverse=True)
        outlines = {offer: _outline(self._main_text(offer.holding)) for offer in offers}
        fullest = max(offers, key=lambda offer: len(outlines[offer]))
        whole, complete = outlines[fullest], legible(fullest.path)
        cut = {o for o, has in outlines.items() if has < whole and is_heavy(whole - has, whole)}
        chosen = next(offer for offer in offers if self.force or offer not in cut)
        formats = {_format(chosen.holding): chosen}
        claim = f"it has the same title and dates as {legible(chosen.path)}"
        for other in (offer for offer in offers if offer != chosen):
            ours, theirs, file = outlines[chosen], outlines[other], legible(other.path)
            if other in cut:
                cause = f"it has only {len(theirs)} of the {len(whole)} provisions of {complete}"
                self.report.failures.append(Note(file, cause))
            elif len(ours & theirs) < _SAME_EDITION * max(len(ours), len(theirs)):
                cause = f"{claim}, but other articles. Ingest it alone with --name to keep both"
                self.report.failures.append(Note(file, cause))
            elif formats.setdefault(_format(other.holding), other) != other:
                self.report.remarks.append(Note(file, f"not used: {claim}, which was saved last"))
            elif not self._same_words(other.holding, chosen.holding):
                remark = f"{claim}, which was saved last and is used where their words differ"
                self.report.remarks.append(Note(file, remark))
        copies = list(reversed(formats.values()))
        if all(self._same_words(copy.holding, chosen.holding) for copy in copies):
            copies.sort(key=lambda copy: _FIDELITY.get(_format(copy.holding), 0))
        return copies

    def _objection(self, offer: Offer, shelf: list[Holding]) -> str | None:
        new = offer.holding
        others = [old for old in shelf if old.original.digest != new.original.digest]
        if self.force or new in shelf or not others:
            return None
        latest = max(reversed(others), key=self._start)
        source, hints = self._document(latest).source, new.original.hints
        vouched = hints.name or hints.authority or hints.url
        in_place = any(self.paths.get(old.original.digest) == offer.place for old in others)
        is_model = source.authority is Authority.ASSOCIATION_MODEL
        if is_model and not (vouched or in_place or self._same_words(new, latest)):
            return (
                f"it has the title of the association's model {source.name}, and other words. "
                "Ingest it alone with --authority firm_rule to keep it as the firm's own, or "
                "with --authority association_model to update the model"
            )
        if self._start(new) == date.min != self._start(latest):
            return (
                f"it states no date, and {source.name} has dated editions. Ingest it alone with "
                "--effective YYYY-MM-DD to add it to them, or with --force to replace them all"
            )
        ours, theirs = (_titles(self._main_text(each)) for each in (new, latest))
        fewer = min(len(ours), len(theirs))
        is_stranger = fewer >= _TELLING_TITLES and len(ours & theirs) < _SAME_RULEBOOK * fewer
        if is_stranger and source.lane is Lane.RULES and not vouched:
            return (
                f"it has the title of {source.name} ({latest.original.filename}), but other "
                "articles. Ingest it alone with --name to keep both, or with --force as an edition"
            )
        return None

    def _shelved(self, copies: list[Holding], shelf: list[Holding]) -> list[Holding]:
        """A file replaces its edition's file of that format. Another format may hold annexes."""
        slot = copies[0].slot
        if [old for old in shelf if old.slot == slot][-len(copies) :] == copies:
            return shelf
        if self.force and self._start(copies[0]) == date.min:
            return copies
        formats = set(map(_format, copies))
        return [old for old in shelf if old.slot != slot or _format(old) not in formats] + copies

    def _say_what_is_current(self, news: list[Offer], shelf: list[Holding]) -> None:
        """Whoever ingests a rulebook expects it to answer questions from now on."""
        starts = {self._start(holding) for holding in shelf}
        current = max((day for day in starts if day <= today()), default=None)
        path, newest = max(news, key=lambda offer: self._start(offer.holding))
        start, remarks = self._start(newest), []
        is_rulebook = self._document(newest).source.lane is Lane.RULES
        if date.min in starts and len(starts) > 1:
            undated = min(shelf, key=self._start).original.filename
            remarks.append(f"{undated} has no date, so the dated editions outrank it")
        elif current and start < current and is_rulebook:
            remarks.append(f"kept as a past edition; the one of {current} is still current")
        if start > today() and (current is None or is_rulebook):
            remarks.append(f"it takes effect on {start}; until then what it adds is pending")
        self.report.remarks += [Note(legible(path), remark) for remark in remarks]

    def _document(self, holding: Holding) -> Document:
        return self.originals.document(holding)

    def _start(self, holding: Holding) -> date:
        edition = self._document(holding).source.editions[0]
        return edition.effective or edition.promulgated or date.min

    def _main_text(self, holding: Holding) -> list[Provision]:
        provisions = self._document(holding).provisions
        return [each for each in provisions if each.kind not in (Kind.ANNEX, Kind.ADDENDUM)]

    def _same_words(self, one: Holding, other: Holding) -> bool:
        ours, theirs = ({wording(p.text) for p in self._main_text(h)} for h in (one, other))
        return ours == theirs


def without_corrected(holdings: Iterable[Holding], taken: Iterable[Offer]) -> list[Holding]:
    """The same bytes given again correct an earlier --name, --lane or --effective."""
    now = {offer.holding for offer in taken}
    digests = {holding.original.digest for holding in now}
    return [each for each in holdings if each in now or each.original.digest not in digests]


def _outline(provisions: Iterable[Provision]) -> set[str]:
    return {f"{provision.citation_id} {squeeze(provision.title)}" for provision in provisions}


def _titles(provisions: Iterable[Provision]) -> set[str]:
    return {squeeze(provision.title) for provision in provisions if provision.title}


def _format(holding: Holding) -> str:
    return PurePath(holding.original.filename).suffix.lower()
