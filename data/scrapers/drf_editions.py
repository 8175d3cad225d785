"""Which of a law's promulgations to fetch, to know its text on every day from a given one."""

from collections.abc import Iterable, Sequence
from datetime import date
from itertools import pairwise

from msgspec import Struct


class Promulgation(Struct, frozen=True):
    """One row of a list. A promulgation that starts in stages has a row for each."""

    serial: str
    name: str
    promulgated: date
    number: str
    effective: date

    @property
    def order(self) -> tuple[date, int, str]:
        return self.promulgated, len(self.number), self.number


def latest_in_effect(rows: Iterable[Promulgation], day: date) -> Promulgation | None:
    """By promulgation, not by start: an old amendment that starts late undoes no newer one."""
    return max(
        (row for row in rows if row.effective <= day), key=lambda row: row.order, default=None
    )


def needed_from(rows: Sequence[Promulgation], day: date) -> list[Promulgation]:
    """The text of that day, each that starts later, and the text that each of those replaces."""
    texts = list({row.serial: row for row in sorted(rows, key=lambda row: row.order)}.values())
    later = {row.serial for row in rows if row.effective > day}
    replaced = {old.serial for old, new in pairwise(texts) if new.serial in later}
    then = latest_in_effect(rows, day)
    wanted = later | replaced | ({then.serial} if then else set())
    return [text for text in texts if text.serial in wanted]
