"""Stop an update that drops many articles, as a truncated download or the wrong file does."""

from collections.abc import Collection, Iterator, Sequence
from datetime import date

from data.errors import IngestError
from data.law.provision import Document, Kind
from data.versions.editions import Printing, printings, same_edition

_MANY_SHARE, _MANY_COUNT = 0.2, 20


def is_heavy(lost: Collection[str], had: Collection[str]) -> bool:
    return len(lost) >= _MANY_COUNT or len(lost) > max(1, _MANY_SHARE * len(had))


def refuse_heavy_losses(before: Sequence[Document], after: Sequence[Document]) -> None:
    """Of one source's documents. A repeal leaves its number behind, so it is no loss."""
    old, new = printings(before), printings(after)
    for printing, lost, had in _comparisons(old, new):
        if is_heavy(lost, had):
            day = "" if printing.effective == date.min else f" as of {printing.effective}"
            raise IngestError(
                f"This update would drop {len(lost)} of the {len(had)} provisions of "
                f"{printing.source.name}{day} ({', '.join(lost[:3])}, …). Is the file cut short? "
                "It was not applied. If that is intended, run it again with --force."
            )


def _comparisons(
    old: list[Printing], new: list[Printing]
) -> Iterator[tuple[Printing, list[str], list[str]]]:
    """Each edition, against the copy that it replaces or else its neighbour."""
    for position, printing in enumerate(new):
        replaced = next((each for each in old if same_edition(each, printing)), None)
        if other := replaced or (new[position - 1] if position else None):
            had = _living(other)
            yield printing, [key for key in had if key not in printing.provisions], had
        elif new[1:] and Kind.ADDENDUM in new[1].kinds - printing.kinds:
            # The oldest may lack any later article, but not the whole end, 부칙 and all.
            had = _living(new[1])
            last = max((n for n, key in enumerate(had) if key in printing.provisions), default=-1)
            yield printing, had[last + 1 :] if printing.issued != date.min else [], had


def _living(printing: Printing) -> list[str]:
    return [
        key
        for key, provision in printing.provisions.items()
        if not provision.deleted and provision.kind not in (Kind.ANNEX, Kind.ADDENDUM)
    ]
