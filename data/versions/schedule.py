"""Every amendment of a source that its editions and their 부칙 tell of."""

from collections.abc import Sequence
from dataclasses import replace

from data.law.provision import Kind
from data.versions.addenda import Amendment, Start, read_addendum
from data.versions.editions import Order, Printing, order


class Schedule:
    def __init__(self, printings: Sequence[Printing]) -> None:
        # A later edition wins, since a 부칙 can itself be amended to put a start off.
        addenda = {
            citation_id: provision.text
            for printing in printings
            for citation_id, provision in printing.provisions.items()
            if provision.kind == Kind.ADDENDUM
        }
        self.addenda = {key: read for key, text in addenda.items() if (read := read_addendum(text))}
        self._known = {order(a.promulgated, a.number): a for a in self.addenda.values()}
        has_addenda = bool(self._known)
        # Backwards, so that of one promulgation's stages the first gives its general start.
        for printing in reversed(printings):
            self._add(printing)
        self._known = dict(sorted(self._known.items()))
        self.enactment = next(iter(self._known.values())) if has_addenda else None

    def between(self, old: Printing | None, new: Printing) -> list[Amendment]:
        """The amendments that `new` includes and `old` does not."""
        after, last = self._key(old) if old else None, self._key(new)
        return [
            amendment
            for key, amendment in self._known.items()
            if key <= last and (after is None or key > after)
        ]

    def _key(self, printing: Printing) -> Order:
        """An edition or a 부칙 with no number is known by its day."""
        if printing.order in self._known:
            return printing.order
        same_day = (key for key in self._known if key[0] == printing.issued)
        matching = (key for key in same_day if not (key[1] and printing.order[1]))
        return max(matching, default=printing.order)

    def _add(self, printing: Printing) -> None:
        """The header is the last word on an edition's start, unless it gives one stage's day."""
        key = self._key(printing)
        own = self._known.get(key, Amendment(printing.issued, printing.edition.number))
        start = Start.on(printing.effective)
        staged = any(stage == start for _, stage in own.stages)
        if own.start is None or (printing.edition.effective and not staged):
            self._known[key] = replace(own, start=start)
