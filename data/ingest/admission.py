"""Which of the files that carry one title may join that source, and what each replaces."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from pathlib import Path, PurePath
from typing import NamedTuple

from data.ingest.inputs import legible
from data.ingest.likeness import are_one_rulebook, differences, fingerprint, last_amended
from data.ingest.losses import is_heavy
from data.ingest.originals import Holding, Ledger, Originals
from data.ingest.report import Note, Report
from data.korean.dates import today
from data.law.provision import Document, Kind, Provision
from data.law.source import Authority, Lane
from data.law.text import squeeze

_SAME_EDITION = 0.6  # share of article titles that two copies have in common
_FEW_ARTICLES = 5  # so few that one edit of the file may rewrite most
_FIDELITY = {".pdf": -2, ".txt": -1, ".xml": 1}  # to tables and spaces


class Offer(NamedTuple):
    path: Path
    holding: Holding

    @property
    def place(self) -> str:
        return self.path.absolute().as_uri()  # storable, whatever the encoding of the file's name

    @property
    def saved(self) -> float:
        return self.path.stat().st_mtime


@dataclass(frozen=True)
class Admission:
    originals: Originals
    ledger: Ledger  # as it was before this run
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
                self._say_what_is_replaced(copies[-1], shelf)
                shelf = self._shelved([offer.holding for offer in copies], shelf)
                taken += copies
        shelf = without_corrected(shelf, taken)
        if news := [offer for offer in taken if offer.holding not in held]:
            self._say_what_is_current(news, shelf)
        return shelf, taken

    def superseded(self, held: list[Holding], shelf: list[Holding]) -> list[str]:
        """The fingerprints of one source's earlier texts, now that `shelf` has replaced `held`."""
        earlier = set(self.ledger.superseded.get(held[0].source, []))
        before, after = ({holding.slot: holding for holding in each} for each in (held, shelf))
        for slot, old in before.items():
            if slot in after and after[slot] != old and self._is_own_rulebook(old):
                earlier = (earlier | self._fingerprints(old)) - self._fingerprints(after[slot])
        return sorted(earlier)

    def _copies(self, offers: list[Offer]) -> list[Offer]:
        """Of the files that claim one edition, one in each format. The one to trust comes last."""
        if len(offers) == 1:
            return offers
        offers = sorted(offers, key=self._recency, reverse=True)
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
            elif not (
                len(ours & theirs) >= _SAME_EDITION * max(len(ours), len(theirs))
                and self._are_one(chosen.holding, other.holding)
            ):
                cause = f"{claim}, but other articles. Ingest it alone with --name to keep both"
                self.report.failures.append(Note(file, cause))
            elif formats.setdefault(_format(other.holding), other) != other:
                self.report.remarks.append(Note(file, f"not used: {claim}, which is newer"))
            elif not self._same_words(other.holding, chosen.holding):
                remark = f"{claim}, which is newer and is used where their words differ"
                self.report.remarks.append(Note(file, remark))
        copies = list(reversed(formats.values()))
        if all(self._same_words(copy.holding, chosen.holding) for copy in copies):
            copies.sort(key=lambda copy: _FIDELITY.get(_format(copy.holding), 0))
        return copies

    def _recency(self, offer: Offer) -> tuple[bool, date, float]:
        """Copying a file renews its time, so its words come first."""
        if self.force:
            return True, date.min, offer.saved
        marked = last_amended(self._document(offer.holding).provisions)
        return not self._was_superseded(offer.holding), marked, offer.saved

    def _objection(self, offer: Offer, shelf: list[Holding]) -> str | None:
        others = [old for old in shelf if old.original.digest != offer.holding.original.digest]
        if self.force or not others:
            return None
        misfit = None if offer.holding in shelf else self._misfit(offer, others)
        return misfit or self._step_back(offer, shelf)

    def _misfit(self, offer: Offer, others: list[Holding]) -> str | None:
        new = offer.holding
        latest = max(reversed(others), key=self._start)
        source, hints = self._document(latest).source, new.original.hints
        vouched = hints.name or hints.authority or hints.url
        in_place = any(self._is_file_of(old, offer) for old in others)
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
        if not self._is_own_rulebook(new) or (
            in_place and len(self._main_text(new)) < _FEW_ARTICLES
        ):
            return None
        if not any(self._are_one(new, old) for old in reversed(others)):
            return (
                f"it has the title of {source.name} ({latest.original.filename}), but other "
                "articles. Ingest it alone with --name to keep both, or with --force as an edition"
            )
        return None

    def _step_back(self, offer: Offer, shelf: list[Holding]) -> str | None:
        """An older copy of an edition would undo the amendments made since."""
        new = offer.holding
        old, changed = self._replaced(new, shelf)
        if not changed:
            return None
        ours, theirs = (last_amended(self._document(each).provisions) for each in (new, old))
        held_saved = self.ledger.saved.get(old.original.digest, offer.saved)
        is_edited = self._is_file_of(old, offer) and offer.saved >= held_saved
        if self._was_superseded(new) and not is_edited:
            sign = "its text was replaced before"
        elif ours < theirs:
            sign = f"it lacks the amendment of {theirs}"
        elif ours == theirs and self._start(new) == date.min and offer.saved < held_saved:
            sign = "it was saved before that file"
        else:
            return None
        return (
            f"it would undo {_some(changed)} of {old.original.filename}, and looks older: {sign}. "
            "Ingest it alone with --force if it is the current text"
        )

    def _replaced(self, new: Holding, shelf: list[Holding]) -> tuple[Holding, list[str]]:
        """The rulebook whose text this file would take the place of, and where the two differ."""
        old = next((each for each in reversed(shelf) if each.slot == new.slot), new)
        if old == new or not self._is_own_rulebook(new):
            return old, []
        if _format(old) != _format(new):  # each format has its own way with annexes
            return old, differences(self._main_text(old), self._main_text(new))
        return old, differences(self._document(old).provisions, self._document(new).provisions)

    def _shelved(self, copies: list[Holding], shelf: list[Holding]) -> list[Holding]:
        """A file replaces its edition's file of that format. Another format may hold annexes."""
        slot = copies[0].slot
        if [old for old in shelf if old.slot == slot][-len(copies) :] == copies:
            return shelf
        if self.force and self._start(copies[0]) == date.min:
            return copies
        formats = set(map(_format, copies))
        return [old for old in shelf if old.slot != slot or _format(old) not in formats] + copies

    def _say_what_is_replaced(self, offer: Offer, shelf: list[Holding]) -> None:
        old, changed = self._replaced(offer.holding, shelf)
        is_return = self._was_superseded(offer.holding)
        if changed and (is_return or not self._is_file_of(old, offer)):
            remark = f"it replaces the text of {old.original.filename} in {_some(changed)}"
            remark += ", going back to an earlier text" if is_return else ""
            self.report.remarks.append(Note(legible(offer.path), remark))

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
        return not differences(self._main_text(one), self._main_text(other))

    def _is_file_of(self, held: Holding, offer: Offer) -> bool:
        return self.ledger.paths.get(held.original.digest) == offer.place

    def _are_one(self, one: Holding, other: Holding) -> bool:
        return are_one_rulebook(self._main_text(one), self._main_text(other))

    def _is_own_rulebook(self, holding: Holding) -> bool:
        """A statute's title is unique, and what a publisher's site serves is its current text."""
        return self._document(holding).source.lane is Lane.RULES and not holding.original.hints.url

    def _fingerprints(self, holding: Holding) -> set[str]:
        texts = self._main_text(holding), self._document(holding).provisions
        return {f"{holding.slot} {fingerprint(text)}" for text in texts}

    def _was_superseded(self, holding: Holding) -> bool:
        earlier = self.ledger.superseded.get(holding.source)
        return bool(earlier and self._fingerprints(holding).intersection(earlier))


def without_corrected(holdings: Iterable[Holding], taken: Iterable[Offer]) -> list[Holding]:
    """The same bytes given again correct an earlier --name, --lane or --effective."""
    now = {offer.holding for offer in taken}
    digests = {holding.original.digest for holding in now}
    return [each for each in holdings if each in now or each.original.digest not in digests]


def _outline(provisions: Iterable[Provision]) -> set[str]:
    return {f"{provision.citation_id} {squeeze(provision.title)}" for provision in provisions}


def _some(citation_ids: list[str]) -> str:
    more = f" and {len(citation_ids) - 3} more" if citation_ids[3:] else ""
    return ", ".join(citation_ids[:3]) + more


def _format(holding: Holding) -> str:
    return PurePath(holding.original.filename).suffix.lower()
